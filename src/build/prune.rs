//! Keeps the cache within its size, by removing what has gone unused for longest.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::WalkDir;

use super::stamp;
use crate::base::units::{self, MIB};
use crate::base::{Error, Result};

pub const ENTRIES: &str = "entries";
/// For each key, the list of its inputs. Each is also the lock for building that key.
pub const KEYS: &str = "keys";
pub const SCRATCH: &str = "scratch";
/// The size of each entry added since the last pruning, so that most runs need not add them all up.
const GROWTH: &str = "growth";

pub fn limit() -> Result<u64> {
    let Some(size) = std::env::var_os("GAVEL_CACHE_SIZE").filter(|size| !size.is_empty()) else {
        return Ok(2048 * MIB);
    };
    units::parse_size(&size.to_string_lossy())
        .map_err(|help| Error::new("GAVEL_CACHE_SIZE is not a size").help(help))
}

pub fn note_growth(store: &Path, bytes: u64) -> io::Result<()> {
    // Even an empty entry takes some blocks.
    let line = format!("{}\n", bytes + (16 << 10));
    File::options().append(true).create(true).open(store.join(GROWTH))?.write_all(line.as_bytes())
}

/// Whether the cache has grown by a sixteenth of its limit, or a killed gavel may have left files.
pub fn is_due(store: &Path, limit: u64) -> bool {
    let growth = fs::read(store.join(GROWTH)).unwrap_or_default();
    let sizes = String::from_utf8_lossy(&growth)
        .lines()
        .filter_map(|line| line.parse().ok())
        .fold(0, u64::saturating_add);
    sizes > limit / 16
        || fs::read_dir(store.join(SCRATCH)).is_ok_and(|mut left| left.next().is_some())
}

fn size(folder: &Path) -> u64 {
    let files = WalkDir::new(folder).into_iter().flatten();
    files.filter_map(|file| file.metadata().ok()).map(|metadata| metadata.len()).sum()
}

fn remove(path: &Path) -> io::Result<()> {
    fs::remove_dir_all(path).or_else(|_| fs::remove_file(path))
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}

fn paths_in(folder: &Path) -> io::Result<impl Iterator<Item = PathBuf> + use<>> {
    Ok(fs::read_dir(folder)?.flatten().map(|entry| entry.path()))
}

/// Only for the one gavel that has the cache to itself.
pub fn prune(store: &Path, limit: u64) -> io::Result<()> {
    for left in paths_in(&store.join(SCRATCH))? {
        let _ = remove(&left);
    }

    let mut entries: Vec<_> = paths_in(&store.join(ENTRIES))?
        .map(|folder| (modified(&folder.join(stamp::FILE)), folder))
        .collect();
    entries.sort();

    // The newest are kept until one does not fit. A sixteenth is left free for growth.
    let mut room = limit - limit / 16;
    let mut oldest_kept = None;
    for (used, folder) in entries.into_iter().rev() {
        if let Some(rest) = room.checked_sub(size(&folder)) {
            room = rest;
            oldest_kept = used;
        } else {
            room = 0;
            let _ = remove(&folder);
        }
    }

    for key in paths_in(&store.join(KEYS))? {
        let is_empty = key.metadata().is_ok_and(|metadata| metadata.len() == 0);
        let is_outlived = room == 0 && (oldest_kept.is_none() || modified(&key) < oldest_kept);
        if is_empty || is_outlived {
            let _ = remove(&key);
        }
    }
    fs::write(store.join(GROWTH), "")
}

/// Only for the one gavel that has the cache to itself. Gives the bytes freed.
pub fn remove_all(store: &Path) -> io::Result<u64> {
    let entries = fs::read_dir(store.join(ENTRIES))?.flatten();
    let freed = entries.map(|entry| size(&entry.path())).sum();
    fs::read_dir(store)?.try_for_each(|entry| remove(&entry?.path()))?;
    Ok(freed)
}
