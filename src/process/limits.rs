//! How much a program may use.

use std::time::Duration;

use crate::base::units::MIB;

/// A judged program's wall limit is this many times its time limit.
const WALL_FACTOR: u32 = 3;
/// In a sandbox a file may be as large as the output may, within these bounds.
const FILE_LIMITS: (u64, u64) = (64 * MIB, 1024 * MIB);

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
    /// Bytes that are kept of the end of what it prints.
    pub kept_prints: usize,
    pub runtime: RuntimeShare,
    /// How many it may have at once in a sandbox.
    pub processes: u64,
}

/// What a virtual machine takes for itself, which is not held against the program that it runs.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct RuntimeShare {
    /// The CPU time that it has used when the program begins.
    pub start_up: Duration,
    /// The bytes that are resident by then.
    pub memory: u64,
    /// How many more it may come to need, for garbage and compiled code. One that gets any must
    /// itself hold the program's data to the limit.
    pub slack: u64,
}

impl Limits {
    pub fn with_time(self, time: Duration) -> Self {
        Self { time, wall: WALL_FACTOR * time, ..self }
    }

    /// Generous limits for a program that is not being judged.
    pub fn for_tool(time: Duration) -> Self {
        // The first words of a checker's last report can decide a verdict. testlib's has up to 32 KB.
        Self { stack: 256 * MIB, kept_prints: 40 << 10, ..Self::for_compiler(time) }
    }

    /// The stack is the usual one, since a linker may start a thread for every core.
    pub fn for_compiler(time: Duration) -> Self {
        let (memory, output) = (4096 * MIB, 1024 * MIB);
        // An error may come after many warnings.
        Self {
            time,
            wall: time,
            memory,
            output,
            stack: 8 * MIB,
            kept_prints: 128 << 10,
            processes: 512,
            runtime: RuntimeShare::default(),
        }
    }

    /// The size of any one file that it writes in a sandbox.
    pub fn file_bytes(&self) -> u64 {
        self.output.clamp(FILE_LIMITS.0, FILE_LIMITS.1)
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
            kept_prints: 8 << 10,
            processes: 32,
            runtime: RuntimeShare::default(),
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
    /// These two hold only in a sandbox.
    Processes,
    Files,
}
