//! `gavel stress`

use std::hash::BuildHasher;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::console::Console;
use super::selection::{self, Selection};
use super::session::{self, Jobs, SandboxFlag};

use super::{rerun, watch};
use crate::base::{Error, Result, units};
use crate::process::Cancel;
use crate::report;
use crate::report::status::ExitStatus;
use crate::stress::{self, Budget, DEFAULT_TIME, Options, Origin, StressReport};
use crate::workspace::Problem;

/// A new seed is below this, so that it is easy to type.
const SEED_LIMIT: u64 = 1_000_000;

#[derive(clap::Args, Clone)]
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
    #[command(flatten)]
    sandbox: SandboxFlag,
    /// Do not add a counter-example to found.toml
    #[arg(long)]
    no_save: bool,
    /// Search again whenever a file is saved
    #[arg(long)]
    watch: bool,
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
    if !args.watch {
        Search { args, start, cancel: &Cancel::default(), console }.run_and_report(|_, _| ());
        return Ok(());
    }

    watch::watch(&args.selection, start, Some("found.toml"), |turn| {
        let mut args = args.clone();
        // `-s` and `--reference` may be meant for another problem than the one that has changed.
        let is_plain = args.selection.solutions.is_empty() && args.selection.reference.is_none();
        match watch::narrow::problems(turn) {
            Some(problems) if problems.is_empty() => return,
            Some(problems) if is_plain => args.selection.problems = problems,
            _ => {}
        }

        let search = Search { args: &args, start, cancel: turn.cancel, console: turn.console };
        search.run_and_report(|problem, includes| turn.depend_on(problem, includes));
    })
}

struct Search<'a> {
    args: &'a Args,
    start: &'a Path,
    cancel: &'a Cancel,
    console: &'a Console,
}

impl Search<'_> {
    /// `observe` is told of the user's other files that went into each problem.
    fn run_and_report(&self, observe: impl FnMut(&Problem, &[PathBuf])) {
        let Self { args, start, console, .. } = *self;
        // A saved case has the answer of the reference, so it needs no `--reference`.
        let command = |found: &StressReport| {
            let needs_checks = args.checked || found.origin == Some(Origin::CheckedBuild);
            rerun::command(start, needs_checks, args.sandbox, None)
        };

        let mut json = Vec::new();
        let searched = self.run(observe, |found| match args.format {
            Format::Human => console.print(&report::stress::human(found, &command(found))),
            Format::Json => json.push(report::stress::json(found)),
        });

        // The JSON is printed even after an error, and lists it.
        console.report_if_error(None, searched);
        if args.format == Format::Json && !console.is_stale(self.cancel) {
            console.print_raw(&report::json::by_problem(
                &json,
                console.status(),
                &console.errors(),
            ));
        }
    }

    fn run(
        &self,
        mut observe: impl FnMut(&Problem, &[PathBuf]),
        mut on_report: impl FnMut(&StressReport),
    ) -> Result<()> {
        let Self { args, start, cancel, console } = *self;
        let workspace = args.sandbox.open_workspace(start)?;
        let names = &args.selection.solutions;
        let filter = args.selection.filter();
        let mut problems = args
            .selection
            .load(&workspace, start, &filter, console, |it| require_ready(it, args))?;
        problems.retain(|problem| !stress::participants(problem, names).is_empty());
        selection::require_work(!problems.is_empty(), console)?;

        let options = args.options();
        session::with_session(
            &workspace,
            &problems,
            args.jobs,
            cancel.clone(),
            console,
            |session| {
                for problem in &problems {
                    session.cancel.check()?;
                    let solutions = stress::participants(problem, names);
                    let searched = stress::stress(session, problem, solutions, options);
                    console.progress.clear();
                    observe(problem, &session.backend.includes(problem));

                    match searched {
                        Ok(_) if console.is_stale(cancel) => {}
                        Ok(found) => {
                            update_status(&found, console);
                            on_report(&found);
                        }
                        Err(errors) => console.problem_errors(&problem.name, &errors),
                    }
                }
                Ok(())
            },
        )
    }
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
