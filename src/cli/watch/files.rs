//! Collects the changes to files, which the system reports on another thread.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::scope::{FOLDERS, Include, WatchScope};
use crate::base::parallel::lock;
use crate::base::{Error, Result};
use crate::process::{self, Cancel};
use crate::workspace::settings;

/// Editors save in several steps, so a run waits until files have been left alone for this long.
const QUIET: Duration = Duration::from_millis(40);

pub struct FileWatcher {
    root: PathBuf,
    system: RecommendedWatcher,
    inbox: Arc<Mutex<Inbox>>,
}

/// What is shared with the thread that receives the events.
struct Inbox {
    scope: WatchScope,
    changed: BTreeSet<PathBuf>,
    /// Counts every change, also a repeated one to the same file.
    change_count: u64,
    /// Stops the run in progress.
    cancel: Cancel,
}

impl FileWatcher {
    pub fn start(scope: WatchScope) -> Result<Self> {
        let root = scope.root.clone();
        let inbox =
            Inbox { scope, changed: BTreeSet::new(), change_count: 0, cancel: Cancel::default() };
        let inbox = Arc::new(Mutex::new(inbox));

        let shared = Arc::clone(&inbox);
        let on_event = move |event: notify::Result<Event>| {
            if let Ok(event) = event
                && !matches!(event.kind, EventKind::Access(_))
            {
                lock(&shared).receive(event);
            }
        };

        let failed = |error| Error::new(format!("cannot watch for changes: {error}"));
        let mut system = notify::recommended_watcher(on_event).map_err(failed)?;
        system.watch(&root, RecursiveMode::NonRecursive).map_err(failed)?;
        system.watch(&root.join("cases"), RecursiveMode::Recursive).map_err(failed)?;
        Ok(Self { root, system, inbox })
    }

    pub fn scope(&self) -> WatchScope {
        lock(&self.inbox).scope.clone()
    }

    /// Watches the workspace's folders afresh, if `changed` shows that one may be new or replaced.
    pub fn renew_folders(&mut self, changed: &BTreeSet<PathBuf>) {
        let has_changed = |name: &str| changed.contains(&self.root.join(name));
        if has_changed(settings::FILE) || FOLDERS.into_iter().any(has_changed) {
            for folder in FOLDERS {
                // The folder may not exist yet.
                let _ = self.system.watch(&self.root.join(folder), RecursiveMode::Recursive);
            }
        }
    }

    pub fn add_include(&mut self, include: Include) {
        if let Some(folder) = include.file.parent()
            && !FOLDERS.iter().any(|watched| folder.starts_with(self.root.join(watched)))
        {
            let _ = self.system.watch(folder, RecursiveMode::NonRecursive);
        }
        lock(&self.inbox).scope.add_include(include);
    }

    /// Takes the changes so far. Any later one sets `cancel`.
    pub fn begin_run(&self, cancel: &Cancel) -> BTreeSet<PathBuf> {
        let mut inbox = lock(&self.inbox);
        inbox.cancel = cancel.clone();
        std::mem::take(&mut inbox.changed)
    }

    /// The next changes, or `None` on Ctrl-C.
    pub fn wait(&self) -> Option<BTreeSet<PathBuf>> {
        while !process::interrupted() {
            let count_before = lock(&self.inbox).change_count;
            std::thread::sleep(QUIET);

            let mut inbox = lock(&self.inbox);
            let is_quiet = inbox.change_count == count_before;
            let needs_run = !inbox.changed.is_empty() || inbox.cancel.is_set();
            if is_quiet && needs_run && !process::interrupted() {
                inbox.changed.retain(|path| !was_temporary(path));
                return Some(std::mem::take(&mut inbox.changed));
            }
        }
        None
    }
}

impl Inbox {
    fn receive(&mut self, event: Event) {
        // If the system has lost events, anything may have changed.
        let paths =
            if event.need_rescan() { vec![self.scope.root.join("cases")] } else { event.paths };
        for path in paths {
            if self.scope.is_relevant(&path) {
                self.changed.insert(path);
                self.change_count += 1;
                self.cancel.set();
            }
        }
    }
}

/// `sed -i` and some editors save a variant by way of a file with a random name, which they remove.
fn was_temporary(path: &Path) -> bool {
    let grandparent = path.ancestors().nth(2);
    let is_among_variants = grandparent.is_some_and(|folder| folder.ends_with("solutions"));
    is_among_variants && path.extension().is_none() && !path.exists()
}
