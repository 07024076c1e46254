//! macOS, which has no clock for another process but a call that gives its time and its memory.

#![allow(unsafe_code)]

use std::ffi::c_int;
use std::time::Duration;

use super::{Pid, UseSoFar};

/// The bytes in one unit of `ru_maxrss`.
pub const PEAK_UNIT: u64 = 1;

/// C's `mach_timebase_info_data_t`: the nanoseconds in a tick, as a fraction.
#[repr(C)]
struct Timebase {
    numerator: u32,
    denominator: u32,
}

unsafe extern "C" {
    // Safe, because it only fills in what it is lent.
    safe fn mach_timebase_info(timebase: &mut Timebase) -> c_int;
}

/// `None` for a process that has gone.
pub fn use_so_far(pid: Pid) -> Option<UseSoFar> {
    const SIZE: c_int = size_of::<libc::proc_taskinfo>() as c_int;
    // SAFETY: `proc_taskinfo` holds only integers, and the pointer is to a local of `SIZE` bytes.
    let task = unsafe {
        let mut task: libc::proc_taskinfo = std::mem::zeroed();
        let place = (&raw mut task).cast();
        (libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, place, SIZE) == SIZE).then_some(task)?
    };

    let mut timebase = Timebase { numerator: 1, denominator: 1 };
    mach_timebase_info(&mut timebase);
    let ticks = task.pti_total_user + task.pti_total_system;
    let nanos = ticks * u64::from(timebase.numerator) / u64::from(timebase.denominator);
    Some(UseSoFar { cpu: Duration::from_nanos(nanos), memory: Some(task.pti_resident_size) })
}
