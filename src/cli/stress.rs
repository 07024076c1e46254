//! `gavel stress`

use std::hash::BuildHasher;
use std::num::NonZeroU64;
use std::path::Path;
use std::time::Duration;

use super::console::{Console, Status};
use super::selection::{self, Jobs, Selection};
use crate::base::{Error, Result, units};
use crate::language::Profile;
use crate::process::Cancel;
use crate::report;
use crate::stress::{self, Budget, Options};
use crate::workspace::Problem;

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

pub fn stress(args: &Args, start: &Path, console: &Console) -> Result<()> {
    selection::by_problem(args.format == Format::Json, console, |json| {
        search(args, start, console, json)
    });
    Ok(())
}

fn search(args: &Args, start: &Path, console: &Console, json: &mut Vec<String>) -> Result<()> {
    let (workspace, names) = (super::open(start)?, &args.selection.solutions);
    let ready = |problem: &Problem| match names.is_empty()
        && stress::participants(problem, names).is_empty()
    {
        true => Err(Error::new(format!("every variant of `{}` is under [expect]", problem.name))
            .help("name one with -s")),
        false => stress::require_inputs(problem),
    };
    let mut problems = args.selection.load(&workspace, &args.selection.filter(), console, ready)?;
    problems.retain(|problem| !stress::participants(problem, names).is_empty());
    selection::require_work(!problems.is_empty(), console)?;
    let options = Options {
        seed: args.seed.unwrap_or_else(|| std::hash::RandomState::new().hash_one(0) % 1_000_000),
        budget: Budget {
            inputs: args.inputs.map(NonZeroU64::get),
            time: args.time.or(args.inputs.is_none().then_some(Duration::from_secs(10))),
        },
        profile: if args.checked { Profile::Checked } else { Profile::Plain },
        save: !args.no_save,
    };
    let command =
        selection::command_line("run", start) + if args.checked { " --checked" } else { "" };
    selection::with_session(&workspace, args.jobs, Cancel::default(), console, |session| {
        for problem in &problems {
            session.cancel.check()?;
            let found =
                stress::stress(session, problem, stress::participants(problem, names), options);
            console.end_progress();
            let errors = found.as_ref().map_or_else(|errors| errors, |found| &found.errors);
            errors.iter().for_each(|error| console.error(Some(&problem.name), error.clone()));
            let Ok(found) = &found else { continue };
            if found.counterexample.is_some() || !found.compile_errors.is_empty() {
                console.raise(Status::Failed);
            }
            match args.format {
                Format::Human => console.print(&report::stress::human(found, &command)),
                Format::Json => json.push(report::stress::json(found)),
            }
        }
        Ok(())
    })
}
