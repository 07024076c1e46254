//! A search for people: its counter-example, or else what it covered.

use super::hard;
use crate::base::text::{self, count, grouped};
use crate::base::units;
use crate::constraints::AnswerRules;
use crate::generate::Coverage;
use crate::model::Verdict;
use crate::report::style::{self, BOLD, DIM, GREEN, RED, YELLOW, hang, indent, name, paint, width};
use crate::report::{explain, input};
use crate::stress::{Budget, Counterexample, Discard, Doubt, SolutionResult, StressReport, Tally};
use crate::workspace::Problem;

/// `command` is the start of a `gavel run` that would judge a saved case in the same way.
pub fn human(report: &StressReport, command: &str) -> String {
    let mut out = String::new();
    for (solution, message) in &report.compile_errors {
        out += &explain::compile_error(solution, message);
        out.push('\n');
    }
    if report.tally.tried == 0 && report.slowest.is_empty() && report.counterexample.is_none() {
        return out;
    }

    let names: Vec<&str> = report.solutions.iter().map(|solution| &*solution.name).collect();
    out += &format!("{}  {}\n", name(BOLD, &report.problem.name), name(DIM, &names.join(", ")));

    let findings = hard::slowest(report) + &hard::checked_builds(report);
    let mut body = match &report.counterexample {
        Some(found) => {
            counterexample(report, found)
                + &conclusion(report, found)
                + &findings
                + &where_saved(report, command)
        }
        None if report.is_worst => hard::no_time_out(report) + &findings,
        None => {
            let effort = coverage(report) + &hard::effort(report) + &shared_process(report);
            success(report) + &effort + &unproved(report) + &findings
        }
    };
    body += &unenforced(report);
    out + &indent(&body) + "\n"
}

/// The first line for a search that found nothing.
fn success(report: &StressReport) -> String {
    let all = if report.is_proof() { "all " } else { "" };
    let inputs = count(report.tally.tried as usize, "input");
    let is_alone = report.solutions.len() == 1;
    let verb = if is_alone && report.problem.manifest.check.checker.is_some() {
        "ran with no crash, time-out or rejection by the checker"
    } else if is_alone {
        "ran with no crash or time-out"
    } else if report.tally.tried == 1 {
        "agrees"
    } else {
        "agree"
    };

    let claim = paint(GREEN.bold(), format!("{all}{inputs} {verb}"));
    let aside = paint(DIM, format!("({}, seed {})", units::time(report.elapsed), report.seed));
    format!("{claim} {aside}\n")
}

/// Which inputs were checked and which were not, unless every one was.
fn coverage(report: &StressReport) -> String {
    let mut out = String::new();
    if let Some(inputs) = covered_inputs(report) {
        out += &format!("covered: {inputs}\n");
    }
    if report.tally.skipped > 0 {
        let inputs = count(report.tally.skipped as usize, "input");
        out += &format!("skipped: {inputs} on which the reference is too slow\n");
    }
    if report.tally.passed_over > 0 {
        let inputs = count(report.tally.passed_over as usize, "costly input");
        out += &format!("passed over: {inputs}, to leave time for the others\n");
    }
    out + &discarded(report)
}

/// A line for each reason why inputs were left out.
fn discarded(report: &StressReport) -> String {
    let mut out = String::new();
    for cause in Discard::ALL {
        let (noun, reason) = match cause {
            Discard::Constraint => ("draw", "that broke a constraint"),
            Discard::Validator => ("input", "that the validator rejected"),
            Discard::Answer => ("input", "whose answer breaks a constraint"),
            Discard::Crash if has_reference(report) => {
                ("input", "on which the reference crashes, as probably illegal")
            }
            Discard::Crash => ("input", "on which every variant crashes, as probably illegal"),
        };
        let number = report.tally.discarded_for(cause);
        if number > 0 {
            out += &format!("discarded: {} {reason}\n", count(number as usize, noun));
        }
    }
    out
}

/// Whether a reference took part.
fn has_reference(report: &StressReport) -> bool {
    let problem = report.problem;
    problem.reference.is_some_and(|at| problem.solutions[at].name == report.solutions[0].name)
}

/// How many inputs had fresh processes, unless all did.
fn shared_process(report: &StressReport) -> String {
    let Tally { tried, fresh, .. } = report.tally;
    if fresh == tried {
        return String::new();
    }

    let mut out = format!(
        "fresh processes: {}; the others shared one, where state that outlives a call can hide a fault\n",
        count(fresh as usize, "input")
    );
    if report.coverage == Coverage::Everything && report.unenforced.is_empty() {
        let seconds = Budget::time_for_fresh(tried).as_secs_f64().ceil();
        let longer = if seconds > report.elapsed.as_secs_f64() {
            format!("--time {seconds}s, or more for slow variants")
        } else {
            "a longer --time".to_owned()
        };
        out += &format!("So this is no proof. To run every input afresh, give {longer}.\n");
    }
    out
}

/// What a checker's acceptance leaves open, where no reference's answer was there to go by.
fn unproved(report: &StressReport) -> String {
    let has_yardstick = report.solutions.len() > 1 && has_reference(report);
    if report.problem.manifest.check.checker.is_none() || has_yardstick {
        return String::new();
    }
    "The checker had no trusted answer to go by, so a better one may exist.\n".to_owned()
}

