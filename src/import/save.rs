//! Writes an import into the workspace. Nothing that is there is changed, but cases may be added.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use super::Import;
use crate::base::{Blob, Context, Error, Result, files};
use crate::model::{Answer, Kind};
use crate::workspace::names::check_name;
use crate::workspace::{Case, Manifest, Workspace, cases, edit, manifest};

pub struct Saved {
    pub name: String,
    pub is_new: bool,
    pub added: usize,
    /// Cases whose input the problem already had.
    pub known: usize,
    /// Those of them for which it has another answer.
    pub conflicts: Vec<String>,
}

type Existing = (Manifest, Vec<Case>);

/// A name that is safe as a file's, whatever the label holds.
fn slug(label: &str) -> String {
    let label = label.to_lowercase().replace(['\'', '’'], "");
    let slug = label
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    let slug = slug[..slug.floor_char_boundary(80)].trim_end_matches('-');
    if slug.is_empty() { "problem" } else { slug }.to_owned()
}

/// The parts of an address that tell which problem it is. Some sites keep that in the query.
fn page(url: &str) -> (&str, Vec<&str>) {
    const DISPLAY_ONLY: [&str; 6] = ["lang=", "locale=", "mobile=", "envType=", "envId=", "utm_"];
    let (path, query) = url.split_once('?').unwrap_or((url, ""));
    let counts =
        |part: &&str| !part.is_empty() && !DISPLAY_ONLY.iter().any(|key| part.starts_with(key));
    (path.trim_end_matches('/'), query.split('&').filter(counts).collect())
}

/// The problem that an import belongs in, with its manifest and cases if it exists. Two problems
/// that only share a title get a folder each.
pub(super) fn destination(
    workspace: &Workspace,
    import: &Import,
    given: Option<&str>,
) -> Result<(String, Option<Existing>)> {
    let base = given
        .map_or_else(|| Ok(slug(&import.label)), |name| check_name(name).map(str::to_owned))?;
    let mut name = base.clone();
    for number in 2.. {
        let (shown, folder) = (format!("cases/{name}"), workspace.root.join("cases").join(&name));
        if folder.symlink_metadata().is_err() {
            break;
        }
        let cases::Folder { manifest, cases, .. } = cases::load(&folder, &shown)?;
        let urls = manifest.url.as_ref().zip(import.draft.url.as_ref());
        let titles = manifest.title.as_ref().zip(import.draft.title.as_ref());
        let is_same = match urls {
            Some((old, new)) => page(old) == page(new),
            None => titles.is_none_or(|(old, new)| old == new),
        };
        if given.is_some() || is_same {
            return Ok((name, Some((manifest, cases))));
        }
        name = format!("{base}-{number}");
    }
    Ok((name, None))
}

pub fn save(workspace: &Workspace, import: &Import, name: Option<&str>) -> Result<Saved> {
    let all = workspace.root.join("cases");
    let _lock = files::lock_folder(&all)?;
    let (name, existing) = destination(workspace, import, name)?;
    let (folder, variants) = (all.join(&name), workspace.root.join("solutions").join(&name));
    if let Some(link) = [&folder, &variants].into_iter().find(|path| path.is_symlink()) {
        return Err(Error::new(format!(
            "{} is a link, and import writes only inside the workspace",
            link.display()
        ))
        .help("choose another --name"));
    }
    let mut saved =
        Saved { name, is_new: existing.is_none(), added: 0, known: 0, conflicts: Vec::new() };
    if let Some((manifest, old)) = existing {
        let spelled = |kind: &Kind| match kind {
            Kind::Call(signature) => Some(signature.to_string()),
            Kind::Stdio | Kind::Interactive => None,
        };
        if spelled(&manifest.kind) != spelled(&import.draft.kind()) {
            return Err(Error::new(format!(
                "`{}` is there already, with another signature",
                saved.name
            ))
            .help("choose another --name"));
        }
        let new = unknown(&import.cases, &old, &mut saved)?;
        saved.added = write_cases(&folder, import, &new)?;
        return Ok(saved);
    }
    // The problem appears whole or not at all.
    let staged =
        tempfile::Builder::new().prefix(".gavel-").tempdir_in(&all).on("write in", &all)?;
    let draft = staged.path().join("problem");
    files::create(&draft.join(manifest::FILE), import.draft.to_toml().as_bytes())?;
    import.helpers.iter().try_for_each(|(name, content)| copy(content, &draft.join(name)))?;
    let new = unknown(&import.cases, &[], &mut saved)?;
    saved.added = write_cases(&draft, import, &new)?;
    cases::load(&draft, &format!("cases/{}", saved.name))
        .map_err(|error| Error::new(format!("it would not make a valid problem: {error}")))?;
    let missing = |(name, content): &&(String, Blob)| {
        fingerprint(&Blob::File(variants.join(name))).ok() != fingerprint(content).ok()
    };
    let solutions: Vec<_> = import
        .solutions
        .iter()
        .filter(missing)
        .map(|(name, content)| (variants.join(name), content))
        .collect();
    if let Some((taken, _)) = solutions.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(files::already_exists(taken));
    }
    solutions.iter().try_for_each(|(path, content)| copy(content, path))?;
    fs::create_dir_all(&variants).on("make", &variants)?;
    fs::rename(&draft, &folder).on("write", &folder)?;
    Ok(saved)
}

