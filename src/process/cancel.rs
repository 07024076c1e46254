//! Ctrl-C, and other reasons to give up work in progress.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use super::os;
use crate::base::{Error, Result};

/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED_EXIT_CODE: i32 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static FIRST_INTERRUPT_EXITS: AtomicBool = AtomicBool::new(true);

/// Makes Ctrl-C exit at once. The keepers then end whatever is running.
pub fn catch_interrupts() {
    os::exit_on_interrupt_if(&FIRST_INTERRUPT_EXITS, INTERRUPTED_EXIT_CODE);

    // The flag is tested before it is set, so only a second Ctrl-C exits here.
    os::exit_on_interrupt_if(&INTERRUPTED, INTERRUPTED_EXIT_CODE);
    os::set_on_interrupt(&INTERRUPTED);
}

/// From now on the first Ctrl-C only cancels, so that there is time for a summary.
pub fn defer_interrupts() {
    FIRST_INTERRUPT_EXITS.store(false, SeqCst);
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
