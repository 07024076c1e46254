//! Brackets, commas and quotes, for reading source code without parsing it.

use super::text::is_word_char;

pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c| !is_word_char(c)).filter(|word| !word.is_empty())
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
pub fn bracketed(text: &str, [open, close]: [char; 2]) -> (&str, &str) {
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
pub fn after_quoted<'a>(mut text: &'a str, quote: &str) -> &'a str {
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
