//! Reads one of a program's outputs as it comes, so that the program never blocks on it.

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;

use super::monitor::Monitor;
use super::os::{self, Interest, PIPE_CAPACITY};
use crate::base::{Context, Result};

thread_local! {
    /// Kept between reads, because clearing a new one would cost more than a quick case does.
    static BUFFER: RefCell<Vec<u8>> = RefCell::new(vec![0; 4 * PIPE_CAPACITY]);
}

/// A pipe from a program, and where its bytes go.
pub struct Capture<P, W> {
    /// It must not block.
    pipe: P,
    pub sink: W,
    is_open: bool,
    bytes_read: u64,
}

impl<P: Read + AsFd, W: Write> Capture<P, W> {
    pub fn new(pipe: P, sink: W) -> Self {
        Self { pipe, sink, is_open: true, bytes_read: 0 }
    }

    /// What to wait for before reading, or `None` once the pipe has closed.
    pub fn interest(&self) -> Option<Interest<'_>> {
        self.is_open.then_some(Interest::Read(self.pipe.as_fd()))
    }

    /// Reads at most one buffer's worth, and says whether more may be waiting.
    pub fn read_some(&mut self, monitor: &mut Monitor) -> Result<bool> {
        if !self.is_open {
            return Ok(false);
        }
        BUFFER.with_borrow_mut(|buffer| match self.pipe.read(buffer) {
            Ok(0) => {
                self.is_open = false;
                Ok(false)
            }
            Ok(length) => {
                self.store(&buffer[..length], monitor)?;
                Ok(length == buffer.len())
            }
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(false),
            Err(error) => Err(error).context("read a program's output"),
        })
    }

    /// Reads what an ended program left. It does not wait for the pipe to close.
    pub fn read_rest(&mut self, monitor: &mut Monitor) -> Result<()> {
        while self.read_some(monitor)? {}
        Ok(())
    }

    fn store(&mut self, bytes: &[u8], monitor: &mut Monitor) -> Result<()> {
        let was_small = self.bytes_read < PIPE_CAPACITY as u64;
        self.bytes_read += bytes.len() as u64;
        if was_small && self.bytes_read >= PIPE_CAPACITY as u64 {
            os::widen_pipe(self.pipe.as_fd());
        }

        monitor.check_output(self.bytes_read);
        self.sink.write_all(bytes).context("store a program's output")
    }
}
