//! Small tools for searching a statement's text.

use crate::base::scan::words;

pub fn contains_any(text: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| text.contains(phrase))
}

pub fn has_word(text: &str, wanted: &[&str]) -> bool {
    words(text).any(|word| wanted.contains(&word))
}

pub fn sentences(prose: &str) -> impl Iterator<Item = &str> {
    prose.split('\n').flat_map(|line| line.split(". "))
}

/// Whether the end of `text` is outside any double quotes that it opens.
pub fn has_closed_quotes(text: &str) -> bool {
    text.matches('"').count().is_multiple_of(2)
}

/// How many more brackets `text` opens than it closes.
pub fn bracket_balance(text: &str, opening: &[char], closing: &[char]) -> i64 {
    text.matches(opening).count() as i64 - text.matches(closing).count() as i64
}
