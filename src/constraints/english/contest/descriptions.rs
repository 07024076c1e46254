//! A subject and what is said of it, one phrase after another: "N is an odd number between 3 and 99".

use super::alternatives::only_digits;
use super::arithmetic::expression;
use super::chains::chain;
use super::comparisons::compare;
use super::limits::{amount, limits, within};
use super::lists::{about_lists, whole_numbers};
use super::strings::{about_strings, allowed_values};
use super::subjects::{Subject, numbers, parts, subjects};
use super::sums::{OVER_CASES, Total};
use crate::constraints::english::lexer::Token;
use crate::constraints::english::parser::{BE, Parser};
use crate::constraints::expr::{Expr, Id, Operator};
use crate::constraints::fact::Fact;
use crate::constraints::range::Range;
use crate::constraints::relation::Op;
use crate::constraints::set::Set;
use crate::model::Type;

/// Each with how it compares a number with zero.
const SIGNS: [(&str, Op); 6] = [
    ("positive", Op::Greater),
    ("negative", Op::Less),
    ("non -? negative", Op::AtLeast),
    ("nonnegative", Op::AtLeast),
    ("non -? zero", Op::Unequal),
    ("nonzero", Op::Unequal),
];

/// The most digits that a drawn real number has after its point.
const DRAWN_DECIMALS: i128 = 5;

pub fn description(parser: &mut Parser) -> Option<Vec<Fact>> {
    let subjects = subjects(parser)?;
    if parser.eat("=|==|in") {
        return values(parser, &subjects);
    }

    let mut facts = parser.attempt(|parser| predicate(parser, &subjects))?;
    let more = |parser: &mut Parser| {
        parser.eat(",? and|that|which? that|which?");
        parser.attempt(|parser| predicate(parser, &subjects))
    };
    while let Some(more) = parser.attempt(more) {
        facts.extend(more);
    }
    Some(facts)
}

/// A phrase, with any verb and article before it. Bare values need the verb.
fn predicate(parser: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let has_verb = parser.eat_any(&BE) || parser.eat("lie|lies");
    parser.skip("all|both|each|always|also");

    let with_article = |parser: &mut Parser| {
        if matches!(parser.peek()?, Token::Word(word) if word == "a" || word == "an") {
            parser.advance();
        }
        phrase(parser, subjects)
    };
    parser.attempt(with_article).or_else(|| if has_verb { values(parser, subjects) } else { None })
}

fn phrase(parser: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let rules = [formula, about_sum, about_numbers, about_lists, about_strings];
    rules.into_iter().find_map(|rule| parser.attempt(|parser| rule(parser, subjects)))
}

/// "satisfying 1 <= N <= 9"
fn formula(parser: &mut Parser, _: &[Subject]) -> Option<Vec<Fact>> {
    parser.eat_any(&["satisfying|satisfy|satisfies|with", "such that"]).then_some(())?;
    chain(parser)
}

fn about_sum(parser: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let totals: Vec<&Total> = subjects.iter().map(Subject::total).collect::<Option<_>>()?;
    let limits = amount(parser)?;
    let says_over_cases = parser.eat_any(&OVER_CASES);

    let mut facts = Vec::new();
    for (op, limit) in limits {
        for total in &totals {
            facts.extend(total.compare(
                parser,
                op,
                std::slice::from_ref(&limit),
                says_over_cases,
            )?);
        }
    }
    Some(facts)
}

fn about_numbers(parser: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let is_text = |&id: &Id| parser.shape[id].ty == Type::String;
    if let Some(strings) = parts(parser, subjects).filter(|ids| ids.iter().all(is_text)) {
        let is_number = parser.eat_any(&["integer|integers", "digit string|strings|sequence"]);
        return is_number.then(|| strings.iter().map(|&id| only_digits(parser, id)).collect());
    }

    // In "N and K are integers", one may be too long to be anything but a string.
    let is_number = |subject: &&Subject| !matches!(**subject, Subject::Part(id) if is_text(&id));
    let others: Vec<Subject> = subjects.iter().filter(is_number).cloned().collect();
    let numbers = numbers(parser, if parser.is_at("integers") { &others } else { subjects })?;
    let is_real =
        |number: &Expr| number.nodes().iter().any(|&id| parser.shape[id].ty == Type::Float);
    let (are_real, has_real) = (numbers.iter().all(is_real), numbers.iter().any(is_real));

    // These add nothing to the type, but must agree with it.
    if parser.eat_any(&[
        "consists of integers",
        "integer|integers numbers|values?",
        "whole number|numbers",
    ]) {
        return (!has_real).then(Vec::new);
    }
    if parser.eat_any(&["real|decimal number|numbers|value|values?", "reals|decimals"]) {
        return are_real.then(Vec::new);
    }
    if parser.eat("number|numbers") {
        return Some(Vec::new());
    }
    if let Some(places) = parser.attempt(decimal_places) {
        return numbers
            .iter()
            .map(|number| with_places(number, places).filter(|_| are_real))
            .collect();
    }

    if let Some(op) = parser.choose(&SIGNS) {
        return within(parser, &numbers, &[(op, Expr::Number(0))]);
    }
    if let Some(limits) = parser.attempt(limits) {
        return within(parser, &numbers, &limits);
    }
    if has_real { None } else { divisibility(parser, &numbers) }
}

