//! All that is particular to an operating system, and all of the judge's `unsafe`.
//!
//! `posix` is a whole back end by itself, the *portable* one. `linux` sees more and is quicker, and
//! `macos` has the little that differs there. `backend` chooses among them. `jail` is the
//! system's half of the sandbox.

mod backend;
#[cfg_attr(
    not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))),
    path = "no_jail.rs"
)]
mod jail;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
mod permit;
mod posix;

use std::time::Duration;

pub use backend::{
    Family, Processes, become_keeper, check_choice, current_processor, is_portable,
    kill_descendants, kills_for_memory, memory_file, own_executable, processor_features, thread_id,
    use_so_far, widen_pipe,
};
pub use jail::Jail;
pub use permit::Permit;
pub use posix::ceilings::{Ceilings, is_for_file_size, may_be_for_cpu, may_be_for_memory};
pub use posix::channel::Channel;
pub use posix::children::{CLEAN_EXIT, ChildEvents, Termination, reap_any, wait_for};
pub use posix::files::{
    Interest, PIPE_CAPACITY, pipe_from_program, pipe_to_program, poll, reset_flags,
};
pub use posix::group::end_group;
pub use posix::signals::{
    exit_on_interrupt_if, kill, may_be_stack_overflow, set_on_interrupt, signal_name,
};
pub use posix::spawn::{set_stack_limit, spawn};

/// The id of a process, or of a thread.
pub type Pid = i32;

/// The sum over a program's processes at one moment.
#[derive(Default)]
pub struct Snapshot {
    pub cpu: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Whether any thread is running, or waiting for a core or the disk.
    pub busy: bool,
    /// Whether any process has yet to end.
    pub is_alive: bool,
    pub processes: u64,
    pub threads: u64,
}

/// What one running process has used.
#[derive(Default)]
pub struct UseSoFar {
    pub cpu: Duration,
    /// Resident bytes, if the system tells them at once.
    pub memory: Option<u64>,
}
