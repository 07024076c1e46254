//! The limits that gavel itself runs under, which every program inherits.

use std::time::Duration;

use rustix::process::{Resource, getrlimit};
use signal_hook::consts::{SIGKILL, SIGXCPU, SIGXFSZ};

/// `None` stands for no limit.
pub struct Ceilings {
    /// Bytes that may be reserved, as `ulimit -v` or `-d` sets it.
    pub address_space: Option<u64>,
    /// The most that the stack can be raised to.
    pub stack: Option<u64>,
    pub cpu: Option<Duration>,
    pub file_size: Option<u64>,
}

impl Ceilings {
    pub fn read() -> Self {
        let current = |resource| getrlimit(resource).current;
        Self {
            address_space: [Resource::As, Resource::Data].into_iter().filter_map(current).min(),
            stack: getrlimit(Resource::Stack).maximum,
            cpu: current(Resource::Cpu).map(Duration::from_secs),
            file_size: current(Resource::Fsize),
        }
    }
}

pub fn may_be_for_memory(signal: i32) -> bool {
    signal == SIGKILL
}

pub fn may_be_for_cpu(signal: i32) -> bool {
    matches!(signal, SIGXCPU | SIGKILL)
}

pub fn is_for_file_size(signal: i32) -> bool {
    signal == SIGXFSZ
}
