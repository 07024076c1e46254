//! Safe wrappers for the system calls that `std` lacks.

use std::ffi::{CString, c_int};
use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd, RawFd};
use std::time::Duration;

use crate::runtime::protocol::{Exit, Resources, Status};

/// A program is given at most this many descriptors.
const MOST_DESCRIPTORS: usize = 6;

fn checked<T: Default + PartialOrd>(result: T) -> io::Result<T> {
    if result < T::default() { Err(io::Error::last_os_error()) } else { Ok(result) }
}

fn retried<T: Default + PartialOrd>(mut call: impl FnMut() -> T) -> io::Result<T> {
    loop {
        match checked(call()) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

/// Takes charge of a descriptor that a system call has just returned.
fn fresh(result: c_int) -> io::Result<OwnedFd> {
    // SAFETY: the descriptor is new, so nothing else owns it.
    checked(result).map(|fd| unsafe { OwnedFd::from_raw_fd(fd) })
}

/// One end of a socket that keeps messages apart and can carry descriptors.
pub struct Channel(pub OwnedFd);

impl Channel {
    pub fn pair() -> io::Result<(Self, Self)> {
        let mut fds = [0; 2];
        let kind = libc::SOCK_SEQPACKET | libc::SOCK_CLOEXEC;
        // SAFETY: `fds` has room for the two descriptors.
        checked(unsafe { libc::socketpair(libc::AF_UNIX, kind, 0, fds.as_mut_ptr()) })?;
        Ok((Self(fresh(fds[0])?), Self(fresh(fds[1])?)))
    }

    pub fn send(&self, bytes: &[u8], fds: &[BorrowedFd]) -> io::Result<()> {
        assert!(fds.len() <= MOST_DESCRIPTORS);
        let mut part = libc::iovec { iov_base: bytes.as_ptr() as *mut _, iov_len: bytes.len() };
        let mut control = [0u64; 8];
        // SAFETY: the header points at buffers that outlive the call, `control` is aligned and large
        // enough for the descriptors, and `BorrowedFd` has the layout of a `c_int`.
        unsafe {
            let mut header: libc::msghdr = std::mem::zeroed();
            (header.msg_iov, header.msg_iovlen) = (&raw mut part, 1);
            if !fds.is_empty() {
                let size = size_of_val(fds);
                header.msg_control = control.as_mut_ptr().cast();
                header.msg_controllen = libc::CMSG_SPACE(size as u32) as _;
                let rights = libc::CMSG_FIRSTHDR(&header);
                ((*rights).cmsg_level, (*rights).cmsg_type) = (libc::SOL_SOCKET, libc::SCM_RIGHTS);
                (*rights).cmsg_len = libc::CMSG_LEN(size as u32) as _;
                libc::CMSG_DATA(rights).copy_from_nonoverlapping(fds.as_ptr().cast(), size);
            }
            retried(|| libc::sendmsg(self.0.as_raw_fd(), &header, libc::MSG_NOSIGNAL)).map(drop)
        }
    }

    /// The length of the next message, or 0 when the other end has gone, and its descriptors.
    pub fn receive(&self, buffer: &mut [u8]) -> io::Result<(usize, Vec<OwnedFd>)> {
        let mut part = libc::iovec { iov_base: buffer.as_mut_ptr().cast(), iov_len: buffer.len() };
        let mut control = [0u64; 8];
        // SAFETY: as in `send`; the kernel says how many descriptors it wrote, and they are new.
        unsafe {
            let mut header: libc::msghdr = std::mem::zeroed();
            (header.msg_iov, header.msg_iovlen) = (&raw mut part, 1);
            header.msg_control = control.as_mut_ptr().cast();
            header.msg_controllen = size_of_val(&control) as _;
            let flags = libc::MSG_CMSG_CLOEXEC;
            let length = retried(|| libc::recvmsg(self.0.as_raw_fd(), &mut header, flags))?;
            let mut fds = Vec::new();
            if let Some(rights) = libc::CMSG_FIRSTHDR(&header).as_ref() {
                // The field is narrower in musl.
                #[allow(clippy::unnecessary_cast)]
                let count = (rights.cmsg_len as usize - libc::CMSG_LEN(0) as usize) / 4;
                let first = libc::CMSG_DATA(libc::CMSG_FIRSTHDR(&header)).cast::<RawFd>();
                fds.extend((0..count).map(|at| OwnedFd::from_raw_fd(first.add(at).read())));
            }
            Ok((length as usize, fds))
        }
    }

    /// The next status, or `None` if the other end has gone or sent something else.
    pub fn status(&self) -> Option<Status> {
        let mut bytes = [0; 32];
        matches!(self.receive(&mut bytes), Ok((32, _))).then(|| Status::decode(bytes))?
    }
}

/// A pipe whose reading end, ours, never blocks.
pub fn pipe_from_program() -> io::Result<(File, OwnedFd)> {
    let (reader, writer) = io::pipe()?;
    Ok((non_blocking(reader.into())?, writer.into()))
}

pub fn non_blocking(fd: OwnedFd) -> io::Result<File> {
    // SAFETY: `fcntl` is given only numbers.
    checked(unsafe { libc::fcntl(fd.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) })?;
    Ok(fd.into())
}

/// Asks for a pipe that a large output crosses in fewer turns. A refusal only costs speed.
pub fn widen_pipe(pipe: &File) {
    // SAFETY: `fcntl` is given only numbers.
    unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETPIPE_SZ, 1 << 20) };
}

