//! Solutions that a command names by their paths, and that are judged where they lie.

use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::names::is_passed_over;
use super::naming::real_location;
use super::{Solution, Workspace};
use crate::base::text::natural_order;
use crate::base::{Error, Result};

/// A folder with more files than this, of any sort, is most likely not the one that was meant.
const MOST_FILES: usize = 10_000;

/// What a path on the command line leads to.
pub struct GivenFiles {
    /// As it was typed.
    pub argument: String,
    pub solutions: Vec<Solution>,
}

impl Workspace {
    /// The source that `argument` is the path of, or all in that folder. `None` if it is no path.
    pub fn given_files(&self, argument: &str, start: &Path) -> Result<Option<GivenFiles>> {
        let Some(place) = real_location(&start.join(argument)) else { return Ok(None) };
        let solution = |file: &Path, name: &Path, typed: PathBuf| Solution {
            path: self.path_to(file),
            typed_path: Some(typed.to_string_lossy().into_owned()),
            ..Solution::unsaved(&name.to_string_lossy())
        };

        let mut solutions = Vec::new();
        if place.is_dir() {
            for file in self.sources_in(&place, argument)? {
                solutions.push(solution(
                    &place.join(&file),
                    &file,
                    Path::new(argument).join(&file),
                ));
            }
        } else if self.settings.language_of(argument).is_some() {
            let name = Path::new(place.file_name().unwrap_or_default());
            solutions.push(solution(&place, name, argument.into()));
        }

        solutions.sort_by(|a, b| natural_order(&a.name, &b.name));
        Ok((!solutions.is_empty()).then(|| GivenFiles { argument: argument.to_owned(), solutions }))
    }

    /// By their paths in the folder, at any depth.
    fn sources_in(&self, folder: &Path, shown: &str) -> Result<Vec<PathBuf>> {
        let name = |entry: &walkdir::DirEntry| entry.file_name().to_string_lossy().into_owned();
        let walk = WalkDir::new(folder).min_depth(1).into_iter();

        let mut sources = Vec::new();
        for (count, entry) in walk.filter_entry(|entry| !is_passed_over(&name(entry))).enumerate() {
            let entry =
                entry.map_err(|error| Error::new(format!("cannot read {shown}: {error}")))?;
            if count == MOST_FILES {
                let error = Error::new(format!("{shown} holds more than 10,000 files"));
                return Err(error.help("name a folder that holds one problem's solutions"));
            }
            if self.is_source(&name(&entry)) && entry.path().is_file() {
                sources.extend(entry.path().strip_prefix(folder).map(Path::to_owned));
            }
        }
        Ok(sources)
    }

    /// The way from the root to a file whose path has no links in it. Builds need a relative one.
    pub fn path_to(&self, file: &Path) -> String {
        let shared =
            self.root.components().zip(file.components()).take_while(|(a, b)| a == b).count();
        let up = self.root.components().skip(shared).map(|_| Component::ParentDir);
        let path: PathBuf = up.chain(file.components().skip(shared)).collect();

        // A compiler would take a leading dash for a flag.
        let start = if path.to_string_lossy().starts_with(['-', '@']) { "./" } else { "" };
        format!("{start}{}", path.display())
    }
}

/// Has `solutions` answer to the arguments that lead to them, and adds the files that are not among
/// them if `takes_others`. The name of one of a problem's own variants is never taken for a path.
pub(super) fn attach(solutions: &mut Vec<Solution>, given: &[GivenFiles], takes_others: bool) {
    let own = solutions.len();
    for GivenFiles { argument, solutions: files } in given {
        if solutions[..own].iter().any(|solution| solution.answers_to(argument)) {
            continue;
        }

        for file in files {
            if takes_others && solutions.iter().all(|known| known.path != file.path) {
                solutions.push(file.clone());
            }
            if let Some(known) = solutions.iter_mut().find(|known| known.path == file.path) {
                known.arguments.push(argument.clone());
            }
        }
    }

    // Reports tell solutions apart by their names.
    let names: Vec<String> = solutions.iter().map(|solution| solution.name.clone()).collect();
    for solution in &mut solutions[own..] {
        if names.iter().filter(|name| **name == solution.name).count() > 1 {
            let typed = solution.typed_path.clone().unwrap_or_default();
            solution.name = if typed.contains('/') { typed } else { format!("./{typed}") };
        }
    }
}
