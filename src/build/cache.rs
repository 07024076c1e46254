//! The build cache: a folder for each result, named by a hash of all that went into it.
//!
//! Which files a source includes is known only after building it. So a key leads to that list, and
//! the key together with those files' contents leads to the folder.

use std::ffi::OsStr;
use std::fs::{self, File, TryLockError};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use super::{Built, prune, stamp};
use crate::base::{Context, Error, Result};
use crate::process::Cancel;

#[derive(Clone)]
pub struct Key(blake3::Hasher);

impl Key {
    pub fn new(kind: &str) -> Self {
        Self(blake3::Hasher::new()).with(kind)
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

    /// `None` if one of the files cannot be read.
    fn with_contents(&self, root: &Path, files: &[PathBuf]) -> Option<Self> {
        files.iter().try_fold(self.clone(), |key, file| {
            let hash = stamp::hash(&root.join(file)).ok()?;
            Some(key.with(file.as_os_str().as_bytes()).with(hash))
        })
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

pub struct CacheEntry {
    pub folder: PathBuf,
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

    pub fn open_in(location: &Path) -> Result<Self> {
        let store = location.join("store-1");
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

    /// The entry for `key`. If there is none, `make` builds it and lists the files that it read, by
    /// their paths from `root`.
    pub fn entry(
        &self,
        key: &Key,
        root: &Path,
        cancel: &Cancel,
        make: impl FnOnce(&BuildFolders) -> Built<Vec<PathBuf>>,
    ) -> Built<CacheEntry> {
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
        let began = changed(place.path());
        let includes = make(&folders)?;

        let full_key = key.with_contents(root, &includes);
        let are_unchanged = includes.iter().all(|file| changed(&root.join(file)) < began);
        let (Some(full_key), true) = (full_key, are_unchanged) else {
            // There is no telling which version of an include went in, so this serves one run only.
            let _ = place.keep();
            return Ok(CacheEntry { folder: folders.out, includes });
        };

        let entry =
            CacheEntry { folder: self.store.join(prune::ENTRIES).join(full_key.name()), includes };
        self.keep(&entry, &folders, &list).on("write", &entry.folder)?;
        Ok(entry)
    }

    /// Moves a finished build into its entry's folder, and writes its includes to `list`.
    fn keep(&self, entry: &CacheEntry, folders: &BuildFolders, list: &Path) -> io::Result<()> {
        let names: Vec<&[u8]> =
            entry.includes.iter().map(|file| file.as_os_str().as_bytes()).collect();
        fs::write(list, names.join(&0))?;
        if stamp::is_intact(&entry.folder) {
            return Ok(());
        }

        prune::note_growth(&self.store, stamp::write(&folders.out)?)?;
        let _ = fs::rename(&entry.folder, folders.out.with_file_name("damaged"));
        fs::rename(&folders.out, &entry.folder)
    }

    fn find(&self, key: &Key, root: &Path, list: &Path) -> Option<CacheEntry> {
        let names = fs::read(list).unwrap_or_default();
        let names = names.split(|&byte| byte == 0).filter(|name| !name.is_empty());
        let includes: Vec<PathBuf> = names.map(|name| OsStr::from_bytes(name).into()).collect();
        let folder =
            self.store.join(prune::ENTRIES).join(key.with_contents(root, &includes)?.name());
        stamp::is_intact(&folder).then_some(CacheEntry { folder, includes })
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

/// When a file last changed, by the file system's own clock.
fn changed(path: &Path) -> (i64, i64) {
    path.metadata().map_or((i64::MAX, 0), |metadata| (metadata.ctime(), metadata.ctime_nsec()))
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
