//! `gavel compare`

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::console::Console;
use super::selection::{self, Selection};
use super::session::{self, Jobs, SandboxFlag};
use super::start::from_start;
use crate::base::{Blob, Result, files, text, units};
use crate::compare::{self, Basis, Comparison, Options};
use crate::execute::Session;
use crate::process::Cancel;
use crate::report;
use crate::report::status::ExitStatus;
use crate::workspace::{Problem, Workspace};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Grow this size, like n or nums.length, through the range that the constraints allow
    #[arg(long, value_name = "NAME")]
    grow: Option<String>,
    /// Pin another size or number while one grows (repeatable)
    #[arg(long, value_name = "NAME=VALUE", requires = "grow", value_parser = parse_pin)]
    set: Vec<(String, i128)>,
    /// Search for each variant's slowest legal input, and rank on those
    #[arg(long, conflicts_with = "grow")]
    worst: bool,
    /// Measure each problem for about this long
    #[arg(long, value_parser = units::parse_time, default_value = "10s")]
    time: Duration,
    #[command(flatten)]
    sandbox: SandboxFlag,
    /// Also write the report as one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
enum Format {
    Human,
    Json,
    Markdown,
}

impl Args {
    fn basis(&self) -> Basis<'_> {
        match &self.grow {
            Some(name) => Basis::Growth { name, pins: &self.set },
            None if self.worst => Basis::Worst,
            None => Basis::Cases,
        }
    }
}

fn parse_pin(text: &str) -> Result<(String, i128), &'static str> {
    const ADVICE: &str = "write a name and a whole number, like k=10";

    let (name, value) = text.split_once('=').ok_or(ADVICE)?;
    let value = parse_whole_number(value.trim()).ok_or(ADVICE)?;
    Ok((name.trim().to_owned(), value))
}

/// Takes `1e5` as well as `100000`.
fn parse_whole_number(text: &str) -> Option<i128> {
    if let Ok(number) = text.parse() {
        return Some(number);
    }
    let number: f64 = text.parse().ok()?;
    (number.fract() == 0.0).then_some(number as i128)
}

pub fn compare(args: &Args, start: &Path, console: &Console) -> Result<()> {
    let mut json = Vec::new();
    let measured = measure_all(args, start, console, |comparison| match args.format {
        Format::Human => console.print(&report::compare::human(comparison)),
        Format::Markdown => console.print_raw(&report::compare::markdown(comparison)),
        Format::Json => json.push(report::compare::json(comparison)),
    });

    // The JSON is printed even after an error, and lists it.
    console.report_if_error(None, measured);
    if args.format == Format::Json {
        console.print_raw(&report::json::by_problem(&json, console.status(), &console.errors()));
    }
    Ok(())
}

fn measure_all(
    args: &Args,
    start: &Path,
    console: &Console,
    mut on_comparison: impl FnMut(&Comparison),
) -> Result<()> {
    let workspace = args.sandbox.open_workspace(start)?;
    let page = args.html.as_ref().map(|file| from_start(start, file));
    if let Some(page) = &page {
        require_replaceable(page)?;
    }
    let problems = load(args, &workspace, start, console)?;

    let mut comparisons = Vec::new();
    session::with_session(
        &workspace,
        &problems,
        Jobs::default(),
        Cancel::default(),
        console,
        |session| {
            for problem in &problems {
                if let Some(comparison) = measure(args, session, problem, console)? {
                    on_comparison(&comparison);
                    console.warn_of_all(&comparison.warnings);
                    comparisons.push(comparison);
                }
            }
            Ok(())
        },
    )?;

    if let Some(page) = &page
        && !comparisons.is_empty()
    {
        files::replace(page, report::compare::page(&comparisons, &workspace.root).as_bytes())?;
        console.note(&format!("wrote {}\n", text::visible(&page.to_string_lossy())));
    }
    Ok(())
}

fn load(
    args: &Args,
    workspace: &Workspace,
    start: &Path,
    console: &Console,
) -> Result<Vec<Problem>> {
    // Where the inputs are generated, a problem needs no cases.
    let require_ready = |problem: &Problem| match args.basis() {
        Basis::Cases => problem.require_cases(),
        Basis::Growth { .. } | Basis::Worst => Ok(()),
    };
    let filter = args.selection.filter();
    let mut problems = args.selection.load(workspace, start, &filter, console, require_ready)?;

    problems.retain(|problem| !problem.select(&args.selection.solutions).is_empty());
    selection::require_work(!problems.is_empty(), console)?;
    Ok(problems)
}

/// One problem's comparison, or `None` if its errors, which go to the console, left nothing to show.
fn measure<'a>(
    args: &Args,
    session: &Session,
    problem: &'a Problem,
    console: &Console,
) -> Result<Option<Comparison<'a>>> {
    let options = Options { time: args.time, basis: args.basis() };
    let solutions = problem.select(&args.selection.solutions);
    let compared = compare::compare(session, problem, solutions, &options);
    console.progress.clear();
    session.cancel.check()?;

    let comparison = match compared {
        Ok(comparison) => comparison,
        Err(errors) => {
            console.problem_errors(&problem.name, &errors);
            return Ok(None);
        }
    };
    console.problem_errors(&problem.name, &comparison.errors);
    if comparison.standings.is_empty() {
        return Ok(None);
    }

    if !comparison.is_as_expected() {
        console.raise(ExitStatus::Failed);
    }
    Ok(Some(comparison))
}

/// `--html` may replace a page or an empty file. It refuses any other, since a mistyped command
/// must not overwrite a source file.
fn require_replaceable(file: &Path) -> Result<()> {
    let Ok(existing) = file.metadata() else { return Ok(()) };
    if existing.is_file() && (existing.len() == 0 || is_page(file)) {
        return Ok(());
    }
    Err(files::already_exists(file))
}

fn is_page(file: &Path) -> bool {
    const DOCTYPE: &[u8] = b"<!DOCTYPE html>";

    let extension = file.extension().unwrap_or_default();
    if extension.eq_ignore_ascii_case("html") || extension.eq_ignore_ascii_case("htm") {
        return true;
    }
    Blob::File(file.to_owned()).slice(0, DOCTYPE.len() as u64).is_ok_and(|start| start == DOCTYPE)
}
