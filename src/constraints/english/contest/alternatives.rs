//! Clauses with "or" between comparisons of one name, and numbers too long to be integers.

use super::arithmetic::{constant, expression};
use super::comparisons::{compare, distance};
use super::limits::within;
use super::references::{inside_lists, reference};
use super::strings::allowed_values;
use crate::constraints::english::lexer::Token;
use crate::constraints::english::parser::Parser;
use crate::constraints::english::sequences::no_leading_zero;
use crate::constraints::expr::Operator::{Add, Multiply};
use crate::constraints::expr::{Expr, Id};
use crate::constraints::fact::Fact;
use crate::constraints::range::Range;
use crate::constraints::relation::{Op, Relation};
use crate::constraints::set::Set;
use crate::model::Type;

/// A number with a bound of 10 to this power, or more, is a string of digits.
pub const FEWEST_DIGITS_OF_TEXT: i128 = 37;

/// `P_i = -1 or 1 <= P_i <= N`, in either order.
pub fn value_or_range(parser: &mut Parser) -> Option<Vec<Fact>> {
    let value = |parser: &mut Parser| {
        let name = expression(parser)?;
        parser.expect("=|==|is")?;
        Some((name, constant(parser)?))
    };
    let range = |parser: &mut Parser| {
        let low = constant(parser)?;
        let margin = parser.choose(&[("<=", 0), ("<", 1)])?;
        let name = expression(parser)?;
        let op = parser.choose(&[("<=", Op::AtMost), ("<", Op::Less)])?;
        Some((name, low + margin, op, expression(parser)?))
    };

    parser.eat("either");
    let first = parser.attempt(|parser| value(parser).filter(|_| parser.eat(",? or")));
    let (same, low, op, high) = range(parser)?;
    let (name, value) = first.or_else(|| parser.expect(",? or").and_then(|()| value(parser)))?;

    let id = name.as_node().filter(|&id| matches!(parser.shape[id].ty, Type::Int(_)))?;
    (name == same && value < low).then_some(())?;
    let mut facts = within(parser, &[name], &[(Op::AtLeast, Expr::Number(value)), (op, high)])?;
    facts.push(Fact::Among(id, Set::of([Range::point(value), Range::new(low, Range::FAR)])));
    Some(facts)
}

/// "c_i = `W` or c_i = `B`"
pub fn one_value_or_another(parser: &mut Parser) -> Option<Vec<Fact>> {
    let facts = parser.list("or", |parser| {
        let id = reference(parser)?;
        parser.expect("=|==|is")?;
        let next = parser.rest().get(1);
        let is_one_value = !matches!(next, Some(Token::Word(word)) if word == "and");
        allowed_values(parser, &[id]).filter(|_| is_one_value)
    })?;
    (facts.len() > 1 && parser.has_word("or")).then_some(())?;

    let union = facts.into_iter().map(Some).reduce(|a, b| match (a?, b?) {
        (Fact::Words(id, ours), Fact::Words(same, theirs)) if id == same => {
            Some(Fact::Words(id, [ours, theirs].concat()))
        }
        (Fact::Among(id, ours), Fact::Among(same, theirs)) if id == same => {
            Some(Fact::Among(id, Set::of([ours.ranges(), theirs.ranges()].concat())))
        }
        _ => None,
    });
    Some(vec![union??])
}

/// `1 <= N < 10^100`, where `N` is a string of digits.
pub fn long_number(parser: &mut Parser) -> Option<Vec<Fact>> {
    let allows_zero = parser.choose(&[("0 <=", true), ("1 <=", false), ("0 <", false)])?;
    let ids = parser.list("and", |parser| {
        let id = reference(parser)?;
        let id = inside_lists(parser, id);
        (parser.shape[id].ty == Type::String).then(|| vec![id])
    })?;
    let op = parser.choose(&[("< 10 ^", Op::Less), ("<= 10 ^", Op::AtMost)])?;
    let is_braced = parser.eat("{");
    let exponent = constant(parser)?;
    parser.close(is_braced.then_some("}"))?;

    let mut facts = Vec::new();
    for id in ids {
        let digits = Expr::Number(exponent + i128::from(op == Op::AtMost));
        facts.extend(compare(parser, &[Expr::Node(id)], Op::AtMost, &[digits])?);
        facts.push(only_digits(parser, id));
        facts.push(no_leading_zero(parser.shape, id, allows_zero)?);
        if op == Op::AtMost {
            facts.push(longest_is_power_of_ten(parser, id, exponent));
        }
    }
    Some(facts)
}

pub fn only_digits(parser: &Parser, string: Id) -> Fact {
    Fact::Among(parser.shape.leaf(string), Set::of([Range::new('0' as i128, '9' as i128)]))
}

/// Only `10..0` may have more than `exponent` digits: in such a string a digit is at most
/// `max(1 - position, 0)`.
fn longest_is_power_of_ten(parser: &Parser, string: Id, exponent: i128) -> Fact {
    let excess = |a: Expr, b: Expr| distance(a, Op::AtMost, b);
    let in_power = excess(Expr::Number(1), Expr::Index(parser.shape[string].depth()));
    let shortness = excess(Expr::Number(exponent + 1), Expr::Node(string));
    let largest = Expr::binary(Add, in_power, Expr::binary(Multiply, shortness, Expr::Number(9)));

    let right = Expr::binary(Add, largest, Expr::Number('0' as i128));
    Fact::Relation(Relation { left: Expr::Node(parser.shape.leaf(string)), op: Op::AtMost, right })
}
