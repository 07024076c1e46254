//! Learning that a child process has ended, and how.
//!
//! rustix has neither a signal mask nor a wait that gives the child's figures, so those are libc's.

#![allow(unsafe_code)]

use std::ffi::c_int;
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::process::{Resource, Rlimit};

use super::Pid;
use super::figures::PEAK_UNIT;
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
    Resources { cpu, peak_kib: usage.ru_maxrss as u64 * PEAK_UNIT / 1024 }
}

/// A descriptor that becomes readable when a child ends.
pub struct ChildEvents(UnixStream);

impl ChildEvents {
    /// For a process with one thread, whose work is to look after its descendants.
    ///
    /// None of them leaves a core dump. SIGINT, SIGTERM and SIGHUP are blocked, because this process
    /// must outlive them to clean up after them.
    pub fn listen() -> io::Result<Self> {
        let no_core = Rlimit { current: Some(0), maximum: Some(0) };
        let _ = rustix::process::setrlimit(Resource::Core, no_core);

        // SAFETY: `sigset_t` holds only integers, and all zeros is the empty set. The pointers are
        // to that local, but for a null one where the call allows it.
        unsafe {
            let mut signals: libc::sigset_t = std::mem::zeroed();
            for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
                libc::sigaddset(&mut signals, signal);
            }
            libc::sigprocmask(libc::SIG_SETMASK, &signals, std::ptr::null_mut());
        }

        let (reader, writer) = UnixStream::pair()?;
        reader.set_nonblocking(true)?;
        signal_hook::low_level::pipe::register(libc::SIGCHLD, writer)?;
        Ok(Self(reader))
    }

    /// Forgets the events so far, so that the next wait is for a new one.
    pub fn clear(&self) {
        // Any that do not fit only make that wait end early.
        let _ = (&self.0).read(&mut [0; 1024]);
    }
}

impl AsFd for ChildEvents {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
