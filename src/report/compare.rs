//! A comparison as a table and some sentences, which the terminal, Markdown and the page all show.

use serde_json::json;

use super::style::{BOLD, DIM, RED, indent, name, paint};
use crate::base::text::{self, and_list, grouped};
use crate::base::units::{self, nanos};
use crate::compare::{ALLOWANCE, Comparison, Standing};
use crate::language::{BUILT_IN, Language};
use crate::model::Verdict;

/// Plain text, not yet made safe for anywhere.
pub struct Summary {
    pub workload: String,
    pub headings: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
    pub notes: Vec<String>,
}

impl Summary {
    pub fn of(comparison: &Comparison) -> Self {
        let Comparison { problem, standings, sweep, .. } = comparison;
        let is_function = problem.kind().is_call();
        let workload = match sweep {
            Some(sweep) => [format!("at {} = {}", sweep.name, grouped(sweep.reached))]
                .iter()
                .chain(&sweep.alongside)
                .cloned()
                .collect::<Vec<_>>()
                .join(", "),
            None => format!("on {}", text::count(problem.cases.len(), "case")),
        };
        let mut headings = vec![
            ">rank",
            "solution",
            if is_function { ">per call" } else { ">per run" },
            ">95% interval",
            ">ratio",
        ];
        headings.extend(if is_function {
            &[">peak heap", ">allocs"][..]
        } else {
            &[">peak memory"]
        });
        headings.extend(sweep.iter().flat_map(|_| [">slope", "growth"]));
        let rows = standings.iter().map(|standing| row(comparison, standing)).collect();
        Self { workload, headings, rows, notes: notes(comparison) }
    }
}

fn row(comparison: &Comparison, standing: &Standing) -> Vec<String> {
    let is_tied =
        comparison.standings.iter().filter(|other| other.rank == standing.rank).count() > 1;
    let rank = standing
        .rank
        .map_or_else(|| "-".to_owned(), |rank| format!("{}{rank}", if is_tied { "=" } else { "" }));
    let mut row = vec![rank, standing.solution.name.clone()];
    if let Some((verdict, _)) = &standing.failure {
        row.push(format!("fails: {verdict}"));
        return row;
    }
    let best = comparison.standings[0].time.filter(|_| comparison.standings[0].stopped.is_none());
    let above = if standing.stopped.is_some() { "> " } else { "" };
    let ratio = |ratio: f64| {
        if ratio < 99.5 {
            format!("{above}{ratio:.2}x")
        } else {
            format!("{above}{}x", grouped(ratio as u64))
        }
    };
    let dash = || "-".to_owned();
    row.push(standing.time.map_or_else(dash, |time| format!("{above}{}", nanos(time.median))));
    row.push(
        standing
            .time
            .filter(|time| time.low < time.high)
            .map_or_else(dash, |time| format!("{} to {}", nanos(time.low), nanos(time.high))),
    );
    row.push(
        standing.time.zip(best).map_or_else(dash, |(time, best)| ratio(time.median / best.median)),
    );
    row.push(standing.peak_bytes.map_or_else(dash, units::size));
    if comparison.problem.kind().is_call() {
        row.push(standing.allocations.map_or_else(dash, |mean| {
            if mean < 10.0 && mean.fract() > 0.0 {
                format!("{mean:.1}")
            } else {
                grouped(mean as u64)
            }
        }));
    }
    row.extend(standing.fit.iter().flat_map(|fit| {
        [fit.slope.map_or_else(dash, |slope| format!("{slope:.2}")), fit.label.clone()]
    }));
    row
}

/// Whether it keeps to the limits at the largest legal size, where that can be said.
fn fits(comparison: &Comparison, standing: &Standing) -> Option<bool> {
    let sweep = comparison.sweep.as_ref().filter(|_| standing.failure.is_none())?;
    let limit = comparison.problem.manifest.limits.time.as_nanos() as f64;
    match standing.stopped {
        Some(_) => Some(false),
        None if sweep.reached == sweep.largest => Some(true),
        None => {
            standing.fit.as_ref()?.predict(&standing.points, sweep.largest).map(|time| time < limit)
        }
    }
}

