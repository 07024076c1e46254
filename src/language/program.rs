//! What goes into a language's build, and what comes out.

use std::path::PathBuf;

use crate::build::Builder;
use crate::model::Kind;
use crate::process::{Command, RuntimeShare};
use crate::workspace::settings::Toolchain;
use crate::workspace::{Problem, Solution};

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub enum Profile {
    /// As the site builds it.
    #[default]
    Plain,
    /// With overflow checks, assertions and sanitizers.
    Checked,
    /// Plain, and able to time its calls and count their allocations.
    Measure,
    /// With debug information and no optimisation, for one run on a file that it is given.
    Debug,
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
    /// Whether to leave out those of the user's flags that a site would not have.
    pub is_submitted: bool,
    /// Whether it is one of a problem's own programs.
    pub is_helper: bool,
}

impl<'a> Target<'a> {
    pub fn of(problem: &'a Problem, solution: &'a Solution, profile: Profile) -> Self {
        let memory = problem.manifest.limits.memory;
        let is_submitted = solution.is_submitted;
        Self {
            path: &solution.path,
            kind: problem.kind(),
            profile,
            memory,
            is_submitted,
            is_helper: false,
        }
    }

    /// The table of the language with this key, as it applies to this build.
    pub fn toolchain(self, builder: &Builder, key: &str) -> Toolchain {
        let mut toolchain = builder.workspace.settings.toolchain(key).clone();
        if self.is_submitted {
            // Each site offers a choice of these.
            toolchain
                .flags
                .retain(|flag| flag.starts_with("-std") || flag.starts_with("--edition="));
        }
        toolchain
    }
}

/// A variant as one file that needs no other of the user's.
#[derive(Default)]
pub struct Bundle {
    pub text: String,
    /// What may keep a site from taking it.
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Program {
    /// Starts the program; for a function, its worker.
    pub command: Command,
    /// Starts a worker that runs the program in forks, which spares each case its start.
    pub server: Option<Command>,
    /// Whether its worker starts no process for a request, as one that cannot fork may not. It then does
    /// the work itself, from a clean state, and reports that it stayed; or that it ended, if it cannot go on.
    pub is_resident: bool,
    /// For a language with a JIT: starts a worker that has none, unless nothing can outlive a call.
    pub without_jit: Option<Command>,
    /// What its runtime takes, which is not held against it.
    pub runtime: RuntimeShare,
    /// Whether its checks make it much slower and larger than it would be on the site.
    pub sanitized: bool,
    /// The user's other files that went into it.
    pub includes: Vec<PathBuf>,
    /// Where it lists the user's files that it loads or looks for as it runs, each ended by a NUL.
    pub load_log: Option<PathBuf>,
    /// What its author should know about the source, though it builds.
    pub warnings: Vec<String>,
    /// What the compiler said of the source, to be shown if the program fails.
    pub compiler_warnings: String,
}

impl From<Command> for Program {
    fn from(command: Command) -> Self {
        Self { command, ..Self::default() }
    }
}
