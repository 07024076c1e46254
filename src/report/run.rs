//! A problem's report for people: what went wrong, then a table of the variants.

use std::collections::BTreeMap;

use super::diff::diff;
use super::excerpt::Excerpt;
use super::input;
use super::style::{self, BOLD, DIM, RED, YELLOW, hang, indent, labelled, name, paint};
use super::table::table;
use crate::base::{text, units};
use crate::check::Location;
use crate::execute::Detail;
use crate::judge::{CaseResult, ProblemReport, VariantReport};
use crate::model::{Answer, Verdict};
use crate::process::Speaker;
use crate::workspace::{Case, Mode, Problem, Solution};

#[derive(Default)]
pub struct View {
    /// The start of a command that runs cases as this run did; `None` where there is none.
    pub command: Option<String>,
    /// Whether to show the answers and prints of cases that pass.
    pub show: bool,
    /// Whether the cases can be told apart only by running them together.
    pub shared_process: bool,
    /// Whether the reference's answers are about to be saved, and so need not be shown.
    pub blessing: bool,
}

pub fn problem(report: &ProblemReport, view: &View) -> String {
    let mut sections: Vec<String> = answers(report, view);
    sections.extend(report.variants.iter().flat_map(|variant| failures(report, variant, view)));
    sections.extend(suspects(report));
    let problem = report.plan.problem;
    let title = format!(
        "{}  {}\n",
        name(BOLD, &problem.name),
        paint(DIM, text::count(report.plan.cases.len(), "case"))
    );
    let rows: Vec<_> = report.variants.iter().map(|variant| row(report, variant)).collect();
    if !rows.is_empty() {
        sections.push(
            title
                + &indent(&table(
                    &["solution", "verdict", ">passed", ">slowest", ">memory"],
                    &rows,
                )),
        );
    }
    sections.iter().map(|section| format!("{section}\n")).collect()
}

fn row(report: &ProblemReport, variant: &VariantReport) -> Vec<String> {
    let mut counts: BTreeMap<Verdict, usize> = BTreeMap::new();
    variant.results.iter().for_each(|result| *counts.entry(result.verdict).or_default() += 1);
    let passed = counts.remove(&Verdict::AC).unwrap_or(0);
    let paint_verdict =
        |verdict: Verdict, text: String| match variant.solution.expect.contains(&verdict) {
            true => format!("{text} {}", paint(DIM, "(declared)")),
            false => paint(style::of_verdict(verdict), text),
        };
    let mut verdicts: Vec<String> = counts
        .iter()
        .map(|(&verdict, &count)| paint_verdict(verdict, format!("{count} {verdict}")))
        .collect();
    if variant.compile_error.is_some() {
        return vec![
            text::visible(&variant.solution.name),
            paint_verdict(Verdict::CE, "CE".to_owned()),
        ];
    }
    let not_run = report.plan.cases.len() - variant.results.len();
    verdicts.extend((not_run > 0).then(|| paint(DIM, format!("{not_run} not run"))));
    verdicts.extend(verdicts.is_empty().then(|| paint(style::of_verdict(Verdict::AC), "AC")));
    verdicts.extend(variant.falls_short_of_expect().then(|| paint(RED.bold(), "not as declared")));
    let usages = || variant.results.iter().map(|result| result.usage);
    let slowest = usages().max_by_key(|usage| usage.cpu);
    let memory = usages().map(|usage| usage.memory_kib).max().filter(|&memory| memory > 0);
    vec![
        text::visible(&variant.solution.name),
        verdicts.join(", "),
        format!("{passed}/{}", report.plan.cases.len()),
        slowest.map_or_else(String::new, |usage| {
            format!(
                "{}{}",
                if usage.stopped && usage.cpu > report.plan.problem.manifest.limits.time {
                    "> "
                } else {
                    ""
                },
                units::time(usage.cpu)
            )
        }),
        memory.map_or_else(String::new, |memory| units::size(memory << 10)),
    ]
}

fn heading(label: String, subject: &str, case: &Case) -> String {
    let place = if case.file.is_empty() {
        String::new()
    } else {
        format!("  {}", name(DIM, &case.location()))
    };
    format!("{label} {subject}{}{place}\n", name(BOLD, &case.name))
}

fn statement(problem: &Problem, case: &Case) -> String {
    input::input(&case.input, problem.kind())
        + &labelled("note", case.note.as_deref().unwrap_or_default(), 8)
}

