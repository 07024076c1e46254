//! Which of the watched problems a file affects.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::base::Result;
use crate::cli::selection::Selection;
use crate::language;
use crate::workspace::names::is_editor_file;
use crate::workspace::{Named, Settings, Workspace, settings};

/// The folders of a workspace that have a folder for each problem.
pub const FOLDERS: [&str; 2] = ["cases", "solutions"];

#[derive(Clone)]
pub struct WatchScope {
    pub root: PathBuf,
    /// The problems asked for; all if empty.
    pub problems: Vec<String>,
    /// Whether solutions were chosen by their paths.
    pub has_paths: bool,
    /// The name of a file that the command itself writes.
    pub own_output: Option<&'static str>,
    /// The problems that depend on each included file.
    includes: BTreeMap<PathBuf, BTreeSet<String>>,
}

/// A file that one of a problem's programs includes, imports or is a link to. It may lie anywhere, and
/// may have been looked for in vain.
pub struct Include {
    pub file: PathBuf,
    pub problem: String,
}

pub enum Affected {
    Everything,
    Problems(BTreeSet<String>),
}

impl WatchScope {
    pub fn new(root: &Path, selection: &Selection, start: &Path) -> Result<Self> {
        // A mistake in the settings does not end the watch.
        let settings = Settings::load(root, language::known());
        let settings = settings.unwrap_or_else(|_| Settings::new(language::known()));
        let workspace = Workspace { root: root.to_owned(), settings };

        let named = selection.problems.iter().map(|name| workspace.resolve(name, start));
        let named: Vec<Named> = named.collect::<Result<_>>()?;
        let has_paths = named.iter().any(|named| named.variant.is_some())
            || !selection.given_files(&workspace, start)?.is_empty();

        let problems = named.into_iter().map(|named| named.problem).collect();
        Ok(Self {
            root: workspace.root,
            problems,
            has_paths,
            own_output: None,
            includes: BTreeMap::new(),
        })
    }

    pub fn add_include(&mut self, include: Include) {
        self.includes.entry(include.file).or_default().insert(include.problem);
    }

    /// Every relevant file is one of these, or is in one.
    pub fn starting_points(&self) -> impl Iterator<Item = PathBuf> {
        let own = FOLDERS.into_iter().chain([settings::FILE]).map(|name| self.root.join(name));
        own.chain(self.includes.keys().cloned())
    }

    pub fn is_included(&self, path: &Path) -> bool {
        self.includes.contains_key(path)
    }

    pub fn is_relevant(&self, path: &Path) -> bool {
        match self.affected_by(path) {
            Affected::Everything => true,
            Affected::Problems(problems) => !problems.is_empty(),
        }
    }

    pub fn affected_by(&self, path: &Path) -> Affected {
        let mut problems = self.includes.get(path).cloned().unwrap_or_default();
        let Ok(relative) = path.strip_prefix(&self.root) else {
            return Affected::Problems(problems);
        };

        let parts: Vec<_> = relative.iter().map(|part| part.to_string_lossy()).collect();
        match &parts[..] {
            [.., name] if is_scratch_file(name) || self.own_output == Some(&**name) => {}
            _ if parts.iter().any(|part| part == "__pycache__") => {}
            [name] if affects_everything(name) => return Affected::Everything,
            [folder, problem, ..] if FOLDERS.contains(&&**folder) && self.covers(problem) => {
                problems.insert(problem.to_string());
            }
            _ => {}
        }
        Affected::Problems(problems)
    }

    fn covers(&self, problem: &str) -> bool {
        self.problems.is_empty() || self.problems.iter().any(|name| name == problem)
    }
}

/// Whether every problem depends on the file or folder of this name in the workspace's root.
fn affects_everything(name: &str) -> bool {
    name == settings::FILE || FOLDERS.contains(&name)
}

/// Vim tests a folder by writing a file named 4913, and a solution may keep a log.
fn is_scratch_file(name: &str) -> bool {
    is_editor_file(name) || name == "4913" || name.ends_with(".log")
}
