//! What the search for slow inputs and the checked builds found, for people.

use crate::base::text::{self, count};
use crate::base::units;
use crate::model::Verdict;
use crate::report::share::percent;
use crate::report::style::{DIM, GREEN, YELLOW, paint};
use crate::report::table::{Column, table};
use crate::stress::{Origin, SlowestInput, StressReport};

/// Without `--worst`, a slowest input is mentioned from this share of the time limit on.
const NOTABLE_SHARE: f64 = 0.25;

/// The first line for `--worst`, where it found no failure.
pub fn no_time_out(report: &StressReport) -> String {
    let is_any_over = report.slowest.iter().any(|slowest| slowest.failure.is_some());
    let but = if is_any_over { " but the reference's" } else { "" };
    let claim = format!("no time-out{but} in {}", count(report.timed as usize, "run"));

    let aside = format!("({}, seed {})", units::time(report.elapsed), report.seed);
    format!("{} {}\n", paint(GREEN.bold(), claim), paint(DIM, aside))
}

/// Each variant's slowest input under `--worst`, and otherwise those that come near the limit.
pub fn slowest(report: &StressReport) -> String {
    let name =
        |slowest: &SlowestInput| text::visible(&report.problem.solutions[slowest.index].name);
    if !report.is_worst {
        let notable = report.slowest.iter().filter(|it| it.share_of_limit() >= NOTABLE_SHARE);
        let line = |slowest: &SlowestInput| {
            let share = match slowest.failure {
                Some(Verdict::TLE) => "exceeds".to_owned(),
                _ => format!("takes {} of", percent(slowest.share_of_limit())),
            };
            let (label, input) = (paint(YELLOW, "slow:"), text::visible(&slowest.description));
            format!("{label} {} {share} the time limit on {input}\n", name(slowest))
        };
        return notable.map(line).collect();
    }
    if report.slowest.is_empty() {
        return String::new();
    }

    let row = |slowest: &SlowestInput| {
        let (time, share) = match slowest.failure {
            Some(Verdict::TLE) => (format!("> {}", units::time(slowest.limit)), "TLE".to_owned()),
            Some(verdict) => (units::time(slowest.time), verdict.to_string()),
            None => (units::time(slowest.time), percent(slowest.share_of_limit())),
        };
        vec![name(slowest), time, share, text::visible(&slowest.description)]
    };
    let columns = [
        Column::left("solution"),
        Column::right("slowest"),
        Column::right("of the limit"),
        Column::left("input"),
    ];
    table(&columns, &report.slowest.iter().map(row).collect::<Vec<_>>())
}

/// How much the later stages of a search that found nothing have tried.
pub fn effort(report: &StressReport) -> String {
    let mut parts = Vec::new();
    if report.timed > 0 {
        parts.push(format!(
            "{} in search of slow inputs",
            count(report.timed as usize, "timed run")
        ));
    }
    if report.checked > 0 {
        parts.push(format!("{} in checked builds", count(report.checked as usize, "input")));
    }
    if parts.is_empty() { String::new() } else { format!("also: {}\n", parts.join(", and ")) }
}

/// What only the checked builds show.
pub fn checked_builds(report: &StressReport) -> String {
    let mut out = String::new();
    for fault in &report.harmless {
        let name = &report.problem.solutions[fault.index].name;
        let note = format!("{name} answers rightly, but {}", fault.explanation);
        out += &format!("{} {}\n", paint(YELLOW, "note:"), text::visible(&note));
    }
    if report.origin == Some(Origin::CheckedBuild) {
        out += "It fails only in a checked build, and no other variant vouches for its answer.\n";
    }
    out
}
