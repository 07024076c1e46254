//! Arithmetic, like `min(2 * 10^5, N(N-1)/2)`.

use super::references::{inside_lists, reference};
use crate::constraints::english::lexer::Token;
use crate::constraints::english::parser::Parser;
use crate::constraints::expr::{Expr, Id, Operator};
use crate::model::Type;

/// An absolute value holds its operand twice, so nested ones double. No line can spell out more parts.
const MOST_PARTS: usize = 4000;
/// Each at the position of its value.
const NUMBER_WORDS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
/// These are no products, even where each of their letters is a name.
const SHORT_WORDS: [&str; 12] =
    ["an", "and", "are", "as", "at", "be", "by", "has", "mod", "no", "not", "or"];

pub fn expression(parser: &mut Parser) -> Option<Expr> {
    let next = |parser: &mut Parser| {
        Some((parser.choose(&[("+", Operator::Add), ("-", Operator::Subtract)])?, product(parser)?))
    };

    let mut left = parser.attempt(product)?;
    while let Some((operator, right)) = parser.attempt(next) {
        left = combine(operator, left, right)?;
    }
    Some(left)
}

/// An expression that comes to a whole number.
pub fn constant(parser: &mut Parser) -> Option<i128> {
    match expression(parser)? {
        Expr::Number(number) => Some(number),
        _ => None,
    }
}

pub fn expression_before(parser: &mut Parser, end: &str) -> Option<Expr> {
    let expression = expression(parser)?;
    parser.expect(end)?;
    Some(expression)
}

fn product(parser: &mut Parser) -> Option<Expr> {
    let operators =
        [("*", Operator::Multiply), ("/", Operator::Divide), ("%|mod", Operator::Remainder)];
    let next = |parser: &mut Parser| {
        let is_cross = matches!(parser.rest(), [Token::Word(x), Token::Number(_), ..] if x == "x");
        let operator = if is_cross && parser.eat("x") {
            Operator::Multiply
        } else {
            parser.choose(&operators)?
        };
        Some((operator, touching_factors(parser)?))
    };

    let mut left = touching_factors(parser)?;
    while let Some((operator, right)) = parser.attempt(next) {
        left = combine(operator, left, right)?;
    }
    Some(left)
}

/// `2N`, `N(N-1)`, `a^2b`
fn touching_factors(parser: &mut Parser) -> Option<Expr> {
    let next = |parser: &mut Parser| match parser.rest() {
        [Token::Word(_), Token::Number(_), ..] => None,
        // The article, as in "with N a prime".
        [Token::Word(word), Token::Word(_), ..] if word == "a" => None,
        [Token::Word(word), ..] if !NUMBER_WORDS.contains(&word.as_str()) => factor(parser),
        // "at most 10^5 (100000)" says one number twice.
        _ if parser.is_at("(") => factor(parser).filter(|it| !it.nodes().is_empty()),
        _ => None,
    };

    // In "one query" a noun follows, which may be a name too.
    let is_number_word = NUMBER_WORDS.iter().any(|word| parser.is_at(word));
    let mut left = parser.attempt(factor)?;
    while !is_number_word && let Some(right) = parser.attempt(next) {
        left = combine(Operator::Multiply, left, right)?;
    }
    Some(left)
}

fn factor(parser: &mut Parser) -> Option<Expr> {
    if parser.eat("-") {
        return Some(negated(parser.attempt(factor)?));
    }
    if let Some(product) = parser.attempt(product_of_letters) {
        return Some(product);
    }

    let base = parser.attempt(atom)?;
    if parser.eat("^") {
        return combine(Operator::Power, base, parser.attempt(factor)?);
    }
    Some(base)
}

/// `HW`. A power after it would be that of the last letter alone, so it is left unread.
fn product_of_letters(parser: &mut Parser) -> Option<Expr> {
    let word = parser.word().filter(|word| word.len() > 1 && !SHORT_WORDS.contains(word))?;
    if parser.shape.param(word).is_some() || parser.is_at("(") && word.len() > 2 {
        return None;
    }

    let number = |letter: char| {
        let id = parser.shape.param(&letter.to_string())?;
        matches!(parser.shape[id].ty, Type::Int(_)).then_some(Expr::Node(id))
    };
    let numbers: Vec<Expr> = word.chars().map(number).collect::<Option<_>>()?;
    numbers.into_iter().reduce(|a, b| Expr::binary(Operator::Multiply, a, b))
}

