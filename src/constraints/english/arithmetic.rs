//! Arithmetic, like `2 * nums.length - 1`.
//!
//! A reference can stand for several nodes, so each rule gives a list of expressions: one for each
//! way to pick them.

use super::derived::derived;
use super::lexer::Token;
use super::parser::Parser;
use super::references::{measured_reference, reference};
use super::subjects::lists_and_trees;
use crate::constraints::expr::{Expr, Id, Operator};

/// The most expressions that one piece of arithmetic may stand for.
const MOST_EXPRESSIONS: usize = 64;
/// An absolute value holds its operand twice, so nested ones double. No line can spell out more parts.
const MOST_PARTS: usize = 4000;
/// Each at the position of its value.
const NUMBER_WORDS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

pub fn expression(parser: &mut Parser) -> Option<Vec<Expr>> {
    left_to_right(parser, &[("+", Operator::Add), ("-", Operator::Subtract)], product)
}

/// An expression that comes to a whole number.
pub fn constant(parser: &mut Parser) -> Option<i128> {
    match expression(parser)?[..] {
        [Expr::Number(number)] => Some(number),
        _ => None,
    }
}

/// One expression in the middle of a sentence, where an unknown word is no new name unless it is a letter.
pub fn quantity(parser: &mut Parser) -> Option<Expr> {
    let known = parser.shape.nodes.len();
    let [quantity] = &expression(parser)?[..] else { return None };
    let is_word =
        |&id: &Id| id >= known && parser.shape[id].is_name() && parser.shape[id].name.len() > 1;
    (!quantity.nodes().iter().any(is_word)).then(|| quantity.clone())
}

/// An expression, and then the pattern `end`.
pub fn expression_before(parser: &mut Parser, end: &str) -> Option<Vec<Expr>> {
    let expressions = expression(parser)?;
    parser.expect(end)?;
    Some(expressions)
}

fn product(parser: &mut Parser) -> Option<Vec<Expr>> {
    let operators =
        [("*|x", Operator::Multiply), ("/ /?", Operator::Divide), ("%|mod", Operator::Remainder)];
    left_to_right(parser, &operators, factor)
}

/// Operands with operators of one precedence between them.
fn left_to_right(
    parser: &mut Parser,
    operators: &[(&str, Operator)],
    operand: fn(&mut Parser) -> Option<Vec<Expr>>,
) -> Option<Vec<Expr>> {
    let next = |parser: &mut Parser| Some((parser.choose(operators)?, operand(parser)?));

    let mut left = parser.attempt(operand)?;
    while let Some((operator, right)) = parser.attempt(next) {
        left = combine(operator, &left, &right)?;
    }
    Some(left)
}

/// `-k`, `10^5`, `1 << 20`, `3n`
fn factor(parser: &mut Parser) -> Option<Vec<Expr>> {
    if parser.eat("-") {
        return negate(&parser.attempt(factor)?);
    }

    let starts_with_number = matches!(parser.peek(), Some(Token::Number(_)));
    let base = parser.attempt(atom)?;

    if parser.eat("^") {
        return combine(Operator::Power, &base, &parser.attempt(factor)?);
    }
    if parser.eat("!") {
        return combine(Operator::FallingProduct, &base, &base).filter(|_| base.len() == 1);
    }
    if parser.eat("<<") {
        let scale = combine(Operator::Power, &[Expr::Number(2)], &parser.attempt(expression)?)?;
        return combine(Operator::Multiply, &base, &scale);
    }
    if starts_with_number
        && let Some(Token::Word(word)) = parser.peek()
        && matches!(word.as_str(), "n" | "m" | "k")
    {
        return combine(Operator::Multiply, &base, &atom(parser)?);
    }
    Some(base)
}

