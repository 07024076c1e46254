//! Runs compilers, by way of the cache.

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::cache::{self, BuildFolders, Cache, Key};
use super::files::write;
use super::rejection::rejection;
use super::{BuildFailure, Built, Inputs};
use crate::base::Result;
use crate::base::parallel::lock;
use crate::process::{Command, Finished, Limits, Supervisor};
use crate::workspace::Workspace;

pub struct Builder<'a> {
    pub workspace: &'a Workspace,
    pub cache: &'a Cache,
    pub(super) supervisor: &'a Supervisor,
    /// What many builds share, by its key.
    shared: Mutex<HashMap<String, Arc<OnceLock<Built<PathBuf>>>>>,
    /// What has been found out for this run alone, by its key.
    answers: Mutex<HashMap<String, Arc<OnceLock<Result<String>>>>>,
    /// The user's files that builds which failed had read or looked for.
    files_of_failures: Mutex<BTreeSet<PathBuf>>,
}

impl<'a> Builder<'a> {
    pub fn new(workspace: &'a Workspace, cache: &'a Cache, supervisor: &'a Supervisor) -> Self {
        Self {
            workspace,
            cache,
            supervisor,
            shared: Mutex::default(),
            answers: Mutex::default(),
            files_of_failures: Mutex::default(),
        }
    }

    pub fn root(&self) -> &Path {
        &self.workspace.root
    }

    /// Notes the inputs of a build that failed, since a change to one of them may mend it.
    pub fn note_failure(&self, inputs: &Inputs) {
        lock(&self.files_of_failures).extend(inputs.users_files());
    }

    pub fn files_of_failures(&self) -> Vec<PathBuf> {
        lock(&self.files_of_failures).iter().cloned().collect()
    }

    /// See [`Cache::entry`].
    pub fn cached<I: Into<Inputs>>(
        &self,
        key: &Key,
        make: impl FnOnce(&BuildFolders) -> Built<I>,
    ) -> Built<cache::CacheEntry> {
        let make = |folders: &BuildFolders| make(folders).map(Into::into);
        self.cache.entry(key, self.root(), &self.supervisor.cancel, make)
    }

    /// The folder of something that is gavel's own and that many builds use.
    pub fn shared<I: Into<Inputs>>(
        &self,
        what: &str,
        key: &Key,
        make: impl FnOnce(&BuildFolders) -> Built<I>,
    ) -> Result<PathBuf> {
        self.try_shared(key, make).map_err(|failure| failure.blame(what))
    }

    /// As [`shared`](Self::shared), for a caller to whom a rejection means something.
    pub fn try_shared<I: Into<Inputs>>(
        &self,
        key: &Key,
        make: impl FnOnce(&BuildFolders) -> Built<I>,
    ) -> Built<PathBuf> {
        let slot = lock(&self.shared).entry(key.name()).or_default().clone();
        slot.get_or_init(|| self.cached(key, make).map(|entry| entry.folder)).clone()
    }

    /// Something that may change between runs, and is found out once in each.
    pub fn once(&self, key: &Key, find_out: impl FnOnce() -> Result<String>) -> Result<String> {
        let slot = lock(&self.answers).entry(key.name()).or_default().clone();
        slot.get_or_init(find_out).clone()
    }

    /// A folder that holds these embedded files.
    pub fn unpacked(&self, sources: &[(&str, &str)]) -> Result<PathBuf> {
        self.shared("a driver", &Key::of_files(sources), |folders| {
            sources.iter().try_for_each(|(name, text)| write(&folders.out.join(name), text))?;
            Ok(Inputs::default())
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
        // Whose fault a failure is, is told from its message, so that must not be translated.
        let command = command.env(temporary).env("LANGUAGE=en");

        let limits = Limits::for_compiler(time);
        let finished = self.supervisor.run(&command, None, &limits)?;
        if finished.ending.is_success() {
            return Ok(finished);
        }
        Err(BuildFailure::Rejected(rejection(&command, &finished, &limits, folders)?))
    }
}
