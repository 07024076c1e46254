//! Linux. System calls go through rustix and signal-hook, and through libc where those have none.

pub mod ceilings;
pub mod channel;
pub mod children;
pub mod files;
pub mod procfs;
pub mod signals;
pub mod spawn;

/// The id of a process, or of a thread.
pub type Pid = i32;

/// A program is given at most this many descriptors.
const MOST_DESCRIPTORS: usize = 6;
