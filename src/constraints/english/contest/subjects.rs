//! What a sentence is about: "S and T", "each character of S", "all pairs (x_i, y_i)".

use super::arithmetic::expression;
use super::references::{Subscript, Written, inside_lists, reference, series, spans_list, written};
use super::sums::{Total, totals};
use crate::constraints::english::parser::Parser;
use crate::constraints::expr::{Expr, Id};
use crate::model::Type;

const DETERMINERS: &str = "all|of|the|each|every|both|given|any";
const NOUNS: &str = "string|strings|sequence|array|integer|integers|number|numbers|value|values|\
    character|characters|element|elements|pair|pairs|point|points|coordinates|square|squares|\
    tuple|tuples|triples|edges|cells";

#[derive(Clone)]
pub enum Subject {
    /// A number, a character, a string or a list, as it is named.
    Part(Id),
    /// All the items of this list, as in `A_1, ..., A_N` or "the elements of A".
    Items(Id),
    /// A length, or any other arithmetic.
    Number(Expr),
    Tuple(Vec<Id>),
    Sum(Total),
}

pub fn subjects(parser: &mut Parser) -> Option<Vec<Subject>> {
    if let Some(totals) = parser.attempt(totals) {
        return Some(totals.into_iter().map(Subject::Sum).collect());
    }
    if let Some(all) = parser.attempt(whole_input) {
        return Some(all);
    }

    parser.skip(DETERMINERS);
    if parser.eat("length|lengths of") {
        let as_length = |id: Id| Subject::Number(Expr::Node(id));
        return Some(sequences(parser)?.into_iter().map(as_length).collect());
    }
    if parser.eat("character|characters|letter|letters|digit|digits of|in") {
        let strings = sequences(parser)?;
        let holder = |id: Id| parser.shape[parser.shape.leaf(id)].parent.map(Subject::Items);
        return strings.into_iter().map(holder).collect();
    }
    if parser.eat("element|elements|value|values|integers|numbers|entries|terms of|in") {
        let parts = parser.list("and", subject)?;
        let items = |subject: Subject| match subject {
            Subject::Part(id) if matches!(parser.shape[id].ty, Type::Vec(_)) => Subject::Items(id),
            other => other,
        };
        return Some(parts.into_iter().map(items).collect());
    }
    parser.list("and", subject)
}

/// "all values in the input", which are its numbers.
fn whole_input(parser: &mut Parser) -> Option<Vec<Subject>> {
    let nouns = "value|values|number|numbers|integers";
    let phrases = [
        format!(
            "all|every|each|the of? the? {nouns} given|that? are? in|of|as|from the? input|inputs"
        ),
        format!("all|every|each|the of? the? numerical|numeric? input|given {nouns}"),
        "all|the of? the? input|inputs".to_owned(),
        format!("all the? {nouns}"),
    ];
    phrases.iter().find(|phrase| parser.eat(phrase))?;
    parser.is_at("is|are|consists").then_some(())?;

    let shape = &*parser.shape;
    let leaves = shape.params.iter().map(|&id| shape.leaf(id));
    Some(
        leaves
            .filter(|&id| shape[id].ty != Type::Char)
            .map(|id| Subject::Number(Expr::Node(id)))
            .collect(),
    )
}

fn sequences(parser: &mut Parser) -> Option<Vec<Id>> {
    let parts = parser.list("and", subject)?;
    let sequence =
        |subject: &Subject| subject.part(parser).filter(|&id| parser.shape[id].is_sequence());
    parts.iter().map(sequence).collect()
}

fn subject(parser: &mut Parser) -> Option<Vec<Subject>> {
    parser.skip(DETERMINERS);
    if parser.eat("element|elements of|in") {
        let list = reference(parser).filter(|&id| matches!(parser.shape[id].ty, Type::Vec(_)))?;
        return Some(vec![Subject::Items(list)]);
    }

    // The count in "the N points (x_i, y_i)".
    parser.attempt(|parser| reference(parser).filter(|_| parser.is_at(NOUNS)));
    parser.skip(NOUNS);

    let whole_list = parser.attempt(|parser| {
        // The name in `P = (P_1, ..., P_N)`.
        parser.attempt(|parser| reference(parser).filter(|_| parser.eat("=")));
        let closing = parser.choose(&[("(", ")"), ("{", "}"), ("[", "]")]);
        let series = series(parser, ",").filter(|series| !series.has_bars)?;
        parser.close(closing)?;
        Some(Subject::Items(series.list))
    });
    let part = |parser: &mut Parser| {
        let id = reference(parser)?;
        (!parser.is_at("+|-|*|/|^|(|%|mod")).then_some(Subject::Part(id))
    };
    let number = |parser: &mut Parser| {
        expression(parser).filter(|it| !it.nodes().is_empty()).map(Subject::Number)
    };

    let subject = whole_list
        .or_else(|| parser.attempt(series_of_tuples))
        .or_else(|| parser.attempt(tuple))
        .or_else(|| parser.attempt(part))
        .or_else(|| parser.attempt(number))?;
    Some(vec![subject])
}

fn tuple(parser: &mut Parser) -> Option<Subject> {
    parser.expect("(")?;
    let ids = parser.list(",", |parser| Some(vec![reference(parser)?]))?;
    (parser.eat(")") && ids.len() > 1).then_some(Subject::Tuple(ids))
}

/// `(x_1, y_1), ..., (x_N, y_N)`, which is read as the series of each list.
fn series_of_tuples(parser: &mut Parser) -> Option<Subject> {
    let row = |parser: &mut Parser| {
        parser.expect("(")?;
        let cells = parser.list(",", |parser| {
            let Written { param, subscripts } = written(parser)?;
            let [Subscript::At(place)] = &subscripts[..] else { return None };
            Some(vec![(param, place.clone())])
        })?;
        parser.eat(")").then(|| vec![cells])
    };
    let mut rows = parser.list(",", row)?;
    parser.expect(",? ... ,?")?;
    rows.extend(row(parser)?);

    let column = |(at, &(list, _)): (usize, &(Id, Expr))| {
        let place = |row: &Vec<(Id, Expr)>| {
            row.get(at).filter(|cell| cell.0 == list).map(|cell| cell.1.clone())
        };
        let places: Vec<Expr> = rows.iter().map(place).collect::<Option<_>>()?;
        parser.shape[list].item.filter(|_| spans_list(parser.shape, list, &places))
    };
    Some(Subject::Tuple(rows[0].iter().enumerate().map(column).collect::<Option<_>>()?))
}

impl Subject {
    pub fn total(&self) -> Option<&Total> {
        if let Self::Sum(total) = self { Some(total) } else { None }
    }

    /// The one node that it speaks of.
    pub fn part(&self, parser: &Parser) -> Option<Id> {
        match *self {
            Self::Part(id) => Some(id),
            Self::Items(list) => parser.shape[list].item,
            _ => None,
        }
    }
}

pub fn parts(parser: &Parser, subjects: &[Subject]) -> Option<Vec<Id>> {
    subjects.iter().map(|subject| subject.part(parser)).collect()
}

/// The numbers that the subjects are, or are lists of.
pub fn numbers(parser: &mut Parser, subjects: &[Subject]) -> Option<Vec<Expr>> {
    let mut numbers = Vec::new();
    for subject in subjects {
        if let Subject::Number(number) = subject {
            numbers.push(number.clone());
            continue;
        }
        let id = inside_lists(parser, subject.part(parser)?);
        matches!(parser.shape[id].ty, Type::Int(_) | Type::Float).then_some(())?;
        numbers.push(Expr::Node(id));
    }
    Some(numbers)
}
