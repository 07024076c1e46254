//! What "unique", "distinct" and "no duplicates" mean, which depends on what they are said of.

use super::parser::Parser;
use super::relations::{relate, sequences_differ};
use super::subjects::{Part, Subject, ids, lists_and_trees, subjects};
use crate::constraints::expr::{Expr, Id};
use crate::constraints::fact::Fact;
use crate::constraints::node::Node;
use crate::constraints::relation::Op;
use crate::constraints::shape::Shape;
use crate::model::Type;

#[derive(Clone, Copy, PartialEq)]
pub enum Adjective {
    Unique,
    Distinct,
    Different,
}

pub const ADJECTIVES: [(&str, Adjective); 3] = [
    ("unique", Adjective::Unique),
    ("distinct", Adjective::Distinct),
    ("different", Adjective::Different),
];

/// "there are no duplicate values in nums", "each node has a unique value"
pub fn no_duplicates(parser: &mut Parser) -> Option<Vec<Fact>> {
    if parser.eat("each|every node has a unique|distinct value") {
        let ids = lists_and_trees(parser)?;
        let unique_leaves = |id| no_repeats(parser.shape, Subject { id, part: Part::Leaves });
        return ids.into_iter().map(unique_leaves).collect();
    }

    parser.expect("there is|are no duplicate|duplicates|duplicated|repeated values|elements|numbers|integers|strings|words? in|among")?;
    let subjects = subjects(parser)?;
    unique_items(parser.shape, &subjects)
}

/// The facts that no subject has the same item twice.
pub fn unique_items(shape: &Shape, subjects: &[Subject]) -> Option<Vec<Fact>> {
    let items_of = |subject: &Subject| Subject { id: subject.id, part: Part::Items };
    subjects.iter().map(|subject| no_repeats(shape, items_of(subject))).collect()
}

/// The facts for "are unique" and the like. Of several subjects it may mean that they differ from
/// each other, or that each has no repeats in it. Where it could mean either, the line is refused.
pub fn all_differ(
    parser: &Parser,
    subjects: &[Subject],
    adjective: Adjective,
) -> Option<Vec<Fact>> {
    let shape = &*parser.shape;
    let ids = ids(subjects);
    let all_are = |test: fn(&Node) -> bool| ids.iter().all(|&id| test(&shape[id]));
    let are_whole = subjects.iter().all(|subject| subject.part == Part::Whole);

    // "nums is unique", "the values of a and b are unique"
    if ids.len() == 1 || !are_whole && all_are(Node::is_sequence) {
        return subjects.iter().map(|&subject| no_repeats(shape, subject)).collect();
    }

    // "u and v are distinct". But "all u and v are unique" may speak of whole columns.
    if all_are(|node| !node.is_sequence()) {
        let means_each_other =
            are_whole && adjective != Adjective::Unique && !parser.has_word("all");
        if !means_each_other && !all_are(Node::is_global) {
            return None;
        }
        let mut facts = Vec::new();
        for (a, b) in pairs(&ids) {
            facts.extend(relate(parser, &[Expr::Node(a)], Op::Unequal, &[Expr::Node(b)])?);
        }
        return Some(facts);
    }

    // "s and t are different". But two lists that are "distinct" may each have distinct items.
    let means_each_other = match adjective {
        Adjective::Different => true,
        Adjective::Distinct => all_are(|node| node.ty == Type::String),
        Adjective::Unique => false,
    };
    if !means_each_other {
        return None;
    }
    pairs(&ids).map(|(a, b)| sequences_differ(shape, a, b)).collect()
}

/// Each id with each that comes before it.
fn pairs(ids: &[Id]) -> impl Iterator<Item = (Id, Id)> {
    (1..ids.len()).flat_map(move |at| ids[..at].iter().map(move |&earlier| (ids[at], earlier)))
}

/// The fact that what one subject picks out does not repeat.
fn no_repeats(shape: &Shape, Subject { id, part }: Subject) -> Option<Fact> {
    // "edges[i] is unique" and "the values of nums[i] are unique" compare the item itself with the
    // others in its parameter.
    let means_itself = part == Part::Whole || part == Part::Values && !shape[id].is_sequence();
    if means_itself && let Some(parameter) = shape.ancestors(id).last() {
        return Some(Fact::Unique(id, parameter));
    }

    let item = shape[id].item?;
    let is_plain_row = matches!(shape[item].ty, Type::Vec(_)) && shape[item].columns.is_empty();
    let compared = match part {
        Part::Leaves => shape.leaf(id),
        // The values of a grid are its cells, but those of a list of `[x, y]` are the pairs.
        Part::Values if is_plain_row => shape[item].item?,
        Part::Whole | Part::Items | Part::Values => item,
    };
    Some(Fact::Unique(compared, id))
}
