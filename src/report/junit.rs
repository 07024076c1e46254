//! `--format junit`: a suite for each variant, and a failure for whatever fails the run.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::json::Blamed;
use crate::base::text::visible_lines;
use crate::judge::ProblemReport;
use crate::model::Verdict;

pub struct Junit(Report);

impl Default for Junit {
    fn default() -> Self {
        Self(Report::new("gavel"))
    }
}

/// Text that XML can hold.
fn safe(text: &str) -> String {
    visible_lines(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn failure(kind: NonSuccessKind, label: &str, message: &str) -> TestCaseStatus {
    let (mut status, message) = (TestCaseStatus::non_success(kind), safe(message));
    status
        .set_type(label)
        .set_message(format!("{label}: {}", message.lines().next().unwrap_or_default()))
        .set_description(message);
    status
}

impl Junit {
    fn add_suite(&mut self, name: &str, cases: Vec<TestCase>) {
        let mut suite = TestSuite::new(safe(name));
        suite.set_time(cases.iter().filter_map(|case| case.time).sum());
        for mut case in cases {
            case.set_classname(safe(name));
            suite.add_test_case(case);
        }
        self.0.add_test_suite(suite);
    }

    pub fn add(&mut self, report: &ProblemReport) {
        let problem = report.plan.problem;
        for variant in &report.variants {
            let mut cases = Vec::new();
            if let Some(message) = &variant.compile_error {
                let failed = variant
                    .fails_to_build()
                    .then(|| failure(NonSuccessKind::Failure, "CE", message));
                cases.push(TestCase::new("build", failed.unwrap_or_else(TestCaseStatus::success)));
            }
            for result in &variant.results {
                let is_among = |cases: &[usize]| cases.binary_search(&result.case).is_ok();
                let doubt = if is_among(&report.suspects) {
                    "\nthe case is suspect: the variants all give this answer"
                } else {
                    ""
                };
                let status = match result.verdict {
                    Verdict::Unchecked if is_among(&report.disagreements) => failure(
                        NonSuccessKind::Failure,
                        "disagreement",
                        "the variants differ, and the case has no answer",
                    ),
                    Verdict::Unchecked => TestCaseStatus::skipped(),
                    Verdict::JE => failure(NonSuccessKind::Error, "JE", &result.whole_message()),
                    verdict if variant.solution.admits(verdict) => TestCaseStatus::success(),
                    verdict => failure(
                        NonSuccessKind::Failure,
                        verdict.name(),
                        &(result.whole_message() + doubt),
                    ),
                };
                let mut case = TestCase::new(safe(&problem.cases[result.case].name), status);
                case.set_time(result.usage.cpu);
                if let Some(detail) =
                    result.detail.as_ref().filter(|detail| !detail.prints.is_empty())
                {
                    case.set_system_err(safe(&detail.prints));
                }
                cases.push(case);
            }
            let unmet = failure(
                NonSuccessKind::Failure,
                "expect",
                "no case gives the verdict that [expect] declares",
            );
            cases.extend(variant.falls_short_of_expect().then(|| TestCase::new("[expect]", unmet)));
            self.add_suite(&format!("{}/{}", problem.name, variant.solution.name), cases);
        }
    }

    pub fn finish(mut self, errors: &[Blamed]) -> String {
        let case = |(problem, error): &Blamed| {
            TestCase::new(
                safe(problem.as_deref().unwrap_or("workspace")),
                failure(NonSuccessKind::Error, "error", &error.to_string()),
            )
        };
        if !errors.is_empty() {
            self.add_suite("gavel", errors.iter().map(case).collect());
        }
        self.0.to_string().unwrap_or_default()
    }
}
