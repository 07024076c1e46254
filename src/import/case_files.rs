//! Lists the files of a folder that is being imported, and pairs its inputs with their answers.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::imported::Import;
use crate::base::{Blob, Error, Result, text};
use crate::model::Answer;
use crate::workspace::Case;
use crate::workspace::names::{is_editor_file, is_passed_over};

const MOST_FILES: usize = 100_000;

pub struct ListedFile {
    /// Its path from the folder that was listed.
    pub name: String,
    pub path: PathBuf,
}

impl ListedFile {
    /// Its name without any folder.
    pub fn base_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }
}

/// The regular files below `folder`, if it exists. A link is followed only to a place within
/// `root`, so that nothing else on this computer is taken in.
pub fn list_files(root: &Path, folder: &Path, import: &mut Import) -> Result<Vec<ListedFile>> {
    let mut files = Vec::new();
    if folder.symlink_metadata().is_err() {
        return Ok(files);
    }

    let mut refused = Vec::new();
    let mut seen = 0;
    let mut walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    while let Some(entry) = walk.next() {
        seen += 1;
        if seen > MOST_FILES {
            return Err(too_many_files(folder));
        }
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                refused.extend(error.path().map(|path| relative(path, root)));
                continue;
            }
        };

        let kind = entry.file_type();
        let is_hidden = entry.depth() > 0 && is_editor_file(&entry.file_name().to_string_lossy());
        let is_inside = entry.path().canonicalize().is_ok_and(|real| real.starts_with(root));
        let is_readable = is_inside && (kind.is_file() || kind.is_dir());
        if !is_hidden && !is_readable {
            refused.push(relative(entry.path(), root));
        }

        let is_taken = !is_hidden && is_readable;
        if is_taken && kind.is_file() {
            files
                .push(ListedFile { name: relative(entry.path(), folder), path: entry.into_path() });
        } else if !is_taken && kind.is_dir() {
            walk.skip_current_dir();
        }
    }

    import.warn_of_files("links that lead outside, and what is no readable file", &refused);
    Ok(files)
}

fn relative(path: &Path, base: &Path) -> String {
    path.strip_prefix(base).unwrap_or(path).to_string_lossy().into_owned()
}

fn too_many_files(folder: &Path) -> Error {
    let limit = text::grouped(MOST_FILES as u64);
    Error::new(format!("{} has more than the limit of {limit} files", folder.display()))
}

/// The files that share a stem.
#[derive(Default)]
struct CaseFiles {
    input: Option<ListedFile>,
    ans: Option<ListedFile>,
    out: Option<ListedFile>,
}

/// Adds the cases among `files` to the import, and gives back the names of the other files.
pub fn take_cases(files: Vec<ListedFile>, import: &mut Import) -> Vec<String> {
    let mut by_case: BTreeMap<String, CaseFiles> = BTreeMap::new();
    let mut others = Vec::new();
    for file in files {
        let (stem, extension) = file.name.rsplit_once('.').unwrap_or_default();
        let case = by_case.entry(case_name(stem));
        let displaced = match extension.to_ascii_lowercase().as_str() {
            "in" => case.or_default().input.replace(file),
            "ans" => case.or_default().ans.replace(file),
            "out" => case.or_default().out.replace(file),
            _ => Some(file),
        };
        others.extend(displaced.map(|file| file.name));
    }

    let mut without_answer = Vec::new();
    let mut without_input = Vec::new();
    for (name, files) in by_case {
        let answer = files.ans.or(files.out);
        let Some(input) = files.input else {
            without_input.extend(answer.map(|file| file.name));
            continue;
        };
        if answer.is_none() {
            without_answer.push(input.name);
        }
        let expected = answer.map(|file| Answer::Text(Blob::File(file.path)).into());
        import.cases.push(Case { expected, ..Case::unsaved(&name, Blob::File(input.path)) });
    }

    import.warn_of_files("inputs that are kept with no answer", &without_answer);
    import.warn_of_files("answers with no input", &without_input);
    others
}

/// The stem, with `case` before each part that gavel would pass over, like `_1`.
fn case_name(stem: &str) -> String {
    let findable =
        |part: &str| if is_passed_over(part) { format!("case{part}") } else { part.to_owned() };
    stem.split('/').map(findable).collect::<Vec<_>>().join("/")
}
