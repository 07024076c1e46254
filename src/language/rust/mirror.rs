//! A stand-in for the workspace, in which the copy of a source has the path and the neighbours of
//! the original. So messages name the user's file, and relative includes resolve.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::base::text::is_word_char;
use crate::base::{Context, Result};

/// Makes the stand-in for `root` under `work`, with room for the source at `path`. The user's flags,
/// if there are any, may name files too.
pub fn lay_out(
    root: &Path,
    path: &str,
    text: &str,
    has_flags: bool,
    work: &Path,
) -> Result<PathBuf> {
    let stand_in = |real: &Path| work.join("mirror").join(real.strip_prefix("/").unwrap_or(real));
    if !has_flags && !reads_other_files(text) {
        return Ok(stand_in(root));
    }

    // Each folder on the way to the source is made anew, with links to all else that it holds. So is
    // each on the way to the root, which a path that starts with `..` leads through.
    let source = without_parent_steps(&root.join(path));
    let on_the_way: BTreeSet<&Path> = source.ancestors().chain(root.ancestors()).collect();
    for &folder in on_the_way.iter().filter(|&&folder| folder != source) {
        let copy = stand_in(folder);
        fs::create_dir_all(&copy).on("write", &copy)?;

        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        for neighbour in entries.filter(|entry| !on_the_way.contains(&*entry.path())) {
            std::os::unix::fs::symlink(neighbour.path(), copy.join(neighbour.file_name()))
                .on("write in", &copy)?;
        }
    }
    Ok(stand_in(root))
}

fn without_parent_steps(path: &Path) -> PathBuf {
    let mut direct = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            direct.pop();
        } else {
            direct.push(part);
        }
    }
    direct
}

/// Whether the text may have an `include!` or a `mod name;`.
pub fn reads_other_files(text: &str) -> bool {
    let lacks_body = |rest: &str| {
        rest.trim_start()
            .trim_start_matches(|c| is_word_char(c) || c == '#')
            .trim_start()
            .starts_with(';')
    };
    text.contains("include") || text.split("mod").skip(1).any(lacks_body)
}
