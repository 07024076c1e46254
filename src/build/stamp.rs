//! The record of what a cache entry should hold, by which damage is found.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

/// Its time of modification is when the entry was last used.
pub const FILE: &str = ".stamp";
/// Larger entries, like a precompiled header, are checked by size and time, not by content.
const HASHED: u64 = 16 << 20;

pub fn hash(path: &Path) -> io::Result<String> {
    Ok(blake3::Hasher::new().update_reader(File::open(path)?)?.finalize().to_hex().to_string())
}

/// A line for each file in `folder`, and their total size.
fn describe(folder: &Path) -> io::Result<(String, u64)> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).min_depth(1).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() && entry.file_name() != FILE {
            files.push((entry.metadata()?, entry.into_path()));
        }
    }
    let total: u64 = files.iter().map(|(metadata, _)| metadata.len()).sum();
    let mut lines = format!("{} files\n", files.len());
    for (metadata, path) in files {
        let mark = if total > HASHED {
            format!("{}.{}", metadata.mtime(), metadata.mtime_nsec())
        } else {
            hash(&path)?
        };
        let name = path.strip_prefix(folder).unwrap_or(&path).display();
        lines += &format!("{} {:o} {mark} {name}\n", metadata.len(), metadata.mode() & 0o500);
    }
    Ok((lines, total))
}

/// Stamps a finished entry, and gives its size.
pub fn write(folder: &Path) -> io::Result<u64> {
    let (lines, size) = describe(folder)?;
    fs::write(folder.join(FILE), lines).map(|()| size)
}

/// Whether the entry is there and as it was made. This counts as a use.
pub fn is_intact(folder: &Path) -> bool {
    let check = || -> io::Result<bool> {
        let stamp = File::open(folder.join(FILE))?;
        if stamp.metadata()?.modified()?.elapsed().is_ok_and(|age| age > Duration::from_secs(1)) {
            let _ = stamp.set_modified(SystemTime::now());
        }
        Ok(io::read_to_string(stamp)? == describe(folder)?.0)
    };
    check().unwrap_or(false)
}
