//! Nested lists of integers, drawn as their numbers and a *bracketing* for each.
//!
//! A bracketing says how many lists close before its number, how many open, and whether the number
//! gives way to an empty list. 0 does none of that, so a list shrinks towards a flat one.

use super::nodes::as_link;
use crate::model::Value;

/// Up to one less than this many lists open or close at one place.
const STEPS: usize = 3;
/// Of those that differ in nothing else, one in so many is an empty list.
const EMPTY_SHARE: usize = 4;
pub const BRACKETINGS: usize = STEPS * STEPS * EMPTY_SHARE;
/// Within what a case can be written with.
const MOST_DRAWN_DEPTH: usize = 30;

pub fn bracketed(numbers: &[Value], bracketings: &[Value]) -> Vec<Value> {
    let mut open: Vec<Vec<Value>> = vec![Vec::new()];
    let close_down_to = |open: &mut Vec<Vec<Value>>, depth: usize| {
        while open.len() > depth.max(1) {
            let items = open.pop().unwrap_or_default();
            let outer = open.len() - 1;
            open[outer].push(Value::List(items));
        }
    };

    for (at, number) in numbers.iter().enumerate() {
        let bracketing = bracketings.get(at).and_then(as_link).unwrap_or(0);
        let (opened, closed) = (bracketing % STEPS, bracketing / STEPS % STEPS);
        let is_empty = bracketing / (STEPS * STEPS) == EMPTY_SHARE - 1;

        let depth = open.len().saturating_sub(closed);
        close_down_to(&mut open, depth);
        open.resize((open.len() + opened).min(MOST_DRAWN_DEPTH), Vec::new());

        let innermost = open.len() - 1;
        open[innermost].push(if is_empty { Value::List(Vec::new()) } else { number.clone() });
    }

    close_down_to(&mut open, 1);
    open.swap_remove(0)
}

/// A number for each item, with no brackets. That is enough to hold a case against constraints on the
/// list's length, and on the first number of each item.
pub fn unbracketed(items: &[Value]) -> (Vec<Value>, Vec<Value>) {
    let first_number = |item: &Value| {
        let mut firsts = std::iter::successors(Some(item), |value| value.items().first());
        firsts.find(|value| matches!(value, Value::Int(_))).cloned().unwrap_or(Value::Int(1))
    };
    (items.iter().map(first_number).collect(), vec![Value::Int(0); items.len()])
}
