//! A folder of `.in` files with `.out` or `.ans` beside them.

use std::path::{Path, PathBuf};

use super::case_files::{list_files, take_cases};
use super::imported::Import;
use crate::base::{Context, Error, Result};

pub fn read(folder: &Path) -> Result<Import> {
    let root = folder.canonicalize().on("open", folder)?;
    let cases_folder = cases_folder(&root).on("read", folder)?;

    let mut names = cases_folder.ancestors().filter_map(Path::file_name);
    let name = names.find(|name| !matches!(name.to_str(), Some("test" | "tests")));
    let mut import = Import::new("a folder of cases", name.unwrap_or_default().to_string_lossy());

    let files = list_files(&root, &cases_folder, &mut import)?;
    let others = take_cases(files, &mut import);
    if import.cases.is_empty() {
        let help =
            "a folder needs NAME.in files with NAME.out or NAME.ans, or an ICPC problem.yaml";
        return Err(Error::new(format!("{} has no .in files", folder.display())).help(help));
    }

    import.warn_of_files("files that are no cases", &others);
    Ok(import)
}

/// The `oj` tool keeps its cases in `test/`, inside a folder that is named for the problem.
fn cases_folder(root: &Path) -> std::io::Result<PathBuf> {
    let mut entries = root.read_dir()?.flatten();
    let has_inputs = entries.any(|file| file.path().extension().is_some_and(|it| it == "in"));

    let test = root.join("test");
    Ok(if !has_inputs && test.is_dir() && !test.is_symlink() { test } else { root.to_owned() })
}
