//! Takes samples of one program's time on a workload, each in a fresh process.
//!
//! A *pass* is one call on each input. A *stretch* is one or more whole passes, which give one
//! figure; a sample is the median of a few stretches. The clock is read around each *batch* of calls.

use std::time::{Duration, Instant};

use super::stats::median;
use crate::base::rng::Rng;
use crate::base::{Blob, Result};
use crate::check::{Agreement, Checker, Trust};
use crate::execute::{Executor, Fault, HeapUse, Measurement, Purpose, Runnable, Timing};
use crate::model::Verdict;
use crate::process::{Limits, Usage};
use crate::runtime::protocol::{Delivery, TimedCall};

/// A batch is long enough to hide the clock, but its inputs stay in the processor's cache.
const BATCH_NANOS: f64 = 100_000.0;
const BATCH_BYTES: usize = 128 << 10;
const SAMPLE_NANOS: f64 = 3_000_000.0;
const SAMPLE_BYTES: usize = 4 << 20;
const MOST_STRETCHES: usize = 30;
/// The room that a decoded input takes besides its bytes.
const BYTES_PER_INPUT: usize = 32;
/// What a fresh process may pay for first touching its code, its stack and its statics.
const COLD_NANOS: f64 = 300_000.0;
/// A JIT is warm once no pass has been a tenth quicker for this long.
const STEADY_TIME: Duration = Duration::from_millis(150);
const LONGEST_WARM_UP: Duration = Duration::from_secs(1);
/// Each may take a run of the checker.
const MOST_ANSWERS_COMPARED: usize = 50;

/// The inner error is the program's.
pub type Sampled<T> = Result<Result<T, Fault>>;

/// The nanoseconds of a fresh process's first pass, and of a later one.
#[derive(Clone, Copy)]
pub struct PassTimes {
    pub first: f64,
    pub later: f64,
}

pub struct Sampler<'a> {
    executor: Box<dyn Executor + 'a>,
    limits: Limits,
    inputs: &'a [Blob],
    /// `None` times a whole program.
    call: Option<TimedCall>,
    calls_per_batch: usize,
    calls_per_stretch: usize,
    stretches_per_sample: usize,
    rng: Rng,
    /// Whether it times a call that a JIT compiles.
    pub has_jit: bool,
    /// `None` until it has been calibrated, which a slow program never is.
    passes: Option<PassTimes>,
    /// The total time of its processes, and the most memory of a whole program's.
    pub usage: Usage,
}

impl<'a> Sampler<'a> {
    pub fn new(runnable: Runnable<'a>, inputs: &'a [Blob], call: Option<TimedCall>) -> Self {
        // Whole programs are ranked as a site would time them, each with its own start-up.
        let mut limits = runnable.executable.limits();
        limits.runtime.start_up = Duration::ZERO;

        Self {
            executor: runnable.start(Purpose::Measuring),
            has_jit: call.is_some() && runnable.executable.has_jit(),
            limits,
            inputs,
            call,
            calls_per_batch: 1,
            calls_per_stretch: inputs.len(),
            stretches_per_sample: 1,
            rng: Rng::new(0, 0),
            passes: None,
            usage: Usage::default(),
        }
    }

    pub fn restart(&mut self) {
        if !self.has_jit {
            self.executor.restart();
        }
    }

    /// Has a JIT compile the call: makes passes over the inputs until they have stopped getting quicker.
    pub fn warm_up(&mut self) -> Sampled<()> {
        let Some(call) = self.call.filter(|_| self.has_jit) else { return Ok(Ok(())) };
        let pass_bytes: usize =
            self.inputs.iter().map(|it| it.size() as usize + BYTES_PER_INPUT).sum();

        let began = Instant::now();
        let mut last_gain = began;
        let mut quickest = f64::INFINITY;
        let mut passes = 1;
        while last_gain.elapsed() < STEADY_TIME && began.elapsed() < LONGEST_WARM_UP {
            let pass_nanos = match self.time_stretches(call, passes)? {
                Ok(times) => median(&times).max(1.0),
                Err(fault) => return Ok(Err(fault)),
            };
            if pass_nanos < 0.9 * quickest {
                (quickest, last_gain) = (pass_nanos, Instant::now());
            }
            passes = ((SAMPLE_NANOS / pass_nanos) as usize).min(BATCH_BYTES / pass_bytes).max(1);
        }

        // The compiler's threads are no sign of a noisy machine, nor of a quiet one.
        self.usage = Usage::default();
        Ok(Ok(()))
    }

