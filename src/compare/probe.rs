//! Finds out whether a call is quicker for having been made before.
//!
//! A first call is slow for many innocent reasons, so a first pass against a later one shows little.
//! The probe times one call in two processes that differ in one thing: one has *seen* its input before.
//! Each forks just before the call, so that both pay alike for touching their pages. This is done along
//! a *chain* of inputs, from small to large: a one-time set-up costs one of them, but a cache several.

use std::time::{Duration, Instant};

use crate::base::{Blob, Error, Result};
use crate::execute::{Executor, Timing};
use crate::process::Limits;
use crate::runtime::protocol::{FORK_HERE, TimedCall};

/// The first input of a chain only warms the process up, and two more must show the saving.
pub const SHORTEST_CHAIN: usize = 3;

/// The least of so many times is taken. Beyond the fewest, trials stop after `TRIAL_TIME`.
const FEWEST_TRIALS: usize = 2;
const MOST_TRIALS: usize = 7;
const TRIAL_TIME: Duration = Duration::from_millis(400);

/// A call within these is *quick*. It is made many times in a row, which hides the clock and lets an
/// interpreter adapt to it.
const QUICK_NANOS: f64 = 100_000.0;
const LARGEST_QUICK: u64 = 8 << 10;
const BATCH: usize = 16;
const BATCHES: usize = 5;

/// How many times as quick a cache makes a call, at the least. One that is waiting for memory even when
/// seen must show more, since the processor's own caches remember what it has read.
const CLEAR_RATIO: f64 = 3.0;
const CLEAR_RATIO_IF_MEMORY_BOUND: f64 = 10.0;
/// Reading the clock, and a miss or two in the processor's caches.
const COLD_NANOS: f64 = 60.0;
/// A few page faults, which a growing buffer may take in one process and not in the other.
const FAULTS_NANOS: f64 = 30_000.0;

#[derive(Clone)]
pub struct Chain {
    pub inputs: Vec<Blob>,
    /// Whether each input is about twice as large as the one before.
    pub doubles: bool,
}

/// The nanoseconds of the call on one input.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CallTimes {
    /// In a process that has seen only the smaller inputs.
    pub unseen: f64,
    /// In one that has seen this input too, but is as cold.
    seen: f64,
    /// In a warm one, as the ranking times it.
    pub repeated: f64,
}

impl CallTimes {
    fn saving(self) -> f64 {
        self.unseen - self.seen
    }

    fn saves_nearly_all(self) -> bool {
        let is_memory_bound = self.seen > 4.0 * self.repeated + COLD_NANOS;
        let ratio = if is_memory_bound { CLEAR_RATIO_IF_MEMORY_BOUND } else { CLEAR_RATIO };
        self.unseen > ratio * self.seen && self.saving() > 4.0 * self.repeated
    }

    /// Where `seen` is well above `repeated`, it is memory that takes the time, not work.
    fn saves_half(self) -> bool {
        self.saving() > self.repeated && self.seen < 2.0 * self.repeated
    }
}

/// Each has the times of the largest input that shows it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Finding {
    /// Earlier calls spare later ones nearly all of their work.
    Cache(CallTimes),
    /// They spare them about half of it, or more.
    Reuse(CallTimes),
    Nothing,
}

impl Finding {
    /// `calls` are those of a chain, without its first.
    fn of(calls: &[CallTimes], doubles: bool) -> Self {
        let last_of_several = |shows: &dyn Fn(CallTimes) -> bool| {
            calls.iter().copied().filter(|&call| shows(call)).skip(1).last()
        };

        // A small saving may be that of a buffer that is kept. But then the work is still done each
        // time, so it grows with the input, as a look-up does not.
        let (first, last) = (calls[0], calls[calls.len() - 1]);
        let is_look_up = doubles && last.repeated < 1.6 * first.repeated + 4.0;
        // Nor is a stray fault to count as a second saving, beside a set-up that dwarfs it.
        let largest = calls.iter().map(|call| call.saving()).fold(0.0, f64::max);
        let least = if is_look_up { FAULTS_NANOS.min(largest / 100.0) } else { FAULTS_NANOS };

        if let Some(call) = last_of_several(&|it| it.saving() > least && it.saves_nearly_all()) {
            return Self::Cache(call);
        }
        last_of_several(&|it| it.saving() > FAULTS_NANOS && it.saves_half())
            .map_or(Self::Nothing, Self::Reuse)
    }
}

/// `None` if the solution fails on the chain, whose inputs need not be legal.
pub fn probe(
    executor: &mut dyn Executor,
    limits: Limits,
    chain: &Chain,
) -> Result<Option<Finding>> {
    match (Probe { executor, limits, chain }).run() {
        Ok(finding) => Ok(Some(finding)),
        Err(Abort::SolutionFailed) => Ok(None),
        Err(Abort::Error(error)) => Err(error),
    }
}

enum Abort {
    SolutionFailed,
    Error(Error),
}

struct Probe<'a> {
    executor: &'a mut dyn Executor,
    limits: Limits,
    chain: &'a Chain,
}

