//! `--format json`: one object, whose fields are a promise to the programs that read it.

use serde_json::{Value as Json, json};

use crate::base::{Blob, Error};
use crate::judge::ProblemReport;
use crate::model::{Answer, Verdict};
use crate::workspace::Problem;

/// An error, and the problem that it stopped if it was only one.
pub type Blamed = (Option<String>, Error);

/// A whole report. Each list holds items that are already JSON text, which is far smaller.
pub fn document(ok: bool, lists: &[(&str, &[String])], errors: &[Blamed]) -> String {
    let error = |(problem, error): &Blamed| {
        let (file, line) = error.place.as_ref().map(|place| (&place.path, place.line)).unzip();
        json!({"problem": problem, "message": error.to_string(), "file": file, "line": line})
            .to_string()
    };
    let errors: Vec<String> = errors.iter().map(error).collect();
    let list = |(name, items): &(&str, &[String])| match items {
        [] => format!(",\n \"{name}\": []"),
        _ => format!(",\n \"{name}\": [\n  {}\n ]", items.join(",\n  ")),
    };
    format!(
        "{{\"format\": 1, \"ok\": {ok}{}}}\n",
        lists.iter().chain([&("errors", &errors[..])]).map(list).collect::<String>()
    )
}

#[derive(Default)]
pub struct Run {
    results: Vec<String>,
    suspects: Vec<String>,
    disagreements: Vec<String>,
    unmet: Vec<String>,
}

impl Run {
    pub fn add(&mut self, report: &ProblemReport) {
        let problem = report.plan.problem;
        for variant in &report.variants {
            let solution = variant.solution;
            let result = |case: Option<&str>,
                          verdict: Verdict,
                          time: f64,
                          memory: u64,
                          message: &str| {
                json!({
                    "problem": problem.name, "solution": solution.name, "case": case, "verdict": verdict.name(),
                    "time_ms": time, "memory_kib": memory, "message": message, "as_expected": solution.admits(verdict),
                })
            };
            self.results.extend(
                variant
                    .compile_error
                    .iter()
                    .map(|message| result(None, Verdict::CE, 0.0, 0, message).to_string()),
            );
            for one in &variant.results {
                let time = one.usage.cpu.as_micros() as f64 / 1000.0;
                let mut json = result(
                    Some(&problem.cases[one.case].name),
                    one.verdict,
                    time,
                    one.usage.memory_kib,
                    &one.whole_message(),
                );
                if let Some(detail) = &one.detail {
                    json["prints"] = json!(detail.prints);
                    json["answer"] = detail
                        .output
                        .as_ref()
                        .filter(|reply| reply.size() <= 64 << 10)
                        .map_or(Json::Null, |reply| answer(problem, reply));
                }
                self.results.push(json.to_string());
            }
            let unmet = json!({"problem": problem.name, "solution": solution.name});
            self.unmet.extend(variant.falls_short_of_expect().then(|| unmet.to_string()));
        }
        let case = |&at: &usize| {
            json!({"problem": problem.name, "case": problem.cases[at].name}).to_string()
        };
        self.suspects.extend(report.suspects.iter().map(case));
        self.disagreements.extend(report.disagreements.iter().map(case));
    }

    pub fn finish(&self, ok: bool, errors: &[Blamed]) -> String {
        let lists = [
            ("results", &self.results[..]),
            ("suspect_cases", &self.suspects),
            ("disagreements", &self.disagreements),
            ("unmet_expectations", &self.unmet),
        ];
        document(ok, &lists, errors)
    }
}

fn text(blob: &Blob) -> Json {
    json!(crate::base::text::from_bytes(&blob.slice(0, u64::MAX).unwrap_or_default()))
}

pub(super) fn answer(problem: &Problem, reply: &Blob) -> Json {
    match problem.kind().decode_answer(reply) {
        Ok(Ok(Answer::Value(value))) => value.to_json(),
        Ok(Ok(Answer::Text(blob))) => text(&blob),
        _ => Json::Null,
    }
}
