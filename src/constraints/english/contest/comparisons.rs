//! Turns a comparison into facts, or refuses it if no fact says the same. Nothing here takes tokens.

use super::arithmetic::{absolute, negated, rounded_up};
use crate::constraints::conditional::slack;
use crate::constraints::english::parser::Parser;
use crate::constraints::english::relations::{as_stride, relate};
use crate::constraints::english::scope::first_index;
use crate::constraints::expr::{Expr, Id, Operator};
use crate::constraints::fact::Fact;
use crate::constraints::range::Range;
use crate::constraints::relation::{Op, Relation};
use crate::constraints::shape::Shape;

/// A comparison that would give more facts than this is refused.
const MOST_PAIRS: usize = 256;

/// The facts `a op b`, for every `a` on the left and `b` on the right.
pub fn compare(parser: &Parser, left: &[Expr], op: Op, right: &[Expr]) -> Option<Vec<Fact>> {
    if left.len() * right.len() > MOST_PAIRS {
        return None;
    }

    let mut facts = Vec::new();
    for (a, b) in left.iter().flat_map(|a| right.iter().map(move |b| (a, b))) {
        for Relation { left, op, right } in exact_relations(a, op, b) {
            are_in_step(parser.shape, [&left, &right]).then_some(())?;
            facts.extend(relate(parser, &[left], op, &[right])?.into_iter().map(as_stride));
        }
    }
    Some(facts)
}

/// Relations of integers that say what `a op b` does in a statement, where `/` does not round.
fn exact_relations(a: &Expr, op: Op, b: &Expr) -> Vec<Relation> {
    let relation =
        |left: &Expr, op, right: &Expr| Relation { left: left.clone(), op, right: right.clone() };

    // Two plain bounds are easier to draw within than one on an absolute value.
    if let (Expr::Binary(Operator::Max, sides), Op::AtMost | Op::Less) = (a, op)
        && *a == absolute(sides[0].clone())
        && rounded_up(b) == *b
    {
        return vec![relation(&negated(b.clone()), op, &sides[0]), relation(&sides[0], op, b)];
    }

    let mut relations = match op {
        Op::AtMost | Op::Greater => vec![relation(&rounded_up(a), op, b)],
        Op::AtLeast | Op::Less => vec![relation(a, op, &rounded_up(b))],
        Op::Equal => vec![relation(a, op, b), relation(&rounded_up(a), op, &rounded_up(b))],
        Op::Unequal => vec![relation(a, op, b)],
    };
    relations.dedup_by(|a, b| a.left == b.left && a.right == b.right);
    relations
}

/// A fact pairs items by their positions, so their lists must be numbered alike. An index needs an
/// item that has it.
pub fn are_in_step(shape: &Shape, sides: [&Expr; 2]) -> bool {
    let mut lists: Vec<Id> = Vec::new();
    let mut depths = Vec::new();
    for side in sides {
        side.visit(&mut |part| match *part {
            Expr::Node(id) => lists.extend(free_lists(shape, id)),
            Expr::Index(depth) => depths.push(depth),
            _ => {}
        });
    }

    let is_alike = |a: Id, b: Id| {
        first_index(shape, a) == first_index(shape, b) && shape[a].count == shape[b].count
    };
    let has_depth = |&depth: &usize| lists.iter().any(|&list| shape[list].depth() == depth);
    depths.iter().all(has_depth)
        && lists
            .iter()
            .all(|&a| lists.iter().all(|&b| shape[a].depth() != shape[b].depth() || is_alike(a, b)))
}

/// The lists around a node in which it stands for every item.
pub fn free_lists(shape: &Shape, id: Id) -> impl Iterator<Item = Id> {
    shape.ancestors(id).filter(move |&list| shape[id].steps[shape[list].depth()].is_none())
}

/// A number that is 0 where `a op b` holds, and positive elsewhere.
pub fn distance(a: Expr, op: Op, b: Expr) -> Expr {
    let excess = |a: Expr, b: Expr, margin: i128| {
        let difference = Expr::binary(Operator::Subtract, a, b);
        let difference = Expr::binary(Operator::Add, difference, Expr::Number(margin));
        Expr::binary(Operator::Max, difference, Expr::Number(0))
    };
    match op {
        Op::AtMost => excess(a, b, 0),
        Op::Less => excess(a, b, 1),
        Op::AtLeast | Op::Greater => distance(b, op.flipped(), a),
        Op::Equal => absolute(Expr::binary(Operator::Subtract, a, b)),
        Op::Unequal => excess(Expr::Number(1), distance(a, Op::Equal, b), 0),
    }
}

/// The facts, but only where all the [`distance`]s are 0. Facts that are no bounds cannot be put so.
pub fn only_where(shape: &Shape, facts: Vec<Fact>, distances: Vec<Expr>) -> Option<Vec<Fact>> {
    let Some(sum) = distances.into_iter().reduce(|a, b| Expr::binary(Operator::Add, a, b)) else {
        return Some(facts);
    };
    let slack = slack(sum);

    let mut loosened = Vec::new();
    for fact in facts {
        for (low, op, high) in as_bounds(fact)? {
            let (left, right) = match low
                .as_node()
                .filter(|&id| !shape[id].is_global() || high.as_node().is_none())
            {
                Some(_) => (low, Expr::binary(Operator::Add, high, slack.clone())),
                None => (Expr::binary(Operator::Subtract, low, slack.clone()), high),
            };
            are_in_step(shape, [&left, &right]).then_some(())?;
            loosened.push(Fact::Relation(Relation { left, op, right }));
        }
    }
    Some(loosened)
}

/// A fact as comparisons with `<` or `<=`.
fn as_bounds(fact: Fact) -> Option<Vec<(Expr, Op, Expr)>> {
    match fact {
        Fact::Relation(Relation { left, op, right }) => Some(match op {
            Op::AtMost | Op::Less => vec![(left, op, right)],
            Op::AtLeast | Op::Greater => vec![(right, op.flipped(), left)],
            Op::Equal => vec![(left.clone(), Op::AtMost, right.clone()), (right, Op::AtMost, left)],
            Op::Unequal => vec![(Expr::Number(0), Op::Less, distance(left, Op::Equal, right))],
        }),
        Fact::Among(id, set) => {
            let hull = set.hull(Range::ALL);
            let has_no_holes = set.count(hull) == hull.high.abs_diff(hull.low) + 1;
            has_no_holes.then(|| {
                let [low, high] = [hull.low, hull.high].map(Expr::Number);
                vec![(low, Op::AtMost, Expr::Node(id)), (Expr::Node(id), Op::AtMost, high)]
            })
        }
        _ => None,
    }
}
