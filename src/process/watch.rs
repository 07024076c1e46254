//! Holds one running program to its limits by looking at it every few milliseconds.
//!
//! Resource limits cannot do this job: `RLIMIT_AS` charges memory that is never touched and turns
//! MLE into a crash, and `RLIMIT_CPU` counts whole seconds.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use super::{Ending, Limit, Limits, Usage, tree};
use crate::runtime::protocol::Exit;

/// A program may run this far past its time limit, which tells a near miss from an endless loop.
const OVERRUN: f64 = 1.3;

pub struct Watch {
    keeper: i32,
    /// The warm worker, which is not part of the program being judged.
    spared: Option<i32>,
    limits: Limits,
    /// CPU time that this process spent on earlier cases.
    pub spent: Duration,
    /// CPU time of the solution's set-up, which ran once in the worker but is owed by every case.
    pub set_up: Duration,
    /// Whether it was running at the last look.
    pub busy: bool,
    started: Instant,
    looked: Instant,
    asleep: Duration,
    seen: Usage,
    passed: Option<Limit>,
}

impl Watch {
    pub fn new(keeper: i32, spared: Option<i32>, limits: Limits) -> Self {
        let (now, zero) = (Instant::now(), Duration::ZERO);
        Self {
            keeper,
            spared,
            limits,
            spent: zero,
            set_up: zero,
            busy: true,
            started: now,
            looked: now,
            asleep: zero,
            seen: Usage::default(),
            passed: None,
        }
    }

    /// How long until the next look: sooner when memory could be doubled in that time.
    pub fn patience(&self) -> Duration {
        const BYTES_PER_MILLISECOND: u64 = 8 << 20;
        let headroom = (self.limits.memory * 3 / 2).saturating_sub(self.seen.memory_kib << 10);
        let interval = Duration::from_millis((headroom / BYTES_PER_MILLISECOND).clamp(1, 10));
        interval.saturating_sub(self.looked.elapsed())
    }

    /// Looks at the program if that is due, and says whether it was. Sleep is `excused` while the
    /// program waits for another that is at work.
    pub fn tick(&mut self, excused: bool) -> bool {
        if !self.patience().is_zero() {
            return false;
        }
        // A longer gap means that the judge itself was held up, and saw nothing of it.
        let gap = std::mem::replace(&mut self.looked, Instant::now()).elapsed();
        let sample = tree::sample(self.keeper, self.spared);
        self.busy = sample.busy;
        if !sample.busy && !excused {
            self.asleep += gap.min(Duration::from_millis(50));
        }
        self.seen.cpu = self.seen.cpu.max(sample.cpu.saturating_sub(self.spent) + self.set_up);
        self.seen.memory_kib = self.seen.memory_kib.max(sample.memory >> 10);
        let stuck = self.started.elapsed() > 20 * self.limits.wall + Duration::from_secs(30);
        if let Some(limit) = self.passed {
            self.stop(limit);
        } else if sample.memory > self.limits.memory {
            let on_stack = tree::largest_stack(self.keeper) > self.limits.memory / 2;
            self.stop(if on_stack { Limit::Stack } else { Limit::Memory });
        } else if self.seen.cpu > self.limits.time.mul_f64(OVERRUN) {
            self.stop(Limit::Time);
        } else if self.seen.cpu + self.asleep > self.limits.wall || stuck {
            self.stop(Limit::Wall);
        }
        true
    }

    /// Kills the program. The first reason given is the one reported.
    pub fn stop(&mut self, reason: Limit) {
        self.passed.get_or_insert(reason);
        tree::kill_below(self.keeper, self.spared);
    }

    pub fn count_output(&mut self, bytes: u64) {
        if bytes > self.limits.output && self.passed.is_none() {
            self.stop(Limit::Output);
        }
    }

    pub fn is_stopping(&self) -> bool {
        self.passed.is_some()
    }

    /// Joins what was seen to the kernel's exact figures, which also catch a peak between looks.
    pub fn finish(&self, exit: Exit) -> (Ending, Usage) {
        let cpu = exit.resources.cpu.saturating_sub(self.spent) + self.set_up;
        let usage = Usage {
            cpu: cpu.max(self.seen.cpu),
            wall: self.started.elapsed(),
            memory_kib: exit.resources.peak_kib.max(self.seen.memory_kib),
            stopped: self.passed.is_some(),
        };
        let status = ExitStatus::from_raw(exit.wait_status);
        let too_large = usage.memory_kib > self.limits.memory >> 10;
        let ending = match (self.passed, status.signal()) {
            (Some(Limit::Wall), _) if usage.cpu > self.limits.time => Ending::Exceeded(Limit::Time),
            (Some(limit), _) => Ending::Exceeded(limit),
            (_, Some(libc::SIGSEGV | libc::SIGABRT)) if too_large && self.near_stack_end(usage) => {
                Ending::Exceeded(Limit::Stack)
            }
            _ if too_large => Ending::Exceeded(Limit::Memory),
            _ if usage.cpu > self.limits.time => Ending::Exceeded(Limit::Time),
            (_, Some(signal)) => Ending::Signalled(signal),
            _ => Ending::Exited(status.code().unwrap_or(-1)),
        };
        (ending, usage)
    }

    /// The stack is as large as the memory limit, so overflowing it dies just past that.
    fn near_stack_end(&self, usage: Usage) -> bool {
        usage.memory_kib << 10 < self.limits.memory + (16 << 20)
    }
}
