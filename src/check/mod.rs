//! Is this answer right?

mod external;
mod matching;
mod scanner;
#[cfg(test)]
mod tests;
mod text;
mod values;

use std::sync::Arc;

pub use external::Helper;
pub use text::Spot;

use crate::base::{Blob, Context, Result};
use crate::model::{Answer, Kind, Value};
use crate::workspace::Manifest;

#[derive(Debug, Clone)]
pub enum Ruling {
    Right,
    Wrong(Mismatch),
    /// The checker failed, so nothing is known.
    Broken(String),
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

impl Mismatch {
    fn said(message: String) -> Self {
        Self { message, at: Location::Unknown, hint: None }
    }
}

/// Applies one problem's `[check]`.
pub struct Checker<'a> {
    pub manifest: &'a Manifest,
    /// The problem's own checker.
    pub helper: Option<Helper<'a>>,
    pub interactor: Option<Helper<'a>>,
}

impl Checker<'_> {
    pub fn read(&self, reply: &Blob) -> Result<Result<Answer, String>> {
        self.manifest.kind.decode_answer(reply)
    }

    /// A testlib interactor may accept the talk, and leave the answers in a file for a checker.
    /// With no checker, that file is compared with the expected answer if both have anything in them.
    pub fn check_notes(
        &self,
        input: &Blob,
        expected: Option<&Blob>,
        notes: &Blob,
    ) -> Result<Ruling> {
        let expected = expected.cloned().unwrap_or_else(|| Vec::new().into());
        if self.helper.is_none() && (expected.is_blank() || notes.is_blank()) {
            return Ok(Ruling::Right);
        }
        Ok(match self.check(input, &Answer::Text(expected), notes)? {
            Ruling::Wrong(wrong) => Ruling::Wrong(Mismatch::said(format!(
                "in the interactor's output file, {}",
                wrong.message
            ))),
            ruling => ruling,
        })
    }

    pub fn check(&self, input: &Blob, expected: &Answer, reply: &Blob) -> Result<Ruling> {
        let actual = match self.read(reply)? {
            Ok(actual) => actual,
            Err(reason) => return Ok(Ruling::Wrong(Mismatch::said(reason))),
        };
        let Manifest { kind, check, .. } = self.manifest;
        let mismatch = match (&self.helper, kind, expected, &actual) {
            (Some(checker), ..) => {
                return checker.check(kind, input, expected, &actual);
            }
            (None, Kind::Call(signature), Answer::Value(expected), Answer::Value(actual)) => {
                values::compare(signature, check, input, expected, actual)?
            }
            (None, _, Answer::Text(expected), _) => {
                text::compare(check, expected, reply).context("compare two outputs")?
            }
            _ => Some(Mismatch::said("the answer is of the wrong kind".to_owned())),
        };
        Ok(mismatch.map_or(Ruling::Right, Ruling::Wrong))
    }

    /// Compares two replies of which neither is trusted.
    pub fn agree(&self, input: &Blob, first: &Blob, second: &Blob) -> Result<Ruling> {
        if first.in_memory().is_some() && first.in_memory() == second.in_memory() {
            return Ok(Ruling::Right);
        }
        let one_way = |trusted: &Blob, other: &Blob| match self.read(trusted)? {
            Ok(trusted) => self.check(input, &trusted, other),
            Err(reason) => Ok(Ruling::Wrong(Mismatch::said(reason))),
        };
        // A checker vouches only for the answer that it is asked about, and may fail on a bad other.
        Ok(match one_way(first, second)? {
            forward @ Ruling::Wrong(_) => forward,
            forward if self.helper.is_none() => forward,
            forward => match one_way(second, first)? {
                Ruling::Right => forward,
                backward => backward,
            },
        })
    }
}
