//! Clauses that are written in symbols, like `1 <= k <= n` and `edges[i] = [u, v]`.

use super::allowed::one_of;
use super::arithmetic::expression;
use super::parser::Parser;
use super::references::reference;
use super::relations::{as_stride, relate, same_length, sequences_differ};
use crate::constraints::expr::{Expr, Id};
use crate::constraints::fact::Fact;
use crate::constraints::relation::Op;
use crate::model::Type;

pub const COMPARISONS: [(&str, Op); 6] = [
    ("<=", Op::AtMost),
    ("<", Op::Less),
    ("==|=", Op::Equal),
    ("!=", Op::Unequal),
    (">=", Op::AtLeast),
    (">", Op::Greater),
];

/// `edges[i] = [u, v]`, which names the columns and fixes the length of a row.
pub fn column_names(parser: &mut Parser) -> Option<Vec<Fact>> {
    let [row] = reference(parser)?[..] else { return None };
    let closing = parser.choose(&[("=|== [", "]"), ("=|== (", ")")])?;
    let names = parser.list("and", |parser| Some(vec![parser.word()?]))?;
    parser.expect(closing)?;
    if !matches!(parser.shape[row].ty, Type::Vec(_)) {
        return None;
    }

    for (position, name) in names.iter().enumerate() {
        let column = parser.shape.column(row, position)?;
        parser.shape.alias(name, column);
    }
    relate(parser, &[Expr::Node(row)], Op::Equal, &[Expr::Number(names.len() as i128)])
}

/// Which item a side of `nums[i] < nums[i + 1]` picks.
#[derive(Clone, Copy, PartialEq)]
enum Subscript {
    Previous,
    Current,
    Next,
    /// Any item but the current one.
    Other,
    First,
}

/// `nums[i + 1]`, `words[j].length`
struct PickedItem {
    list: Id,
    subscript: Subscript,
    is_length: bool,
}

/// `nums[i] < nums[i + 1]`, `points[i] != points[j]`, `words[i].length == words[j].length`
pub fn two_items_of_one_list(parser: &mut Parser) -> Option<Vec<Fact>> {
    use Subscript::{Current, Next, Other, Previous};

    let left = picked_item(parser)?;
    let op = parser.choose(&COMPARISONS)?;
    let right = picked_item(parser)?;

    let list = left.list;
    let item = parser.shape[list].item?;
    if right.list != list
        || right.is_length != left.is_length
        || parser.shape[list].ty == Type::Tree
    {
        return None;
    }

    let subscripts = (left.subscript, right.subscript);
    if left.is_length {
        // Whether it is said of neighbours, of any two or of the first, all the lengths are then equal.
        let ties_all =
            matches!(subscripts, (Current, other) | (other, Current) if other != Current);
        return if ties_all && op == Op::Equal { same_length(parser.shape, &[item]) } else { None };
    }

    let fact = match subscripts {
        (Previous, Current) | (Current, Next) => Fact::Ordered(list, op),
        (Current, Previous) | (Next, Current) => Fact::Ordered(list, op.flipped()),
        (Current, Other) | (Other, Current) if op == Op::Unequal => {
            parser.eat_any(&["for|if|when all? i != j", "( i != j )"]);
            Fact::Unique(item, list)
        }
        _ => return None,
    };
    Some(vec![fact])
}

fn picked_item(parser: &mut Parser) -> Option<PickedItem> {
    let word = parser.word()?;
    let [list] = parser.shape.find(word)[..] else { return None };
    let subscript = parser.choose(&[
        ("[ i ]", Subscript::Current),
        ("[ i + 1 ]", Subscript::Next),
        ("[ i - 1 ]", Subscript::Previous),
        ("[ j ]", Subscript::Other),
        ("[ 0 ]", Subscript::First),
    ])?;
    Some(PickedItem { list, subscript, is_length: parser.eat(". length") })
}

/// `s != t`, for whole strings or lists.
pub fn unequal_sequences(parser: &mut Parser) -> Option<Vec<Fact>> {
    let left = reference(parser)?;
    parser.expect("!=")?;
    let right = reference(parser)?;

    let (&[a], &[b]) = (&left[..], &right[..]) else { return None };
    Some(vec![sequences_differ(parser.shape, a, b)?])
}

/// `1 <= k, m <= n <= 10^5`
pub fn comparison_chain(parser: &mut Parser) -> Option<Vec<Fact>> {
    let mut facts = Vec::new();
    let mut left = parser.list(",", expression)?;

    while let Some(op) = parser.choose(&COMPARISONS) {
        let right = right_side(parser, &left, op)?;
        facts.extend(relate(parser, &left, op, &right)?.into_iter().map(as_stride));
        left = next_left_side(parser, left, op, right);
    }
    (!facts.is_empty()).then_some(facts)
}

/// What follows `left op` in a chain: one expression, or several with commas between them.
fn right_side(parser: &mut Parser, left: &[Expr], op: Op) -> Option<Vec<Expr>> {
    let mut right = expression(parser)?;

    // In `1 <= a <= 9, 1 <= b` the comma after the number begins another clause.
    let is_constant = matches!(right[..], [Expr::Number(_) | Expr::Decimal(_)]);
    if is_constant || !parser.eat(",") {
        return Some(right);
    }
    right.extend(parser.list(",", |parser| {
        expression(parser).filter(|more| !matches!(more[..], [Expr::Number(_)]))
    })?);

    if !COMPARISONS.iter().any(|(pattern, _)| parser.is_at(pattern)) {
        return Some(right);
    }

    // `0 <= a, b < n` bounds both, but `a < b, c < d` may be two comparisons. It is taken as one
    // chain only if it starts from more than a bare name and keeps its direction.
    let starts_from_names = left.iter().all(|expr| expr.as_node().is_some());
    let keeps_direction = match op {
        Op::AtMost | Op::Less => parser.is_at("<=|<"),
        Op::AtLeast | Op::Greater => parser.is_at(">=|>"),
        Op::Equal | Op::Unequal => false,
    };
    (!starts_from_names && keeps_direction).then_some(right)
}

/// What the next link of a chain is compared with: `right`, and whatever in `left` would not
/// follow from that.
fn next_left_side(parser: &Parser, mut left: Vec<Expr>, op: Op, right: Vec<Expr>) -> Vec<Expr> {
    let is_global = |expr: &Expr| expr.as_node().is_some_and(|id| parser.shape[id].is_global());
    match op {
        // `a != b != c` means that all three differ.
        Op::Unequal if parser.is_at("!=") => {}
        // In `a == b[i] == 8` the first is 8 even when `b` is empty.
        Op::Equal if !right.iter().all(is_global) => left.retain(is_global),
        _ => left.clear(),
    }
    left.extend(right);
    left
}

/// `grid[i][j] == 0 or 1`, `s[0] == '1'`
pub fn equals_one_of(parser: &mut Parser) -> Option<Vec<Fact>> {
    let ids = reference(parser)?;
    parser.expect("==|=")?;
    one_of(parser, &ids)
}
