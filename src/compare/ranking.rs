//! Puts the candidates in order.

use super::candidates::Candidates;
use super::{Comparison, Standing, Sweep, fit, stats};
use crate::base::text;

pub fn rank<'p>(mut candidates: Candidates<'p, '_>, sweep: Option<Sweep>) -> Comparison<'p> {
    let mut timed: Vec<_> =
        candidates.all.iter_mut().filter(|candidate| candidate.is_in()).collect();
    let samples: Vec<&[f64]> = timed.iter().map(|candidate| &candidate.samples[..]).collect();
    let ranks = stats::ranks(&samples);
    for (candidate, rank) in timed.iter_mut().zip(&ranks) {
        candidate.standing.rank = Some(*rank);
    }

    let mut standings: Vec<Standing> =
        candidates.all.into_iter().map(|candidate| candidate.standing).collect();
    rank_stopped(&mut standings, ranks.len());
    for standing in &mut standings {
        if !standing.may_have_rank() {
            forget_times(standing);
        } else if sweep.is_some() {
            standing.fit = Some(fit::fit(&standing.points));
        }
    }
    sort(&mut standings);

    Comparison {
        problem: candidates.problem,
        standings,
        sweep,
        is_on_slowest: false,
        worth_growing: None,
        warnings: candidates.warnings,
        errors: candidates.errors,
    }
}

/// Those that exceeded a limit follow the `timed` ones, in the order of how many sizes they reached.
fn rank_stopped(standings: &mut [Standing], timed: usize) {
    let is_stopped = |standing: &&mut Standing| standing.rank.is_none() && standing.may_have_rank();
    let stopped: Vec<&mut Standing> = standings.iter_mut().filter(is_stopped).collect();
    let reaches: Vec<usize> = stopped.iter().map(|standing| standing.points.len()).collect();

    for standing in stopped {
        let further = reaches.iter().filter(|&&reach| reach > standing.points.len()).count();
        standing.rank = Some(1 + timed + further);
    }
}

/// The time of a solution with no rank means nothing, even at the sizes where it was right.
fn forget_times(standing: &mut Standing) {
    standing.time = None;
    standing.floor = None;
    standing.stopped = None;
    standing.slow_case = None;
    standing.points.clear();
}

fn sort(standings: &mut [Standing]) {
    let rank = |standing: &Standing| standing.rank.unwrap_or(usize::MAX);
    let time = |standing: &Standing| standing.time.map_or(0.0, |time| time.median);
    standings.sort_by(|a, b| {
        (rank(a).cmp(&rank(b)))
            .then(time(a).total_cmp(&time(b)))
            .then(text::natural_order(&a.solution.name, &b.solution.name))
    });
}
