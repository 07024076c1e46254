//! How often things occur: "There is exactly one '@' in the grid", "Each element appears twice".

use super::allowed::counted_values;
use super::arithmetic::{constant, quantity};
use super::derived::{VALUE_NOUNS, node_of, things_in};
use super::parser::{BE, Parser};
use super::relations::relate;
use super::subjects::{by_type_alone, container, ids, subjects};
use crate::constraints::derived::Derived;
use crate::constraints::expr::{Expr, Id, Operator};
use crate::constraints::fact::Fact;
use crate::constraints::property::{Occurrences, Property};
use crate::constraints::range::Range;
use crate::constraints::relation::Op;
use crate::constraints::set::Set;
use crate::model::Type;

const QUALIFIERS: [(&str, Op); 5] = [
    ("at least", Op::AtLeast),
    ("at most", Op::AtMost),
    ("no|not more than", Op::AtMost),
    ("up to", Op::AtMost),
    ("exactly|only|precisely|just", Op::Equal),
];

type Amount = Vec<(Op, Expr)>;

/// "at least two", "exactly n / 2", "between 1 and 9"
pub fn amount(parser: &mut Parser) -> Option<Amount> {
    let number = |parser: &mut Parser| match parser.eat("a|an") {
        true => Some(Expr::Number(1)),
        false => quantity(parser),
    };
    if parser.eat("between") {
        let low = number(parser).filter(|_| parser.eat("and"))?;
        return Some(vec![(Op::AtLeast, low), (Op::AtMost, number(parser)?)]);
    }

    let op = parser.choose(&QUALIFIERS)?;
    Some(vec![(op, number(parser)?)])
}

/// "There is at least one 0 in mat"
pub fn there_are(parser: &mut Parser) -> Option<Vec<Fact>> {
    parser.eat_any(&["there is|are|exists|exist always?", "there will always? be"]).then_some(())?;
    counted(parser, None)
}

/// What follows "contains": "exactly one '*'", "at most 10 words".
pub fn counted(parser: &mut Parser, place: Option<&[Id]>) -> Option<Vec<Fact>> {
    let amount = amount(parser)?;
    if let Some(lists) = place.filter(|_| parser.eat("node|nodes")) {
        return within(parser, lists, &amount);
    }

    if let Some(facts) = parser.attempt(|parser| counted_in_each(parser, place, &amount)) {
        return Some(facts);
    }

    // "one 'S', 'B' and 'T'" is one of each, but "two digits" are two of any.
    let is_each =
        parser.eat("of each") || parser.rest().iter().filter(|token| token.is_quoted()).count() > 1;
    let mut all = things_in(parser, place)?;
    if is_each {
        all = all.into_iter().map(each_value).collect::<Option<Vec<_>>>()?.concat();
    }

    let ids: Vec<Id> =
        all.into_iter().map(|derived| node_of(parser, derived)).collect::<Option<_>>()?;
    within(parser, &ids, &amount)
}

fn each_value(derived: Derived) -> Option<Vec<Derived>> {
    const MOST_VALUES: u128 = 16;
    let Derived::Count(item, set) = derived else { return None };
    let count = Some(set.count(Range::ALL)).filter(|&count| count <= MOST_VALUES)?;

    let values = (0..count).map(|rank| Range::point(set.nth(Range::ALL, rank)));
    Some(values.map(|value| Derived::Count(item, Set::of([value]))).collect())
}

fn within(parser: &Parser, ids: &[Id], amount: &Amount) -> Option<Vec<Fact>> {
    let numbers: Vec<Expr> = ids.iter().copied().map(Expr::Node).collect();
    let mut facts = Vec::new();
    for (op, limit) in amount {
        facts.extend(relate(parser, &numbers, *op, std::slice::from_ref(limit))?);
    }
    Some(facts)
}

/// "A majority element exists in the array"
pub fn majority(parser: &mut Parser) -> Option<Vec<Fact>> {
    parser.expect("a|the majority element will? always? exist|exists")?;
    let [list] = if parser.eat("in") { container(parser)? } else { by_type_alone(parser)? }[..]
    else {
        return None;
    };

    let commonest = node_of(parser, Derived::Commonest(parser.shape[list].item?))?;
    let half = Expr::binary(Operator::Divide, Expr::Node(list), Expr::Number(2));
    relate(parser, &[Expr::Node(commonest)], Op::Greater, &[half])
}

