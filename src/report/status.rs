//! How a command went as a whole.

use crate::base::Error;

/// Exit codes. Where several apply, the highest wins.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum ExitStatus {
    #[default]
    AsExpected = 0,
    /// A solution did not do what was expected of it.
    Failed = 1,
    /// gavel could not do all of its job.
    Trouble = 2,
    Interrupted = 130,
}

/// An error that a command met on its way.
#[derive(Debug, Clone, PartialEq)]
pub struct ReportedError {
    /// The problem that it stopped, if it stopped only one.
    pub problem: Option<String>,
    pub error: Error,
}
