//! A package's submissions, which become variants. Their folders say which verdicts to expect.

use std::collections::BTreeMap;
use std::path::Path;

use crate::base::{Blob, Result};
use crate::import::case_files::list_files;
use crate::import::imported::Import;
use crate::language;
use crate::model::Verdict::{self, MLE, OLE, RE, TLE, WA};
use crate::workspace::Settings;
use crate::workspace::names::is_passed_over;

/// Why a file is left out, in the order of the warnings.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Skipped {
    UnknownFolder,
    OtherLanguage,
    SeveralFiles,
}

impl Skipped {
    fn description(&self) -> &'static str {
        match self {
            Self::UnknownFolder => "files in submissions/ that are in no folder of a known verdict",
            Self::OtherLanguage => "submissions in other languages",
            Self::SeveralFiles => "submissions of several files",
        }
    }
}

pub fn read(root: &Path, is_legacy: bool, settings: &Settings, import: &mut Import) -> Result<()> {
    let mut skipped: BTreeMap<Skipped, Vec<String>> = BTreeMap::new();
    for file in list_files(root, &root.join("submissions"), import)? {
        let (folder, name) = file.name.split_once('/').unwrap_or_default();
        let source = Blob::File(file.path);

        let reason = match admitted(folder, is_legacy) {
            None => Skipped::UnknownFolder,
            Some(_) if name.contains('/') => Skipped::SeveralFiles,
            Some(_) if !can_run(name, &source, settings) => Skipped::OtherLanguage,
            Some(verdicts) => {
                add_variant(folder, name, source, verdicts, import);
                continue;
            }
        };
        skipped.entry(reason).or_default().push(file.name);
    }

    for (reason, names) in skipped {
        import.warn_of_files(reason.description(), &names);
    }
    Ok(())
}

/// The failures that a folder of submissions admits. A legacy folder also admits those that rank
/// below its own.
fn admitted(folder: &str, is_legacy: bool) -> Option<&'static [Verdict]> {
    Some(match (folder, is_legacy) {
        ("accepted", _) => &[],
        ("wrong_answer", _) => &[WA],
        ("time_limit_exceeded", false) => &[TLE],
        ("time_limit_exceeded", true) => &[TLE, WA],
        ("run_time_error", false) => &[RE, MLE, OLE],
        ("run_time_error", true) | ("rejected", false) => &[RE, MLE, OLE, TLE, WA],
        ("brute_force", false) => &[TLE, RE, MLE, OLE],
        _ => return None,
    })
}

/// Whether gavel knows its language, in the version that its first line asks for.
fn can_run(name: &str, source: &Blob, settings: &Settings) -> bool {
    const ENOUGH_BYTES: u64 = 100;

    let Some(language) = language::of(settings, name) else { return false };
    let start = source.slice(0, ENOUGH_BYTES).unwrap_or_default();
    let start = String::from_utf8_lossy(&start);
    !language.is_unsupported_version(start.lines().next().unwrap_or_default())
}

fn add_variant(folder: &str, name: &str, source: Blob, verdicts: &[Verdict], import: &mut Import) {
    let is_taken = import.solutions.iter().any(|(other, _)| other == name);
    let name =
        if is_taken || is_passed_over(name) { format!("{folder}-{name}") } else { name.to_owned() };

    if !verdicts.is_empty() {
        import.draft.expect.push((name.clone(), verdicts.to_vec()));
    }
    import.solutions.push((name, source));
}
