//! A program to start.

use std::ffi::OsString;
use std::path::PathBuf;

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
