//! Holds one running program to its limits by checking it every few milliseconds.
//!
//! Resource limits cannot do this job: `RLIMIT_AS` charges memory that is never touched and turns
//! MLE into a crash, and `RLIMIT_CPU` counts whole seconds.

use std::time::{Duration, Instant};

use super::finished::{Ending, Usage};
use super::limits::{Limit, Limits};
use super::os::{self, Processes, Snapshot, Termination};
use super::sandbox::Enclosure;
use crate::base::units::MIB;
use crate::runtime::protocol::Exit;

/// A program may run for this many times its time limit, which tells a near miss from an endless loop.
const OVERRUN: f64 = 1.3;
/// About the fastest that a program can fill memory.
const BYTES_PER_MILLISECOND: u64 = 8 * MIB;
const SHORTEST_INTERVAL: Duration = Duration::from_millis(1);
const LONGEST_INTERVAL: Duration = Duration::from_millis(10);
/// If checks are further apart than this, the judge was held up and cannot tell what the program did.
const LONGEST_OBSERVED_GAP: Duration = Duration::from_millis(50);
/// The stack is as large as the memory limit, so a program that overflows it dies less than this
/// far past that limit.
const STACK_OVERFLOW_MARGIN: u64 = 16 * MIB;
/// A small program may also seem to die short of that limit, by up to one part in this many: it
/// has not touched all of its stack, and the kernel's count of its pages lags.
const STACK_OVERFLOW_SHORTFALL: u64 = 64;

/// Whether time asleep counts towards the wall limit.
#[derive(Clone, Copy, PartialEq)]
pub enum Sleep {
    Counts,
    /// The program may be waiting for another, whose time is not its fault.
    Excused,
}

/// What turns the CPU time of a worker's fork into that of one case.
#[derive(Clone, Copy, Default)]
pub struct CpuCorrection {
    /// The solution's set-up, which ran once in the worker but is owed by every case.
    pub set_up: Duration,
    /// What the fork spent on earlier cases, if it stayed after them.
    pub earlier_cases: Duration,
}

impl CpuCorrection {
    fn apply(self, cpu: Duration) -> Duration {
        cpu.saturating_sub(self.earlier_cases) + self.set_up
    }
}

pub struct Monitor {
    processes: Processes,
    limits: Limits,
    enclosure: Option<Enclosure>,
    correction: CpuCorrection,
    started: Instant,
    last_check: Instant,
    was_busy: bool,
    asleep: Duration,
    /// The highest figures at any check.
    seen_cpu: Duration,
    seen_memory_kib: u64,
    /// Why the program was killed, if it was.
    stopped_for: Option<Limit>,
}

