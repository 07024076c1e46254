//! What the judge and a worker say to each other. The Python and C++ drivers speak it too.
//!
//! A worker is a warm process that forks once for each [`Request`] on [`CONTROL`] and answers with
//! a [`Status`] when the fork has ended. The fork reads its inputs from [`INPUTS`] and writes frames
//! (a tag byte, a `u32` length, a body) to [`ANSWERS`]. Numbers are little-endian.

/// A sequenced-packet socket.
pub const CONTROL: i32 = 3;
/// A file: each input behind its `u32` length, then for timing the `u32` order of calls.
pub const INPUTS: i32 = 4;
/// A pipe.
pub const ANSWERS: i32 = 5;

/// A mode, the number of inputs, the bytes to read from [`INPUTS`], and the calls in a timed batch.
/// When answering, a last word of 1 asks for each answer to be sent as soon as it is known.
pub type Request = [u64; 4];
/// A kind, a wait status (or process id, or errno), CPU microseconds, and peak memory in KiB.
pub type Status = [u64; 4];

/// What a request asks for.
pub mod mode {
    /// One answer for each input.
    pub const ANSWER: u64 = 0;
    /// The same, after which the fork reports `STAYED` and takes the next request itself.
    pub const ANSWER_AND_STAY: u64 = 1;
    /// The nanoseconds of each batch of calls.
    pub const TIME: u64 = 2;
    /// The same for a call that only drops its input.
    pub const TIME_DROP: u64 = 3;
    /// The same for a call that only hands its input back.
    pub const TIME_KEEP: u64 = 4;
    /// Peak heap bytes and allocations of the call on each input.
    pub const HEAP: u64 = 5;
}

/// What a status reports.
pub mod kind {
    pub const ENDED: u64 = 0;
    pub const STAYED: u64 = 1;
    /// The worker's first message, with its process id and the CPU time of the solution's set-up.
    pub const READY: u64 = 2;
    pub const NOT_STARTED: u64 = 3;
}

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

/// Stands for a figure that cannot be taken.
pub const UNKNOWN: u64 = u64::MAX;
/// Stands for a missing child in a tree, which travels as `i64`s in level order.
pub const NO_NODE: i64 = i64::MIN;

pub fn pack(words: [u64; 4]) -> [u8; 32] {
    std::array::from_fn(|at| words[at / 8].to_le_bytes()[at % 8])
}

pub fn unpack(bytes: [u8; 32]) -> [u64; 4] {
    std::array::from_fn(|word| u64::from_le_bytes(std::array::from_fn(|at| bytes[8 * word + at])))
}