fn copy(content: &Blob, to: &Path) -> Result<()> {
    files::create(to, content.read_from(0).on("read", content.path().unwrap_or(to))?)
}

fn fingerprint(blob: &Blob) -> std::io::Result<blake3::Hash> {
    Ok(blake3::Hasher::new().update_reader(blob.read_from(0)?)?.finalize())
}

fn unknown<'a>(new: &'a [Case], old: &[Case], saved: &mut Saved) -> Result<Vec<&'a Case>> {
    let hash = |blob: &Blob| fingerprint(blob).context("read a case");
    let mut known: HashMap<blake3::Hash, &Case> =
        old.iter().map(|case| Ok((hash(&case.input)?, case))).collect::<Result<_>>()?;
    let mut unknown = Vec::new();
    for case in new {
        let input = hash(&case.input)?;
        let Some(twin) = known.get(&input) else {
            // A package's secret cases may repeat its samples, and keep their names.
            known.extend(case.input.path().is_none().then_some((input, case)));
            unknown.push(case);
            continue;
        };
        let differs = match (&twin.expected, &case.expected) {
            (Some(Answer::Value(old)), Some(Answer::Value(new))) => old != new,
            (Some(Answer::Text(old)), Some(Answer::Text(new))) => hash(old)? != hash(new)?,
            _ => false,
        };
        saved.known += 1;
        saved.conflicts.extend(differs.then(|| {
            if twin.name.is_empty() { "an earlier example" } else { &twin.name }.to_owned()
        }));
    }
    Ok(unknown)
}

/// Gives the number written.
fn write_cases(folder: &Path, import: &Import, cases: &[&Case]) -> Result<usize> {
    let (in_files, in_memory): (Vec<&Case>, Vec<&Case>) =
        cases.iter().partition(|case| case.input.path().is_some());
    for case in &in_files {
        let file = |stem: &str, extension: &str| folder.join(format!("{stem}.{extension}"));
        let is_free = |stem: &String| {
            ["in", "ans", "out"]
                .iter()
                .all(|extension| file(stem, extension).symlink_metadata().is_err())
        };
        let stem = [case.name.clone()]
            .into_iter()
            .chain((2..).map(|number| format!("{}-{number}", case.name)))
            .find(is_free)
            .unwrap_or_default();
        if let Some(link) = file(&stem, "in")
            .ancestors()
            .take_while(|path| *path != folder)
            .find(|path| path.is_symlink())
        {
            return Err(Error::new(format!(
                "{} is a link, and import writes only inside the workspace",
                link.display()
            )));
        }
        if let Some(Answer::Text(answer)) = &case.expected {
            copy(answer, &file(&stem, "ans"))?;
        }
        copy(&case.input, &file(&stem, "in"))?;
    }
    let in_memory: Vec<Case> = in_memory.into_iter().cloned().collect();
    let appended = edit::append(folder, "examples", &import.draft.kind(), &in_memory)?;
    Ok(in_files.len() + appended.iter().filter(|(_, is_new)| *is_new).count())
}

#[test]
fn a_slug_is_one_plain_part_of_a_path() {
    assert_eq!(slug("../../A. Tom's 山 <b>"), "a-toms-山-b");
    assert_eq!(slug("/.\0"), "problem");
    assert!(slug(&"é".repeat(500)).len() <= 80);
}
