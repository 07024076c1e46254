//! What a running process has used, as far as POSIX tells.

#![allow(unsafe_code)]

use std::time::Duration;

use super::Pid;
use crate::process::os::UseSoFar;

/// The bytes in one unit of `ru_maxrss`.
pub const PEAK_UNIT: u64 = 1024;

/// `None` for a process that has gone.
pub fn use_so_far(pid: Pid) -> Option<UseSoFar> {
    let mut clock = 0;
    // SAFETY: `timespec` holds only integers, and both pointers are to locals of the types that are written.
    let time = unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        let is_read = libc::clock_getcpuclockid(pid, &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0;
        is_read.then_some(time)?
    };
    Some(UseSoFar { cpu: Duration::new(time.tv_sec as u64, time.tv_nsec as u32), memory: None })
}
