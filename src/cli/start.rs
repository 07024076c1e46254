//! The folder that a command starts in: the current one, or that of `-C`.

use std::path::{Path, PathBuf};

use crate::base::Result;
use crate::language;
use crate::workspace::Workspace;

pub fn open_workspace(start: &Path) -> Result<Workspace> {
    Workspace::open(Workspace::find_root(start)?, language::known())
}

/// A path from the command line, as seen from the folder of `-C`.
pub fn from_start(start: &Path, path: &Path) -> PathBuf {
    if start == Path::new(".") { path.to_owned() } else { start.join(path) }
}
