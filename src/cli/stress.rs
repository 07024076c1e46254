//! `gavel stress`

use std::hash::BuildHasher;
use std::num::NonZeroU64;
use std::path::Path;
use std::time::Duration;

use super::console::Console;
use super::rerun;
use super::selection::{self, Selection};
use super::session::{self, Jobs};
use super::start::open_workspace;
use crate::base::{Error, Result, units};
use crate::process::Cancel;
use crate::report;
use crate::report::status::ExitStatus;
use crate::stress::{self, Budget, DEFAULT_TIME, Options, Origin, StressReport};
use crate::workspace::Problem;

/// A new seed is below this, so that it is easy to type.
const SEED_LIMIT: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    jobs: Jobs,
    /// Try the same inputs as an earlier search [default: a new seed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many inputs
    #[arg(long, value_name = "N")]
    inputs: Option<NonZeroU64>,
    /// Search each problem for this long [default: 10s, unless --inputs is given]
    #[arg(long, value_parser = units::parse_time)]
    time: Option<Duration>,
    /// Spend all the time on finding each variant's slowest legal input
    #[arg(long, conflicts_with_all = ["inputs", "checked"])]
    worst: bool,
    /// Build with overflow checks, debug assertions and sanitizers
    #[arg(long)]
    checked: bool,
    /// Do not add a counter-example to found.toml
    #[arg(long)]
    no_save: bool,
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
enum Format {
    Human,
    Json,
}

impl Args {
    fn options(&self) -> Options {
        let new_seed = || std::hash::RandomState::new().hash_one(0) % SEED_LIMIT;
        let default_time = if self.inputs.is_none() { Some(DEFAULT_TIME) } else { None };
        Options {
            seed: self.seed.unwrap_or_else(new_seed),
            budget: Budget {
                inputs: self.inputs.map(NonZeroU64::get),
                time: self.time.or(default_time),
            },
            profile: session::profile(self.checked),
            is_worst: self.worst,
            save: !self.no_save,
        }
    }
}

pub fn stress(args: &Args, start: &Path, console: &Console) -> Result<()> {
    // A saved case has the answer of the reference, so it needs no `--reference`.
    let command = |found: &StressReport| {
        let needs_checks = args.checked || found.origin == Some(Origin::CheckedBuild);
        rerun::command(start, needs_checks, None)
    };
    let mut json = Vec::new();
    let searched = search(args, start, console, |found| match args.format {
        Format::Human => console.print(&report::stress::human(found, &command(found))),
        Format::Json => json.push(report::stress::json(found)),
    });

    // The JSON is printed even after an error, and lists it.
    console.report_if_error(None, searched);
    if args.format == Format::Json {
        console.print_raw(&report::json::by_problem(&json, console.status(), &console.errors()));
    }
    Ok(())
}

fn search(
    args: &Args,
    start: &Path,
    console: &Console,
    mut on_report: impl FnMut(&StressReport),
) -> Result<()> {
    let workspace = open_workspace(start)?;
    let names = &args.selection.solutions;
    let filter = args.selection.filter();
    let mut problems =
        args.selection.load(&workspace, &filter, console, |it| require_ready(it, args))?;
    problems.retain(|problem| !stress::participants(problem, names).is_empty());
    selection::require_work(!problems.is_empty(), console)?;

    let options = args.options();
    session::with_session(&workspace, args.jobs, Cancel::default(), console, |session| {
        for problem in &problems {
            session.cancel.check()?;
            let solutions = stress::participants(problem, names);
            let searched = stress::stress(session, problem, solutions, options);
            console.progress.clear();

            match searched {
                Ok(found) => {
                    update_status(&found, console);
                    on_report(&found);
                }
                Err(errors) => console.problem_errors(&problem.name, &errors),
            }
        }
        Ok(())
    })
}

fn require_ready(problem: &Problem, args: &Args) -> Result<()> {
    let names = &args.selection.solutions;
    if names.is_empty() && stress::participants(problem, names).is_empty() {
        let message = format!("every variant of `{}` is under [expect]", problem.name);
        return Err(Error::new(message).help("name one with -s"));
    }
    if args.worst && problem.manifest.generator.is_some() {
        let message = format!("--worst cannot steer the `generator` of `{}`", problem.name);
        return Err(
            Error::new(message).help("make its inputs from `constraints`, or leave --worst out")
        );
    }
    stress::require_inputs(problem)
}

fn update_status(found: &StressReport, console: &Console) {
    console.problem_errors(&found.problem.name, &found.errors);
    console.warn_of_all(&found.warnings);
    if found.counterexample.is_some() || !found.compile_errors.is_empty() {
        console.raise(ExitStatus::Failed);
    }
}
