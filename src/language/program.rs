//! What goes into a language's build, and what comes out.

use std::path::PathBuf;

use crate::model::Kind;
use crate::process::Command;

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub enum Profile {
    /// As the site builds it.
    #[default]
    Plain,
    /// With overflow checks, assertions and sanitizers.
    Checked,
    /// Plain, and able to time its calls and count their allocations.
    Measure,
}

/// What to build.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    /// The source file, from the workspace's root.
    pub path: &'a str,
    /// A checker, an interactor or a generator is built as [`Kind::Stdio`].
    pub kind: &'a Kind,
    pub profile: Profile,
    /// The memory limit that it will run under.
    pub memory: u64,
}

#[derive(Debug, Clone, Default)]
pub struct Program {
    /// Starts the program; for a function, its worker.
    pub command: Command,
    /// Starts a worker that runs the program in forks, which spares each case its start.
    pub server: Option<Command>,
    /// Whether its checks make it much slower and larger than it would be on the site.
    pub sanitized: bool,
    /// The user's other files that went into it.
    pub includes: Vec<PathBuf>,
    /// Where it lists the user's files that it loads or looks for as it runs, each ended by a NUL.
    pub load_log: Option<PathBuf>,
    /// What its author should know about the source, though it builds.
    pub warnings: Vec<String>,
}

impl From<Command> for Program {
    fn from(command: Command) -> Self {
        Self { command, ..Self::default() }
    }
}
