//! What a sentence is about: "all the integers of nums", "s and t", "the number of nodes in the tree".

use super::Id;
use super::cursor::Cursor;
use crate::model::Type;

const QUANTIFIERS: &str = "all|of|the|each|every|both|given|input|any";
const CONTAINERS: &str =
    "array|arrays|string|strings|list|lists|matrix|grid|linked|-|binary|tree|trees|sequence";

/// Which part of a thing a sentence picks out.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Part {
    /// "nums"
    Whole,
    /// "the strings of words"
    Items,
    /// "the integers of grid", at whatever depth they are.
    Leaves,
    /// "the values of points": the leaves, unless they are in pairs and the like.
    Values,
}

type Kind = fn(&Type) -> bool;

pub struct Subject {
    pub id: Id,
    pub part: Part,
}

impl Cursor<'_> {
    pub fn subjects(&mut self) -> Option<Vec<Subject>> {
        let with = |ids: Vec<Id>, part| ids.into_iter().map(|id| Subject { id, part }).collect();
        if let Some(subjects) =
            self.attempt(|this| this.parts_of().map(|(ids, part)| with(ids, part)))
        {
            return Some(subjects);
        }
        self.skip(QUANTIFIERS);
        Some(with(self.things()?, Part::Whole))
    }

    /// Named things, or a kind of which there is no doubt, like "the tree".
    fn things(&mut self) -> Option<Vec<Id>> {
        let named = self.list("and", |this| {
            this.skip(QUANTIFIERS);
            this.skip(CONTAINERS);
            let ids = this.reference()?;
            this.skip("array|arrays|string|strings|list|matrix|tree");
            Some(ids)
        });
        named.or_else(|| self.attempt(Self::unnamed))
    }

    fn unnamed(&mut self) -> Option<Vec<Id>> {
        let is_plural = self.eat("both|each|all");
        self.skip(QUANTIFIERS);
        self.skip("two|linked|-|binary|search");
        let kinds: [(&str, Kind); 4] = [
            ("tree|trees|bst", |ty| *ty == Type::Tree),
            ("list|lists", |ty| matches!(ty, Type::List | Type::Vec(_))),
            ("array|arrays|matrix|grid", |ty| matches!(ty, Type::Vec(_))),
            ("string|strings", |ty| *ty == Type::String),
        ];
        let is_kind = self.choose(&kinds)?;
        let ids = self.shape.all(|node| node.is_global() && is_kind(&node.ty));
        (ids.len() == 1 || is_plural && !ids.is_empty()).then_some(ids)
    }

    fn parts_of(&mut self) -> Option<(Vec<Id>, Part)> {
        self.skip(QUANTIFIERS);
        let nouns = [
            ("nodes|node values|value|keys?", Part::Leaves),
            (
                "integer|integers|number|numbers|character|characters|letters|digits|cell|cells",
                Part::Leaves,
            ),
            ("value|values|element|elements|item|items|entry|entries", Part::Values),
            (
                "string|strings|word|words|pair|pairs|point|points|row|rows|edge|edges|interval|intervals|tuples",
                Part::Items,
            ),
        ];
        // In "the words of words" the first is a noun, but not in "the words are unique".
        let is_name = self.at_a_name();
        let part = self.choose(&nouns)?;
        if self.eat("of|in|from|inside") {
            self.eat("all|each? the? node|nodes of|in");
            return Some((self.things()?, part));
        }
        if let Some(rows) = self.attempt(Self::tuple) {
            return Some((vec![rows], Part::Whole));
        }
        if let Some(ids) = self.attempt(|this| this.things().filter(|_| !is_name)) {
            return Some((ids, Part::Whole));
        }
        let sequences = self.shape.all(|node| node.is_global() && node.item.is_some());
        (sequences.len() == 1
            && !is_name
            && !matches!(self.peek(), Some(super::lexer::Token::Symbol(_))))
        .then_some((sequences, part))
    }

    /// The rows that `(u, v)` or `[u, v]` names every column of.
    pub fn tuple(&mut self) -> Option<Id> {
        let close = self.choose(&[("(", ")"), ("[", "]")])?;
        let columns = self.list("and", Self::reference).filter(|_| self.eat(close))?;
        let row = self.shape[columns[0]].parent?;
        let is_whole = columns.iter().all(|&id| self.shape[id].parent == Some(row))
            && columns.len() >= self.shape[row].columns.len().max(2);
        is_whole.then_some(row)
    }

    /// What follows "the number of nodes".
    pub fn node_holders(&mut self) -> Option<Vec<Id>> {
        let all = self.shape.all(|node| matches!(node.ty, Type::List | Type::Tree));
        let mut ids = all.clone();
        if self.eat("in|of") {
            let named =
                self.attempt(Self::things).filter(|ids| ids.iter().all(|id| all.contains(id)));
            ids = named.or_else(|| self.eat("the|each|both|a|all? given|two? linked|binary? -|search? list|lists|tree|trees").then_some(all))?;
        }
        (!ids.is_empty()).then_some(ids)
    }

    /// The plain values that a subject comes down to.
    pub fn leaves(&self, subjects: &[Subject]) -> Vec<Id> {
        subjects.iter().map(|subject| self.shape.leaf(subject.id)).collect()
    }
}