impl Probe<'_> {
    fn run(mut self) -> Result<Finding, Abort> {
        // Even with all of a cold start taken for a saving, most solutions show none.
        let mut calls = self.first_look()?;
        let may_save = |call: &&CallTimes| call.saves_half();
        if calls[1..].iter().filter(may_save).count() < 2 {
            return Ok(Finding::Nothing);
        }

        let mut turns = Vec::new();
        for (at, call) in calls.iter_mut().enumerate() {
            let count = if self.is_quick(at, call.repeated) { BATCH } else { 1 };
            turns.push(vec![at as u32; count]);
            (call.unseen, call.seen) = (f64::INFINITY, f64::INFINITY);
        }

        let began = Instant::now();
        for trial in 1..=MOST_TRIALS {
            for (at, call) in calls.iter_mut().enumerate().skip(1) {
                let smaller = turns[..at].concat();
                call.unseen = call.unseen.min(self.after_fork(&smaller, &smaller, at)?);
                call.seen = call.seen.min(self.after_fork(&turns[..=at].concat(), &smaller, at)?);
            }
            if trial >= FEWEST_TRIALS && began.elapsed() > TRIAL_TIME {
                break;
            }
        }
        Ok(Finding::of(&calls[1..], self.chain.doubles))
    }

    /// The times of each input in one process, with a repeated call standing for a seen one.
    fn first_look(&mut self) -> Result<Vec<CallTimes>, Abort> {
        let inputs = 0..self.chain.inputs.len();
        let order: Vec<u32> = inputs.clone().flat_map(|at| [at as u32; 2]).collect();
        let times = self.time(&order, 1)?;
        let mut repeated: Vec<f64> = inputs.clone().map(|at| times[2 * at + 1]).collect();

        // The inputs take turns, so that a change in the machine's speed does not look like growth.
        let quick: Vec<usize> =
            inputs.clone().filter(|&at| self.is_quick(at, repeated[at])).collect();
        let turns = quick.repeat(BATCHES);
        let order: Vec<u32> = turns.iter().flat_map(|&at| [at as u32; BATCH]).collect();
        for (at, nanos) in turns.into_iter().zip(self.time(&order, BATCH)?) {
            repeated[at] = repeated[at].min(nanos / BATCH as f64);
        }

        let call = |(at, repeated)| CallTimes { unseen: times[2 * at], seen: repeated, repeated };
        Ok(inputs.zip(repeated).map(call).collect())
    }

    fn is_quick(&self, at: usize, nanos: f64) -> bool {
        nanos < QUICK_NANOS && self.chain.inputs[at].size() <= LARGEST_QUICK
    }

    /// The time of the call on input `at`, after the calls of `history`, a fork and a `warm_up`.
    fn after_fork(&mut self, history: &[u32], warm_up: &[u32], at: usize) -> Result<f64, Abort> {
        // The first fork is for a driver with a JIT, which it turns off there.
        let order = [&[FORK_HERE], history, &[FORK_HERE], warm_up, &[at as u32]].concat();
        Ok(self.time(&order, 1)?[order.len() - 1])
    }

    fn time(&mut self, order: &[u32], batch: usize) -> Result<Vec<f64>, Abort> {
        let timing = Timing { call: TimedCall::Solution, order, batch };
        let measured = self.executor.time(&self.chain.inputs, timing, &self.limits);
        let nanos = measured.map_err(Abort::Error)?.figures.map_err(|_| Abort::SolutionFailed)?;
        Ok(nanos.into_iter().map(|nanos| nanos as f64).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each row is the nanoseconds of an input when unseen, when seen and when repeated.
    fn finding(rows: [[u32; 3]; 3]) -> &'static str {
        let calls = rows.map(|row| row.map(f64::from)).map(|[unseen, seen, repeated]| CallTimes {
            unseen,
            seen,
            repeated,
        });
        match Finding::of(&calls, true) {
            Finding::Cache(_) => "cache",
            Finding::Reuse(_) => "reuse",
            Finding::Nothing => "nothing",
        }
    }

    #[test]
    fn a_memo_is_found_however_little_it_has_to_save() {
        assert_eq!(finding([[100, 30, 6], [180, 30, 4], [270, 30, 8]]), "cache");
        assert_eq!(finding([[4800, 370, 240], [9900, 370, 240], [13_000, 2900, 240]]), "cache");
    }

    #[test]
    fn a_large_saving_counts_though_some_work_is_left() {
        let with_rest = |rest: u32| [1, 2, 4].map(|n| [900_000 * n, rest * n, rest * n]);
        assert_eq!(finding(with_rest(50_000)), "cache");
        assert_eq!(finding(with_rest(350_000)), "reuse");
        assert_eq!(finding(with_rest(800_000)), "nothing");
    }

    #[test]
    fn a_set_up_a_kept_buffer_and_a_cold_table_are_no_cache() {
        let set_up_and_a_fault = [[640_000, 1000, 250], [360, 360, 250], [3500, 400, 230]];
        let small_buffer = [[3000, 60, 35], [3400, 70, 60], [3700, 150, 130]];
        let large_buffer =
            [[39_000, 24_000, 1000], [140_000, 62_000, 2200], [190_000, 95_000, 4200]];
        let table = [[4800, 1200, 30], [5300, 1500, 30], [4300, 2400, 30]];
        for rows in [set_up_and_a_fault, small_buffer, large_buffer, table] {
            assert_eq!(finding(rows), "nothing", "{rows:?}");
        }
    }
}
