//! Which folders are opened to a confined program, and which stay closed though they lie within those.
//!
//! Landlock can only allow. So a folder that holds a closed one is opened by all its other entries.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

const SYSTEM: [&str; 19] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/gnu/store",
    "/proc",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup",
    "/sys/kernel/mm/transparent_hugepage",
    "/dev/random",
    "/dev/urandom",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/ssl/openssl.cnf",
    "/etc/pki/tls/openssl.cnf",
    "/etc/crypto-policies",
];

/// What is opened of a place like `~/.local`, which holds the user's own files beside programs.
const PARTS_OF_INSTALLATION: [&str; 5] = ["bin", "lib", "lib64", "libexec", "include"];

/// All its paths are free of links.
pub struct Places {
    /// Opened only by the parts of it that are asked for.
    home: Option<PathBuf>,
    /// The same, unless the user has named it.
    workspace: PathBuf,
    /// Nothing in these is opened, except by its own exact path.
    private: BTreeSet<PathBuf>,
}

impl Places {
    pub fn new(workspace: &Path, private: impl IntoIterator<Item = PathBuf>) -> Self {
        let real = |path: PathBuf| path.canonicalize().unwrap_or(path);
        Self {
            home: std::env::home_dir().map(real),
            workspace: real(workspace.to_owned()),
            private: private.into_iter().map(real).collect(),
        }
    }

    pub fn is_home(&self, folder: &Path) -> bool {
        self.home.as_deref() == Some(folder)
    }

    pub(super) fn is_workspace(&self, folder: &Path) -> bool {
        folder.canonicalize().is_ok_and(|folder| folder == self.workspace && !self.is_home(&folder))
    }

    /// Whether a path that is free of links leads into a private folder.
    pub fn is_private(&self, path: &Path) -> bool {
        path.ancestors().any(|above| self.private.contains(above))
    }

    pub(super) fn system(&self) -> Vec<PathBuf> {
        let mut paths: Vec<PathBuf> =
            SYSTEM.iter().flat_map(|path| self.installed(path.as_ref())).collect();
        paths.sort();
        paths.dedup_by(|later, earlier| later.starts_with(earlier));
        paths
    }

    /// What is opened for a path that the user has named.
    pub(super) fn library(&self, path: &Path) -> Vec<PathBuf> {
        self.open(path, None)
    }

    /// A tool, and the folder above its `bin`, both as it is named and where its links lead.
    pub(super) fn installation(&self, tool: &Path) -> Vec<PathBuf> {
        let mut paths = self.installed(tool);
        for tool in [Some(tool.to_owned()), tool.canonicalize().ok()].into_iter().flatten() {
            let is_of_programs =
                |folder: &&Path| folder.ends_with("bin") || folder.ends_with("shims");
            let top = tool.parent().filter(is_of_programs).and_then(Path::parent);
            let Some(top) = top.and_then(|top| top.canonicalize().ok()) else { continue };

            if self.is_shared_with_user(&top) {
                let parts = PARTS_OF_INSTALLATION.iter();
                paths.extend(parts.flat_map(|part| self.installed(&top.join(part))));
            } else {
                paths.extend(self.installed(&top));
            }
        }
        paths
    }

    /// Whether it is the top of the machine, the home folder or above that, or a hidden folder in it.
    fn is_shared_with_user(&self, folder: &Path) -> bool {
        let is_hidden = folder
            .file_name()
            .map(OsStr::as_encoded_bytes)
            .is_some_and(|name| name.starts_with(b"."));
        let is_in_home = folder.parent().is_none_or(|parent| is_hidden && self.is_home(parent));
        is_in_home || self.home.as_ref().is_some_and(|home| home.starts_with(folder))
    }

    fn installed(&self, path: &Path) -> Vec<PathBuf> {
        self.open(path, Some(&self.workspace))
    }

    /// The paths that make up `path`, without what is private, the home folder, or `also_closed`.
    fn open(&self, path: &Path, also_closed: Option<&PathBuf>) -> Vec<PathBuf> {
        let closed: BTreeSet<&PathBuf> =
            self.private.iter().chain(&self.home).chain(also_closed).collect();
        let mut opened = Vec::new();
        let mut waiting =
            Vec::from_iter(path.canonicalize().ok().filter(|path| !self.is_private(path)));

        while let Some(path) = waiting.pop() {
            // All that is below a path is sorted just after it.
            match closed.range::<&PathBuf, _>(&path..).next() {
                Some(&next) if *next == path => continue,
                Some(next) if next.starts_with(&path) => {}
                _ => {
                    opened.push(path);
                    continue;
                }
            }

            let entries = fs::read_dir(&path).into_iter().flatten().flatten();
            waiting.extend(entries.map(|entry| entry.path()).filter(|path| !path.is_symlink()));
        }
        opened
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A machine with these files, whose home folder holds the workspace. Gives what `ask` opens.
    fn opened(files: &str, ask: impl Fn(&Places, &Path) -> Vec<PathBuf>) -> String {
        let top = tempfile::tempdir().unwrap();
        let top = top.path().canonicalize().unwrap();
        for file in
            files.split(' ').chain(["home/key", "home/work/cases/1.ans"]).map(|file| top.join(file))
        {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, "").unwrap();
        }
        std::os::unix::fs::symlink("cases", top.join("home/work/link")).unwrap();

        let workspace = top.join("home/work");
        let private = [workspace.join("cases")].into();
        let mut paths = ask(&Places { home: Some(top.join("home")), workspace, private }, &top);
        paths.sort();
        paths.dedup();
        let names: Vec<_> =
            paths.iter().map(|path| path.strip_prefix(&top).unwrap().to_str().unwrap()).collect();
        names.join(" ")
    }

    #[test]
    fn a_folder_is_opened_around_what_is_closed_in_it() {
        let library = |path: &'static str| {
            opened("lib/a home/work/a.h", |places, top| places.library(&top.join(path)))
        };
        assert_eq!(library(""), "lib");
        assert_eq!(library("home/work"), "home/work/a.h");
        assert_eq!(library("home/work/link/1.ans"), "");
    }

    #[test]
    fn a_tool_brings_its_installation_but_not_the_users_files_beside_it() {
        let tool = |path: &'static str, others: &str| {
            opened(&format!("{path} {others}"), |places, top| places.installation(&top.join(path)))
        };
        assert_eq!(tool("home/kit/bin/cc", "home/kit/a"), "home/kit home/kit/bin/cc");
        assert_eq!(tool("home/bin/cc", "home/lib/a"), "home/bin home/bin/cc home/lib");
        assert_eq!(tool("home/.kit/bin/cc", "home/.kit/token"), "home/.kit/bin home/.kit/bin/cc");
        assert_eq!(tool("home/work/bin/cc", "home/work/report"), "home/work/bin/cc");
    }
}
