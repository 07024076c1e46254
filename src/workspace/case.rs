//! One input of a problem, with its answer if that is known.

use std::sync::Arc;

use crate::base::Blob;
use crate::model::{Answer, Value, packed};

#[derive(Debug, Clone)]
pub struct Case {
    pub name: String,
    /// The path of its file from the workspace's root.
    pub file: Arc<str>,
    /// The line of its `[[case]]`; `None` for a `.in` file.
    pub line: Option<usize>,
    /// A function's arguments on the wire, or a program's standard input.
    pub input: Blob,
    pub expected: Option<KeptAnswer>,
    pub note: Option<String>,
}

/// An expected answer, as it is held until it is needed.
#[derive(Debug, Clone)]
pub enum KeptAnswer {
    Whole(Answer),
    /// A [`packed`] value, since a problem may have millions of small ones.
    Packed(Blob),
}

impl KeptAnswer {
    pub(super) fn packed(value: &Value) -> Self {
        let mut bytes = Vec::new();
        packed::pack(value, &mut bytes);
        Self::Packed(bytes.into())
    }
}

impl<T: Into<Answer>> From<T> for KeptAnswer {
    fn from(answer: T) -> Self {
        Self::Whole(answer.into())
    }
}

impl Case {
    /// The expected answer.
    pub fn answer(&self) -> Option<Answer> {
        Some(match self.expected.as_ref()? {
            KeptAnswer::Whole(answer) => answer.clone(),
            KeptAnswer::Packed(bytes) => packed::unpack(&mut bytes.in_memory()?).into(),
        })
    }

    /// A case that is in no file.
    pub fn unsaved(name: &str, input: Blob) -> Self {
        Self {
            name: name.to_owned(),
            file: "".into(),
            line: None,
            input,
            expected: None,
            note: None,
        }
    }

    /// Whether `filter` is the whole name, its leading parts, or its last part.
    pub fn answers_to(&self, filter: &str) -> bool {
        let filter = filter.trim_end_matches('/');
        self.name.strip_prefix(filter).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
            || self.name.strip_suffix(filter).is_some_and(|rest| rest.ends_with('/'))
    }

    pub fn location(&self) -> String {
        self.line.map_or_else(|| self.file.to_string(), |line| format!("{}:{line}", self.file))
    }
}
