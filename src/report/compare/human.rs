//! A comparison for the terminal.

use super::summary::{Cell, Summary};
use crate::base::text;
use crate::compare::Comparison;
use crate::report::style::{BOLD, DIM, RED, indent, name};
use crate::report::table::table;

pub fn human(comparison: &Comparison) -> String {
    let summary = Summary::of(comparison);
    let title = name(BOLD, &comparison.problem.name);
    let workload = name(DIM, &summary.workload);

    let rows: Vec<Vec<String>> =
        summary.rows.iter().map(|row| row.iter().map(styled).collect()).collect();
    let mut body = table(&summary.columns, &rows) + "\n";
    for note in &summary.notes {
        body += &text::visible(note);
        body.push('\n');
    }
    format!("{title}  {workload}\n{}\n", indent(&body))
}

fn styled(cell: &Cell) -> String {
    if cell.is_failure() { name(RED.bold(), &cell.text()) } else { text::visible(&cell.text()) }
}
