//! Takes samples of one program's time on a workload, each in a fresh process.

use std::time::Duration;

use super::stats::median;
use crate::base::rng::Rng;
use crate::base::{Blob, Context, Result};
use crate::judge::{Fault, Frame, Runner, frames};
use crate::model::Verdict;
use crate::process::{Limits, Usage};
use crate::runtime::protocol::{Delivery, Task, TimedCall, UNKNOWN};

/// The length of the progress bar.
pub const STEPS: u64 = 1000;
/// A batch is long enough to hide the clock, but its inputs stay in the processor's cache.
const BATCH_NANOS: f64 = 100_000.0;
const BATCH_BYTES: usize = 128 << 10;
const SAMPLE_NANOS: f64 = 3_000_000.0;
const SAMPLE_BYTES: usize = 4 << 20;
/// What a fresh process may pay for first touching its code, its stack and its statics.
const COLD_NANOS: f64 = 300_000.0;

/// The inner error is the program's.
pub type Sampled<T> = Result<Result<T, Fault>>;

pub struct Sampler<'a> {
    pub runner: Runner<'a>,
    inputs: &'a [Blob],
    /// One of the timing modes; `None` times a whole program.
    mode: Option<TimedCall>,
    /// The calls in a batch, and in the batches that make up one figure: whole passes over the inputs.
    batch: usize,
    stretch: usize,
    /// The stretches in a sample.
    stretches: usize,
    rng: Rng,
    /// Nanoseconds for the first pass of a fresh process, and for a later one.
    pub passes: (f64, f64),
    pub usage: Usage,
}

impl<'a> Sampler<'a> {
    pub fn new(runner: Runner<'a>, inputs: &'a [Blob], mode: Option<TimedCall>) -> Self {
        let (passes, usage) = Default::default();
        Self {
            runner,
            inputs,
            mode,
            batch: 1,
            stretch: inputs.len(),
            stretches: 1,
            rng: Rng::new(0, 0),
            passes,
            usage,
        }
    }

    /// The figures that one fork sends back.
    fn ask(&mut self, task: Task, order: &[u32]) -> Sampled<Vec<(u64, u64)>> {
        self.ask_about(self.inputs, task, order)
    }

    fn ask_about(
        &mut self,
        inputs: &[Blob],
        task: Task,
        order: &[u32],
    ) -> Sampled<Vec<(u64, u64)>> {
        // Each call has been seen to keep to the limits; these only stop a process that runs away.
        let own = self.runner.limits;
        let time =
            own.time.saturating_mul(4 * inputs.len().min(1000) as u32) + Duration::from_secs(10);
        let limits =
            Limits { memory: 2 * own.memory + (1 << 30), output: u64::MAX, ..own.with_time(time) };
        let finished = self.runner.call(task, inputs, order, &limits)?;
        (self.usage.cpu, self.usage.wall) =
            (self.usage.cpu + finished.usage.cpu, self.usage.wall + finished.usage.wall);
        let (mut figures, mut crash) = (Vec::new(), None);
        for frame in frames(&finished.output.read().context("read a reply")?) {
            match frame {
                Frame::Figures(first, second) => figures.push((first, second)),
                Frame::Crash(text) => crash = Some(text),
                _ => {}
            }
        }
        let due =
            if let Task::Time { batch, .. } = task { order.len() / batch } else { inputs.len() };
        let silent = (figures.len() != due)
            .then(|| Fault::new(Verdict::RE, "it exited without returning an answer"));
        Ok(Fault::of(&finished, crash.as_deref(), &limits).or(silent).map_or(Ok(figures), Err))
    }

    /// Nanoseconds for each of `stretches` stretches, in which the inputs come in changing orders.
    fn time(&mut self, call: TimedCall, stretches: usize) -> Sampled<Vec<f64>> {
        let mut order: Vec<u32> =
            (0..self.inputs.len() as u32).cycle().take(stretches * self.stretch).collect();
        order.chunks_mut(self.stretch).for_each(|stretch| self.rng.shuffle(stretch));
        let total = |batches: &[(u64, u64)]| batches.iter().map(|&(nanos, _)| nanos as f64).sum();
        Ok(self
            .ask(Task::Time { call, batch: self.batch }, &order)?
            .map(|figures| figures.chunks(self.stretch / self.batch).map(total).collect()))
    }

