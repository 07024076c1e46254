//! Bytes of any size: in memory while they are few, in a file otherwise.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Cursor, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::{NamedTempFile, TempPath};

use super::encoding;
use super::error::Context;
use super::line_ends::LfWriter;

#[derive(Debug, Clone)]
pub enum Blob {
    Memory(Arc<Vec<u8>>),
    /// A stretch of a buffer that several blobs share: see [`Blob::pack`].
    Packed(Arc<Vec<u8>>, Range<u32>),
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

/// Where a blob's bytes are.
pub enum Storage<'a> {
    Memory(&'a [u8]),
    File(&'a Path),
}

impl Blob {
    /// Moves the short ones into one buffer. Alone, each takes some 80 bytes more than it holds.
    pub fn pack<'a>(blobs: impl Iterator<Item = &'a mut Self>) {
        const SHORT: usize = 1024;

        let mut buffer = Vec::new();
        let mut moved = Vec::new();
        for blob in blobs {
            if let Some(bytes) = blob.in_memory().filter(|bytes| bytes.len() <= SHORT)
                && let Ok(end) = u32::try_from(buffer.len() + bytes.len())
            {
                let span = buffer.len() as u32..end;
                buffer.extend_from_slice(bytes);
                moved.push((blob, span));
            }
        }

        buffer.shrink_to_fit();
        let buffer = Arc::new(buffer);
        for (blob, span) in moved {
            *blob = Self::Packed(buffer.clone(), span);
        }
    }

    pub fn storage(&self) -> Storage<'_> {
        match self {
            Self::Memory(bytes) => Storage::Memory(bytes),
            Self::Packed(buffer, span) => {
                Storage::Memory(&buffer[span.start as usize..span.end as usize])
            }
            Self::File(path) => Storage::File(path),
            Self::Spilled(path) => Storage::File(path),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self.storage() {
            Storage::Memory(_) => None,
            Storage::File(path) => Some(path),
        }
    }

    /// The bytes, or `None` if they are in a file.
    pub fn in_memory(&self) -> Option<&[u8]> {
        match self.storage() {
            Storage::Memory(bytes) => Some(bytes),
            Storage::File(_) => None,
        }
    }

    /// All of the bytes. Those that are in memory are not copied.
    pub fn read(&self) -> io::Result<Cow<'_, [u8]>> {
        match self.storage() {
            Storage::Memory(bytes) => Ok(Cow::Borrowed(bytes)),
            Storage::File(path) => fs::read(path).map(Cow::Owned),
        }
    }

    pub fn size(&self) -> u64 {
        match self.storage() {
            Storage::Memory(bytes) => bytes.len() as u64,
            Storage::File(path) => path.metadata().map_or(0, |metadata| metadata.len()),
        }
    }

    /// Whether it holds at most a little white space.
    pub fn is_blank(&self) -> bool {
        const LITTLE: u64 = 4096;
        self.size() <= LITTLE && self.slice(0, LITTLE).is_ok_and(|all| all.trim_ascii().is_empty())
    }

    pub fn read_from(&self, offset: u64) -> io::Result<Box<dyn BufRead + '_>> {
        match self.storage() {
            Storage::Memory(bytes) => {
                let mut cursor = Cursor::new(bytes);
                cursor.set_position(offset);
                Ok(Box::new(cursor))
            }
            Storage::File(path) => {
                let mut file = File::open(path)?;
                file.seek(SeekFrom::Start(offset))?;
                Ok(Box::new(BufReader::with_capacity(1 << 16, file)))
            }
        }
    }

    /// At most `most` bytes from `offset` on.
    pub fn slice(&self, offset: u64, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.read_from(offset)?.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// The same bytes, with a [`path`](Self::path).
    pub fn on_disk(&self, scratch: &Path) -> io::Result<Self> {
        let Some(bytes) = self.in_memory() else { return Ok(self.clone()) };
        let mut file = NamedTempFile::new_in(scratch)?;
        file.write_all(bytes)?;
        Ok(Self::Spilled(Arc::new(file.into_temp_path())))
    }

    /// The whole of it as text, in the encoding that its byte-order mark names, or else UTF-8.
    pub fn text(&self) -> super::Result<String> {
        encoding::decode(self.read().context("read an input")?.to_vec(), "the input")
    }

    /// A user's file as a Unix editor would have saved it: UTF-8, no byte-order mark, LF.
    /// A file that is already so, or is not text, is returned untouched.
    pub fn normalised(&self, scratch: &Path) -> io::Result<Self> {
        let Self::File(path) = self else { return Ok(self.clone()) };
        self.normalised_from(
            BufReader::with_capacity(1 << 16, File::open(path)?),
            Spool::new(scratch),
        )
    }

    /// The same for bytes that a user has piped in.
    pub fn normalised_bytes(bytes: Vec<u8>) -> io::Result<Self> {
        let blob = Self::from(bytes);
        blob.normalised_from(blob.read_from(0)?, Spool::unspilled())
    }

    fn normalised_from(&self, mut file: impl BufRead, mut spool: Spool) -> io::Result<Self> {
        let head = file.fill_buf()?;
        let has_crlf = head.contains(&b'\r') && is_text(head);
        if encoding::marked(head).is_none() && !has_crlf {
            return Ok(self.clone());
        }

        let mut out = LfWriter::new(BufWriter::new(&mut spool));
        io::copy(&mut encoding::unmarked(file)?, &mut out)?;
        out.flush()?;
        drop(out);
        Ok(spool.finish())
    }
}

/// Whether the start of a file is UTF-8 with no NUL. Its last character may be cut short.
fn is_text(head: &[u8]) -> bool {
    !head.contains(&0) && !std::str::from_utf8(head).is_err_and(|error| error.error_len().is_some())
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
