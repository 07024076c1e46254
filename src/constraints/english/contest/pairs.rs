//! Clauses about two items of one list, or two tuples: `A_i < A_{i+1}`, `(x_i, y_i) != (x_j, y_j)`.

use super::arithmetic::expression;
use super::comparisons::{are_in_step, compare, distance};
use super::references::{Subscript, Written, reference, resolve, written};
use crate::constraints::english::formulas::COMPARISONS;
use crate::constraints::english::parser::Parser;
use crate::constraints::english::relations::sequences_differ;
use crate::constraints::expr::{Expr, Id, Operator};
use crate::constraints::fact::Fact;
use crate::constraints::graph::{GraphFact, GraphProperty};
use crate::constraints::property::Property;
use crate::constraints::relation::Op;
use crate::constraints::shape::Shape;
use crate::model::Type;

/// `A_i < A_{i+1}`, `A_{i,j-1} <= A_{i,j}`
pub fn neighbours(parser: &mut Parser) -> Option<Vec<Fact>> {
    let left = written(parser)?;
    let op = parser.choose(&COMPARISONS)?;
    let right = written(parser)?;

    let (&Subscript::Letter(letter, a), outer) = left.subscripts.split_last()? else { return None };
    let (&Subscript::Letter(other, b), same) = right.subscripts.split_last()? else { return None };
    if left.param != right.param || letter != other || outer != same || a.abs_diff(b) != 1 {
        return None;
    }

    let list = resolve(parser, &Written { param: left.param, subscripts: outer.to_vec() })?;
    let item = parser.shape[list].item?;
    let spared = [-a.min(b), a.max(b)];
    let is_whole = parser.scope.gaps(parser.shape, list, letter, spared).is_empty();
    let is_row = matches!(parser.shape[item].ty, Type::Vec(_));
    (is_whole && !is_row).then(|| vec![Fact::Ordered(list, if a < b { op } else { op.flipped() })])
}

/// `A_{i,j} = A_{j,i}`
pub fn symmetry(parser: &mut Parser) -> Option<Vec<Fact>> {
    let left = written(parser)?;
    parser.expect("=|==")?;
    let right = written(parser)?;

    let [i @ Subscript::Letter(_, 0), j @ Subscript::Letter(_, 0)] = &left.subscripts[..] else {
        return None;
    };
    let is_mirrored =
        i != j && left.param == right.param && right.subscripts == [j.clone(), i.clone()];
    (is_mirrored && all_items(parser, &left).is_some())
        .then(|| vec![Fact::Has(left.param, Property::Symmetric)])
}

/// `A_i != A_j`, `(u_i, v_i) != (v_j, u_j)`, `x_i != x_j or y_i != y_j`
pub fn different_rows(parser: &mut Parser) -> Option<Vec<Fact>> {
    let is_unordered = parser.is_at("{");
    let pairs = unequal_pairs(parser, written)?;
    let (left, right): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();

    let is_one_row = |row: &[Written]| row.iter().all(|cell| cell.subscripts == row[0].subscripts);
    let only_differ =
        parser.scope.pairs().all(|(_, op, _)| matches!(op, Op::Unequal | Op::Less | Op::Greater));
    let (own, other) = (&left[0].subscripts, &right[0].subscripts);
    let are_apart = own.len() == other.len() && own.last() != other.last();
    if !is_one_row(&left) || !is_one_row(&right) || !are_apart || !only_differ {
        return None;
    }

    let items = |row: &[Written]| {
        row.iter().map(|cell| all_items(parser, cell)).collect::<Option<Vec<Id>>>()
    };
    let (ours, theirs) = (items(&left)?, items(&right)?);
    match ours[..] {
        [u, v] if theirs == [v, u] || is_unordered && ours == theirs => {
            Some(vec![Fact::Graph(GraphFact {
                list: None,
                ends: Some([u.min(v), u.max(v)]),
                property: GraphProperty::NoRepeats,
            })])
        }
        _ if ours != theirs || is_unordered => None,
        // `A_{i,j} != A_{i,k}` speaks of one row, and `A_{i,j} != A_{k,l}` of the whole grid.
        [item] => {
            let shared = own.iter().zip(other).take_while(|(a, b)| a == b).count();
            let scope =
                parser.shape.ancestors(item).find(|&list| parser.shape[list].depth() == shared)?;
            Some(vec![Fact::Unique(item, scope)])
        }
        _ => Some(vec![distinct_rows(parser.shape, ours)?]),
    }
}

/// The fact that these items, taken together, do not repeat.
pub fn distinct_rows(shape: &Shape, items: Vec<Id>) -> Option<Fact> {
    let is_column = |&id: &Id| {
        shape[id].steps == [None] && are_in_step(shape, [&Expr::Node(id), &Expr::Node(items[0])])
    };
    items.iter().all(is_column).then_some(Fact::DistinctRows(items))
}

/// The node for a name whose subscripts are plain letters that cover their lists.
fn all_items(parser: &Parser, written: &Written) -> Option<Id> {
    let mut id = written.param;
    for subscript in &written.subscripts {
        let Subscript::Letter(letter, 0) = *subscript else { return None };
        parser.scope.gaps(parser.shape, id, letter, [0, 0]).is_empty().then_some(())?;
        id = parser.shape[id].item?;
    }
    (id != written.param).then_some(id)
}

/// `(a, b) != (c, d)`, `(x_i, y_i) != (0, 0)`, `a != c or b != d`
pub fn different_points(parser: &mut Parser) -> Option<Vec<Fact>> {
    let pairs = unequal_pairs(parser, expression).filter(|pairs| pairs.len() > 1)?;
    let distances = pairs.into_iter().map(|(a, b)| distance(a, Op::Equal, b));
    let sum = distances.reduce(|a, b| Expr::binary(Operator::Add, a, b))?;
    compare(parser, &[sum], Op::AtLeast, &[Expr::Number(1)])
}

/// `S != T`, for whole strings or lists.
pub fn different_sequences(parser: &mut Parser) -> Option<Vec<Fact>> {
    let a = reference(parser)?;
    parser.expect("!=")?;
    let b = reference(parser)?;
    Some(vec![sequences_differ(parser.shape, a, b)?])
}

/// Pairs of which at least one is unequal, whether they are written as two tuples or with "or".
fn unequal_pairs<'a, T>(
    parser: &mut Parser<'a>,
    part: fn(&mut Parser<'a>) -> Option<T>,
) -> Option<Vec<(T, T)>> {
    let tuple = |parser: &mut Parser<'a>| {
        let closing = parser.choose(&[("(", ")"), ("{", "}")])?;
        let parts = parser.list(",", |parser| Some(vec![part(parser)?]))?;
        parser.eat(closing).then_some(parts)
    };
    let as_tuples = parser.attempt(|parser| {
        let left = tuple(parser)?;
        parser.expect("!=")?;
        let right = tuple(parser).filter(|right| right.len() == left.len())?;
        Some(left.into_iter().zip(right).collect())
    });
    if as_tuples.is_some() {
        return as_tuples;
    }

    let conjunction = parser.choose(&[("at least one of", "and|or"), ("either?", "or")])?;
    let mut pairs = Vec::new();
    loop {
        let left = part(parser)?;
        parser.expect("!=")?;
        pairs.push((left, part(parser)?));
        if !parser.eat(conjunction) {
            return Some(pairs);
        }
    }
}
