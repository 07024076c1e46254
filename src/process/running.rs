//! Waits for one program, reading its outputs and holding it to its limits meanwhile.

use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::path::Path;

use super::cancel::Cancel;
use super::capture::Capture;
use super::finished::Finished;
use super::head_and_tail::HeadAndTail;
use super::limits::Limit;
use super::monitor::{Monitor, Sleep};
use super::os::{self, Channel, Interest};
use crate::base::blob::Spool;
use crate::base::{Context, Error, Result};
use crate::runtime::protocol::{Exit, Status};

pub struct RunningProgram<'a> {
    pub monitor: Monitor,
    output: Capture<&'a File, Spool<'a>>,
    prints: Capture<&'a File, HeadAndTail>,
    /// Whether the pipes are left unread until the first check.
    is_deferring_reads: bool,
    /// A file that counts as its output.
    pub output_file: Option<&'a Path>,
}

impl<'a> RunningProgram<'a> {
    /// What comes through the pipe `output` goes to `spool`. Of `prints`, only both ends are kept.
    pub fn new(monitor: Monitor, output: &'a File, spool: Spool<'a>, prints: &'a File) -> Self {
        let prints = Capture::new(prints, HeadAndTail::new(monitor.limits().kept_prints));
        Self {
            monitor,
            output: Capture::new(output, spool),
            prints,
            is_deferring_reads: false,
            output_file: None,
        }
    }

    /// For a program that is likely to write less than a pipe holds. If it is quick, the judge then
    /// wakes once, and not for each write too. One that fills a pipe waits for the first check.
    pub fn defer_reads(&mut self) {
        self.is_deferring_reads = true;
    }

    /// Waits for the next status on `channel`; `None` if its other end died.
    pub fn wait(&mut self, channel: &Channel, cancel: &Cancel) -> Result<Option<Status>> {
        loop {
            let is_reading = !std::mem::take(&mut self.is_deferring_reads);
            let interests = [
                Some(Interest::Read(channel.as_fd())),
                self.output.interest().filter(|_| is_reading),
                self.prints.interest().filter(|_| is_reading),
            ];
            let timeout = self.monitor.until_next_check();
            let [has_status, has_output, has_prints] = os::poll(interests, Some(timeout));

            if has_status {
                return Ok(channel.receive_status());
            }
            if has_output {
                self.output.read_some(&mut self.monitor)?;
            }
            if has_prints {
                self.prints.read_some(&mut self.monitor)?;
            }

            if cancel.is_set() {
                self.monitor.stop(Limit::Wall);
                return Err(Error::cancelled());
            }
            if self.monitor.is_check_due() {
                self.monitor.check(if is_reading { Sleep::Counts } else { Sleep::Excused });
                self.check_output_file();
            }
        }
    }

    fn check_output_file(&mut self) {
        if let Some(file) = self.output_file.and_then(|path| path.metadata().ok()) {
            self.monitor.check_output(file.len());
        }
    }

    /// Whether it has been sent a kill for exceeding a limit.
    pub fn is_stopped(&self) -> bool {
        self.monitor.is_stopped()
    }

    /// Empties both pipes of what has been written so far.
    pub fn read_rest(&mut self) -> Result<()> {
        self.output.read_rest(&mut self.monitor)?;
        self.prints.read_rest(&mut self.monitor)
    }

    pub fn finish(mut self, exit: Exit) -> Result<Finished> {
        self.read_rest()?;
        self.check_output_file();
        Ok(Finished {
            ending: self.monitor.ending(exit),
            usage: self.monitor.usage(exit),
            output: self.output.sink.finish(),
            prints: self.prints.sink.finish(),
        })
    }
}

/// How `program` ended, given what its parent reported, or else why that is not known.
pub fn exit_from(status: Option<Status>, program: &OsStr) -> Result<Exit> {
    match status {
        Some(Status::Ended(exit)) => Ok(exit),
        Some(Status::NotStarted { errno }) => {
            Err(io::Error::from_raw_os_error(errno)).on("start", program.as_ref())
        }
        Some(Status::Stayed(_) | Status::Ready { .. } | Status::Started { .. }) | None => {
            Err(Error::new(format!("lost track of {}: its keeper was killed", program.display())))
        }
    }
}
