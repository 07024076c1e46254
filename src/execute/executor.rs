//! What can be asked of a solution.

use std::path::PathBuf;

use super::{Batch, HeapUse, Measurement, Run};
use crate::base::{Blob, Error, Located, Result};
use crate::build::Built;
use crate::check::{Checker, HelperProgram};
use crate::language::{Language, Profile};
use crate::model::Kind;
use crate::process::Limits;
use crate::runtime::protocol::{Delivery, TimedCall};
use crate::workspace::{Problem, Role, Solution};

/// Builds a problem's programs.
pub trait Backend: Sync {
    fn build_solution<'a>(
        &'a self,
        problem: &'a Problem,
        solution: &'a Solution,
        profile: Profile,
    ) -> Built<Box<dyn Executable + 'a>>;

    fn build_helper(
        &self,
        problem: &Problem,
        role: Role,
        file: &Located,
    ) -> Result<HelperProgram<'_>>;

    /// A validator of a function or a class. It is built as a solution of `kind` would be, and has
    /// a helper's limits.
    fn build_called_validator<'a>(
        &'a self,
        _problem: &Problem,
        _file: &Located,
        _kind: &Kind,
    ) -> Result<Box<dyn Executable + 'a>> {
        Err(Error::new("a validator cannot be built here"))
    }

    /// The user's other files that a problem depends on: those that went into its programs, and those
    /// that any of them has loaded so far.
    fn includes(&self, _problem: &Problem) -> Vec<PathBuf> {
        Vec::new()
    }
}

/// A solution that has been built. Threads share it.
pub trait Executable: Send + Sync {
    /// The checker is there for its interactor. A worker is started under `limits`, which also fix
    /// the size of its stack.
    fn start<'a>(
        &'a self,
        checker: &'a Checker<'a>,
        purpose: Purpose,
        limits: Limits,
    ) -> Box<dyn Executor + 'a>;

    /// The problem's limits, or more for a build that is slowed by its checks.
    fn limits(&self) -> Limits;

    /// `None` if it was not built from a source file.
    fn language(&self) -> Option<&dyn Language> {
        None
    }

    /// Whether its calls get quicker as they are repeated.
    fn has_jit(&self) -> bool {
        self.language().and_then(|language| language.worker()).is_some_and(|worker| worker.has_jit)
    }

    /// False only if it is known that nothing can outlive a call.
    fn may_keep_state(&self) -> bool {
        true
    }

    /// What the compiler has warned of, which may explain a failure.
    fn compiler_warnings(&self) -> &str {
        ""
    }

    /// What its author should know about the source.
    fn warnings(&self) -> &[String] {
        &[]
    }
}

/// What an executor is for, which decides how it uses processes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Every request is served by a fresh process.
    Judging,
    /// A function's runs all share one process, as on the site.
    JudgingInOneProcess,
    /// As for judging, but a whole program pays for its own start-up, and a function keeps the
    /// memory that it frees.
    Measuring,
    /// As for measuring, but with no JIT, and from a clean state for each request.
    Probing,
}

/// Runs one solution, one request at a time. An `Err` is gavel's failure, never the solution's.
///
/// All but `run` are for functions and classes, and make many calls in one process.
pub trait Executor {
    /// Runs the solution on one input. `expected` is only for an interactor to see.
    fn run(&mut self, input: &Blob, expected: Option<&Blob>, limits: &Limits) -> Result<Run>;

    /// Calls it on each input in turn, until one gives no answer.
    fn run_batch(
        &mut self,
        _inputs: &[Blob],
        _delivery: Delivery,
        _limits: &Limits,
    ) -> Result<Batch> {
        Err(no_worker())
    }

    /// The nanoseconds that each batch of calls takes.
    fn time(
        &mut self,
        _inputs: &[Blob],
        _timing: Timing,
        _limits: &Limits,
    ) -> Result<Measurement<u64>> {
        Err(no_worker())
    }

    /// The heap use of the call on each input.
    fn count_heap(&mut self, _inputs: &[Blob], _limits: &Limits) -> Result<Measurement<HeapUse>> {
        Err(no_worker())
    }

    /// Drops whatever process it keeps warm, so that the next request loads the program anew.
    fn restart(&mut self) {}
}

/// Which calls to time.
#[derive(Clone, Copy)]
pub struct Timing<'a> {
    pub call: TimedCall,
    /// For each call, the position of its input.
    pub order: &'a [u32],
    /// How many calls are made between two readings of the clock.
    pub batch: usize,
}

fn no_worker() -> Error {
    Error::new("this solution can be run only on one input at a time")
}
