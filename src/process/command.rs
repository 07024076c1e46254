//! A program to start.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;

use super::os;
use crate::base::Error;

#[derive(Debug, Clone, Default)]
pub struct Command {
    /// The first is a path: `PATH` is not searched.
    pub argv: Vec<OsString>,
    /// `NAME=value` entries that override the judge's own environment.
    pub env: Vec<OsString>,
    /// The working folder; an empty one if `None`.
    pub folder: Option<PathBuf>,
}

impl Command {
    pub fn new(program: impl Into<OsString>) -> Self {
        Self::default().arg(program)
    }

    pub fn arg(mut self, argument: impl Into<OsString>) -> Self {
        self.argv.push(argument.into());
        self
    }

    pub fn args<S: Into<OsString>>(self, arguments: impl IntoIterator<Item = S>) -> Self {
        arguments.into_iter().fold(self, Self::arg)
    }

    pub fn env(mut self, entry: impl Into<OsString>) -> Self {
        self.env.push(entry.into());
        self
    }

    pub fn in_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }
}

/// Turns gavel into this program, which keeps the terminal and has no limits. It returns only if that fails.
pub fn hand_over(command: &Command, stack_bytes: u64) -> Error {
    let mut program = std::process::Command::new(&command.argv[0]);
    program.args(&command.argv[1..]);
    for entry in &command.env {
        let mut parts = entry.as_bytes().splitn(2, |&byte| byte == b'=').map(OsStr::from_bytes);
        program.env(parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    }
    if let Some(folder) = &command.folder {
        program.current_dir(folder);
    }

    os::set_stack_limit(stack_bytes);
    Error::new(format!("cannot start {}: {}", command.argv[0].display(), program.exec()))
}
