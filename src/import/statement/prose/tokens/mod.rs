//! A line of prose into tokens.

mod lexer;
mod spelling;

use std::ops::Range;

use super::tex::{self, Name};

const NUMBER_WORDS: &str = "zero one two three four five six seven eight nine ten eleven twelve";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// In lower case. Any ordinal like `$i$-th` is the word `ith`.
    Word,
    /// A name, a number or arithmetic.
    Term,
    /// Mathematics that compares.
    Formula,
    /// Text as it stands in the input.
    Quote,
    /// Punctuation. Any dash is `-`, and any dots are `...`.
    Mark,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub text: String,
    /// Where it is in its line.
    pub span: Range<usize>,
}

impl Token {
    /// Whether it is one of `words`, which are parted by `|`. A closing `*` stands for any ending.
    pub fn is(&self, words: &str) -> bool {
        let fits = |word: &str| match word.strip_suffix('*') {
            Some(stem) => self.kind == Kind::Word && self.text.starts_with(stem),
            None => self.text == word,
        };
        self.kind != Kind::Quote && words.split('|').any(fits)
    }

    pub fn name(&self) -> Option<Name> {
        Name::parse(&self.text).filter(|_| self.kind == Kind::Term)
    }

    /// One name, or a tuple like `(x, y)`.
    pub fn names(&self) -> Option<Vec<Name>> {
        let inner = self.text.trim_start_matches('(').trim_end_matches(')');
        let names = tex::split_outside(inner, &[',']).into_iter().map(Name::parse);
        names.collect::<Option<_>>().filter(|_| self.kind == Kind::Term)
    }

    pub fn is_mathematics(&self) -> bool {
        matches!(self.kind, Kind::Term | Kind::Formula)
    }

    /// A term, or a number in words as digits.
    pub fn amount(&self) -> Option<String> {
        match self.kind {
            Kind::Term => Some(self.text.clone()),
            Kind::Word => {
                NUMBER_WORDS.split(' ').position(|word| word == self.text).map(|n| n.to_string())
            }
            _ => None,
        }
    }
}

pub fn has(tokens: &[Token], words: &str) -> bool {
    tokens.iter().any(|token| token.is(words))
}

pub fn read(line: &str) -> Vec<Token> {
    join_formulas(spelling::respell(lexer::read(line)))
}

/// Makes one formula of `$1$ ≤ $n$`.
fn join_formulas(tokens: Vec<Token>) -> Vec<Token> {
    const OPERATORS: [char; 7] = ['<', '>', '=', '!', '*', '+', '^'];
    let mut joined: Vec<Token> = Vec::new();
    for token in tokens {
        let is_operand = |token: &Token| matches!(token.kind, Kind::Term | Kind::Formula);
        let is_open = |token: &Token| {
            is_operand(token) && token.text.len() > token.text.trim_end_matches(OPERATORS).len()
        };
        match joined.last_mut() {
            Some(last) if is_open(last) && token.kind == Kind::Quote => {
                last.text += &format!(" `{}`", token.text);
                last.span.end = token.span.end;
            }
            Some(last)
                if is_operand(last)
                    && is_operand(&token)
                    && (is_open(last) || token.text.starts_with(OPERATORS)) =>
            {
                last.text += &format!(" {}", token.text);
                last.span.end = token.span.end;
                last.kind = if tex::has_relation(&last.text) { Kind::Formula } else { Kind::Term };
            }
            _ => joined.push(token),
        }
    }
    joined
}
