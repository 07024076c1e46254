//! What of the user's files a build, and the program that it makes, may read in a sandbox.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{Builder, Cache};
use crate::base::{Error, Result};
use crate::process::{Grant, Permit, Places, Sandbox};
use crate::workspace::{Problem, Workspace, names};

const CASES: &str = "cases";
const SOLUTIONS: &str = "solutions";
/// From the workspace's root. They have the answers and the variants, or copies of those.
const PRIVATE: [&str; 4] = [CASES, SOLUTIONS, ".git", ".gavel"];
/// How a path may be joined to a compiler's flag.
const FLAG_STARTS: [&str; 9] =
    ["", "@", "-I", "-L", "-B", "-include", "-isystem", "-iquote", "-idirafter"];

/// `None` if the workspace's settings ask for none. The `problems` are those that will be judged.
pub fn sandbox(workspace: &Workspace, problems: &[Problem]) -> Result<Option<Sandbox>> {
    if !workspace.settings.sandbox {
        return Ok(None);
    }

    let root = &workspace.root;
    let mut private = Vec::from(PRIVATE.map(|name| root.join(name)));
    private.push(Cache::store_in(&Cache::location()?));
    private.extend(links_among_problems(root));
    private.extend(sources_beside_given(workspace, problems));

    let reads = workspace.settings.sandbox_reads.iter();
    let libraries: Vec<PathBuf> = reads.map(|path| root.join(path)).collect();
    Sandbox::new(Places::new(root, private), &libraries).map(Some)
}

/// A case, a variant or a folder of them may be a link to anywhere.
fn links_among_problems(root: &Path) -> impl Iterator<Item = PathBuf> {
    let is_judged = |entry: &DirEntry| !names::is_passed_over(&entry.file_name().to_string_lossy());
    let walk = move |folder| {
        WalkDir::new(root.join(folder)).follow_links(true).into_iter().filter_entry(is_judged)
    };
    let entries = [CASES, SOLUTIONS].into_iter().flat_map(walk).flatten();
    entries.filter(DirEntry::path_is_symlink).map(DirEntry::into_path)
}

/// A solution that is given by its path may lie among other people's.
fn sources_beside_given(workspace: &Workspace, problems: &[Problem]) -> Vec<PathBuf> {
    let solutions = problems.iter().flat_map(|problem| &problem.solutions);
    let given = solutions.filter(|solution| solution.typed_path.is_some());
    let folders: BTreeSet<PathBuf> = given
        .filter_map(|solution| Some(workspace.root.join(&solution.path).parent()?.to_owned()))
        .collect();

    let is_solution =
        |name: &str| workspace.settings.language_of(name).is_some() && !names::is_passed_over(name);
    let entries = folders.iter().flat_map(|folder| folder.read_dir()).flatten().flatten();
    entries
        .filter(|entry| is_solution(&entry.file_name().to_string_lossy()))
        .map(|entry| entry.path())
        .collect()
}

/// Whether it is a header, or a link to one. Any other link may lead to an answer.
fn is_header(entry: &DirEntry, places: &Places) -> bool {
    let has_the_name = |path: &Path| names::is_header(&path.to_string_lossy());
    let is_shared = |target: PathBuf| {
        target.is_file()
            && (!entry.path_is_symlink() || has_the_name(&target) && !places.is_private(&target))
    };
    has_the_name(entry.path()) && entry.path().canonicalize().is_ok_and(is_shared)
}

