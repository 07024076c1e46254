//! A formula's text, and the names in it.

mod chains;
mod rewording;
mod tidy;

use std::ops::Range;

pub use chains::constraints;
pub use rewording::{
    with_products, without_limits, without_listings, without_mantissas, without_parentheses,
};
pub use tidy::{symbol, tidy};

const RELATIONS: [&str; 7] = ["<=", ">=", "!=", "<", ">", "=", "\\in "];

/// A name as a statement writes it: `a_{i,j}` has the base `a` and the subscript `i,j`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Name {
    pub base: String,
    pub subscript: String,
}

impl Name {
    /// The name that is the whole of `text`.
    pub fn parse(text: &str) -> Option<Self> {
        let (name, span) = names(text).into_iter().next()?;
        (span == (0..text.len())).then_some(name)
    }

    pub fn is_index(&self) -> bool {
        self.subscript.is_empty() && matches!(&*self.base, "i" | "j")
    }

    /// Whether they are one variable, as `a` and `a_i` are, but not `x_1` and `x_2`.
    pub fn is_same(&self, other: &Self) -> bool {
        let labels = [self.label(), other.label()];
        self.base == other.base && (labels[0] == labels[1] || labels.contains(&String::new()))
    }

    /// The last part of the subscript: the `m` of `a_m`, `a_{i,m}` or `a_{im}`.
    pub fn place_in_row(&self) -> &str {
        match split_outside(&self.subscript, &[','])[..] {
            [_, .., last] => last,
            _ => self
                .subscript
                .strip_prefix('i')
                .filter(|rest| rest.starts_with(char::is_alphanumeric))
                .unwrap_or(&self.subscript),
        }
    }

    /// The part of the subscript that tells the name from its fellows: the `2` of `x_2` or
    /// `x_{i,2}`.
    pub fn label(&self) -> String {
        let is_index = |part: &str| part.chars().all(|c| "ij".contains(c));
        let parts = self.subscript.split(',').filter(|part| !is_index(part));
        let label: String =
            parts.flat_map(str::chars).filter(char::is_ascii_alphanumeric).collect();
        let digits = label.trim_matches(['i', 'j']);
        if is_number(digits) { digits.to_owned() } else { label }
    }
}

pub fn subscripted(base: &str, subscript: &str) -> String {
    match subscript.chars().count() {
        0 => base.to_owned(),
        1 => format!("{base}_{subscript}"),
        _ => format!("{base}_{{{}}}", subscript.replace(' ', "")),
    }
}

pub fn is_function(word: &str) -> bool {
    matches!(word, "min" | "max" | "gcd" | "lcm" | "mod" | "log" | "abs")
}

pub fn mentions(formula: &str, name: &str) -> bool {
    names(formula).iter().any(|(own, span)| own.base == name || formula[span.clone()] == *name)
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The names in a tidy formula, but for those inside subscripts.
pub fn names(text: &str) -> Vec<(Name, Range<usize>)> {
    let word_end = |from: usize| {
        text[from..].find(|c: char| !c.is_ascii_alphanumeric()).map_or(text.len(), |at| from + at)
    };

    let mut found = Vec::new();
    let mut at = 0;
    while let Some(c) = text[at..].chars().next() {
        let start = at;
        at += c.len_utf8();
        if c == '\\' {
            at = word_end(at);
        } else if c == '`' {
            at = text[at..].find('`').map_or(text.len(), |end| at + end + 1);
        } else if c.is_ascii_alphabetic() {
            at = word_end(at);
            at += text[at..].bytes().take_while(|&byte| byte == b'\'').count();
            let base = text[start..at].replace('\'', "p");
            let (subscript, rest) =
                text[at..].strip_prefix('_').map_or(("", &text[at..]), argument);
            at = text.len() - rest.len();
            found.push((Name { base, subscript: subscript.to_owned() }, start..at));
        }
    }
    found
}

/// The group or the one character that `text` starts with, and what follows it.
fn argument(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let (open, close) = match text.chars().next() {
        Some('{') => ('{', '}'),
        Some('(') => ('(', ')'),
        other => return text.split_at(other.map_or(0, char::len_utf8)),
    };

    let mut depth = 0;
    for (at, c) in text.char_indices() {
        depth += i32::from(c == open) - i32::from(c == close);
        if depth == 0 {
            return (&text[1..at], &text[at + 1..]);
        }
    }
    (&text[1..], "")
}

pub fn has_relation(text: &str) -> bool {
    RELATIONS.iter().any(|relation| text.contains(relation))
}

/// `text`, cut at those of the `marks` that are outside any brackets and quotes.
pub fn split_outside<'a>(text: &'a str, marks: &[char]) -> Vec<&'a str> {
    let (mut parts, mut start, mut depth, mut is_quoted) = (Vec::new(), 0, 0, false);
    for (at, c) in text.char_indices() {
        match c {
            '`' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ if depth == 0 && marks.contains(&c) => {
                parts.push(text[start..at].trim());
                start = at + c.len_utf8();
            }
            _ => {}
        }
    }
    parts.push(text[start..].trim());
    parts
}
