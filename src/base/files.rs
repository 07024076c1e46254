//! Reading and writing users' files: within limits, atomically, and never over another file.

use std::fs::{self, File, Permissions};
use std::io::{self, BufReader, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use tempfile::NamedTempFile;

use super::error::{Context, Error, Result};
use super::{encoding, line_ends, units};

/// The text of the file at `path`, which messages call `name`, with LF line ends.
pub fn read_text(path: &Path, name: &str, limit: u64) -> Result<String> {
    read_text_from(open(path, name, limit)?, name, limit)
}

pub fn read_text_from(stream: impl Read, name: &str, limit: u64) -> Result<String> {
    let text = encoding::decode(read_at_most(stream, name, limit)?, name)?;
    Ok(line_ends::to_lf(text))
}

/// A source file. Its compiler decides what to make of bytes that are not UTF-8, and of line ends.
pub fn read_source(path: &Path, name: &str, limit: u64) -> Result<Vec<u8>> {
    let file = BufReader::new(open(path, name, limit)?);
    read_at_most(encoding::unmarked(file).on("read", name.as_ref())?, name, limit)
}

/// A text file that is to be added to, with its encoding and its line ends kept.
#[derive(Default)]
pub struct EditableText {
    saved: String,
    encoding: Option<&'static encoding_rs::Encoding>,
}

impl EditableText {
    pub fn read(path: &Path, name: &str, limit: u64) -> Result<Self> {
        let bytes = read_at_most(open(path, name, limit)?, name, limit)?;
        Ok(Self { encoding: encoding::marked(&bytes), saved: encoding::decode(bytes, name)? })
    }

    /// As [`read_text`] gives it.
    pub fn text(&self) -> String {
        line_ends::to_lf(self.saved.clone())
    }

    /// Each insertion is at an offset into [`Self::text`], in increasing order.
    pub fn with_insertions(&self, insertions: &[(usize, String)]) -> Self {
        Self { saved: line_ends::insert(&self.saved, insertions), encoding: self.encoding }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        encoding::encode(self.saved, self.encoding)
    }
}

fn open(path: &Path, name: &str, limit: u64) -> Result<File> {
    let metadata = fs::metadata(path).on("read", name.as_ref())?;
    if !metadata.is_file() {
        return Err(Error::new(format!("{name} is not a regular file")));
    }
    if metadata.len() > limit {
        return Err(too_large(name, limit));
    }
    File::open(path).on("read", name.as_ref())
}

pub fn read_at_most(stream: impl Read, name: &str, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(limit + 1).read_to_end(&mut bytes).on("read", name.as_ref())?;
    if bytes.len() as u64 > limit { Err(too_large(name, limit)) } else { Ok(bytes) }
}

fn too_large(name: &str, limit: u64) -> Error {
    Error::new(format!("{name} is larger than the limit of {}", units::size(limit)))
        .help("split it, or make it smaller")
}

/// A finished, hidden copy of `content` in the folder of `path`.
fn stage(path: &Path, mut content: impl Read) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    let folder = folder.unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut staged = tempfile::Builder::new()
        .prefix(".gavel-")
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(folder)?;
    io::copy(&mut content, staged.as_file_mut())?;
    staged.flush()?;
    staged.as_file().sync_data()?;
    Ok(staged)
}

/// Writes a new file, whole or not at all. An existing file is left alone and is an error.
pub fn create(path: &Path, content: impl Read) -> Result<()> {
    match stage(path, content).on("write", path)?.persist_noclobber(path) {
        Err(refusal) if refusal.error.kind() == io::ErrorKind::AlreadyExists => {
            Err(already_exists(path))
        }
        result => result.map(drop).map_err(|refusal| refusal.error).on("write", path),
    }
}

pub fn already_exists(path: &Path) -> Error {
    Error::new(format!("{} already exists", path.display()))
        .help("gavel overwrites nothing; choose another name, or move that file away")
}

/// Writes a file, whole or not at all, keeping the permissions of one that is there and links to it.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&target).ok();
    if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
        let message = format!("cannot write {}: it is not a writable file", path.display());
        return Err(Error::new(message));
    }
    let staged = stage(&target, content).on("write", path)?;
    if let Some(old) = old {
        staged.as_file().set_permissions(old.permissions()).on("write", path)?;
    }
    staged.persist(&target).map(drop).map_err(|refusal| refusal.error).on("write", path)
}

/// Keeps other gavels from editing files in `folder` until the result is dropped.
pub fn lock_folder(folder: &Path) -> Result<File> {
    let lock = File::open(folder).on("open", folder)?;
    // Some network file systems have no locks. Writes there are still atomic.
    let _ = lock.lock();
    Ok(lock)
}
