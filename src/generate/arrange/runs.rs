//! Changes a few items of a list: to break a run, to meet a count, or to keep a product small.

use std::cmp::Ordering;

use crate::constraints::property::{Stretches, extreme, has_code};
use crate::constraints::{Id, Range};
use crate::generate::builder::InputBuilder;
use crate::generate::chooser::Chooser;
use crate::model::Value;

impl<C: Chooser> InputBuilder<'_, C> {
    /// The least value that the items of a sequence may have, but for some.
    pub(super) fn value_besides(
        &self,
        id: Id,
        is_unwanted: impl Fn(&Value) -> bool,
    ) -> Option<Value> {
        self.allowed_values(self.space.shape().leaf(id)).find(|value| !is_unwanted(value))
    }

    pub(super) fn break_runs(&self, id: Id, items: &mut [Value], most: usize, code: Option<i128>) {
        let mut length = 0;
        for at in 0..items.len() {
            length = if at > 0 && items[at] == items[at - 1] { length + 1 } else { 1 };
            if length > most
                && code.is_none_or(|code| has_code(&items[at], code))
                && let Some(other) = self.value_besides(id, |value| *value == items[at])
            {
                items[at] = other;
                length = 1;
            }
        }
    }

    pub(super) fn set_times(&mut self, id: Id, items: &mut [Value], code: i128, times: Range) {
        let present = items.iter().filter(|item| has_code(item, code)).count() as i128;
        let is_short = present < times.low;
        let Some(new) = self.value_besides(id, |value| has_code(value, code) != is_short) else {
            return;
        };

        let mut open = self.any_order(items.len());
        open.retain(|&at| has_code(&items[at], code) != is_short);
        let changes = if is_short { times.low - present } else { present - times.high };
        for at in open.into_iter().take(changes as usize) {
            items[at] = new.clone();
        }
    }

    /// Moves one copy of the extreme outwards, or if there is no room, the others inwards.
    pub(super) fn single_out(&self, id: Id, items: &mut [Value], side: Ordering) {
        let Some(&Value::Int(tied)) = extreme(items, side) else { return };
        let has_room = self.ranges[self.space.shape().leaf(id)].contains(tied + side as i128);

        let mut copies = items.iter_mut().filter(|item| **item == Value::Int(tied));
        match copies.next() {
            Some(first) if has_room => *first = Value::Int(tied + side as i128),
            _ => copies.for_each(|copy| *copy = Value::Int(tied - side as i128)),
        }
    }
}

pub fn tame_products(items: &mut [Value], stretches: Stretches, most: i128) {
    tame_prefixes(items.iter_mut(), stretches, most);
    tame_prefixes(items.iter_mut().rev(), stretches, most);
}

/// A factor that would make the product too large keeps only its sign.
fn tame_prefixes<'a>(items: impl Iterator<Item = &'a mut Value>, stretches: Stretches, most: i128) {
    let mut product: i128 = 1;
    for item in items {
        let Value::Int(factor) = item else { continue };
        if product.saturating_mul(factor.saturating_abs()) > most {
            *factor = factor.signum();
        }

        product *= factor.abs();
        if product == 0 && stretches == Stretches::All {
            product = 1;
        }
    }
}
