//! `gavel run --watch`

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use notify::{EventKind, RecursiveMode, Watcher};

use super::console::Console;
use super::run::{Args, Run};
use crate::base::parallel::lock;
use crate::base::{Error, Result, text};
use crate::language;
use crate::process::{self, Cancel};
use crate::report::style::{DIM, paint};
use crate::workspace::names::is_editor_file;
use crate::workspace::{Problem, Settings, Workspace, settings};

/// Editors save in several steps, so a run waits until files have been left alone for this long.
const QUIET: Duration = Duration::from_millis(40);

#[derive(Default)]
struct Shared {
    changed: BTreeSet<PathBuf>,
    events: u64,
    /// Stops the run in progress.
    cancel: Cancel,
    /// The problems asked for; all if empty.
    problems: Vec<String>,
    /// Files elsewhere that variants include, each with the problems that it affects.
    includes: BTreeMap<PathBuf, BTreeSet<String>>,
}

impl Shared {
    /// The problems that a file belongs to, of those being watched; `None` for all of them.
    fn affected(&self, root: &Path, path: &Path) -> Option<BTreeSet<String>> {
        let mut problems = self.includes.get(path).cloned().unwrap_or_default();
        let parts: Vec<_> = path
            .strip_prefix(root)
            .into_iter()
            .flatten()
            .map(|part| part.to_string_lossy())
            .collect();
        match &parts.iter().map(AsRef::as_ref).collect::<Vec<&str>>()[..] {
            // Vim tests a folder by writing a file named 4913, and a solution may keep a log.
            [.., name] if is_editor_file(name) || *name == "4913" || name.ends_with(".log") => {}
            [settings::FILE | "cases" | "solutions"] => return None,
            ["cases" | "solutions", name, ..]
                if self.problems.is_empty() || self.problems.iter().any(|known| known == name) =>
            {
                problems.insert((*name).to_owned());
            }
            _ => {}
        }
        Some(problems)
    }
}

pub fn watch(args: &Args, run: &Run) -> Result<()> {
    let root = Workspace::find_root(run.start)?;
    let folders = Workspace { root: root.clone(), settings: Settings::new(language::known()) };
    let problems = args
        .selection
        .problems
        .iter()
        .map(|given| folders.resolve(given))
        .collect::<Result<_>>()?;
    let shared = Arc::new(Mutex::new(Shared { problems, ..Shared::default() }));
    let failed = |error: notify::Error| Error::new(format!("cannot watch for changes: {error}"));
    let mut watcher =
        notify::recommended_watcher(listener(shared.clone(), root.clone())).map_err(failed)?;
    watcher.watch(&root, RecursiveMode::NonRecursive).map_err(failed)?;
    watcher.watch(&root.join("cases"), RecursiveMode::Recursive).map_err(failed)?;
    let mut pending: BTreeSet<PathBuf> = [root.join(settings::FILE)].into();
    let mut is_first = true;
    loop {
        // The folder may be new, or may have been replaced.
        if ["solutions", "cases", settings::FILE]
            .iter()
            .any(|name| pending.contains(&root.join(name)))
        {
            let _ = ["cases", "solutions"]
                .map(|folder| watcher.watch(&root.join(folder), RecursiveMode::Recursive));
        }
        let (console, cancel) = (Console::default(), Cancel::default());
        let narrowed = {
            let mut shared = lock(&shared);
            shared.cancel = cancel.clone();
            pending.append(&mut shared.changed);
            narrow(args, &root, &pending, &shared)
        };
        if !std::mem::take(&mut is_first) && !pending.is_empty() {
            let names: Vec<_> = pending
                .iter()
                .take(3)
                .map(|path| path.strip_prefix(&root).unwrap_or(path).to_string_lossy())
                .collect();
            console.note(&format!(
                "\n{}\n",
                paint(DIM, format!("changed: {}", text::visible(&names.join(", "))))
            ));
        }
        let mut included = Vec::new();
        for args in narrowed {
            run.once(&args, cancel.clone(), &console, &mut |report| {
                let linked = report
                    .variants
                    .iter()
                    .map(|variant| root.join(&variant.solution.path))
                    .filter(|path| path.is_symlink());
                let files = report
                    .includes
                    .iter()
                    .map(|file| root.join(file))
                    .chain(linked)
                    .filter_map(|file| file.canonicalize().ok());
                included.extend(files.map(|file| (file, report.plan.problem.name.clone())));
            });
        }
        for (file, problem) in included {
            let is_covered = |folder: &&Path| {
                ["cases", "solutions"].iter().any(|own| folder.starts_with(root.join(own)))
            };
            let _ = file
                .parent()
                .filter(|folder| !is_covered(folder))
                .map(|folder| watcher.watch(folder, RecursiveMode::NonRecursive));
            lock(&shared).includes.entry(file).or_default().insert(problem);
        }
        // What a stale run did not get to is still owed.
        if !cancel.is_set() {
            pending.clear();
            console.note(&(paint(DIM, "watching for changes; Ctrl-C ends") + "\n"));
        }
        match wait(&shared) {
            Some(mut changed) => pending.append(&mut changed),
            None => return Ok(()),
        }
    }
}