pub fn compile_error(solution: &Solution, message: &str) -> String {
    format!(
        "{} {}\n{}",
        paint(RED.bold(), Verdict::CE),
        name(BOLD, &solution.name),
        indent(&labelled("", message, 60))
    )
}

fn failures(report: &ProblemReport, variant: &VariantReport, view: &View) -> Vec<String> {
    let (problem, solution) = (report.plan.problem, name(BOLD, &variant.solution.name));
    let label = |verdict: Verdict| paint(style::of_verdict(verdict), verdict);
    if let Some(message) = variant.compile_error.as_ref().filter(|_| variant.fails_to_build()) {
        return vec![compile_error(variant.solution, message)];
    }
    let shown = report.smallest_failures(variant);
    let mut sections = Vec::new();
    let mut last_message = "";
    for result in &shown {
        let (case, mut detail) =
            (&problem.cases[result.case], result.detail.as_deref().cloned().unwrap_or_default());
        let message = result.detail.as_ref().map_or("", |detail| &detail.message);
        if std::mem::replace(&mut last_message, message) == message && message.lines().count() > 2 {
            detail.message = "the same error".to_owned();
        }
        let body = statement(problem, case) + &explanation(problem, &detail);
        sections.push(
            heading(label(result.verdict), &format!("{solution} on "), case) + &indent(&body),
        );
    }
    if let (Some(first), Some(last)) = (shown.first(), sections.last_mut()) {
        let rest = variant
            .surprises()
            .filter(|result| report.suspects.binary_search(&result.case).is_err())
            .count()
            - shown.len();
        if rest > 0 {
            *last += &format!("\n{solution} fails {}.\n", text::count(rest, "more case"));
        }
        let case = &problem.cases[first.case];
        if let Some(command) = view.command.as_ref().filter(|_| !case.file.is_empty()) {
            let option = |flag: &str, value: &str| {
                format!(
                    " {flag}{}{}",
                    if value.starts_with('-') { '=' } else { ' ' },
                    text::shell_word(value)
                )
            };
            let one = if view.shared_process { String::new() } else { option("-c", &case.name) };
            let folder = text::shell_word(&format!(
                "{}{}",
                if problem.name.starts_with('-') { "cases/" } else { "" },
                problem.name
            ));
            let command =
                format!("{command} {folder}{}{one}", option("-s", &variant.solution.name));
            *last += &format!("{} {}\n", paint(DIM, "Run again:"), text::visible(&command));
        }
    }
    if variant.falls_short_of_expect() {
        let declared: Vec<&str> =
            variant.solution.expect.iter().map(|verdict| verdict.name()).collect();
        let advice = "add a case that shows it, or take it out of [expect]";
        sections.push(format!(
            "{solution} is declared {}, but no case gives that: {advice}\n",
            declared.join(" or ")
        ));
    }
    sections
}

/// What went wrong on one input.
pub fn explanation(problem: &Problem, detail: &Detail) -> String {
    let message = labelled("", &detail.message, 80);
    let mut out = match (&detail.difference, &detail.expected, &detail.output) {
        (Some(Location::Value { path, expected, actual }), ..) => {
            let lines = diff(
                &Excerpt::of_value(expected, actual, path),
                &Excerpt::of_value(actual, expected, path),
                false,
            );
            if path.is_empty() { lines } else { message + &lines }
        }
        (
            Some(Location::Text { expected: due, actual }),
            Some(Answer::Text(expected)),
            Some(reply),
        ) => {
            let by_tokens = problem.manifest.check.mode == Mode::Tokens;
            message
                + &diff(
                    &Excerpt::of_text(expected, *due),
                    &Excerpt::of_text(reply, *actual),
                    by_tokens,
                )
        }
        (_, expected, Some(_)) => {
            let expected = expected
                .as_ref()
                .map_or_else(String::new, |expected| hang("expected: ", &input::answer(expected)));
            message + &expected + &hang("got:      ", &answer(problem, detail))
        }
        _ => message,
    };
    let said = |(speaker, line): &(Speaker, String)| match speaker {
        Speaker::Solution => format!("solution   > {line}\n"),
        Speaker::Interactor => format!("interactor < {line}\n"),
    };
    out += &labelled("transcript", &detail.transcript.iter().map(said).collect::<String>(), 20);
    // With no answer, the prints may be a traceback or a sanitizer's report.
    out += &labelled("printed", &detail.prints, if detail.output.is_some() { 12 } else { 60 });
    detail.hints.iter().fold(out, |out, hint| out + &labelled("hint", hint, 8))
}

