//! What a sentence is about: "all the integers of nums", "s and t", "the tree".

use super::parser::Parser;
use super::references::reference;
use crate::constraints::expr::Id;
use crate::constraints::node::Node;
use crate::constraints::shape::Shape;
use crate::model::Type;

const QUANTIFIERS: &str = "all|of|the|each|every|both|given|input|any|original";
const CONTAINERS: &str =
    "array|arrays|string|strings|list|lists|matrix|grid|linked|-|binary|tree|trees|sequence";

const PART_NOUNS: [(&str, Part); 4] = [
    ("nodes|node values|value|keys?", Part::Leaves),
    (
        "integer|integers|number|numbers|character|characters|letters|digits|cell|cells",
        Part::Leaves,
    ),
    ("value|values|element|elements|item|items|entry|entries", Part::Values),
    (
        "string|strings|word|words|pair|pairs|point|points|row|rows|edge|edges|interval|intervals|tuples|arrays|lists|position|positions|location|locations|coordinates|names",
        Part::Items,
    ),
];

type TypeTest = fn(&Type) -> bool;

const TYPE_NOUNS: [(&str, TypeTest); 4] = [
    ("tree|trees|bst", |ty| *ty == Type::Tree),
    ("list|lists", |ty| matches!(ty, Type::List | Type::Vec(_))),
    ("array|arrays|matrix|grid", |ty| matches!(ty, Type::Vec(_))),
    ("string|strings", |ty| *ty == Type::String),
];

/// Which part of a node a sentence picks out.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Part {
    /// "nums"
    Whole,
    /// "the strings of words"
    Items,
    /// "the integers of grid", at whatever depth they are.
    Leaves,
    /// "the values of points". These are the leaves, except that where values are said to be
    /// unique, a string or a row with named columns counts as one value.
    Values,
}

#[derive(Clone, Copy)]
pub struct Subject {
    pub id: Id,
    pub part: Part,
}

impl Subject {
    /// Whether it picks out the numbers or characters inside its node.
    pub fn is_leaves(&self) -> bool {
        matches!(self.part, Part::Leaves | Part::Values)
    }
}

pub fn ids(subjects: &[Subject]) -> Vec<Id> {
    subjects.iter().map(|subject| subject.id).collect()
}

/// The numbers or characters that each subject is made of.
pub fn leaves(shape: &Shape, subjects: &[Subject]) -> Vec<Id> {
    subjects.iter().map(|subject| shape.leaf(subject.id)).collect()
}

pub fn subjects(parser: &mut Parser) -> Option<Vec<Subject>> {
    if let Some(subjects) = parser.attempt(part_phrase) {
        return Some(subjects);
    }
    parser.skip(QUANTIFIERS);
    let ids = noun_phrase(parser)?;
    parser.eat("both");
    if parser.is_at("name|names|time|times|value|values|number is|are|must|will") {
        parser.advance();
    }
    Some(with_part(ids, Part::Whole))
}

fn with_part(ids: Vec<Id>, part: Part) -> Vec<Subject> {
    ids.into_iter().map(|id| Subject { id, part }).collect()
}

/// A subject that starts with a noun like "values" or "pairs".
fn part_phrase(parser: &mut Parser) -> Option<Vec<Subject>> {
    parser.skip(QUANTIFIERS);
    if let Some(column) = parser.attempt(end_of_interval) {
        return Some(with_part(vec![column], Part::Whole));
    }
    // "The words of words" starts with a noun, but "the words are unique" with a parameter.
    let is_also_name = parser.is_at_name();
    let part = parser.choose(&PART_NOUNS)?;

    // "the values of nums"
    if parser.eat("of|in|from|inside") {
        parser.eat("all|each? the? node|nodes of|in");
        return Some(with_part(noun_phrase(parser)?, part));
    }
    // "the pairs (u, v)"
    if let Some(rows) = parser.attempt(tuple) {
        return Some(with_part(vec![rows], Part::Whole));
    }
    // "the integers a and b"
    let named = parser.attempt(|parser| {
        let ids = noun_phrase(parser)?;
        (!is_also_name).then_some(ids)
    });
    if let Some(ids) = named {
        return Some(with_part(ids, Part::Whole));
    }

    // "the values", where only one parameter has any.
    let sequences = parser.shape.all(|node| node.is_parameter() && node.is_sequence());
    let is_clear = sequences.len() == 1 && !is_also_name && !parser.is_at_symbol();
    is_clear.then(|| with_part(sequences, part))
}

