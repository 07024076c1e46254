//! Bounds that hold only in some places, and the plain bounds that several of them add up to.
//!
//! Such a bound is an ordinary relation, in which a slack moves the limit out of reach wherever the
//! condition fails. So it is checked, and narrows what is drawn, like any other.

use super::expr::{Expr, Id, Operator};
use super::fact::Fact;
use super::range::Range;
use super::relation::{Op, Relation};
use super::shape::Shape;
use crate::model::Value;

/// A name with more values than this is not gone through.
const MOST_VALUES: u128 = 32;
/// The size at which conditions on indices are tried. It has a first, a middle and a last item.
const TRIAL_SIZE: usize = 5;

/// 0 where `distance` is, and otherwise out of reach.
pub fn slack(distance: Expr) -> Expr {
    let is_elsewhere = Expr::binary(Operator::Min, distance, Expr::Number(1));
    Expr::binary(Operator::Multiply, is_elsewhere, Expr::Number(Range::FAR))
}

/// A node is at most, or at least, `limit` where `slack` is 0.
struct Bound<'a> {
    limit: &'a Expr,
    op: Op,
    slack: &'a Expr,
    line: usize,
}

/// For each node whose conditional bounds leave no place out, the loosest of them as a plain
/// bound. Each fact comes with the number of a line.
pub fn overall_bounds(
    shape: &Shape,
    facts: &[(Fact, usize)],
    implied: &[Fact],
) -> Vec<(Fact, usize)> {
    let all = || facts.iter().map(|(fact, _)| fact).chain(implied);

    let at_start = first_items_as_bounds(shape, facts);

    let mut overall = Vec::new();
    for id in 0..shape.nodes.len() {
        for (is_upper, loosest) in [(true, Operator::Max), (false, Operator::Min)] {
            let mut bounds: Vec<Bound> = at_start
                .iter()
                .chain(facts)
                .filter_map(|(fact, line)| bound(fact, *line, id, is_upper))
                .collect();
            // A limit that mentions other items says nothing where those are absent.
            bounds.retain(|bound| bound.limit.nodes().iter().all(|&own| shape[own].is_global()));
            let Some(last) = bounds.last().filter(|_| covers_all(shape, id, &bounds, all())) else {
                continue;
            };

            let is_strict = bounds.iter().all(|bound| bound.op == Op::Less);
            let op = if is_strict { Op::Less } else { Op::AtMost };
            let limits = bounds.iter().map(|bound| bound.limit.clone());
            let Some(right) = limits.reduce(|a, b| Expr::binary(loosest, a, b)) else { continue };

            let op = if is_upper { op } else { op.flipped() };
            overall.push((Fact::Relation(Relation { left: Expr::Node(id), op, right }), last.line));
        }
    }
    overall
}

/// Each fact like `parent[0] == -1` of a function, as bounds on `parent[i]` that hold where i is 0.
fn first_items_as_bounds(shape: &Shape, facts: &[(Fact, usize)]) -> Vec<(Fact, usize)> {
    let mut bounds = Vec::new();
    for (fact, line) in facts.iter().filter(|_| !shape.is_format) {
        let Fact::Relation(Relation { left: Expr::Node(id), op: Op::Equal, right }) = fact else {
            continue;
        };
        let item = shape[*id].parent.and_then(|list| shape[list].item);
        let Some(item) = item.filter(|_| shape[*id].steps == [Some(0)]) else { continue };

        let moved = |operator| Expr::binary(operator, right.clone(), slack(Expr::Index(0)));
        for (left, right) in [
            (Expr::Node(item), moved(Operator::Add)),
            (moved(Operator::Subtract), Expr::Node(item)),
        ] {
            bounds.push((Fact::Relation(Relation { left, op: Op::AtMost, right }), *line));
        }
    }
    bounds
}

/// The fact as a conditional bound on one side of a node, if its limit is the same for all items.
fn bound(fact: &Fact, line: usize, id: Id, is_upper: bool) -> Option<Bound<'_>> {
    let Fact::Relation(Relation { left, op, right }) = fact else { return None };
    let (own, other, moved_by) =
        if is_upper { (left, right, Operator::Add) } else { (right, left, Operator::Subtract) };
    let Expr::Binary(operator, sides) = other else { return None };
    let [limit, slack] = &**sides;

    let is_slack =
        matches!(slack, Expr::Binary(Operator::Multiply, it) if it[1] == Expr::Number(Range::FAR));
    let is_bound = *own == Expr::Node(id) && *operator == moved_by && is_slack;
    is_bound.then_some(Bound { limit, op: *op, slack, line })
}

/// Whether some bound applies at each index, or for each value of the one item that they depend on.
fn covers_all<'a>(
    shape: &Shape,
    id: Id,
    bounds: &[Bound],
    facts: impl Iterator<Item = &'a Fact>,
) -> bool {
    let mut nodes = vec![Range::point(TRIAL_SIZE as i128); shape.nodes.len()];
    let applies = |nodes: &[Range], indices: &[usize]| {
        bounds.iter().any(|bound| bound.slack.range(nodes, indices) == Range::point(0))
    };

    let mut tellers: Vec<Id> = bounds.iter().flat_map(|bound| bound.slack.nodes()).collect();
    tellers.retain(|&teller| !shape[teller].is_global());
    tellers.dedup();

    match tellers[..] {
        [] => {
            let mut places = (0..TRIAL_SIZE).flat_map(|i| (0..TRIAL_SIZE).map(move |j| [i, j]));
            let mut has_index = false;
            bounds[0].slack.visit(&mut |part| has_index |= matches!(part, Expr::Index(_)));
            has_index && places.all(|indices| applies(&nodes, &indices))
        }
        [teller] => values(shape, id, teller, facts).is_some_and(|values| {
            values.into_iter().all(|value| {
                nodes[teller] = Range::point(value);
                applies(&nodes, &[])
            })
        }),
        _ => false,
    }
}

/// The values that `teller` may have beside a value of `id`, if they are few.
fn values<'a>(
    shape: &Shape,
    id: Id,
    teller: Id,
    facts: impl Iterator<Item = &'a Fact>,
) -> Option<Vec<i128>> {
    if let Some((_, kinds)) = shape[id].guard.as_ref().filter(|(own, _)| *own == teller) {
        return kinds
            .iter()
            .map(|kind| if let Value::Int(number) = kind { Some(*number) } else { None })
            .collect();
    }

    let mut ranges = vec![Range::ALL; shape.nodes.len()];
    let mut sets = Vec::new();
    for fact in facts {
        match fact {
            Fact::Relation(relation) if relation.nodes() == [teller] => {
                ranges[teller] = relation.narrowed(teller, &ranges, &[])
            }
            Fact::Among(own, set) if *own == teller => {
                ranges[teller] = set.hull(ranges[teller]);
                sets.push(set);
            }
            _ => {}
        }
    }

    let Range { low, high } = ranges[teller];
    let is_allowed = |value: &i128| sets.iter().all(|set| set.contains(*value));
    (high.abs_diff(low) < MOST_VALUES).then(|| (low..=high).filter(is_allowed).collect())
}