impl Monitor {
    pub fn new(processes: Processes, limits: Limits, enclosure: Option<Enclosure>) -> Self {
        let now = Instant::now();
        Self {
            processes,
            limits,
            enclosure,
            correction: CpuCorrection::default(),
            started: now,
            last_check: now,
            was_busy: true,
            asleep: Duration::ZERO,
            seen_cpu: Duration::ZERO,
            seen_memory_kib: 0,
            stopped_for: None,
        }
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// For processes that were not known at the start.
    pub fn follow(&mut self, processes: Processes) {
        self.processes = processes;
    }

    pub fn with_correction(self, correction: CpuCorrection) -> Self {
        Self { correction, ..self }
    }

    /// Checks come closer together as memory fills, so that a program cannot get beyond one and a
    /// half times its limit between two of them.
    pub fn until_next_check(&self) -> Duration {
        let headroom = (self.limits.memory * 3 / 2).saturating_sub(self.seen_memory_kib << 10);
        let time_to_fill = Duration::from_millis(headroom / BYTES_PER_MILLISECOND);
        let interval = time_to_fill.clamp(SHORTEST_INTERVAL, LONGEST_INTERVAL);
        interval.saturating_sub(self.last_check.elapsed())
    }

    pub fn is_check_due(&self) -> bool {
        self.until_next_check().is_zero()
    }

    /// Measures the program, and kills it if it is over a limit.
    pub fn check(&mut self, sleep: Sleep) {
        let gap = self.last_check.elapsed();
        self.last_check = Instant::now();
        let mut snapshot = self.processes.snapshot();
        snapshot.memory = self.own_memory(snapshot.memory);

        self.was_busy = snapshot.busy;
        if !snapshot.busy && sleep == Sleep::Counts {
            self.asleep += gap.min(LONGEST_OBSERVED_GAP);
        }
        self.seen_cpu = self.seen_cpu.max(self.own_cpu(snapshot.cpu));
        self.seen_memory_kib = self.seen_memory_kib.max(snapshot.memory >> 10);

        // A program that was stopped is killed again, in case it forked just as it was being killed.
        if let Some(limit) = self.stopped_for.or_else(|| self.exceeded_limit(&snapshot)) {
            self.stop(limit);
        }
    }

    fn own_cpu(&self, cpu: Duration) -> Duration {
        self.correction.apply(cpu.saturating_sub(self.limits.runtime.start_up))
    }

    /// What is over the limit by no more than a runtime's slack is the runtime's.
    fn own_memory(&self, resident: u64) -> u64 {
        let Limits { memory: limit, runtime, .. } = self.limits;
        let own = resident.saturating_sub(runtime.memory);
        if own <= limit.saturating_add(runtime.slack) { own.min(limit) } else { own }
    }

    fn exceeded_limit(&mut self, snapshot: &Snapshot) -> Option<Limit> {
        if snapshot.memory > self.limits.memory {
            let is_mostly_stack = self.processes.largest_stack() > self.limits.memory / 2;
            Some(if is_mostly_stack { Limit::Stack } else { Limit::Memory })
        } else if self.seen_cpu > self.limits.time.mul_f64(OVERRUN) {
            Some(Limit::Time)
        } else if self.seen_cpu + self.asleep > self.limits.wall || self.is_stuck() {
            Some(Limit::Wall)
        } else {
            self.enclosure.as_mut()?.exceeded_limit(snapshot, &self.limits)
        }
    }

    /// A last resort, for a program that neither computes nor sleeps: one on a dead disk, say.
    fn is_stuck(&self) -> bool {
        self.started.elapsed() > 20 * self.limits.wall + Duration::from_secs(30)
    }

    /// Kills the program if `bytes`, all that it has written to one stream, are too many.
    pub fn check_output(&mut self, bytes: u64) {
        if bytes > self.limits.output && !self.is_stopped() {
            self.stop(Limit::Output);
        }
    }

    /// Kills the program. The first reason given is the one reported.
    pub fn stop(&mut self, reason: Limit) {
        self.stopped_for.get_or_insert(reason);
        self.processes.kill();
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped_for.is_some()
    }

    /// Whether the program was at work at the last check.
    pub fn was_busy(&self) -> bool {
        self.was_busy
    }

    /// For when something has happened that may have woken it.
    pub fn watch_afresh(&mut self) {
        self.processes.watch_afresh();
    }

    /// Whether it is asleep at this moment. One that has ended is not.
    pub fn is_asleep(&mut self) -> bool {
        let snapshot = self.processes.snapshot();
        snapshot.is_alive && !snapshot.busy
    }

    /// Joins what was seen to the kernel's exact figures, which also catch a peak between checks.
    pub fn usage(&self, exit: Exit) -> Usage {
        Usage {
            cpu: self.own_cpu(exit.resources.cpu).max(self.seen_cpu),
            wall: self.started.elapsed(),
            memory_kib: (self.own_memory(exit.resources.peak_kib << 10) >> 10)
                .max(self.seen_memory_kib),
            stopped: self.is_stopped(),
        }
    }

    /// An exceeded limit comes before an exit code or a signal, which it may well have caused.
    pub fn ending(&self, exit: Exit) -> Ending {
        let usage = self.usage(exit);
        let is_over_time = usage.cpu > self.limits.time;
        let is_over_memory = usage.memory_kib > self.limits.memory >> 10;

        match self.stopped_for {
            // Where memory cannot be watched, a program goes on past that limit until it meets another.
            Some(Limit::Time | Limit::Wall) if is_over_memory => Ending::Exceeded(Limit::Memory),
            Some(Limit::Wall) if is_over_time => Ending::Exceeded(Limit::Time),
            Some(limit) => Ending::Exceeded(limit),
            None if self.overflowed_stack(exit, usage) => Ending::Exceeded(Limit::Stack),
            None if is_over_memory => Ending::Exceeded(Limit::Memory),
            None if is_over_time => Ending::Exceeded(Limit::Time),
            None => match Termination::of(exit) {
                Termination::Code(code) => Ending::Exited(code),
                Termination::Signal(signal)
                    if self.enclosure.is_some() && os::is_for_file_size(signal) =>
                {
                    Ending::Exceeded(Limit::Files)
                }
                Termination::Signal(signal) => Ending::Signalled(signal),
            },
        }
    }

    fn overflowed_stack(&self, exit: Exit, usage: Usage) -> bool {
        let Termination::Signal(signal) = Termination::of(exit) else { return false };
        let limit = self.limits.memory;
        let near_limit = limit - limit / STACK_OVERFLOW_SHORTFALL..limit + STACK_OVERFLOW_MARGIN;
        os::may_be_stack_overflow(signal) && near_limit.contains(&(usage.memory_kib << 10))
    }
}
