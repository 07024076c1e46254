//! `gavel init`

use std::path::{Path, PathBuf};

use super::console::Console;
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
    let root = super::from_start(start, args.dir.as_deref().unwrap_or("".as_ref()));
    if let Some(taken) =
        FILES.iter().map(|(path, _)| root.join(path)).find(|path| path.symlink_metadata().is_ok())
    {
        return Err(files::already_exists(&taken));
    }
    for (path, text) in FILES {
        files::create(&root.join(path), text.as_bytes())?;
    }
    let enter = if root.as_os_str().is_empty() {
        String::new()
    } else {
        format!("cd {} && ", text::shell_word(&root.to_string_lossy()))
    };
    console.say("made a workspace with the problem make-a-square and three variants");
    console.say(&format!("next: {enter}gavel run"));
    Ok(())
}
