//! Tells when it was the machine that ended a program, within the limits that the problem gives it.

use std::sync::LazyLock;

use super::finished::{Ending, Finished};
use super::limits::Limits;
use super::os::{self, Ceilings};
use crate::base::units::{size, time};

static EARLIER_MEMORY_KILLS: LazyLock<u64> = LazyLock::new(os::kills_for_memory);

/// To be called before any program is started.
pub(super) fn note_state() {
    LazyLock::force(&EARLIER_MEMORY_KILLS);
}

/// How the machine stood in the way of a program that failed, if it did, as the end of a sentence
/// about the program. `was_refused` is whether it said that it could not get memory or a thread.
pub fn obstacle(finished: &Finished, limits: &Limits, was_refused: bool) -> Option<String> {
    let ceilings = Ceilings::read();
    let usage = finished.usage;
    let hit = |flag: &str, amount: String| {
        Some(format!("ran into this shell's `ulimit {flag}` of {amount}; use one without that"))
    };

    if was_refused && let Some(bytes) = ceilings.address_space {
        return hit("-v", size(bytes));
    }

    let Ending::Signalled(signal) = finished.ending else { return None };
    if let Some(bytes) = ceilings.stack.filter(|&bytes| bytes < limits.stack_bytes())
        && os::may_be_stack_overflow(signal)
        && usage.memory_kib << 10 >= bytes / 10 * 9
    {
        return hit("-s", size(bytes));
    }
    // The kernel enforces this by a rougher count than the one that it reports.
    if let Some(cpu) = ceilings.cpu.filter(|&cpu| usage.cpu >= cpu / 2)
        && os::may_be_for_cpu(signal)
    {
        return hit("-t", time(cpu));
    }
    if let Some(bytes) = ceilings.file_size.filter(|_| os::is_for_file_size(signal)) {
        return hit("-f", size(bytes));
    }

    let is_for_memory =
        os::may_be_for_memory(signal) && os::kills_for_memory() > *EARLIER_MEMORY_KILLS;
    is_for_memory.then(|| {
        "was killed because this machine ran out of memory; free some, or lower `-j`".to_owned()
    })
}
