//! Runs compilers, by way of the cache.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::cache::{self, BuildFolders, Cache, Key};
use super::files::write;
use super::{BuildFailure, Built};
use crate::base::parallel::lock;
use crate::base::{Context, Error, Result, text, units};
use crate::process::{Command, Ending, Finished, Limit, Limits, Supervisor};
use crate::workspace::Workspace;

/// What compilers say when the fault is the machine's or the toolchain's.
const NOT_THE_SOURCE: [&str; 6] = [
    "No space left on device",
    "Disk quota exceeded",
    "File size limit exceeded",
    "Killed signal terminated",
    "error: linker `",
    "cannot execute '",
];

pub struct Builder<'a> {
    pub workspace: &'a Workspace,
    pub cache: &'a Cache,
    pub(super) supervisor: &'a Supervisor,
    /// What many builds share, by its key.
    shared: Mutex<HashMap<String, Arc<OnceLock<Built<PathBuf>>>>>,
}

impl<'a> Builder<'a> {
    pub fn new(workspace: &'a Workspace, cache: &'a Cache, supervisor: &'a Supervisor) -> Self {
        Self { workspace, cache, supervisor, shared: Mutex::default() }
    }

    pub fn root(&self) -> &Path {
        &self.workspace.root
    }

    /// See [`Cache::entry`].
    pub fn cached(
        &self,
        key: &Key,
        make: impl FnOnce(&BuildFolders) -> Built<Vec<PathBuf>>,
    ) -> Built<cache::CacheEntry> {
        self.cache.entry(key, self.root(), &self.supervisor.cancel, make)
    }

    /// The folder of something that is gavel's own and that many builds use.
    pub fn shared(
        &self,
        what: &str,
        key: &Key,
        make: impl FnOnce(&BuildFolders) -> Built<Vec<PathBuf>>,
    ) -> Result<PathBuf> {
        let slot = lock(&self.shared).entry(key.name()).or_default().clone();
        let folder = slot.get_or_init(|| self.cached(key, make).map(|entry| entry.folder));
        folder.clone().map_err(|unbuilt| unbuilt.blame(what))
    }

    /// A folder that holds these embedded files.
    pub fn unpacked(&self, sources: &[(&str, &str)]) -> Result<PathBuf> {
        self.shared("a driver", &Key::of_files(sources), |folders| {
            sources.iter().try_for_each(|(name, text)| write(&folders.out.join(name), text))?;
            Ok(Vec::new())
        })
    }

    /// Runs a compiler on the user's code.
    pub fn compile(&self, command: Command, folders: &BuildFolders) -> Built<Finished> {
        self.compile_within(command, folders, self.workspace.settings.build_time)
    }

    /// Compiles code of gavel's own, to which the user's limit on a build does not apply.
    pub fn compile_ours(&self, command: Command, folders: &BuildFolders) -> Built<()> {
        self.compile_within(command, folders, Duration::from_secs(600)).map(drop)
    }

    pub fn compile_within(
        &self,
        command: Command,
        folders: &BuildFolders,
        time: Duration,
    ) -> Built<Finished> {
        let mut temporary = OsString::from("TMPDIR=");
        temporary.push(&folders.work);
        let command = command.env(temporary);

        let limits = Limits::for_tool(time);
        let finished = self.supervisor.run(&command, None, &limits)?;
        if finished.ending.is_success() {
            return Ok(finished);
        }
        Err(BuildFailure::Rejected(rejection(&command, &finished, &limits, folders)?))
    }
}

/// The message of a compiler that failed, if the source can have caused that. Otherwise an error.
fn rejection(
    command: &Command,
    finished: &Finished,
    limits: &Limits,
    folders: &BuildFolders,
) -> Result<String> {
    let output = finished.output.slice(0, 8 << 10).context("read a compiler's output")?;
    let message = (text::from_bytes(&output) + &finished.prints).trim_end().to_owned();
    let tool = command.argv[0].display();
    let ending = finished.ending.describe(limits);

    match finished.ending {
        Ending::Exceeded(Limit::Time | Limit::Wall) => Ok(format!(
            "the build exceeded its time limit of {}; `build_time` under [limits] in gavel.toml sets it",
            units::time(limits.time)
        )),
        Ending::Exceeded(_) => Ok(format!("the compiler {ending}")),
        Ending::Exited(_) if !NOT_THE_SOURCE.iter().any(|sign| message.contains(sign)) => {
            // A full disk makes linkers fail in ways that do not name it, so that is tested here.
            write(&folders.work.join("room"), vec![0; 2 << 20])?;
            Ok(if message.is_empty() { format!("{tool} {ending}") } else { message })
        }
        _ => Err(Error::new(format!("{tool} {ending}\n{message}").trim_end())),
    }
}
