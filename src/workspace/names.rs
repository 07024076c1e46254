//! Which file names count, and which are passed over.

use crate::base::{Error, Result, text};

const LONGEST_NAME: usize = 200;

fn has_extension(name: &str, extensions: &[&str]) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, own)| extensions.iter().any(|known| known.eq_ignore_ascii_case(own)))
}

/// Hidden files and editors' backups.
pub fn is_editor_file(name: &str) -> bool {
    name.starts_with(['.', '#'])
        || name.ends_with('~')
        || name.contains("___jb_")
        || has_extension(name, &["bak", "orig", "rej", "swp", "swo", "tmp"])
}

/// Editors' files, helpers, whose names start with `_`, and headers.
pub fn is_passed_over(name: &str) -> bool {
    is_editor_file(name) || name.starts_with('_') || is_header(name)
}

pub fn is_header(name: &str) -> bool {
    has_extension(name, &["h", "hh", "hpp", "hxx"])
}

/// A file or a folder that variants share. Tools name theirs with two underscores, like a cache of compiled variants.
pub fn is_helper(name: &str) -> bool {
    name.starts_with('_') && !name.starts_with("__")
}

/// Statements, notes and pictures.
pub fn is_document(name: &str) -> bool {
    const KINDS: [&str; 12] =
        ["md", "rst", "tex", "pdf", "htm", "html", "png", "jpg", "jpeg", "gif", "svg", "desc"];
    const TITLES: [&str; 5] = ["readme", "license", "statement", "editorial", "notes"];
    let lower = name.to_lowercase();
    has_extension(name, &KINDS) || TITLES.iter().any(|title| lower.starts_with(title))
}

/// A name that a user has given to a new problem or variant, if it is one that gavel would find.
pub fn check_name(name: &str) -> Result<&str> {
    let is_plain =
        !name.contains(|c| c == '/' || c == '\\' || text::is_invisible(c)) && name == name.trim();
    let has_good_length = (1..=LONGEST_NAME).contains(&name.len());
    if is_plain && has_good_length && !is_passed_over(name) && !name.starts_with('-') {
        return Ok(name);
    }

    let help = "use a plain file name, with no `/`, that does not start with `.`, `_` or `-`, or \
                end like a header or a backup";
    Err(Error::new(format!("`{}` cannot be a name", text::clip(name, 60))).help(help))
}
