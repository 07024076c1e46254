//! A comparison as one item of the JSON report's `problems`.

use serde_json::{Value as Json, json};

use super::notes::{fits_limit, notes};
use crate::compare::{Comparison, Point, Standing};
use crate::model::Verdict;

pub fn json(comparison: &Comparison) -> String {
    let solutions: Vec<Json> =
        comparison.standings.iter().map(|standing| solution(comparison, standing)).collect();
    let leads = comparison.sweep.iter().flat_map(|sweep| &sweep.leads);
    let leads: Vec<Json> =
        leads.map(|(size, name)| json!({"size": size, "solution": name})).collect();

    let json = json!({
        "problem": comparison.problem.name,
        "solutions": solutions,
        "leads": leads,
        "notes": notes(comparison),
        "warnings": comparison.warnings,
    });
    json.to_string()
}

fn solution(comparison: &Comparison, standing: &Standing) -> Json {
    let fault = standing.failure.as_ref().or(standing.stopped.as_ref());
    let (verdict, message) = match (fault, &standing.slow_case) {
        (Some((verdict, reason)), _) => (*verdict, reason.as_str()),
        (None, Some(place)) => (Verdict::TLE, place.as_str()),
        (None, None) => (Verdict::AC, standing.unfair.as_deref().unwrap_or_default()),
    };

    json!({
        "solution": standing.solution.name,
        "rank": standing.rank,
        "median_ns": standing.time.map(|time| rounded(time.median)),
        "low_ns": standing.time.map(|time| rounded(time.low)),
        "high_ns": standing.time.map(|time| rounded(time.high)),
        "peak_bytes": standing.peak_bytes,
        "allocations": standing.allocations.map(rounded),
        "floor_ns": standing.floor.map(rounded),
        "growth": growth(comparison, standing),
        "slowest_input": standing.slowest_input,
        "verdict": verdict.name(),
        "message": message,
    })
}

fn growth(comparison: &Comparison, standing: &Standing) -> Json {
    let Some(fit) = &standing.fit else { return Json::Null };
    json!({
        "slope": fit.slope.map(rounded),
        "label": fit.label,
        "fits_limit": fits_limit(comparison, standing),
        "points": standing.points.iter().map(point).collect::<Json>(),
    })
}

fn point(point: &Point) -> Json {
    json!({
        "size": point.size,
        "median_ns": rounded(point.time.median),
        "floor_ns": rounded(point.floor),
    })
}

/// To three decimals.
fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}
