//! `gavel init`

use std::path::{Path, PathBuf};

use super::console::Console;
use super::editor;
use super::start::from_start;
use crate::base::{Result, files, text};

macro_rules! embedded {
    ($($path:literal),*) => { [$(($path, include_str!(concat!("../../", $path)))),*] };
}

const FILES: [(&str, &str); 7] = embedded![
    "cases/make-a-square/problem.toml",
    "cases/make-a-square/examples.toml",
    "cases/make-a-square/edges.toml",
    "cases/make-a-square/all-grids.toml",
    "solutions/make-a-square/bitmask.rs",
    "solutions/make-a-square/enumeration.rs",
    "solutions/make-a-square/prefix_sum.rs"
];

#[derive(clap::Args)]
pub struct Args {
    /// Where to make it [default: here]
    dir: Option<PathBuf>,
}

pub fn init(args: &Args, start: &Path, console: &Console) -> Result<()> {
    let root = from_start(start, args.dir.as_deref().unwrap_or("".as_ref()));

    // Nothing is made unless everything can be.
    for (path, _) in FILES {
        let path = root.join(path);
        if path.symlink_metadata().is_ok() {
            return Err(files::already_exists(&path));
        }
    }

    for (path, text) in FILES {
        files::create(&root.join(path), text.as_bytes())?;
    }

    console.say("made a workspace with the problem make-a-square and three variants");
    editor::editor(if root.as_os_str().is_empty() { Path::new(".") } else { &root }, console)?;
    if root.as_os_str().is_empty() {
        console.say("next: gavel run");
    } else {
        let folder = text::shell_word(&root.to_string_lossy());
        console.say(&format!("next: cd {folder} && gavel run"));
    }
    Ok(())
}
