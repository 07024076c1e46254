//! One part of an input, and the integer by which facts know it.

use super::derived::Derived;
use super::expr::{Expr, Id};
use super::relation::Relation;
use crate::model::{Int, Type, Value};

/// Facts are about integers, so a float is counted in units of 1 / `FLOAT_SCALE`. The even counts
/// are the multiples of 1e-5, and an odd count stands for everything between its two neighbours.
const FLOAT_SCALE: f64 = 200_000.0;
/// No larger float is turned into an integer, so that arithmetic on the result cannot overflow.
pub const LARGEST_FLOAT: f64 = 1e30;

/// What constraints call the values in a linked list or a tree.
pub const NODE_VALUE: &str = "Node.val";

/// A parameter like `nums`, the items of a sequence like `nums[i]`, or a name like `n` that the
/// constraints bring in. Each stands for one number: the length of a sequence, or else the value.
#[derive(Debug, Clone)]
pub struct Node {
    /// As a constraint writes it.
    pub name: String,
    pub ty: Type,
    /// The position of the parameter that it is, or lies in. `None` for a name or a derived number.
    pub param: Option<usize>,
    /// The indices that lead to it from the parameter, with `None` for every index: `edges[i][0]`
    /// has `[None, Some(0)]`.
    pub steps: Vec<Option<usize>>,
    /// The sequence that it is an item of.
    pub parent: Option<Id>,
    /// For a sequence, the node for all of its items.
    pub item: Option<Id>,
    /// Items that have facts of their own, by position, besides those of `item`.
    pub columns: Vec<(usize, Id)>,
    /// For a name, the equation that gives its value.
    pub definition: Option<Relation>,
    /// For a number that is worked out from the input, how.
    pub derived: Option<Derived>,

    // The rest is known only of a format's nodes, and of a class's calls.
    pub is_in_format: bool,
    /// For a sequence, its length in terms of other nodes.
    pub count: Option<Expr>,
    /// For a list, the subscript of its first item, where they count up regularly.
    pub first_index: Option<i128>,
    /// Whether a list's name stands for an item, like the `x` of a query `1 x`.
    pub is_written_bare: bool,
    /// For an item of only some alternatives: the item that tells them apart, and its values in those.
    pub guard: Option<(Id, Vec<Value>)>,
}

impl Node {
    /// A name like `n`, with no definition yet.
    pub(super) fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ty: Type::Int(Int::I64),
            param: None,
            steps: Vec::new(),
            parent: None,
            item: None,
            columns: Vec::new(),
            definition: None,
            derived: None,
            is_in_format: false,
            count: None,
            first_index: None,
            is_written_bare: false,
            guard: None,
        }
    }

    pub fn is_name(&self) -> bool {
        self.param.is_none() && self.derived.is_none()
    }

    /// Whether it is a parameter of a function or of a constructor.
    pub fn is_parameter(&self) -> bool {
        self.param.is_some() && self.is_global() && !self.is_written_bare
    }

    pub fn is_undefined_name(&self) -> bool {
        self.is_name() && self.definition.is_none()
    }

    /// Whether an input has exactly one of it: it is not an item.
    pub fn is_global(&self) -> bool {
        self.steps.is_empty()
    }

    /// Whether it is a list, a string or a tree.
    pub fn is_sequence(&self) -> bool {
        self.item.is_some()
    }

    /// How many sequences it lies in.
    pub fn depth(&self) -> usize {
        self.steps.len()
    }

    /// What a message calls the number that it stands for.
    pub fn quantity(&self) -> String {
        match self.ty {
            Type::List | Type::Tree => format!("the number of nodes in {}", self.name),
            Type::String if self.is_in_format => format!("|{}|", self.name),
            Type::Vec(_) if self.is_in_format => format!("the length of {}", self.name),
            _ if self.is_sequence() => format!("{}.length", self.name),
            _ => self.name.clone(),
        }
    }

    /// The number that one of its values stands for.
    pub fn measure(&self, value: &Value) -> i128 {
        match value {
            Value::Null | Value::LevelEnd => 0,
            Value::Bool(truth) => (*truth).into(),
            Value::Int(number) => *number,
            Value::Huge(_) => i128::MAX,
            Value::Float(number) => scaled(*number),
            Value::Char(c) => u32::from(*c).into(),
            Value::Str(text) => text.chars().count() as i128,
            Value::List(slots) if self.ty == Type::Tree => {
                slots.iter().filter(|slot| **slot != Value::Null).count() as i128
            }
            Value::List(items) => items.len() as i128,
        }
    }

    /// The value that a number stands for. Not for a sequence.
    pub fn value(&self, number: i128) -> Value {
        match self.ty {
            Type::Bool => Value::Bool(number != 0),
            Type::Float => Value::Float(number as f64 / FLOAT_SCALE),
            Type::Char => {
                Value::Char(char::from_u32(number as u32).unwrap_or(char::REPLACEMENT_CHARACTER))
            }
            _ => Value::Int(number),
        }
    }
}

/// The integer that stands for a float; see [`FLOAT_SCALE`].
pub fn scaled(number: f64) -> i128 {
    let multiples = (number * FLOAT_SCALE / 2.0).clamp(-LARGEST_FLOAT, LARGEST_FLOAT);
    let is_multiple = (2.0 * multiples.round()) / FLOAT_SCALE == number;
    if is_multiple { 2 * multiples.round() as i128 } else { 2 * multiples.floor() as i128 + 1 }
}
