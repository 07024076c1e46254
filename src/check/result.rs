//! What checking an answer finds.

use std::sync::Arc;

use crate::model::Value;

#[derive(Debug, Clone)]
pub enum CheckResult {
    Accepted,
    Wrong(Mismatch),
    /// The problem's checker or interactor failed, so nothing is known.
    CheckerFailed(String),
}

#[derive(Debug, Clone)]
pub struct Mismatch {
    pub message: String,
    pub at: Location,
    pub hint: Option<String>,
}

/// The first difference between two answers.
#[derive(Debug, Clone)]
pub enum Location {
    Unknown,
    /// Indices into both values, after sorting if their order does not matter.
    Value {
        path: Vec<usize>,
        expected: Arc<Value>,
        actual: Arc<Value>,
    },
    Text {
        expected: Spot,
        actual: Spot,
    },
}

/// A stretch of an output.
#[derive(Debug, Clone, Copy, Default)]
pub struct Spot {
    pub offset: u64,
    pub length: usize,
    /// From 1.
    pub line: u64,
    pub line_start: u64,
}

impl Mismatch {
    /// One that cannot point to a difference.
    pub(super) fn unlocated(message: String) -> Self {
        Self { message, at: Location::Unknown, hint: None }
    }
}
