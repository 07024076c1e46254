//! Lets a native stdin/stdout program run in forks, which cost a fraction of what starting it does.
//!
//! `server.c` is compiled once, and linked into programs in C, C++ and Rust. It only saves time, so
//! where it cannot be built or linked a program does without it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::base::Result;
use crate::build::cache::{BuildFolders, Key};
use crate::build::tools::Tool;
use crate::build::{BuildFailure, Builder, Built, Inputs, write};
use crate::process::Command;

/// The server comes last, so that its object shows that both are there.
const SOURCES: [(&str, &str); 2] =
    [("margin.c", include_str!("margin.c")), ("server.c", include_str!("server.c"))];
/// The server must not call `memset` and its kin, nor touch each page of the gap in its stack.
const FLAGS: &str =
    "-c -w -std=gnu11 -O2 -fPIC -ffreestanding -fno-stack-protector -fno-stack-clash-protection";
/// An empty file in the cache entry of a program that has the server.
const MARK: &str = "serves";

pub struct ForkServer {
    /// Holds the objects. Its name is a hash of all that went into them.
    pub folder: PathBuf,
}

impl ForkServer {
    /// `None` if this machine's C compiler or C library will not do.
    pub fn build(builder: &Builder) -> Result<Option<Self>> {
        let Some(compiler) = ["cc", "gcc", "clang"].iter().find_map(|name| builder.installed(name))
        else {
            return Ok(None);
        };

        let key = Key::of_files(&SOURCES).with(FLAGS).with(&compiler.identity);
        let built = builder.shared("gavel's fork server", &key, |folders| {
            match compile(builder, &compiler, folders) {
                // An entry with no server spares later runs the attempt.
                Ok(()) | Err(BuildFailure::Rejected(_)) => Ok(Inputs::default()),
                Err(failure) => Err(failure),
            }
        });

        match built {
            Ok(folder) => Ok(Some(Self { folder }).filter(|server| server.object().exists())),
            Err(error) if error.is_cancelled() => Err(error),
            Err(_) => Ok(None),
        }
    }

    pub fn object(&self) -> PathBuf {
        self.folder.join("server.o")
    }

    /// The object of `margin.c`.
    pub fn margin(&self) -> PathBuf {
        self.folder.join("margin.o")
    }

    /// What a C compiler needs in order to link it into a program.
    pub fn link_flags(&self) -> [OsString; 2] {
        [self.object().into(), "-Wl,--wrap=main".into()]
    }

    /// Records that the program of this build has the server.
    pub fn mark_linked(folders: &BuildFolders) -> Result<()> {
        write(&folders.out.join(MARK), "")
    }

    /// Starts the `program` of the cache entry in `folder` as a worker, if it has the server.
    pub fn command(folder: &Path, program: &Command) -> Option<Command> {
        folder.join(MARK).exists().then(|| program.clone().env("GAVEL_FORK_SERVER=1"))
    }
}

fn compile(builder: &Builder, compiler: &Tool, folders: &BuildFolders) -> Built<()> {
    for (name, text) in SOURCES {
        let source = folders.work.join(name);
        write(&source, text)?;

        let object = folders.out.join(name).with_extension("o");
        let command = compiler.command().args(FLAGS.split(' ')).arg(source).arg("-o").arg(object);
        builder.compile_ours(command, folders)?;
    }
    Ok(())
}
