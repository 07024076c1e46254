//! The shape of an input, for the code that reasons about inputs or makes them.

use super::{Type, Value};
use crate::base::{Blob, Result};

/// The named, typed parts of an input. An input is then one [`Value`] for each field, in order.
///
/// It says nothing of where it came from, nor of how a solution receives the values.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct InputSchema {
    pub fields: Vec<Field>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Field {
    pub name: String,
    pub ty: Type,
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