fn atom(parser: &mut Parser) -> Option<Vec<Expr>> {
    let number = match *parser.peek()? {
        Token::Number(number) => Some(Expr::Number(number)),
        Token::Decimal(number) => Some(Expr::Decimal(number)),
        _ => None,
    };
    if let Some(number) = number {
        parser.advance();
        return Some(vec![number]);
    }

    // Division rounds down anyway, so `floor` changes nothing.
    if let Some(closing) = parser.choose(&[("(", ")"), ("{", "}"), ("floor (", ")")]) {
        return expression_before(parser, closing);
    }
    if let Some(ids) = derived(parser) {
        return Some(ids.into_iter().map(Expr::Node).collect());
    }
    if let Some(operator) = parser.choose(&[("min (", Operator::Min), ("max (", Operator::Max)]) {
        let mut result = expression(parser).filter(|_| parser.is_at(","))?;
        while parser.eat(",") {
            result = combine(operator, &result, &expression(parser)?)?;
        }
        return parser.expect(")").map(|()| result);
    }
    if parser.eat("ceil (") {
        let [Expr::Binary(Operator::Divide, sides)] = &expression_before(parser, ")")?[..] else {
            return None;
        };
        let [dividend, divisor] = (**sides).clone().map(|side| [side]);
        return negate(&combine(Operator::Divide, &negate(&dividend)?, &divisor)?);
    }

    // `|s|` is a length if `s` is a sequence, and otherwise an absolute value.
    if let Some(sequences) = parser.attempt(length) {
        return Some(sequences.into_iter().map(Expr::Node).collect());
    }
    if let Some(closing) = parser.choose(&[("|", "|"), ("abs (", ")")]) {
        let inner = expression_before(parser, closing)?;
        return combine(Operator::Max, &inner, &negate(&inner)?);
    }

    if let Some(ids) = parser.attempt(reference) {
        // A sequence's node stands for its length, which `1 <= nums` does not speak of.
        let has_sequence = ids.iter().any(|&id| parser.shape[id].is_sequence());
        return (!has_sequence).then(|| ids.into_iter().map(Expr::Node).collect());
    }
    Some(vec![other_word(parser)?])
}

/// A word that is no reference: an index like `i`, a number like "two", or else a new name.
fn other_word(parser: &mut Parser) -> Option<Expr> {
    let word = parser.word()?;
    if let Some(index) = parser.indices.iter().find(|index| index.letter == word) {
        return Some(Expr::Index(parser.shape[index.list].depth()));
    }
    if let Some(number) = NUMBER_WORDS.iter().position(|known| *known == word) {
        return Some(Expr::Number(number as i128));
    }
    Some(Expr::Node(parser.shape.new_name(word)))
}

/// The sequences in `len(s)`, "the number of nodes", "the length of s" or `s.length`.
pub fn length(parser: &mut Parser) -> Option<Vec<Id>> {
    let in_words =
        ["the? length|lengths|size of", "the? number of elements|items|characters in|of"];

    let ids = if let Some(closing) = parser.choose(&[("len|length|size (", ")"), ("|", "|")]) {
        let ids = measured_reference(parser)?;
        parser.expect(closing)?;
        ids
    } else if parser.eat("the? total? number of the? nodes") {
        lists_and_trees(parser)?
    } else if parser.eat_any(&in_words) {
        parser.skip("the|each|both|all|input|given|array|string|list");
        measured_reference(parser)?
    } else {
        let ids = measured_reference(parser)?;
        parser.expect(". length|size|len|count")?;
        parser.eat("( )");
        ids
    };
    ids.iter().all(|&id| parser.shape[id].is_sequence()).then_some(ids)
}

fn negate(operand: &[Expr]) -> Option<Vec<Expr>> {
    combine(Operator::Subtract, &[Expr::Number(0)], operand)
}

/// `a operator b` for every `a` on the left and `b` on the right.
fn combine(operator: Operator, left: &[Expr], right: &[Expr]) -> Option<Vec<Expr>> {
    if left.len() * right.len() > MOST_EXPRESSIONS {
        return None;
    }

    let mut all = Vec::new();
    for a in left {
        for b in right {
            let combined = Expr::binary(operator, a.clone(), b.clone());
            let mut parts = 0;
            combined.visit(&mut |_| parts += 1);
            if parts > MOST_PARTS {
                return None;
            }
            all.push(combined);
        }
    }
    Some(all)
}
