//! Cuts a source into code, preprocessor lines, and the comments and quoted text that look like either.

use crate::base::scan::after_quoted;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Piece {
    /// One character of it.
    Code,
    Comment,
    Quoted,
    /// Without its last line end.
    Directive,
}

/// Together they are the whole source.
pub fn pieces(source: &str) -> impl Iterator<Item = (Piece, &str)> {
    let mut rest = source;
    let mut last_code = ' ';
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let (piece, after) = first_piece(first, &rest[first.len_utf8()..], last_code);
        let text = &rest[..rest.len() - after.len()];

        rest = after;
        last_code = if piece == Piece::Code { first } else { ' ' };
        Some((piece, text))
    })
}

/// What starts with `first`, and what follows it.
fn first_piece(first: char, after: &str, last_code: char) -> (Piece, &str) {
    let past = |end: &str| after.split_once(end).map_or("", |(_, rest)| rest);
    match first {
        '/' if after.starts_with('/') => (Piece::Comment, past("\n")),
        '/' if after.starts_with('*') => {
            (Piece::Comment, after[1..].split_once("*/").map_or("", |(_, rest)| rest))
        }
        '#' => (Piece::Directive, after_directive(after)),
        '"' if last_code == 'R' => {
            (Piece::Quoted, past(&format!("){}\"", after.split('(').next().unwrap_or_default())))
        }
        '"' => (Piece::Quoted, after_quoted(after, "\"")),
        // After a digit it only groups the digits.
        '\'' if !last_code.is_ascii_digit() => (Piece::Quoted, after_quoted(after, "'")),
        _ => (Piece::Code, after),
    }
}

/// What follows a preprocessor line, which a backslash continues on the next.
fn after_directive(text: &str) -> &str {
    let is_continued = |end: usize| text[..end].trim_end_matches('\r').ends_with('\\');
    let mut line_ends = text.match_indices('\n').map(|(at, _)| at);
    line_ends.find(|&end| !is_continued(end)).map_or("", |end| &text[end..])
}