    pub fn first_pass_nanos(&self) -> f64 {
        self.passes.map_or(0.0, |passes| passes.first)
    }

    /// Finds how many calls make a batch, a stretch and a sample. A pass takes about `pass_time`.
    pub fn calibrate(&mut self, pass_time: Duration) -> Sampled<()> {
        let Some(call) = self.call else { return Ok(Ok(())) };
        let trials = if pass_time < Duration::from_millis(20) { 4 } else { 2 };
        let times = match self.time_stretches(call, trials)? {
            Ok(times) => times,
            Err(fault) => return Ok(Err(fault)),
        };
        let pass_nanos = times[1..].iter().copied().fold(f64::INFINITY, f64::min).max(1.0);
        self.passes = Some(PassTimes { first: times[0], later: pass_nanos });

        let count = self.inputs.len();
        let pass_bytes: usize =
            self.inputs.iter().map(|input| input.size() as usize + BYTES_PER_INPUT).sum();
        let passes_per_stretch =
            ((BATCH_NANOS / pass_nanos) as usize).min(BATCH_BYTES / pass_bytes).max(1);
        let stretch = count * passes_per_stretch;
        self.calls_per_stretch = stretch;

        let suits = |calls: &usize| {
            stretch.is_multiple_of(*calls) && calls * pass_bytes / count <= BATCH_BYTES
        };
        self.calls_per_batch = (1..=stretch).rfind(suits).unwrap_or(1);

        // Two stretches let the first warm the process up, unless a pass is very slow.
        let fewest = if pass_nanos < 10.0 * SAMPLE_NANOS { 2 } else { 1 };
        let passes_per_sample =
            ((SAMPLE_NANOS / pass_nanos) as usize).min(SAMPLE_BYTES / pass_bytes);
        self.stretches_per_sample =
            (passes_per_sample / passes_per_stretch).clamp(fewest, MOST_STRETCHES);
        Ok(Ok(()))
    }

    /// Nanoseconds for one call, or for one whole run.
    pub fn sample(&mut self) -> Sampled<f64> {
        let Some(call) = self.call else { return self.sample_whole_runs() };
        let times = self.time_stretches(call, self.stretches_per_sample)?;

        Ok(times.map(|times| {
            let warm = if times.len() > 1 { &times[1..] } else { &times };
            (median(warm) / self.calls_per_stretch as f64).max(0.01)
        }))
    }

    fn sample_whole_runs(&mut self) -> Sampled<f64> {
        let mut total = Duration::ZERO;
        for input in self.inputs {
            let run = self.executor.run(input, None, &self.limits)?;
            // It kept to the time limit when it was judged, so a time-out is only a slow sample.
            if let Some(fault) = run.fault()
                && fault.verdict() != Verdict::TLE
            {
                return Ok(Err(fault.clone()));
            }

            total += run.usage.cpu;
            self.usage.memory_kib = self.usage.memory_kib.max(run.usage.memory_kib);
        }
        Ok(Ok((total.as_nanos() as f64 / self.inputs.len() as f64).max(1.0)))
    }

    /// The peak bytes of any call or run, and the mean number of allocations in a call.
    pub fn memory(&mut self) -> Result<(Option<u64>, Option<f64>)> {
        if self.call.is_none() {
            return Ok((Some(self.usage.memory_kib << 10), None));
        }
        let calls = self.count_heap(self.inputs)?;
        if calls.is_empty() {
            return Ok((None, None));
        }

        let peaks: Option<Vec<u64>> = calls.iter().map(|call| call.peak_bytes).collect();
        let allocations: Option<u64> = calls.iter().map(|call| call.allocations).sum();
        let peak = peaks.and_then(|peaks| peaks.into_iter().max());
        Ok((peak, allocations.map(|total| total as f64 / calls.len() as f64)))
    }

