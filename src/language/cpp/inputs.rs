//! What a C or C++ build depends on: the files that the compiler and the linker say they have read,
//! and every place where a new file would be found in place of one of those.

use std::collections::{BTreeSet, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use super::compiler::{Compiler, LIBRARY_PATH};
use super::directives;
use crate::base::{Context, Result};
use crate::build::{Inputs, prerequisites};

pub struct InputFinder<'a> {
    compiler: &'a Compiler<'a>,
    root: &'a Path,
    inputs: Inputs,
    /// The user's files whose directives have been read, by their real paths.
    scanned: HashSet<PathBuf>,
    /// The folders in which a name in quotes may be looked for, besides the compiler's own.
    quote_folders: BTreeSet<PathBuf>,
    has_computed_include: bool,
}

impl<'a> InputFinder<'a> {
    pub fn new(compiler: &'a Compiler<'a>) -> Self {
        let mut finder = Self {
            compiler,
            root: compiler.builder.root(),
            inputs: Inputs::default(),
            scanned: HashSet::new(),
            quote_folders: BTreeSet::new(),
            has_computed_include: false,
        };
        compiler.search.add_to(&mut finder.inputs);
        finder.add_named_in(&compiler.flags.common);
        finder
    }

    pub fn finish(self) -> Inputs {
        self.inputs
    }

    /// Follows the directives of one of the user's sources, and those of the headers put before it.
    pub fn add_source(&mut self, path: &Path, text: &str) {
        let own_folder = path.parent().unwrap_or(path);
        let flags = &self.compiler.flags;
        for file in &flags.flag_files {
            self.inputs.add_file(file);
        }

        let mut unread = Vec::new();
        for name in flags.forced_headers() {
            unread.extend(self.look_for(name, &[Path::new(""), own_folder]));
        }
        unread.extend(self.scan(text, own_folder, own_folder));

        while let Some(file) = unread.pop() {
            let Ok(real_path) = self.root.join(&file).canonicalize() else { continue };
            if !self.scanned.insert(real_path.clone()) {
                continue;
            }
            let bytes = std::fs::read(real_path).unwrap_or_default();
            let folder = file.parent().unwrap_or(&file);
            unread.extend(self.scan(&String::from_utf8_lossy(&bytes), folder, own_folder));
        }
    }

    /// Looks for what a text in `folder` names, and gives the user's files that are found.
    fn scan(&mut self, text: &str, folder: &Path, sources_folder: &Path) -> Vec<PathBuf> {
        let directives = directives::read(text);
        self.has_computed_include |= directives.has_computed_include;
        self.quote_folders.insert(folder.to_owned());
        if directives.has_hidden_input {
            self.inputs.add_unknown();
        }

        let mut found = Vec::new();
        for name in directives.quoted {
            found.extend(self.look_for(name, &[folder, sources_folder]));
        }
        for name in directives.angled {
            found.extend(self.look_for(name, &[]));
        }
        found
    }

    /// Notes each place where a header may be sought, and gives the user's files that are found.
    fn look_for(&mut self, name: &str, first_folders: &[&Path]) -> Vec<PathBuf> {
        self.add_installed_folders(name.as_ref());

        let users_folders = self.compiler.search.users_folders.iter().map(PathBuf::as_path);
        let mut found = Vec::new();
        for folder in first_folders.iter().copied().chain(users_folders) {
            // gcc takes a precompiled header in place of the plain one.
            self.inputs.add_sought(self.root, &folder.join(format!("{name}.gch")));
            if self.inputs.add_sought(self.root, &folder.join(name)) {
                found.push(folder.join(name));
            }
        }
        found
    }

    /// Notes the toolchain's folders that would change if a header of this name were installed.
    fn add_installed_folders(&mut self, name: &Path) {
        let stays_within = name.components().all(|part| matches!(part, Component::Normal(_)));
        if let Some(parent) = name.parent().filter(|_| stays_within) {
            for folder in &self.compiler.search.installed_folders {
                self.inputs.add_installed(folder.join(parent));
            }
        }
    }

