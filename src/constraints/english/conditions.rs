//! Facts that hold only somewhere, or of which only one need hold. Nothing here reads a clause.

use super::arithmetic::expression;
use super::contest::{distance, only_where};
use super::parser::Parser;
use crate::constraints::expr::{Expr, Id, Operator};
use crate::constraints::fact::Fact;
use crate::constraints::range::Range;
use crate::constraints::relation::{Op, Relation};
use crate::constraints::set::Set;
use crate::constraints::shape::Shape;
use crate::model::Type;

const MOST_RANGES: usize = 8;
const MOST_FACTS: usize = 32;

/// The facts, under the range of indices that may follow them: "for all 0 < i < n", "for i != 0".
pub fn within_index_range(parser: &mut Parser, facts: Vec<Fact>) -> Option<Vec<Fact>> {
    let Some(skips_first) = parser.attempt(index_range) else { return Some(facts) };
    over_indices(parser, facts, skips_first)
}

/// The facts for every index, or for all but the first.
pub fn over_indices(parser: &Parser, facts: Vec<Fact>, skips_first: bool) -> Option<Vec<Fact>> {
    // What is said of neighbours has a range of its own, in which it may start from 1.
    let is_about_pairs = facts.iter().any(|fact| matches!(fact, Fact::Ordered(..) | Fact::Has(..)));
    if !skips_first || is_about_pairs && parser.has_pattern("i - 1") {
        return Some(facts);
    }

    let index = parser.indices.iter().find(|index| index.letter == "i")?;
    let position = Expr::Index(parser.shape[index.list].depth());
    only_where(parser.shape, facts, vec![distance(position, Op::AtLeast, Expr::Number(1))])
}

/// Whether the range leaves out index 0. `None` unless it has all the other indices.
pub fn index_range(parser: &mut Parser) -> Option<bool> {
    let closing = parser
        .choose(&[("( for|where? all?", Some(")")), (",? for|where all|each|every?", None)])?;
    if parser.eat_any(&["i >|!= 0", "i >= 1"]) {
        return parser.close(closing).map(|()| true);
    }

    if parser.eat("i in the? range? [") {
        let starts_at_one = parser.choose(&[("0", false), ("1", true)])?;
        return parser.eat(", n - 1 ]").then_some(starts_at_one);
    }

    let starts_at_one = parser.choose(&[("0 <=", false), ("1 <=", true), ("0 <", true)])?;
    parser.expect("i|j")?;
    parser.eat(",|< j");
    let is_inclusive = parser.choose(&[("<=", true), ("<", false)])?;

    // The bound is the size, or a little less where it is said of neighbours.
    let [bound] = &expression(parser)?[..] else { return None };
    let (size, is_less) = match bound {
        Expr::Binary(Operator::Subtract, sides) if matches!(sides[1], Expr::Number(1 | 2)) => {
            (&sides[0], true)
        }
        _ => (bound, false),
    };
    let size = &parser.shape[size.as_node()?];
    (size.is_sequence() || size.is_name() || matches!(&*size.name, "n" | "m")).then_some(())?;

    parser.close(closing)?;
    // `1 <= i <= n` counts from 1.
    Some(starts_at_one && (is_less || !is_inclusive))
}

/// `consequences`, wherever all the `premises` hold.
pub fn implication(shape: &Shape, premises: &[Fact], consequences: Vec<Fact>) -> Option<Vec<Fact>> {
    let premise = violation(premises)?;
    let nodes: Vec<Id> = premises.iter().chain(&consequences).flat_map(Fact::nodes).collect();
    are_side_by_side(shape, &nodes)
        .then(|| only_where(shape, with_outer_bounds(shape, consequences), vec![premise]))?
}

/// Adds `0 <= r` and `l <= n` to the facts of `0 <= l <= r <= n`. Under a condition they cannot be
/// worked out later.
fn with_outer_bounds(shape: &Shape, mut facts: Vec<Fact>) -> Vec<Fact> {
    let is_rising = |fact: &Fact| match fact {
        Fact::Relation(relation) if matches!(relation.op, Op::Less | Op::AtMost) => {
            Some(relation.clone())
        }
        _ => None,
    };
    let is_global = |side: &Expr| side.nodes().iter().all(|&id| shape[id].is_global());

    let rising: Vec<Relation> = facts.iter().filter_map(is_rising).collect();
    for lower in &rising {
        for upper in
            rising.iter().filter(|upper| upper.left == lower.right && !is_global(&upper.left))
        {
            if is_global(&lower.left) != is_global(&upper.right) {
                facts.push(Fact::Relation(Relation {
                    left: lower.left.clone(),
                    op: Op::AtMost,
                    right: upper.right.clone(),
                }));
            }
        }
    }
    facts
}

