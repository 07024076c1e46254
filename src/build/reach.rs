//! What of the user's files a build, and the program that it makes, may read in a sandbox.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{Builder, Cache};
use crate::base::Result;
use crate::process::{Grant, Permit, Places, Sandbox};
use crate::workspace::{Workspace, names};

/// From the workspace's root. They have the answers and the variants, or copies of those.
const PRIVATE: [&str; 4] = ["cases", "solutions", ".git", ".gavel"];
/// How a path may be joined to a compiler's flag.
const FLAG_STARTS: [&str; 9] =
    ["", "@", "-I", "-L", "-B", "-include", "-isystem", "-iquote", "-idirafter"];

/// `None` if the workspace's settings ask for none.
pub fn sandbox(workspace: &Workspace) -> Result<Option<Sandbox>> {
    if !workspace.settings.sandbox {
        return Ok(None);
    }

    // A problem's folder may be a link to anywhere.
    let root = &workspace.root;
    let folders = PRIVATE.map(|name| root.join(name));
    let problems = folders[..2].iter().flat_map(|folder| folder.read_dir()).flatten().flatten();
    let links = problems.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_symlink()));
    let links: Vec<PathBuf> = links.map(|entry| entry.path()).collect();

    let private = folders.into_iter().chain(links).chain([Cache::store_in(&Cache::location()?)]);
    let libraries: Vec<PathBuf> =
        workspace.settings.sandbox_reads.iter().map(|path| root.join(path)).collect();
    Sandbox::new(Places::new(root, private), &libraries).map(Some)
}

impl Builder<'_> {
    fn places(&self) -> Option<&Places> {
        self.supervisor.sandbox.as_ref().map(Sandbox::places)
    }

    /// A solution's source, and the headers and the helpers beside it.
    pub fn files_of_solution(&self, path: &str) -> Vec<Grant> {
        let source = self.root().join(path);
        let mut grants =
            source.parent().map_or_else(Vec::new, |folder| self.shared_files_in(folder));
        grants.push(Grant::read(source));
        grants
    }

    /// The same for one of a problem's own programs. In the problem's folder, any source may be a part of it.
    pub fn files_of_helper(&self, path: &str) -> Vec<Grant> {
        let source = self.root().join(path);
        let is_with_cases = Path::new(path).starts_with(PRIVATE[0]) && !path.contains("../");
        let Some(folder) = source.parent().filter(|_| is_with_cases && self.places().is_some())
        else {
            return self.files_of_solution(path);
        };

        let is_code = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.file_type().is_file()
                && (names::is_header(&name) || self.workspace.settings.language_of(&name).is_some())
        };
        let files = WalkDir::new(folder).into_iter().flatten().filter(is_code);
        let mut grants: Vec<Grant> = files.map(|entry| Grant::read(entry.into_path())).collect();
        grants.push(Grant::Exactly(Permit::List(folder.to_owned())));
        grants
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

    /// Those that are no variant and no case. A link is left out, since it may lead to one.
    fn shared_files_in(&self, folder: &Path) -> Vec<Grant> {
        let Ok(folder) = folder.canonicalize() else { return Vec::new() };
        if self.places().is_none_or(|places| places.is_home(&folder)) {
            return Vec::new();
        }

        let has_cases = self
            .root()
            .join(PRIVATE[0])
            .canonicalize()
            .is_ok_and(|cases| folder.starts_with(cases));
        let is_shared = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let is_helper =
                names::is_helper(&name) && !has_cases && !self.root().starts_with(entry.path());
            !entry.path_is_symlink()
                && (is_helper || names::is_header(&name) && entry.file_type().is_file())
        };
        let files =
            WalkDir::new(&folder).min_depth(1).max_depth(1).into_iter().flatten().filter(is_shared);
        let mut grants: Vec<Grant> = files.map(|entry| Grant::read(entry.into_path())).collect();
        grants.push(Grant::Exactly(Permit::List(folder)));
        grants
    }
}
