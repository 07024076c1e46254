//! The table of a workspace's problems.

use super::style::{BOLD, name};
use super::table::{Column, table};
use crate::base::text;
use crate::workspace::Problem;

const COLUMNS: [Column; 4] = [
    Column::left("problem"),
    Column::left("kind"),
    Column::right("cases"),
    Column::left("variants"),
];

/// Holds a row for each problem, so that the problems and their cases need not be kept in memory.
#[derive(Default)]
pub struct ProblemTable {
    rows: Vec<Vec<String>>,
}

impl ProblemTable {
    pub fn add(&mut self, problem: &Problem) {
        let variants: Vec<String> =
            (0..problem.solutions.len()).map(|at| variant(problem, at)).collect();
        self.rows.push(vec![
            name(BOLD, &problem.name),
            problem.kind().name().to_owned(),
            text::grouped(problem.cases.len() as u64),
            variants.join(", "),
        ]);
    }

    pub fn human(&self) -> String {
        table(&COLUMNS, &self.rows)
    }
}

/// A variant's name, with what the problem declares about it.
fn variant(problem: &Problem, at: usize) -> String {
    let solution = &problem.solutions[at];
    let mut marks = Vec::new();
    if problem.reference == Some(at) {
        marks.push("reference");
    }
    marks.extend(solution.expect.iter().map(|verdict| verdict.name()));

    let name = text::visible(&solution.name);
    if marks.is_empty() { name } else { format!("{name} ({})", marks.join(", ")) }
}
