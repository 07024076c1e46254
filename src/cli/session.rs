//! Sets up what `run`, `stress` and `compare` need in order to build and run solutions.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Mutex;

use super::console::Console;
use super::start::open_workspace;
use crate::base::Result;
use crate::base::parallel::lock;
use crate::build::{self, Builder, Cache};
use crate::execute::{ProcessBackend, Progress, Session};
use crate::language::Profile;
use crate::process::{self, Cancel, Supervisor};
use crate::workspace::{Problem, Workspace};

const MOST_JOBS: usize = 256;

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Jobs {
    /// How many programs to run at once [default: the number of cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Jobs {
    pub fn count(self) -> usize {
        let jobs = self.jobs.or_else(|| std::thread::available_parallelism().ok());
        jobs.map_or(1, NonZeroUsize::get).min(MOST_JOBS)
    }
}

#[derive(clap::Args, Clone, Copy)]
pub struct SandboxFlag {
    /// Confine every build and program, for code that you do not trust
    #[arg(long)]
    sandbox: bool,
}

impl SandboxFlag {
    pub fn is_set(self) -> bool {
        self.sandbox
    }

    pub fn open_workspace(self, start: &Path) -> Result<Workspace> {
        let mut workspace = open_workspace(start)?;
        workspace.settings.sandbox |= self.sandbox;
        Ok(workspace)
    }
}

/// How to build, with or without `--checked`.
pub fn profile(checked: bool) -> Profile {
    if checked { Profile::Checked } else { Profile::Plain }
}

/// For building, where nothing is to be judged.
pub fn with_builder<T>(
    workspace: &Workspace,
    problems: &[Problem],
    work: impl FnOnce(&Builder) -> Result<T>,
) -> Result<T> {
    let cache = Cache::open()?;
    let supervisor =
        Supervisor::new(cache.scratch(), Cancel::default(), build::sandbox(workspace, problems)?);
    process::defer_interrupts();
    work(&Builder::new(workspace, &cache, &supervisor))
}

pub fn with_session<T>(
    workspace: &Workspace,
    problems: &[Problem],
    jobs: Jobs,
    cancel: Cancel,
    console: &Console,
    work: impl FnOnce(&Session) -> Result<T>,
) -> Result<T> {
    let cache = Cache::open()?;
    let supervisor =
        Supervisor::new(cache.scratch(), cancel.clone(), build::sandbox(workspace, problems)?);
    process::defer_interrupts();

    // `compare` asks for a solution's build more than once.
    let warned = Mutex::new(HashSet::new());
    let warn_once = |message: &str| {
        if lock(&warned).insert(message.to_owned()) {
            console.warn(message);
        }
    };

    let done = work(&Session {
        backend: &ProcessBackend::new(workspace, &cache, &supervisor),
        jobs: jobs.count(),
        cancel,
        scratch: cache.scratch(),
        progress: &|progress| match progress {
            Progress::Warning(message) => warn_once(message),
            progress => console.progress.update(progress),
        },
    });
    console.progress.clear();
    done
}