/// "given with at most 3 digits after the decimal point". An exact number of digits cannot be kept to.
fn decimal_places(parser: &mut Parser) -> Option<i128> {
    parser.expect("given? with|has|have")?;
    let [(Op::AtMost, Expr::Number(places))] = limits(parser)?[..] else { return None };
    let endings = ["decimal places|digits", "digit|digits after the decimal point?"];
    parser.eat_any(&endings).then_some(places)
}

fn with_places(number: &Expr, places: i128) -> Option<Fact> {
    // Floats are counted in halves of their last place. The odd counts are those with more digits.
    let step = match DRAWN_DECIMALS - places {
        ..0 => 1,
        spare => 2 * 10_i128.checked_pow(spare as u32)?,
    };
    Some(Fact::Among(number.as_node()?, Set::strided(step, 0)))
}

/// "even", "a multiple of 3", "prime", "coprime", "a power of 2"
fn divisibility(parser: &mut Parser, numbers: &[Expr]) -> Option<Vec<Fact>> {
    let ids = || numbers.iter().map(Expr::as_node).collect::<Option<Vec<Id>>>();
    if parser.eat("prime|primes") {
        return Some(ids()?.into_iter().map(Fact::Prime).collect());
    }
    if parser.eat("power|powers of") {
        let Expr::Number(base @ 2..) = expression(parser)? else { return None };
        let powers = std::iter::successors(Some(1_i128), |power| power.checked_mul(base));
        let set = Set::of(powers.take_while(|&power| power < Range::FAR).map(Range::point));
        return Some(ids()?.into_iter().map(|id| Fact::Among(id, set.clone())).collect());
    }
    if parser.eat_any(&["coprime", "relatively prime"]) {
        let [a, b] = numbers else { return None };
        let divisor = Expr::binary(Operator::Gcd, a.clone(), b.clone());
        return compare(parser, &[divisor], Op::Equal, &[Expr::Number(1)]);
    }

    let op = if parser.eat("not a?") { Op::Unequal } else { Op::Equal };
    let (divisor, rest) = match parser.choose(&[("even", 0), ("odd", 1)]) {
        Some(rest) => (Expr::Number(2), rest),
        None if parser.eat_any(&["multiple|multiples of", "divisible by"]) => {
            (expression(parser)?, 0)
        }
        None => return None,
    };
    let remainder =
        |number: &Expr| Expr::binary(Operator::Remainder, number.clone(), divisor.clone());
    let remainders: Vec<Expr> = numbers.iter().map(remainder).collect();
    compare(parser, &remainders, op, &[Expr::Number(rest)])
}

/// What follows "is" or `=`: "`.` or `#`", "1 or 2", "one of 1, ..., N", "2N".
fn values(parser: &mut Parser, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let listed = parser.attempt(|parser| {
        let ids = parts(parser, subjects)?;
        // "S is lowercase letters" is not about one letter.
        let is_plural =
            parser.has_word_ahead(&["letters", "digits", "characters"]) && !parser.is_at("one of");
        let is_string = |&id: &Id| parser.shape[id].ty == Type::String;
        if is_plural && ids.iter().any(is_string) {
            return None;
        }
        allowed_values(parser, &ids).filter(|_| !parser.is_at(",? ..."))
    });
    if listed.is_some() {
        return listed;
    }

    let numbers = numbers(parser, subjects)?;
    let run = parser.attempt(|parser| {
        parser.eat("one of");
        whole_numbers(parser).filter(|_| !parser.has_word("and"))
    });
    if let Some([low, high]) = run {
        return within(parser, &numbers, &[(Op::AtLeast, low), (Op::AtMost, high)]);
    }

    parser.eat("either");
    let first = expression(parser)?;
    if !parser.eat("or") {
        return compare(parser, &numbers, Op::Equal, &[first]);
    }
    // Any arithmetic can be "0 or 1", as that is a range.
    let (Expr::Number(low), Expr::Number(high)) = (first, expression(parser)?) else { return None };
    (high == low + 1).then_some(())?;
    within(parser, &numbers, &[(Op::AtLeast, Expr::Number(low)), (Op::AtMost, Expr::Number(high))])
}
