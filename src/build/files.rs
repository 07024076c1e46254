//! The files that go into a build and come out of it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::base::{Context, Result};

pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let written =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, content));
    written.on("write", path)
}

/// What the first rule of a Makefile depends on, as compilers write it.
pub fn prerequisites(makefile: &Path) -> Result<Vec<PathBuf>> {
    let text = fs::read(makefile).on("read", makefile)?;
    let text = String::from_utf8_lossy(&text).replace("\\\n", " ").replace("\\ ", "\0");
    let rule = text.lines().next().and_then(|rule| rule.split_once(": ")).unwrap_or_default().1;
    let unescape =
        |word: &str| word.replace('\0', " ").replace("\\#", "#").replace("$$", "$").into();
    Ok(rule.split(' ').filter(|word| !word.is_empty()).map(unescape).collect())
}