pub fn memory_file() -> io::Result<File> {
    // SAFETY: the name is a C string.
    fresh(unsafe { libc::memfd_create(c"input".as_ptr(), libc::MFD_CLOEXEC) }).map(File::from)
}

/// Waits until a descriptor is ready or the time is up, and says which are. `None` is passed over;
/// `true` waits to write rather than to read.
pub fn poll<const N: usize>(
    fds: [Option<(BorrowedFd, bool)>; N],
    patience: Option<Duration>,
) -> [bool; N] {
    let mut polled = fds.map(|entry| libc::pollfd {
        fd: entry.map_or(-1, |(fd, _)| fd.as_raw_fd()),
        events: if matches!(entry, Some((_, true))) { libc::POLLOUT } else { libc::POLLIN },
        revents: 0,
    });
    let millis = patience.map_or(-1, |patience| patience.as_micros().div_ceil(1000) as c_int);
    // SAFETY: the array has `N` entries. An interrupted wait leaves them all not ready.
    unsafe { libc::poll(polled.as_mut_ptr(), N as libc::nfds_t, millis) };
    polled.map(|entry| entry.revents != 0)
}

pub fn kill(pid: i32) {
    // Zero and below would mean whole groups.
    if pid > 1 {
        // SAFETY: `kill` is given only numbers.
        unsafe { libc::kill(pid, libc::SIGKILL) };
    }
}

/// Collects `pid`, or any child for -1. Gives the pid and its `ENDED` status; `Ok(None)` if none has
/// ended yet, and an error if there is no such child.
pub fn reap(pid: i32, block: bool) -> io::Result<Option<(i32, Status)>> {
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, and both pointers are to locals.
    let (ended, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        let flags = if block { 0 } else { libc::WNOHANG };
        (retried(|| libc::wait4(pid, &mut status, flags, &mut usage))?, usage)
    };
    let micros = |time: libc::timeval| time.tv_sec as u64 * 1_000_000 + time.tv_usec as u64;
    let cpu = micros(usage.ru_utime) + micros(usage.ru_stime);
    let resources = Resources { cpu: Duration::from_micros(cpu), peak_kib: usage.ru_maxrss as u64 };
    let status = Status::Ended(Exit { wait_status: status, resources });
    Ok((ended > 0).then_some((ended, status)))
}

/// Makes this process the parent of its descendants' orphans, with no core dumps among them.
/// The result becomes readable when a child ends.
pub fn adopt_orphans() -> io::Result<File> {
    // SAFETY: the calls take numbers and pointers to locals; `sigset_t` is plain bits.
    unsafe {
        checked(libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0))?;
        libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        let mut signals = std::mem::zeroed();
        // A keeper ends only when its judge does, and must then live to clean up.
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGCHLD] {
            libc::sigaddset(&mut signals, signal);
        }
        libc::sigprocmask(libc::SIG_BLOCK, &signals, std::ptr::null_mut());
        fresh(libc::signalfd(-1, &signals, libc::SFD_CLOEXEC | libc::SFD_NONBLOCK)).map(File::from)
    }
}