fn listener(
    shared: Arc<Mutex<Shared>>,
    root: PathBuf,
) -> impl FnMut(notify::Result<notify::Event>) + Send {
    move |event| {
        let Some(event) = event.ok().filter(|event| !matches!(event.kind, EventKind::Access(_)))
        else {
            return;
        };
        let mut shared = lock(&shared);
        for path in if event.need_rescan() { vec![root.join("cases")] } else { event.paths } {
            if shared.affected(&root, &path).is_none_or(|problems| !problems.is_empty()) {
                shared.changed.insert(path);
                shared.events += 1;
                shared.cancel.set();
            }
        }
    }
}

/// The next changes, or `None` on Ctrl-C.
fn wait(shared: &Mutex<Shared>) -> Option<BTreeSet<PathBuf>> {
    while !process::interrupted() {
        let before = lock(shared).events;
        std::thread::sleep(QUIET);
        let mut shared = lock(shared);
        if shared.events == before
            && (!shared.changed.is_empty() || shared.cancel.is_set())
            && !process::interrupted()
        {
            // `sed -i` and some editors save by way of a file with a random name, which is gone by now.
            let is_in_variants = |path: &Path| {
                path.ancestors().nth(2).is_some_and(|folder| folder.ends_with("solutions"))
            };
            shared.changed.retain(|path| {
                path.extension().is_some() || !is_in_variants(path) || path.exists()
            });
            return Some(std::mem::take(&mut shared.changed));
        }
    }
    None
}

/// The runs that cover what `changed` affects.
fn narrow(args: &Args, root: &Path, changed: &BTreeSet<PathBuf>, shared: &Shared) -> Vec<Args> {
    let mut by_problem: BTreeMap<String, Vec<&Path>> = BTreeMap::new();
    for path in changed {
        let Some(problems) = shared.affected(root, path) else { return vec![args.clone()] };
        problems.into_iter().for_each(|problem| by_problem.entry(problem).or_default().push(path));
    }
    // Which cases are in a shard depends on all the problems.
    let Some(workspace) =
        Workspace::open(root.to_owned(), language::known()).ok().filter(|_| args.shard.is_none())
    else {
        return vec![args.clone()];
    };
    let narrowed = |(name, paths): (String, Vec<&Path>)| {
        let mut args = args.clone();
        if !["cases", "solutions"].iter().any(|folder| root.join(folder).join(&name).is_dir()) {
            return None;
        }
        if let Ok(problem) = workspace.load(&name) {
            let selected = problem.select(&args.selection.solutions);
            let names = solutions(&problem, root, &paths, shared)
                .into_iter()
                .filter(|at| selected.contains(at));
            let names: Vec<String> = names.map(|at| problem.solutions[at].name.clone()).collect();
            // A filter may be meant for another problem, if there is one.
            let (had_cases, is_alone) = (!args.cases.is_empty(), shared.problems.len() == 1);
            args.cases.retain(|filter| {
                is_alone || problem.cases.iter().any(|case| case.answers_to(filter))
            });
            if names.is_empty() && !problem.solutions.is_empty()
                || had_cases && args.cases.is_empty()
            {
                return None;
            }
            args.selection.solutions = names;
        }
        args.selection.problems = vec![name];
        Some(args)
    };
    by_problem.into_iter().filter_map(narrowed).collect()
}

/// The variants whose verdicts can have changed.
fn solutions(problem: &Problem, root: &Path, changed: &[&Path], shared: &Shared) -> Vec<usize> {
    let variant = |path: &&Path| {
        let at = problem.solutions.iter().position(|solution| root.join(&solution.path) == *path);
        at.filter(|_| !shared.includes.contains_key(*path))
    };
    // Where a case has no answer, the variants are judged by each other.
    let is_independent = |&at: &usize| {
        problem.reference.is_some_and(|reference| reference != at)
            || problem.cases.iter().all(|case| case.expected.is_some())
    };
    let variants: Option<Vec<usize>> =
        changed.iter().map(|path| variant(path).filter(is_independent)).collect();
    variants.unwrap_or_else(|| (0..problem.solutions.len()).collect())
}
