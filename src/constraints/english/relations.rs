//! Turns a comparison that has been read into facts, or refuses it if no fact says the same.
//! Nothing here takes tokens.

use super::parser::Parser;
use crate::constraints::derived::Derived;
use crate::constraints::expr::{Expr, Id, Operator};
use crate::constraints::fact::{Count, Fact, Sum};
use crate::constraints::node::{LARGEST_FLOAT, scaled};
use crate::constraints::range::Range;
use crate::constraints::relation::{Op, Relation};
use crate::constraints::set::Set;
use crate::constraints::shape::Shape;
use crate::model::Type;

/// A comparison that would give more facts than this is refused.
const MOST_PAIRS: usize = 256;
/// From this divisor up, `n % divisor == rest` stays a relation.
const STRIDE_LIMIT: i128 = 1_000_000_000;

/// The facts `a op b`, for every `a` on the left and `b` on the right.
pub fn relate(parser: &Parser, left: &[Expr], op: Op, right: &[Expr]) -> Option<Vec<Fact>> {
    if left.len() * right.len() > MOST_PAIRS {
        return None;
    }

    // No call has the arguments of two methods.
    let is_in_one_call = |&(a, b): &(&Expr, &Expr)| {
        let nodes = [a.nodes(), b.nodes()].concat();
        let mut methods = nodes.into_iter().filter_map(|id| parser.shape.method_of(id));
        methods.next().is_none_or(|first| methods.all(|other| other == first))
    };
    let pairs = left.iter().flat_map(|a| right.iter().map(move |b| (a, b)));
    let facts: Vec<Fact> = pairs
        .filter(is_in_one_call)
        .map(|(a, b)| relation(parser, a, op, b))
        .collect::<Option<_>>()?;

    let is_empty = facts.is_empty() && !left.is_empty() && !right.is_empty();
    (!is_empty).then(|| facts.into_iter().map(|fact| as_total(parser.shape, fact)).collect())
}

/// Restates a bound on a sum or a count as a fact that is kept to while the items are drawn.
fn as_total(shape: &Shape, fact: Fact) -> Fact {
    let Fact::Relation(Relation { left, op, right }) = &fact else { return fact };
    for (side, op, limit) in [(left, *op, right), (right, op.flipped(), left)] {
        let Some(derived) = side.as_node().and_then(|id| shape[id].derived.as_ref()) else {
            continue;
        };
        let item = derived.source();

        // A number that the total bounds, like the `k` of `k <= sum(nums)`, is fitted to it instead.
        let is_size = |&id: &Id| {
            shape[id].is_global()
                && shape[id].derived.is_none()
                && (shape[id].is_sequence() || op != Op::AtLeast && op != Op::Greater)
        };
        let is_plain =
            shape[item].steps.iter().all(Option::is_none) && limit.nodes().iter().all(is_size);
        let limit = limit.clone();
        match derived {
            _ if !is_plain
                || op == Op::Unequal
                || limit
                    .nodes()
                    .iter()
                    .any(|&id| shape[id].is_undefined_name() && shape[id].name != "n") => {}
            Derived::Sum(_) => {
                return Fact::Sum(Sum { term: Expr::Node(item), op, limit, is_over_cases: false });
            }
            Derived::Count(_, set) if set.count(Range::ALL) == 1 => {
                return Fact::Count(Count { item, value: set.hull(Range::ALL).low, op, limit });
            }
            _ => {}
        }
    }
    fact
}

/// The facts for `low <= middle`, and then those for `middle high_op high`.
pub fn between(
    parser: &Parser,
    low: &[Expr],
    middle: &[Expr],
    high_op: Op,
    high: &[Expr],
) -> Option<Vec<Fact>> {
    let mut facts = relate(parser, low, Op::AtMost, middle)?;
    facts.extend(relate(parser, middle, high_op, high)?);
    Some(facts)
}

fn relation(parser: &Parser, left: &Expr, op: Op, right: &Expr) -> Option<Fact> {
    let shape = &*parser.shape;
    let has_float = is_float(shape, left) || is_float(shape, right);
    let convert = if has_float { float_side } else { integer_side };
    let relation = Relation { left: convert(shape, left)?, op, right: convert(shape, right)? };

    let nodes = relation.nodes();
    if nodes.is_empty() || nodes.iter().any(|&id| shape[id].ty == Type::Char) {
        return None;
    }
    let is_sound = holds_index_by_index(parser, &relation) && !denies_itself(shape, &relation);
    is_sound.then_some(Fact::Relation(relation))
}

/// Whether it is like `a[i] != a[0]`. That is false where i is 0, so it leaves unsaid which i it means.
fn denies_itself(shape: &Shape, relation: &Relation) -> bool {
    let (Some(a), Some(b)) = (relation.left.as_node(), relation.right.as_node()) else {
        return false;
    };
    let is_item_of_same_list = |item: Id, column: Id| {
        shape[column].parent.is_some_and(|list| shape[list].item == Some(item))
    };
    matches!(relation.op, Op::Unequal | Op::Less | Op::Greater)
        && (is_item_of_same_list(a, b) || is_item_of_same_list(b, a))
}

