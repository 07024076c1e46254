//! Clauses about items at given places: "s_{1,1} and s_{H,W} are `.`", `A_N = 0`, `D_{i,i} = 0`.

use super::arithmetic::expression;
use super::comparisons::{compare, distance, only_where};
use super::references::{Subscript, Written, reference, written};
use super::strings::allowed_values;
use crate::constraints::english::formulas::COMPARISONS;
use crate::constraints::english::parser::Parser;
use crate::constraints::english::scope::subscript;
use crate::constraints::expr::{Expr, Id, Operator};
use crate::constraints::fact::Fact;
use crate::constraints::range::Range;
use crate::constraints::relation::{Op, Relation};
use crate::model::Type;

/// An item, and the distances that are all 0 at the places that are meant.
type Cell = (Id, Vec<Expr>);

pub fn about_cells(parser: &mut Parser) -> Option<Vec<Fact>> {
    let mut cells = parser.list("and", |parser| {
        Some(vec![parser.attempt(end_of_string).or_else(|| cell(parser))?])
    })?;
    while let Some(more) = parser.attempt(|parser| parser.expect("=").and_then(|()| cell(parser))) {
        cells.push(more);
    }
    let verbs = [("is|are not", Op::Unequal), ("is|are both|always?", Op::Equal)];
    let op = parser.choose(&COMPARISONS).or_else(|| parser.choose(&verbs))?;

    let ids: Vec<Id> = cells.iter().map(|&(id, _)| id).collect();
    let listed = parser.attempt(|parser| match op {
        Op::Equal => allowed_values(parser, &ids),
        Op::Unequal => allowed_values(parser, &ids)?.into_iter().map(any_other_value).collect(),
        _ => None,
    });
    let facts_by_cell: Vec<Vec<Fact>> = match listed {
        Some(facts) => facts.into_iter().map(|fact| vec![fact]).collect(),
        None => {
            let value = [expression(parser)?];
            ids.iter()
                .map(|&id| compare(parser, &[Expr::Node(id)], op, &value))
                .collect::<Option<_>>()?
        }
    };

    let mut all = Vec::new();
    for ((_, distances), facts) in cells.into_iter().zip(facts_by_cell) {
        all.extend(only_where(parser.shape, facts, distances)?);
    }
    Some(all)
}

/// The opposite of a fact that allows one value.
fn any_other_value(fact: Fact) -> Option<Fact> {
    let Fact::Among(id, set) = fact else { return None };
    let only = Some(set.hull(Range::ALL)).filter(|values| values.is_point())?;
    Some(Fact::Relation(Relation {
        left: Expr::Node(id),
        op: Op::Unequal,
        right: Expr::Number(only.low),
    }))
}

fn cell(parser: &mut Parser) -> Option<Cell> {
    let Written { param, subscripts } = written(parser)?;
    let mut id = param;
    let mut distances = Vec::new();
    for own in &subscripts {
        let here = subscript(parser.shape, id)?;
        match own {
            Subscript::At(place)
                if place.nodes().iter().all(|&id| parser.shape[id].is_global()) =>
            {
                distances.push(distance(here, Op::Equal, place.clone()));
            }
            Subscript::Letter(_, 0) if id == param => {}
            // The diagonal.
            Subscript::Letter(_, 0) if *own == subscripts[0] => {
                distances.push(distance(here, Op::Equal, subscript(parser.shape, param)?));
            }
            _ => return None,
        }
        id = parser.shape[id].item?;
    }

    let is_scalar = !parser.shape[id].is_sequence() && parser.shape[id].ty != Type::Float;
    (is_scalar && !distances.is_empty()).then_some((id, distances))
}

/// "the last character of S"
fn end_of_string(parser: &mut Parser) -> Option<Cell> {
    let is_last = parser.choose(&[("the first|initial", false), ("the last|final", true)])?;
    parser.expect("character|letter|digit of|in")?;
    let string = reference(parser)?;
    let item = parser.shape[string].item.filter(|&item| parser.shape[item].ty == Type::Char)?;

    let last = Expr::binary(Operator::Subtract, Expr::Node(string), Expr::Number(1));
    let place = if is_last { last } else { Expr::Number(0) };
    Some((item, vec![distance(Expr::Index(parser.shape[string].depth()), Op::Equal, place)]))
}
