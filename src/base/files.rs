//! Reading and writing users' files: within limits, atomically, and never over another file.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use tempfile::NamedTempFile;

use super::encoding::Encoding;
use super::error::{Context, Error, Place, Result};
use super::units;

/// A text file, with what it takes to write it back as it was.
pub struct TextFile {
    pub text: String,
    pub encoding: Encoding,
}

impl TextFile {
    /// Reads `path`, which messages call `name`.
    pub fn read(path: &Path, name: &str, limit: u64) -> Result<Self> {
        let (bytes, encoding) = read_decoded(path, name, limit)?;
        Ok(Self { text: utf8(bytes, name)?, encoding })
    }

    pub fn from_stream(stream: impl Read, name: &str, limit: u64) -> Result<Self> {
        let (bytes, encoding) = decode(read_at_most(stream, name, limit)?, name)?;
        Ok(Self { text: utf8(bytes, name)?, encoding })
    }

    pub fn newline(&self) -> &'static str {
        let first = self.text.split_inclusive('\n').next().unwrap_or_default();
        if first.ends_with("\r\n") { "\r\n" } else { "\n" }
    }
}

/// A file's bytes, less any byte-order mark and turned from UTF-16 into UTF-8.
pub fn read_decoded(path: &Path, name: &str, limit: u64) -> Result<(Vec<u8>, Encoding)> {
    let metadata = fs::metadata(path).on("read", name.as_ref())?;
    if !metadata.is_file() {
        return Err(Error::new(format!("{name} is not a regular file")));
    }
    if metadata.len() > limit {
        return Err(too_large(name, limit));
    }
    decode(read_at_most(File::open(path).on("read", name.as_ref())?, name, limit)?, name)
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

fn decode(bytes: Vec<u8>, name: &str) -> Result<(Vec<u8>, Encoding)> {
    let encoding = Encoding::of(&bytes);
    if encoding == Encoding::Plain {
        return Ok((bytes, encoding));
    }
    let mut decoded = Vec::new();
    encoding.decode(&bytes[..], &mut decoded).on("read", name.as_ref())?;
    Ok((decoded, encoding))
}

fn utf8(bytes: Vec<u8>, name: &str) -> Result<String> {
    String::from_utf8(bytes).map_err(|error| {
        let at = error.utf8_error().valid_up_to();
        Error::new("this is not UTF-8 text")
            .at(Place::new(name, &String::from_utf8_lossy(error.as_bytes()), at..at + 3))
            .help("save the file with the UTF-8 encoding")
    })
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
