//! What "unique", "distinct" and "no duplicates" mean, which depends on what they are said of.

use super::numbers::range_in_words;
use super::parser::Parser;
use super::references::reference;
use super::relations::{relate, sequences_differ};
use super::subjects::{Part, Subject, by_type_alone, ids, lists_and_trees, members, subjects};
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

pub const DUPLICATES: &str = "duplicate|duplicates|duplicated|repeated|repeating value|values|element|elements|numbers|integers|strings|words|characters|letters|point|points|pairs?";

/// "there are no duplicate values in nums", "each node has a unique value", "all pairs (u, v) are distinct"
pub fn no_duplicates(parser: &mut Parser) -> Option<Vec<Fact>> {
    if parser.eat("each|every node has a unique|distinct value") {
        let ids = lists_and_trees(parser)?;
        let unique_leaves = |id| no_repeats(parser.shape, Subject { id, part: Part::Leaves });
        let mut facts: Vec<Fact> = ids.iter().copied().map(unique_leaves).collect::<Option<_>>()?;

        let values: Vec<Expr> = ids.iter().map(|&id| Expr::Node(parser.shape.leaf(id))).collect();
        facts.extend(parser.attempt(|parser| range_in_words(parser, &values)).unwrap_or_default());
        return Some(facts);
    }
    if let Some(facts) = parser.attempt(distinct_tuples) {
        return Some(facts);
    }

    if parser.eat("no two") {
        let [list] = reference(parser).or_else(|| by_type_alone(parser))?[..] else { return None };
        parser.expect("are|is|have|share|lie at|in|on? the same coordinate? point|position|location|coordinates|cell?")?;
        return Some(vec![no_repeats(parser.shape, Subject { id: list, part: Part::Items })?]);
    }

    parser.expect(&format!("there is|are no {DUPLICATES} in|among|on"))?;
    let subjects = subjects(parser)?;
    unique_items(parser.shape, &subjects)
}

/// "All the pairs (u, v) are distinct", of some columns, of parallel lists or of a method's arguments.
fn distinct_tuples(parser: &mut Parser) -> Option<Vec<Fact>> {
    parser.skip("all|the|each|pair|pairs|tuple|tuples|of");
    let items = members(parser)?;
    parser
        .eat_any(&[
            "is|are pairwise? unique|distinct|different",
            "occur|occurs|appear|appears at most once|one time?",
        ])
        .then_some(())?;
    if parser.eat("for each|every different? call to") {
        parser.word()?;
    }

    let shape = &*parser.shape;
    let (first, others) = items.split_first().filter(|(_, others)| !others.is_empty())?;
    let is_beside_first = |&id: &Id| match shape[id].steps[..] {
        [None] => shape[*first].steps == [None] && shape.method_of(id) == shape.method_of(*first),
        [None, Some(_)] => shape[id].parent == shape[*first].parent,
        _ => false,
    };
    (!others.contains(first) && items.iter().all(is_beside_first))
        .then(|| vec![Fact::DistinctRows(items.clone())])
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
    if means_itself && shape.method_of(id).is_some() && matches!(shape[id].ty, Type::Vec(_)) {
        return None;
    }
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
