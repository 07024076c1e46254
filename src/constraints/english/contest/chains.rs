//! Chains of comparisons: `1 <= N, M <= 10^5`, `0 < X_1 < ... < X_N < L`, `A_1 + ... + A_N <= K`.

use super::arithmetic::{absolute, expression};
use super::comparisons::compare;
use super::references::{Series, series};
use super::sums::{OVER_CASES, Total, total};
use crate::constraints::english::formulas::COMPARISONS;
use crate::constraints::english::parser::Parser;
use crate::constraints::expr::Expr;
use crate::constraints::fact::Fact;
use crate::constraints::relation::Op;

/// What stands between two signs.
#[derive(Clone)]
enum Link {
    Values(Vec<Expr>),
    /// A list in which each item compares in this way with the next.
    Sorted(Series, Op),
    Sum(Total),
}

pub fn chain(parser: &mut Parser) -> Option<Vec<Fact>> {
    let mut facts = Vec::new();
    let mut left = link(parser, true)?;
    facts.extend(left.order());

    while let Some(op) = parser.choose(&COMPARISONS) {
        let right = next_link(parser, &left, op)?;
        facts.extend(right.order());
        facts.extend(join(parser, &left, op, &right)?);

        left = match (left, right) {
            // `a != b != c` means that all three differ.
            (Link::Values(earlier), Link::Values(later))
                if op == Op::Unequal && parser.is_at("!=") =>
            {
                Link::Values([earlier, later].concat())
            }
            (_, right) => right,
        };
    }
    (!facts.is_empty()).then_some(facts)
}

impl Link {
    fn order(&self) -> Option<Fact> {
        match *self {
            Self::Sorted(series, op) => Some(Fact::Ordered(series.list, op)),
            _ => None,
        }
    }

    /// What must compare with a neighbour by `op`. The end of a sorted list stands for all of it
    /// only if the chain goes on in the same direction.
    fn values(&self, op: Op) -> Option<Vec<Expr>> {
        match self {
            Self::Values(values) => Some(values.clone()),
            Self::Sorted(series, own) => {
                has_same_direction(*own, op).then(|| vec![Expr::Node(series.item)])
            }
            Self::Sum(_) => None,
        }
    }
}

fn has_same_direction(a: Op, b: Op) -> bool {
    matches!(
        (a, b),
        (Op::Less | Op::AtMost, Op::Less | Op::AtMost)
            | (Op::Greater | Op::AtLeast, Op::Greater | Op::AtLeast)
    )
}

fn link(parser: &mut Parser, may_be_list: bool) -> Option<Link> {
    for (sign, op) in [("<", Op::Less), ("<=", Op::AtMost), (">", Op::Greater), (">=", Op::AtLeast)]
    {
        if let Some(series) = parser.attempt(|parser| series(parser, sign)) {
            let is_plain = !series.has_bars && !parser.shape[series.item].is_sequence();
            return is_plain.then_some(Link::Sorted(series, op));
        }
    }
    if let Some(total) = parser.attempt(total) {
        return Some(Link::Sum(total));
    }
    let values = if may_be_list { parser.list("and", value)? } else { value(parser)? };
    Some(Link::Values(values))
}

/// An expression, or all the items in `A_1, ..., A_N`.
fn value(parser: &mut Parser) -> Option<Vec<Expr>> {
    let Some(series) = parser.attempt(|parser| series(parser, ",")) else {
        return Some(vec![expression(parser)?]);
    };
    let item = Expr::Node(series.item);
    match (series.has_bars, parser.shape[series.item].is_sequence()) {
        (true, false) => Some(vec![absolute(item)]),
        (false, true) => None,
        _ => Some(vec![item]),
    }
}

/// What follows `left op`. A comma may go on with it, as in `0 <= a, b < n`, or start another
/// comparison, as in `a < b, c < d` and `1 <= a <= n, 1 <= b`.
fn next_link(parser: &mut Parser, left: &Link, op: Op) -> Option<Link> {
    let is_name = |value: &Expr| value.as_node().is_some();
    let starts_from_names = matches!(left, Link::Values(values) if values.iter().all(is_name));

    let with_commas = parser.attempt(|parser| {
        let Link::Values(values) = parser.attempt(|parser| link(parser, false))? else {
            return None;
        };
        parser.expect(",")?;
        let values = [values, parser.list("and", value)?].concat();
        let has_constant = values.iter().any(|value| value.nodes().is_empty());

        let next = COMPARISONS.iter().find(|(sign, _)| parser.is_at(sign));
        let goes_on = match next {
            Some(&(_, next)) => !starts_from_names && has_same_direction(op, next),
            None => parser.peek().is_none() || parser.is_at(".|;"),
        };
        (goes_on && !has_constant).then_some(Link::Values(values))
    });
    with_commas.or_else(|| link(parser, false))
}

fn join(parser: &mut Parser, left: &Link, op: Op, right: &Link) -> Option<Vec<Fact>> {
    match (left, right) {
        (Link::Sum(total), _) => {
            let says_over_cases = parser.eat_any(&OVER_CASES);
            total.compare(parser, op, &right.values(op)?, says_over_cases)
        }
        (_, Link::Sum(total)) => total.compare(parser, op.flipped(), &left.values(op)?, false),
        (Link::Sorted(..), Link::Sorted(..)) => None,
        // `0 = X_1 < X_2 < ...` fixes the first item.
        (Link::Values(values), Link::Sorted(series, _)) if op == Op::Equal => {
            let first = parser.shape.column(series.list, 0)?;
            let Link::Sorted(_, order) = *right else { return None };
            let weak = if has_same_direction(order, Op::Less) { Op::AtMost } else { Op::AtLeast };
            let mut facts = compare(parser, values, op, &[Expr::Node(first)])?;
            facts.extend(compare(parser, values, weak, &[Expr::Node(series.item)])?);
            Some(facts)
        }
        // The second of two numbers only spells the first out, as in `P = 10^3 = 1000`.
        (Link::Values(a), Link::Values(b))
            if op == Op::Equal && a == b && a[0].nodes().is_empty() =>
        {
            Some(Vec::new())
        }
        _ => compare(parser, &left.values(op)?, op, &right.values(op)?),
    }
}
