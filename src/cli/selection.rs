//! What `run`, `stress` and `compare` share: the choice of problems and variants, and their loading.

use std::num::NonZeroUsize;
use std::path::Path;

use super::console::{Console, Status};
use crate::base::{Error, Result, parallel};
use crate::build::Cache;
use crate::execute::{ProcessBackend, Session};
use crate::judge::Filter;
use crate::process::{self, Cancel, Supervisor};
use crate::report::json;
use crate::workspace::{Problem, Workspace};

#[derive(clap::Args, Clone)]
pub struct Selection {
    /// The problems; all of them if none is named
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<String>,
    /// Only this variant, by its file's name or stem (repeatable)
    #[arg(short, long = "solution", value_name = "SOLUTION")]
    pub solutions: Vec<String>,
}

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Jobs {
    /// How many programs to run at once [default: the number of cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Jobs {
    pub fn count(self) -> usize {
        self.jobs
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
            .min(256)
    }
}

impl Selection {
    pub fn filter(&self) -> Filter {
        Filter { solutions: self.solutions.clone(), ..Filter::default() }
    }

    /// The problems that can be read and that are `ready`. One that is not ready is an error if it
    /// was asked for by name, and a warning otherwise.
    pub fn load(
        &self,
        workspace: &Workspace,
        filter: &Filter,
        console: &Console,
        ready: impl Fn(&Problem) -> Result<()>,
    ) -> Result<Vec<Problem>> {
        let mut names: Vec<String> = Vec::new();
        for given in &self.problems {
            names.extend(
                console
                    .settle(Some(given), workspace.resolve(given))
                    .filter(|name| !names.contains(name)),
            );
        }
        if self.problems.is_empty() {
            names = workspace.problem_names()?;
            let (errors, warnings) = workspace.strays(&names)?;
            errors.into_iter().for_each(|(name, error)| console.error(Some(&name), error));
            warnings.iter().for_each(|warning| console.warn(warning));
        }
        let loaded = parallel::map(Jobs::default().count(), &names, |name| workspace.load(name));
        let mut problems: Vec<Problem> = names
            .iter()
            .zip(loaded)
            .filter_map(|(name, problem)| console.settle(Some(name), problem))
            .collect();
        if problems.len() == names.len() && !names.is_empty() {
            filter.unmatched(&problems).into_iter().for_each(|error| console.error(None, error));
        }
        problems.retain(|problem| {
            problem.warnings.iter().for_each(|warning| console.warn(warning));
            let readiness = problem.require_solutions().and_then(|()| ready(problem));
            match readiness.clone() {
                Err(error) if self.problems.is_empty() => {
                    console.warn(&format!("{}, so it is skipped", error.message))
                }
                Err(error) => console.error(Some(&problem.name), error),
                Ok(()) => {}
            }
            readiness.is_ok()
        });
        Ok(problems)
    }
}

/// The error for a command that had nothing to do, unless another has already said why.
pub fn require_work(has_work: bool, console: &Console) -> Result<()> {
    if has_work || !console.errors().is_empty() {
        return Ok(());
    }
    Err(Error::new("there is nothing to run")
        .help("`gavel list` shows what there is, and `gavel new` adds to it"))
}

pub fn with_session<T>(
    workspace: &Workspace,
    jobs: Jobs,
    cancel: Cancel,
    console: &Console,
    work: impl FnOnce(&Session) -> Result<T>,
) -> Result<T> {
    let cache = Cache::open()?;
    let supervisor = Supervisor::new(cache.scratch(), cancel.clone());
    process::defer_interrupts();
    let done = work(&Session {
        backend: &ProcessBackend::new(workspace, &cache, &supervisor),
        jobs: jobs.count(),
        cancel,
        scratch: cache.scratch(),
        progress: &|progress| console.progress(progress),
    });
    console.end_progress();
    done
}

/// Does `work`, which gives JSON for each problem if that is wanted. The report is printed even if
/// the work fails.
pub fn by_problem(
    wants_json: bool,
    console: &Console,
    work: impl FnOnce(&mut Vec<String>) -> Result<()>,
) {
    let mut problems = Vec::new();
    console.settle(None, work(&mut problems));
    if wants_json {
        let ok = console.status() == Status::AsExpected;
        console.print_raw(&json::document(ok, &[("problems", &problems)], &console.errors()));
    }
}

/// `gavel COMMAND`, as it must be typed to find the same workspace.
pub fn command_line(command: &str, start: &Path) -> String {
    match start == Path::new(".") {
        true => format!("gavel {command}"),
        false => format!(
            "gavel -C {} {command}",
            crate::base::text::shell_word(&start.to_string_lossy())
        ),
    }
}