    /// Adds the headers that the compiler has listed in `dependency_file`.
    pub fn add_listed_headers(&mut self, dependency_file: &Path) -> Result<()> {
        let search = &self.compiler.search;
        let mut names = BTreeSet::new();
        for file in prerequisites(dependency_file)? {
            if self.compiler.builder.cache.holds(&file) {
                continue;
            }

            let folders = search.installed_folders.iter().chain(&search.users_folders);
            names.extend(
                folders.filter_map(|folder| Some(file.strip_prefix(folder).ok()?.to_owned())),
            );
            if search.installed_folders.iter().any(|folder| file.starts_with(folder)) {
                self.inputs.add_installed(file);
            } else {
                self.add_users_file(file);
            }
        }

        let mut folders = search.users_folders.clone();
        if self.has_computed_include {
            folders.extend(self.quote_folders.iter().cloned());
        }
        let mut parents = HashSet::new();
        for name in &names {
            if parents.insert(name.parent()) {
                self.add_installed_folders(name);
            }
            for folder in &folders {
                self.inputs.add_sought(self.root, &folder.join(name));
            }
        }
        Ok(())
    }

    /// Adds a source or a header, and follows its directives if that has not been done.
    pub fn add_users_file(&mut self, file: PathBuf) {
        let real_path = self.root.join(&file).canonicalize().unwrap_or_default();
        if self.scanned.insert(real_path.clone()) {
            let bytes = std::fs::read(real_path).unwrap_or_default();
            self.add_source(&file, &String::from_utf8_lossy(&bytes));
        }
        self.inputs.add_file(file);
    }

    /// Adds what the linker may have read by the user's flags.
    pub fn add_libraries(&mut self) {
        let flags = &self.compiler.flags;
        self.add_named_in(&flags.link);

        let variable = std::env::var_os(LIBRARY_PATH).unwrap_or_default();
        let from_variable = std::env::split_paths(&variable).filter(|_| !variable.is_empty());
        for folder in flags.library_folders().into_iter().map(PathBuf::from).chain(from_variable) {
            self.inputs.add_installed(folder);
        }

        let has_libraries = !flags.link.is_empty() || !variable.is_empty();
        if has_libraries && !self.compiler.search.linker_lists_inputs {
            self.inputs.add_unknown();
        }
    }

    /// Adds the files that the linker has listed in `dependency_file`.
    pub fn add_listed_libraries(&mut self, dependency_file: &Path) -> Result<()> {
        let text = std::fs::read(dependency_file).on("read", dependency_file)?;
        let text = String::from_utf8_lossy(&text);

        // Each has a line of its own, and only some linkers escape the spaces in it.
        for line in text.lines().skip(1).take_while(|line| !line.is_empty()) {
            let file = PathBuf::from(line.trim_end_matches('\\').trim().replace("\\ ", " "));
            if self.compiler.builder.cache.holds(&file) {
                continue;
            }

            if is_thin_archive(&self.root.join(&file)) {
                self.inputs.add_unknown();
            }

            let is_users = file.is_relative() || file.starts_with(self.root);
            if is_users || !file.exists() {
                self.inputs.add_file(file);
            } else {
                self.inputs.add_installed(file);
            }
        }
        Ok(())
    }

    /// Adds the files that flags name, like a plug-in, a profile or a linker's script.
    fn add_named_in(&mut self, flags: &[String]) {
        for value in flags.iter().flat_map(|flag| flag.split(['=', ','])) {
            if self.root.join(value).is_file() {
                self.inputs.add_file(value);
            }
        }
    }
}

/// Such an archive only names its members, and not every linker lists them.
fn is_thin_archive(file: &Path) -> bool {
    let mut start = [0; 8];
    let read = File::open(file).and_then(|mut file| file.read_exact(&mut start));
    read.is_ok() && start == *b"!<thin>\n"
}
