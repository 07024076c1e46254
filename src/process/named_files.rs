//! Runs a program that reads its input from a file of a fixed name, or writes its output to one.

use std::fs::File;
use std::io;
use std::path::Path;

use super::{Command, Finished, Grant, Limits, Supervisor};
use crate::base::blob::Spool;
use crate::base::{Blob, Context, Result};

const LONGEST_NAME: usize = 255;

/// Where a name is absent, the standard stream serves.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

/// How such a program ended. Its `output` is that of the file, if it was to write one.
pub struct FinishedWithFiles {
    pub finished: Finished,
    pub lacks_output: bool,
}

impl NamedFiles {
    pub fn is_name(name: &str) -> bool {
        let is_special = matches!(name, "" | "." | "..");
        !is_special && name.len() <= LONGEST_NAME && !name.contains(['/', '\0'])
    }

    /// Runs the program in a folder of its own. The standard input is empty if it has a file instead.
    pub fn run(
        &self,
        supervisor: &Supervisor,
        command: &Command,
        input: &Blob,
        limits: &Limits,
    ) -> Result<FinishedWithFiles> {
        let folder =
            tempfile::tempdir_in(&supervisor.scratch).on("write in", &supervisor.scratch)?;
        if let Some(name) = &self.input {
            copy(input, &folder.path().join(name)).context("write a program's input")?;
        }

        let command = command.clone().in_folder(folder.path()).grant([Grant::write(folder.path())]);
        let stdin = self.input.is_none().then_some(input);
        let output = self.output.as_ref().map(|name| folder.path().join(name));
        let mut finished = supervisor.run_writing(&command, stdin, limits, output.as_deref())?;

        let lacks_output = output.as_ref().is_some_and(|path| !path.is_file());
        if let Some(path) = output.filter(|_| !lacks_output && finished.ending.is_success()) {
            finished.output =
                keep(&path, &supervisor.scratch).context("read a program's output")?;
        }
        Ok(FinishedWithFiles { finished, lacks_output })
    }
}

fn copy(input: &Blob, to: &Path) -> io::Result<u64> {
    io::copy(&mut input.read_from(0)?, &mut File::create(to)?)
}

fn keep(file: &Path, scratch: &Path) -> io::Result<Blob> {
    let mut spool = Spool::new(scratch);
    io::copy(&mut File::open(file)?, &mut spool)?;
    Ok(spool.finish())
}