fn covered_inputs(report: &StressReport) -> Option<String> {
    let inputs = match report.coverage {
        Coverage::Everything if report.tally.fresh == report.tally.tried => return None,
        Coverage::Everything => return Some("the whole domain".to_owned()),
        Coverage::Lengths(0) => "a sample of inputs".to_owned(),
        Coverage::Lengths(length) => format!("every input with lengths up to {length}, and others"),
        Coverage::Numbers(reach) => {
            let reach = grouped(reach);
            format!("every input with numbers within {reach} of their smallest, and others")
        }
        Coverage::Nothing if report.problem.manifest.generator.is_some() => {
            "the generator's inputs".to_owned()
        }
        Coverage::Nothing => "a sample of inputs".to_owned(),
    };
    Some(inputs + &largest_size(report))
}

fn largest_size(report: &StressReport) -> String {
    let largest = report.tally.largest;
    if !report.problem.kind().is_call() {
        format!(" of up to {}", units::size(largest))
    } else if largest > 0 {
        format!(" of up to {}", count(largest as usize, "item"))
    } else {
        String::new()
    }
}

/// The input, and what each variant did on it.
fn counterexample(report: &StressReport, found: &Counterexample) -> String {
    let problem = report.problem;
    let inputs = count((report.tally.tried + report.timed) as usize, "input");
    let aside = paint(DIM, format!("(after {inputs}, seed {})", report.seed));
    let heading = match found.doubt {
        Some(_) => paint(YELLOW.bold(), "the variants differ"),
        None => paint(RED.bold(), "counter-example"),
    };
    let mut out = format!("{heading} {aside}\n");
    out += &input::input(&found.input, problem.kind());

    let name_of = |result: &SolutionResult| text::visible(&problem.solutions[result.index].name);
    let name_width = found.results.iter().map(|result| width(&name_of(result))).max().unwrap_or(0);
    for (at, result) in found.results.iter().enumerate() {
        let is_reference = at == 0 && found.expected.is_some();
        let label = match result.verdict {
            Verdict::Unchecked if is_reference => paint(DIM, "ref"),
            Verdict::Unchecked => "   ".to_owned(),
            Verdict::WA if found.doubt.is_some() => "   ".to_owned(),
            verdict => paint(style::of_verdict(verdict), format!("{verdict:3}")),
        };
        let prefix = format!("{:name_width$}  {label}  ", name_of(result));

        // An empty block would have no line to carry the prefix.
        let body = answer_or_explanation(problem, result);
        out += &hang(&prefix, if body.is_empty() { " " } else { &body });
    }

    let unchecked = found.results.iter().filter(|result| result.verdict == Verdict::Unchecked);
    let answers = unchecked.filter_map(|result| {
        Some((&problem.solutions[result.index], result.detail.output.as_ref()?))
    });
    out + &explain::disagreement(problem, &found.input, answers)
}

/// Why the difference may be no bug, or else whose bug it is likely to be.
fn conclusion(report: &StressReport, found: &Counterexample) -> String {
    let problem = report.problem;
    let unsaved = if report.unenforced.is_empty() { " It was not saved." } else { "" };

    match (found.doubt, found.odd_one_out) {
        (Some(Doubt::BothMayBeRight), _) => {
            let mend = if AnswerRules::read(&problem.manifest.constraints).has_many {
                "A `checker` can tell: see `gavel help checkers`."
            } else {
                "A `validator` can rule such inputs out: see `gavel help guarantees`."
            };
            format!("This input may have several answers, so both may be right.{unsaved}\n{mend}\n")
        }
        (Some(Doubt::AnswerMayNotFit), _) => format!(
            "The true answer may not fit its constraint, which would make this input illegal.{unsaved}\n"
        ),
        (Some(Doubt::LimitsMayBeWider), _) => format!(
            "It finishes within the room that a site gives its language, so it may be accepted.{unsaved}\n\
             These limits are gavel's own: set `[limits]` in problem.toml to search on.\n"
        ),
        (None, Some(at)) => {
            let odd = name(BOLD, &problem.solutions[at].name);
            format!("{odd} is the odd one out: the others that answered agree.\n")
        }
        (None, None) => String::new(),
    }
}

fn answer_or_explanation(problem: &Problem, result: &SolutionResult) -> String {
    let detail = &result.detail;
    let answer = explain::answer(problem, detail);
    let is_short = explain::is_short(&answer);
    // A checker's reason cannot be seen from the answers.
    let has_checker = problem.manifest.check.checker.is_some();

    match result.verdict {
        Verdict::AC | Verdict::Unchecked => answer,
        Verdict::WA if is_short && !has_checker && detail.output.is_some() => {
            format!("{}\n{}", answer.trim_end(), explain::hints(detail))
        }
        _ => explain::in_full(problem, detail),
    }
}

fn where_saved(report: &StressReport, command: &str) -> String {
    let Some((case, is_new)) = &report.saved else { return String::new() };

    let problem = &report.problem.name;
    let saved = if *is_new { "Saved" } else { "Already saved" };
    let command = format!("{command} {} -c {}", text::shell_word(problem), text::shell_word(case));
    text::visible_lines(&format!("{saved} in cases/{problem}/found.toml: {command}")) + "\n"
}

/// The constraints that the inputs may break, and what that means for the result.
fn unenforced(report: &StressReport) -> String {
    if report.unenforced.is_empty() {
        return String::new();
    }

    let mut out = String::new();
    for line in &report.unenforced {
        out += &format!("{} {}\n", paint(YELLOW, "not enforced:"), text::visible(line));
    }
    out += match report.counterexample {
        Some(_) => "Check the input against that yourself. It was not saved.\n",
        None => "So this is no proof.\n",
    };
    out
}
