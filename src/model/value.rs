//! Arguments and answers. They display in the site's notation.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt::{self, Write};

use crate::base::text;

const MOST_BYTES_IN_CHAR: usize = 4;

/// A linked list is the `List` of its numbers, and a tree the `List` of its slots in level order,
/// so no value is deeper than its type, however long a chain it stands for.
#[derive(Debug, Clone, PartialEq, Default)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Int(i128),
    /// A `u128` too large for `Int`.
    Huge(u128),
    Float(f64),
    Char(char),
    Str(String),
    List(Vec<Value>),
    /// The `#` after each level of a tree with `next` pointers.
    LevelEnd,
}

impl Value {
    pub fn unsigned(number: u128) -> Self {
        i128::try_from(number).map_or(Self::Huge(number), Self::Int)
    }

    /// The string of these characters.
    pub fn string(characters: &[Self]) -> Self {
        let mut text = String::with_capacity(characters.len());
        for item in characters {
            if let Self::Char(c) = item {
                text.push(*c);
            }
        }
        Self::Str(text)
    }

    /// The items of a list, and none for anything else.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// The items of a list, or the characters of a string.
    pub fn cells(&self) -> Cow<'_, [Self]> {
        match self {
            Self::Str(text) => text.chars().map(Self::Char).collect(),
            _ => self.items().into(),
        }
    }

    /// A total order, for sorting answers whose order does not matter.
    pub fn order(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Bool(a), Self::Bool(b)) => a.cmp(b),
            (Self::Int(a), Self::Int(b)) => a.cmp(b),
            (Self::Huge(a), Self::Huge(b)) => a.cmp(b),
            // Adding 0.0 turns -0.0 into 0.0, so that the two are equal.
            (Self::Float(a), Self::Float(b)) => (a + 0.0).total_cmp(&(b + 0.0)),
            (Self::Char(a), Self::Char(b)) => a.cmp(b),
            (Self::Str(a), Self::Str(b)) => a.cmp(b),
            (Self::List(a), Self::List(b)) => {
                let first = a.iter().zip(b).map(|(a, b)| a.order(b)).find(|order| order.is_ne());
                first.unwrap_or(a.len().cmp(&b.len()))
            }
            _ => self.rank().cmp(&other.rank()),
        }
    }

    fn rank(&self) -> u8 {
        match self {
            Self::Null => 0,
            Self::Bool(_) => 1,
            Self::Int(_) => 2,
            Self::Huge(_) => 3,
            Self::Float(_) => 4,
            Self::Char(_) => 5,
            Self::Str(_) => 6,
            Self::List(_) => 7,
            Self::LevelEnd => 8,
        }
    }

    /// The start of the notation, at a cost that does not depend on the value's size.
    pub fn brief(&self, most: usize) -> String {
        let mut start = CappedText { text: String::new(), most_bytes: MOST_BYTES_IN_CHAR * most };
        // An error only says that enough has been written.
        let _ = write!(start, "{self}");
        text::clip(&start.text, most)
    }

    pub fn to_json(&self) -> serde_json::Value {
        use serde_json::json;
        match self {
            Self::Null => json!(null),
            Self::LevelEnd => json!("#"),
            Self::Bool(value) => json!(value),
            Self::Int(value) => json!(value),
            Self::Huge(value) => json!(value),
            Self::Float(value) if value.is_finite() => json!(value),
            Self::Float(value) => json!(value.to_string()),
            Self::Char(value) => json!(value),
            Self::Str(value) => json!(value),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
        }
    }
}

/// Stops whatever writes to it, with an error, once it has more than `most_bytes`.
struct CappedText {
    text: String,
    most_bytes: usize,
}

impl Write for CappedText {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.text.push_str(piece);
        if self.text.len() > self.most_bytes { Err(fmt::Error) } else { Ok(()) }
    }
}

/// Writes a string so that both JSON and TOML read it back, with nothing invisible left in it.
fn write_quoted(out: &mut impl Write, text: &str) -> fmt::Result {
    out.write_char('"')?;
    for c in text.chars() {
        match c {
            '"' | '\\' | '\n' | '\r' | '\t' => write!(out, "{}", c.escape_default())?,
            _ if text::is_invisible(c) => write!(out, "\\u{:04x}", u32::from(c))?,
            _ => out.write_char(c)?,
        }
    }
    out.write_char('"')
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::LevelEnd => f.write_char('#'),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Int(value) => write!(f, "{value}"),
            Self::Huge(value) => write!(f, "{value}"),
            Self::Float(value) => write!(f, "{value:?}"),
            Self::Char(value) => write_quoted(f, value.encode_utf8(&mut [0; MOST_BYTES_IN_CHAR])),
            Self::Str(value) => write_quoted(f, value),
            Self::List(items) => {
                f.write_char('[')?;
                for (at, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", if at > 0 { "," } else { "" })?;
                }
                f.write_char(']')
            }
        }
    }
}
