//! Writes an import into the workspace. Nothing that is there is changed, but cases may be added,
//! and a format and constraints to a problem that has none.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use super::destination::{self, Destination};
use super::imported::Import;
use crate::base::{Blob, Context, Error, Result, files};
use crate::model::{Answer, Kind};
use crate::workspace::{Case, Workspace, cases, edit, manifest};

#[derive(Default)]
pub struct Saved {
    pub name: String,
    pub is_new: bool,
    pub added: usize,
    /// Cases whose input the problem already had.
    pub known: usize,
    /// Those of them for which it has another answer.
    pub conflicts: Vec<String>,
    /// What else a problem that existed has gained.
    pub completed: edit::Completed,
}

pub fn save(workspace: &Workspace, import: &Import, name: Option<&str>) -> Result<Saved> {
    let all_cases = workspace.root.join("cases");
    let _lock = files::lock_folder(&all_cases)?;
    let Destination { name, existing } = destination::find(workspace, import, name)?;

    let folder = all_cases.join(&name);
    let variants = workspace.root.join("solutions").join(&name);
    if let Some(link) = [&folder, &variants].into_iter().find(|path| path.is_symlink()) {
        return Err(link_error(link).help("choose another --name"));
    }

    let is_new = existing.is_none();
    let mut saved = Saved { name, is_new, ..Saved::default() };
    if let Some(existing) = existing {
        if signature_text(&existing.manifest.kind) != signature_text(&import.draft.kind()) {
            let message = format!("`{}` is there already, with another signature", saved.name);
            return Err(Error::new(message).help("choose another --name"));
        }
        add_cases(&folder, import, &existing.cases, &mut saved)?;
        if existing.manifest.kind == Kind::Stdio {
            saved.completed = edit::complete_manifest(&folder, &import.draft)?;
        }
        write_statement(&folder, import)?;
        return Ok(saved);
    }

    // The problem is made in a hidden folder and then moved, so that it appears whole or not at all.
    let hidden = tempfile::Builder::new().prefix(".gavel-").tempdir_in(&all_cases);
    let hidden = hidden.on("write in", &all_cases)?;
    let staged = hidden.path().join("problem");
    write_problem(&staged, import, &mut saved)?;
    write_variants(&variants, import)?;
    fs::rename(&staged, &folder).on("write", &folder)?;
    Ok(saved)
}

fn link_error(link: &Path) -> Error {
    Error::new(format!("{} is a link, and import writes only inside the workspace", link.display()))
}

/// Signatures are compared as text, which leaves out what `[check]` says of them.
fn signature_text(kind: &Kind) -> Option<String> {
    match kind {
        Kind::Call(signature) => Some(signature.to_string()),
        Kind::Stdio | Kind::Interactive => None,
    }
}

/// Writes a new problem's folder, and checks that it loads.
fn write_problem(folder: &Path, import: &Import, saved: &mut Saved) -> Result<()> {
    files::create(&folder.join(manifest::FILE), import.draft.to_toml().as_bytes())?;
    for (name, content) in &import.helpers {
        copy(content, &folder.join(name))?;
    }
    write_statement(folder, import)?;
    add_cases(folder, import, &[], saved)?;

    match cases::load(folder, &format!("cases/{}", saved.name)) {
        Ok(_) => Ok(()),
        Err(error) => Err(Error::new(format!("it would not make a valid problem: {error}"))),
    }
}

/// One that is there already stays.
fn write_statement(folder: &Path, import: &Import) -> Result<()> {
    let path = folder.join("statement.md");
    match &import.statement {
        Some(text) if path.symlink_metadata().is_err() => files::create(&path, text.as_bytes()),
        _ => Ok(()),
    }
}

/// Writes none if a different file has the name of any.
fn write_variants(folder: &Path, import: &Import) -> Result<()> {
    let mut missing = Vec::new();
    for (name, content) in &import.solutions {
        let path = folder.join(name);
        if fingerprint(&Blob::File(path.clone())).ok() == fingerprint(content).ok() {
            continue;
        }
        if path.symlink_metadata().is_ok() {
            return Err(files::already_exists(&path));
        }
        missing.push((path, content));
    }

    for (path, content) in missing {
        copy(content, &path)?;
    }
    fs::create_dir_all(folder).on("make", folder)
}

/// Writes the import's cases whose inputs are not among the `old`, and counts them in `saved`.
fn add_cases(folder: &Path, import: &Import, old: &[Case], saved: &mut Saved) -> Result<()> {
    let mut in_memory = Vec::new();
    for case in new_cases(&import.cases, old, saved)? {
        if case.input.path().is_some() {
            copy_case_files(case, folder)?;
            saved.added += 1;
        } else {
            in_memory.push(case.clone());
        }
    }

    let appended = edit::append(folder, "examples", &import.draft.kind(), &in_memory)?;
    saved.added += appended.iter().filter(|(_, is_new)| *is_new).count();
    Ok(())
}

/// The imported cases whose inputs are new. The others are noted in `saved`.
fn new_cases<'a>(imported: &'a [Case], old: &[Case], saved: &mut Saved) -> Result<Vec<&'a Case>> {
    let mut by_input = HashMap::new();
    for case in old {
        by_input.insert(case_fingerprint(&case.input)?, case);
    }

    let mut new = Vec::new();
    for case in imported {
        let input = case_fingerprint(&case.input)?;
        let Some(earlier) = by_input.get(&input) else {
            // Files may repeat each other: a package's secret cases often include its samples.
            if case.input.path().is_none() {
                by_input.insert(input, case);
            }
            new.push(case);
            continue;
        };

        saved.known += 1;
        if answers_differ(earlier, case)? {
            let name = if earlier.name.is_empty() { "an earlier example" } else { &earlier.name };
            saved.conflicts.push(name.to_owned());
        }
    }
    Ok(new)
}

fn answers_differ(a: &Case, b: &Case) -> Result<bool> {
    Ok(match (&a.answer(), &b.answer()) {
        (Some(Answer::Value(a)), Some(Answer::Value(b))) => a != b,
        (Some(Answer::Text(a)), Some(Answer::Text(b))) => {
            case_fingerprint(a)? != case_fingerprint(b)?
        }
        _ => false,
    })
}

/// Copies a case's input and answer under its name, with a number added if that is taken.
fn copy_case_files(case: &Case, folder: &Path) -> Result<()> {
    let file = |stem: &str, extension: &str| folder.join(format!("{stem}.{extension}"));
    let is_taken = |stem: &str| {
        ["in", "ans", "out"]
            .iter()
            .any(|extension| file(stem, extension).symlink_metadata().is_ok())
    };
    let mut stem = case.name.clone();
    let mut number = 1;
    while is_taken(&stem) {
        number += 1;
        stem = format!("{}-{number}", case.name);
    }

    let input = file(&stem, "in");
    let mut within_folder = input.ancestors().take_while(|path| *path != folder);
    if let Some(link) = within_folder.find(|path| path.is_symlink()) {
        return Err(link_error(link));
    }

    if let Some(Answer::Text(answer)) = &case.answer() {
        copy(answer, &file(&stem, "ans"))?;
    }
    copy(&case.input, &input)
}

fn copy(content: &Blob, to: &Path) -> Result<()> {
    files::create(to, content.read_from(0).on("read", content.path().unwrap_or(to))?)
}

fn fingerprint(blob: &Blob) -> std::io::Result<blake3::Hash> {
    Ok(blake3::Hasher::new().update_reader(blob.read_from(0)?)?.finalize())
}

fn case_fingerprint(blob: &Blob) -> Result<blake3::Hash> {
    fingerprint(blob).context("read a case")
}
