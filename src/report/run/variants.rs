//! The table of a problem's variants, with their verdicts, time and memory.

use std::collections::BTreeMap;

use crate::base::{text, units};
use crate::judge::{ProblemReport, VariantReport};
use crate::model::Verdict;
use crate::report::style::{self, BOLD, DIM, RED, indent, name, paint};
use crate::report::table::{Column, table};
use crate::workspace::{Problem, Solution};

const COLUMNS: [Column; 5] = [
    Column::left("solution"),
    Column::left("verdict"),
    Column::right("passed"),
    Column::right("slowest"),
    Column::right("memory"),
];

pub fn titled_table(report: &ProblemReport) -> String {
    let title = name(BOLD, &report.plan.problem.name);
    let cases = paint(DIM, text::count(report.plan.cases.len(), "case"));
    let rows: Vec<_> = report.variants.iter().map(|variant| row(report, variant)).collect();
    format!("{title}  {cases}\n{}", indent(&table(&COLUMNS, &rows)))
}

fn row(report: &ProblemReport, variant: &VariantReport) -> Vec<String> {
    let name = text::visible(&variant.solution.name);
    if variant.compile_error.is_some() {
        return vec![name, paint_verdict(variant.solution, Verdict::CE, Verdict::CE.name())];
    }

    let cases = report.plan.cases.len();
    let passed = variant.results.iter().filter(|result| result.verdict == Verdict::AC).count();
    vec![
        name,
        verdicts(variant, cases),
        format!("{passed}/{cases}"),
        slowest_time(report.plan.problem, variant),
        peak_memory(variant),
    ]
}

/// How many of the `cases` got each verdict other than AC, or just `AC` if all of them passed.
fn verdicts(variant: &VariantReport, cases: usize) -> String {
    let mut counts: BTreeMap<Verdict, usize> = BTreeMap::new();
    for result in &variant.results {
        *counts.entry(result.verdict).or_default() += 1;
    }
    counts.remove(&Verdict::AC);

    let mut parts = Vec::new();
    for (verdict, count) in counts {
        parts.push(paint_verdict(variant.solution, verdict, &format!("{count} {verdict}")));
    }
    let not_run = cases - variant.results.len();
    if not_run > 0 {
        parts.push(paint(DIM, format!("{not_run} not run")));
    }
    if parts.is_empty() {
        parts.push(paint(style::of_verdict(Verdict::AC), Verdict::AC));
    }
    if variant.falls_short_of_expect() {
        parts.push(paint(RED.bold(), "not as declared"));
    }
    parts.join(", ")
}

/// A verdict that `[expect]` declares is no cause for alarm, and so gets no colour.
pub fn paint_verdict(solution: &Solution, verdict: Verdict, text: &str) -> String {
    if solution.expect.contains(&verdict) {
        format!("{text} {}", paint(DIM, "(declared)"))
    } else {
        paint(style::of_verdict(verdict), text)
    }
}

fn slowest_time(problem: &Problem, variant: &VariantReport) -> String {
    let slowest = variant.results.iter().map(|result| result.usage).max_by_key(|usage| usage.cpu);
    let Some(usage) = slowest else { return String::new() };

    let time = units::time(usage.cpu);
    let is_lower_bound = usage.stopped && usage.cpu > problem.manifest.limits.time;
    if is_lower_bound { format!("> {time}") } else { time }
}

fn peak_memory(variant: &VariantReport) -> String {
    match variant.results.iter().map(|result| result.usage.memory_kib).max() {
        None | Some(0) => String::new(),
        Some(kib) => units::size(kib << 10),
    }
}
