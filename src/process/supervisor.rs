//! Lends out keepers, and runs a program from start to end.

use std::fs::File;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::attend::{Attendance, started};
use super::keeper::Keeper;
use super::watch::Watch;
use super::{Cancel, Command, Finished, Limits, sys};
use crate::base::blob::{Spool, Storage};
use crate::base::parallel::lock;
use crate::base::{Blob, Context, Result};

pub struct Supervisor {
    pub cancel: Cancel,
    /// Holds the working folders of programs, and outputs too large for memory.
    pub scratch: PathBuf,
    new_keeper: fn(&Path) -> std::io::Result<Keeper>,
    idle: Mutex<Vec<Keeper>>,
}

impl Supervisor {
    /// A supervisor for the gavel binary.
    pub fn new(scratch: &Path, cancel: Cancel) -> Self {
        let idle = Mutex::default();
        Self { cancel, scratch: scratch.to_owned(), new_keeper: Keeper::process, idle }
    }

    /// A supervisor for the library, inside an executable that is not gavel.
    pub fn embedded(scratch: &Path) -> Self {
        Self { new_keeper: Keeper::thread, ..Self::new(scratch, Cancel::default()) }
    }

    /// Starts `command` under a keeper. Dropping the keeper kills it; after its status has been
    /// read, the keeper can be [released](Self::release) instead.
    pub(super) fn start(
        &self,
        command: &Command,
        limits: &Limits,
        fds: &[BorrowedFd],
    ) -> Result<Keeper> {
        self.cancel.check()?;
        let idle = lock(&self.idle).pop();
        let keeper = idle
            .map_or_else(|| (self.new_keeper)(&self.scratch), Ok)
            .context("start a keeper process")?;
        let stack = limits.memory.clamp(1 << 20, 1 << 36);
        keeper.start(command, stack, fds).on("start", command.argv[0].as_ref())?;
        Ok(keeper)
    }

    pub(super) fn release(&self, keeper: Keeper) {
        if !keeper.is_littered() {
            lock(&self.idle).push(keeper);
        }
    }

    /// Runs a program on `input`, or on none, until it ends or passes a limit.
    pub fn run(
        &self,
        command: &Command,
        input: Option<&Blob>,
        limits: &Limits,
    ) -> Result<Finished> {
        let stdin = open_input(input)?;
        let (output, their_output) = sys::pipe_from_program().context("make a pipe")?;
        let (prints, their_prints) = sys::pipe_from_program().context("make a pipe")?;
        // Our copies of the writing ends stay open, so the only wake-up at the end is the status.
        let fds = [stdin.as_fd(), their_output.as_fd(), their_prints.as_fd()];
        let keeper = self.start(command, limits, &fds)?;
        let watch = Watch::new(keeper.id, None, *limits);
        let mut attendance = Attendance::new(watch, &output, Spool::new(&self.scratch), &prints);
        let status = started(attendance.wait(&keeper.channel, &self.cancel)?, &command.argv[0])?;
        let finished = attendance.finish(status);
        self.release(keeper);
        finished
    }
}

/// A file to be a program's standard input, so that the judge never has to feed it.
pub(super) fn open_input(input: Option<&Blob>) -> Result<File> {
    let Some(input) = input else { return File::open("/dev/null").context("open /dev/null") };
    match input.storage() {
        Storage::File(path) => File::open(path).on("read", path),
        Storage::Memory(bytes) => sys::memory_file()
            .and_then(|file| file.write_all_at(bytes, 0).map(|()| file))
            .context("pass on a program's input"),
    }
}
