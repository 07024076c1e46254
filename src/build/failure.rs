//! Why a build gave no program.

use crate::base::{Error, Result};

/// Why there is no program.
#[derive(Debug, Clone)]
pub enum BuildFailure {
    /// The source is at fault, as this message says.
    Rejected(String),
    Failed(Error),
}

impl From<Error> for BuildFailure {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl BuildFailure {
    /// The error, where the source was not a solution's and so gets no verdict.
    pub fn blame(self, subject: &str) -> Error {
        match self {
            Self::Rejected(message) => Error::new(format!("{subject} does not build:\n{message}")),
            Self::Failed(error) => error,
        }
    }
}

pub type Built<T> = Result<T, BuildFailure>;