fn notes(comparison: &Comparison) -> Vec<String> {
    let Comparison { problem, standings, sweep, .. } = comparison;
    let names = |chosen: &[&Standing]| {
        and_list(&chosen.iter().map(|standing| &standing.solution.name).collect::<Vec<_>>())
    };
    let mut notes = Vec::new();
    let timed: Vec<&Standing> = standings
        .iter()
        .filter(|standing| standing.rank.is_some() && standing.stopped.is_none())
        .collect();
    for tied in timed.chunk_by(|a, b| a.rank == b.rank).filter(|tied| tied.len() > 1) {
        let percent = 100.0 * ALLOWANCE;
        notes.push(format!(
            "{} cannot be told apart: the gap is within the noise, plus {percent:.0}% for the \
             luck of a build.",
            names(tied)
        ));
    }
    let floor = |language: &&dyn Language| {
        let floor = timed.iter().find(|standing| standing.language == language.name())?.floor?;
        Some(format!("{} in {}", nanos(floor), language.name()))
    };
    let floors: Vec<String> = BUILT_IN.iter().filter_map(floor).collect();
    notes.extend((!floors.is_empty()).then(|| {
        format!("The floor, a call that only disposes of its input, is {}.", and_list(&floors))
    }));
    notes.extend(
        (!problem.kind().is_call())
            .then(|| "Each time is the CPU time of a whole run: start-up is included.".to_owned()),
    );
    if let Some(sweep) = sweep {
        let lead = |(size, name): &(u64, String)| {
            format!("{name} from {} = {}", sweep.name, grouped(*size))
        };
        notes.extend(match &sweep.leads[..] {
            _ if standings.iter().filter(|standing| standing.rank.is_some()).count() < 2 => None,
            [] => None,
            [(_, name)] => {
                Some(format!("The lead never changes: {name} is fastest, or tied, at every size."))
            }
            leads => Some(format!(
                "The lead changes: {}.",
                leads.iter().map(lead).collect::<Vec<_>>().join(", then ")
            )),
        });
        let how = if sweep.reached == sweep.largest {
            "measured on random inputs"
        } else {
            "predicted from the slope"
        };
        let (size, limit) = (
            format!("{} = {}", sweep.name, grouped(sweep.largest)),
            units::time(problem.manifest.limits.time),
        );
        for (outcome, verb) in [(true, "Within"), (false, "Beyond")] {
            let chosen: Vec<&Standing> = timed
                .iter()
                .copied()
                .filter(|standing| fits(comparison, standing) == Some(outcome))
                .collect();
            notes.extend((!chosen.is_empty()).then(|| {
                format!(
                    "{verb} the time limit of {limit} at the largest legal {size} ({how}): {}.",
                    names(&chosen)
                )
            }));
        }
    }
    for standing in standings {
        let name = &standing.solution.name;
        if let Some((verdict, place)) = &standing.stopped {
            let predicted = sweep
                .as_ref()
                .zip(standing.fit.as_ref())
                .and_then(|(sweep, fit)| fit.predict(&standing.points, sweep.largest));
            let predicted = predicted
                .filter(|time| *verdict == Verdict::TLE && *time < 1e15)
                .map(|time| format!("; the largest legal input would take about {}", nanos(time)));
            notes.push(format!(
                "{name} exceeds the {} limit {place}{}.",
                if *verdict == Verdict::TLE { "time" } else { "memory" },
                predicted.unwrap_or_default()
            ));
        }
        notes.extend(standing.failure.iter().map(|(verdict, reason)| {
            format!("{name} has no rank: {verdict} {}", text::clip(reason, 200))
        }));
    }
    notes
}

