//! Runs compilers, by way of the cache.

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::cache::{self, BuildFolders, Cache, Key};
use super::files::write;
use super::rejection::rejection;
use super::{BuildFailure, Built, Inputs};
use crate::base::parallel::lock;
use crate::base::{Context, Result};
use crate::process::{Command, Finished, Grant, Limits, Supervisor};
use crate::workspace::Workspace;

/// What a compiler says when the sandbox refuses it a file.
const REFUSAL: &str = "ermission denied";

/// Its copies share all that it has found out.
#[derive(Clone)]
pub struct Builder<'a> {
    pub workspace: &'a Workspace,
    pub cache: &'a Cache,
    pub(super) supervisor: &'a Supervisor,
    memory: Arc<Memory>,
    /// What its compilers may read in a sandbox.
    grants: Vec<Grant>,
}

#[derive(Default)]
struct Memory {
    /// What many builds share, by its key.
    shared: Mutex<HashMap<String, Arc<OnceLock<Built<PathBuf>>>>>,
    /// What has been found out for this run alone, by its key.
    answers: Mutex<HashMap<String, Arc<OnceLock<Result<String>>>>>,
    /// The user's files that builds which failed had read or looked for.
    files_of_failures: Mutex<BTreeSet<PathBuf>>,
    /// The folders of the cache that have been used, if there is a sandbox.
    entries: Mutex<BTreeSet<PathBuf>>,
}

impl<'a> Builder<'a> {
    pub fn new(workspace: &'a Workspace, cache: &'a Cache, supervisor: &'a Supervisor) -> Self {
        Self { workspace, cache, supervisor, memory: Arc::default(), grants: Vec::new() }
    }

    pub fn is_confined(&self) -> bool {
        self.supervisor.sandbox.is_some()
    }

    /// A copy for one source, which may read these.
    pub fn granting(&self, grants: Vec<Grant>) -> Self {
        Self { grants, ..self.clone() }
    }

    /// Lets `command` read what this builder may, and the entries of the cache that it names.
    pub fn equip(&self, command: Command) -> Command {
        let words: Vec<_> = command.argv.iter().map(|word| word.to_string_lossy()).collect();
        let is_named =
            |entry: &&PathBuf| words.iter().any(|word| word.contains(&*entry.to_string_lossy()));
        let entries: Vec<Grant> =
            lock(&self.memory.entries).iter().filter(is_named).map(Grant::read).collect();
        command.grant(entries).grant(self.grants.clone())
    }

    pub fn root(&self) -> &Path {
        &self.workspace.root
    }

    /// Notes the inputs of a build that failed, since a change to one of them may mend it.
    pub fn note_failure(&self, inputs: &Inputs) {
        lock(&self.memory.files_of_failures).extend(inputs.users_files());
    }

    pub fn files_of_failures(&self) -> Vec<PathBuf> {
        lock(&self.memory.files_of_failures).iter().cloned().collect()
    }

    /// See [`Cache::entry`].
    pub fn cached<I: Into<Inputs>>(
        &self,
        key: &Key,
        make: impl FnOnce(&BuildFolders) -> Built<I>,
    ) -> Built<cache::CacheEntry> {
        let make = Box::new(|folders: &BuildFolders| make(folders).map(Into::into));
        if !self.is_confined() {
            return self.cache.entry(key, self.root(), &self.supervisor.cancel, make);
        }

        // A build that was free to read more may have an answer in it.
        let key = key.clone().with("confined").with_all(&self.workspace.settings.sandbox_reads);
        let entry = self.cache.entry(&key, self.root(), &self.supervisor.cancel, make)?;
        lock(&self.memory.entries).insert(entry.folder.clone());
        Ok(entry)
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
        let slot = lock(&self.memory.shared).entry(key.name()).or_default().clone();
        slot.get_or_init(|| self.cached(key, make).map(|entry| entry.folder)).clone()
    }

    /// Something that may change between runs, and is found out once in each.
    pub fn once(&self, key: &Key, find_out: impl FnOnce() -> Result<String>) -> Result<String> {
        let slot = lock(&self.memory.answers).entry(key.name()).or_default().clone();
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

        let command = self.equip(command).grant([&folders.out, &folders.work].map(Grant::write));

        let limits = Limits::for_compiler(time);
        let finished = self.supervisor.run(&command, None, &limits)?;
        if finished.ending.is_success() {
            if self.is_confined() {
                make_executable(&folders.out)?;
            }
            return Ok(finished);
        }

        let mut message = rejection(&command, &finished, &limits, folders)?;
        if self.is_confined() && message.contains(REFUSAL) {
            message +=
                "\nnote: the sandbox keeps a build to its own files; see `gavel help sandbox`";
        }
        Err(BuildFailure::Rejected(message))
    }
}

/// A confined linker cannot set the permissions of what it has written.
fn make_executable(folder: &Path) -> Result<()> {
    let entries = folder.read_dir().on("read", folder)?.flatten();
    for entry in entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file())) {
        let path = entry.path();
        std::fs::set_permissions(&path, Permissions::from_mode(0o755)).on("write", &path)?;
    }
    Ok(())
}
