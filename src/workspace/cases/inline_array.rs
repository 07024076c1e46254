//! Finds where a long `case = [{..}, {..}]` can be cut, so that it too is read a batch at a time.

use std::ops::Range;

use toml_parser::lexer::TokenKind;

/// The stretches of a file that make up its `case` array.
pub struct InlineArray {
    /// From the key to the opening bracket.
    opening: Range<usize>,
    /// The items, cut after commas.
    batches: Vec<Range<usize>>,
    closing: Range<usize>,
}

impl InlineArray {
    /// `None` unless the file has such an array, of more than one batch.
    pub fn find(text: &str, batch_size: usize) -> Option<Self> {
        let tokens = toml_parser::Source::new(text).lex();
        let mut tokens = tokens
            .map(|token| (token.kind(), token.span().start()..token.span().end()))
            .filter(|(kind, _)| !matches!(kind, TokenKind::Whitespace | TokenKind::Comment));
        let opening = find_opening(text, &mut tokens)?;

        let mut batches = Vec::new();
        let mut start = opening.end;
        let mut depth = 1;
        for (kind, span) in tokens {
            depth += depth_change(kind);
            if depth == 0 {
                batches.push(start..span.start);
                return (batches.len() > 1).then_some(Self { opening, batches, closing: span });
            }
            if depth == 1 && kind == TokenKind::Comma && span.end - start >= batch_size {
                batches.push(start..span.end);
                start = span.end;
            }
        }
        None
    }

    /// The parts of a file of this `length` that leave the array empty.
    pub fn without_items(&self, length: usize) -> [Range<usize>; 2] {
        [0..self.opening.end, self.closing.start..length]
    }

    /// For each batch, the parts that make a document of it alone.
    pub fn batches(&self) -> impl Iterator<Item = [Range<usize>; 3]> {
        self.batches.iter().map(|items| [self.opening.clone(), items.clone(), self.closing.clone()])
    }
}

/// Reads up to `case = [`, which must come before any table's header.
fn find_opening(
    text: &str,
    tokens: &mut impl Iterator<Item = (TokenKind, Range<usize>)>,
) -> Option<Range<usize>> {
    let mut depth = 0;
    let mut starts_line = true;
    while let Some((kind, span)) = tokens.next() {
        if starts_line && kind == TokenKind::LeftSquareBracket {
            return None;
        }
        if starts_line && text[span.clone()].trim_matches(['"', '\'']) == "case" {
            let (equals, bracket) = (tokens.next()?, tokens.next()?);
            let opens = (equals.0, bracket.0) == (TokenKind::Equals, TokenKind::LeftSquareBracket);
            return opens.then_some(span.start..bracket.1.end);
        }

        depth += depth_change(kind);
        starts_line = depth == 0 && kind == TokenKind::Newline;
    }
    None
}

fn depth_change(kind: TokenKind) -> i64 {
    match kind {
        TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => 1,
        TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => -1,
        _ => 0,
    }
}
