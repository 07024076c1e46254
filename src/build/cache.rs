//! The build cache: a folder for each result, named by a hash of all that went into it.
//!
//! A build's [`Inputs`] are known only once it is done. So a key leads to their list, and the key
//! together with their present state leads to the folder.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use super::inputs::{self, Inputs};
use super::{Built, prune, stamp};
use crate::base::{Context, Error, Result};
use crate::process::Cancel;

/// Part of every key, so that a release which lists inputs otherwise has entries of its own.
const LIST_FORMAT: &str = "inputs 2";

#[derive(Clone)]
pub struct Key(blake3::Hasher);

impl Key {
    pub fn new(kind: &str) -> Self {
        Self(blake3::Hasher::new()).with(LIST_FORMAT).with(kind)
    }

    pub fn of_files(files: &[(&str, &str)]) -> Self {
        Self::new("files").with_all(files.iter().flat_map(|&(name, text)| [name, text]))
    }

    pub fn with(mut self, part: impl AsRef<[u8]>) -> Self {
        self.0.update(&part.as_ref().len().to_le_bytes()).update(part.as_ref());
        self
    }

    pub fn with_all(self, parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        parts.into_iter().fold(self, Self::with).with("\0")
    }

    pub fn name(&self) -> String {
        self.0.finalize().to_hex()[..40].to_owned()
    }
}

/// Where a build takes place.
pub struct BuildFolders {
    /// What is put here is kept.
    pub out: PathBuf,
    /// What is put here is thrown away.
    pub work: PathBuf,
}

impl BuildFolders {
    fn create(parent: &Path) -> io::Result<Self> {
        let folders = Self { out: parent.join("out"), work: parent.join("work") };
        fs::create_dir(&folders.out)?;
        fs::create_dir(&folders.work)?;
        Ok(folders)
    }
}

/// Does a build, and says what that depended on.
type Make<'a> = Box<dyn FnOnce(&BuildFolders) -> Built<Inputs> + 'a>;

pub struct CacheEntry {
    pub folder: PathBuf,
    /// See [`Inputs::users_files`].
    pub includes: Vec<PathBuf>,
}

pub struct Cache {
    /// A folder of our own, so that nothing else under `GAVEL_CACHE_DIR` is ever removed.
    store: PathBuf,
    scratch: Option<TempDir>,
    /// Held shared by every gavel that uses the cache, and alone by one that removes entries.
    lease: File,
    limit: u64,
}

impl Cache {
    pub fn location() -> Result<PathBuf> {
        let set =
            |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let usual = || set("XDG_CACHE_HOME").or_else(|| Some(std::env::home_dir()?.join(".cache")));
        let folder = set("GAVEL_CACHE_DIR").or_else(|| Some(usual()?.join("gavel")));
        let folder =
            folder.ok_or_else(|| Error::new("there is no cache folder").help(Self::ADVICE))?;
        std::path::absolute(folder).context("find the cache folder")
    }

    const ADVICE: &str = "set GAVEL_CACHE_DIR to a folder that you can write to";

    pub fn open() -> Result<Self> {
        Self::open_in(&Self::location()?)
    }

    pub fn store_in(location: &Path) -> PathBuf {
        location.join("store-1")
    }

    pub fn open_in(location: &Path) -> Result<Self> {
        let store = Self::store_in(location);
        let limit = prune::limit()?;
        let open = || -> io::Result<_> {
            fs::create_dir_all(&store)?;
            let lease = File::open(&store)?;
            // Without locks, as on some network file systems, nothing is ever pruned.
            let _ = lease.lock_shared();
            for folder in [prune::ENTRIES, prune::KEYS, prune::SCRATCH] {
                fs::create_dir_all(store.join(folder))?;
            }
            Ok((lease, TempDir::with_prefix_in("run-", store.join(prune::SCRATCH))?))
        };
        let (lease, scratch) =
            open().on("use the cache", &store).map_err(|error| error.help(Self::ADVICE))?;
        Ok(Self { store, scratch: Some(scratch), lease, limit })
    }

    /// A folder that lasts as long as this handle.
    pub fn scratch(&self) -> &Path {
        self.scratch.as_ref().map_or(&self.store, TempDir::path)
    }

    pub fn holds(&self, file: &Path) -> bool {
        file.starts_with(&self.store)
    }

    /// Empties the cache, and says how many bytes that freed.
    pub fn clean(mut self) -> Result<u64> {
        self.scratch = None;
        if let Err(TryLockError::WouldBlock) = self.lease.try_lock() {
            return Err(Error::new("another gavel is using the cache")
                .help("try again when it has finished"));
        }
        prune::remove_all(&self.store).on("empty", &self.store)
    }

    /// The entry for `key`. If there is none, `make` builds it.
    pub fn entry(&self, key: &Key, root: &Path, cancel: &Cancel, make: Make) -> Built<CacheEntry> {
        let list = self.store.join(prune::KEYS).join(key.name());
        if let Some(entry) = self.find(key, root, &list) {
            return Ok(entry);
        }

        // Another thread or another gavel may be building the same thing.
        let _lock = wait_for_lock(&list, cancel)?;
        if let Some(entry) = self.find(key, root, &list) {
            return Ok(entry);
        }

        let place =
            TempDir::with_prefix_in("build-", self.scratch()).on("write in", self.scratch())?;
        let folders = BuildFolders::create(place.path()).on("write in", place.path())?;
        let began = inputs::changed(place.path());
        let inputs = make(&folders)?;
        let includes = inputs.users_files();

        let full_key = inputs.extend_key(key, root);
        let Some(full_key) = full_key.filter(|_| inputs.are_older_than(began, root)) else {
            // There is no telling what went in, so this serves one run only.
            let _ = place.keep();
            return Ok(CacheEntry { folder: folders.out, includes });
        };

        let folder = self.store.join(prune::ENTRIES).join(full_key.name());
        fs::write(&list, inputs.encode()).on("write", &list)?;
        self.keep(&folders, &folder).on("write", &folder)?;
        Ok(CacheEntry { folder, includes })
    }

    /// Moves a finished build into its entry's `folder`.
    fn keep(&self, folders: &BuildFolders, folder: &Path) -> io::Result<()> {
        if stamp::is_intact(folder) {
            return Ok(());
        }

        prune::note_growth(&self.store, stamp::write(&folders.out)?)?;
        let _ = fs::rename(folder, folders.out.with_file_name("damaged"));
        fs::rename(&folders.out, folder)
    }

    fn find(&self, key: &Key, root: &Path, list: &Path) -> Option<CacheEntry> {
        let inputs = Inputs::decode(&fs::read(list).unwrap_or_default());
        let folder = self.store.join(prune::ENTRIES).join(inputs.extend_key(key, root)?.name());
        stamp::is_intact(&folder).then(|| CacheEntry { folder, includes: inputs.users_files() })
    }
}

/// The lock is held until the file is dropped.
fn wait_for_lock(path: &Path, cancel: &Cancel) -> Result<File> {
    let file = File::options().append(true).create(true).open(path).on("write", path)?;
    while let Err(TryLockError::WouldBlock) = file.try_lock() {
        cancel.check()?;
        std::thread::sleep(Duration::from_millis(5));
    }
    Ok(file)
}

impl Drop for Cache {
    fn drop(&mut self) {
        self.scratch = None;
        if prune::is_due(&self.store, self.limit) && self.lease.try_lock().is_ok() {
            // The next gavel to finish tries again.
            let _ = prune::prune(&self.store, self.limit);
        }
    }
}
