//! `gavel editor`

use std::path::Path;

use super::console::Console;
use super::start::open_workspace;
use crate::base::units::MIB;
use crate::base::{Located, Result, files, text};
use crate::language::{self, BUILT_IN, EditorFiles, Project, ProjectFile};
use crate::model::Kind;
use crate::workspace::Workspace;
use crate::workspace::generated::Written;

const LARGEST_SOURCE: u64 = 16 * MIB;

pub fn editor(start: &Path, console: &Console) -> Result<()> {
    let mut current = Vec::new();
    for (path, written) in write_files(&open_workspace(start)?)? {
        match written {
            Written::Current => current.push(path),
            Written::Aside(aside) => console.warn(&format!(
                "your own settings stand in place of gavel's {path}; add to them what {aside} has"
            )),
        }
    }

    if !current.is_empty() {
        console.say(&format!("wrote {} for your editor", text::and_list(&current)));
    }
    Ok(())
}

/// Does nothing in a workspace that has never had the files.
pub fn keep_current(workspace: &Workspace) -> Result<()> {
    if workspace.root.join(EditorFiles::FOLDER).is_dir() {
        write_files(workspace)?;
    }
    Ok(())
}

fn write_files(workspace: &Workspace) -> Result<Vec<(&'static str, Written)>> {
    let _lock = files::lock_folder(&workspace.root)?;
    let mut project = Project { workspace, files: Vec::new() };
    for problem in workspace.problem_names()? {
        project.files.extend(files_of(workspace, &problem));
    }

    let mut made = EditorFiles::default();
    for language in BUILT_IN {
        language.editor_files(&project, &mut made);
    }

    workspace.fill_own_folder(EditorFiles::FOLDER, &made.own)?;
    made.configurations.iter().map(|file| Ok((file.path, workspace.configure(file)?))).collect()
}

/// What cannot be read is left out, for `run` to explain.
fn files_of<'a>(workspace: &'a Workspace, problem: &str) -> Vec<ProjectFile<'a>> {
    let Ok(manifest) = workspace.manifest(problem) else { return Vec::new() };
    let helper = |file: &Option<Located>| Some(format!("cases/{problem}/{}", file.as_ref()?.text));

    let mut paths = Vec::new();
    for name in workspace.variant_names(problem) {
        paths.push((Some(format!("solutions/{problem}/{name}")), &manifest.kind));
    }
    paths.push((helper(&manifest.validator), &manifest.kind));
    for program in [&manifest.generator, &manifest.check.checker, &manifest.check.interactor] {
        paths.push((helper(program), &Kind::Stdio));
    }

    let file = |(path, kind): (Option<String>, &Kind)| {
        let path = path?;
        let language = language::of(&workspace.settings, &path)?.key();
        let text = files::read_source(&workspace.root.join(&path), &path, LARGEST_SOURCE).ok()?;
        Some(ProjectFile {
            path,
            language,
            kind: kind.clone(),
            text: String::from_utf8_lossy(&text).into_owned(),
        })
    };
    paths.into_iter().filter_map(file).collect()
}
