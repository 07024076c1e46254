//! The shape of an input, for the code that reasons about inputs or makes them.

use super::{Length, Type, Value};
use crate::base::{Blob, Result};

/// The most items that an input is read into. Calls and rows lie in parallel lists, so each takes a
/// place in every one of those, even where it has no value.
pub const MOST_PLACES: usize = 16_000_000;

/// The named, typed parts of an input. An input is then one [`Value`] for each field, in order.
/// With `test_cases` it is instead one list of such values for each test case.
///
/// It says nothing of how a solution receives the values.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct InputSchema {
    pub fields: Vec<Field>,
    /// Whether it comes from a format, whose items are written `A_i` and whose strings are words.
    pub is_format: bool,
    pub test_cases: Option<TestCases>,
    /// For a class, the field that names the method of each call. Those before it are the
    /// constructor's parameters, and each after it holds one parameter of one method.
    pub calls: Option<usize>,
}

/// How an input holds several test cases. It has at least one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TestCases {
    /// The field that says how many there are.
    pub count: usize,
    /// So many fields come before the first test case, and have one value in all of them.
    pub shared: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Field {
    pub name: String,
    pub ty: Type,
    /// One for each level of lists, from the outermost. Empty if only constraints give the lengths.
    pub dimensions: Vec<Dimension>,
    /// Whether it is a list only because its block repeats, like the `x` of a query `1 x`.
    pub is_written_bare: bool,
    /// For the field that tells alternatives apart, the value that starts each.
    pub kinds: Vec<Value>,
    /// For a field of only some alternatives. Its items are `Null` in the others.
    pub guard: Option<Guard>,
    /// Whether its rows have one length, unless the constraints show otherwise.
    pub is_grid: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Dimension {
    pub length: Length,
    /// The subscript of the first item, if the subscripts count up from the same number in each list.
    pub first_index: Option<i128>,
}

/// An item is there only if the item of `field` at the same indices is one of `kinds`.
#[derive(Debug, Clone, PartialEq)]
pub struct Guard {
    pub field: usize,
    pub kinds: Vec<Value>,
}

impl Field {
    pub fn new(name: String, ty: Type) -> Self {
        Self {
            name,
            ty,
            dimensions: Vec::new(),
            is_written_bare: false,
            kinds: Vec::new(),
            guard: None,
            is_grid: false,
        }
    }
}

impl TestCases {
    /// Makes an input of these test cases, in which the count and the shared fields agree.
    pub fn join(self, mut cases: Vec<Vec<Value>>) -> Vec<Value> {
        let count = Value::Int(cases.len() as i128);
        if let Some((first, others)) = cases.split_first_mut() {
            first[self.count] = count;
            for case in others {
                case[..self.shared].clone_from_slice(&first[..self.shared]);
            }
        }
        cases.into_iter().map(Value::List).collect()
    }
}

/// The fields' values in each test case of an input. One that has no test cases counts as one.
pub fn each_case(test_cases: Option<TestCases>, input: &[Value]) -> Vec<&[Value]> {
    match test_cases {
        Some(_) => input.iter().map(Value::items).collect(),
        None => vec![input],
    }
}

/// Turns the values of an input into the bytes that a solution receives, and back.
pub trait InputCodec: Sync {
    fn encode(&self, input: &[Value]) -> Blob;
    fn decode(&self, input: &Blob) -> Result<Vec<Value>>;
}

/// A problem's schema, with the codec for its values.
pub struct InputModel<'a> {
    pub schema: InputSchema,
    pub codec: &'a dyn InputCodec,
}
