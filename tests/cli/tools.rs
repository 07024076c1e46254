//! What the tests of toolchains share: real compilers, and scripts that stand in for broken ones.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use crate::support::{Outcome, Workspace, has, search_path};

/// The newest clang on `PATH`. If there is none, that is said, or in CI it is a failure.
pub fn clang() -> Option<String> {
    let names = (18..=40).rev().map(|version| format!("clang++-{version}"));
    names.into_iter().find(|name| find(name).is_some()).or_else(|| {
        let plain = "clang++";
        has(plain).then(|| plain.to_owned())
    })
}

/// The compiler of whole C++ programs.
pub fn cxx() -> String {
    std::env::var("CXX").unwrap_or_else(|_| "g++".to_owned())
}

pub fn find(program: &str) -> Option<PathBuf> {
    let mut paths = std::env::split_paths(search_path()).map(|folder| folder.join(program));
    paths.find(|path| path.is_file())
}

impl Workspace {
    /// Runs a line of shell in the workspace, which must succeed.
    pub fn shell(&self, line: &str) -> &Self {
        Outcome::of(Command::new("sh").args(["-c", line]).current_dir(self.path(""))).code(0);
        self
    }

    /// An executable script. Another process writes it, since one of our own could be forked while
    /// the file is open, and it could then not be run.
    pub fn script(&self, path: &str, body: &str) -> &Self {
        self.file(&format!("{path}.text"), format!("#!/bin/sh\n{body}\n"));
        self.shell(&format!("install -m 755 '{path}.text' '{path}'"))
    }

    /// `PATH`, with the workspace's `bin` first.
    pub fn path_with_bin(&self) -> OsString {
        let folders = [self.path("bin")].into_iter().chain(std::env::split_paths(search_path()));
        std::env::join_paths(folders).unwrap()
    }

    /// `gavel run --format json`, after a shell's `ulimit` with these arguments.
    pub fn run_under(&self, ulimit: &str, more: &str) -> Outcome {
        let gavel = self.command(&format!("run --format json {more}"));
        let mut command = Command::new("bash");
        command.args(["-c", &format!("ulimit {ulimit} && exec \"$0\" \"$@\"")]);
        command.arg(gavel.get_program()).args(gavel.get_args()).current_dir(self.path(""));
        command.envs(gavel.get_envs().filter_map(|(name, value)| Some((name, value?))));
        Outcome::of(&mut command)
    }
}
