//! `--watch`
//!
//! The `files` are watched for changes. A change cancels the run in progress if it affects a problem
//! in `scope`, and the next run is `narrow`ed to the variants whose verdicts can have changed.

mod files;
pub mod narrow;
mod scope;
mod snapshot;

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use super::console::Console;
use super::selection::Selection;
use crate::base::{Result, text};
use crate::process::Cancel;
use crate::report::style::{DIM, paint};
use crate::workspace::{Problem, Workspace, settings};
use files::FileWatcher;
use scope::{Include, WatchScope};

/// How many of the changed files are named before a run.
const NAMED_CHANGES: usize = 3;

/// One turn of a command that is being repeated.
pub struct Turn<'a> {
    pub cancel: &'a Cancel,
    pub console: &'a Console,
    changed: &'a BTreeSet<PathBuf>,
    scope: WatchScope,
    includes: Vec<Include>,
}

impl Turn<'_> {
    /// Notes the files, by their paths from the root, that a problem has turned out to depend on.
    pub fn depend_on(&mut self, problem: &Problem, included: &[PathBuf]) {
        let root = &self.scope.root;
        let mut files: Vec<PathBuf> = included.iter().map(|file| root.join(file)).collect();
        for solution in &problem.solutions {
            let path = root.join(&solution.path);
            if solution.typed_path.is_some() || path.is_symlink() {
                files.push(path);
            }
        }

        let include =
            |file: &PathBuf| Include { file: real_path(file), problem: problem.name.clone() };
        self.includes.extend(files.iter().map(include));
    }
}

/// Has `work` done at once, and again after each change, until Ctrl-C. A change to a file of the name
/// `own_output` is taken for its own doing.
pub fn watch(
    selection: &Selection,
    start: &Path,
    own_output: Option<&'static str>,
    mut work: impl FnMut(&mut Turn),
) -> Result<()> {
    let root = Workspace::find_root(start)?;
    let mut scope = WatchScope::new(&root, selection, start)?;
    scope.own_output = own_output;
    let mut watcher = FileWatcher::start(scope)?;

    // The settings affect every problem, so the first run judges them all.
    let mut changed = BTreeSet::from([root.join(settings::FILE)]);
    let mut is_first_run = true;
    loop {
        let console = &Console::default();
        let cancel = &Cancel::default();
        watcher.renew_folders(&changed);
        changed.extend(watcher.begin_run(cancel));

        if !is_first_run && !changed.is_empty() {
            console.note(&announcement(&root, &changed));
        }
        is_first_run = false;

        let scope = watcher.scope();
        let mut turn = Turn { cancel, console, changed: &changed, scope, includes: Vec::new() };
        work(&mut turn);
        for include in turn.includes {
            watcher.add_include(include);
        }

        // If the run was cancelled, its changes are kept for the next one.
        if !cancel.is_set() {
            changed.clear();
            console.note(&(paint(DIM, "watching for changes; Ctrl-C ends") + "\n"));
        }

        let Some(new_changes) = watcher.wait() else { return Ok(()) };
        changed.extend(new_changes);
    }
}

fn announcement(root: &Path, changed: &BTreeSet<PathBuf>) -> String {
    let mut names = Vec::new();
    for path in changed.iter().take(NAMED_CHANGES) {
        names.push(path.strip_prefix(root).unwrap_or(path).to_string_lossy());
    }
    format!("\n{}\n", paint(DIM, format!("changed: {}", text::visible(&names.join(", ")))))
}

/// The path by which the system tells of a file, or will once it exists.
fn real_path(file: &Path) -> PathBuf {
    if let Ok(real) = file.canonicalize() {
        return real;
    }

    let Some(folder) = file.parent().map(real_path) else { return file.to_owned() };
    match file.components().next_back() {
        Some(Component::Normal(name)) => folder.join(name),
        _ => folder.parent().unwrap_or(&folder).to_owned(),
    }
}
