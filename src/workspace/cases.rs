//! Loads a problem's folder: its manifest, and its cases from TOML files and `.in` files.

mod batches;
mod inline_array;

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

#[cfg(test)]
pub use super::case_tables::read_tables;
use super::document::{self, Node};
use super::names::is_passed_over;
use super::{Case, Manifest, manifest};
use crate::base::{Blob, Error, Result, files, text};
use crate::model::{Answer, Kind};
use batches::CaseFile;

/// What a problem's folder holds.
pub struct Folder {
    pub manifest: Manifest,
    /// Sorted by name.
    pub cases: Vec<Case>,
    /// The files from which no case was read, by their paths in the folder.
    pub unread: Vec<PathBuf>,
    /// Likewise, the TOML files that hold no case.
    pub empty: Vec<PathBuf>,
}

/// Reads a problem's folder, which messages call `shown`.
pub fn load(folder: &Path, shown: &str) -> Result<Folder> {
    load_revised(folder, shown, |_| ())
}

/// As [`load`], but `revise` may change the manifest before the cases are read by it.
pub fn load_revised(
    folder: &Path,
    shown: &str,
    mut revise: impl FnMut(&mut Manifest),
) -> Result<Folder> {
    let mut listing = Listing::new(folder, shown)?;

    let manifest_file = listing.take_manifest()?;
    let (manifest, mut cases) = listing.read_toml(&manifest_file, |root| {
        let (mut manifest, _) = Manifest::read(root, folder)?;
        revise(&mut manifest);
        Ok((manifest.kind.clone(), manifest))
    })?;

    let mut empty = Vec::new();
    for file in &listing.toml_files {
        let ((), found) = listing.read_toml(file, |root| {
            root.refuse_other_keys(&["case"])?;
            Ok((manifest.kind.clone(), ()))
        })?;
        if found.is_empty() {
            empty.push(file.clone());
        }
        cases = joined(cases, found);
    }
    cases.extend(listing.take_file_cases(&manifest.kind)?);

    cases.sort_by(|a, b| text::natural_order(&a.name, &b.name));
    if let Some([a, b]) = cases.windows(2).find(|pair| pair[0].name == pair[1].name) {
        let message = format!("{} and {} are both named `{}`", a.location(), b.location(), a.name);
        return Err(Error::new(message).help("rename one"));
    }

    Ok(Folder { manifest, cases, unread: listing.into_unread(), empty })
}

/// `a` and then `b`, in the memory of the longer. To copy that one would double what it takes.
fn joined(mut a: Vec<Case>, mut b: Vec<Case>) -> Vec<Case> {
    let count = a.len();
    if b.len() <= 2 * count {
        a.append(&mut b);
        return a;
    }

    b.append(&mut a);
    b.rotate_right(count);
    b
}

/// A path less its extension, which names the cases in that file.
fn stem(file: &Path) -> String {
    file.with_extension("").to_string_lossy().into_owned()
}

/// The files of one problem's folder, by kind. Their paths are from that folder.
struct Listing<'a> {
    folder: &'a Path,
    shown: &'a str,
    toml_files: Vec<PathBuf>,
    inputs: Vec<PathBuf>,
    /// By their stems.
    answers: HashMap<String, PathBuf>,
    others: Vec<PathBuf>,
}

impl<'a> Listing<'a> {
    fn new(folder: &'a Path, shown: &'a str) -> Result<Self> {
        let mut listing = Self {
            folder,
            shown,
            toml_files: Vec::new(),
            inputs: Vec::new(),
            answers: HashMap::new(),
            others: Vec::new(),
        };

        let is_skipped = |name: &OsStr| is_passed_over(&name.to_string_lossy());
        let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(|entry| !is_skipped(entry.file_name())) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => listing.add(&entry)?,
                // An editor's lock file is a link to nowhere.
                Err(error) if error.path().and_then(Path::file_name).is_some_and(is_skipped) => {}
                Err(error) => return Err(Error::new(format!("cannot read {shown}: {error}"))),
            }
        }
        Ok(listing)
    }

    fn add(&mut self, entry: &walkdir::DirEntry) -> Result<()> {
        let file = entry.path().strip_prefix(self.folder).unwrap_or(entry.path()).to_owned();
        match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("toml") => self.toml_files.push(file),
            Some("in" | "ans" | "out") if !entry.file_type().is_file() => {
                return Err(Error::new(format!("{} is not a regular file", self.show(&file))));
            }
            Some("in") => self.inputs.push(file),
            // Where there are both, `.ans` is the answer and `.out` is not.
            Some("ans") => {
                self.answers.insert(stem(&file), file);
            }
            Some("out") => {
                self.answers.entry(stem(&file)).or_insert(file);
            }
            _ => self.others.push(file),
        }
        Ok(())
    }

    /// A file's name in messages.
    fn show(&self, file: &Path) -> String {
        format!("{}/{}", self.shown, file.display())
    }

    /// A file's cases, with what `read_rest` makes of its other keys. That also gives their kind.
    fn read_toml<T>(
        &self,
        file: &Path,
        read_rest: impl FnMut(Node) -> Result<(Kind, T)>,
    ) -> Result<(T, Vec<Case>)> {
        let name = self.show(file);
        let text = files::read_text(&self.folder.join(file), &name, document::LARGEST)?;
        CaseFile { name: &name, text: &text, stem: &stem(file), batch_size: batches::SIZE }
            .read(read_rest)
    }

    fn take_manifest(&mut self) -> Result<PathBuf> {
        let is_manifest = |file: &PathBuf| file.as_os_str().eq_ignore_ascii_case(manifest::FILE);
        match self.toml_files.iter().position(is_manifest) {
            Some(at) => Ok(self.toml_files.remove(at)),
            None => Err(Error::new(format!("{} has no {}", self.shown, manifest::FILE))
                .help("create it; an empty one makes a stdin/stdout problem")),
        }
    }

    /// Pairs each `.in` file with its answer.
    fn take_file_cases(&mut self, kind: &Kind) -> Result<Vec<Case>> {
        if kind.is_call() {
            let Some(input) = self.inputs.first() else { return Ok(Vec::new()) };
            let message =
                format!("{} is a stdin/stdout case in a function problem", self.show(input));
            return Err(Error::new(message).help("write it as a [[case]], or remove `signature`"));
        }

        let blob = |file: &Path| Blob::File(self.folder.join(file));
        let mut cases = Vec::new();
        for input in &self.inputs {
            let name = stem(input);
            let expected =
                self.answers.remove(&name).map(|answer| Answer::Text(blob(&answer)).into());
            let file = self.show(input).into();
            cases.push(Case { file, expected, ..Case::unsaved(&name, blob(input)) });
        }

        if let Some((stem, answer)) = self.answers.iter().min() {
            return Err(Error::new(format!("{} is an answer with no input", self.show(answer)))
                .help(format!("add {}/{stem}.in, or remove it", self.shown)));
        }
        Ok(cases)
    }

    fn into_unread(self) -> Vec<PathBuf> {
        let mut unread = self.others;
        unread.extend(self.answers.into_values());
        unread.sort();
        unread
    }
}