fn is_float(shape: &Shape, expr: &Expr) -> bool {
    expr.as_node().is_some_and(|id| shape[id].ty == Type::Float)
}

/// One side of a comparison of floats. Floats are scaled to integers, which arithmetic would not
/// respect, so a side is a constant or a float and nothing more.
fn float_side(shape: &Shape, side: &Expr) -> Option<Expr> {
    match *side {
        Expr::Number(number) => Some(Expr::Number(scaled(number as f64))),
        Expr::Decimal(number) if number.is_finite() => Some(Expr::Number(scaled(number))),
        _ => is_float(shape, side).then(|| side.clone()),
    }
}

/// One side of a comparison of integers. It has no float in it, but may be a constant like `2.0`.
fn integer_side(shape: &Shape, side: &Expr) -> Option<Expr> {
    if let Expr::Decimal(number) = *side {
        let is_whole = number.fract() == 0.0 && number.abs() < LARGEST_FLOAT;
        return is_whole.then_some(Expr::Number(number as i128));
    }

    let mut has_float = false;
    side.visit(&mut |part| has_float |= matches!(part, Expr::Decimal(_)) || is_float(shape, part));
    (!has_float).then(|| side.clone())
}

/// A fact does not record the letters of its indices: it holds wherever all its items are at the
/// same indices. So it can say `a[i] < b[i]`, but not `a[i] < b[j]` or `a[i] < a[j]`.
fn holds_index_by_index(parser: &Parser, relation: &Relation) -> bool {
    let shape = &*parser.shape;
    let mut items = relation.nodes();
    items.retain(|&id| !shape[id].is_global());
    if items.is_empty() {
        return true;
    }
    if relation.left == relation.right {
        return false;
    }

    // A call's position has nothing to do with those in a constructor's list.
    let is_in_list = |&id: &Id| shape.method_of(id).is_none() && shape[id].steps.contains(&None);
    if items.iter().any(is_in_list) && items.iter().any(|&id| shape.method_of(id).is_some()) {
        return false;
    }

    let lists: Vec<Id> = items.iter().flat_map(|&id| shape.ancestors(id)).collect();
    let indices: Vec<_> =
        parser.indices.iter().filter(|index| lists.contains(&index.list)).collect();
    let has_several_items = items.len() > 1;
    for a in &indices {
        for b in &indices {
            let same_depth = shape[a.list].depth() == shape[b.list].depth();
            let same_letter = a.letter == b.letter;
            if same_depth && !same_letter || has_several_items && same_letter && !same_depth {
                return false;
            }
        }
    }

    // Items are paired by their positions, which strings, linked lists and trees do not offer.
    !has_several_items || lists.iter().all(|&list| matches!(shape[list].ty, Type::Vec(_)))
}

/// Restates `n % 2 == 0` as a set, from which values can be drawn directly. Other facts are kept.
pub fn as_stride(fact: Fact) -> Fact {
    if let Fact::Relation(Relation { left, op: Op::Equal, right: Expr::Number(rest) }) = &fact
        && let Expr::Binary(Operator::Remainder, sides) = left
        && let [Expr::Node(id), Expr::Number(step @ 1..STRIDE_LIMIT)] = **sides
        && (0..step).contains(rest)
    {
        return Fact::Among(id, Set::strided(step, *rest));
    }
    fact
}

/// The facts that these sequences have one length: each is tied to the same new name.
pub fn same_length(shape: &mut Shape, sequences: &[Id]) -> Option<Vec<Fact>> {
    if !sequences.iter().all(|&id| shape[id].is_sequence()) {
        return None;
    }

    let length = shape.new_name(&shape[sequences[0]].quantity());
    let has_length = |&id: &Id| {
        Fact::Relation(Relation { left: Expr::Node(id), op: Op::Equal, right: Expr::Node(length) })
    };
    Some(sequences.iter().map(has_length).collect())
}

/// The fact that two parameters differ, if they are sequences of one type.
pub fn sequences_differ(shape: &Shape, a: Id, b: Id) -> Option<Fact> {
    // Named columns that are strings are one node.
    if let Some(row) =
        shape[a].parent.filter(|_| a == b && shape[a].is_sequence() && shape.names_of(a) == 2)
    {
        return Some(Fact::Unique(a, row));
    }

    let is_whole_sequence =
        |id: Id| shape[id].is_sequence() && (shape[id].is_global() || shape[id].guard.is_some());
    let are_comparable = is_whole_sequence(a)
        && is_whole_sequence(b)
        && shape[a].ty == shape[b].ty
        && shape.method_of(a) == shape.method_of(b);
    (a != b && are_comparable).then_some(Fact::Differ(a, b))
}