impl Builder<'_> {
    fn places(&self) -> Option<&Places> {
        self.supervisor.sandbox.as_ref().map(Sandbox::places)
    }

    /// A solution's source, and the headers and the helpers beside it.
    pub fn files_of_solution(&self, path: &str) -> Result<Vec<Grant>> {
        let source = self.root().join(path);
        if self.is_confined() && source.is_symlink() {
            let message = format!("{path} is a link, which could lead out of the sandbox");
            return Err(
                Error::new(message).help("put the file itself there, if you know what it is")
            );
        }
        Ok(self.with_shared_files(source))
    }

    /// The same for one of a problem's own programs. In the problem's folder, any source may be a part of it.
    pub fn files_of_helper(&self, path: &str) -> Vec<Grant> {
        let source = self.root().join(path);
        let is_with_cases = Path::new(path).starts_with(CASES) && !path.contains("../");
        let (Some(places), Some(folder), true) = (self.places(), source.parent(), is_with_cases)
        else {
            return self.with_shared_files(source);
        };

        let is_code = |entry: &DirEntry| {
            let language =
                self.workspace.settings.language_of(&entry.file_name().to_string_lossy());
            language.is_some() && entry.file_type().is_file() || is_header(entry, places)
        };
        let files = WalkDir::new(folder).into_iter().flatten().filter(is_code);
        let mut grants: Vec<Grant> = files.map(|entry| Grant::read(entry.into_path())).collect();
        grants.push(Grant::Exactly(Permit::List(folder.to_owned())));
        grants
    }

    /// What a Linux distribution keeps in `/etc` for the runtimes whose names start with these.
    pub fn settings_of(&self, runtimes: &[&str]) -> Vec<Grant> {
        if !self.is_confined() {
            return Vec::new();
        }

        let is_theirs = |name: &str| runtimes.iter().any(|runtime| name.starts_with(runtime));
        let entries = std::fs::read_dir("/etc").into_iter().flatten().flatten();
        let folders = entries.filter(|entry| is_theirs(&entry.file_name().to_string_lossy()));
        folders.map(|entry| Grant::Library(entry.path())).collect()
    }

    /// What the user's `flags` name, with the headers beside any file among that.
    pub fn files_named_in<'f>(&self, flags: impl IntoIterator<Item = &'f String>) -> Vec<Grant> {
        let Some(places) = self.places() else { return Vec::new() };
        let pieces =
            flags.into_iter().flat_map(|flag| flag.split([',', ':', '=']).chain([&**flag]));
        let names = pieces
            .flat_map(|piece| FLAG_STARTS.iter().filter_map(|start| piece.strip_prefix(start)));
        let paths = names
            .filter(|name| !name.is_empty())
            .filter_map(|name| self.root().join(name).canonicalize().ok());

        let mut grants = Vec::new();
        for path in paths {
            match path.parent() {
                Some(folder) if path.is_file() => grants.extend(self.shared_files_in(folder)),
                _ if places.is_private(&path) => grants.extend(self.shared_files_in(&path)),
                _ => {}
            }
            grants.push(Grant::Library(path));
        }
        grants
    }

    fn with_shared_files(&self, source: PathBuf) -> Vec<Grant> {
        let mut grants =
            source.parent().map_or_else(Vec::new, |folder| self.shared_files_in(folder));
        grants.push(Grant::read(source));
        grants
    }

    /// Those that are no variant and no case.
    fn shared_files_in(&self, folder: &Path) -> Vec<Grant> {
        let Some(places) = self.places() else { return Vec::new() };
        let Some(folder) = folder.canonicalize().ok().filter(|folder| !places.is_home(folder))
        else {
            return Vec::new();
        };

        let has_cases =
            self.root().join(CASES).canonicalize().is_ok_and(|cases| folder.starts_with(cases));
        let is_shared = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let is_helper =
                names::is_helper(&name) && !has_cases && !self.root().starts_with(entry.path());
            is_helper && !entry.path_is_symlink() || is_header(entry, places)
        };
        let files =
            WalkDir::new(&folder).min_depth(1).max_depth(1).into_iter().flatten().filter(is_shared);
        let mut grants: Vec<Grant> = files.map(|entry| Grant::read(entry.into_path())).collect();
        grants.push(Grant::Exactly(Permit::List(folder)));
        grants
    }
}
