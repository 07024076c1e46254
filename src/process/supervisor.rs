//! Keeps a pool of keepers, and runs a program from start to end.

use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::cancel::Cancel;
use super::command::Command;
use super::finished::Finished;
use super::keeper::Keeper;
use super::limits::Limits;
use super::running::{RunningProgram, exit_from};
use super::sandbox::Sandbox;
use super::{machine, os};
use crate::base::blob::{Spool, Storage};
use crate::base::parallel::lock;
use crate::base::{Blob, Context, Result};

pub struct Supervisor {
    pub cancel: Cancel,
    /// Holds the working folders of programs, and outputs too large for memory.
    pub scratch: PathBuf,
    pub sandbox: Option<Sandbox>,
    new_keeper: fn(&Path) -> io::Result<Keeper>,
    idle: Mutex<Vec<Keeper>>,
}

impl Supervisor {
    /// A supervisor for the gavel binary.
    pub fn new(scratch: &Path, cancel: Cancel, sandbox: Option<Sandbox>) -> Self {
        machine::note_state();
        let idle = Mutex::default();
        Self { cancel, scratch: scratch.to_owned(), sandbox, new_keeper: Keeper::process, idle }
    }

    /// A supervisor for the library, inside an executable that is not gavel.
    pub fn embedded(scratch: &Path, sandbox: Option<Sandbox>) -> Self {
        Self { new_keeper: Keeper::thread, ..Self::new(scratch, Cancel::default(), sandbox) }
    }

    /// Runs a program on `input`, or on none, until it ends or exceeds a limit.
    pub fn run(
        &self,
        command: &Command,
        input: Option<&Blob>,
        limits: &Limits,
    ) -> Result<Finished> {
        self.run_writing(command, input, limits, None)
    }

    /// With an `output_file`, that is held to the limit too, and standard output counts as prints.
    pub(super) fn run_writing(
        &self,
        command: &Command,
        input: Option<&Blob>,
        limits: &Limits,
        output_file: Option<&Path>,
    ) -> Result<Finished> {
        // Our copies of the writing ends stay open, so the only wake-up at the end is the status.
        let stdin = self.open_input(input)?;
        let stdout = os::pipe_from_program().context("make a pipe")?;
        let stderr = os::pipe_from_program().context("make a pipe")?;
        let first_output = if output_file.is_some() { &stderr } else { &stdout };
        let fds = [stdin.as_fd(), first_output.theirs.as_fd(), stderr.theirs.as_fd()];
        let keeper = self.start(command, limits, &fds)?;

        let monitor = keeper.monitor(*limits);
        let spool = Spool::new(&self.scratch);
        let mut running = RunningProgram::new(monitor, &stdout.ours, spool, &stderr.ours);
        running.output_file = output_file;
        let status = running.wait(&keeper.channel, &self.cancel)?;

        let finished = running.finish(exit_from(status, &command.argv[0])?);
        self.release(keeper);
        finished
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
        let mut keeper = match idle {
            Some(keeper) => keeper,
            None => {
                os::check_choice()?;
                (self.new_keeper)(&self.scratch).context("start a keeper process")?
            }
        };

        keeper
            .start(command, limits, self.sandbox.as_ref(), fds)
            .on("start", command.argv[0].as_ref())?;
        Ok(keeper)
    }

    /// Takes back a keeper whose program has ended, to be used again if its folder is still empty.
    pub(super) fn release(&self, keeper: Keeper) {
        if !keeper.has_leftover_files() {
            lock(&self.idle).push(keeper);
        }
    }

    /// A file to be a program's standard input, so that the judge never has to feed it.
    pub(super) fn open_input(&self, input: Option<&Blob>) -> Result<File> {
        match input.map(Blob::storage) {
            None => File::open("/dev/null").context("open /dev/null"),
            // A confined program could not open the file itself again, as `/dev/stdin`.
            Some(Storage::File(path)) if self.sandbox.is_some() => {
                self.copy_of(path).on("read", path)
            }
            Some(Storage::File(path)) => File::open(path).on("read", path),
            Some(Storage::Memory(bytes)) => {
                self.file_holding(bytes).context("pass on a program's input")
            }
        }
    }

    fn copy_of(&self, path: &Path) -> io::Result<File> {
        let mut copy = os::memory_file(&self.scratch)?;
        io::copy(&mut File::open(path)?, &mut copy)?;
        copy.rewind()?;
        Ok(copy)
    }

    fn file_holding(&self, bytes: &[u8]) -> io::Result<File> {
        let file = os::memory_file(&self.scratch)?;
        file.write_all_at(bytes, 0)?;
        Ok(file)
    }
}
