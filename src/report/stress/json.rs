//! A search as one item of the JSON report's `problems`.

use serde_json::{Map, Value as Json, json};

use crate::report::json::answer;
use crate::stress::{Counterexample, Doubt, StressReport};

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
        "unenforced": report.unenforced,
        "solutions": solutions,
        "compile_errors": compile_errors,
        "time_ms": report.elapsed.as_millis() as u64,
    });
    json.to_string()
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
        "doubt": found.doubt.map(|doubt| match doubt {
            Doubt::BothMayBeRight => "both may be right",
            Doubt::AnswerMayNotFit => "the answer may not fit",
        }),
        "odd_one_out": found.odd_one_out.map(|at| &problem.solutions[at].name),
    })
}
