//! How a program ended, what it used and what it wrote.

use std::time::Duration;

use super::limits::{Limit, Limits};
use super::os;
use crate::base::Blob;
use crate::base::units::{size, time};

/// A program that has ended, as has every process that it started.
#[derive(Debug, Clone)]
pub struct Finished {
    pub ending: Ending,
    pub usage: Usage,
    /// Standard output, or a worker's frames.
    pub output: Blob,
    /// Both ends of standard error, or of everything that a worker printed.
    pub prints: String,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kib: u64,
    /// Whether it had to be killed, so that the figures are only lower bounds.
    pub stopped: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    Exceeded(Limit),
}

impl Ending {
    pub fn is_success(self) -> bool {
        self == Self::Exited(0)
    }

    /// How the program ended, as the end of a sentence about it.
    pub fn describe(self, limits: &Limits) -> String {
        match self {
            Self::Exited(code) => format!("exited with code {code}"),
            Self::Signalled(signal) => format!("was killed by {}", os::signal_name(signal)),
            Self::Exceeded(limit) => describe_excess(limit, limits),
        }
    }
}

fn describe_excess(limit: Limit, limits: &Limits) -> String {
    match limit {
        Limit::Time => format!("exceeded the time limit of {}", time(limits.time)),
        Limit::Wall => format!("was still waiting after {} of wall time", time(limits.wall)),
        Limit::Memory => format!("exceeded the memory limit of {}", size(limits.memory)),
        Limit::Stack => format!(
            "exceeded the memory limit of {} on its stack: is a recursion endless?",
            size(limits.memory)
        ),
        Limit::Output => format!("exceeded the output limit of {}", size(limits.output)),
        Limit::Processes => {
            format!(
                "started more processes or threads than the sandbox allows ({} processes)",
                limits.processes
            )
        }
        Limit::Files => {
            format!(
                "wrote more to files than the sandbox allows ({} a file)",
                size(limits.file_bytes())
            )
        }
    }
}
