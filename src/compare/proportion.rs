//! Chooses how the sizes that are not pinned follow the one that grows.
//!
//! The usual proportion can leave the variants nothing to do: a word as long as its text fits in only
//! one place. So the others are tried too, and one is taken if it clearly makes more work.

use std::time::Duration;

use super::candidates::Candidates;
use super::growth::GrowingInputs;
use crate::base::{Result, text};
use crate::execute::{Executor, Purpose};
use crate::generate::Proportion;
use crate::process::Limits;

/// The proportions are compared at the first size at which one takes this long, or else at the largest.
const TELLING_TIME: Duration = Duration::from_millis(30);
/// A run is stopped after this long, and counts as that.
const LONGEST_RUN: Duration = Duration::from_millis(300);
/// Clearly more work takes so many times as long, and more than the start of a process varies by.
const CLEARLY_MORE: u32 = 2;
const NOISE: Duration = Duration::from_millis(1);

/// The inputs on which the variants work hardest. If they are not the `usual` ones, a sentence says so.
pub fn choose<'a>(
    candidates: &Candidates,
    usual: GrowingInputs<'a>,
) -> Result<(GrowingInputs<'a>, Option<String>)> {
    let with_inputs = |proportion| {
        let growth = usual.growth.in_proportion(proportion)?;
        Some((proportion, GrowingInputs { growth, ..usual.clone() }))
    };
    let others: Vec<_> = Proportion::UNUSUAL.into_iter().filter_map(with_inputs).collect();
    if others.is_empty() {
        return Ok((usual, None));
    }

    let mut bench = Bench::new(candidates);
    let mut hardest = None;
    for size in usual.growth.sizes() {
        let Some(usual_work) = bench.work(&usual, size)? else { continue };
        let mut most = usual_work;
        hardest = None;

        for (proportion, inputs) in &others {
            // It is the largest of the sizes that is the same throughout, or doubling would always win.
            let own_size = if *proportion == Proportion::Double { size / 2 } else { size };
            let work = bench.work(inputs, own_size)?.unwrap_or_default();
            if work > most && work > CLEARLY_MORE * usual_work + NOISE {
                most = work;
                hardest = Some((*proportion, inputs));
            }
        }
        if most > TELLING_TIME + bench.least {
            break;
        }
    }

    Ok(match hardest {
        Some((proportion, inputs)) => (inputs.clone(), Some(explain(proportion, inputs))),
        None => (usual, None),
    })
}

fn explain(proportion: Proportion, GrowingInputs { name, growth, .. }: &GrowingInputs) -> String {
    let followers = growth.followers();
    let verb = if followers.len() == 1 { "is" } else { "are" };
    let relation = match proportion {
        Proportion::Usual => "the same as",
        Proportion::Half => "half of",
        Proportion::Double => "twice",
        Proportion::Root => "the square root of",
    };
    format!(
        "{} {verb} {relation} {name}, where the variants work hardest. --set pins another value.",
        text::and_list(&followers)
    )
}

/// Runs the candidates that may have a rank.
struct Bench<'a> {
    executors: Vec<(Box<dyn Executor + 'a>, Limits)>,
    /// The least work that any input has made, which is that of starting.
    least: Duration,
}

impl<'a> Bench<'a> {
    fn new(candidates: &Candidates<'_, 'a>) -> Self {
        let ranked = candidates.all.iter().filter(|candidate| candidate.may_have_rank());
        let executors = ranked.filter_map(|candidate| candidate.runnable).map(|runnable| {
            let limits = runnable.executable.limits();
            (runnable.start(Purpose::Judging), limits.with_time(limits.time.min(LONGEST_RUN)))
        });
        Self { executors: executors.collect(), least: Duration::MAX / 2 }
    }

    /// The CPU time of all of them together on an input of this size, if there is one.
    fn work(&mut self, inputs: &GrowingInputs, size: u64) -> Result<Option<Duration>> {
        let Some((_, input)) = inputs.first(size)? else { return Ok(None) };

        let mut total = Duration::ZERO;
        for (executor, limits) in &mut self.executors {
            let mut time = executor.run(&input, None, limits)?.usage.cpu;
            // A short run is easily held up.
            if time < TELLING_TIME {
                time = time.min(executor.run(&input, None, limits)?.usage.cpu);
            }
            total += time;
        }
        self.least = self.least.min(total);
        Ok(Some(total))
    }
}
