//! The sentences under a comparison's table.

use crate::base::text::{self, and_list, grouped};
use crate::base::units::{self, nanos};
use crate::compare::{ALLOWANCE, Comparison, Standing, Sweep};
use crate::language::BUILT_IN;
use crate::model::Verdict;
use crate::report::share::percent;

/// About twelve days, in nanoseconds. A longer prediction is not worth printing.
const LONGEST_PREDICTION: f64 = 1e15;
/// How far a fitted slope may be from the true one: a factor of log n moves it by about this much.
const SLOPE_DOUBT: f64 = 0.3;
/// Characters shown of the reason why a variant has no rank.
const REASON_WIDTH: usize = 200;

pub fn notes(comparison: &Comparison) -> Vec<String> {
    let mut timed: Vec<&Standing> = comparison.standings.iter().collect();
    timed.retain(|standing| standing.rank.is_some() && standing.stopped.is_none());

    let mut notes = ties(&timed);
    notes.extend(match comparison.problem.kind().is_call() {
        // Each variant's input has a floor of its own.
        true if comparison.is_on_slowest => None,
        true => floors(&timed),
        false => start_ups(&timed),
    });
    if comparison.problem.kind().is_call() {
        notes.extend(warm_jits(&timed));
    } else {
        notes.push("Each time is the CPU time of a whole run: start-up is included.".to_owned());
    }

    if let Some(sweep) = &comparison.sweep {
        notes.extend(sweep.proportion.clone());
        notes.extend(leads(comparison, sweep));
        notes.extend(at_largest_size(comparison, sweep, &timed));
    }

    notes.extend(timed.iter().filter_map(|standing| slowest_input(comparison, standing)));

    for standing in &comparison.standings {
        notes.extend(slow_case(standing));
        notes.extend(exceeded_limit(comparison, standing));
        notes.extend(why_unranked(standing));
    }

    if let Some(name) = &comparison.worth_growing {
        notes.push(format!(
            "The cases are tiny beside what the constraints allow. To rank on large inputs, add \
             --grow {} or --worst.",
            text::shell_word(name)
        ));
    }
    notes
}

/// Whether a variant keeps to the limits at the largest legal size, where that can be said.
pub fn fits_limit(comparison: &Comparison, standing: &Standing) -> Option<bool> {
    let sweep = comparison.sweep.as_ref()?;
    if !standing.may_have_rank() {
        return None;
    }
    if standing.stopped.is_some() || standing.slow_case.is_some() {
        return Some(false);
    }
    if sweep.reached == sweep.largest {
        return Some(true);
    }

    // A prediction settles it only if a slope that is somewhat off would say the same.
    let limit = comparison.problem.manifest.limits.time.as_nanos() as f64;
    let predicted = predicted_time(comparison, standing)?;
    let doubt = (sweep.largest as f64 / sweep.reached as f64).powf(SLOPE_DOUBT);
    let is_clear = predicted * doubt < limit || predicted / doubt > limit;
    is_clear.then_some(predicted < limit)
}

/// Nanoseconds at the largest legal size, going by the slope.
fn predicted_time(comparison: &Comparison, standing: &Standing) -> Option<f64> {
    standing.fit.as_ref()?.predict(&standing.points, comparison.sweep.as_ref()?.largest)
}

fn ties(timed: &[&Standing]) -> Vec<String> {
    let allowance = percent(ALLOWANCE);
    let mut notes = Vec::new();
    for same_rank in timed.chunk_by(|a, b| a.rank == b.rank) {
        if same_rank.len() > 1 {
            notes.push(format!(
                "{} cannot be told apart: the gap is within the noise, plus {allowance} for the \
                 luck of a build.",
                names(same_rank)
            ));
        }
    }
    notes
}

fn warm_jits(timed: &[&Standing]) -> impl Iterator<Item = String> {
    let with_jit =
        BUILT_IN.iter().filter(|language| language.worker().is_some_and(|it| it.has_jit));
    let names = with_jit.map(|language| language.name());
    names.filter(|&name| timed.iter().any(|standing| standing.language == name)).map(|name| {
        format!("{name} was timed after its JIT had been warmed up, so a first call takes longer.")
    })
}

