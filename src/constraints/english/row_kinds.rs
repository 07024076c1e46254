//! Rows of several kinds: `queries[i] == [1, l, r] or queries[i] == [2, x]`.
//!
//! A name like `x` then means its column only in rows of its own kind. So a line with such a name is
//! read once for each kind, and what it says of the columns holds under that condition.

use super::arithmetic::constant;
use super::conditions::implication;
use super::parser::Parser;
use super::references::reference;
use super::shapes::bounded;
use crate::constraints::expr::Id;
use crate::constraints::fact::Fact;
use crate::constraints::range::Range;
use crate::constraints::relation::Op;
use crate::constraints::set::Set;
use crate::constraints::shape::{RowKind, Shape};
use crate::model::Type;

/// The whole line that lists the kinds.
pub fn row_kinds(parser: &mut Parser) -> Option<Vec<Fact>> {
    let row = row(parser)?;
    let teller = parser.shape.column(row, 0)?;
    let kinds = parser.list("or", |parser| {
        parser.attempt(|parser| self::row(parser).filter(|&same| same == row));
        Some(vec![kind(parser, row, teller)?])
    })?;
    (kinds.len() > 1 && parser.peek().is_none() && parser.shape.row_kinds.is_empty())
        .then_some(())?;

    let mut facts =
        vec![Fact::Among(teller, Set::of(kinds.iter().map(|kind| Range::point(kind.value))))];
    let longest = kinds.iter().max_by_key(|kind| kind.columns.len())?;
    for kind in &kinds {
        // A column that this kind lacks needs no room for it within its bounds.
        let absent = longest.columns[kind.columns.len()..]
            .iter()
            .map(|&(_, column)| bounded(column, Op::Equal, 0));
        let length = bounded(row, Op::Equal, kind.columns.len() as i128 + 1);
        facts.extend(only_in(parser.shape, kind, absent.chain([length]).collect())?);
    }

    parser.shape.row_kinds = kinds;
    Some(facts)
}

/// `queries[i] ==`, "queries[i] is either"
fn row(parser: &mut Parser) -> Option<Id> {
    let [row] = reference(parser)?[..] else { return None };
    parser.expect("==|=|is either?")?;
    let is_of_integers =
        matches!(&parser.shape[row].ty, Type::Vec(item) if matches!(**item, Type::Int(_)));
    (is_of_integers && parser.shape[row].steps == [None]).then_some(row)
}

/// `[1, l, r]`
fn kind(parser: &mut Parser, row: Id, teller: Id) -> Option<RowKind> {
    parser.expect("[")?;
    let value = constant(parser)?;

    let mut columns = Vec::new();
    while parser.eat(",") {
        let name = parser.word()?.to_owned();
        columns.push((name, parser.shape.column(row, columns.len() + 1)?));
    }
    parser.expect("]")?;
    Some(RowKind { teller, value, columns })
}

/// The facts, with those about a row's columns holding only in rows of this kind.
pub fn only_in(shape: &Shape, kind: &RowKind, facts: Vec<Fact>) -> Option<Vec<Fact>> {
    let is_about_rows = |fact: &Fact| {
        fact.nodes()
            .iter()
            .any(|&id| shape[id].depth() > 0 && shape[id].param == shape[kind.teller].param)
    };
    let (conditional, mut facts): (Vec<Fact>, Vec<Fact>) =
        facts.into_iter().partition(is_about_rows);
    facts.extend(implication(shape, &[bounded(kind.teller, Op::Equal, kind.value)], conditional)?);
    Some(facts)
}
