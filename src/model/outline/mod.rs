//! Finds the functions that a source file declares, without compiling it.
//!
//! The readers look only at the outermost levels and never fail on what they do not know, so they
//! work on stubs and on drafts. Whatever they miss, the compiler reports.

mod cpp;
mod python;
mod rust;

pub use cpp::{cpp, cpp_starts_with_all_headers, cpp_type};
pub use python::{python, python_type};
pub use rust::{rust, rust_identifier};

use crate::base::text::is_word_char;

#[derive(Debug, Default)]
pub struct Outline {
    pub functions: Vec<Declaration>,
    /// The names of its structs and classes.
    pub types: Vec<String>,
    /// Rust only: the text of each `use` item.
    pub imports: Vec<String>,
    /// Rust only: each `impl Solver for ..`.
    pub solvers: Vec<SolverImpl>,
}

#[derive(Debug, Clone, Default)]
pub struct Declaration {
    /// The type or class that it belongs to.
    pub owner: Option<String>,
    pub name: String,
    pub public: bool,
    /// Whether it takes `self`, which is not among `params`.
    pub receiver: bool,
    pub params: Vec<Parameter>,
    /// The result's type as written, or nothing.
    pub result: String,
}

#[derive(Debug, Clone)]
pub struct Parameter {
    pub name: String,
    /// The type as written, or nothing.
    pub ty: String,
    /// Whether a call may leave it out.
    pub optional: bool,
}

#[derive(Debug, Default)]
pub struct SolverImpl {
    pub name: String,
    pub input: String,
    pub output: String,
}

impl Outline {
    /// Adds a class, with the methods of the bases that its `heading` names.
    fn start_class(&mut self, class: &str, heading: &str) {
        const MOST_FUNCTIONS: usize = 10_000;
        let words = heading.split(|c| !is_word_char(c)).filter(|word| !word.is_empty());
        let bases: Vec<&str> = words.skip(2).take(20).collect();
        let is_inherited = |function: &&Declaration| {
            function.owner.as_deref().is_some_and(|owner| bases.contains(&owner))
        };
        let known = if self.functions.len() < MOST_FUNCTIONS { &self.functions[..] } else { &[] };
        let inherited: Vec<_> = known
            .iter()
            .filter(is_inherited)
            .map(|it| Declaration { owner: Some(class.to_owned()), ..it.clone() })
            .collect();
        self.functions.extend(inherited);
        self.types.push(class.to_owned());
    }
}

impl Declaration {
    pub fn takes(&self, count: usize) -> bool {
        let required = self.params.iter().filter(|param| !param.optional).count();
        (required..=self.params.len()).contains(&count)
    }
}

/// Splits at commas outside all brackets, leaving out empty pieces.
pub fn split_list(text: &str) -> Vec<&str> {
    let mut depth = 0_usize;
    let pieces = text.split(|c| {
        match c {
            '(' | '[' | '{' | '<' => depth += 1,
            ')' | ']' | '}' | '>' => depth = depth.saturating_sub(1),
            _ => {}
        }
        c == ',' && depth == 0
    });
    pieces.map(str::trim).filter(|piece| !piece.is_empty()).collect()
}

/// What is inside the bracket that `text` starts with, and what follows its partner.
fn bracketed(text: &str, [open, close]: [char; 2]) -> (&str, &str) {
    let mut depth = 0;
    for (at, c) in text.match_indices([open, close]) {
        depth += if c.starts_with(open) { 1 } else { -1 };
        if depth == 0 {
            return (&text[1..at], &text[at + 1..]);
        }
    }
    (&text[1..], "")
}

/// What follows a quoted text whose opening quote has been taken off.
fn after_quoted<'a>(mut text: &'a str, quote: &str) -> &'a str {
    while let Some(at) = text.find(|c| c == '\\' || c == '\n' || quote.starts_with(c)) {
        text = &text[at..];
        if let Some(rest) = text.strip_prefix(quote) {
            return rest;
        } else if text.starts_with('\n') && quote.len() == 1 {
            return text;
        }
        let mut rest = text.chars();
        rest.nth(usize::from(text.starts_with('\\')));
        text = rest.as_str();
    }
    ""
}