pub fn human(comparison: &Comparison) -> String {
    let Summary { workload, headings, rows, notes } = Summary::of(comparison);
    let cell = |cell: &String| {
        if cell.starts_with("fails: ") { name(RED.bold(), cell) } else { text::visible(cell) }
    };
    let rows: Vec<Vec<String>> = rows.iter().map(|row| row.iter().map(cell).collect()).collect();
    let notes: String = notes.iter().map(|note| text::visible(note) + "\n").collect();
    let body = format!("{}\n{notes}", super::table::table(&headings, &rows));
    format!(
        "{}  {}\n{}\n",
        name(BOLD, &comparison.problem.name),
        paint(DIM, text::visible(&workload)),
        indent(&body)
    )
}

pub fn markdown(comparison: &Comparison) -> String {
    fn escaped(text: &str) -> String {
        let (text, mut out) = (text::visible(text), String::new());
        for (at, c) in text.char_indices() {
            let is_inside_word = c == '_'
                && text[..at].ends_with(char::is_alphanumeric)
                && text[at + 1..].starts_with(char::is_alphanumeric);
            out.extend(
                ("\\`*_[]<>|&~#$!".contains(c) && !is_inside_word)
                    .then_some('\\')
                    .into_iter()
                    .chain([c]),
            );
        }
        out
    }
    let Summary { workload, headings, rows, notes } = Summary::of(comparison);
    let line = |cell: &dyn Fn(usize) -> String| {
        format!("| {} |\n", (0..headings.len()).map(cell).collect::<Vec<_>>().join(" | "))
    };
    let mut out = format!("**{}**, {}\n\n", escaped(&comparison.problem.name), escaped(&workload));
    out += &line(&|at| headings[at].trim_start_matches('>').to_owned());
    out += &line(&|at| if headings[at].starts_with('>') { "---:" } else { "---" }.to_owned());
    out.extend(
        rows.iter()
            .map(|row| line(&|at| row.get(at).map_or_else(String::new, |cell| escaped(cell)))),
    );
    out.push('\n');
    out.extend(
        notes.iter().chain(&comparison.warnings).map(|note| format!("- {}\n", escaped(note))),
    );
    out + "\n"
}

pub fn json(comparison: &Comparison) -> String {
    let round = |number: f64| (number * 1000.0).round() / 1000.0;
    let solution = |standing: &Standing| {
        let time = |part: fn(&crate::compare::Estimate) -> f64| {
            standing.time.as_ref().map(part).map(round)
        };
        let point = |point: &crate::compare::Point| {
            json!({
                "size": point.size,
                "median_ns": round(point.time.median),
                "floor_ns": round(point.floor),
            })
        };
        let growth = standing.fit.as_ref().map(|fit| {
            let points: Vec<_> = standing.points.iter().map(point).collect();
            json!({
                "slope": fit.slope.map(round),
                "label": fit.label,
                "fits_limit": fits(comparison, standing),
                "points": points,
            })
        });
        let (verdict, message) = standing
            .failure
            .as_ref()
            .or(standing.stopped.as_ref())
            .map_or((Verdict::AC, ""), |(verdict, why)| (*verdict, why));
        json!({
            "solution": standing.solution.name,
            "rank": standing.rank,
            "median_ns": time(|time| time.median),
            "low_ns": time(|time| time.low),
            "high_ns": time(|time| time.high),
            "peak_bytes": standing.peak_bytes,
            "allocations": standing.allocations.map(round),
            "floor_ns": standing.floor.map(round),
            "growth": growth,
            "verdict": verdict.name(),
            "message": message,
        })
    };
    let leads = comparison
        .sweep
        .iter()
        .flat_map(|sweep| &sweep.leads)
        .map(|(size, name)| json!({"size": size, "solution": name}));
    json!({
        "problem": comparison.problem.name,
        "solutions": comparison.standings.iter().map(solution).collect::<Vec<_>>(),
        "leads": leads.collect::<Vec<_>>(), "notes": notes(comparison), "warnings": comparison.warnings,
    })
    .to_string()
}