/// "Each element appears twice except for one element which appears once", "The frequency of each
/// element is in the range [1, 4]"
pub fn occurrences(parser: &mut Parser) -> Option<Vec<Fact>> {
    let is_frequency = parser.eat("the frequency of");
    let lists = parser.is_at("each|every|all|any").then(|| subjects(parser))??;
    let usual = if is_frequency {
        parser.eat_any(&BE).then_some(())?;
        frequency(parser)?
    } else {
        parser.expect("will|can|may? appear|appears|occur|occurs")?;
        times(parser)?
    };

    let mut occurrences = Occurrences { usual, exceptions: 0, unusual: usual };
    if parser.eat_any(&[",? except for?", ", and? only"]) {
        parser.eat("exactly|precisely");
        occurrences.exceptions = constant(parser)?.try_into().ok()?;
        parser.eat(VALUE_NOUNS);
        parser.expect(",? which|that|will? appear|appears|occur|occurs")?;
        occurrences.unusual = times(parser).filter(|unusual| unusual.meet(usual).is_empty())?;
    }

    let is_of_integers =
        |id: Id| matches!(parser.shape[id].ty.item(), Some(Type::Int(_) | Type::Char));
    let fact =
        |id: Id| is_of_integers(id).then_some(Fact::Has(id, Property::Occurrences(occurrences)));
    ids(&lists).into_iter().map(fact).collect()
}

fn frequency(parser: &mut Parser) -> Option<Range> {
    if !parser.eat("in the range [") {
        return times(parser);
    }
    let low = constant(parser).filter(|_| parser.eat(","))?;
    let high = constant(parser).filter(|_| parser.eat("]"))?;
    Some(Range::new(low.max(1), high))
}

/// "exactly three times", "once or twice", "two or more times"
fn times(parser: &mut Parser) -> Option<Range> {
    let number = |parser: &mut Parser| {
        let number = parser
            .choose(&[("once", 1), ("twice", 2), ("thrice", 3)])
            .or_else(|| constant(parser))?;
        parser.eat("time|times");
        Some(number).filter(|&number| number > 0)
    };

    let op = parser.choose(&QUALIFIERS).unwrap_or(Op::Equal);
    let first = number(parser)?;
    let range = if parser.eat("or more times?") {
        Range::new(first, Range::FAR)
    } else if parser.eat("or") {
        Range::new(first, number(parser).filter(|&second| second == first + 1)?)
    } else {
        op.allows(Range::point(first))
    };
    Some(range.meet(Range::new(1, Range::FAR)))
}

/// "Half of the integers in nums are even"
pub fn half(parser: &mut Parser) -> Option<Vec<Fact>> {
    parser.expect("exactly? half of")?;
    let [list] = ids(&subjects(parser)?)[..] else { return None };
    let rest = parser.choose(&[("are even", 0), ("are odd", 1)])?;

    let item = parser.shape[list].item.filter(|_| parser.shape[list].is_global())?;
    matches!(parser.shape[item].ty, Type::Int(_)).then_some(())?;
    let count = node_of(parser, Derived::Count(item, Set::strided(2, rest)))?;
    let half = Expr::binary(Operator::Divide, Expr::Node(list), Expr::Number(2));

    let mut facts = relate(parser, &[Expr::Node(count)], Op::Equal, &[half])?;
    facts.push(Fact::Among(list, Set::strided(2, 0)));
    Some(facts)
}

/// "exactly one '@'", of each string or row in a list.
fn counted_in_each(
    parser: &mut Parser,
    place: Option<&[Id]>,
    amount: &Amount,
) -> Option<Vec<Fact>> {
    let values = counted_values(parser)?;
    let ids = match place {
        Some(ids) => ids.to_vec(),
        None => parser.expect("in").and_then(|()| container(parser))?,
    };

    let mut times = Range::new(0, Range::FAR);
    for (op, limit) in amount {
        let Expr::Number(limit) = *limit else { return None };
        times = times.meet(op.allows(Range::point(limit)));
    }

    let fact = |id: Id| {
        let item = parser.shape[id].item.filter(|_| !parser.shape[id].is_global())?;
        let codes = values.set_of(&parser.shape[item].ty)?.hull(Range::ALL);
        (codes.is_point() && !times.is_empty())
            .then_some(Fact::Has(id, Property::Holds(codes.low, times)))
    };
    ids.into_iter().map(fact).collect()
}
