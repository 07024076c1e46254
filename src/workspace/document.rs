//! A TOML file whose every value knows its place, so that any error can point at it.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use toml::Spanned;
use toml::de::{DeInteger, DeTable, DeValue};

use super::large_arrays;
use crate::base::error::Place;
use crate::base::units::MIB;
use crate::base::{Error, Located, Result, text};
use crate::model::Value;

/// The largest TOML file that is read.
pub const LARGEST: u64 = 256 * MIB;

pub struct Document<'a> {
    /// The file's name in messages.
    pub name: &'a str,
    pub text: &'a str,
    /// The stretches of `text` that the parser was given, one after another.
    parts: &'a [Range<usize>],
    /// Large arrays that were read ahead of the TOML parser, by where it saw them start.
    large_arrays: RefCell<HashMap<usize, Value>>,
}

/// Parses `text` and gives its top table to `read`.
pub fn read<T>(name: &str, text: &str, read: impl FnOnce(Node) -> Result<T>) -> Result<T> {
    let whole = 0..text.len();
    read_parts(name, text, &[whole], read).map_err(|error| error.explain(name, text))?
}

/// As [`read`], as if the file held only these `parts`. Places are still those in the whole file.
pub(super) fn read_parts<T>(
    name: &str,
    text: &str,
    parts: &[Range<usize>],
    read: impl FnOnce(Node) -> T,
) -> Result<T, SyntaxError> {
    let joined: Cow<str> = match parts {
        [only] => text[only.clone()].into(),
        _ => parts.iter().map(|part| &text[part.clone()]).collect(),
    };

    let large = large_arrays::extract(&joined);
    let table = DeTable::parse(&large.remainder).map_err(|error| SyntaxError {
        message: error.message().to_owned(),
        span: span_in_file(error.span().unwrap_or(0..0), parts),
    })?;

    let document = Document { name, text, parts, large_arrays: RefCell::new(large.arrays) };
    let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
    Ok(read(Node { document: &document, key: "", value: &root }))
}

/// Where the `span` of the joined `parts` lies in their file.
fn span_in_file(span: Range<usize>, parts: &[Range<usize>]) -> Range<usize> {
    let mut offset = span.start;
    for (at, part) in parts.iter().enumerate() {
        if offset < part.len() || at + 1 == parts.len() {
            return part.start + offset..part.start + offset + span.len();
        }
        offset -= part.len();
    }
    span
}

#[derive(PartialEq)]
pub(super) struct SyntaxError {
    message: String,
    span: Range<usize>,
}

impl SyntaxError {
    pub fn explain(self, name: &str, text: &str) -> Error {
        let Self { message, span } = self;
        let help = syntax_help(&message, text, text.floor_char_boundary(span.start));
        Error::new(format!("bad TOML: {message}")).at(Place::new(name, text, span)).help(help)
    }
}

/// Advice for an error at the offset `at`. The parser's errors have no kind but their `message`.
fn syntax_help(message: &str, text: &str, at: usize) -> &'static str {
    let line = &text[line_start(text, at)..];
    let rest = &text[at..];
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

/// The offset of the line that holds the offset `at`.
pub(super) fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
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
        span_in_file(self.value.span(), self.document.parts)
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

    pub fn boolean(self) -> Result<bool> {
        self.as_bool().ok_or_else(|| self.should_be("true or false"))
    }

    /// A string, trimmed, that keeps its place for later errors.
    pub fn located(self) -> Result<Located> {
        Ok(Located { text: self.string()?.trim().to_owned(), place: self.place() })
    }

    /// The path of a source file that exists in `folder`.
    pub fn file_in(self, folder: &Path) -> Result<Located> {
        let file = self.located()?;
        if !folder.join(&file.text).is_file() || Path::new(&file.text).is_absolute() {
            let message = format!("the {} `{}` was not found", self.key, file.text);
            let help = "name a source file by its path in the problem's folder";
            return Err(self.error(message).help(help));
        }
        Ok(file)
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
        if self.document.large_arrays.borrow().contains_key(&self.value.span().start) {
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
        let entry =
            |(key, value): (&'a Spanned<Cow<str>>, _)| Self { key: key.get_ref(), value, ..self };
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
        let span = span_in_file(key.span(), self.document.parts);
        Err(Error::new(format!("unknown key `{}`", text::clip(key.get_ref(), 60)))
            .at(Place::new(self.document.name, self.document.text, span))
            .help(text::suggest(meant, known.iter().copied())))
    }

    /// The innermost value that can be found along `path`.
    pub fn descend(self, path: &[usize]) -> Self {
        let Some((&first, rest)) = path.split_first() else { return self };
        self.value.get_ref().get(first).map_or(self, |value| Self { value, ..self }.descend(rest))
    }

    /// The value, with no type yet. A large array is moved out, so it can be asked for only once.
    pub fn to_value(self) -> Result<Value> {
        match self.value.get_ref() {
            DeValue::String(text) => Ok(Value::Str(text.to_string())),
            DeValue::Boolean(truth) => Ok(Value::Bool(*truth)),
            DeValue::Integer(number) => integer(number)
                .ok_or_else(|| self.error("this number is out of range for every integer type")),
            DeValue::Float(number) => {
                number.as_str().parse().map(Value::Float).map_err(|_| self.error("bad number"))
            }
            // To the parser, a large array looked empty.
            DeValue::Array(items) if items.is_empty() => {
                let large =
                    self.document.large_arrays.borrow_mut().remove(&self.value.span().start);
                Ok(large.unwrap_or(Value::List(Vec::new())))
            }
            DeValue::Array(items) => {
                // `collect` would leave spare room, which adds up over many short lists.
                let mut values = Vec::with_capacity(items.len());
                for value in items.iter() {
                    values.push(Self { value, ..self }.to_value()?);
                }
                Ok(Value::List(values))
            }
            _ => Err(self.should_be("a number, a boolean, a string or a list")),
        }
    }
}

fn integer(number: &DeInteger) -> Option<Value> {
    match i128::from_str_radix(number.as_str(), number.radix()) {
        Ok(signed) => Some(Value::Int(signed)),
        Err(_) => u128::from_str_radix(number.as_str(), number.radix()).ok().map(Value::Huge),
    }
}

/// Reads a field if it is there.
pub fn optional<'a, T>(
    field: Option<Node<'a>>,
    read: impl FnOnce(Node<'a>) -> Result<T>,
) -> Result<Option<T>> {
    field.map(read).transpose()
}
