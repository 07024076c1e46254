//! Sentences, with what they say in parentheses set aside.

use std::ops::Range;

use super::tex;
use super::tokens::{self, Kind, Token};

#[derive(Clone)]
pub struct Sentence<'a> {
    line: &'a str,
    span: Range<usize>,
    pub tokens: Vec<Token>,
    pub asides: Vec<Aside>,
    /// Whether it is the first of an item in a list.
    pub is_bullet: bool,
}

#[derive(Clone)]
pub struct Aside {
    /// How many of the sentence's tokens come before it.
    pub place: usize,
    pub tokens: Vec<Token>,
}

pub fn all(text: &str) -> Vec<Sentence<'_>> {
    let mut sentences = Vec::new();
    for line in text.lines().map(str::trim) {
        let item = without_bullet(line);
        let line_start = sentences.len();
        let is_bullet = item.is_some();
        let line = item.unwrap_or(line);

        let tokens = tokens::read(line);
        let (mut first, mut start, mut depth) = (0, 0, 0);
        for (at, token) in tokens.iter().enumerate() {
            depth = (depth + i32::from(token.is("(")) - i32::from(token.is(")"))).max(0);
            let is_stop = token.is(".|!|?") && depth == 0 && !is_abbreviation(line, token);
            if is_stop || at + 1 == tokens.len() {
                let end = if is_stop || token.is(";") { at } else { at + 1 };
                let mut sentence =
                    Sentence::new(line, start..token.span.end.max(start), &tokens[first..end]);
                sentence.is_bullet = is_bullet && sentences.len() == line_start;
                sentences.push(sentence);
                (first, start) = (at + 1, token.span.end);
            }
        }
    }
    sentences.retain(|sentence| !sentence.tokens.is_empty() || !sentence.asides.is_empty());
    sentences
}

fn without_bullet(line: &str) -> Option<&str> {
    let numbered =
        line.strip_prefix(|c: char| c.is_ascii_digit()).and_then(|rest| rest.strip_prefix(". "));
    numbered.or_else(|| ["•", "- ", "* "].iter().find_map(|bullet| line.strip_prefix(bullet)))
}

fn is_abbreviation(line: &str, stop: &Token) -> bool {
    let before = &line[..stop.span.start];
    let after = line[stop.span.end..].trim_start();
    ["i.e", "i. e", "e.g", "e. g", "Mr", "Mrs", "Dr"].iter().any(|short| before.ends_with(short))
        || (before.ends_with('i') && after.starts_with("e."))
        || (before.ends_with('e') && after.starts_with("g."))
}

impl<'a> Sentence<'a> {
    fn new(line: &'a str, span: Range<usize>, all: &[Token]) -> Self {
        let mut sentence =
            Self { line, span, tokens: Vec::new(), asides: Vec::new(), is_bullet: false };
        let mut open = Vec::new();
        let mut depth = 0;
        for token in all {
            let was_inside = depth > 0;
            depth = (depth + i32::from(token.is("(")) - i32::from(token.is(")"))).max(0);
            match (was_inside, depth > 0) {
                (true, true) => open.push(token.clone()),
                (true, false) => sentence.set_aside(std::mem::take(&mut open)),
                (false, false) if !token.is(")") => sentence.tokens.push(token.clone()),
                _ => {}
            }
        }
        sentence.set_aside(open);
        sentence
    }

    /// Characters that are spelled out, as in "dots (`.`)", stay with the words that they explain.
    fn set_aside(&mut self, tokens: Vec<Token>) {
        let is_quote = |token: &Token| token.kind == Kind::Quote;
        let is_spelling =
            tokens.iter().all(|token| is_quote(token) || token.is("from|to|or|and|,|-|..."));
        if is_spelling && tokens.iter().any(is_quote) {
            self.tokens.extend(tokens);
        } else if !tokens.is_empty() {
            self.asides.push(Aside { place: self.tokens.len(), tokens });
        }
    }

    /// Cuts it before the token at `at`, and returns the second part.
    pub fn split_off(&mut self, at: usize) -> Self {
        let cut = self.tokens[at].span.start.clamp(self.span.start, self.span.end);
        let mut asides =
            self.asides.split_off(self.asides.partition_point(|aside| aside.place <= at));
        asides.iter_mut().for_each(|aside| aside.place -= at);

        let span = cut..self.span.end;
        self.span.end = cut;
        Self { line: self.line, span, tokens: self.tokens.split_off(at), asides, is_bullet: false }
    }

    pub fn text(&self) -> String {
        readable(&self.line[self.span.clone()])
    }

    /// The text that some of its tokens were made from.
    pub fn text_of(&self, tokens: &[Token]) -> String {
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else {
            return String::new();
        };
        readable(&self.line[first.span.start..last.span.end])
    }

    /// Whether "a" or "an", which are no tokens, stands before `token`.
    pub fn is_indefinite(&self, token: &Token) -> bool {
        matches!(self.line[..token.span.start].split_whitespace().next_back(), Some("a" | "an"))
    }

    pub fn all_tokens(&self) -> impl Iterator<Item = &Token> {
        self.tokens.iter().chain(self.asides.iter().flat_map(|aside| &aside.tokens))
    }

    pub fn formulas(&self) -> impl Iterator<Item = &Token> {
        self.all_tokens().filter(|token| token.kind == Kind::Formula)
    }

    pub fn aside_formulas(&self) -> impl Iterator<Item = &Token> {
        self.asides
            .iter()
            .flat_map(|aside| &aside.tokens)
            .filter(|token| token.kind == Kind::Formula)
    }
}

fn readable(text: &str) -> String {
    let text = text.replace("$$$", "$");
    let parts = text.split('$').enumerate();
    let plain: String = parts
        .map(|(at, part)| if at % 2 == 1 { tex::tidy(part) } else { part.to_owned() })
        .collect();
    plain.trim_matches([' ', ',', ';']).split_whitespace().collect::<Vec<_>>().join(" ")
}
