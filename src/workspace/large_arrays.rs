//! Reads a TOML file's large arrays ahead of the TOML parser, which takes some 200 bytes of memory
//! for each item. An array of plain numbers and strings is also valid in the site's notation.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use toml_parser::lexer::TokenKind;

use crate::model::{Value, notation};

/// In bytes.
const LARGE: usize = 16 << 10;

pub struct Extracted<'a> {
    /// The arrays, by the offsets at which they start.
    pub arrays: HashMap<usize, Value>,
    /// The text with spaces for their items, so that all else keeps its offset.
    pub remainder: Cow<'a, str>,
}

pub fn extract(text: &str) -> Extracted<'_> {
    let mut arrays = HashMap::new();
    let mut blanked = String::new();
    for span in large_plain_arrays(text) {
        let Ok(array) = notation::parse(&text[span.clone()]) else { continue };
        arrays.insert(span.start, array);

        let items = span.start + 1..span.end - 1;
        blanked += &text[blanked.len()..items.start];
        blanked += &" ".repeat(items.len());
    }

    if arrays.is_empty() {
        return Extracted { arrays, remainder: Cow::Borrowed(text) };
    }
    blanked += &text[blanked.len()..];
    Extracted { arrays, remainder: Cow::Owned(blanked) }
}

/// Where the large arrays are that follow an `=` and hold only plain tokens.
fn large_plain_arrays(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    if text.len() <= LARGE {
        return found;
    }

    let mut after_equals = false;
    let mut array_start = None;
    let mut depth = 0;
    for token in toml_parser::Source::new(text).lex() {
        let span = token.span().start()..token.span().end();
        match token.kind() {
            TokenKind::Whitespace => continue,
            TokenKind::LeftSquareBracket if after_equals => {
                array_start = Some(span.start);
                depth = 1;
            }
            TokenKind::LeftSquareBracket => depth += 1,
            TokenKind::RightSquareBracket => depth -= 1,
            kind if is_plain(kind, &text.as_bytes()[span.clone()]) => {}
            _ => array_start = None,
        }
        after_equals = token.kind() == TokenKind::Equals;

        if depth == 0
            && let Some(start) = array_start.take()
            && span.end - start > LARGE
        {
            found.push(start..span.end);
        }
    }
    found
}

/// Whether a token means the same in the site's notation as in TOML.
fn is_plain(kind: TokenKind, written: &[u8]) -> bool {
    match kind {
        TokenKind::Comma | TokenKind::Newline | TokenKind::Dot => true,
        TokenKind::Atom => matches!(written, [b'-' | b'0'..=b'9' | b't' | b'f', ..]),
        TokenKind::BasicString | TokenKind::LiteralString => {
            !written.iter().any(|byte| matches!(byte, b'\\' | b'\n'))
        }
        _ => false,
    }
}
