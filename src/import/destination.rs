//! Chooses the problem that an import goes into: one that exists, or a new one.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::imported::Import;
use crate::base::Result;
use crate::workspace::draft::Draft;
use crate::workspace::names::check_name;
use crate::workspace::{Manifest, Workspace, cases};

/// In bytes.
const LONGEST_SLUG: usize = 80;

pub struct Destination {
    pub name: String,
    /// What the problem holds, if it exists.
    pub existing: Option<cases::Folder>,
}

/// Unless the user gave a name, two problems that only share a title get a folder each.
pub fn find(workspace: &Workspace, import: &Import, given: Option<&str>) -> Result<Destination> {
    let base = match given {
        Some(name) => check_name(name)?.to_owned(),
        None => slug(&import.name_hint),
    };

    let mut name = base.clone();
    let mut number = 1;
    loop {
        let folder = workspace.root.join("cases").join(&name);
        if folder.symlink_metadata().is_err() {
            return Ok(Destination { name, existing: None });
        }

        let existing = workspace.load_folder(&name)?;
        if given.is_some() || is_same_problem(&existing.manifest, &import.draft) {
            return Ok(Destination { name, existing: Some(existing) });
        }

        number += 1;
        name = format!("{base}-{number}");
    }
}

/// A name that is safe as a file's, whatever the title holds.
fn slug(title: &str) -> String {
    let title = composed(title).to_lowercase().replace(['\'', '’'], "");
    // Some accents, and the vowels of some scripts, have no composed form.
    let is_in_word = |c: char| c.is_alphanumeric() || is_combining_mark(c);
    let words = title.split(|c| !is_in_word(c)).filter(|word| word.contains(char::is_alphanumeric));
    let slug = words.collect::<Vec<_>>().join("-");

    let slug = slug[..slug.floor_char_boundary(LONGEST_SLUG)].trim_end_matches('-');
    if slug.is_empty() { "problem" } else { slug }.to_owned()
}

/// Text in which an accent is one character with its letter, however it was written.
fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// Their addresses decide, or failing those their titles. With neither, they are taken for one.
fn is_same_problem(old: &Manifest, new: &Draft) -> bool {
    if let (Some(old), Some(new)) = (&old.url, &new.url) {
        return identifying_parts(old) == identifying_parts(new);
    }
    match (&old.title, &new.title) {
        (Some(old), Some(new)) => composed(old) == composed(new),
        _ => true,
    }
}

/// The parts of an address that tell which problem it is. Some sites keep that in the query.
fn identifying_parts(url: &str) -> (&str, Vec<&str>) {
    const DISPLAY_ONLY: [&str; 6] = ["lang=", "locale=", "mobile=", "envType=", "envId=", "utm_"];

    let (path, query) = url.split_once('?').unwrap_or((url, ""));
    let identifies =
        |part: &&str| !part.is_empty() && !DISPLAY_ONLY.iter().any(|key| part.starts_with(key));
    (path.trim_end_matches('/'), query.split('&').filter(identifies).collect())
}

#[test]
fn a_slug_is_one_plain_part_of_a_path() {
    assert_eq!(slug("../../A. Tom's 山 <b>"), "a-toms-山-b");
    assert_eq!(slug("/.\0"), "problem");
    assert!(slug(&"é".repeat(500)).len() <= 80);
}
