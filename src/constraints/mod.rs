//! A statement's constraints, read into facts about the parts of an input.

mod alphabet;
mod cursor;
mod expr;
mod lexer;
mod numbers;
mod sentences;
mod sequences;
mod set;
mod shape;
mod subjects;
mod terms;
mod verify;

pub use expr::{Expr, Op, Range, Relation};
pub use set::Set;
pub use shape::{Id, Shape};
pub use verify::Reading;

use crate::base::{Error, Located};
use crate::model::InputSchema;

const LONGEST_LINE: usize = 1000;
const MOST_LINES: usize = 200;

#[derive(Debug, Clone)]
pub enum Fact {
    Relation(Relation),
    /// A number or a character is one of these.
    Among(Id, Set),
    /// A string is one of these.
    Words(Id, Vec<String>),
    /// No two of the first are equal within one of the second.
    Unique(Id, Id),
    /// Each item of a list stands in this relation to the next.
    Ordered(Id, Op),
    /// A tree's values increase from left to right.
    SearchTree(Id),
    /// Two parameters that are sequences are not equal.
    Differ(Id, Id),
}

pub struct Constraints<'a> {
    pub shape: Shape,
    /// Each with the line that states it.
    pub facts: Vec<(Fact, &'a Located)>,
    /// The lines that were not understood, each with the reason.
    pub unread: Vec<(&'a Located, String)>,
}

pub const WAYS_OUT: &str = "reword it (docs/stress.md has the grammar), set `generator`, or start \
                            the line with `?` to leave it unenforced";

/// The lines that start with `?`.
pub fn unenforced(lines: &[Located]) -> Vec<&str> {
    lines.iter().filter_map(|line| line.text.strip_prefix('?')).map(str::trim).collect()
}

impl<'a> Constraints<'a> {
    pub fn read(schema: &InputSchema, lines: &'a [Located]) -> Self {
        let mut this = Self { shape: Shape::new(schema), facts: Vec::new(), unread: Vec::new() };

        let mut refused: Vec<(&Located, String)> = Vec::new();
        let mut enforced = Vec::new();
        for (number, line) in lines.iter().enumerate().filter(|(_, line)| !line.text.is_empty()) {
            match line.text.strip_prefix('?') {
                Some(_) => {}
                None if number >= MOST_LINES || line.text.len() > LONGEST_LINE => {
                    refused.push((
                        line,
                        format!("the limit is {MOST_LINES} lines of {LONGEST_LINE} bytes"),
                    ));
                }
                None => enforced.push((line, lexer::tokens(&line.text))),
            }
        }
        // A column may be used on a line above the one that names it.
        enforced
            .sort_by_key(|(_, tokens)| !sentences::names_columns(&mut this.shape.clone(), tokens));
        for (line, tokens) in &enforced {
            match sentences::read(&mut this.shape, tokens) {
                Ok(facts) => this.facts.extend(facts.into_iter().map(|fact| (fact, *line))),
                Err(reason) => refused.push((line, reason)),
            }
        }
        this.define_names();
        for (fact, line) in &this.facts {
            let undefined = fact
                .nodes()
                .into_iter()
                .find(|&id| this.shape[id].is_name() && this.shape[id].definition.is_none());
            let reason = |id: Id| {
                format!(
                    "`{0}` is no parameter, and no line like `{0} == nums.length` defines it",
                    this.shape[id].name
                )
            };
            refused.extend(undefined.map(|id| (*line, reason(id))));
        }
        refused.sort_by_key(|(line, _)| std::ptr::from_ref(*line));
        refused.dedup_by_key(|(line, _)| std::ptr::from_ref(*line));
        this.facts
            .retain(|(_, line)| refused.iter().all(|(other, _)| !std::ptr::eq(*line, *other)));
        this.unread = refused;
        this
    }

    /// An error for each line that was not understood.
    pub fn errors(&self) -> Vec<Error> {
        let error = |(line, reason): &(&Located, String)| {
            let message = format!(
                "the constraint `{}` is not understood: {reason}",
                crate::base::text::clip(&line.text, 100)
            );
            Error::new(message).at(line.place.clone()).help(WAYS_OUT)
        };
        self.unread.iter().map(error).collect()
    }

    /// Finds for each name, like `n`, an equation that gives its value in any input.
    fn define_names(&mut self) {
        while let Some((id, relation)) = self.facts.iter().find_map(|(fact, _)| {
            let Fact::Relation(relation @ Relation { op: Op::Equal, .. }) = fact else {
                return None;
            };
            let unknown =
                |id: &Id| self.shape[*id].is_name() && self.shape[*id].definition.is_none();
            let (names, known): (Vec<Id>, Vec<Id>) =
                relation.nodes().into_iter().partition(unknown);
            let are_sizes =
                known.iter().all(|&id| self.shape[id].item.is_some() || self.shape[id].is_global());
            let is_defined = matches!(names[..], [_]) && !known.is_empty() && are_sizes;
            is_defined.then(|| (names[0], relation.clone()))
        }) {
            self.shape.define(id, relation);
        }
    }
}

impl Fact {
    pub fn nodes(&self) -> Vec<Id> {
        match self {
            Self::Relation(relation) => relation.nodes(),
            Self::Differ(a, b) => vec![*a, *b],
            Self::Among(id, _)
            | Self::Words(id, _)
            | Self::Unique(id, _)
            | Self::Ordered(id, _)
            | Self::SearchTree(id) => vec![*id],
        }
    }
}
