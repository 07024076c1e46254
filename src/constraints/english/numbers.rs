//! Clauses about numbers: their ranges, signs and parity, in words.

use super::allowed::one_of;
use super::arithmetic::{constant, expression, expression_before, quantity};
use super::conditions::either;
use super::parser::{BE, Parser};
use super::relations::{as_stride, between, relate};
use super::subjects::{Subject, leaves, subjects};
use crate::constraints::expr::{Expr, Id, Operator};
use crate::constraints::fact::Fact;
use crate::constraints::range::Range;
use crate::constraints::relation::Op;
use crate::constraints::set::Set;
use crate::model::Type;

const NUMBER_NOUNS: &str = "integer|integers|number|numbers";

/// Each with its width in bits.
const INTEGER_TYPES: [(&str, u32); 2] = [
    ("fit|fits in a? signed? 32 - bit signed? integer", 32),
    ("fit|fits in a? signed? 64 - bit signed? integer", 64),
];

/// Each with how it compares a number with zero.
const SIGNS: [(&str, Op); 4] = [
    ("positive", Op::Greater),
    ("negative", Op::Less),
    ("non - negative", Op::AtLeast),
    ("non - zero", Op::Unequal),
];

/// The last pattern may be empty, as in "the number of nodes is n".
const COMPARISONS: [(&str, Op); 8] = [
    ("at most", Op::AtMost),
    ("at least", Op::AtLeast),
    ("less than or equal to", Op::AtMost),
    ("less than", Op::Less),
    ("greater than or equal to", Op::AtLeast),
    ("greater than", Op::Greater),
    ("not equal to", Op::Unequal),
    ("exactly? equal? to?", Op::Equal),
];

/// "n is even", "the number of nodes is in the range [0, 100]"
pub fn about_numbers(parser: &mut Parser) -> Option<Vec<Fact>> {
    [expressions_as_subject, values_as_subject].into_iter().find_map(|subject| {
        parser.attempt(|parser| {
            let numbers = subject(parser)?;
            parser.list("and", |parser| predicate(parser, &numbers))
        })
    })
}

/// "both k and nums.length"
fn expressions_as_subject(parser: &mut Parser) -> Option<Vec<Expr>> {
    parser.skip("both|each|all|the");
    let numbers = parser.list("and", expression)?;
    let has_constant = numbers.iter().any(|number| matches!(number, Expr::Number(_)));
    (!has_constant).then_some(numbers)
}

/// "all the values of nums"
fn values_as_subject(parser: &mut Parser) -> Option<Vec<Expr>> {
    let subjects = subjects(parser)?;
    // The integers in a string are runs of its characters.
    let is_text = |subject: &Subject| parser.shape[subject.id].ty == Type::String;
    let speaks_of_integers =
        parser.has_pattern("integer|integers|numbers in|of") && subjects.iter().any(is_text);
    if !subjects.iter().all(Subject::is_leaves) || speaks_of_integers {
        return None;
    }
    Some(leaves(parser.shape, &subjects).into_iter().map(Expr::Node).collect())
}

/// What is said of `numbers`, from the verb on.
fn predicate(parser: &mut Parser, numbers: &[Expr]) -> Option<Vec<Fact>> {
    if parser.eat_any(&["does|do|will not exceed", "never exceeds"]) {
        let high = expression(parser)?;
        return relate(parser, numbers, Op::AtMost, &high);
    }
    if let Some(bits) = parser.choose(&INTEGER_TYPES) {
        let limit = 1 << (bits - 1);
        return between(parser, &[Expr::Number(-limit)], numbers, Op::Less, &[Expr::Number(limit)]);
    }
    if parser.eat("equals") {
        let right = quantity(parser)?;
        return relate(parser, numbers, Op::Equal, &[right]);
    }
    if let ([divisor], true) = (numbers, parser.eat_any(&["divides", "is a divisor|factor of"])) {
        let multiple = quantity(parser)?;
        return have_remainder(parser, &[multiple], divisor, 0);
    }
    if parser.eat("is|are not zero") {
        return relate(parser, numbers, Op::Unequal, &[Expr::Number(0)]);
    }
    if parser.eat_any(&BE) || parser.eat("lie|lies") {
        parser.skip("all|both|always|a|an|valid");
        return descriptions(parser, numbers);
    }
    None
}

/// What follows "is".
fn description(parser: &mut Parser, numbers: &[Expr]) -> Option<Vec<Fact>> {
    let says_integer = parser.eat("integer|integers");

    if let Some(facts) = parser.attempt(|parser| range_in_words(parser, numbers)) {
        return Some(facts);
    }
    if parser.eat_any(&["prime|primes number|numbers?", "power|powers of 2|two"]) {
        return prime_or_power(parser, numbers);
    }

    if let Some(op) = parser.choose(&SIGNS) {
        parser.skip(NUMBER_NOUNS);
        return relate(parser, numbers, op, &[Expr::Number(0)]);
    }
    if let Some(rest) = parser.choose(&[("even", 0), ("odd", 1)]) {
        parser.skip(NUMBER_NOUNS);
        let mut facts = have_remainder(parser, numbers, &Expr::Number(2), rest)?;
        facts.extend(parser.attempt(|parser| range_in_words(parser, numbers)).unwrap_or_default());
        return Some(facts);
    }
    if let Some(divisor) = parser.attempt(multiple_of) {
        return have_remainder(parser, numbers, &divisor, 0);
    }

    // "k is an integer" adds nothing to the type, but must agree with it.
    if says_integer {
        let is_integer = |id: Id| matches!(parser.shape[id].ty, Type::Int(_));
        let agrees = numbers.iter().all(|number| number.as_node().is_some_and(is_integer));
        return agrees.then(Vec::new);
    }
    listed_values(parser, numbers).or_else(|| comparison(parser, numbers))
}

