//! A package's output validator: its own program, or the default one with its flags.

use std::path::{Path, PathBuf};

use crate::base::{Blob, Error, Result};
use crate::import::case_files::{ListedFile, list_files};
use crate::import::imported::Import;
use crate::language::BUILT_IN;
use crate::workspace::{Mode, Protocol, Role, Settings};

/// Where a package keeps its own validator. The second is the legacy format's.
pub const FOLDERS: [&str; 2] = ["output_validator", "output_validators"];

pub fn find_folder(root: &Path) -> Option<PathBuf> {
    FOLDERS.iter().map(|name| root.join(name)).find(|folder| folder.exists())
}

/// Takes the validator's main file, and the files beside and below it.
pub fn read_custom(
    root: &Path,
    role: Role,
    flags: &str,
    settings: &Settings,
    import: &mut Import,
) -> Result<()> {
    let folder = find_folder(root).unwrap_or_else(|| root.join(FOLDERS[0]));
    let files = list_files(root, &folder, import)?;
    // Without its validator the problem would get wrong verdicts, so it is refused.
    let Some(main) = main_file(&files, settings) else {
        let message =
            "the package's output validator is not one source file in a language that gavel knows";
        let help = "reduce it to one file and its headers, or add its language to gavel.toml";
        return Err(Error::new(message).help(help));
    };

    let new_path = |name: &str| format!("_{}/{name}", role.name());
    let main_folder = main.name.strip_suffix(main.base_name()).unwrap_or_default();
    for file in &files {
        if let Some(name) = file.name.strip_prefix(main_folder) {
            import.helpers.push((new_path(name), Blob::File(file.path.clone())));
        }
    }
    import.draft.helper = Some((role, new_path(main.base_name())));
    import.draft.protocol = Protocol::Icpc;

    if !flags.is_empty() {
        import.warn(format!("the validator's arguments, which gavel does not pass: {flags}"));
    }
    Ok(())
}

/// The source file to build, if gavel can build the validator from one.
fn main_file<'a>(files: &'a [ListedFile], settings: &Settings) -> Option<&'a ListedFile> {
    let has_own_scripts = files.iter().any(|file| matches!(file.base_name(), "build" | "run"));
    if has_own_scripts {
        return None;
    }

    let sources: Vec<&ListedFile> =
        files.iter().filter(|file| settings.language_of(&file.name).is_some()).collect();
    if let [only] = sources[..] {
        return Some(only);
    }
    let is_main = |name| BUILT_IN.iter().any(|language| language.main_files().contains(&name));
    sources.into_iter().find(|file| is_main(file.base_name()))
}

/// Sets `[check]` to compare as the default validator does with these flags.
pub fn apply_default(flags: &str, import: &mut Import) {
    import.draft.ignore_case = true;

    let mut tolerances = Vec::new();
    let mut words = flags.split_whitespace();
    while let Some(word) = words.next() {
        match word {
            "case_sensitive" => import.draft.ignore_case = false,
            "space_change_sensitive" => import.draft.mode = Mode::Exact,
            "float_tolerance" | "float_absolute_tolerance" | "float_relative_tolerance" => {
                match words.next().and_then(|number| number.parse().ok()) {
                    Some(tolerance) => tolerances.push((word, tolerance)),
                    None => import.warn(format!("the flag {word}, which has no number")),
                }
            }
            _ => import.warn(format!("the comparison flag {word}")),
        }
    }

    import.draft.tolerance = tolerances.iter().map(|&(_, tolerance)| tolerance).reduce(f64::max);
    let is_one_tolerance = match tolerances[..] {
        [] | [("float_tolerance", _)] => true,
        [(_, first), (_, second)] => first == second,
        _ => false,
    };
    if !is_one_tolerance {
        import.guess(format!(
            "`tolerance` is both absolute and relative, so it is looser than `{flags}`"
        ));
    }
}
