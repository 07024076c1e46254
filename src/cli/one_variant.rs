//! What `debug` and `bundle` share: they work on one variant of one problem, and on its source.

use std::path::Path;

use super::console::Console;
use super::selection::Selection;
use crate::base::{Error, Result, text};
use crate::build::{BuildFailure, Built};
use crate::judge::Filter;
use crate::report;
use crate::report::status::ExitStatus;
use crate::workspace::{Problem, Solution, Workspace};

/// `None` once the console has been told why not.
pub fn load(
    workspace: &Workspace,
    start: &Path,
    problem: &str,
    filter: &Filter,
    console: &Console,
) -> Result<Option<Problem>> {
    let problems = vec![problem.to_owned()];
    let selection = Selection { problems, solutions: filter.solutions.clone(), reference: None };
    let mut loaded = selection.load(workspace, start, filter, console, |_| Ok(()))?;
    Ok(loaded.pop().filter(|_| console.errors().is_empty()))
}

/// The one index in `chosen`.
pub fn only(problem: &Problem, chosen: &[usize]) -> Result<usize> {
    if let [only] = *chosen {
        return Ok(only);
    }

    let names: Vec<&str> = chosen.iter().map(|&at| &*problem.solutions[at].name).collect();
    let message = format!("it could be {} of `{}`", text::or_list(&names), problem.name);
    Err(Error::new(message).help("choose one with -s, or give its path"))
}

/// `None` once a compile error has been shown.
pub fn built<T>(built: Built<T>, solution: &Solution, console: &Console) -> Result<Option<T>> {
    match built {
        Ok(built) => Ok(Some(built)),
        Err(BuildFailure::Failed(error)) => Err(error),
        Err(BuildFailure::Rejected(message)) => {
            console.note(&report::compile_error(solution, &message));
            console.raise(ExitStatus::Failed);
            Ok(None)
        }
    }
}