/// "in the range [0, 100]", "between 1 and n"
pub fn range_in_words(parser: &mut Parser, numbers: &[Expr]) -> Option<Vec<Fact>> {
    if parser.eat_any(&["in|within the? inclusive? range? of? [", "the range [", "between ["]) {
        let low = expression_before(parser, ",")?;
        let high = expression(parser)?;
        let high_op = parser.choose(&[("]", Op::AtMost), (")", Op::Less)])?;
        return between(parser, &low, numbers, high_op, &high);
    }

    parser.eat_any(&["between|from", "in the range from?"]).then_some(())?;
    let low = expression_before(parser, "and|to")?;
    let high = expression(parser)?;
    between(parser, &low, numbers, Op::AtMost, &high)
}

/// The facts for the words that have just been taken.
fn prime_or_power(parser: &Parser, numbers: &[Expr]) -> Option<Vec<Fact>> {
    const POWERS: u32 = 120;
    let is_power = parser.is_after("2|two");
    let fact = |number: &Expr| {
        let id = number.as_node()?;
        let node = &parser.shape[id];
        match is_power {
            true => Some(Fact::Among(
                id,
                Set::of((0..POWERS).map(|exponent| Range::point(1 << exponent))),
            )),
            false => {
                (node.param.is_some() && matches!(node.ty, Type::Int(_))).then_some(Fact::Prime(id))
            }
        }
    };
    numbers.iter().map(fact).collect()
}

/// What follows "is", where that may be "either -1 or in the range [1, n]".
fn descriptions(parser: &mut Parser, numbers: &[Expr]) -> Option<Vec<Fact>> {
    let alternatives = parser.attempt(|parser| {
        let [number] = numbers else { return None };
        parser.eat("either");
        let mut alternatives = Vec::new();
        while let Some(value) =
            parser.attempt(|parser| constant(parser).filter(|_| parser.eat_any(&[",? or", ","])))
        {
            alternatives.push(relate(
                parser,
                std::slice::from_ref(number),
                Op::Equal,
                &[Expr::Number(value)],
            )?);
        }

        parser.skip("is|a|an|integer|number|value");
        let has_values = !alternatives.is_empty();
        alternatives.push(range_in_words(parser, numbers).filter(|_| has_values)?);
        either(parser.shape, &alternatives)
    });
    alternatives.or_else(|| description(parser, numbers))
}

/// The divisor in "a multiple of 5".
fn multiple_of(parser: &mut Parser) -> Option<Expr> {
    parser.eat_any(&["multiple|multiples of", "divisible by"]).then(|| quantity(parser))?
}

fn have_remainder(
    parser: &Parser,
    numbers: &[Expr],
    divisor: &Expr,
    rest: i128,
) -> Option<Vec<Fact>> {
    let remainder =
        |number: &Expr| Expr::binary(Operator::Remainder, number.clone(), divisor.clone());
    let remainders: Vec<Expr> = numbers.iter().map(remainder).collect();

    let facts = relate(parser, &remainders, Op::Equal, &[Expr::Number(rest)])?;
    Some(facts.into_iter().map(as_stride).collect())
}

/// "0 or 1"
fn listed_values(parser: &mut Parser, numbers: &[Expr]) -> Option<Vec<Fact>> {
    let ids: Vec<Id> = numbers.iter().map(Expr::as_node).collect::<Option<_>>()?;
    parser.attempt(|parser| {
        let facts = one_of(parser, &ids)?;
        // In "is 2 * n" the 2 is the start of an expression, not a list of one value.
        (!parser.is_at("+|-|*|^|/")).then_some(facts)
    })
}

/// "at most 9", "equal to n"
fn comparison(parser: &mut Parser, numbers: &[Expr]) -> Option<Vec<Fact>> {
    let op = parser.choose(&COMPARISONS)?;

    // Only a length may be given a new name in this way, or "k is prime" would define `prime`.
    let is_length =
        |number: &Expr| number.as_node().is_some_and(|id| parser.shape[id].is_sequence());
    if op == Op::Equal
        && numbers
            .iter()
            .all(|it| it.as_node().is_some_and(|id| parser.shape[id].derived.is_some()))
    {
        let right = quantity(parser)?;
        return relate(parser, numbers, op, &[right]);
    }
    if op == Op::Equal && !numbers.iter().all(is_length) && !parser.is_at_name() {
        return None;
    }

    let right = expression(parser)?;
    relate(parser, numbers, op, &right)
}
