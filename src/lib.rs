//! gavel is a local judge for competitive programming. Most of it is the `gavel` command; this
//! library is what a Rust variant sees: the [`Solver`] trait, the node types, and [`assert_solves`].

#![deny(unsafe_code)]
#![warn(missing_docs)]

#[cfg(not(unix))]
compile_error!("gavel needs a Unix; on Windows, use WSL");

mod base;
mod build;
mod check;
mod cli;
mod compare;
mod constraints;
mod execute;
#[cfg(test)]
mod fuzz;
mod generate;
mod import;
mod judge;
mod language;
mod model;
mod process;
mod report;
mod workspace;
// The worker's half is used only by the copy that is compiled for variants.
#[allow(dead_code)]
mod runtime;
mod stress;

pub use runtime::{ListNode, Solver, TreeNode};

/// Judges `S` on every case in a problem's folder that has an `expected`.
///
/// The solver runs inside this process, so a debugger can follow it, and no limits apply.
///
/// # Panics
///
/// With gavel's report if a case fails, and with the reason if the problem cannot be read, has no
/// such case, or has other types than `S`.
///
/// ```no_run
/// # struct Bitmask;
/// # impl gavel::Solver for Bitmask {
/// #     type Input = Vec<Vec<char>>;
/// #     type Output = bool;
/// #     fn solve(_: Self::Input) -> bool { true }
/// # }
/// gavel::assert_solves::<Bitmask>("cases/make-a-square");
/// ```
#[track_caller]
pub fn assert_solves<S: Solver>(problem_folder: impl AsRef<std::path::Path>) {
    let mut failure = None;
    let judged = judge::judge_solver::<S>(problem_folder.as_ref(), &mut |report| {
        if let Some(error) = report.errors.first() {
            failure = Some(report::error::error(error));
        } else if !report.is_as_expected() {
            failure = Some(report::run::problem(&report, &report::run::View::default()));
        }
    });

    if let Some(text) = judged.err().map(|error| report::error::error(&error)).or(failure) {
        panic!("\n{}", anstream::adapter::strip_str(&text));
    }
}

/// The `gavel` binary's own entry. It is no part of the library's interface.
#[doc(hidden)]
pub use cli::main as __main;
