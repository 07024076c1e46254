//! Learning that a child process has ended, and how.
//!
//! rustix has neither `signalfd` nor a wait that gives the child's figures, so those are libc's.

#![allow(unsafe_code)]

use std::ffi::c_int;
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd, FromRawFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::process::{Resource, Rlimit};

use super::Pid;
use crate::runtime::protocol::{Exit, Resources};

/// The wait status of a process that exited with code 0.
pub const CLEAN_EXIT: i32 = 0;

/// What a wait status says.
#[derive(Clone, Copy)]
pub enum Termination {
    Code(i32),
    Signal(i32),
}

impl Termination {
    pub fn of(exit: Exit) -> Self {
        let status = ExitStatus::from_raw(exit.wait_status);
        match status.signal() {
            Some(signal) => Self::Signal(signal),
            None => Self::Code(status.code().unwrap_or(-1)),
        }
    }
}

pub struct EndedChild {
    pub pid: Pid,
    pub exit: Exit,
}

/// Waits for the child `pid` to end, and collects it.
pub fn wait_for(pid: Pid) -> io::Result<Exit> {
    Ok(wait4(pid, 0)?.exit)
}

/// Collects a child that has ended, if any has. It is an error if there are no children at all.
pub fn reap_any() -> io::Result<Option<EndedChild>> {
    const ANY_CHILD: Pid = -1;
    let child = wait4(ANY_CHILD, libc::WNOHANG)?;
    Ok(if child.pid == 0 { None } else { Some(child) })
}

fn wait4(pid: Pid, flags: c_int) -> io::Result<EndedChild> {
    let mut wait_status = 0;
    // SAFETY: `rusage` holds only integers, so all zeros is a value of it.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    loop {
        // SAFETY: both pointers are to locals of the types that the call writes.
        let ended = unsafe { libc::wait4(pid, &mut wait_status, flags, &mut usage) };
        if ended >= 0 {
            let exit = Exit { wait_status, resources: resources(&usage) };
            return Ok(EndedChild { pid: ended, exit });
        }

        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
}

fn resources(usage: &libc::rusage) -> Resources {
    let micros = |time: libc::timeval| time.tv_sec as u64 * 1_000_000 + time.tv_usec as u64;
    let cpu = Duration::from_micros(micros(usage.ru_utime) + micros(usage.ru_stime));
    Resources { cpu, peak_kib: usage.ru_maxrss as u64 }
}

/// That of a process that is still running, or else zero.
pub(super) fn cpu_time(pid: Pid) -> Duration {
    let mut clock = 0;
    // SAFETY: `timespec` holds only integers, and both pointers are to locals of the types that are written.
    let time = unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        if libc::clock_getcpuclockid(pid, &mut clock) == 0 {
            libc::clock_gettime(clock, &mut time);
        }
        time
    };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// A descriptor that becomes readable when a child ends.
pub struct ChildEvents(File);

impl ChildEvents {
    /// Forgets the events so far, so that the next wait is for a new one.
    pub fn clear(&self) {
        // Signals of one kind do not queue up, so this is room for all that can be pending.
        let _ = (&self.0).read(&mut [0; 1024]);
    }
}

impl AsFd for ChildEvents {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

/// Makes this process, which must have one thread, the parent of its descendants' orphans.
///
/// None of them leaves a core dump. SIGINT, SIGTERM and SIGHUP are blocked, because this process
/// must outlive its descendants to clean up after them.
pub fn adopt_orphans() -> io::Result<ChildEvents> {
    rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
    let _ =
        rustix::process::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });

    // If SIGCHLD came to us ignored, the kernel would discard each child's status.
    // SAFETY: the default action runs none of our code.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };

    // SAFETY: `sigset_t` holds only integers, and on Linux all zeros is the empty set. The pointers
    // are to that local, but for a null one where the call allows it.
    let fd = unsafe {
        let mut signals: libc::sigset_t = std::mem::zeroed();
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGCHLD] {
            libc::sigaddset(&mut signals, signal);
        }
        libc::sigprocmask(libc::SIG_BLOCK, &signals, std::ptr::null_mut());
        libc::signalfd(-1, &signals, libc::SFD_CLOEXEC | libc::SFD_NONBLOCK)
    };
    if fd < 0 {
        return Err(io::Error::last_os_error());
    }

    // SAFETY: the descriptor is open and new, so nothing else owns it.
    Ok(ChildEvents(unsafe { File::from_raw_fd(fd) }))
}
