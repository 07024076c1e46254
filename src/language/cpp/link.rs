//! Links a whole program so that it is quick to run, as far as that leaves its meaning alone.
//!
//! The best is a static program with the fork server. Next comes the server with the libraries that
//! the flags ask for. Last is the link that the user would do, and only its failure is reported.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::compiler::Compiler;
use crate::base::Context;
use crate::build::cache::BuildFolders;
use crate::build::{BuildFailure, Built};
use crate::language::fork_server::ForkServer;
use crate::process::{Command, Finished};

/// With no symbols and no hash of itself, a static program is written sooner. With all its data in one
/// mapping, it forks sooner.
const STATIC: [&str; 4] = ["-static", "-s", "-Wl,--build-id=none", "-Wl,-z,norelro"];
/// Lets the server put all the code and the constants in one huge page.
const HUGE_PAGES: &str = "-Wl,-z,max-page-size=0x200000";
/// gold does that anyway, and does not know this flag.
const CODE_WITH_CONSTANTS: &str = "-Wl,-z,noseparate-code";
/// Has the linker print which files define or use each symbol.
const LIST_SYMBOLS: &str = "-Wl,--cref,--no-demangle";

/// How the names begin of the functions that may fail in a static program: those that load shared
/// libraries or look into them, and those that start threads.
const NEED_SHARED_LIBRARIES: [&str; 16] = [
    "_ZNSt6thread",
    "backtrace",
    "dl_iterate_phdr",
    "dladdr",
    "dlinfo",
    "dlmopen",
    "dlopen",
    "dlsym",
    "dlvsym",
    "getaddrinfo",
    "getgr",
    "gethostby",
    "getpw",
    "iconv",
    "pthread_create",
    "thrd_create",
];

#[derive(Clone, Copy, PartialEq)]
enum Libraries {
    Static,
    AsTheFlagsSay,
}

pub struct Link<'a> {
    pub compiler: &'a Compiler<'a>,
    pub folders: &'a BuildFolders,
    /// All that was compiled from the user's sources.
    pub objects: &'a [PathBuf],
    /// Those of a plain link, which name the objects too.
    pub flags: &'a [OsString],
}

impl Link<'_> {
    /// Makes the program, and says whether it has the server.
    pub fn run(&self, server: Option<&ForkServer>) -> Built<bool> {
        if let Some(server) = server {
            let may_be_static = !self.compiler.flags.directs_linker();
            if may_be_static && self.attempt(server, Libraries::Static)?
                || self.attempt(server, Libraries::AsTheFlagsSay)?
            {
                return Ok(true);
            }
        }

        self.link(self.compiler.command().args(self.flags))?;
        Ok(false)
    }

    /// Whether this has made a program that does what a plain link's would.
    fn attempt(&self, server: &ForkServer, libraries: Libraries) -> Built<bool> {
        let command = self.compiler.command().args(server.link_flags()).arg(LIST_SYMBOLS);
        let command = match libraries {
            Libraries::Static => {
                let command = command.args(STATIC).args(self.layout_flags());
                command.arg(server.margin()).args(self.flags).arg(server.margin())
            }
            Libraries::AsTheFlagsSay => command.args(self.flags),
        };

        let finished = match self.link(command) {
            Ok(finished) => finished,
            Err(BuildFailure::Failed(error)) if error.is_cancelled() => return Err(error.into()),
            Err(_) => return Ok(false),
        };
        let table = finished.output.read().context("read a linker's output")?;
        let table = String::from_utf8_lossy(&table);
        Ok(is_harmless(&read_symbols(&table), self.objects, &server.object(), libraries))
    }

    fn layout_flags(&self) -> &[&str] {
        let flags = &self.compiler.flags;
        if flags.link.iter().any(|flag| flag == "-fuse-ld=gold") {
            &[HUGE_PAGES]
        } else if flags.chooses_linker() {
            &[]
        } else {
            &[HUGE_PAGES, CODE_WITH_CONSTANTS]
        }
    }

    /// clang warns of flags that are of no use in a link, which `-Werror` would turn into errors.
    fn link(&self, command: Command) -> Built<Finished> {
        self.compiler.builder.compile(command.arg("-w"), self.folders)
    }
}

