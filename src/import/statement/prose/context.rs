//! All that is known once the Input section has been read.

use super::cues;
use super::outline::Role;
use super::pattern::contains;
use super::sentence::Sentence;
use super::variables::{Variable, Variables};
use crate::import::statement::evidence::Evidence;

pub struct Context<'a> {
    pub input: &'a [Sentence<'a>],
    /// One for each sentence of `input`.
    pub roles: &'a [Role],
    pub task: &'a [Sentence<'a>],
    pub output: &'a [Sentence<'a>],
    pub variables: &'a Variables,
    pub evidence: &'a Evidence,
}

impl<'a> Context<'a> {
    /// The sentences of the Input section that are about a variable's line.
    pub fn about(&self, variable: &Variable) -> impl Iterator<Item = &'a Sentence<'a>> {
        let line = variable.line;
        self.input
            .iter()
            .zip(self.roles)
            .filter(move |(_, role)| role.line == line)
            .map(|(it, _)| it)
    }

    /// The sentences of the task and of the Input section that have a match of `pattern`.
    pub fn with(&self, pattern: &'static str) -> impl Iterator<Item = &'a Sentence<'a>> {
        self.input.iter().chain(self.task).filter(move |sentence| {
            contains(pattern, &sentence.tokens)
                || sentence.asides.iter().any(|aside| contains(pattern, &aside.tokens))
        })
    }

    pub fn says(&self, pattern: &'static str) -> bool {
        self.with(pattern).next().is_some()
    }

    /// Whether the task asks if something is what `pattern` says, so that it need not be.
    pub fn asks(&self, pattern: &'static str) -> bool {
        self.task.iter().chain(self.output).any(|sentence| cues::asks(pattern, &sentence.tokens))
    }

    /// Whether `line` is understood beside the `known` ones, and every sample meets it.
    pub fn holds(&self, known: &[String], line: &str) -> bool {
        self.evidence.meets(known, line) == Some(true)
    }
}
