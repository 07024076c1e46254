//! Starts a program with `fork` and `execve`.
//!
//! With `posix_spawn`, which `std` prefers, a program's peak memory would start at its parent's
//! whole size. A fork carries over only the parent's own data.

#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int};
use std::io::{self, Read};
use std::os::fd::{AsFd, AsRawFd, OwnedFd, RawFd};

use rustix::process::{Resource, Rlimit};

use super::children::wait_for;
use super::{MOST_DESCRIPTORS, Pid};
use crate::process::os::Jail;

/// Sets the stack size that programs started from now on get, as far as the hard limit allows.
pub fn set_stack_limit(bytes: u64) {
    let maximum = rustix::process::getrlimit(Resource::Stack).maximum;
    let current = Some(bytes.min(maximum.unwrap_or(u64::MAX)));
    let _ = rustix::process::setrlimit(Resource::Stack, Rlimit { current, maximum });
}

/// Starts a program in a process group of its own, with `fds` as its descriptors 0, 1, 2 and so on.
pub fn spawn(
    folder: &CStr,
    argv: &[&CStr],
    env: &[&CStr],
    fds: &[OwnedFd],
    jail: Option<&Jail>,
) -> io::Result<Pid> {
    // The child may not allocate, so all that it needs is made here.
    let argv = null_terminated(argv);
    let env = null_terminated(env);
    let fds = fds.iter().map(copy_out_of_the_way).collect::<io::Result<Vec<_>>>()?;
    let (mut errno_reader, errno_writer) = io::pipe()?;
    let errno_writer = copy_out_of_the_way(errno_writer)?;

    // SAFETY: the child goes straight into `exec`, which is async-signal-safe and never returns.
    let pid = unsafe { libc::fork() };
    if pid == 0 {
        // SAFETY: this is a new child. Both arrays end in null, and their other entries point to
        // strings that this function borrows.
        unsafe { exec(folder, &argv, &env, &fds, jail, &errno_writer) }
    }
    if pid < 0 {
        return Err(io::Error::last_os_error());
    }

    // A successful `execve` closes the child's end of the pipe with nothing written.
    drop(errno_writer);
    let mut errno = [0; size_of::<c_int>()];
    if errno_reader.read_exact(&mut errno).is_err() {
        return Ok(pid);
    }
    wait_for(pid)?;
    Err(io::Error::from_raw_os_error(c_int::from_ne_bytes(errno)))
}

fn null_terminated(strings: &[&CStr]) -> Vec<*const c_char> {
    strings.iter().map(|string| string.as_ptr()).chain([std::ptr::null()]).collect()
}

/// A copy above the numbers that a program is given, so that placing one cannot close another.
fn copy_out_of_the_way(fd: impl AsFd) -> io::Result<OwnedFd> {
    Ok(rustix::io::fcntl_dupfd_cloexec(fd, MOST_DESCRIPTORS as RawFd)?)
}

/// Turns this process into the program, or else writes the reason to `errno_writer` and exits.
///
/// Another thread may have held a lock at the fork, so this must not allocate or panic, and may
/// call only functions that are async-signal-safe.
///
/// # Safety
///
/// The caller is the child of a fork, since this replaces descriptors that other values own.
/// `argv` and `env` each end in null, and their other entries point to C strings.
unsafe fn exec(
    folder: &CStr,
    argv: &[*const c_char],
    env: &[*const c_char],
    fds: &[OwnedFd],
    jail: Option<&Jail>,
    errno_writer: &OwnedFd,
) -> ! {
    const NOT_STARTED_EXIT_CODE: c_int = 127;

    // SAFETY: the caller vouches for the arrays and the descriptors. An all-zero `sigset_t` is the
    // empty set, and `errno` is a local of the size that is written.
    unsafe {
        libc::setpgid(0, 0);

        // Rust ignores SIGPIPE, and a keeper blocks signals. Both would outlast `execve`.
        libc::signal(libc::SIGPIPE, libc::SIG_DFL);
        libc::sigprocmask(libc::SIG_SETMASK, &std::mem::zeroed(), std::ptr::null_mut());

        let placed = (0..).zip(fds).all(|(number, fd)| libc::dup2(fd.as_raw_fd(), number) >= 0);
        let is_ready = placed
            && libc::chdir(folder.as_ptr()) == 0
            && jail.is_none_or(|jail| jail.enter(fds.len() as u32).is_ok());
        if is_ready {
            libc::execve(*argv.as_ptr(), argv.as_ptr(), env.as_ptr());
        }

        let errno = io::Error::last_os_error().raw_os_error().unwrap_or(0);
        libc::write(errno_writer.as_raw_fd(), (&raw const errno).cast(), size_of::<c_int>());
        libc::_exit(NOT_STARTED_EXIT_CODE)
    }
}
