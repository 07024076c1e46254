//! Sending, catching and naming signals.

use std::sync::atomic::AtomicBool;

use rustix::process::Signal;
use signal_hook::consts::{
    SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGINT, SIGKILL, SIGPIPE, SIGSEGV, SIGTERM,
};

use super::Pid;

/// Kills one process, unless it has already gone.
pub fn kill(pid: Pid) {
    // Zero and below would mean whole groups, and one is the system's own first process.
    if pid > 1
        && let Some(pid) = rustix::process::Pid::from_raw(pid)
    {
        let _ = rustix::process::kill_process(pid, Signal::KILL);
    }
}

/// Kills all in the group that `leader` has started, and says whether any was left.
pub fn kill_group(leader: Pid) -> bool {
    let group = if leader > 1 { rustix::process::Pid::from_raw(leader) } else { None };
    group.is_some_and(|group| rustix::process::kill_process_group(group, Signal::KILL).is_ok())
}

/// Makes Ctrl-C exit at once with `code` whenever `condition` is true.
///
/// This and [`set_on_interrupt`] add actions, which a Ctrl-C takes in the order of their adding.
/// If the system refuses them, Ctrl-C still ends the process in the ordinary way.
pub fn exit_on_interrupt_if(condition: &'static AtomicBool, code: i32) {
    let _ = signal_hook::flag::register_conditional_shutdown(SIGINT, code, condition);
}

/// Makes Ctrl-C set `flag`.
pub fn set_on_interrupt(flag: &'static AtomicBool) {
    let _ = signal_hook::flag::register(SIGINT, flag);
}

/// Running off the stack is a bad memory access, which some runtimes catch and turn into an abort.
pub fn may_be_stack_overflow(signal: i32) -> bool {
    matches!(signal, SIGSEGV | SIGABRT)
}

pub fn signal_name(signal: i32) -> String {
    let name = match signal {
        SIGSEGV => "SIGSEGV (a bad memory access)",
        SIGBUS => "SIGBUS (a bad memory access)",
        SIGABRT => "SIGABRT (it aborted)",
        SIGFPE => "SIGFPE (most likely a division by zero)",
        SIGILL => "SIGILL (often a function that returns no value)",
        SIGKILL => "SIGKILL",
        SIGTERM => "SIGTERM",
        SIGPIPE => "SIGPIPE (it wrote to a closed pipe)",
        _ => return format!("signal {signal}"),
    };
    name.to_owned()
}
