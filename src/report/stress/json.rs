//! A search as one item of the JSON report's `problems`.

use serde_json::{Map, Value as Json, json};

use crate::report::json::answer;
use crate::stress::{Counterexample, Doubt, Origin, StressReport};

pub fn json(report: &StressReport) -> String {
    let solutions: Vec<&str> = report.solutions.iter().map(|solution| &*solution.name).collect();
    let mut compile_errors = Map::new();
    for (solution, message) in &report.compile_errors {
        compile_errors.insert(solution.name.clone(), json!(message));
    }

    let json = json!({
        "problem": report.problem.name,
        "inputs": report.tally.tried,
        "exhaustive": report.is_proof(),
        "seed": report.seed,
        "counterexample": report.counterexample.as_ref().map(|found| counterexample(report, found)),
        "fresh": report.tally.fresh,
        "skipped": report.tally.skipped,
        "discarded": report.tally.discarded(),
        "slowest": slowest(report),
        "notes": notes(report),
        "unenforced": report.unenforced,
        "solutions": solutions,
        "compile_errors": compile_errors,
        "time_ms": report.elapsed.as_millis() as u64,
    });
    json.to_string()
}

fn slowest(report: &StressReport) -> Map<String, Json> {
    let mut all = Map::new();
    for slowest in report.slowest.iter().filter(|_| report.is_worst) {
        let figures = json!({
            "time_ms": slowest.time.as_millis() as u64,
            "share_of_limit": (1000.0 * slowest.share_of_limit()).round() / 1000.0,
            "input": slowest.description,
        });
        all.insert(report.problem.solutions[slowest.index].name.clone(), figures);
    }
    all
}

/// What the checked builds found that did no harm.
fn notes(report: &StressReport) -> Vec<String> {
    let name = |index: usize| &report.problem.solutions[index].name;
    report.harmless.iter().map(|it| format!("{}: {}", name(it.index), it.explanation)).collect()
}

fn counterexample(report: &StressReport, found: &Counterexample) -> Json {
    let problem = report.problem;
    let input = problem.kind().decode_input(&found.input).and_then(|input| input.to_json());

    let mut answers = Map::new();
    let mut verdicts = Map::new();
    let mut messages = Map::new();
    for result in &found.results {
        let name = &problem.solutions[result.index].name;
        let output = result.detail.output.as_ref();
        answers.insert(name.clone(), output.map_or(Json::Null, |output| answer(problem, output)));
        verdicts.insert(name.clone(), json!(result.verdict.name()));
        messages.insert(name.clone(), json!(result.detail.whole_message()));
    }

    json!({
        "input": input.unwrap_or_default(),
        "answers": answers,
        "verdicts": verdicts,
        "messages": messages,
        "case": report.saved.as_ref().map(|(case, _)| case),
        "checked": report.origin == Some(Origin::CheckedBuild),
        "doubt": found.doubt.map(|doubt| match doubt {
            Doubt::BothMayBeRight => "both may be right",
            Doubt::LimitsMayBeWider => "the limits may be wider",
            Doubt::AnswerMayNotFit => "the answer may not fit",
        }),
        "odd_one_out": found.odd_one_out.map(|at| &problem.solutions[at].name),
    })
}