    /// Finds how many calls make a batch. `pass` is about how long one pass over the inputs takes.
    pub fn calibrate(&mut self, pass: Duration, patience: Duration) -> Sampled<()> {
        let Some(mode) = self.mode.filter(|_| pass < patience) else { return Ok(Ok(())) };
        let passes = match self.time(mode, if pass < Duration::from_millis(20) { 4 } else { 2 })? {
            Ok(passes) => passes,
            Err(fault) => return Ok(Err(fault)),
        };
        let (count, steady) =
            (self.inputs.len(), passes[1..].iter().copied().fold(f64::INFINITY, f64::min).max(1.0));
        self.passes = (passes[0], steady);
        // Every value takes some room besides its bytes.
        let bytes: usize = self.inputs.iter().map(|input| input.size() as usize + 32).sum();
        let repeats = ((BATCH_NANOS / steady) as usize).min(BATCH_BYTES / bytes).max(1);
        self.stretch = count * repeats;
        self.batch = (1..=self.stretch)
            .rfind(|calls| {
                self.stretch.is_multiple_of(*calls) && calls * bytes / count <= BATCH_BYTES
            })
            .unwrap_or(1);
        let least = if steady < 10.0 * SAMPLE_NANOS { 2 } else { 1 };
        self.stretches = ((SAMPLE_NANOS / steady) as usize / repeats)
            .min(SAMPLE_BYTES / bytes / repeats)
            .clamp(least, 30);
        Ok(Ok(()))
    }

    /// Nanoseconds for one call, or for one whole run.
    pub fn sample(&mut self) -> Sampled<f64> {
        let Some(mode) = self.mode else { return self.run_all() };
        // The first stretch warms the process up, unless there is time for only one.
        let times = self.time(mode, self.stretches)?;
        Ok(times.map(|times| {
            (median(&times[usize::from(times.len() > 1)..]) / self.stretch as f64).max(0.01)
        }))
    }

    fn run_all(&mut self) -> Sampled<f64> {
        let mut total = Duration::ZERO;
        for input in self.inputs {
            let attempt = self.runner.run(input, None)?;
            if let Some(fault) = attempt.reply.err().filter(|fault| fault.verdict != Verdict::TLE) {
                return Ok(Err(fault));
            }
            total += attempt.usage.cpu;
            self.usage.memory_kib = self.usage.memory_kib.max(attempt.usage.memory_kib);
        }
        Ok(Ok((total.as_nanos() as f64 / self.inputs.len() as f64).max(1.0)))
    }

    /// Whether a second pass in the same process gives other answers than the first.
    pub fn is_fickle(&mut self) -> Result<bool> {
        // An uncalibrated program is one with no time to spare.
        if self.passes.1 == 0.0 {
            return Ok(false);
        }
        let inputs = [self.inputs, self.inputs].concat();
        let limits = self.runner.limits;
        let finished = self.runner.call(Task::Answer(Delivery::Buffered), &inputs, &[], &limits)?;
        let output = finished.output.read().context("read a reply")?;
        let answers: Vec<Frame> = frames(&output).collect();
        Ok(answers
            .iter()
            .zip(answers.iter().skip(self.inputs.len()))
            .any(|(first, second)| first != second))
    }

    /// The times of a first pass and a later one, if the first is so much slower that the program
    /// must be keeping results. `cold_start` is the first pass of a call that does nothing.
    pub fn remembers(&mut self, cold_start: f64) -> Result<Option<(f64, f64)>> {
        let (mut first, later) = self.passes;
        let innocent = 10.0 * later + 3.0 * cold_start + COLD_NANOS;
        let Some(mode) = self.mode.filter(|_| first > innocent) else { return Ok(None) };
        // One reading may have been held up.
        let once: Vec<u32> = (0..self.inputs.len() as u32).collect();
        for _ in 0..2 {
            let Ok(figures) = self.ask(Task::Time { call: mode, batch: 1 }, &once)? else {
                return Ok(None);
            };
            first = first.min(figures.iter().map(|&(nanos, _)| nanos as f64).sum());
        }
        // A first touch of memory costs up to a nanosecond a byte. What a second pass needs again
        // is no cache.
        let twice = [self.inputs, self.inputs].concat();
        let figures = self.ask_about(&twice, Task::Heap, &[])?.unwrap_or_default();
        let needed = figures.iter().skip(self.inputs.len()).map(|&(peak, _)| peak).max();
        let touching = needed.unwrap_or(0).min(1 << 26) as f64;
        Ok((first > innocent + touching).then_some((first, later)))
    }

    /// The peak bytes of any call, and the mean number of allocations.
    pub fn weigh(&mut self) -> Result<(Option<u64>, Option<f64>)> {
        if self.mode.is_none() {
            return Ok((Some(self.usage.memory_kib << 10), None));
        }
        let figures = self.ask(Task::Heap, &[])?.unwrap_or_default();
        let known = |figure: u64| (figure != UNKNOWN).then_some(figure);
        let allocations: Option<u64> =
            figures.iter().map(|&(_, allocations)| known(allocations)).sum();
        let mean = allocations
            .filter(|_| !figures.is_empty())
            .map(|total| total as f64 / figures.len() as f64);
        Ok((figures.iter().map(|&(peak, _)| peak).max().and_then(known), mean))
    }
}
