//! The answer to one input.

use std::sync::Arc;

use super::Value;
use crate::base::Blob;

#[derive(Debug, Clone)]
pub enum Answer {
    /// What a function returns, or the list of what a class's calls return.
    Value(Arc<Value>),
    /// What a program prints.
    Text(Blob),
}

impl From<Value> for Answer {
    fn from(value: Value) -> Self {
        Self::Value(Arc::new(value))
    }
}