fn floors(timed: &[&Standing]) -> Option<String> {
    let mut floors = Vec::new();
    for language in BUILT_IN.iter().map(|language| language.name()) {
        let fastest = timed.iter().find(|standing| standing.language == language);
        if let Some(floor) = fastest.and_then(|standing| standing.floor) {
            floors.push(format!("{} in {language}", nanos(floor)));
        }
    }

    if floors.is_empty() {
        return None;
    }
    Some(format!("The floor, a call that only disposes of its input, is {}.", and_list(&floors)))
}

fn start_ups(timed: &[&Standing]) -> Option<String> {
    let describe = |standing: &&Standing| {
        Some(format!("{} for {}", nanos(standing.floor?), standing.solution.name))
    };
    let floors: Vec<String> = timed.iter().filter_map(describe).collect();

    if floors.is_empty() {
        return None;
    }
    Some(format!(
        "The floor, a run on the smallest input, is {}. Growth is fitted to the time above it.",
        and_list(&floors)
    ))
}

/// Which variant is fastest at which sizes.
fn leads(comparison: &Comparison, sweep: &Sweep) -> Option<String> {
    let ranked = comparison.standings.iter().filter(|standing| standing.rank.is_some()).count();
    if ranked < 2 {
        return None;
    }

    match &sweep.leads[..] {
        [] => None,
        [(_, name)] => {
            Some(format!("The lead never changes: {name} is fastest, or tied, at every size."))
        }
        leads => {
            let mut stages = Vec::new();
            for (size, name) in leads {
                stages.push(format!("{name} from {} = {}", sweep.name, grouped(*size)));
            }
            Some(format!("The lead changes: {}.", stages.join(", then ")))
        }
    }
}

/// Which variants are within the time limit at the largest legal size, and which beyond it.
fn at_largest_size(comparison: &Comparison, sweep: &Sweep, timed: &[&Standing]) -> Vec<String> {
    let limit = units::time(comparison.problem.manifest.limits.time);
    let size = format!("{} = {}", sweep.name, grouped(sweep.largest));
    let how = if sweep.reached == sweep.largest {
        "measured on random inputs, which need not be the worst"
    } else {
        "predicted from the slope"
    };

    let mut notes = Vec::new();
    for (fits, side) in [(true, "Within"), (false, "Beyond")] {
        let mut group = timed.to_vec();
        group.retain(|standing| standing.slow_case.is_none());
        group.retain(|standing| fits_limit(comparison, standing) == Some(fits));
        if !group.is_empty() {
            notes.push(format!(
                "{side} the time limit of {limit} at the largest legal {size} ({how}): {}.",
                names(&group)
            ));
        }
    }
    notes
}

fn slowest_input(comparison: &Comparison, standing: &Standing) -> Option<String> {
    let (name, input) = (&standing.solution.name, standing.slowest_input.as_ref()?);
    let limit = comparison.problem.manifest.limits.time;
    let share = percent(standing.time?.median / limit.as_nanos() as f64);
    Some(format!("{name} takes {share} of the time limit on {input}."))
}

fn slow_case(standing: &Standing) -> Option<String> {
    let (name, place) = (&standing.solution.name, standing.slow_case.as_ref()?);
    Some(format!("{name} exceeds the time limit {place}, however it does on random inputs."))
}

fn exceeded_limit(comparison: &Comparison, standing: &Standing) -> Option<String> {
    let (verdict, place) = standing.stopped.as_ref()?;
    let name = &standing.solution.name;
    if *verdict != Verdict::TLE {
        return Some(format!("{name} exceeds the memory limit {place}."));
    }

    let mut note = format!("{name} exceeds the time limit {place}");
    if let Some(time) = predicted_time(comparison, standing)
        && time < LONGEST_PREDICTION
    {
        note += &format!("; the largest legal input would take about {}", nanos(time));
    }
    Some(note + ".")
}

fn why_unranked(standing: &Standing) -> Option<String> {
    if let Some(reason) = &standing.unfair {
        return Some(format!("{} has no rank: {reason}.", standing.solution.name));
    }

    let (verdict, reason) = standing.failure.as_ref()?;
    let reason = text::clip(reason, REASON_WIDTH);
    Some(format!("{} has no rank: {verdict} {reason}", standing.solution.name))
}

fn names(standings: &[&Standing]) -> String {
    let names: Vec<&str> = standings.iter().map(|standing| &*standing.solution.name).collect();
    and_list(&names)
}
