//! The lines that divide a statement: labels like `Input:`, headings, and the start of code.

use crate::base::text::is_word_char;
use crate::language::{BUILT_IN, StubSyntax};
use crate::model::notation;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Label {
    Example,
    Input,
    Output,
    Explanation,
    Constraints,
    /// Any other heading, or the start of code.
    Other,
}

const LABEL_WORDS: [(&str, Label); 13] = [
    ("example", Label::Example),
    ("examples", Label::Example),
    ("input", Label::Input),
    ("output", Label::Output),
    ("explanation", Label::Explanation),
    ("explaination", Label::Explanation),
    ("constraints", Label::Constraints),
    ("constraint", Label::Constraints),
    ("note", Label::Other),
    ("notes", Label::Other),
    ("follow", Label::Other),
    ("hint", Label::Other),
    ("solution", Label::Other),
];

/// The label that a line starts with.
pub fn label_of(line: &str) -> Option<Label> {
    split_label(line).map(|(label, _)| label)
}

/// The label that a line starts with, and the rest of the line.
pub fn split_label(line: &str) -> Option<(Label, &str)> {
    if let Some(labelled) = split_label_word(line) {
        return Some(labelled);
    }
    let is_heading = line.starts_with("# ") || line.starts_with("##") || starts_code(line);
    is_heading.then_some((Label::Other, ""))
}

/// One of the [`LABEL_WORDS`], where it is a label and not the start of a sentence.
fn split_label_word(line: &str) -> Option<(Label, &str)> {
    let line = line.trim_start_matches([' ', '\t', '#', '*', '_', '-', '•', '>']);
    let word_end = line.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(line.len());
    let (word, rest) = line.split_at(word_end);
    let &(_, label) = LABEL_WORDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(word))?;

    // More may come before the colon, as in `Example #2:` and `Follow-up:`.
    let mut tail = rest.trim_start_matches(|c: char| c.is_ascii_digit() || " #*_".contains(c));
    if word.eq_ignore_ascii_case("follow") {
        tail = tail.trim_start_matches(['-', 'u', 'U', 'p', ' ', '*']);
    }
    if let Some(after_colon) = tail.strip_prefix([':', '：']) {
        return Some((label, after_colon.trim_start_matches(['*', '_']).trim()));
    }

    let rest = rest.trim_start_matches(['*', '_']).trim();
    let is_capitalised = word.starts_with(char::is_uppercase);
    match label {
        Label::Input | Label::Output if is_capitalised && starts_value(rest) => Some((label, rest)),
        Label::Other if word == "Follow" => Some((label, rest)),
        _ if tail.is_empty() || tail == "." => Some((label, "")),
        _ => None,
    }
}

/// Whether `text` is a value, the start of a list, or `name = ...`.
fn starts_value(text: &str) -> bool {
    let after_name = text.trim_start_matches(is_word_char).trim_start();
    let is_assignment = after_name.starts_with('=') && !text.starts_with('=');
    notation::parse(text).is_ok() || text.starts_with('[') || is_assignment
}

/// A line without the marks of a heading, a bullet or emphasis around it.
pub fn without_marks(line: &str) -> &str {
    line.trim_start_matches([' ', '\t', '#', '*', '_', '-', '•', '>', '`'])
        .trim_end_matches([' ', '*', '`'])
}

pub fn starts_code(line: &str) -> bool {
    CodeLanguage::starting_at(line).next().is_some()
}

/// A language whose code can be read in a statement.
#[derive(Clone, Copy)]
pub struct CodeLanguage {
    pub name: &'static str,
    /// Among the built-in ones.
    pub position: usize,
    pub syntax: StubSyntax,
}

impl CodeLanguage {
    /// The languages in which this line starts a class or a function, if it is no prose.
    pub fn starting_at(line: &str) -> impl Iterator<Item = Self> {
        let line = line.trim();
        let is_code =
            line.contains(['(', '{']) || line.ends_with(':') || line.split(' ').count() == 2;

        let all = BUILT_IN.iter().enumerate().filter_map(|(position, language)| {
            Some(Self { name: language.name(), position, syntax: language.syntax()? })
        });
        all.filter(move |one| is_code && (one.syntax.starts_definition)(line))
    }
}
