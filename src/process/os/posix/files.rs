//! The pipes and files that a program is given, and waiting for them.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::fs::OFlags;

/// The bytes that a new pipe holds.
pub const PIPE_CAPACITY: usize = 64 << 10;

/// A pipe between the judge and a program.
pub struct Pipe {
    /// The judge's end, which never blocks.
    pub ours: File,
    pub theirs: OwnedFd,
}

impl Pipe {
    fn new(ours: OwnedFd, theirs: OwnedFd) -> io::Result<Self> {
        rustix::fs::fcntl_setfl(&ours, OFlags::NONBLOCK)?;
        Ok(Self { ours: ours.into(), theirs })
    }
}

pub fn pipe_from_program() -> io::Result<Pipe> {
    let (reader, writer) = io::pipe()?;
    Pipe::new(reader.into(), writer.into())
}

pub fn pipe_to_program() -> io::Result<Pipe> {
    let (reader, writer) = io::pipe()?;
    Pipe::new(writer.into(), reader.into())
}

/// Undoes what a program may have done with `fcntl`, such as making its output non-blocking.
pub fn reset_flags(file: BorrowedFd) -> io::Result<()> {
    Ok(rustix::fs::fcntl_setfl(file, rustix::fs::OFlags::empty())?)
}

/// Closes all but the standard streams, in a process that owns no other descriptor.
///
/// POSIX makes a pipe and marks it to be closed in two steps. A process that is started between
/// them gets a copy, and would keep the reader from ever seeing the end.
pub fn close_strays() {
    const MOST_STRAYS: i32 = 4096;
    for stray in 3..MOST_STRAYS {
        // SAFETY: no value owns it, and to close one that is not open does nothing.
        unsafe { libc::close(stray) };
    }
}

/// What a descriptor is waited for.
#[derive(Clone, Copy)]
pub enum Interest<'a> {
    Read(BorrowedFd<'a>),
    Write(BorrowedFd<'a>),
}

impl<'a> Interest<'a> {
    fn to_poll_fd(self) -> PollFd<'a> {
        match self {
            Self::Read(fd) => PollFd::from_borrowed_fd(fd, PollFlags::IN),
            Self::Write(fd) => PollFd::from_borrowed_fd(fd, PollFlags::OUT),
        }
    }
}

/// Waits until a descriptor is ready or the time is up, and says which are. One whose other end has
/// closed counts as ready. If a signal cuts the wait short, none is. With nothing to wait for, it
/// returns at once.
pub fn poll<const N: usize>(
    interests: [Option<Interest>; N],
    timeout: Option<Duration>,
) -> [bool; N] {
    // The interests are packed into the front of an array, to spare an allocation for each wait.
    let Some(filler) = interests.into_iter().flatten().next() else { return [false; N] };
    let mut array = [filler; N].map(Interest::to_poll_fd);
    let mut count = 0;
    for interest in interests.into_iter().flatten() {
        array[count] = interest.to_poll_fd();
        count += 1;
    }

    let timeout = timeout.map(whole_milliseconds);
    let _ = rustix::event::poll(&mut array[..count], timeout.as_ref());

    let mut ready = array.iter().map(|fd| !fd.revents().is_empty());
    interests.map(|interest| interest.is_some() && ready.next() == Some(true))
}

/// Rounds up, so that the time has passed when the wait ends.
fn whole_milliseconds(duration: Duration) -> Timespec {
    let millis = duration.as_micros().div_ceil(1000);
    Timespec { tv_sec: (millis / 1000) as _, tv_nsec: (millis % 1000 * 1_000_000) as _ }
}
