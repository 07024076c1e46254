//! A TOML file whose every value knows its place, so that any error can point at it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use crate::base::error::Place;
use crate::base::units::MIB;
use crate::base::{Error, Result, text};
use crate::model::{Value, notation};

/// The largest TOML file that is read.
pub const LARGEST: u64 = 256 * MIB;

pub struct Document<'a> {
    /// The file's name in messages.
    pub name: &'a str,
    pub text: &'a str,
    /// Large arrays that were read ahead of the TOML parser, by where they start.
    lifted: RefCell<HashMap<usize, Value>>,
}

/// Parses `text` and gives its top table to `read`.
pub fn read<T>(name: &str, text: &str, read: impl FnOnce(Node) -> Result<T>) -> Result<T> {
    let (lifted, hollowed) = lift_large_arrays(text);
    let document = Document { name, text, lifted: RefCell::new(lifted) };
    let table = DeTable::parse(hollowed.as_deref().unwrap_or(text)).map_err(|error| {
        let span = error.span().unwrap_or(0..0);
        let help = syntax_help(error.message(), text, text.floor_char_boundary(span.start));
        Error::new(format!("bad TOML: {}", error.message()))
            .at(Place::new(name, text, span))
            .help(help)
    })?;
    let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
    read(Node { document: &document, key: "", value: &root })
}

fn syntax_help(message: &str, text: &str, at: usize) -> &'static str {
    let (line, rest) = (&text[text[..at].rfind('\n').map_or(0, |end| end + 1)..], &text[at..]);
    let starts =
        |word: &str| rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    match rest.chars().next() {
        _ if message.contains("recurs") => "arrays and tables may nest at most 80 deep",
        _ if message.contains("duplicate") => {
            "remove one; each case starts with its own [[case]] line"
        }
        _ if text.contains('\0') => {
            "it holds NUL bytes, as UTF-16 with no byte-order mark does; save it as UTF-8"
        }
        _ if text.contains('\r') && !text.contains('\n') => {
            "its lines end in CR alone; save it with LF or CRLF line ends"
        }
        _ if line.starts_with("```") => "remove the ``` lines, which are Markdown's",
        _ if starts("null") => {
            "TOML has no null; put the whole value in quotes, like \"[1,null,2]\""
        }
        _ if starts("true") || starts("false") => "write true and false in lower case",
        Some('“' | '”' | '‘' | '’') => "use straight quotes",
        Some(c) if text::is_invisible(c) && !c.is_ascii_whitespace() => {
            "delete the invisible character here"
        }
        _ => "check the quotes, commas and brackets here",
    }
}

/// The TOML parser takes some 200 bytes for each item of an array. So large arrays of plain numbers
/// and strings are read by our own reader, and the parser is shown a copy with them left blank.
fn lift_large_arrays(text: &str) -> (HashMap<usize, Value>, Option<String>) {
    const LARGE: usize = 16 << 10;
    let (mut lifted, mut hollowed, mut copied) = (HashMap::new(), String::new(), 0);
    let (mut after_equals, mut start, mut depth) = (false, None, 0);
    for token in toml_parser::Source::new(if text.len() > LARGE { text } else { "" }).lex() {
        let (from, to) = (token.span().start(), token.span().end());
        match token.kind() {
            TokenKind::Whitespace => continue,
            TokenKind::LeftSquareBracket if after_equals => (start, depth) = (Some(from), 1),
            TokenKind::LeftSquareBracket => depth += 1,
            TokenKind::RightSquareBracket => depth -= 1,
            TokenKind::Comma | TokenKind::Newline | TokenKind::Dot => {}
            TokenKind::Atom
                if matches!(text.as_bytes()[from], b'-' | b'0'..=b'9' | b't' | b'f') => {}
            TokenKind::BasicString | TokenKind::LiteralString
                if !text[from..to].contains(['\\', '\n']) => {}
            _ => start = None,
        }
        after_equals = token.kind() == TokenKind::Equals;
        if let Some(from) = start.take_if(|_| depth == 0)
            && to - from > LARGE
            && let Ok(value) = notation::parse(&text[from..to])
        {
            lifted.insert(from, value);
            hollowed += &text[copied..=from];
            hollowed += &" ".repeat(to - from - 2);
            copied = to - 1;
        }
    }
    (lifted, (copied > 0).then(|| hollowed + &text[copied..]))
}

