//! Values that stand for something: a date, an address, a number, a rectangle.

use super::allowed::characters;
use super::arithmetic::constant;
use super::parser::Parser;
use super::references::reference;
use super::relations::relate;
use super::sequences::no_leading_zero;
use super::shapes::bounded;
use super::subjects::{container, ids, subjects};
use crate::constraints::expr::{Expr, Id};
use crate::constraints::fact::Fact;
use crate::constraints::node::scaled;
use crate::constraints::notation::{LARGEST_ROMAN, Notation};
use crate::constraints::property::Property;
use crate::constraints::relation::Op;
use crate::constraints::set::Set;
use crate::constraints::shape::Shape;
use crate::model::Type;

/// What follows "is a valid": "IPv4 address", "roman numeral", "date between the years 1971 and 2100".
pub fn notation(parser: &mut Parser, id: Id) -> Option<Vec<Fact>> {
    parser.skip("a|an|valid|calendar");
    let notation = if parser.eat("ipv4 address?") {
        Notation::Ipv4
    } else if parser.eat("roman numeral|number") {
        parser.eat(&format!("in the range [ 1 , {LARGEST_ROMAN} ]"));
        Notation::Roman
    } else {
        date(parser)?
    };
    written_in(parser.shape, id, notation)
}

/// "The given dates are valid dates between the years 1971 and 2100", of all the parameters.
pub fn all_dates(parser: &mut Parser) -> Option<Vec<Fact>> {
    parser.expect("all? the? given? dates are valid")?;
    let notation = date(parser)?;

    let ids = parser.shape.all(|node| node.is_parameter());
    let facts = ids.into_iter().map(|id| written_in(parser.shape, id, notation));
    Some(facts.collect::<Option<Vec<_>>>()?.concat())
}

fn date(parser: &mut Parser) -> Option<Notation> {
    let year = |parser: &mut Parser| {
        u64::try_from(constant(parser)?).ok().filter(|year| (1..=9999).contains(year))
    };

    parser.expect("date|dates between")?;
    parser.eat_any(&["the years", "jan|january 1st|1 st? ,"]);
    let first = year(parser).filter(|_| parser.eat("and"))?;
    parser.eat("dec|december 31st|31 st? ,");
    let last = year(parser).filter(|&last| last >= first)?;
    Some(Notation::Date([first, last]))
}

fn written_in(shape: &Shape, id: Id, notation: Notation) -> Option<Vec<Fact>> {
    let [shortest, longest] = notation.lengths();
    (shape[id].ty == Type::String).then(|| {
        vec![
            Fact::Among(shape.leaf(id), characters(notation.alphabet())),
            bounded(id, Op::AtLeast, shortest),
            bounded(id, Op::AtMost, longest),
            Fact::Has(id, Property::Written(notation)),
        ]
    })
}

/// "There are at most two digits after the decimal point in x"
pub fn decimals(parser: &mut Parser) -> Option<Vec<Fact>> {
    const MOST_DECIMALS: i128 = 5;
    parser.expect("there are|will be? at most")?;
    let count = constant(parser).filter(|count| (0..=MOST_DECIMALS).contains(count))?;
    parser.expect("digit|digits after the decimal point in|of")?;
    let ids = reference(parser)?;

    let step = scaled(1.0) / 10_i128.pow(count as u32);
    let fact = |id: Id| {
        (parser.shape[id].ty == Type::Float).then(|| Fact::Among(id, Set::strided(step, 0)))
    };
    ids.into_iter().map(fact).collect()
}

/// "All rectangles have non-zero area", where each is two opposite corners, the lower first.
pub fn rectangles(parser: &mut Parser) -> Option<Vec<Fact>> {
    let ids = ids(&subjects(parser)?);
    parser
        .eat_any(&["have|has", "represent|represents|are|is a? valid? rectangle|rectangles with"])
        .then_some(())?;
    parser.expect("a? non -? zero area")?;

    let mut facts = Vec::new();
    for id in ids {
        let corners = parser.shape[parser.shape.leaf(id)].parent?;
        facts.push(bounded(corners, Op::Equal, 4));
        for axis in 0..2 {
            let [low, high] =
                [axis, axis + 2].map(|at| parser.shape.column(corners, at).map(Expr::Node));
            facts.extend(relate(parser, &[low?], Op::Less, &[high?])?);
        }
    }
    Some(facts)
}

/// "The number represented by head has no leading zeros", where the first digit is the highest.
pub fn number_in_list(parser: &mut Parser) -> Option<Vec<Fact>> {
    parser.expect("the number represented by")?;
    let lists = container(parser)?;
    parser.eat_any(&["does not contain|have any?", "has no"]).then_some(())?;
    parser.expect("leading zero|zeros|zeroes")?;

    let allows_zero = parser.eat(",? except for? the? number? zero|0 itself");
    lists.into_iter().map(|id| no_leading_zero(parser.shape, id, allows_zero)).collect()
}
