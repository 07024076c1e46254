//! Ctrl-C, and other reasons to give up work in progress.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use super::sys;
use crate::base::{Error, Result};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static DEFERRED: AtomicBool = AtomicBool::new(false);

/// Makes Ctrl-C exit with 130. The keepers then end whatever is running.
pub fn catch_interrupts() {
    extern "C" fn handler(_: i32) {
        if INTERRUPTED.swap(true, SeqCst) || !DEFERRED.load(SeqCst) {
            sys::exit_now(130);
        }
    }
    sys::on_interrupt(handler);
}

/// From now on the first Ctrl-C only cancels, so that there is time for a summary.
pub fn defer_interrupts() {
    DEFERRED.store(true, SeqCst);
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(SeqCst)
}

/// A shared request to stop. Ctrl-C sets them all.
#[derive(Debug, Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn set(&self) {
        self.0.store(true, SeqCst);
    }

    pub fn is_set(&self) -> bool {
        self.0.load(SeqCst) || interrupted()
    }

    pub fn check(&self) -> Result<()> {
        if self.is_set() { Err(Error::cancelled()) } else { Ok(()) }
    }
}

pub fn signal_name(signal: i32) -> String {
    match signal {
        libc::SIGSEGV => "SIGSEGV (a bad memory access)".to_owned(),
        libc::SIGBUS => "SIGBUS (a bad memory access)".to_owned(),
        libc::SIGABRT => "SIGABRT (it aborted)".to_owned(),
        libc::SIGFPE => "SIGFPE (most likely a division by zero)".to_owned(),
        libc::SIGILL => "SIGILL (often a function that returns no value)".to_owned(),
        libc::SIGKILL => "SIGKILL".to_owned(),
        libc::SIGTERM => "SIGTERM".to_owned(),
        libc::SIGPIPE => "SIGPIPE (it wrote to a closed pipe)".to_owned(),
        _ => format!("signal {signal}"),
    }
}
