//! The types that a problem can be stated in, spelled as in Rust.

use std::fmt;
use std::sync::Arc;

use super::Value;
use super::harness::{NodeClass, Notation};
use crate::base::text::is_word_char;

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
    /// The site's `NestedInteger`: an `i32`, or a list of more.
    Nested,
    /// A node that may be linked to others, or none. Only a driver sees it.
    Node(Arc<NodeClass>),
    /// What a case writes in the place of some nodes. No driver sees it.
    Written(Notation),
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
        const SIZES: [(&str, usize); 12] = [
            ("i8", 1),
            ("u8", 1),
            ("i16", 2),
            ("u16", 2),
            ("i32", 4),
            ("u32", 4),
            ("i64", 8),
            ("u64", 8),
            ("i128", 16),
            ("u128", 16),
            ("isize", 8),
            ("usize", 8),
        ];
        let (name, bytes) = SIZES.into_iter().find(|&(known, _)| known == name)?;
        Some(Self { name, bytes })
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
    pub const I64: Self = Self::Int(Int::I64);

    pub fn vec(item: Self) -> Self {
        Self::Vec(Box::new(item))
    }

    /// Reads a Rust type. A borrow stands for the owned type, and paths are passed over.
    pub fn parse(text: &str) -> Option<Self> {
        let bare = without_paths_or_spaces(without_borrow(text));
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
            "Option<Box<ListNode>>" | "LinkedList" => Self::List,
            "Option<Rc<RefCell<TreeNode>>>" | "BinaryTree" => Self::Tree,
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

    /// The same `Vec`s, with another type inside them all.
    pub fn with_innermost(&self, innermost: Self) -> Self {
        match self {
            Self::Vec(item) => Self::vec(item.with_innermost(innermost)),
            _ => innermost,
        }
    }

    /// Of the ways to write the same answer, leaves one.
    pub fn normalise(&self, answer: &mut Value) {
        match (self, answer) {
            (Self::Written(notation), answer) => notation.normalise(answer),
            (Self::Vec(item), Value::List(items))
                if matches!(self.innermost(), Self::Written(_)) =>
            {
                items.iter_mut().for_each(|answer| item.normalise(answer));
            }
            _ => {}
        }
    }

    /// Whether a string in a case file is the value itself, rather than the site's notation for it.
    pub fn is_text(&self) -> bool {
        matches!(self, Self::Char) || self.item() == Some(&Self::Char)
    }
}

/// `T` for `&'a mut T`.
fn without_borrow(ty: &str) -> &str {
    let mut ty = ty.trim().trim_start_matches('&').trim_start();
    if let Some(lifetime) = ty.strip_prefix('\'') {
        ty = lifetime.trim_start_matches(is_word_char).trim_start();
    }
    ty.strip_prefix("mut ").unwrap_or(ty)
}

/// `Rc<T>` for `std::rc::Rc< T >`.
fn without_paths_or_spaces(ty: &str) -> String {
    let compact: String = ty.split_whitespace().collect();
    compact.split_inclusive('<').map(|path| path.rsplit("::").next().unwrap_or(path)).collect()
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
            Self::Nested => "NestedInteger",
            Self::Node(class) => &class.name,
            Self::Written(notation) => return notation.fmt(f),
        })
    }
}
