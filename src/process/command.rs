//! A program to start.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use super::sandbox::Grant;

#[derive(Debug, Clone, Default)]
pub struct Command {
    /// The first is a path: `PATH` is not searched.
    pub argv: Vec<OsString>,
    /// `NAME=value` entries that override the judge's own environment.
    pub env: Vec<OsString>,
    /// The working folder; an empty one if `None`.
    pub folder: Option<PathBuf>,
    /// What it may reach in a sandbox, besides the system and an empty working folder.
    pub grants: Vec<Grant>,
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

    pub fn grant(mut self, grants: impl IntoIterator<Item = Grant>) -> Self {
        self.grants.extend(grants);
        self
    }

    /// The names and the values of `env`.
    pub fn variables(&self) -> impl Iterator<Item = (&OsStr, &OsStr)> {
        self.env.iter().map(|entry| split_entry(entry))
    }

    pub fn in_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }
}

pub(super) fn split_entry(entry: &OsStr) -> (&OsStr, &OsStr) {
    let mut parts = entry.as_bytes().splitn(2, |&byte| byte == b'=').map(OsStr::from_bytes);
    (parts.next().unwrap_or_default(), parts.next().unwrap_or_default())
}
