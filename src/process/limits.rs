//! How much a program may use.

use std::time::Duration;

use crate::base::units::MIB;

/// A judged program's wall limit is this many times its time limit.
const WALL_FACTOR: u32 = 3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// CPU time plus time asleep. Time spent waiting for a free core does not count.
    pub wall: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Bytes on each output stream.
    pub output: u64,
    /// The most that the stack gets of `memory`. The C library reserves as much for every thread.
    pub stack: u64,
}

impl Limits {
    pub fn with_time(self, time: Duration) -> Self {
        Self { time, wall: WALL_FACTOR * time, ..self }
    }

    /// Generous limits for a program that is not being judged.
    pub fn for_tool(time: Duration) -> Self {
        Self { time, wall: time, memory: 4096 * MIB, output: 1024 * MIB, stack: 256 * MIB }
    }

    /// The same with the usual stack, since a linker may start a thread for every core.
    pub fn for_compiler(time: Duration) -> Self {
        Self { stack: 8 * MIB, ..Self::for_tool(time) }
    }

    pub fn stack_bytes(&self) -> u64 {
        self.memory.clamp(MIB, self.stack)
    }
}

impl Default for Limits {
    fn default() -> Self {
        let time = Duration::from_secs(2);
        Self {
            time,
            wall: WALL_FACTOR * time,
            memory: 256 * MIB,
            output: 64 * MIB,
            stack: 64 * 1024 * MIB,
        }
    }
}

/// One of the [`Limits`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Limit {
    Time,
    Wall,
    Memory,
    /// The memory limit, reached mostly on the stack.
    Stack,
    Output,
}
