//! `--format json`: a result for each solution on each case, and lists of what else failed the run.

use serde_json::{Value as Json, json};

use super::reporter::{Printout, Reporter, RunSummary};
use crate::judge::{CaseResult, ProblemReport, VariantReport};
use crate::model::Verdict;
use crate::report;
use crate::workspace::{Problem, Solution};

/// An answer of more bytes than this is reported as null.
const LARGEST_ANSWER: u64 = 64 << 10;

/// Each list holds its items as JSON text.
#[derive(Default)]
pub struct JsonReporter {
    results: Vec<String>,
    suspect_cases: Vec<String>,
    disagreements: Vec<String>,
    unmet_expectations: Vec<String>,
}

impl Reporter for JsonReporter {
    fn add(&mut self, report: &ProblemReport) -> Printout {
        let problem = report.plan.problem;
        for variant in &report.variants {
            self.add_variant(problem, variant);
        }

        let case = |&at: &usize| {
            json!({"problem": problem.name, "case": problem.cases[at].name}).to_string()
        };
        self.suspect_cases.extend(report.suspects.iter().map(case));
        self.disagreements.extend(report.disagreements.iter().map(case));
        Printout::Nothing
    }

    fn finish(&mut self, summary: &RunSummary) -> Printout {
        let lists: [(&str, &[String]); 4] = [
            ("results", &self.results),
            ("suspect_cases", &self.suspect_cases),
            ("disagreements", &self.disagreements),
            ("unmet_expectations", &self.unmet_expectations),
        ];
        Printout::Raw(report::json::document(&lists, summary.status, &summary.errors))
    }
}

impl JsonReporter {
    fn add_variant(&mut self, problem: &Problem, variant: &VariantReport) {
        let solution = variant.solution;
        if let Some(message) = &variant.compile_error {
            self.results.push(compile_error(problem, solution, message).to_string());
        }
        for result in &variant.results {
            self.results.push(case_result(problem, solution, result).to_string());
        }
        if variant.falls_short_of_expect() {
            let unmet = json!({"problem": problem.name, "solution": solution.name});
            self.unmet_expectations.push(unmet.to_string());
        }
    }
}

/// A result with the same fields as any other, but no case.
fn compile_error(problem: &Problem, solution: &Solution, message: &str) -> Json {
    json!({
        "problem": problem.name,
        "solution": solution.name,
        "case": null,
        "verdict": Verdict::CE.name(),
        "time_ms": 0.0,
        "memory_kib": 0,
        "message": message,
        "as_expected": solution.admits(Verdict::CE),
    })
}

fn case_result(problem: &Problem, solution: &Solution, result: &CaseResult) -> Json {
    let mut json = json!({
        "problem": problem.name,
        "solution": solution.name,
        "case": problem.cases[result.case].name,
        "verdict": result.verdict.name(),
        "time_ms": result.usage.cpu.as_micros() as f64 / 1000.0,
        "memory_kib": result.usage.memory_kib,
        "message": result.whole_message(),
        "as_expected": solution.admits(result.verdict),
    });

    if let Some(detail) = &result.detail {
        json["prints"] = json!(detail.prints);
        json["answer"] = match &detail.output {
            Some(output) if output.size() <= LARGEST_ANSWER => {
                report::json::answer(problem, output)
            }
            _ => Json::Null,
        };
    }
    json
}
