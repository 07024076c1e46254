//! What a Rust build depends on, besides its source.

use std::path::{Path, PathBuf};

use crate::base::{Context, Result};
use crate::build::{Inputs, prerequisites};

/// The files and the variables that rustc lists in its `dependency_file` for `source`.
pub fn add_listed(
    inputs: &mut Inputs,
    root: &Path,
    dependency_file: &Path,
    source: &str,
) -> Result<()> {
    for file in prerequisites(dependency_file)?.into_iter().filter(|file| file != source) {
        if let Some(other) = other_place_of_module(&file) {
            inputs.add_sought(root, &other);
        }
        inputs.add_file(file);
    }

    let text = std::fs::read_to_string(dependency_file).on("read", dependency_file)?;
    for entry in text.lines().filter_map(|line| line.strip_prefix("# env-dep:")) {
        inputs.add_variable(entry.split_once('=').map_or(entry, |(name, _)| name));
    }
    Ok(())
}

/// `mod a;` is in `a.rs` or in `a/mod.rs`, and is an error if both exist.
fn other_place_of_module(file: &Path) -> Option<PathBuf> {
    if file.ends_with("mod.rs") {
        Some(file.parent()?.with_extension("rs"))
    } else {
        (file.extension()? == "rs").then(|| file.with_extension("").join("mod.rs"))
    }
}

/// rustc does not list the libraries that it reads. So any file that a flag names counts, and all
/// that is in any folder that one names.
pub fn add_named_in_flags(inputs: &mut Inputs, root: &Path, flags: &[String]) {
    for flag in flags {
        let is_for_linker = flag.contains("link-arg") && !flag.contains("link-arg=-fuse-ld=");
        // A file of further flags, or a library that the linker finds in its own folders.
        if flag.starts_with('@') || flag.starts_with("-l") || is_for_linker {
            inputs.add_unknown();
        }

        let values = flag.strip_prefix("-L").unwrap_or(flag).split('=');
        for value in values.filter(|value| !value.is_empty() && root.join(value).exists()) {
            inputs.add_tree(root, value.as_ref(), 1);
        }
    }
}

/// rustc lists nothing if it cannot parse a module or find one, but its `message` names the file.
pub fn add_named_in_message(inputs: &mut Inputs, root: &Path, message: &str, source: &str) {
    for line in message.lines() {
        let place = line.trim_start().strip_prefix("--> ").and_then(|at| at.rsplitn(3, ':').last());
        let unread =
            line.split_once("couldn't read `").and_then(|(_, rest)| rest.split('`').next());
        let absent = line.split_once("create file \"").and_then(|(_, rest)| rest.split('"').next());

        if let Some(file) = place.or(unread).or(absent).filter(|file| *file != source) {
            inputs.add_sought(root, file.as_ref());
        }
    }
}