fn atom(parser: &mut Parser) -> Option<Expr> {
    match *parser.peek()? {
        Token::Number(number) => return parser.advance().map(|_| Expr::Number(number)),
        Token::Decimal(number) => return parser.advance().map(|_| Expr::Decimal(number)),
        _ => {}
    }
    if let Some(closing) = parser.choose(&[("(", ")"), ("{", "}")]) {
        return expression_before(parser, closing);
    }

    if let Some(is_up) = parser.choose(&[("floor (", false), ("ceil (", true)]) {
        let inner = expression_before(parser, ")")?;
        return whole_quotient(if is_up { rounded_up(&inner) } else { inner });
    }
    let functions =
        [("min (|{", Operator::Min), ("max (|{", Operator::Max), ("gcd (", Operator::Gcd)];
    if let Some(operator) = parser.choose(&functions) {
        let mut result = expression_before(parser, ",")?;
        for operand in parser.list(",", |parser| Some(vec![expression(parser)?]))? {
            result = combine(operator, result, operand)?;
        }
        return parser.eat(")|}").then_some(result);
    }

    // `|S|` is a length if `S` is a sequence, and otherwise an absolute value.
    if let Some(sequence) = parser.attempt(length) {
        return Some(Expr::Node(sequence));
    }
    if let Some(closing) = parser.choose(&[("|", "|"), ("abs (", ")")]) {
        return Some(absolute(expression_before(parser, closing)?)).filter(is_small);
    }

    if let Some(id) = parser.attempt(reference) {
        // `1 <= A <= 9` bounds the items of a list, and says nothing of a string.
        let id = inside_lists(parser, id);
        return (!parser.shape[id].is_sequence()).then_some(Expr::Node(id));
    }

    let word = parser.word()?;
    let number = NUMBER_WORDS.iter().position(|known| *known == word);
    number
        .map(|number| Expr::Number(number as i128))
        .or_else(|| parser.scope.value_of(parser.shape, word))
}

/// The sequence in `|S|`, `len(S)`, "the length of S" or `S.length`.
fn length(parser: &mut Parser) -> Option<Id> {
    let openings = [("|", "|"), ("len|length (", ")"), ("the? length of the|each? string?", "")];
    let closing = parser.choose(&openings).unwrap_or(". length");
    let id = reference(parser)?;
    parser.close(Some(closing).filter(|closing| !closing.is_empty()))?;
    parser.shape[id].is_sequence().then_some(id)
}

/// A quotient that is rounded down, in a form that [`rounded_up`] does not change the value of.
fn whole_quotient(quotient: Expr) -> Option<Expr> {
    let Expr::Binary(Operator::Divide, sides) = quotient else {
        return (rounded_up(&quotient) == quotient).then_some(quotient);
    };
    let [above, below] = *sides;
    let rest = Expr::binary(Operator::Remainder, above.clone(), below.clone());
    combine(Operator::Divide, Expr::binary(Operator::Subtract, above, rest), below)
}

/// The same, but with its quotients rounded up. Division rounds down otherwise.
pub fn rounded_up(expr: &Expr) -> Expr {
    let Expr::Binary(operator, sides) = expr else { return expr.clone() };
    let [left, right] = &**sides;
    match operator {
        Operator::Divide => {
            let almost_one = Expr::binary(Operator::Subtract, right.clone(), Expr::Number(1));
            let raised = Expr::binary(Operator::Add, left.clone(), almost_one);
            Expr::binary(Operator::Divide, raised, right.clone())
        }
        Operator::Subtract => Expr::binary(*operator, rounded_up(left), right.clone()),
        _ => Expr::binary(*operator, rounded_up(left), rounded_up(right)),
    }
}

pub fn negated(operand: Expr) -> Expr {
    Expr::binary(Operator::Subtract, Expr::Number(0), operand)
}

pub fn absolute(operand: Expr) -> Expr {
    Expr::binary(Operator::Max, operand.clone(), negated(operand))
}

fn combine(operator: Operator, left: Expr, right: Expr) -> Option<Expr> {
    Some(Expr::binary(operator, left, right)).filter(is_small)
}

fn is_small(expr: &Expr) -> bool {
    let mut parts = 0;
    expr.visit(&mut |_| parts += 1);
    parts <= MOST_PARTS
}
