//! `gavel run --watch`
//!
//! The `files` are watched for changes. A change cancels the run in progress if it affects a problem
//! in `scope`, and the next run is `narrow`ed to the variants whose verdicts can have changed.

mod files;
mod narrow;
mod scope;
mod snapshot;

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use super::console::Console;
use super::run_args::Args;
use super::single_run::SingleRun;
use crate::base::{Blob, Result, text};
use crate::judge::ProblemReport;
use crate::process::Cancel;
use crate::report::style::{DIM, paint};
use crate::workspace::{Workspace, settings};
use files::FileWatcher;
use scope::{Include, WatchScope};

/// How many of the changed files are named before a run.
const NAMED_CHANGES: usize = 3;

/// Judges again after each change, until Ctrl-C. `input` is the text of `--input`.
pub fn watch(args: &Args, start: &Path, input: Option<&Blob>) -> Result<()> {
    let root = Workspace::find_root(start)?;
    let mut watcher = FileWatcher::start(WatchScope::new(&root, &args.selection.problems)?)?;

    // The settings affect every problem, so the first run judges them all.
    let mut changed = BTreeSet::from([root.join(settings::FILE)]);
    let mut is_first_run = true;
    loop {
        let console = &Console::default();
        let cancel = &Cancel::default();
        watcher.renew_folders(&changed);
        changed.extend(watcher.begin_run(cancel));
        let narrowed = narrow::runs(args, &changed, &watcher.scope());

        if !is_first_run && !changed.is_empty() {
            console.note(&announcement(&root, &changed));
        }
        is_first_run = false;

        let mut includes = Vec::new();
        for args in &narrowed {
            let run = SingleRun { args, start, input, cancel, console };
            run.judge_and_report(|report| includes.extend(includes_of(&root, report)));
        }
        for include in includes {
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

fn includes_of(root: &Path, report: &ProblemReport) -> Vec<Include> {
    let included = report.includes.iter().map(|file| root.join(file));
    let sources = report.variants.iter().map(|variant| root.join(&variant.solution.path));
    let links = sources.filter(|path| path.is_symlink());

    let real_paths = included.chain(links).map(|file| real_path(&file));
    real_paths.map(|file| Include { file, problem: report.plan.problem.name.clone() }).collect()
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