/// A value in a document.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub document: &'a Document<'a>,
    /// The key that it stands under.
    pub key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Node<'a> {
    pub fn span(self) -> Range<usize> {
        self.value.span()
    }

    pub fn place(self) -> Place {
        Place::new(self.document.name, self.document.text, self.span())
    }

    pub fn error(self, message: impl Into<String>) -> Error {
        Error::new(message).at(self.place())
    }

    pub fn should_be(self, wanted: &str) -> Error {
        let found = self.value.get_ref().type_str();
        let article = if found.starts_with(['a', 'i']) { "an" } else { "a" };
        self.error(format!("`{}` is {article} {found}", self.key)).help(format!("write {wanted}"))
    }

    pub fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    pub fn as_str(self) -> Option<&'a str> {
        self.value.get_ref().as_str()
    }

    pub fn as_bool(self) -> Option<bool> {
        self.value.get_ref().as_bool()
    }

    pub fn string(self) -> Result<&'a str> {
        self.as_str().ok_or_else(|| self.should_be("text in quotes"))
    }

    /// A string, or a number as it was written.
    pub fn string_or_number(self, wanted: &str) -> Result<String> {
        match self.value.get_ref() {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Integer(_) => Ok(self.to_value()?.to_string()),
            DeValue::Float(number) => Ok(number.as_str().to_owned()),
            _ => Err(self.should_be(wanted)),
        }
    }

    /// Reads a quantity with `parse`, whose error is advice.
    pub fn quantity<T>(self, parse: impl Fn(&str) -> Result<T, String>) -> Result<T> {
        let written = self.string_or_number("a number, or a number and its unit in quotes")?;
        parse(&written)
            .map_err(|help| self.error(format!("bad value for `{}`", self.key)).help(help))
    }

    /// One of some words, in any letter case.
    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Result<T> {
        let word = self.string()?.trim();
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        found.map(|&(_, choice)| choice).ok_or_else(|| {
            let help = text::suggest(word, choices.iter().map(|&(name, _)| name));
            self.error(format!("unknown value for `{}`", self.key)).help(help)
        })
    }

    /// An array's items, or `None` for anything else.
    pub fn as_items(self) -> Option<Vec<Self>> {
        Some(self.value.get_ref().as_array()?.iter().map(|value| Self { value, ..self }).collect())
    }

    pub fn items(self, wanted: &str) -> Result<Vec<Self>> {
        if self.document.lifted.borrow().contains_key(&self.span().start) {
            return Err(self.error(format!("`{}` is longer than the limit of 16 KB", self.key)));
        }
        self.as_items().ok_or_else(|| self.should_be(wanted))
    }

    pub fn strings(self) -> Result<Vec<String>> {
        self.items("a list of strings")?
            .into_iter()
            .map(|item| item.string().map(str::to_owned))
            .collect()
    }

    /// A table's values in the order of the file.
    pub fn entries(self) -> Result<Vec<Self>> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.should_be("a table"))?;
        let entry = |(key, value): (&'a Spanned<std::borrow::Cow<str>>, _)| Self {
            key: key.get_ref(),
            value,
            ..self
        };
        let mut entries: Vec<Self> = table.iter().map(entry).collect();
        entries.sort_by_key(|entry| entry.span().start);
        Ok(entries)
    }

    /// A table's values under the keys `known`, which are all that it may have.
    pub fn fields<const N: usize>(self, known: [&'a str; N]) -> Result<[Option<Self>; N]> {
        self.refuse_other_keys(&known)?;
        Ok(known.map(|key| self.get(key)))
    }

    /// A table's value under one key.
    pub fn get(self, key: &'a str) -> Option<Self> {
        let value = self.value.get_ref().as_table()?.get(key)?;
        Some(Self { key, value, ..self })
    }

    /// An error unless this is a table with no keys but the `known` ones.
    pub fn refuse_other_keys(self, known: &[&str]) -> Result<()> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.should_be("a table"))?;
        let Some(key) = table.keys().find(|key| !known.contains(&&**key.get_ref())) else {
            return Ok(());
        };

        let meant = match &**key.get_ref() {
            "output" | "answer" if known.contains(&"expected") => "expected",
            written => written,
        };
        Err(Error::new(format!("unknown key `{}`", text::clip(key.get_ref(), 60)))
            .at(Place::new(self.document.name, self.document.text, key.span()))
            .help(text::suggest(meant, known.iter().copied())))
    }

    /// The innermost value that can be found along `path`.
    pub fn descend(self, path: &[usize]) -> Self {
        let Some((&first, rest)) = path.split_first() else { return self };
        self.value.get_ref().get(first).map_or(self, |value| Self { value, ..self }.descend(rest))
    }

    /// The value, with no type yet.
    pub fn to_value(self) -> Result<Value> {
        Ok(match self.value.get_ref() {
            DeValue::String(text) => Value::Str(text.to_string()),
            DeValue::Boolean(truth) => Value::Bool(*truth),
            DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
                .map(Value::Int)
                .or_else(|_| u128::from_str_radix(number.as_str(), number.radix()).map(Value::Huge))
                .map_err(|_| self.error("this number is out of range for every integer type"))?,
            DeValue::Float(number) => {
                Value::Float(number.as_str().parse().map_err(|_| self.error("bad number"))?)
            }
            DeValue::Array(items) if items.is_empty() => self
                .document
                .lifted
                .borrow_mut()
                .remove(&self.span().start)
                .unwrap_or(Value::List(Vec::new())),
            DeValue::Array(items) => Value::List(
                items
                    .iter()
                    .map(|value| Self { value, ..self }.to_value())
                    .collect::<Result<_>>()?,
            ),
            _ => return Err(self.should_be("a number, a boolean, a string or a list")),
        })
    }
}

/// Reads a field if it is there.
pub fn optional<'a, T>(
    field: Option<Node<'a>>,
    read: impl FnOnce(Node<'a>) -> Result<T>,
) -> Result<Option<T>> {
    field.map(read).transpose()
}
