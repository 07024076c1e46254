//! A stand-in for the workspace, in which the copy of a source has the path and the neighbours of
//! the original. So messages name the user's file, and relative includes resolve.

use std::fs;
use std::path::{Path, PathBuf};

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

    // Each folder on the way to the source is made anew, with links to all else that it holds.
    let source = root.join(path);
    for (on_the_way, folder) in source.ancestors().zip(source.ancestors().skip(1)) {
        let copy = stand_in(folder);
        fs::create_dir_all(&copy).on("write", &copy)?;

        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        for neighbour in entries.filter(|entry| entry.path() != on_the_way) {
            std::os::unix::fs::symlink(neighbour.path(), copy.join(neighbour.file_name()))
                .on("write in", &copy)?;
        }
    }
    Ok(stand_in(root))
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
