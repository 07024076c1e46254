//! Waits for one program, draining its outputs so that it never blocks on them.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};

use super::excerpt::Excerpt;
use super::sys::{self, Channel};
use super::watch::Watch;
use super::{Cancel, Finished, Limit};
use crate::base::blob::Spool;
use crate::base::{Context, Error, Result};
use crate::runtime::protocol::{Exit, Status};

/// A pipe from a program, and where its bytes go.
pub struct Drain<'a, W> {
    /// `None` once it has closed.
    pipe: Option<&'a File>,
    pub sink: W,
    total: u64,
}

impl<'a, W: Write> Drain<'a, W> {
    pub fn new(pipe: &'a File, sink: W) -> Self {
        Self { pipe: Some(pipe), sink, total: 0 }
    }

    pub fn to_poll(&self) -> Option<(BorrowedFd<'a>, bool)> {
        self.pipe.map(|pipe| (pipe.as_fd(), false))
    }

    /// Takes one pipeful, and says whether more may be waiting.
    pub fn pull(&mut self, watch: &mut Watch) -> Result<bool> {
        const PIPE: usize = 64 << 10;
        thread_local!(static BUFFER: RefCell<Vec<u8>> = RefCell::new(vec![0; 4 * PIPE]));
        let Some(mut pipe) = self.pipe else { return Ok(false) };
        BUFFER.with_borrow_mut(|buffer| match pipe.read(buffer) {
            Ok(0) => {
                self.pipe = None;
                Ok(false)
            }
            Ok(length) => {
                if self.total < PIPE as u64 && self.total + length as u64 >= PIPE as u64 {
                    sys::widen_pipe(pipe);
                }
                self.total += length as u64;
                watch.count_output(self.total);
                self.sink.write_all(&buffer[..length]).context("store a program's output")?;
                Ok(length == buffer.len())
            }
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(false),
            Err(error) => Err(error).context("read a program's output"),
        })
    }

    /// Takes what an ended program left. It does not wait for the pipe to close.
    pub fn pull_rest(&mut self, watch: &mut Watch) -> Result<()> {
        while self.pull(watch)? {}
        Ok(())
    }
}

/// A running program with its two outputs.
pub struct Attendance<'a> {
    pub watch: Watch,
    pub output: Drain<'a, Spool<'a>>,
    pub prints: Drain<'a, Excerpt>,
}

impl<'a> Attendance<'a> {
    pub fn new(watch: Watch, output: &'a File, spool: Spool<'a>, prints: &'a File) -> Self {
        let (output, prints) = (Drain::new(output, spool), Drain::new(prints, Excerpt::default()));
        Self { watch, output, prints }
    }

    /// Waits for the next status on `channel`; `None` if its other end died.
    pub fn wait(&mut self, channel: &Channel, cancel: &Cancel) -> Result<Option<Status>> {
        loop {
            let fds =
                [Some((channel.0.as_fd(), false)), self.output.to_poll(), self.prints.to_poll()];
            let [ended, output, prints] = sys::poll(fds, Some(self.watch.patience()));
            if ended {
                return Ok(channel.status());
            }
            if output {
                self.output.pull(&mut self.watch)?;
            }
            if prints {
                self.prints.pull(&mut self.watch)?;
            }
            if cancel.is_set() {
                self.watch.stop(Limit::Wall);
                return Err(Error::cancelled());
            }
            self.watch.tick(false);
        }
    }

    pub fn finish(mut self, exit: Exit) -> Result<Finished> {
        self.output.pull_rest(&mut self.watch)?;
        self.prints.pull_rest(&mut self.watch)?;
        let (ending, usage) = self.watch.finish(exit);
        Ok(Finished {
            ending,
            usage,
            output: self.output.sink.finish(),
            prints: self.prints.sink.finish(),
        })
    }
}

/// The status of a program that did run, or else why it did not.
pub fn started(status: Option<Status>, program: &std::ffi::OsStr) -> Result<Exit> {
    match status {
        Some(Status::NotStarted { errno }) => {
            Err(io::Error::from_raw_os_error(errno)).on("start", program.as_ref())
        }
        Some(Status::Ended(exit)) => Ok(exit),
        Some(Status::Stayed(resources)) => Ok(Exit { wait_status: 0, resources }),
        Some(Status::Ready { .. }) | None => {
            Err(Error::new(format!("lost track of {}: its keeper was killed", program.display())))
        }
    }
}