/// "start point of each interval"
fn end_of_interval(parser: &mut Parser) -> Option<Id> {
    let position = parser.choose(&[("start|starting", 0), ("end|ending", 1)])?;
    parser.expect("point|points|time|times of each|the interval|intervals")?;
    let [list] = by_type_alone(parser)?[..] else { return None };
    parser.shape.column(parser.shape[list].item?, position)
}

/// Parts of the input, by name or else by type.
fn noun_phrase(parser: &mut Parser) -> Option<Vec<Id>> {
    parser.list("and", by_name).or_else(|| parser.attempt(by_type))
}

/// The sequences that follow "in".
pub fn container(parser: &mut Parser) -> Option<Vec<Id>> {
    let ids = noun_phrase(parser)?;
    ids.iter().all(|&id| parser.shape[id].is_sequence()).then_some(ids)
}

/// The sequence that is meant where none is named, if there is only one.
pub fn by_type_alone(parser: &Parser) -> Option<Vec<Id>> {
    Some(parser.shape.all(|node| node.is_parameter() && node.is_sequence()))
        .filter(|ids| ids.len() == 1)
}

/// The string that "the words" are in where none is named: the only one, or else the first.
pub fn sentences(shape: &Shape) -> Option<Vec<Id>> {
    let strings = shape.all(|node| node.is_parameter() && node.ty.is_text());
    let are_alike =
        strings.iter().all(|&id| shape[id].name.ends_with(|c: char| c.is_ascii_digit()));
    let count = if are_alike { strings.len() } else { 1 };
    Some(strings.get(..count)?.to_vec()).filter(|strings| !strings.is_empty())
}

/// "the array nums", "each words[i]"
fn by_name(parser: &mut Parser) -> Option<Vec<Id>> {
    parser.skip(QUANTIFIERS);
    parser.skip(CONTAINERS);
    let ids = reference(parser)?;
    parser.skip("array|arrays|string|strings|list|matrix|tree");
    Some(ids)
}

/// "the tree", if there is only one; "both strings"
fn by_type(parser: &mut Parser) -> Option<Vec<Id>> {
    parser.skip(QUANTIFIERS);
    parser.skip("two|linked|-|binary|search");
    let is_plural = ["both", "each", "all"].iter().any(|word| parser.has_word(word));
    if is_plural && parser.is_at("strings") && parser.is_after("all|input|given") {
        parser.advance();
        let is_text = |node: &Node| node.ty == Type::String && node.param.is_some();
        let mut strings = parser.shape.all(is_text);
        strings.retain(|&id| {
            parser.shape.calls.is_none() || parser.shape[id].parent != parser.shape.calls
        });
        return (!strings.is_empty()).then_some(strings);
    }
    let has_type = parser.choose(&TYPE_NOUNS)?;

    let ids = parser.shape.all(|node| node.is_parameter() && has_type(&node.ty));
    (ids.len() == 1 || is_plural && !ids.is_empty()).then_some(ids)
}

/// The rows that `(u, v)` or `[u, v]` names every column of.
fn tuple(parser: &mut Parser) -> Option<Id> {
    let columns = members(parser)?;
    let row = parser.shape[columns[0]].parent?;
    let is_one_row = columns.iter().all(|&id| parser.shape[id].parent == Some(row));
    let has_every_column = columns.len() >= parser.shape[row].columns.len().max(2);
    (is_one_row && has_every_column).then_some(row)
}

/// What is in the brackets of `(u, v)` or `[u, v]`.
pub fn members(parser: &mut Parser) -> Option<Vec<Id>> {
    let closing = parser.choose(&[("(", ")"), ("[", "]")])?;
    let ids = parser.list("and", reference)?;
    parser.expect(closing)?;
    Some(ids)
}

/// What follows "the number of nodes": the linked lists and trees that it names, or else all.
pub fn lists_and_trees(parser: &mut Parser) -> Option<Vec<Id>> {
    let all = parser.shape.all(|node| matches!(node.ty, Type::List | Type::Tree));

    if parser.eat("in|of") {
        if let Some(named) = parser.attempt(noun_phrase)
            && named.iter().all(|id| all.contains(id))
        {
            return Some(named);
        }
        if parser.eat("the n - ary tree") || parser.eat("the graph") {
            return (!all.is_empty()).then_some(all);
        }
        parser.expect(
            "the|each|both|a|all? given|two? linked|binary? -|search? list|lists|tree|trees",
        )?;
    }
    (!all.is_empty()).then_some(all)
}
