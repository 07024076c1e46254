//! Collects the changes to files, which two other threads find.
//!
//! One receives the system's events, which come at once. The other looks at every file now and then,
//! since some file systems send no events and do not say so: WSL's `/mnt/c`, and network mounts.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant, SystemTime};

use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::scope::{FOLDERS, Include, WatchScope};
use super::snapshot::Snapshot;
use crate::base::parallel::lock;
use crate::base::{Context, Result};
use crate::process::{self, Cancel};
use crate::workspace::settings;

/// Editors save in several steps, so a run waits until files have been left alone for this long.
const QUIET: Duration = Duration::from_millis(40);
const POLL_INTERVAL: Duration = Duration::from_millis(400);
/// Where a look at every file is slow, the pause after it is this many times as long.
const POLL_REST: u32 = 20;

pub struct FileWatcher {
    root: PathBuf,
    /// `None` if the system has no more watchers to give.
    system: Option<RecommendedWatcher>,
    run_began: SystemTime,
    inbox: Arc<Mutex<Inbox>>,
}

/// What is shared with the other threads.
struct Inbox {
    scope: WatchScope,
    snapshot: Snapshot,
    changed: BTreeSet<PathBuf>,
    /// Counts every change, also a repeated one to the same file.
    change_count: u64,
    /// Stops the run in progress.
    cancel: Cancel,
}

impl FileWatcher {
    pub fn start(scope: WatchScope) -> Result<Self> {
        let root = scope.root.clone();
        let snapshot = Snapshot::take(&scope);
        let inbox = Inbox {
            scope,
            snapshot,
            changed: BTreeSet::new(),
            change_count: 0,
            cancel: Cancel::default(),
        };
        let inbox = Arc::new(Mutex::new(inbox));

        let shared = Arc::clone(&inbox);
        let on_event = move |event: notify::Result<Event>| {
            if let Ok(event) = event
                && !matches!(event.kind, EventKind::Access(_))
            {
                lock(&shared).receive(event);
            }
        };

        let polled = Arc::downgrade(&inbox);
        std::thread::Builder::new().spawn(move || poll(&polled)).context("watch for changes")?;

        let system = notify::recommended_watcher(on_event).ok();
        let mut watcher = Self { root: root.clone(), system, run_began: SystemTime::now(), inbox };
        watcher.ask_for_events(&root, RecursiveMode::NonRecursive);
        Ok(watcher)
    }

    /// The folder may not exist yet, or the system may refuse. Polling covers both.
    fn ask_for_events(&mut self, folder: &Path, mode: RecursiveMode) {
        if let Some(system) = &mut self.system {
            let _ = system.watch(folder, mode);
        }
    }

    pub fn scope(&self) -> WatchScope {
        lock(&self.inbox).scope.clone()
    }

    /// Watches the workspace's folders afresh, if `changed` shows that one may be new or replaced.
    pub fn renew_folders(&mut self, changed: &BTreeSet<PathBuf>) {
        let has_changed = |name: &str| changed.contains(&self.root.join(name));
        if has_changed(settings::FILE) || FOLDERS.into_iter().any(has_changed) {
            for folder in FOLDERS {
                self.ask_for_events(&self.root.join(folder), RecursiveMode::Recursive);
            }
        }
    }

    pub fn add_include(&mut self, include: Include) {
        if let Some(folder) = include.file.parent()
            && !FOLDERS.iter().any(|watched| folder.starts_with(self.root.join(watched)))
        {
            self.ask_for_events(folder, RecursiveMode::NonRecursive);
        }

        let file = include.file.clone();
        let inbox = &mut *lock(&self.inbox);
        let was_watched = inbox.scope.is_relevant(&file);
        inbox.scope.add_include(include);
        if was_watched {
            return;
        }

        // It may have been saved after the run read it, when nothing was watching it yet.
        inbox.snapshot.refresh(&file, &inbox.scope);
        if file.metadata().and_then(|it| it.modified()).is_ok_and(|at| at > self.run_began) {
            inbox.note_change(file);
        }
    }

    /// Takes the changes so far. Any later one sets `cancel`.
    pub fn begin_run(&mut self, cancel: &Cancel) -> BTreeSet<PathBuf> {
        self.run_began = SystemTime::now();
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
                self.note_change(path);
            }
        }
    }

    fn note_change(&mut self, path: PathBuf) {
        self.snapshot.refresh(&path, &self.scope);
        self.changed.insert(path);
        self.change_count += 1;
        self.cancel.set();
    }
}

/// Notes the changes that no event has told of, for as long as the watcher lives.
fn poll(inbox: &Weak<Mutex<Inbox>>) {
    std::thread::sleep(POLL_INTERVAL);
    while let Some(inbox) = inbox.upgrade() {
        let began = Instant::now();
        let scope = lock(&inbox).scope.clone();
        let recent = Snapshot::take(&scope);

        let mut inbox = lock(&inbox);
        for file in inbox.snapshot.outdated(&recent) {
            inbox.note_change(file);
        }
        drop(inbox);

        std::thread::sleep(POLL_INTERVAL.max(began.elapsed() * POLL_REST));
    }
}

/// `sed -i` and some editors save a variant by way of a file with a random name, which they remove.
fn was_temporary(path: &Path) -> bool {
    let grandparent = path.ancestors().nth(2);
    let is_among_variants = grandparent.is_some_and(|folder| folder.ends_with("solutions"));
    is_among_variants && path.extension().is_none() && !path.exists()
}
