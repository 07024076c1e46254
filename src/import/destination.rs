//! Chooses the problem that an import goes into: one that exists, or a new one.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::imported::Import;
use crate::base::{Error, Result, text};
use crate::workspace::draft::Draft;
use crate::workspace::names::check_name;
use crate::workspace::{Address, Origin, Workspace, cases};

/// In bytes.
const LONGEST_SLUG: usize = 80;

pub struct Destination {
    pub name: String,
    /// What the problem holds, if it exists.
    pub existing: Option<cases::Folder>,
}

/// Unless the user gave a name, two problems that only share a title get a folder each.
pub fn find(workspace: &Workspace, import: &Import, given: Option<&str>) -> Result<Destination> {
    let name = match given {
        Some(name) => check_name(name)?.to_owned(),
        None => known_name(workspace, import)?.unwrap_or_else(|| own_name(workspace, import)),
    };

    let exists = workspace.root.join("cases").join(&name).symlink_metadata().is_ok();
    let existing = exists.then(|| workspace.load_folder(&name)).transpose()?;
    Ok(Destination { name, existing })
}

/// The problem that has the import's address. Where one of the two has no address, their titles decide.
fn known_name(workspace: &Workspace, import: &Import) -> Result<Option<String>> {
    let address = import.draft.url.as_deref().map(Address::new);
    let ending = format!("-{}", slug(&import.name_hint));

    let mut namesakes = Vec::new();
    for name in workspace.problem_names()? {
        let origin = workspace.origin(&name);
        match address.as_ref().zip(origin.url.as_deref().map(Address::new)) {
            Some((new, old))
                if new.is_same_page(&old)
                    && (new.is_of_one_problem || is_named_for(&name, import)) =>
            {
                return Ok(Some(name));
            }
            None if name.ends_with(&ending)
                && has_same_title(&origin, &import.draft) == Some(true) =>
            {
                namesakes.push(name);
            }
            _ => {}
        }
    }

    if namesakes.len() > 1 {
        let error = Error::new(format!("{} have its title", text::and_list(&namesakes)));
        return Err(error.help("choose with --name"));
    }
    Ok(namesakes.pop())
}

/// Whether a name has the import's title, with any contest before it and any number after it.
fn is_named_for(name: &str, import: &Import) -> bool {
    let ending = format!("-{}", slug(&import.name_hint));
    let unnumbered = name.rsplit_once('-').filter(|(_, last)| last.parse::<u32>().is_ok());
    let mut names = unnumbered.map(|(start, _)| start).into_iter().chain([name]);
    names.any(|name| format!("-{name}").ends_with(&ending))
}

/// Its contest and its title, with a number if another problem has that name.
fn own_name(workspace: &Workspace, import: &Import) -> String {
    let parts = import.contest.iter().chain([&import.name_hint]);
    let base = parts.map(|part| slug(part)).collect::<Vec<_>>().join("-");

    let is_anothers = |name: &String| {
        let origin = workspace.origin(name);
        let has_other_address = origin.url.is_some() && import.draft.url.is_some();
        has_other_address || has_same_title(&origin, &import.draft) == Some(false)
    };
    let mut numbered = (2..).map(|number| format!("{base}-{number}"));
    match is_anothers(&base) {
        true => numbered.find(|name| !is_anothers(name)).unwrap_or_default(),
        false => base,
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

/// `None` unless both have one.
fn has_same_title(old: &Origin, new: &Draft) -> Option<bool> {
    Some(composed(old.title.as_ref()?) == composed(new.title.as_ref()?))
}

#[test]
fn a_slug_is_one_plain_part_of_a_path() {
    assert_eq!(slug("../../A. Tom's 山 <b>"), "a-toms-山-b");
    assert_eq!(slug("/.\0"), "problem");
    assert!(slug(&"é".repeat(500)).len() <= 80);
}
