//! The table of variants by problems, for problems that have the same variants.

use std::collections::BTreeSet;

use super::variants::paint_verdict;
use crate::base::text;
use crate::judge::{ProblemReport, VariantReport};
use crate::model::Verdict;
use crate::report::style::{DIM, paint, width};
use crate::report::table::{Column, table};

/// A table that is wider than this is turned on its side, if that makes it narrower.
const USUAL_WIDTH: usize = 100;

#[derive(Default)]
pub struct Overview {
    problems: Vec<String>,
    /// For each problem, its variants' names and how each did.
    outcomes: Vec<Vec<(String, Outcome)>>,
}

struct Outcome {
    cell: String,
    is_solved: bool,
}

impl Overview {
    pub fn add(&mut self, report: &ProblemReport) {
        let cases = report.plan.cases.len();
        let named =
            |variant: &VariantReport| (variant.solution.name.clone(), outcome(variant, cases));
        if !report.variants.is_empty() {
            self.problems.push(text::visible(&report.plan.problem.name));
            self.outcomes.push(report.variants.iter().map(named).collect());
        }
    }

    /// Empty unless there are several problems, and three in four cells would be filled.
    pub fn table(&self) -> String {
        let names: BTreeSet<&str> =
            self.outcomes.iter().flatten().map(|(name, _)| &**name).collect();
        let filled: usize = self.outcomes.iter().map(Vec::len).sum();
        if self.problems.len() < 2 || 4 * filled < 3 * names.len() * self.problems.len() {
            return String::new();
        }

        let mut names = Vec::from_iter(names);
        names.sort_by(|a, b| text::natural_order(a, b));
        let mut grid =
            vec![[&[String::new()], &self.problems[..], &["solved".to_owned()]].concat()];
        grid.extend(names.iter().map(|name| self.row(name)));

        let turned: Vec<Vec<String>> =
            (0..grid[0].len()).map(|at| grid.iter().map(|row| row[at].clone()).collect()).collect();
        let [upright, turned] = [grid, turned].map(|grid| with_headings(&grid));
        let widest = |table: &str| table.lines().map(width).max().unwrap_or(0);
        let is_turned = widest(&upright) > USUAL_WIDTH.max(widest(&turned));
        (if is_turned { turned } else { upright }) + "\n"
    }

    fn row(&self, name: &str) -> Vec<String> {
        let mut row = vec![text::visible(name)];
        let mut solved = 0;
        for outcomes in &self.outcomes {
            let outcome = outcomes.iter().find(|(own, _)| own == name).map(|(_, outcome)| outcome);
            solved += usize::from(outcome.is_some_and(|outcome| outcome.is_solved));
            row.push(outcome.map_or_else(|| paint(DIM, "-"), |outcome| outcome.cell.clone()));
        }

        row.push(format!("{solved}/{}", self.problems.len()));
        row
    }
}

/// The first row of `grid` has the headings.
fn with_headings(grid: &[Vec<String>]) -> String {
    let columns: Vec<Column> = grid[0].iter().map(|heading| Column::left(heading)).collect();
    table(&columns, &grid[1..])
}

/// The verdict of its first failure, as a site would give it.
fn outcome(variant: &VariantReport, cases: usize) -> Outcome {
    let verdicts = || variant.results.iter().map(|result| result.verdict);
    let verdict = match variant.compile_error {
        Some(_) => Some(Verdict::CE),
        None => (variant.surprises().next().map(|result| result.verdict))
            .or_else(|| verdicts().find(|verdict| verdict.is_failure()))
            .or_else(|| verdicts().find(|&verdict| verdict != Verdict::AC))
            .or((variant.results.len() == cases).then_some(Verdict::AC)),
    };

    let cell = match verdict {
        Some(verdict) => paint_verdict(variant.solution, verdict, verdict.name()),
        None => paint(DIM, "not run"),
    };
    Outcome { cell, is_solved: verdict == Some(Verdict::AC) }
}
