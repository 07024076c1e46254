//! The types that a problem can be stated in, spelled as in Rust.

use std::fmt;

/// Types and values nest at most this deep.
pub const MOST_DEPTH: usize = 32;

#[derive(Debug, Clone, PartialEq)]
pub enum Type {
    Unit,
    Bool,
    Int(Int),
    Float,
    Char,
    String,
    Vec(Box<Type>),
    /// A linked list of `i32`.
    List,
    /// A binary tree of `i32`.
    Tree,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Int {
    pub name: &'static str,
    pub bytes: usize,
}

impl Int {
    pub const I32: Self = Self { name: "i32", bytes: 4 };
    pub const I64: Self = Self { name: "i64", bytes: 8 };

    pub fn named(name: &str) -> Option<Self> {
        const NAMES: [[&str; 2]; 6] = [
            ["i8", "u8"],
            ["i16", "u16"],
            ["i32", "u32"],
            ["i64", "u64"],
            ["i128", "u128"],
            ["isize", "usize"],
        ];
        let mut all = NAMES.iter().zip([1, 2, 4, 8, 16, 8]);
        all.find_map(|(pair, bytes)| {
            pair.iter().find(|&&known| known == name).map(|name| Self { name, bytes })
        })
    }

    pub fn is_signed(self) -> bool {
        self.name.as_bytes()[0] == b'i'
    }

    pub fn min(self) -> i128 {
        if self.is_signed() { i128::MIN >> (128 - 8 * self.bytes) } else { 0 }
    }

    pub fn max(self) -> u128 {
        u128::MAX >> (128 - 8 * self.bytes + usize::from(self.is_signed()))
    }

    pub fn holds(self, number: i128) -> bool {
        number >= self.min() && (number < 0 || number as u128 <= self.max())
    }
}

impl Type {
    pub const I32: Self = Self::Int(Int::I32);

    pub fn vec(item: Self) -> Self {
        Self::Vec(Box::new(item))
    }

    /// Reads a Rust type. A borrow stands for the owned type, and paths are passed over.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().trim_start_matches('&').trim_start();
        let text = match text.strip_prefix('\'') {
            Some(lifetime) => {
                lifetime.trim_start_matches(crate::base::text::is_word_char).trim_start()
            }
            None => text,
        };
        let compact: String =
            text.strip_prefix("mut ").unwrap_or(text).split_whitespace().collect();
        let pieces =
            compact.split_inclusive('<').map(|piece| piece.rsplit("::").next().unwrap_or(piece));
        let bare: String = pieces.collect();
        match bare.strip_prefix('[').and_then(|slice| slice.strip_suffix(']')) {
            Some(item) => Self::owned(item, 1).map(Self::vec),
            None if bare == "str" => Some(Self::String),
            None if bare == "()" || bare.is_empty() => Some(Self::Unit),
            None => Self::owned(&bare, 0),
        }
    }

    fn owned(text: &str, depth: usize) -> Option<Self> {
        Some(match text {
            "bool" => Self::Bool,
            "f64" => Self::Float,
            "char" => Self::Char,
            "String" => Self::String,
            "Option<Box<ListNode>>" => Self::List,
            "Option<Rc<RefCell<TreeNode>>>" => Self::Tree,
            _ => match text.strip_prefix("Vec<").and_then(|rest| rest.strip_suffix('>')) {
                Some(item) if depth < MOST_DEPTH => Self::vec(Self::owned(item, depth + 1)?),
                _ => Self::Int(Int::named(text)?),
            },
        })
    }

    /// The type of a sequence's items: strings, lists and trees are sequences too.
    pub fn item(&self) -> Option<&Self> {
        match self {
            Self::Vec(item) => Some(item),
            Self::String => Some(&Self::Char),
            Self::List | Self::Tree => Some(&Self::I32),
            _ => None,
        }
    }

    /// What is left inside all the `Vec`s.
    pub fn innermost(&self) -> &Self {
        if let Self::Vec(item) = self { item.innermost() } else { self }
    }

    /// Whether a string in a case file is the value itself, rather than the site's notation for it.
    pub fn is_text(&self) -> bool {
        matches!(self, Self::Char) || self.item() == Some(&Self::Char)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unit => "()",
            Self::Bool => "bool",
            Self::Int(int) => int.name,
            Self::Float => "f64",
            Self::Char => "char",
            Self::String => "String",
            Self::Vec(item) => return write!(f, "Vec<{item}>"),
            Self::List => "Option<Box<ListNode>>",
            Self::Tree => "Option<Rc<RefCell<TreeNode>>>",
        })
    }
}