    /// Whether a second pass in the same process gives answers that disagree with the first.
    pub fn answers_change(&mut self, checker: &Checker) -> Result<bool> {
        if self.passes.is_none() {
            return Ok(false);
        }
        let twice = [self.inputs, self.inputs].concat();
        let batch = self.executor.run_batch(&twice, Delivery::Buffered, &self.limits)?;

        let count = self.inputs.len();
        let differs = |at: usize| batch.answer(at) != batch.answer(at - count);
        let is_reported_crash = matches!(
            batch.fault,
            Some(Fault::InvalidAnswer(_) | Fault::Crashed(_) | Fault::OutOfMemory(Some(_)))
        );
        if is_reported_crash && batch.count() >= count {
            return Ok(true);
        }

        // Where there are several right answers, other bytes may be one of them.
        let answer = |at: usize| Blob::from(batch.answer(at).to_vec());
        let changed = (count..batch.count().min(twice.len())).filter(|&at| differs(at));
        for at in changed.take(MOST_ANSWERS_COMPARED) {
            let both = [&answer(at - count), &answer(at)];
            if checker.agreement(&twice[at], &both, Trust::First)? == Agreement::Different {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Its pass times, if the first pass is so much slower that it must be keeping something.
    /// `cold_start` is the first pass of a call that does nothing.
    pub fn slow_start(&mut self, cold_start: f64) -> Result<Option<PassTimes>> {
        let (Some(call), Some(mut passes)) = (self.call, self.passes) else { return Ok(None) };
        let longest_without_cache = 10.0 * passes.later + 3.0 * cold_start + COLD_NANOS;
        if self.has_jit || passes.first <= longest_without_cache {
            return Ok(None);
        }

        // One reading may have been held up, so the least of three is taken.
        let order: Vec<u32> = (0..self.inputs.len() as u32).collect();
        for _ in 0..2 {
            let Ok(calls) = self.time(Timing { call, order: &order, batch: 1 })? else {
                return Ok(None);
            };
            passes.first = passes.first.min(calls.iter().map(|&nanos| nanos as f64).sum());
        }

        // A first touch of memory costs up to a nanosecond a byte. What a second pass needs again is
        // no cache, so that cost is allowed for.
        let calls = self.count_heap(&[self.inputs, self.inputs].concat())?;
        let second_pass = calls.iter().skip(self.inputs.len());
        let needed = second_pass.map(|call| call.peak_bytes.unwrap_or(u64::MAX)).max().unwrap_or(0);
        let touching = needed.min(1 << 26) as f64;
        Ok((passes.first > longest_without_cache + touching).then_some(passes))
    }

    /// Nanoseconds for each of `stretches` stretches, in which the inputs come in changing orders.
    fn time_stretches(&mut self, call: TimedCall, stretches: usize) -> Sampled<Vec<f64>> {
        let positions = (0..self.inputs.len() as u32).cycle();
        let mut order: Vec<u32> = positions.take(stretches * self.calls_per_stretch).collect();
        for stretch in order.chunks_mut(self.calls_per_stretch) {
            self.rng.shuffle(stretch);
        }

        let batches = self.time(Timing { call, order: &order, batch: self.calls_per_batch })?;
        let batches_per_stretch = self.calls_per_stretch / self.calls_per_batch;
        let total = |batches: &[u64]| batches.iter().map(|&nanos| nanos as f64).sum();
        Ok(batches.map(|batches| batches.chunks(batches_per_stretch).map(total).collect()))
    }

    fn time(&mut self, timing: Timing) -> Sampled<Vec<u64>> {
        let limits = self.runaway_limits(self.inputs.len());
        let Measurement { figures, usage } = self.executor.time(self.inputs, timing, &limits)?;
        self.usage.cpu += usage.cpu;
        self.usage.wall += usage.wall;
        Ok(figures)
    }

    /// One for each input, or none if the program fails to give them.
    fn count_heap(&mut self, inputs: &[Blob]) -> Result<Vec<HeapUse>> {
        let limits = self.runaway_limits(inputs.len());
        Ok(self.executor.count_heap(inputs, &limits)?.figures.unwrap_or_default())
    }

    /// Each call has been seen to keep to the limits; these only stop a process that runs away.
    fn runaway_limits(&self, inputs: usize) -> Limits {
        let own = self.limits;
        let time = own.time.saturating_mul(4 * inputs.min(1000) as u32) + Duration::from_secs(10);
        Limits { memory: 2 * own.memory + (1 << 30), output: u64::MAX, ..own.with_time(time) }
    }
}
