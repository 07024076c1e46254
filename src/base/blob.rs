//! Bytes of any size: in memory while they are few, in a file otherwise.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Cursor, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::{NamedTempFile, TempPath};

use super::encoding::{Encoding, UnixLines};

#[derive(Debug, Clone)]
pub enum Blob {
    Memory(Arc<Vec<u8>>),
    /// A file of the user's.
    File(PathBuf),
    /// A scratch file, removed with its last handle.
    Spilled(Arc<TempPath>),
}

impl From<Vec<u8>> for Blob {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Memory(Arc::new(bytes))
    }
}

impl Blob {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Memory(_) => None,
            Self::File(path) => Some(path),
            Self::Spilled(path) => Some(path),
        }
    }

    /// The bytes, if they are in memory, as a function's encoded input always is.
    pub fn in_memory(&self) -> &[u8] {
        match self {
            Self::Memory(bytes) => bytes,
            _ => &[],
        }
    }

    pub fn size(&self) -> u64 {
        match self.path() {
            Some(path) => path.metadata().map_or(0, |metadata| metadata.len()),
            None => self.in_memory().len() as u64,
        }
    }

    /// Whether it holds at most a little white space.
    pub fn is_blank(&self) -> bool {
        const LITTLE: u64 = 4096;
        self.size() <= LITTLE && self.slice(0, LITTLE).is_ok_and(|all| all.trim_ascii().is_empty())
    }

    pub fn read_from(&self, offset: u64) -> io::Result<Box<dyn BufRead + '_>> {
        let Some(path) = self.path() else {
            let mut cursor = Cursor::new(self.in_memory());
            cursor.set_position(offset);
            return Ok(Box::new(cursor));
        };
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(offset))?;
        Ok(Box::new(BufReader::with_capacity(1 << 16, file)))
    }

    /// At most `most` bytes from `offset` on.
    pub fn slice(&self, offset: u64, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.read_from(offset)?.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// The same bytes, with a [`path`](Self::path).
    pub fn on_disk(&self, scratch: &Path) -> io::Result<Self> {
        if self.path().is_some() {
            return Ok(self.clone());
        }
        let mut file = NamedTempFile::new_in(scratch)?;
        file.write_all(self.in_memory())?;
        Ok(Self::Spilled(Arc::new(file.into_temp_path())))
    }

    /// A user's file as a Unix editor would have saved it: UTF-8, no byte-order mark, LF.
    /// A file that is already so, or is not text, is returned untouched.
    pub fn normalised(&self, scratch: &Path) -> io::Result<Self> {
        let Self::File(path) = self else { return Ok(self.clone()) };
        let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
        let head = file.fill_buf()?;
        let encoding = Encoding::of(head);
        let is_text = !head.contains(&0)
            && !std::str::from_utf8(head).is_err_and(|error| error.error_len().is_some());
        if encoding == Encoding::Plain && !(is_text && head.contains(&b'\r')) {
            return Ok(self.clone());
        }
        let mut spool = Spool::new(scratch);
        let mut out = UnixLines::new(BufWriter::new(&mut spool));
        encoding.decode(file, &mut out)?;
        out.flush()?;
        drop(out);
        Ok(spool.finish())
    }
}

/// Collects a stream into a [`Blob`].
pub struct Spool<'a> {
    /// Where to spill, or `None` to stay in memory.
    scratch: Option<&'a Path>,
    bytes: Vec<u8>,
    file: Option<NamedTempFile>,
}

impl<'a> Spool<'a> {
    const IN_MEMORY: usize = 32 << 10;

    pub fn new(scratch: &'a Path) -> Self {
        Self { scratch: Some(scratch), ..Self::unspilled() }
    }

    pub fn unspilled() -> Self {
        Self { scratch: None, bytes: Vec::new(), file: None }
    }

    pub fn finish(self) -> Blob {
        match self.file {
            Some(file) => Blob::Spilled(Arc::new(file.into_temp_path())),
            None => self.bytes.into(),
        }
    }
}

impl Write for Spool<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let (Some(scratch), None) = (self.scratch, &self.file)
            && self.bytes.len() + bytes.len() > Self::IN_MEMORY
        {
            let file = self.file.insert(NamedTempFile::new_in(scratch)?);
            file.write_all(&std::mem::take(&mut self.bytes))?;
        }
        match &mut self.file {
            Some(file) => file.write(bytes),
            None => self.bytes.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
