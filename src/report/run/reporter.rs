//! What a format of `run` is given, and what it gives back.

use std::time::Duration;

use crate::judge::ProblemReport;
use crate::model::Verdict;
use crate::report::status::{ExitStatus, ReportedError};

pub trait Reporter {
    /// Takes each problem's report, in order, as soon as the problem has been judged.
    fn add(&mut self, report: &ProblemReport) -> Printout;

    /// Ends the report. This is called even if an error left nothing to judge.
    fn finish(&mut self, summary: &RunSummary) -> Printout;
}

/// What to write to stdout at once.
pub enum Printout {
    Nothing,
    /// Text for people, whose styles are stripped where they are not wanted.
    Styled(String),
    /// Text for programs, which is written as it is.
    Raw(String),
}

pub struct RunSummary {
    pub status: ExitStatus,
    pub errors: Vec<ReportedError>,
    pub totals: Totals,
    pub elapsed: Duration,
}

/// Counts over all the problems of a run.
#[derive(Default)]
pub struct Totals {
    pub solutions: usize,
    /// The solutions that were not as expected.
    pub failing: usize,
    pub disagreements: usize,
    /// One for each solution on each case.
    pub results: usize,
    /// The results that had no answer to be checked against.
    pub unchecked: usize,
}

impl Totals {
    pub fn add(&mut self, report: &ProblemReport) {
        self.solutions += report.variants.len();
        self.failing += report.variants.iter().filter(|variant| !variant.is_as_expected()).count();
        self.disagreements += report.disagreements.len();
        self.results += report.results().count();
        self.unchecked +=
            report.results().filter(|result| result.verdict == Verdict::Unchecked).count();
    }

    pub fn are_all_unchecked(&self) -> bool {
        self.results > 0 && self.unchecked == self.results
    }
}
