//! A workspace with a home folder and a cache of its own, and the user whom all that belongs to.

use std::fs::File;
use std::io::Write;
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use crate::support::{GAVEL, Outcome, Workspace};

const NOBODY: u32 = 65534;

const HEADERS: &str = "#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utime.h>
#define READS(path) (open(path, O_RDONLY) >= 0)
#define WRITES(path) (open(path, O_WRONLY | O_CREAT, 0600) >= 0)
";

pub fn is_possible() -> bool {
    static REFUSAL: LazyLock<String> = LazyLock::new(|| {
        let workspace = Workspace::numbers(&[(1, 1)], "");
        workspace.function("a", "n").run("run --sandbox").err
    });
    let is_possible = !REFUSAL.contains("there can be no sandbox");
    if !is_possible {
        assert!(std::env::var_os("GAVEL_TEST_ALL").is_none(), "{}", *REFUSAL);
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        // Not `eprintln!`, which the test harness hides.
        let _ = writeln!(std::io::stderr(), "skipped for lack of a sandbox: {test}");
    }
    is_possible
}

/// A C program that prints whether `condition` came true.
pub fn attempt(condition: &str) -> String {
    c_program(&format!("puts(({condition}) ? \"done\" : \"refused\"); return 0;"))
}

pub fn c_program(body: &str) -> String {
    format!("{HEADERS}int main(int argc, char** argv) {{\n{body}\n}}\n")
}

pub struct Scene {
    /// Its problem `p` has one case, whose answer is `refused`.
    pub workspace: Workspace,
    /// Has `home`, `cache` and `elsewhere`.
    pub outside: Workspace,
    /// `None` for whoever runs the tests.
    user: Option<u32>,
    /// An ordinary user may have no way to its path.
    gavel: File,
}

impl Scene {
    /// One for whoever runs the tests and, if that is root, one for an ordinary user.
    pub fn for_each_user() -> impl Iterator<Item = Self> {
        let is_root = rustix::process::geteuid().is_root();
        [None].into_iter().chain(is_root.then_some(Some(NOBODY))).map(Self::new)
    }

    fn new(user: Option<u32>) -> Self {
        let (workspace, outside) = (Workspace::with(""), Workspace::new());
        workspace.file("cases/p/1.in", "1\n").file("cases/p/1.ans", "refused\n");
        outside.file("home/secret", "secret").file("elsewhere/file", "kept");
        Self { workspace, outside, user, gavel: File::open(GAVEL).unwrap() }
    }

    /// As a C string.
    pub fn inside(&self, path: &str) -> String {
        format!("{:?}", self.workspace.path(path))
    }

    pub fn beyond(&self, path: &str) -> String {
        format!("{:?}", self.outside.path(path))
    }

    /// A program to be run as the scene's user, who is given all of its files.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.workspace.path("")).stdin(Stdio::null());
        command.env("HOME", self.outside.path("home"));
        command.env("GAVEL_CACHE_DIR", self.outside.path("cache")).env("TOKEN", "secret");

        if let Some(user) = self.user {
            let folders =
                [&self.workspace, &self.outside].map(|it| walkdir::WalkDir::new(it.path("")));
            for entry in folders.into_iter().flatten().flatten() {
                std::os::unix::fs::lchown(entry.path(), Some(user), Some(user)).unwrap();
            }
            command.uid(user).gid(user);
        }
        command
    }

    pub fn gavel(&self, arguments: &str) -> Command {
        let mut command =
            self.command(PathBuf::from(format!("/proc/self/fd/{}", self.gavel.as_raw_fd())));
        command.args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.gavel(arguments))
    }

    /// The verdict of the variant in the sandbox, and then outside it.
    #[track_caller]
    pub fn assert_verdicts(&self, variant: &str, inside: &str, outside: &str) {
        self.run(&format!("run -s {variant} --format json --sandbox")).verdicts(variant, inside);
        self.run(&format!("run -s {variant} --format json")).verdicts(variant, outside);
    }

    /// Each of these conditions of C's is false in the sandbox, and true outside it.
    #[track_caller]
    pub fn assert_refused(&self, conditions: &[String]) {
        let chosen =
            conditions.iter().enumerate().map(|(at, it)| format!("which == {at} ? ({it}) :\n"));
        let condition =
            format!("({{ int which; scanf(\"%d\", &which); {} 0; }})", String::from_iter(chosen));
        self.workspace.variant("a.c", attempt(&condition));
        for at in 0..conditions.len() {
            self.workspace.file(&format!("cases/p/each/{at}.in"), format!("{at}\n"));
            self.workspace.file(&format!("cases/p/each/{at}.ans"), "refused\n");
        }

        let all = |verdict| vec![verdict; conditions.len()].join(" ");
        self.run("run -j 1 -s a.c -c each --format json --sandbox").verdicts("a.c", &all("AC"));
        self.run("run -j 1 -s a.c -c each --format json").verdicts("a.c", &all("WA"));
    }
}