/// That all the facts of at least one alternative hold.
pub fn either(shape: &Shape, alternatives: &[Vec<Fact>]) -> Option<Vec<Fact>> {
    let violations: Vec<Expr> =
        alternatives.iter().map(|facts| violation(facts)).collect::<Option<_>>()?;
    let least = violations.into_iter().reduce(|a, b| Expr::binary(Operator::Min, a, b))?;
    let nodes = least.nodes();
    are_side_by_side(shape, &nodes).then_some(())?;

    if let [id] = nodes[..]
        && let Some(sets) = alternatives
            .iter()
            .map(|facts| fixed_ranges(shape, id, facts))
            .collect::<Option<Vec<_>>>()
    {
        return Some(vec![Fact::Among(id, Set::of(sets.concat()))]);
    }

    // What every alternative bounds has the loosest of those bounds, within which it can be drawn.
    let mut facts = Vec::new();
    for id in nodes {
        for (op, loosest) in [(Op::AtMost, Operator::Max), (Op::AtLeast, Operator::Min)] {
            let bounds: Option<Vec<Expr>> =
                alternatives.iter().map(|facts| bound(id, op, facts)).collect();
            let right = bounds.into_iter().flatten().reduce(|a, b| Expr::binary(loosest, a, b));
            facts.extend(
                right.map(|right| Fact::Relation(Relation { left: Expr::Node(id), op, right })),
            );
        }
    }
    facts.push(Fact::Relation(Relation { left: least, op: Op::AtMost, right: Expr::Number(0) }));
    Some(facts)
}

/// Whether the items among these can be looked up at the same indices.
fn are_side_by_side(shape: &Shape, nodes: &[Id]) -> bool {
    let mut items = nodes.to_vec();
    items.retain(|&id| !shape[id].is_global());
    items.sort_unstable();
    items.dedup();

    let is_in_vector =
        |&id: &Id| shape.ancestors(id).all(|list| matches!(shape[list].ty, Type::Vec(_)));
    items.len() < 2
        || items.iter().all(is_in_vector)
            && items.iter().all(|&id| shape.method_of(id) == shape.method_of(items[0]))
}

/// A number that is 0 where all the facts hold, and else positive.
fn violation(facts: &[Fact]) -> Option<Expr> {
    let of_one = |fact: &Fact| match fact {
        Fact::Relation(Relation { left, op, right }) => {
            Some(distance(left.clone(), *op, right.clone()))
        }
        Fact::Among(id, set) if !set.has_stride() && set.ranges().len() <= MOST_RANGES => {
            let from = |range: &Range| {
                let below = distance(Expr::Node(*id), Op::AtLeast, Expr::Number(range.low));
                Expr::binary(
                    Operator::Add,
                    below,
                    distance(Expr::Node(*id), Op::AtMost, Expr::Number(range.high)),
                )
            };
            set.ranges().iter().map(from).reduce(|a, b| Expr::binary(Operator::Min, a, b))
        }
        _ => None,
    };

    let each: Vec<Expr> =
        facts.iter().map(of_one).collect::<Option<_>>().filter(|_| facts.len() <= MOST_FACTS)?;
    each.into_iter().reduce(|a, b| Expr::binary(Operator::Add, a, b))
}

/// The values that some facts leave a node, if they are plain bounds on it.
fn fixed_ranges(shape: &Shape, id: Id, facts: &[Fact]) -> Option<Vec<Range>> {
    let mut ranges = vec![Range::ALL; shape.nodes.len()];
    let mut set = Set::of([Range::ALL]);
    for fact in facts {
        match fact {
            Fact::Relation(relation) if relation.is_fixed_bound() => {
                ranges[id] = relation.narrowed(id, &ranges, &[])
            }
            Fact::Among(_, own) => set = set.meet(own)?,
            _ => return None,
        }
    }
    Some(set.ranges().iter().map(|range| range.meet(ranges[id])).collect())
}

/// What one of the facts holds a node `AtMost` or `AtLeast`.
fn bound(id: Id, wanted: Op, facts: &[Fact]) -> Option<Expr> {
    facts.iter().find_map(|fact| match fact {
        Fact::Among(own, set) if *own == id => {
            let hull = set.hull(Range::ALL);
            Some(Expr::Number(if wanted == Op::AtMost { hull.high } else { hull.low }))
        }
        Fact::Relation(Relation { left, op, right }) => {
            let sides = [(left, *op, right), (right, op.flipped(), left)];
            let (_, op, limit) = sides.into_iter().find(|(side, ..)| side.as_node() == Some(id))?;
            let strictly = if wanted == Op::AtMost { Op::Less } else { Op::Greater };
            [wanted, strictly, Op::Equal].contains(&op).then(|| limit.clone())
        }
        _ => None,
    })
}
