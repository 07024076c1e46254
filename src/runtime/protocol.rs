//! What the judge and a worker say to each other. The workers of other languages speak it too.
//!
//! A worker is a warm process that forks once for each [`Request`] on [`CONTROL`] and answers with
//! a [`Status`] when the fork has ended. The fork reads its inputs from [`INPUTS`] and writes frames
//! (a [`tag`] byte, a `u32` length, a body) to [`ANSWERS`]. Numbers are little-endian.

use std::time::Duration;

/// A socket, on which each packet is written all at once.
pub const CONTROL: i32 = 3;
/// A file: each input behind its `u32` length, then for timing the `u32` order of calls.
pub const INPUTS: i32 = 4;
/// A pipe.
pub const ANSWERS: i32 = 5;

/// If a worker has this variable, each of its forks leads a process group, and starts by reporting
/// [`Status::Started`]. The judge sets it where it has no other way to find them.
pub const ANNOUNCE_FORKS: &str = "GAVEL_ANNOUNCE_FORKS";

/// Stands for a figure that cannot be taken.
pub const UNKNOWN: u64 = u64::MAX;
/// Stands for a missing child in a tree, which travels as `i64`s in level order.
pub const NO_NODE: i64 = i64::MIN;
/// Stands in the order of timed calls, where the batch is one call: the process forks, and the child
/// goes on, with zero for this call's figures. It knows what the earlier calls left behind, but has
/// touched none of its pages. The parent waits, and exits with 0 if the child did, or else with 1.
pub const FORK_HERE: u32 = u32::MAX;

/// What a frame holds.
pub mod tag {
    pub const ANSWER: u8 = 0;
    /// Why the result is no value of the problem's type.
    pub const INVALID: u8 = 1;
    /// A panic or an exception, as text.
    pub const CRASH: u8 = 2;
    /// Two `u64`s.
    pub const FIGURES: u8 = 3;
}

/// A request or a status as it travels: four `u64`s, of which the first says which one it is.
pub type Packet = [u8; 32];

/// The request to a whole program's worker, which brings the standard input and output as descriptors.
/// Its first word is the processor that the judge waits on, which is the best place for the fork.
pub fn program_request(processor: Option<usize>) -> Packet {
    pack([processor.map_or(UNKNOWN, |processor| processor as u64), 0, 0, 0])
}

/// Work for one fork.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Request {
    pub task: Task,
    /// How many inputs [`INPUTS`] holds.
    pub inputs: usize,
    /// How many bytes to read from [`INPUTS`].
    pub bytes: usize,
}

/// What to do with the inputs.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Task {
    /// Send an answer for each input.
    Answer(Delivery),
    /// The same, after which the fork reports [`Status::Stayed`] and takes the next request itself.
    AnswerAndStay,
    /// Send the nanoseconds that each `batch` of calls takes.
    Time { call: TimedCall, batch: usize },
    /// Send the peak heap bytes and the allocations of the call on each input.
    Heap,
}

/// When answers are sent.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Delivery {
    /// Several at a time, which is quicker. A fork that is killed loses its last few.
    Buffered,
    /// Each as soon as it is known, so that their number shows which input killed a fork.
    Immediate,
}

/// What is timed. The two calls that do no work show what a call costs in itself.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TimedCall {
    Solution,
    /// A call that only drops its input.
    DropInput,
    /// A call that only hands its input back.
    KeepInput,
}

impl Request {
    pub fn encode(self) -> Packet {
        let (code, argument) = match self.task {
            Task::Answer(Delivery::Buffered) => (0, 0),
            Task::Answer(Delivery::Immediate) => (0, 1),
            Task::AnswerAndStay => (1, 0),
            Task::Time { call: TimedCall::Solution, batch } => (2, batch),
            Task::Time { call: TimedCall::DropInput, batch } => (3, batch),
            Task::Time { call: TimedCall::KeepInput, batch } => (4, batch),
            Task::Heap => (5, 0),
        };
        pack([code, self.inputs as u64, self.bytes as u64, argument as u64])
    }

    pub fn decode(packet: Packet) -> Option<Self> {
        let [code, inputs, bytes, argument] = unpack(packet);
        let task = match (code, argument as usize) {
            (0, 0) => Task::Answer(Delivery::Buffered),
            (0, 1) => Task::Answer(Delivery::Immediate),
            (1, 0) => Task::AnswerAndStay,
            (2, batch) => Task::Time { call: TimedCall::Solution, batch },
            (3, batch) => Task::Time { call: TimedCall::DropInput, batch },
            (4, batch) => Task::Time { call: TimedCall::KeepInput, batch },
            (5, 0) => Task::Heap,
            _ => return None,
        };
        Some(Self { task, inputs: inputs as usize, bytes: bytes as usize })
    }
}

/// What a worker tells the judge. Whatever else starts programs for the judge reports in the same way.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Status {
    /// The process has ended.
    Ended(Exit),
    /// The fork has answered and waits for more. The figures cover its whole life so far.
    Stayed(Resources),
    /// A worker's first message: its process id, and the CPU time of the solution's set-up.
    Ready { pid: i32, set_up: Duration },
    /// The process could not be started.
    NotStarted { errno: i32 },
    /// The process runs, and leads a group. Another status is still to come.
    Started { pid: i32 },
}

/// The kernel's account of a process that has ended.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Exit {
    /// As `wait` gives it.
    pub wait_status: i32,
    pub resources: Resources,
}

/// What a process has used, by the kernel's count.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Resources {
    /// User and system time, in whole microseconds.
    pub cpu: Duration,
    pub peak_kib: u64,
}

impl Status {
    pub fn encode(self) -> Packet {
        let (code, argument, resources) = match self {
            Self::Ended(exit) => (0, exit.wait_status, exit.resources),
            Self::Stayed(resources) => (1, 0, resources),
            Self::Ready { pid, set_up } => (2, pid, Resources { cpu: set_up, peak_kib: 0 }),
            Self::NotStarted { errno } => (3, errno, Resources::default()),
            Self::Started { pid } => (4, pid, Resources::default()),
        };
        pack([code, argument as u64, resources.cpu.as_micros() as u64, resources.peak_kib])
    }

    pub fn decode(packet: Packet) -> Option<Self> {
        let [code, argument, micros, peak_kib] = unpack(packet);
        let resources = Resources { cpu: Duration::from_micros(micros), peak_kib };
        match code {
            0 => Some(Self::Ended(Exit { wait_status: argument as i32, resources })),
            1 => Some(Self::Stayed(resources)),
            2 => Some(Self::Ready { pid: argument as i32, set_up: resources.cpu }),
            3 => Some(Self::NotStarted { errno: argument as i32 }),
            4 => Some(Self::Started { pid: argument as i32 }),
            _ => None,
        }
    }
}

fn pack(words: [u64; 4]) -> Packet {
    std::array::from_fn(|at| words[at / 8].to_le_bytes()[at % 8])
}

fn unpack(packet: Packet) -> [u64; 4] {
    let (words, _) = packet.as_chunks();
    std::array::from_fn(|at| u64::from_le_bytes(words[at]))
}
