//! A comparison as the table that the terminal, Markdown and the page all show.

use super::notes::notes;
use crate::base::text::{self, grouped};
use crate::base::units::{self, nanos};
use crate::compare::{Comparison, Standing};
use crate::model::Verdict;
use crate::report::table::Column;

/// From this ratio on, decimals are left out.
const LARGE_RATIO: f64 = 99.5;
/// The range of fewer samples holds the true median less than 95 times in 100.
const FEWEST_FOR_INTERVAL: usize = 6;

/// Plain text, which each format must make safe in its own way.
pub struct Summary {
    /// What was measured, like `on 12 cases`.
    pub workload: String,
    pub columns: Vec<Column<'static>>,
    /// A row may have fewer cells than there are columns.
    pub rows: Vec<Vec<Cell>>,
    pub notes: Vec<String>,
}

pub enum Cell {
    Text(String),
    /// A figure that is not known.
    Missing,
    /// Stands in place of the figures of a variant that has no rank.
    Failure(Verdict),
}

impl Summary {
    pub fn of(comparison: &Comparison) -> Self {
        Self {
            workload: workload(comparison),
            columns: columns(comparison),
            rows: comparison.standings.iter().map(|standing| row(comparison, standing)).collect(),
            notes: notes(comparison),
        }
    }
}

impl Cell {
    pub fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Missing => "-".to_owned(),
            Self::Failure(verdict) => format!("fails: {verdict}"),
        }
    }

    pub fn is_failure(&self) -> bool {
        matches!(self, Self::Failure(_))
    }

    fn figure(text: Option<String>) -> Self {
        text.map_or(Self::Missing, Self::Text)
    }
}

fn workload(comparison: &Comparison) -> String {
    if comparison.is_on_slowest {
        return "on the slowest input found for each".to_owned();
    }
    let Some(sweep) = &comparison.sweep else {
        return format!("on {}", text::count(comparison.problem.cases.len(), "case"));
    };

    let mut sizes = vec![format!("{} = {}", sweep.name, grouped(sweep.reached))];
    sizes.extend_from_slice(&sweep.alongside);
    format!("at {}", sizes.join(", "))
}

fn columns(comparison: &Comparison) -> Vec<Column<'static>> {
    let is_call = comparison.problem.kind().is_call();
    let mut columns = vec![
        Column::right("rank"),
        Column::left("solution"),
        Column::right(if is_call { "per call" } else { "per run" }),
        Column::right("95% interval"),
        Column::right("ratio"),
        Column::right(if is_call { "peak heap" } else { "peak memory" }),
    ];
    if is_call {
        columns.push(Column::right("allocs"));
    }
    if comparison.sweep.is_some() {
        columns.extend([Column::right("slope"), Column::left("growth")]);
    }
    columns
}

fn row(comparison: &Comparison, standing: &Standing) -> Vec<Cell> {
    let mut row =
        vec![Cell::figure(rank(comparison, standing)), Cell::Text(standing.solution.name.clone())];
    if let Some((verdict, _)) = standing.failure {
        row.push(Cell::Failure(verdict));
        return row;
    }
    if standing.unfair.is_some() {
        row.push(Cell::Text("keeps state".to_owned()));
        return row;
    }

    row.push(Cell::figure(median(standing)));
    row.push(Cell::figure(interval(standing)));
    row.push(Cell::figure(ratio(standing, &comparison.standings[0])));
    row.push(Cell::figure(standing.peak_bytes.map(units::size)));
    if comparison.problem.kind().is_call() {
        row.push(Cell::figure(standing.allocations.map(allocations)));
    }
    if let Some(fit) = &standing.fit {
        row.push(Cell::figure(fit.slope.map(|slope| format!("{slope:.2}"))));
        row.push(Cell::Text(fit.label.clone()));
    }
    row
}

fn rank(comparison: &Comparison, standing: &Standing) -> Option<String> {
    let rank = standing.rank?;
    let sharing = comparison.standings.iter().filter(|other| other.rank == Some(rank)).count();
    Some(if sharing > 1 { format!("={rank}") } else { rank.to_string() })
}

fn median(standing: &Standing) -> Option<String> {
    Some(format!("{}{}", lower_bound_sign(standing), nanos(standing.time?.median)))
}

fn interval(standing: &Standing) -> Option<String> {
    let time = standing.time.filter(|time| time.low < time.high)?;
    let ends = outer_ends(time.low, time.high);
    Some(match standing.samples {
        few @ ..FEWEST_FOR_INTERVAL => format!("{ends} (range of {few})"),
        _ => ends,
    })
}

/// Rounded outwards to the digits that are shown, so that a narrow interval does not print as a point.
fn outer_ends(low: f64, high: f64) -> String {
    let last_digit = |nanos: f64| 10_f64.powf(nanos.max(1.0).log10().floor() - 2.0);
    let low = (low / last_digit(low)).floor() * last_digit(low);
    let high = (high / last_digit(high)).ceil() * last_digit(high);
    format!("{} to {}", nanos(low), nanos(high))
}

/// How many times slower it is than the `best`.
fn ratio(standing: &Standing, best: &Standing) -> Option<String> {
    if best.stopped.is_some() {
        return None;
    }

    let ratio = standing.time?.median / best.time?.median;
    let number = if ratio < LARGE_RATIO { format!("{ratio:.2}") } else { grouped(ratio as u64) };
    Some(format!("{}{number}x", lower_bound_sign(standing)))
}

/// A variant that was stopped at a limit would have taken longer than was measured.
fn lower_bound_sign(standing: &Standing) -> &'static str {
    if standing.stopped.is_some() { "> " } else { "" }
}

fn allocations(mean: f64) -> String {
    if mean < 10.0 && mean.fract() > 0.0 { format!("{mean:.1}") } else { grouped(mean as u64) }
}

#[test]
fn a_narrow_interval_keeps_two_ends() {
    assert_eq!(outer_ends(1_231_000.0, 1_232_000.0), "1.23 ms to 1.24 ms");
    assert_eq!(outer_ends(999.6, 999.8), "999 ns to 1 µs");
    assert_eq!(outer_ends(0.501, 0.502), "0.50 ns to 0.51 ns");
}
