//! Asks a built solution for answers, times or heap use, and turns its reply into a verdict.
//!
//! `run`, `stress` and `compare` reach solutions only through three traits: a [`Backend`] builds an
//! [`Executable`], from which each thread starts an [`Executor`] of its own. The commands use
//! [`ProcessBackend`], `assert_solves` uses [`InProcessBackend`], and tests use `fake`.

mod executor;
#[cfg(test)]
pub mod fake;
mod fault;
pub mod frames;
mod gate;
mod harnessed;
mod in_process;
mod interaction;
mod process_backend;
mod process_executor;
mod reply;
mod session;
mod validator;
mod verdict;

pub use executor::{Backend, Executable, Executor, Purpose, Timing};
pub use fault::Fault;
pub use gate::Gate;
pub use in_process::InProcessBackend;
pub use process_backend::ProcessBackend;
pub use reply::{Batch, HeapUse, Measurement, Reply, Run};
pub use session::{PreparedProblem, Progress, Runnable, Session};
pub use validator::{RunningValidator, Validator};
pub use verdict::{Detail, Expected, Outcome, decide, settle_checker_failures};
