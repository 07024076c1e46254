//! `gavel compare`

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::console::{Console, Status};
use super::selection::{self, Jobs, Selection};
use crate::base::{Result, files, text, units};
use crate::compare::{self, Options};
use crate::process::Cancel;
use crate::report;
use crate::workspace::Problem;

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
    /// Measure each problem for about this long
    #[arg(long, value_parser = units::parse_time, default_value = "10s")]
    time: Duration,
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

fn parse_pin(text: &str) -> Result<(String, i128), String> {
    let whole = |value: &str| {
        value.parse().ok().or_else(|| {
            value.parse::<f64>().ok().filter(|it| it.fract() == 0.0).map(|it| it as i128)
        })
    };
    let pin = text
        .split_once('=')
        .and_then(|(name, value)| Some((name.trim().to_owned(), whole(value.trim())?)));
    pin.ok_or_else(|| "write a name and a whole number, like k=10".to_owned())
}

pub fn compare(args: &Args, start: &Path, console: &Console) -> Result<()> {
    selection::by_problem(args.format == Format::Json, console, |json| {
        measure(args, start, console, json)
    });
    Ok(())
}

fn measure(args: &Args, start: &Path, console: &Console, json: &mut Vec<String>) -> Result<()> {
    let (workspace, names) = (super::open(start)?, &args.selection.solutions);
    let page = args.html.as_ref().map(|file| super::from_start(start, file));
    page.as_deref().map(require_replaceable).transpose()?;
    let ready =
        |problem: &Problem| if args.grow.is_some() { Ok(()) } else { problem.require_cases() };
    let mut problems = args.selection.load(&workspace, &args.selection.filter(), console, ready)?;
    problems.retain(|problem| !problem.select(names).is_empty());
    selection::require_work(!problems.is_empty(), console)?;
    let options = Options { time: args.time, grow: args.grow.as_deref(), pins: &args.set };
    let mut comparisons = Vec::new();
    selection::with_session(&workspace, Jobs::default(), Cancel::default(), console, |session| {
        for problem in &problems {
            let compared = compare::compare(session, problem, problem.select(names), &options);
            console.end_progress();
            session.cancel.check()?;
            let errors =
                compared.as_ref().map_or_else(|errors| errors, |comparison| &comparison.errors);
            errors.iter().for_each(|error| console.error(Some(&problem.name), error.clone()));
            let Some(comparison) =
                compared.ok().filter(|comparison| !comparison.standings.is_empty())
            else {
                continue;
            };
            console.raise(if comparison.is_as_expected() {
                Status::AsExpected
            } else {
                Status::Failed
            });
            match args.format {
                Format::Human => console.print(&report::compare::human(&comparison)),
                Format::Markdown => console.print_raw(&report::compare::markdown(&comparison)),
                Format::Json => json.push(report::compare::json(&comparison)),
            }
            comparison.warnings.iter().for_each(|warning| console.warn(warning));
            comparisons.push(comparison);
        }
        Ok(())
    })?;
    if let Some(page) = page.filter(|_| !comparisons.is_empty()) {
        files::replace(&page, report::html::page(&comparisons, &workspace.root).as_bytes())?;
        console.note(&format!("wrote {}\n", text::visible(&page.to_string_lossy())));
    }
    Ok(())
}

/// A page may replace a page, but a slip of the shell must not cost a source file.
fn require_replaceable(file: &Path) -> Result<()> {
    let is_page = file.extension().is_some_and(|extension| {
        extension.eq_ignore_ascii_case("html") || extension.eq_ignore_ascii_case("htm")
    });
    let start = || crate::base::Blob::File(file.to_owned()).slice(0, 15).unwrap_or_default();
    match file.metadata() {
        Ok(old) if !old.is_file() || old.len() > 0 && !is_page && start() != b"<!DOCTYPE html>" => {
            Err(files::already_exists(file))
        }
        _ => Ok(()),
    }
}
