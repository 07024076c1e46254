//! Runs compilers, by way of the cache.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use super::cache::{self, Cache, Key};
use super::files::write;
use super::{BuildFailure, Built};
use crate::base::parallel::lock;
use crate::base::{Context, Error, Result, text, units};
use crate::process::{Command, Ending, Finished, Limit, Limits, Supervisor};
use crate::workspace::Workspace;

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

    pub fn cached(
        &self,
        key: &Key,
        make: impl FnOnce(&cache::BuildFolders) -> Built<Vec<PathBuf>>,
    ) -> Built<cache::Entry> {
        self.cache.entry(key, self.root(), &self.supervisor.cancel, make)
    }

    /// The folder of something that is gavel's own and that many builds use.
    pub fn shared(
        &self,
        what: &str,
        key: &Key,
        make: impl FnOnce(&cache::BuildFolders) -> Built<Vec<PathBuf>>,
    ) -> Result<PathBuf> {
        let slot = lock(&self.shared).entry(key.name()).or_default().clone();
        let folder = slot.get_or_init(|| self.cached(key, make).map(|entry| entry.folder));
        folder.clone().map_err(|unbuilt| unbuilt.blame(what))
    }

    /// A folder that holds these embedded files.
    pub fn unpacked(&self, sources: &[(&str, &str)]) -> Result<PathBuf> {
        self.shared("a driver", &Key::of_files(sources), |site| {
            sources.iter().try_for_each(|(name, text)| write(&site.out.join(name), text))?;
            Ok(Vec::new())
        })
    }

    pub fn compile(&self, command: Command, site: &cache::BuildFolders) -> Built<Finished> {
        self.compile_within(command, site, self.workspace.settings.build_time)
    }

    /// Runs a compiler. Only what the source can have caused is a rejection.
    pub fn compile_within(
        &self,
        command: Command,
        site: &cache::BuildFolders,
        time: std::time::Duration,
    ) -> Built<Finished> {
        const NOT_THE_SOURCE: [&str; 6] = [
            "No space left on device",
            "Disk quota exceeded",
            "File size limit exceeded",
            "Killed signal terminated",
            "error: linker `",
            "cannot execute '",
        ];
        let mut temporary = std::ffi::OsString::from("TMPDIR=");
        temporary.push(&site.work);
        let (command, limits) = (command.env(temporary), Limits::for_tool(time));
        let finished = self.supervisor.run(&command, None, &limits)?;
        if finished.ending.is_success() {
            return Ok(finished);
        }
        let said = finished.output.slice(0, 8 << 10).context("read a compiler's output")?;
        let message = (text::from_bytes(&said) + &finished.prints).trim_end().to_owned();
        let (tool, ending) = (command.argv[0].display(), finished.ending.describe(&limits));
        match finished.ending {
            Ending::Exceeded(Limit::Time | Limit::Wall) => Err(BuildFailure::Rejected(format!(
                "the build exceeded its time limit of {}; `build_time` under [limits] in gavel.toml sets it",
                units::time(time)
            ))),
            Ending::Exceeded(_) => Err(BuildFailure::Rejected(format!("the compiler {ending}"))),
            Ending::Exited(_) if !NOT_THE_SOURCE.iter().any(|sign| message.contains(sign)) => {
                // A full disk makes linkers fail in ways that do not name it.
                write(&site.work.join("room"), vec![0; 2 << 20])?;
                Err(BuildFailure::Rejected(if message.is_empty() {
                    format!("{tool} {ending}")
                } else {
                    message
                }))
            }
            _ => Err(Error::new(format!("{tool} {ending}\n{message}").trim_end()).into()),
        }
    }
}