struct Symbol<'a> {
    name: &'a str,
    /// The one that defines it, and then the others that have a use or a definition of it.
    files: Vec<&'a str>,
}

/// In the linker's table a symbol starts a line, and each further file of it has an indented one.
fn read_symbols(table: &str) -> Vec<Symbol<'_>> {
    let mut symbols = Vec::new();
    for line in table.lines() {
        let (name, file) = line.split_once(' ').unwrap_or((line, ""));
        if !name.is_empty() {
            symbols.push(Symbol { name, files: Vec::new() });
        }

        let file = file.trim_start();
        if let Some(symbol) = symbols.last_mut().filter(|_| !file.is_empty()) {
            symbol.files.push(file);
        }
    }
    symbols
}

/// Whether the user's symbols mean what they would in a plain link.
///
/// A shared C library keeps to its own `qsort`, whatever the program defines, but a static one would
/// call the program's. Names of C++'s, like that of `operator new`, are replaced in either.
fn is_harmless(symbols: &[Symbol], users: &[PathBuf], server: &Path, libraries: Libraries) -> bool {
    let is_users = |file: &&str| users.iter().any(|object| object.as_os_str() == *file);
    let is_defined_by_user = |symbol: &Symbol| symbol.files.first().is_some_and(is_users);
    let would_be_misled = |file: &&str| match libraries {
        Libraries::Static => !is_users(file),
        Libraries::AsTheFlagsSay => server.as_os_str() == *file,
    };

    let changes_meaning = |symbol: &Symbol| {
        if is_defined_by_user(symbol) {
            !is_meant_to_be_shared(symbol.name) && symbol.files.iter().any(would_be_misled)
        } else {
            libraries == Libraries::Static
                && symbol.files.iter().any(is_users)
                && NEED_SHARED_LIBRARIES.iter().any(|start| symbol.name.starts_with(start))
        }
    };

    // If not even `main` is found, the table is of a kind that tells nothing.
    let has_main = symbols.iter().any(|symbol| symbol.name == "main" && is_defined_by_user(symbol));
    has_main && !symbols.iter().any(changes_meaning)
}

/// `DW.ref.` starts the names that every file with exceptions defines, and all alike.
fn is_meant_to_be_shared(name: &str) -> bool {
    matches!(name, "main" | "__clang_call_terminate")
        || name.starts_with("_Z")
        || name.starts_with("DW.ref.")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether these rows are harmless in a static link, and in another.
    fn harmless(rows: &str) -> [bool; 2] {
        let table = format!("\nSymbol    File\nmain      my work/a.o\n          crt1.o\n{rows}");
        let symbols = read_symbols(&table);
        [Libraries::Static, Libraries::AsTheFlagsSay].map(|libraries| {
            is_harmless(&symbols, &["my work/a.o".into()], "server.o".as_ref(), libraries)
        })
    }

    #[test]
    fn a_name_matters_only_where_other_code_would_get_the_users() {
        assert_eq!(harmless("time my work/a.o\nputs libc.a(puts.o)\n  my work/a.o"), [true, true]);
        assert_eq!(harmless("_Znwm my work/a.o\n  libstdc++.a(ios.o)"), [true, true]);
        assert_eq!(harmless("qsort\n  my work/a.o\n  libc.a(locale.o)"), [false, true]);
        assert_eq!(harmless("syscall my work/a.o\n  server.o"), [false, false]);
    }

    #[test]
    fn only_the_users_own_need_of_a_loader_counts() {
        assert_eq!(harmless("dlsym libc.a(dlsym.o)\n  libc.a(dlopen.o)"), [true, true]);
        assert_eq!(harmless("dlsym libc.a(dlsym.o)\n  my work/a.o"), [false, true]);
    }

    #[test]
    fn a_linker_that_lists_nothing_is_not_trusted() {
        assert!(!is_harmless(&[], &["a.o".into()], "server.o".as_ref(), Libraries::Static));
    }
}
