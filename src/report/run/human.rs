//! `--format human`: for each problem, what went wrong and a table; then a line that sums up.

use super::overview::Overview;
use super::reporter::{Printout, Reporter, RunSummary, Totals};
use super::view::View;
use super::{answers, failures, variants};
use crate::base::{text, units};
use crate::judge::ProblemReport;
use crate::report::status::ExitStatus;
use crate::report::style::{GREEN, RED, YELLOW, paint};

pub struct HumanReporter {
    view: View,
    overview: Overview,
}

impl HumanReporter {
    pub fn new(view: View) -> Self {
        Self { view, overview: Overview::default() }
    }
}

impl Reporter for HumanReporter {
    fn add(&mut self, report: &ProblemReport) -> Printout {
        self.overview.add(report);
        Printout::Styled(problem(report, &self.view))
    }

    fn finish(&mut self, summary: &RunSummary) -> Printout {
        // Where an error kept anything from running, that error is all there is to say.
        if summary.totals.solutions == 0 && summary.status == ExitStatus::Trouble {
            return Printout::Nothing;
        }

        let label = label(summary.status);
        let counts = counts(&summary.totals);
        let time = units::time(summary.elapsed);
        Printout::Styled(format!("{}{label} {counts} in {time}\n", self.overview.table()))
    }
}

/// One problem's sections, each followed by a blank line.
pub fn problem(report: &ProblemReport, view: &View) -> String {
    let mut sections = if view.quiet { Vec::new() } else { details(report, view) };
    if !report.variants.is_empty() {
        sections.push(variants::titled_table(report));
    }

    sections.iter().map(|section| format!("{section}\n")).collect()
}

fn details(report: &ProblemReport, view: &View) -> Vec<String> {
    let mut sections = answers::undisputed(report, view);
    sections.extend(answers::disagreements(report, view));
    for variant in &report.variants {
        sections.extend(failures::of_variant(report, variant, view));
    }
    sections.extend(answers::suspects(report));
    sections
}

fn label(status: ExitStatus) -> String {
    match status {
        ExitStatus::AsExpected => paint(GREEN.bold(), "ok:"),
        ExitStatus::Failed => paint(RED.bold(), "failed:"),
        ExitStatus::Trouble => paint(RED.bold(), "incomplete:"),
        ExitStatus::Interrupted => paint(YELLOW.bold(), "interrupted:"),
    }
}

fn counts(totals: &Totals) -> String {
    let solutions = text::count(totals.solutions, "solution");
    let mut parts = vec![match totals.failing {
        0 => solutions,
        failing => format!("{failing} of {solutions} not as expected"),
    }];
    if totals.disagreements > 0 {
        parts.push(text::count(totals.disagreements, "disagreement"));
    }
    parts.push(text::count(totals.results, "run"));
    parts.join(", ")
}