/// Sets the stack size that programs started from now on get, as far as the hard limit allows.
pub fn set_stack_limit(bytes: u64) {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: both calls take a pointer to a local.
    unsafe {
        libc::getrlimit(libc::RLIMIT_STACK, &mut limit);
        limit.rlim_cur = (bytes as libc::rlim_t).min(limit.rlim_max);
        libc::setrlimit(libc::RLIMIT_STACK, &limit);
    }
}

/// Starts a program in a process group of its own, with `fds` as its descriptors 0, 1, 2 and so on.
/// With `posix_spawn` its peak memory would start at ours; a fork carries over only our own data.
pub fn spawn(
    folder: &CString,
    argv: &[CString],
    env: &[&CString],
    fds: &[OwnedFd],
) -> io::Result<i32> {
    fn pointers<'a>(strings: impl Iterator<Item = &'a CString>) -> Vec<*const libc::c_char> {
        strings.map(|string| string.as_ptr()).chain([std::ptr::null()]).collect()
    }
    // Out of the way first, so that placing one descriptor cannot close another.
    let lift = |fd: &OwnedFd| {
        // SAFETY: `fcntl` is given only numbers.
        fresh(unsafe {
            libc::fcntl(fd.as_raw_fd(), libc::F_DUPFD_CLOEXEC, MOST_DESCRIPTORS as c_int)
        })
    };
    let lifted = fds.iter().map(lift).collect::<io::Result<Vec<_>>>()?;
    let (argv, env) = (pointers(argv.iter()), pointers(env.iter().copied()));
    let (mut failure, failure_writer) = io::pipe()?;
    let failure_writer = lift(&failure_writer.into())?;
    // SAFETY: the child makes only async-signal-safe calls, on memory that was set up before the
    // fork. The null-ended arrays point into strings that outlive it.
    let pid = checked(unsafe {
        let pid = libc::fork();
        if pid == 0 {
            libc::setpgid(0, 0);
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            libc::sigprocmask(libc::SIG_SETMASK, &std::mem::zeroed(), std::ptr::null_mut());
            let placed =
                (0..).zip(&lifted).all(|(number, fd)| libc::dup2(fd.as_raw_fd(), number) >= 0);
            if placed && libc::chdir(folder.as_ptr()) == 0 {
                libc::execve(argv[0], argv.as_ptr(), env.as_ptr());
            }
            libc::write(failure_writer.as_raw_fd(), libc::__errno_location().cast(), 4);
            libc::_exit(127);
        }
        pid
    })?;
    drop(failure_writer);
    let mut errno = [0; 4];
    if io::Read::read_exact(&mut failure, &mut errno).is_err() {
        return Ok(pid);
    }
    reap(pid, true)?;
    Err(io::Error::from_raw_os_error(i32::from_ne_bytes(errno)))
}

pub fn thread_id() -> i32 {
    // SAFETY: `gettid` takes nothing and cannot fail.
    unsafe { libc::gettid() }
}

/// The size of a memory page, and the kernel's clock ticks in a second.
pub fn page_size_and_ticks() -> (u64, u64) {
    // SAFETY: `sysconf` is given only a number.
    unsafe { (libc::sysconf(libc::_SC_PAGESIZE) as u64, libc::sysconf(libc::_SC_CLK_TCK) as u64) }
}

pub fn on_interrupt(handler: extern "C" fn(c_int)) {
    // SAFETY: the one handler that is passed here touches only atomics and `_exit`.
    unsafe { libc::signal(libc::SIGINT, handler as libc::sighandler_t) };
}

pub fn exit_now(code: i32) -> ! {
    // SAFETY: `_exit` may be called anywhere, in a signal handler too.
    unsafe { libc::_exit(code) }
}
