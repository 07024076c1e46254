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
    files: Vec<GivenFile>,
}

struct GivenFile {
    solution: Solution,
    /// The problem that it, or a folder on the way to it, is named for.
    problem: Option<String>,
}

impl Workspace {
    /// The source that `argument` is the path of, or all in that folder. `None` if it is no path.
    pub fn given_files(&self, argument: &str, start: &Path) -> Result<Option<GivenFiles>> {
        let Some(place) = real_location(&start.join(argument)) else { return Ok(None) };
        let file = |path: &Path, typed: &Path, (name, problem): (String, Option<String>)| {
            let typed_path = Some(typed.to_string_lossy().into_owned());
            let solution =
                Solution { path: self.path_to(path), typed_path, ..Solution::unsaved(&name) };
            GivenFile { solution, problem }
        };

        let mut files = Vec::new();
        if place.is_dir() {
            for source in self.sources_in(&place, argument)? {
                let typed = Path::new(argument).join(&source);
                files.push(file(&place.join(&source), &typed, self.name_and_problem(&source)));
            }
        } else if self.settings.language_of(argument).is_some() {
            let name = place.file_name().unwrap_or_default().to_string_lossy().into_owned();
            files.push(file(&place, argument.as_ref(), (name, None)));
        }

        files.sort_by(|a, b| natural_order(&a.solution.name, &b.solution.name));
        Ok((!files.is_empty()).then(|| GivenFiles { argument: argument.to_owned(), files }))
    }

    /// `ann/two-sum.py` is the solution `ann.py` of the problem `two-sum`, if there is such a problem.
    fn name_and_problem(&self, source: &Path) -> (String, Option<String>) {
        let whole = source.to_string_lossy();
        let (stem, extension) = whole.rsplit_once('.').unwrap_or_default();
        let mut parts: Vec<&str> = stem.split('/').collect();

        let Some(at) = parts.iter().position(|part| self.has_problem(part)) else {
            return (whole.into(), None);
        };
        let problem = if parts.len() > 1 { parts.remove(at) } else { parts[at] };
        (format!("{}.{extension}", parts.join("/")), Some(problem.to_owned()))
    }

    /// By their paths in the folder, at any depth.
    fn sources_in(&self, folder: &Path, shown: &str) -> Result<Vec<PathBuf>> {
        let name = |entry: &walkdir::DirEntry| entry.file_name().to_string_lossy().into_owned();
        let walk = WalkDir::new(folder).min_depth(1).into_iter();

        let mut sources = Vec::new();
        // Build tools mark their folders so.
        let is_own = |entry: &walkdir::DirEntry| {
            !is_passed_over(&name(entry)) && !entry.path().join("CACHEDIR.TAG").exists()
        };
        for (count, entry) in walk.filter_entry(is_own).enumerate() {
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
/// them: those that are named for the problem, and if it `takes_others`, those that are named for none.
/// The name of one of a problem's own variants is never taken for a path.
pub(super) fn attach(
    problem: &str,
    solutions: &mut Vec<Solution>,
    given: &[GivenFiles],
    takes_others: bool,
) {
    let own = solutions.len();
    for GivenFiles { argument, files } in given {
        if solutions[..own].iter().any(|solution| solution.answers_to(argument)) {
            continue;
        }

        for GivenFile { solution: file, problem: meant } in files {
            let is_taken = meant.as_ref().map_or(takes_others, |meant| meant == problem);
            if is_taken && solutions.iter().all(|known| known.path != file.path) {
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
