//! The shape of a stdin/stdout input, written as AtCoder prints it.
//!
//! | File | Turns |
//! | --- | --- |
//! | `tex` | a line, into its characters without TeX's commands |
//! | `lexer` | those, into names, literals and dots; `subscript` reads what follows a `_` |
//! | `fold` | `A_1 A_2 ... A_N`, into one repeat, by arithmetic on `polynomial`s |
//! | `blocks` | each text, into such lines, less the literal that starts an alternative |
//! | `resolve` | the blocks, into one tree of [`Element`]s; `fields` keeps the names |
//! | `read`, `write` | text into values, and back, by walking that tree |
//!
//! Each name is a field. One that repeats is a list, so rows like `u_i v_i` are two parallel lists.

mod blocks;
mod fields;
mod fold;
mod lexer;
mod polynomial;
mod read;
mod resolve;
mod subscript;
#[cfg(test)]
pub mod tests;
mod tex;
mod write;

use std::ops::Range;

use super::schema::each_case;
use super::{InputCodec, InputModel, InputSchema, Int, Length, Type, Value};
use crate::base::{Blob, Result};

/// The name of the block that is the whole input.
pub const INPUT: &str = "input";

/// What a name is, unless something shows otherwise.
pub const INTEGER: Type = Type::Int(Int { name: "i128", bytes: 16 });

/// A format as it is written.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct FormatText {
    pub input: String,
    /// The blocks that lines may name. One with several texts has them as alternatives.
    pub blocks: Vec<(String, Vec<String>)>,
}

#[derive(Debug, Clone)]
pub struct FormatError {
    pub message: String,
    pub help: String,
    pub spot: Spot,
}

/// Some bytes of one of a format's texts.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Spot {
    /// Which text: 0 for the input, and then those of the blocks in order.
    pub text: usize,
    pub span: Range<usize>,
}

impl Spot {
    fn error(&self, message: impl Into<String>, help: impl Into<String>) -> FormatError {
        FormatError { message: message.into(), help: help.into(), spot: self.clone() }
    }
}

#[derive(Debug, Clone)]
pub struct Format {
    schema: InputSchema,
    /// The whole input, or what comes before the test cases.
    head: Vec<Element>,
    /// One test case, if there are any.
    case: Vec<Element>,
}

#[derive(Debug, Clone)]
enum Element {
    /// The value of a field, or its item at the indices in hand.
    Field(usize),
    Literal(String),
    /// Characters with no spaces between them.
    Word(Vec<Element>),
    EndOfLine,
    Repeat {
        count: Length,
        body: Vec<Element>,
        /// Those in the body, each of which gains an item at each turn.
        fields: Vec<usize>,
    },
    /// The value of `field`, and then the body that goes with it.
    Choice {
        field: usize,
        bodies: Vec<Vec<Element>>,
    },
}

impl Format {
    /// Every name is an integer at first, but for cells that touch, which are characters.
    pub fn parse(text: &FormatText) -> Result<Self, FormatError> {
        resolve::resolve(text)
    }

    pub fn schema(&self) -> InputSchema {
        self.schema.clone()
    }

    pub fn has_test_cases(&self) -> bool {
        self.schema.test_cases.is_some()
    }

    pub fn input_model(&self) -> InputModel<'_> {
        InputModel { schema: self.schema(), codec: self }
    }

    /// Whether the format leaves a field's type open. It does not for a count, a character, or what
    /// tells alternatives apart.
    pub fn is_type_open(&self, position: usize) -> bool {
        let field = &self.schema.fields[position];
        let mut dimensions = self.schema.fields.iter().flat_map(|field| &field.dimensions);
        let is_count = dimensions.any(|dimension| dimension.length.mentions(position))
            || self.schema.test_cases.is_some_and(|cases| cases.count == position);
        !is_count && field.kinds.is_empty() && *field.ty.innermost() != Type::Char
    }

    /// Sets what a field holds, inside any lists, if its type is open.
    pub fn set_type(&mut self, position: usize, innermost: Type) {
        if self.is_type_open(position) {
            let ty = &mut self.schema.fields[position].ty;
            *ty = ty.with_innermost(innermost);
        }
    }

    /// For each field whose type is open, the words that stand for it in an input.
    pub fn tokens(&self, input: &str) -> Result<Vec<Vec<String>>> {
        fn collect(value: &Value, words: &mut Vec<String>) {
            match value {
                Value::Str(word) => words.push(word.clone()),
                _ => value.items().iter().for_each(|item| collect(item, words)),
            }
        }

        let mut as_words = self.clone();
        let mut tokens = vec![Vec::new(); self.schema.fields.len()];
        for position in 0..tokens.len() {
            as_words.set_type(position, Type::String);
        }

        for case in each_case(self.schema.test_cases, &read::read(&as_words, input)?) {
            for (value, words) in case.iter().zip(&mut tokens) {
                collect(value, words);
            }
        }
        Ok(tokens)
    }
}

impl InputCodec for Format {
    fn encode(&self, input: &[Value]) -> Blob {
        write::write(self, input).into_bytes().into()
    }

    fn decode(&self, input: &Blob) -> Result<Vec<Value>> {
        read::read(self, &input.text()?)
    }
}

/// A field's item at as many of `indices` as it has dimensions.
fn item_at<'a>(
    schema: &InputSchema,
    values: &'a [Value],
    field: usize,
    indices: &[usize],
) -> Option<&'a Value> {
    let depth = schema.fields[field].dimensions.len();
    indices.iter().take(depth).try_fold(values.get(field)?, |list, &at| list.items().get(at))
}

/// How often a repeat goes round, for these values.
fn count_at(
    schema: &InputSchema,
    values: &[Value],
    count: &Length,
    indices: &[usize],
) -> Option<i128> {
    count.evaluate(indices, &|field| match item_at(schema, values, field, indices)? {
        Value::Int(number) => Some(*number),
        _ => None,
    })
}
