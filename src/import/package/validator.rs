//! A package's own output validator, which becomes the checker or the interactor.

use std::collections::BTreeSet;
use std::path::Path;

use super::cannot_judge;
use super::contents::{Package, Source};
use crate::base::{Error, Result, text};
use crate::import::case_files::ListedFile;
use crate::import::imported::Import;
use crate::language;
use crate::workspace::{Protocol, Role};

/// This is one program.
const FOLDER: &str = "output_validator";
/// Each thing in this is a program.
const LEGACY_FOLDER: &str = "output_validators";

pub fn find_folder(root: &Path) -> Option<&'static str> {
    [FOLDER, LEGACY_FOLDER].into_iter().find(|name| root.join(name).exists())
}

/// Whether a legacy package has a validator of this name.
pub fn is_named(root: &Path, name: &str) -> bool {
    let mut programs = root.join(LEGACY_FOLDER).read_dir().into_iter().flatten().flatten();
    programs.any(|it| it.file_name() == name || it.path().file_stem().is_some_and(|it| it == name))
}

/// Takes the validator's main file, and the files beside and below it. Without them the problem
/// would get wrong verdicts, so a validator that gavel cannot build is an error.
pub fn read(package: &Package, role: Role, import: &mut Import) -> Result<()> {
    let usual = if package.is_legacy { LEGACY_FOLDER } else { FOLDER };
    let folder = find_folder(&package.root).unwrap_or(usual);
    let files = package.list(folder, import)?;
    if files.is_empty() {
        return Err(missing(role, folder));
    }
    if folder == LEGACY_FOLDER {
        refuse_several(package, &files)?;
    }

    let (main, source) = main_file(package, &files)?;
    let main_folder = main.name.strip_suffix(main.base_name()).unwrap_or_default();
    let new_path = |name: &str| format!("_{}/{name}", role.name());
    import.helpers.push((new_path(&source.name()), package.content(main)?));
    for file in files.iter().filter(|file| file.name != main.name) {
        if let Some(name) = file.name.strip_prefix(main_folder) {
            import.helpers.push((new_path(name), package.content(file)?));
        }
    }

    import.draft.helper = Some((role, new_path(&source.name())));
    import.draft.protocol = Protocol::Icpc;
    Ok(())
}

fn missing(role: Role, folder: &str) -> Error {
    let message = match role {
        Role::Interactor => "this package is interactive, but has no output validator",
        _ => "this package has no output validator, though it asks for one of its own",
    };
    Error::new(message).help(format!("put the {}'s source in {folder}/", role.name()))
}

/// An answer must pass them all, and a problem has one checker.
fn refuse_several(package: &Package, files: &[ListedFile]) -> Result<()> {
    let mut programs = BTreeSet::new();
    for file in files {
        match file.name.split_once('/') {
            Some((folder, _)) => programs.insert(folder),
            None => package.source(file, None).is_some() && programs.insert(&file.name),
        };
    }

    let programs = Vec::from_iter(programs);
    if programs.len() > 1 {
        let does = format!("has several output validators: {}", text::and_list(&programs));
        return Err(cannot_judge(does).help("join them into one"));
    }
    Ok(())
}

/// The source file to build.
fn main_file<'a>(package: &Package, files: &'a [ListedFile]) -> Result<(&'a ListedFile, Source)> {
    if let Some(script) = files.iter().find(|file| matches!(file.base_name(), "build" | "run")) {
        let does = format!("has a `{}` script for its output validator", script.base_name());
        return Err(cannot_judge(does).help("reduce the validator to one file and its headers"));
    }

    let mut sources: Vec<(&ListedFile, Source)> =
        files.iter().filter_map(|file| Some((file, package.source(file, None)?))).collect();
    let is_one_language = sources.windows(2).all(|pair| pair[0].1.code == pair[1].1.code);
    if sources.len() > 1 {
        sources.retain(|(_, source)| is_one_language && is_entry(package, source));
    }

    // One further down belongs to a library.
    sources.into_iter().min_by_key(|(file, _)| file.name.matches('/').count()).ok_or_else(|| {
        let message =
            "the package's output validator is not one source file in a language that gavel knows";
        let help = "reduce it to one file and its headers, or add its language to gavel.toml";
        Error::new(message).help(help)
    })
}

/// Whether a program of several files starts from a file of this name.
fn is_entry(package: &Package, source: &Source) -> bool {
    let name = source.name();
    language::of(package.settings, &name).is_some_and(|it| it.main_files().contains(&name.as_str()))
}
