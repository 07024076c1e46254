//! How the watched files last looked, which shows changes that the system does not report.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::scope::WatchScope;

#[derive(Clone, Copy, PartialEq)]
enum Stamp {
    /// What changes when a file is written. Its inode is left out, as some network mounts make one up.
    File { size: u64, modified: (i64, i64), status_changed: (i64, i64) },
    /// A build may have looked for it in vain, so it matters that it is there.
    Folder,
}

impl Stamp {
    /// `None` if nothing is there.
    fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok()?;
        if file.is_dir() {
            return Some(Self::Folder);
        }
        Some(Self::File {
            size: file.len(),
            modified: (file.mtime(), file.mtime_nsec()),
            status_changed: (file.ctime(), file.ctime_nsec()),
        })
    }
}

#[derive(Default)]
pub struct Snapshot(BTreeMap<PathBuf, Stamp>);

impl Snapshot {
    pub fn take(scope: &WatchScope) -> Self {
        let mut snapshot = Self::default();
        for path in scope.starting_points() {
            snapshot.add_tree(&path, scope);
        }
        snapshot
    }

    fn add_tree(&mut self, path: &Path, scope: &WatchScope) {
        let tree = WalkDir::new(path).follow_links(true).into_iter();
        for entry in tree.filter_entry(|entry| scope.is_relevant(entry.path())).flatten() {
            if let Some(stamp) = Stamp::of(entry.path()) {
                self.0.insert(entry.into_path(), stamp);
            }
        }
    }

    /// Looks again at a file, or at all that is in a folder.
    pub fn refresh(&mut self, path: &Path, scope: &WatchScope) {
        let from_path = self.0.range(path.to_owned()..).map(|(file, _)| file);
        let known: Vec<_> = from_path.take_while(|file| file.starts_with(path)).cloned().collect();
        for file in known {
            self.0.remove(&file);
        }
        self.add_tree(path, scope);
    }

    /// The files that are no longer as they are here. `recent` says which are worth another look.
    pub fn outdated(&self, recent: &Self) -> Vec<PathBuf> {
        let new = recent.0.keys().filter(|file| !self.0.contains_key(*file));
        let differing = self.0.iter().filter(|(file, stamp)| recent.0.get(*file) != Some(stamp));

        // `recent` may be the older of the two, for a file whose event came as it was being taken.
        let suspects = new.chain(differing.map(|(file, _)| file));
        suspects.filter(|file| Stamp::of(file).as_ref() != self.0.get(*file)).cloned().collect()
    }
}
