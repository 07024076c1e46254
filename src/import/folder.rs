//! A folder of `.in` files with `.out` or `.ans` beside them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::Import;
use crate::base::{Blob, Context, Error, Result, text};
use crate::model::Answer;
use crate::workspace::Case;
use crate::workspace::names::{is_editor_file, is_passed_over};

const MOST_FILES: usize = 100_000;

pub fn read(folder: &Path) -> Result<Import> {
    let whole = folder.canonicalize().on("open", folder)?;
    let has_inputs = whole
        .read_dir()
        .on("read", folder)?
        .flatten()
        .any(|file| file.path().extension().is_some_and(|it| it == "in"));
    // oj keeps its cases in `test/`, inside a folder that is named for the problem.
    let tests = Some(whole.join("test"))
        .filter(|test| test.is_dir() && !test.is_symlink() && !has_inputs)
        .unwrap_or_else(|| whole.clone());
    let named = tests
        .ancestors()
        .filter_map(Path::file_name)
        .find(|name| !matches!(name.to_str(), Some("test" | "tests")));
    let mut import = Import {
        kind: "a folder of cases",
        label: named.unwrap_or_default().to_string_lossy().into_owned(),
        ..Import::default()
    };
    let files = files(&whole, &tests, &mut import.gaps)?;
    let others = take_cases(files, &mut import);
    if import.cases.is_empty() {
        let help =
            "a folder needs NAME.in files with NAME.out or NAME.ans, or an ICPC problem.yaml";
        return Err(Error::new(format!("{} has no .in files", folder.display())).help(help));
    }
    import.gaps.extend(left_out("files that are no cases", &others));
    Ok(import)
}

/// A line that names what was left out, if anything was.
pub fn left_out(what: &str, names: &[String]) -> Option<String> {
    let more =
        if names.len() > 20 { format!(" and {} more", names.len() - 20) } else { String::new() };
    (!names.is_empty())
        .then(|| format!("{what}: {}{more}", names[..names.len().min(20)].join(", ")))
}

/// The regular files below `folder`, by their paths from it. A link is followed only to a place
/// within `bound`, so that nothing else on this computer is taken in.
pub fn files(
    bound: &Path,
    folder: &Path,
    gaps: &mut Vec<String>,
) -> Result<Vec<(String, PathBuf)>> {
    let (mut files, mut strays) = (Vec::new(), Vec::new());
    let shown = |path: &Path, base: &Path| {
        path.strip_prefix(base).unwrap_or(path).to_string_lossy().into_owned()
    };
    let mut walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let mut seen = 0;
    while let Some(entry) = walk.next().filter(|_| folder.symlink_metadata().is_ok()) {
        seen += 1;
        if seen > MOST_FILES {
            return Err(Error::new(format!(
                "{} has more than the limit of {} files",
                folder.display(),
                text::grouped(MOST_FILES as u64)
            )));
        }
        let Ok(entry) =
            entry.map_err(|error| strays.extend(error.path().map(|path| shown(path, bound))))
        else {
            continue;
        };
        let is_hidden = entry.depth() > 0 && is_editor_file(&entry.file_name().to_string_lossy());
        let is_inside = entry.path().canonicalize().is_ok_and(|real| real.starts_with(bound));
        match (is_hidden, is_inside, entry.file_type().is_file()) {
            (false, true, true) => files.push((shown(entry.path(), folder), entry.into_path())),
            (false, true, _) if entry.file_type().is_dir() => {}
            _ => {
                strays.extend((!is_hidden).then(|| shown(entry.path(), bound)));
                entry.file_type().is_dir().then(|| walk.skip_current_dir());
            }
        }
    }
    gaps.extend(left_out("links that lead outside, and what is no readable file", &strays));
    Ok(files)
}

/// Pairs inputs with answers, and gives back the names of the other files.
pub fn take_cases(files: Vec<(String, PathBuf)>, import: &mut Import) -> Vec<String> {
    let mut by_stem: BTreeMap<String, [Option<(String, PathBuf)>; 3]> = BTreeMap::new();
    let mut others = Vec::new();
    for (name, path) in files {
        let (stem, extension) = name.rsplit_once('.').unwrap_or_default();
        match ["in", "ans", "out"].iter().position(|known| known.eq_ignore_ascii_case(extension)) {
            Some(slot) => {
                // gavel passes over a name that starts with `_`.
                let parts: Vec<String> = stem
                    .split('/')
                    .map(|part| format!("{}{part}", if is_passed_over(part) { "case" } else { "" }))
                    .collect();
                others.extend(
                    by_stem.entry(parts.join("/")).or_default()[slot]
                        .replace((name, path))
                        .map(|(name, _)| name),
                );
            }
            None => others.push(name),
        }
    }
    let (mut unanswered, mut orphans) = (Vec::new(), Vec::new());
    for (stem, [input, answer, output]) in by_stem {
        let answer = answer.or(output);
        let Some((name, input)) = input else {
            orphans.extend(answer.map(|(name, _)| name));
            continue;
        };
        unanswered.extend(answer.is_none().then_some(name));
        import.cases.push(Case {
            expected: answer.map(|(_, path)| Answer::Text(Blob::File(path))),
            ..Case::unsaved(&stem, Blob::File(input))
        });
    }
    import.gaps.extend(left_out("inputs that are kept with no answer", &unanswered));
    import.gaps.extend(left_out("answers with no input", &orphans));
    others
}