/// The solution's answer, or why it has none.
pub fn answer(problem: &Problem, detail: &Detail) -> String {
    match detail.output.as_ref().map(|reply| problem.kind().decode_answer(reply)) {
        Some(Ok(Ok(answer))) => input::answer(&answer),
        _ => text::visible(detail.message.lines().last().unwrap_or_default()),
    }
}

/// Every variant's answer to one case.
fn side_by_side(report: &ProblemReport, at: usize, label: String) -> String {
    let (problem, case) = (report.plan.problem, &report.plan.problem.cases[at]);
    let results: Vec<(String, &CaseResult)> = report
        .variants
        .iter()
        .filter_map(|variant| Some((text::visible(&variant.solution.name), variant.result(at)?)))
        .collect();
    let widest = results.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let longest = results.iter().map(|(_, result)| result.verdict.name().len()).fold(3, usize::max);
    let line = |(name, result): &(String, &CaseResult)| {
        let Some(detail) = &result.detail else { return String::new() };
        let verdict =
            paint(style::of_verdict(result.verdict), format!("{:longest$}", result.verdict));
        let shown = if detail.transcript.is_empty() {
            answer(problem, detail) + "\n"
        } else {
            explanation(problem, detail)
        };
        let prints = if detail.transcript.is_empty() {
            labelled("printed", &detail.prints, 200)
        } else {
            String::new()
        };
        hang(&format!("{name:widest$}  {verdict}  "), &format!("{}\n{prints}", shown.trim_end()))
    };
    heading(label, "", case)
        + &indent(&(statement(problem, case) + &results.iter().map(line).collect::<String>()))
}

/// The first few of some cases, and a count of the rest.
fn some_of(
    cases: &[usize],
    most: usize,
    what: &str,
    section: impl Fn(usize) -> String,
) -> Vec<String> {
    let rest = (cases.len() > most)
        .then(|| format!("{} {what}.\n", text::count(cases.len() - most, "more case")));
    cases.iter().take(most).map(|&at| section(at)).chain(rest).collect()
}

/// The cases whose answers are shown: the unchecked, the disputed, and with `--show` all that pass.
fn answers(report: &ProblemReport, view: &View) -> Vec<String> {
    let verdicts = |at: usize| {
        report
            .variants
            .iter()
            .filter_map(move |variant| variant.result(at))
            .map(|result| result.verdict)
    };
    let is_shown = |&at: &usize| {
        let (unchecked, passed) = (
            verdicts(at).any(|it| it == Verdict::Unchecked),
            verdicts(at).any(|it| it == Verdict::AC),
        );
        let is_wanted =
            if view.show { unchecked || passed } else { unchecked && !passed && !view.blessing };
        is_wanted && report.disagreements.binary_search(&at).is_err()
    };
    let shown: Vec<usize> = report.plan.cases.iter().copied().filter(is_shown).collect();
    let most = |few: usize| if view.show { usize::MAX } else { few };
    let mut sections = some_of(&shown, most(10), "unchecked; --show shows all", |at| {
        side_by_side(report, at, paint(DIM, "Answers to"))
    });
    let disputed = |at| {
        let advice =
            "it has no `expected`, and the variants differ; give it one, or set `reference`";
        side_by_side(report, at, paint(RED.bold(), "Disagreement on"))
            + &indent(&labelled("hint", advice, 1))
    };
    sections.extend(some_of(
        &report.disagreements,
        most(ProblemReport::SHOWN),
        "disputed",
        disputed,
    ));
    sections
}

fn suspects(report: &ProblemReport) -> Vec<String> {
    let problem = report.plan.problem;
    some_of(&report.suspects, ProblemReport::SHOWN, "in the same doubt", |at| {
        let witnesses =
            report.variants.iter().filter(|variant| !variant.solution.is_declared_wrong());
        let agreeing: Vec<(&str, &Detail)> = witnesses
            .filter_map(|variant| {
                Some((&*variant.solution.name, variant.result(at)?.detail.as_deref()?))
            })
            .filter(|(_, detail)| detail.output.is_some())
            .collect();
        let names = text::visible(&text::and_list(
            &agreeing.iter().map(|&(name, _)| name).collect::<Vec<_>>(),
        ));
        let explained =
            agreeing.first().map_or_else(String::new, |(_, detail)| explanation(problem, detail));
        let body = format!(
            "{}{explained}{names} give this same answer, so check `expected`.\n",
            statement(problem, &problem.cases[at])
        );
        heading(paint(YELLOW.bold(), "This case is suspect:"), "", &problem.cases[at])
            + &indent(&body)
    })
}
