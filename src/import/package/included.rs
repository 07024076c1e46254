//! A package's `include/`: files that a judge adds to every solution in a language.
//!
//! Headers can lie beside the variants. A module or a driver there would be judged as a variant, and
//! a solution runs in an empty folder, so a language that needs any other file is left out.

use std::collections::BTreeMap;

use super::cannot_judge;
use super::contents::{Package, Source};
use crate::base::{Blob, Context, Result};
use crate::import::case_files::ListedFile;
use crate::import::imported::Import;
use crate::language::package_codes;
use crate::workspace::names::is_passed_over;

pub const FOLDER: &str = "include";
/// The folder for the languages that have none of their own.
const DEFAULT: &str = "default";

/// For each folder, whether its files have been put beside the variants.
pub struct Included(BTreeMap<String, bool>);

impl Included {
    /// Whether a submission has all that a judge would add to it.
    pub fn is_complete_for(&self, source: &Source) -> bool {
        match source.built_in {
            Some(language) => self.is_taken(language.code),
            // It is built from a copy, far from anything beside it.
            None => self.folder_for(&source.code).is_none(),
        }
    }

    fn folder_for<'a>(&self, code: &'a str) -> Option<&'a str> {
        [code, DEFAULT].into_iter().find(|&folder| self.0.contains_key(folder))
    }

    fn is_taken(&self, code: &str) -> bool {
        self.folder_for(code).is_none_or(|folder| self.0[folder])
    }
}

/// `allowed` has the codes of the package's only languages, if it restricts them.
pub fn read(package: &Package, allowed: &[String], import: &mut Import) -> Result<Included> {
    let files = package.list(FOLDER, import)?;
    let mut by_folder: BTreeMap<&str, Vec<&ListedFile>> = BTreeMap::new();
    let mut loose = Vec::new();
    for file in &files {
        match file.name.split_once('/') {
            Some((folder, _)) => by_folder.entry(folder).or_default().push(file),
            None => loose.push(file.name.clone()),
        }
    }
    import.warn_of_files("files in include/ that are in no language's folder", &loose);

    let mut included = Included(BTreeMap::new());
    let mut headers = BTreeMap::new();
    let mut left_out = Vec::new();
    for (folder, files) in by_folder {
        let is_for_built_in = folder == DEFAULT || package_codes::by_code(folder).is_some();
        let is_taken = is_for_built_in && take_headers(package, &files, &mut headers)?;
        if !is_taken {
            left_out.extend(files.iter().map(|file| format!("{FOLDER}/{}", file.name)));
        }
        included.0.insert(folder.to_owned(), is_taken);
    }

    let is_allowed = |code: &&str| allowed.is_empty() || allowed.iter().any(|it| it == code);
    let mut codes = package_codes::ALL.iter().map(|language| language.code).filter(is_allowed);
    if !left_out.is_empty() && !codes.any(|code| included.is_taken(code)) {
        let does =
            format!("adds files other than headers to every solution: {}", left_out.join(", "));
        return Err(cannot_judge(does));
    }

    let what = "included files, so solutions in their languages cannot be judged";
    import.warn_of_files(what, &left_out);
    import.solutions.extend(headers.into_iter().map(|(name, text)| (name, Blob::from(text))));
    Ok(included)
}

/// Adds a folder's files to `headers`, unless one is no header, or differs from one of its name.
fn take_headers(
    package: &Package,
    files: &[&ListedFile],
    headers: &mut BTreeMap<String, Vec<u8>>,
) -> Result<bool> {
    let mut own = Vec::new();
    for file in files {
        let name = file.base_name();
        let is_header = is_passed_over(name.trim_start_matches('_'));
        if !is_header || file.name.matches('/').count() > 1 {
            return Ok(false);
        }

        let text = package.content(file)?.read().on("read", &file.path)?.into_owned();
        if headers.get(name).is_some_and(|other| *other != text) {
            return Ok(false);
        }
        own.push((name.to_owned(), text));
    }

    headers.extend(own);
    Ok(true)
}
