//! What a build turned out to depend on, besides what its key says.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::cache::Key;
use super::stamp;

/// How a build depends on a path. The number marks it in a saved list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
enum Dependence {
    /// On the contents of one of the user's files.
    Contents = b'c',
    /// On a file or a folder staying as it is. Its times tell that, with no need to read it.
    Times = b't',
    /// On there being no such file.
    Absence = b'a',
    /// On the environment variable of this name.
    Variable = b'v',
}

const DEPENDENCES: [Dependence; 4] =
    [Dependence::Contents, Dependence::Times, Dependence::Absence, Dependence::Variable];

/// Relative paths are from the workspace's root.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Inputs {
    known: BTreeSet<(Dependence, PathBuf)>,
    has_unknown: bool,
}

impl Inputs {
    /// The build read this file of the user's.
    pub fn add_file(&mut self, file: impl Into<PathBuf>) {
        self.known.insert((Dependence::Contents, file.into()));
    }

    /// The build read this part of a toolchain, or went by what this folder holds. It may be missing.
    pub fn add_installed(&mut self, path: impl Into<PathBuf>) {
        self.known.insert((Dependence::Times, path.into()));
    }

    /// The build may have looked for this file, and read it if it was there. Says whether it is.
    pub fn add_sought(&mut self, root: &Path, file: &Path) -> bool {
        if root.join(file).is_file() {
            self.add_file(file);
            return true;
        }

        // One missing folder stands for all that would be in it.
        let is_missing = |path: &&Path| !root.join(path).exists();
        if let Some(missing) = file.ancestors().take_while(is_missing).last() {
            self.known.insert((Dependence::Absence, missing.to_owned()));
        }
        false
    }

    /// The build may have read this file, or anything down to `depth` levels within this folder.
    pub fn add_tree(&mut self, root: &Path, top: &Path, depth: usize) {
        self.add_sought(root, top);

        let real_top = root.join(top);
        let walk = WalkDir::new(&real_top).max_depth(depth).follow_links(true);
        for entry in walk.into_iter().flatten() {
            let Ok(below) = entry.path().strip_prefix(&real_top) else { continue };
            if entry.file_type().is_dir() {
                self.add_installed(top.join(below));
            } else if entry.file_type().is_file() && entry.depth() > 0 {
                self.add_file(top.join(below));
            }
        }
    }

    pub fn add_variable(&mut self, name: &str) {
        self.known.insert((Dependence::Variable, name.into()));
    }

    /// The build may depend on something that cannot be listed, so it serves one run only.
    pub fn add_unknown(&mut self) {
        self.has_unknown = true;
    }

    /// The user's files that went in, and those that would if they existed.
    pub fn users_files(&self) -> Vec<PathBuf> {
        let is_users = |(dependence, _): &&(Dependence, PathBuf)| {
            matches!(dependence, Dependence::Contents | Dependence::Absence)
        };
        self.known.iter().filter(is_users).map(|(_, path)| path.clone()).collect()
    }

    /// `key`, with the present state of every input. `None` if no build can be trusted to match that.
    pub(super) fn extend_key(&self, key: &Key, root: &Path) -> Option<Key> {
        if self.has_unknown {
            return None;
        }

        let mut key = key.clone();
        for (dependence, name) in &self.known {
            let path = root.join(name);
            let state = match dependence {
                Dependence::Contents => stamp::hash(&path).ok()?,
                Dependence::Times => format!("{:?}", changed(&path)),
                Dependence::Absence if path.exists() => return None,
                Dependence::Absence => String::new(),
                Dependence::Variable => format!("{:?}", std::env::var_os(name)),
            };
            key = key.with([*dependence as u8]).with(name.as_os_str().as_bytes()).with(state);
        }
        Some(key)
    }

    /// Whether none has changed since `moment` was made, so that a build since then saw them as they are.
    pub(super) fn are_older_than(&self, moment: Option<ChangeTime>, root: &Path) -> bool {
        let mut files = self.known.iter().filter(|(dependence, _)| {
            matches!(dependence, Dependence::Contents | Dependence::Times)
        });
        files.all(|(_, path)| changed(&root.join(path)) < moment)
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (dependence, path) in &self.known {
            bytes.push(*dependence as u8);
            bytes.extend(path.as_os_str().as_bytes());
            bytes.push(0);
        }
        bytes
    }

    /// A damaged list does no harm: it leads to a key that has no entry.
    pub(super) fn decode(bytes: &[u8]) -> Self {
        let read = |item: &[u8]| {
            let (&mark, path) = item.split_first()?;
            let dependence = DEPENDENCES.into_iter().find(|&known| known as u8 == mark)?;
            Some((dependence, OsStr::from_bytes(path).into()))
        };
        let known = bytes.split(|&byte| byte == 0).filter_map(read).collect();
        Self { known, has_unknown: false }
    }
}

/// For a build that has read these files of the user's, and depends on nothing else.
impl From<Vec<PathBuf>> for Inputs {
    fn from(files: Vec<PathBuf>) -> Self {
        let known = files.into_iter().map(|file| (Dependence::Contents, file)).collect();
        Self { known, has_unknown: false }
    }
}

/// Seconds and nanoseconds, by the file system's own clock.
pub(super) type ChangeTime = (i64, i64);

/// Unlike the time of modification, this cannot be set back.
pub(super) fn changed(path: &Path) -> Option<ChangeTime> {
    path.metadata().ok().map(|metadata| (metadata.ctime(), metadata.ctime_nsec()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::testing::seeded;

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn a_saved_list_reads_back(items in prop::collection::vec((0..4_usize, "[^\0]{0,9}"), 0..6)) {
            let known = items.into_iter().map(|(at, path)| (DEPENDENCES[at], path.into())).collect();
            let inputs = Inputs { known, has_unknown: false };
            prop_assert_eq!(Inputs::decode(&inputs.encode()), inputs);
        }
    }
}
