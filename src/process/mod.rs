//! Runs other programs: limits, measurement and clean-up.
//!
//! Nothing is started by the judge itself. It asks a *keeper*, a small copy of gavel that adopts
//! orphans and kills everything below it when the program ends or the judge dies. That also keeps
//! the judge's size out of a program's peak memory, which Linux carries over from the parent.

mod attend;
mod dialogue;
mod excerpt;
mod keeper;
mod signals;
mod supervisor;
mod sys;
mod tree;
mod watch;
mod worker;

use std::ffi::OsString;
use std::time::Duration;

use crate::base::Blob;
use crate::base::units::MIB;

pub use dialogue::{Dialogue, Speaker};
pub use keeper::{KEEPER_ARGUMENT, keep};
pub use signals::{Cancel, catch_interrupts, defer_interrupts, interrupted, signal_name};
pub use supervisor::Supervisor;
pub use worker::Worker;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// CPU time plus time asleep. Waiting for a free core is not the program's doing.
    pub wall: Duration,
    /// Resident bytes, and the size of the stack.
    pub memory: u64,
    /// Bytes on each output stream.
    pub output: u64,
}

impl Limits {
    pub fn with_time(self, time: Duration) -> Self {
        Self { time, wall: 3 * time, ..self }
    }

    /// Generous limits for a program that is not being judged.
    pub fn for_tool(time: Duration) -> Self {
        Self { time, wall: time, memory: 4096 * MIB, output: 1024 * MIB }
    }
}

impl Default for Limits {
    fn default() -> Self {
        let time = Duration::from_secs(2);
        Self { time, wall: 3 * time, memory: 256 * MIB, output: 64 * MIB }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Command {
    /// The first is a path: `PATH` is not searched.
    pub argv: Vec<OsString>,
    /// `NAME=value` entries that override the judge's own environment.
    pub env: Vec<OsString>,
    /// The working folder; an empty one if `None`.
    pub folder: Option<std::path::PathBuf>,
}

impl Command {
    pub fn new(program: impl Into<OsString>) -> Self {
        Self::default().arg(program)
    }

    pub fn arg(mut self, argument: impl Into<OsString>) -> Self {
        self.argv.push(argument.into());
        self
    }

    pub fn args<S: Into<OsString>>(self, arguments: impl IntoIterator<Item = S>) -> Self {
        arguments.into_iter().fold(self, Self::arg)
    }

    pub fn env(mut self, entry: impl Into<OsString>) -> Self {
        self.env.push(entry.into());
        self
    }

    pub fn in_folder(self, folder: impl Into<std::path::PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Limit {
    Time,
    Wall,
    Memory,
    /// The memory limit, reached mostly on the stack.
    Stack,
    Output,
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
        use crate::base::units::{size, time};
        let memory = size(limits.memory);
        match self {
            Self::Exited(code) => format!("exited with code {code}"),
            Self::Signalled(signal) => format!("was killed by {}", signal_name(signal)),
            Self::Exceeded(Limit::Time) => {
                format!("exceeded the time limit of {}", time(limits.time))
            }
            Self::Exceeded(Limit::Wall) => {
                format!("was still waiting after {} of wall time", time(limits.wall))
            }
            Self::Exceeded(Limit::Memory) => format!("exceeded the memory limit of {memory}"),
            Self::Exceeded(Limit::Stack) => {
                format!(
                    "exceeded the memory limit of {memory} on its stack: is a recursion endless?"
                )
            }
            Self::Exceeded(Limit::Output) => {
                format!("exceeded the output limit of {}", size(limits.output))
            }
        }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kib: u64,
    /// Whether it had to be killed, so that the figures are only lower bounds.
    pub stopped: bool,
}

/// A program that has ended, with all that it started.
#[derive(Debug, Clone)]
pub struct Finished {
    pub ending: Ending,
    pub usage: Usage,
    /// Standard output, or a worker's frames.
    pub output: Blob,
    /// Both ends of standard error, or of everything that a worker printed.
    pub prints: String,
}
