//! What a confined program may do, in the terms that the system enforces.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

/// A path stands for itself and for all below it. One that does not exist permits nothing.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Permit {
    /// To read and to run.
    Read(PathBuf),
    /// To see names alone.
    List(PathBuf),
    /// To do anything with plain files and folders.
    Write(PathBuf),
    /// To make a file this many bytes long.
    FileSize(u64),
    /// To change the permissions and the times of files. The system cannot keep this to any folder.
    Modes,
    /// To debug its own processes.
    Tracing,
}

impl Permit {
    /// A letter, and then any value.
    pub fn encode(&self) -> Vec<u8> {
        let (letter, value) = match self {
            Self::Read(path) => (b'r', path.as_os_str().as_bytes().to_vec()),
            Self::List(path) => (b'l', path.as_os_str().as_bytes().to_vec()),
            Self::Write(path) => (b'w', path.as_os_str().as_bytes().to_vec()),
            Self::FileSize(bytes) => (b's', bytes.to_string().into_bytes()),
            Self::Modes => (b'm', Vec::new()),
            Self::Tracing => (b't', Vec::new()),
        };
        [vec![letter], value].concat()
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let (letter, value) = bytes.split_first()?;
        let value = OsStr::from_bytes(value);
        Some(match letter {
            b'r' => Self::Read(value.into()),
            b'l' => Self::List(value.into()),
            b'w' => Self::Write(value.into()),
            b's' => Self::FileSize(value.to_str()?.parse().ok()?),
            b'm' => Self::Modes,
            b't' => Self::Tracing,
            _ => return None,
        })
    }
}
