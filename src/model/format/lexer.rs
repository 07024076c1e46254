//! Splits a format's text into lines of names, literals and dots.

use std::collections::HashMap;

use super::polynomial::Polynomial;
use super::subscript::subscripts;
use super::tex::{self, DOTS, Glyph};
use super::{FormatError, Spot};

#[derive(Debug, Clone)]
pub struct Item {
    pub kind: ItemKind,
    pub spot: Spot,
    /// Whether there is no space between it and the item before.
    pub touches: bool,
}

#[derive(Debug, Clone)]
pub enum ItemKind {
    /// A name, with its subscripts.
    Name(String, Vec<Polynomial>),
    Literal(String),
    Dots,
    /// What `fold` makes of dots and their neighbours. In a word, the body is characters.
    Repeat {
        count: Polynomial,
        body: Vec<Item>,
        is_word: bool,
    },
    Line(Vec<Item>),
}

/// The items of each line that is not blank. `number` says which of the format's texts it is.
pub fn lines(text: &str, number: usize) -> Result<Vec<Vec<Item>>, FormatError> {
    let mut lexer = Lexer { number, glyphs: Vec::new(), at: 0, has_pairs: HashMap::new() };
    let mut lines = Vec::new();
    let mut offset = 0;
    for line in text.split_inclusive('\n') {
        lexer.glyphs = tex::glyphs(line, offset);
        lexer.at = 0;
        lines.push(lexer.items()?);
        offset += line.len();
    }

    lines.retain(|items| !items.is_empty());
    Ok(lines)
}

struct Lexer {
    number: usize,
    glyphs: Vec<Glyph>,
    at: usize,
    /// For each name so far, whether its subscripts are pairs with no comma, as in `A_{11}`.
    has_pairs: HashMap<String, bool>,
}

impl Lexer {
    fn peek(&self) -> Option<char> {
        self.glyphs.get(self.at).map(|glyph| glyph.character)
    }

    fn take_while(&mut self, mut test: impl FnMut(char) -> bool) -> String {
        let mut taken = String::new();
        while let Some(character) = self.peek().filter(|&character| test(character)) {
            taken.push(character);
            self.at += 1;
        }
        taken
    }

    /// From the glyph at `start` to the last that was taken.
    fn spot_from(&self, start: usize) -> Spot {
        let span = self.glyphs[start].span.start..self.glyphs[self.at - 1].span.end;
        Spot { text: self.number, span }
    }

    fn items(&mut self) -> Result<Vec<Item>, FormatError> {
        let mut items: Vec<Item> = Vec::new();
        loop {
            // Braces that are no subscript's only group, as in `\mathrm{case}_1`.
            let gap = self.take_while(|c| matches!(c, ' ' | '{' | '}'));
            let Some(first) = self.peek() else { return Ok(items) };
            let touches = !items.is_empty() && !gap.contains(' ');

            let start = self.at;
            let kind = self.item(first)?;
            let follows_dots = items.last().is_some_and(|last| matches!(last.kind, ItemKind::Dots));
            if !(follows_dots && matches!(kind, ItemKind::Dots)) {
                items.push(Item { kind, spot: self.spot_from(start), touches });
            }
        }
    }

    fn item(&mut self, first: char) -> Result<ItemKind, FormatError> {
        let start = self.at;
        if first == DOTS {
            self.take_while(|c| c == DOTS);
            return Ok(ItemKind::Dots);
        }
        if first.is_alphabetic() {
            return self.name();
        }

        let literal = self.take_while(|c| !matches!(c, ' ' | '{' | '}' | DOTS));
        if first == '\\' {
            let message = format!("`{literal}` is a TeX command that gavel does not know");
            return Err(self.spot_from(start).error(message, "remove it"));
        }
        if literal.contains(['_', '^']) {
            let message = format!("`{literal}` is no name");
            return Err(self.spot_from(start).error(message, "start a name with a letter"));
        }
        Ok(ItemKind::Literal(literal))
    }

    fn name(&mut self) -> Result<ItemKind, FormatError> {
        let start = self.at;
        let name = self.take_while(char::is_alphanumeric);
        self.take_while(|c| c == '}');
        if self.peek() != Some('_') {
            return Ok(ItemKind::Name(name, Vec::new()));
        }

        self.at += 1;
        let text = if self.peek() == Some('{') { self.braced() } else { Some(self.bare(&name)) };
        let read = text.and_then(|text| {
            let is_two_digits = text.len() == 2 && text.bytes().all(|byte| byte.is_ascii_digit());
            subscripts(&text, *self.has_pairs.entry(name.clone()).or_insert(is_two_digits))
        });

        let Some(read) = read else {
            let message = format!("the subscript of `{name}` cannot be read");
            let help = format!("write it like `{name}_1`, `{name}_{{N-1}}` or `{name}_{{1,W}}`");
            return Err(self.spot_from(start).error(message, help));
        };
        Ok(ItemKind::Name(name, read))
    }

    /// A subscript in braces. `None` if they are not closed.
    fn braced(&mut self) -> Option<String> {
        self.at += 1;
        let mut depth = 1;
        let text = self.take_while(|c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth > 0
        });

        self.peek()?;
        self.at += 1;
        Some(text)
    }

    /// A subscript with no braces. In `c_1c_2` it ends where the name comes again.
    fn bare(&mut self, name: &str) -> String {
        let text = self.take_while(|c| c.is_alphanumeric() || matches!(c, '+' | '-'));
        match text.strip_suffix(name) {
            Some(own) if !own.is_empty() && self.peek() == Some('_') => {
                self.at -= name.chars().count();
                own.to_owned()
            }
            _ => text,
        }
    }
}
