//! Limits in words: "at most 9", "between 1 and N".

use super::arithmetic::expression;
use super::comparisons::compare;
use crate::constraints::english::parser::Parser;
use crate::constraints::expr::Expr;
use crate::constraints::fact::Fact;
use crate::constraints::relation::Op;

/// How a number is said to compare with what follows. A pattern comes before any that is the start of it.
pub const LIMITS: [(&str, Op); 14] = [
    ("at most", Op::AtMost),
    ("up to", Op::AtMost),
    ("at least", Op::AtLeast),
    ("no|not more|greater|larger|longer than", Op::AtMost),
    ("no|not less|smaller|fewer|shorter than", Op::AtLeast),
    ("does|do|will? not exceed|exceeding", Op::AtMost),
    ("doesn|don|won ' t exceed", Op::AtMost),
    ("less|smaller than or equal to", Op::AtMost),
    ("strictly? less|smaller|fewer than", Op::Less),
    ("greater|larger|more than or equal to", Op::AtLeast),
    ("strictly? greater|larger|more than", Op::Greater),
    ("not equal to", Op::Unequal),
    ("equal|equals to?", Op::Equal),
    ("exactly", Op::Equal),
];

/// One or two limits: "at most 9", "between 1 and N", "in [0, N)".
pub fn limits(parser: &mut Parser) -> Option<Vec<(Op, Expr)>> {
    if let Some(limits) = parser.list("and", |parser| Some(vec![limit(parser)?])) {
        return Some(limits);
    }

    let is_bracketed = parser.eat("in|within the? range? [");
    if !is_bracketed && !parser.eat_any(&["in the range from|of?", "ranging? between|from"]) {
        return None;
    }
    let low = expression(parser)?;
    parser.expect(if is_bracketed { "," } else { "and|to|through" })?;
    let high = expression(parser)?;

    let op = if is_bracketed {
        parser.choose(&[("]", Op::AtMost), (")", Op::Less)])?
    } else {
        Op::AtMost
    };
    Some(vec![(Op::AtLeast, low), (op, high)])
}

/// "at most 9", "9 or less"
fn limit(parser: &mut Parser) -> Option<(Op, Expr)> {
    if let Some(op) = parser.choose(&LIMITS) {
        return Some((op, expression(parser)?));
    }
    let limit = expression(parser)?;
    let ends = [("or more|greater|larger", Op::AtLeast), ("or less|smaller|fewer", Op::AtMost)];
    Some((parser.choose(&ends)?, limit))
}

/// The facts that each of the numbers is within the limits.
pub fn within(parser: &Parser, numbers: &[Expr], limits: &[(Op, Expr)]) -> Option<Vec<Fact>> {
    let mut facts = Vec::new();
    for (op, limit) in limits {
        facts.extend(compare(parser, numbers, *op, std::slice::from_ref(limit))?);
    }
    Some(facts)
}

/// Limits, or else one number to be equal to.
pub fn amount(parser: &mut Parser) -> Option<Vec<(Op, Expr)>> {
    parser.attempt(limits).or_else(|| Some(vec![(Op::Equal, expression(parser)?)]))
}
