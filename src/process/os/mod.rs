//! All that is particular to an operating system, and all of the judge's `unsafe`.
//!
//! The rest of `process` assumes only POSIX file descriptors and the names below. Another system
//! needs a folder beside `linux` that gives the same names.

mod linux;

pub use linux::Pid;
pub use linux::ceilings::{Ceilings, is_for_file_size, may_be_for_cpu, may_be_for_memory};
pub use linux::channel::Channel;
pub use linux::children::{
    CLEAN_EXIT, ChildEvents, Termination, adopt_orphans, reap_any, wait_for,
};
pub use linux::files::{
    Interest, PIPE_CAPACITY, memory_file, pipe_from_program, pipe_to_program, poll, reset_flags,
    widen_pipe,
};
pub use linux::procfs::{
    ChildList, ProcessTree, Snapshot, current_processor, kills_for_memory, own_executable,
    processor_features, thread_id, use_so_far,
};
pub use linux::signals::{
    exit_on_interrupt_if, kill, may_be_stack_overflow, set_on_interrupt, signal_name,
};
pub use linux::spawn::{set_stack_limit, spawn};
