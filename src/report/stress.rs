//! What `stress` found, for people and as JSON.

use serde_json::{Value as Json, json};

use super::style::{self, BOLD, DIM, GREEN, RED, YELLOW, hang, indent, labelled, name, paint};
use super::{input, run};
use crate::base::text::{self, count, grouped};
use crate::base::units;
use crate::generate::Coverage;
use crate::model::Verdict;
use crate::stress::{Counterexample, SolutionResult, StressReport};

pub fn human(report: &StressReport, command: &str) -> String {
    let mut out: String = report
        .compile_errors
        .iter()
        .map(|(solution, message)| run::compile_error(solution, message) + "\n")
        .collect();
    let names: Vec<&str> = report.solutions.iter().map(|solution| &*solution.name).collect();
    if report.tally.checked == 0 {
        return out;
    }
    out += &format!("{}  {}\n", name(BOLD, &report.problem.name), name(DIM, &names.join(", ")));
    let mut body = report
        .counterexample
        .as_ref()
        .map_or_else(|| covered(report), |finding| counterexample(report, finding, command));
    for line in &report.unenforced {
        body += &format!("{} {}\n", paint(YELLOW, "not enforced:"), text::visible(line));
    }
    match (&report.counterexample, report.unenforced.is_empty()) {
        (_, true) => {}
        (Some(_), false) => body += "Check the input against that yourself. It was not saved.\n",
        (None, false) => body += "So this is no proof.\n",
    }
    out + &indent(&body) + "\n"
}

fn covered(report: &StressReport) -> String {
    let (tally, is_alone) = (report.tally, report.solutions.len() == 1);
    let verb = if is_alone {
        "ran with no crash or time-out"
    } else if tally.checked == 1 {
        "agrees"
    } else {
        "agree"
    };
    let all = if report.is_proof() { "all " } else { "" };
    let head =
        paint(GREEN.bold(), format!("{all}{} {verb}", count(tally.checked as usize, "input")));
    let mut out = format!(
        "{head} {}\n",
        paint(DIM, format!("({}, seed {})", units::time(report.elapsed), report.seed))
    );
    let complete = match report.coverage {
        Coverage::Everything => None,
        Coverage::Lengths(length) => {
            Some(format!("every input with lengths up to {length}, and others"))
        }
        Coverage::Numbers(reach) => Some(format!(
            "every input with numbers within {} of their smallest, and others",
            grouped(reach)
        )),
        Coverage::Nothing if report.problem.manifest.generator.is_some() => {
            Some("the generator's inputs".to_owned())
        }
        Coverage::Nothing => Some("a sample of inputs".to_owned()),
    };
    if let Some(complete) = complete {
        let largest = match (report.problem.kind().is_call(), tally.largest) {
            (false, bytes) => format!(" of up to {}", units::size(bytes)),
            (true, 0) => String::new(),
            (true, items) => format!(" of up to {}", count(items as usize, "item")),
        };
        out += &format!("covered: {complete}{largest}\n");
    }
    if tally.skipped > 0 {
        out += &format!(
            "skipped: {} on which the reference is too slow\n",
            count(tally.skipped as usize, "input")
        );
    }
    if tally.discarded > 0 {
        out += &format!(
            "discarded: {} that broke a constraint\n",
            count(tally.discarded as usize, "draw")
        );
    }
    out
}

fn counterexample(report: &StressReport, finding: &Counterexample, command: &str) -> String {
    let problem = report.problem;
    let found = paint(
        DIM,
        format!("(after {}, seed {})", count(report.tally.checked as usize, "input"), report.seed),
    );
    let mut out = format!(
        "{} {found}\n{}",
        paint(RED.bold(), "counter-example"),
        input::input(&finding.input, problem.kind())
    );
    let widest = finding
        .results
        .iter()
        .map(|one| super::table::width(&text::visible(&problem.solutions[one.index].name)))
        .max()
        .unwrap_or(0);
    for (at, SolutionResult { index, verdict, detail, .. }) in finding.results.iter().enumerate() {
        let solution = &problem.solutions[*index];
        let label = match verdict {
            Verdict::Unchecked if at == 0 && finding.expected.is_some() => paint(DIM, "ref"),
            Verdict::Unchecked => "   ".to_owned(),
            _ => paint(style::of_verdict(*verdict), format!("{verdict:3}")),
        };
        let answer = run::answer(problem, detail);
        let is_plain = answer.lines().count() == 1
            && answer.len() < 40
            && problem.manifest.check.checker.is_none();
        let body = match verdict {
            Verdict::AC | Verdict::Unchecked => answer,
            Verdict::WA if is_plain && detail.output.is_some() => {
                detail.hints.iter().fold(answer.trim_end().to_owned() + "\n", |out, hint| {
                    out + &labelled("hint", hint, 8)
                })
            }
            _ => run::explanation(problem, detail),
        };
        out += &hang(
            &format!("{:widest$}  {label}  ", text::visible(&solution.name)),
            if body.is_empty() { " " } else { &body },
        );
    }
    if let Some((case, is_new)) = &report.saved {
        let (saved, folder) =
            (if *is_new { "Saved" } else { "Already saved" }, text::shell_word(&problem.name));
        out += &text::visible_lines(&format!(
            "{saved} in cases/{}/found.toml: {command} {folder} -c {}",
            problem.name,
            text::shell_word(case)
        ));
        out.push('\n');
    }
    out
}

pub fn json(report: &StressReport) -> String {
    let problem = report.problem;
    let counterexample = report.counterexample.as_ref().map(|finding| {
        let by_name = |field: &dyn Fn(&SolutionResult) -> Json| -> Json {
            finding
                .results
                .iter()
                .map(|one| (&*problem.solutions[one.index].name, field(one)))
                .collect()
        };
        let input = problem
            .kind()
            .decode_input(&finding.input)
            .and_then(|input| input.to_json())
            .unwrap_or_default();
        let answer = |one: &SolutionResult| {
            let reply = one.detail.output.as_ref();
            reply.map_or(Json::Null, |reply| super::json::answer(problem, reply))
        };
        json!({
            "input": input,
            "answers": by_name(&answer),
            "verdicts": by_name(&|one| one.verdict.name().into()),
            "messages": by_name(&|one| one.detail.whole_message().into()),
            "case": report.saved.as_ref().map(|(case, _)| case),
        })
    });
    let compile_errors =
        report.compile_errors.iter().map(|(solution, message)| (&*solution.name, &**message));
    json!({
        "problem": problem.name,
        "inputs": report.tally.checked,
        "exhaustive": report.is_proof(),
        "seed": report.seed,
        "counterexample": counterexample,
        "skipped": report.tally.skipped,
        "unenforced": report.unenforced,
        "solutions": report.solutions.iter().map(|solution| &solution.name).collect::<Vec<_>>(),
        "compile_errors": compile_errors.collect::<Json>(),
        "time_ms": report.elapsed.as_millis() as u64,
    })
    .to_string()
}
