//! `--format junit`: a suite for each variant, and a failure for whatever fails the run.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::reporter::{Printout, Reporter, RunSummary};
use crate::base::text::visible_lines;
use crate::judge::{CaseResult, ProblemReport, VariantReport};
use crate::model::Verdict;
use crate::report::status::ReportedError;
use crate::workspace::Solution;

pub struct JunitReporter {
    xml: Report,
}

impl Default for JunitReporter {
    fn default() -> Self {
        Self { xml: Report::new("gavel") }
    }
}

impl Reporter for JunitReporter {
    fn add(&mut self, report: &ProblemReport) -> Printout {
        for variant in &report.variants {
            let (problem, solution) = (&report.plan.problem.name, &variant.solution.name);
            let name = format!("{problem}/{solution}");
            let class = class_name(problem, solution);
            self.xml.add_test_suite(suite(&name, &class, variant_tests(report, variant)));
        }
        Printout::Nothing
    }

    fn finish(&mut self, summary: &RunSummary) -> Printout {
        if !summary.errors.is_empty() {
            let tests = summary.errors.iter().map(error_test).collect();
            self.xml.add_test_suite(suite("gavel", "gavel", tests));
        }
        Printout::Raw(self.xml.to_string().unwrap_or_default())
    }
}

/// Readers take what follows the last dot for the class, and the rest for its package. So `p/ok.py`
/// is `p.ok_py`. Any other dot becomes one that only looks like it, to keep two names apart.
fn class_name(problem: &str, solution: &str) -> String {
    let (stem, extension) = solution.rsplit_once('.').unwrap_or((solution, ""));
    format!("{problem}.{}_{extension}", stem.replace('.', "\u{2024}"))
}

fn suite(name: &str, class: &str, tests: Vec<TestCase>) -> TestSuite {
    let mut suite = TestSuite::new(safe(name));
    suite.set_time(tests.iter().filter_map(|test| test.time).sum());
    for mut test in tests {
        test.set_classname(safe(class));
        suite.add_test_case(test);
    }
    suite
}

fn variant_tests(report: &ProblemReport, variant: &VariantReport) -> Vec<TestCase> {
    let mut tests = Vec::new();
    if let Some(message) = &variant.compile_error {
        let status = if variant.fails_to_build() {
            failure("CE", message)
        } else {
            TestCaseStatus::success()
        };
        tests.push(TestCase::new("build", status));
    }

    for result in &variant.results {
        tests.push(case_test(report, variant.solution, result));
    }

    if variant.falls_short_of_expect() {
        let status = failure("expect", "no case gives the verdict that [expect] declares");
        tests.push(TestCase::new("[expect]", status));
    }
    tests
}

fn case_test(report: &ProblemReport, solution: &Solution, result: &CaseResult) -> TestCase {
    let name = &report.plan.problem.cases[result.case].name;
    let mut test = TestCase::new(safe(name), case_status(report, solution, result));
    test.set_time(result.usage.cpu);
    if let Some(detail) = &result.detail
        && !detail.prints.is_empty()
    {
        test.set_system_err(safe(&detail.prints));
    }
    test
}

fn case_status(report: &ProblemReport, solution: &Solution, result: &CaseResult) -> TestCaseStatus {
    match result.verdict {
        Verdict::Unchecked if report.disagreements.binary_search(&result.case).is_ok() => {
            failure("disagreement", "the variants differ, and the case has no answer")
        }
        Verdict::Unchecked => TestCaseStatus::skipped(),
        Verdict::JE => non_success(NonSuccessKind::Error, "JE", &result.whole_message()),
        verdict if solution.admits(verdict) => TestCaseStatus::success(),
        verdict => {
            let mut message = result.whole_message();
            if report.is_suspect(result.case) {
                message += "\nthe case is suspect: the variants all give this answer";
            }
            failure(verdict.name(), &message)
        }
    }
}

fn error_test(ReportedError { problem, error }: &ReportedError) -> TestCase {
    let name = safe(problem.as_deref().unwrap_or("workspace"));
    TestCase::new(name, non_success(NonSuccessKind::Error, "error", &error.to_string()))
}

fn failure(label: &str, message: &str) -> TestCaseStatus {
    non_success(NonSuccessKind::Failure, label, message)
}

fn non_success(kind: NonSuccessKind, label: &str, message: &str) -> TestCaseStatus {
    let message = safe(message);
    let first_line = message.lines().next().unwrap_or_default();

    let mut status = TestCaseStatus::non_success(kind);
    status.set_type(label).set_message(format!("{label}: {first_line}")).set_description(message);
    status
}

/// Text that XML can hold.
fn safe(text: &str) -> String {
    visible_lines(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
