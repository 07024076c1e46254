//! `problem.yaml`: the type of the problem, its name and its limits.

use std::path::Path;

use super::yaml::Yaml;
use crate::base::{Error, Result, files};
use crate::import::imported::Import;

/// The limits that the format gives a package that states none.
const USUAL_MEMORY_MB: f64 = 2048.0;
const USUAL_OUTPUT_MB: f64 = 8.0;

/// The starts of the versions' names, which may go on with `-draft` or `-icpc`.
const KNOWN_VERSIONS: [&str; 4] = ["legacy", "2023-07", "2025-09", "draft"];

const READ_KEYS: [&str; 9] = [
    "problem_format_version",
    "type",
    "name",
    "limits",
    "languages",
    "constants",
    "validation",
    "validator_flags",
    "output_validator_args",
];
/// Those that cannot change a verdict here. A solution may always write files.
const HARMLESS_KEYS: [&str; 13] = [
    "uuid",
    "version",
    "credits",
    "author",
    "source",
    "source_url",
    "license",
    "rights_owner",
    "embargo_until",
    "keywords",
    "grading",
    "scoring",
    "allow_file_writing",
];

const READ_LIMITS: [&str; 3] = ["time_limit", "memory", "output"];
/// These say only how a time limit is derived.
const TIMING_KEYS: [&str; 4] =
    ["time_multipliers", "time_resolution", "time_multiplier", "time_safety_margin"];

/// What `type` says, with the legacy format's `validation`.
#[derive(Default)]
pub struct ProblemType {
    pub is_interactive: bool,
    pub is_scored: bool,
    pub has_custom_validator: bool,
}

impl ProblemType {
    /// An error for a type that gavel cannot judge.
    pub fn read(manifest: &Yaml) -> Result<Self> {
        let mut found = Self::default();
        for value in ["type", "validation"].into_iter().filter_map(|key| manifest.get(key)) {
            for word in type_words(value)? {
                match word.to_ascii_lowercase().as_str() {
                    "pass-fail" | "default" => {}
                    "interactive" => found.is_interactive = true,
                    "scoring" | "score" => found.is_scored = true,
                    "custom" => found.has_custom_validator = true,
                    _ => {
                        let message =
                            format!("this package is a {word} problem, which gavel cannot judge");
                        return Err(Error::new(message).at(value.place()));
                    }
                }
            }
        }
        Ok(found)
    }
}

/// A draft of the format wrote them as keys that are true.
fn type_words(value: &Yaml) -> Result<Vec<String>> {
    if !value.is_map() {
        return value.words();
    }
    let is_set = |flag: &Yaml| flag.text().is_ok_and(|text| !text.eq_ignore_ascii_case("false"));
    Ok(value
        .entries()?
        .into_iter()
        .filter(|(_, flag)| is_set(flag))
        .map(|(key, _)| key.into())
        .collect())
}

pub fn version(manifest: &Yaml) -> Result<&str> {
    manifest.get("problem_format_version").map_or(Ok("legacy"), Yaml::text)
}

/// Takes the title and the limits, and names what else may matter.
pub fn read(manifest: &Yaml, root: &Path, import: &mut Import) -> Result<()> {
    let version = version(manifest)?;
    if !KNOWN_VERSIONS.iter().any(|known| version.starts_with(known)) {
        import
            .guess(format!("gavel does not know the format `{version}`, and reads it as 2025-09"));
    }

    import.draft.title = title(manifest)?;
    read_limits(manifest.get("limits"), root, import)?;

    let unknown = other_keys(manifest, &[&READ_KEYS, &HARMLESS_KEYS])?;
    import.warn_of_files("keys of problem.yaml that gavel does not know", &unknown);
    Ok(())
}

/// In English, if there are several.
fn title(manifest: &Yaml) -> Result<Option<String>> {
    let Some(mut name) = manifest.get("name") else { return Ok(None) };
    if name.is_map() {
        let first = name.entries()?.first().map(|&(_, name)| name);
        let Some(chosen) = name.get("en").or(first) else { return Ok(None) };
        name = chosen;
    }
    Ok(Some(name.text()?.trim().to_owned()).filter(|title| !title.is_empty()))
}

fn read_limits(limits: Option<&Yaml>, root: &Path, import: &mut Import) -> Result<()> {
    let limit = |key| limits.and_then(|it| it.get(key)).map(Yaml::positive_number).transpose();
    let [time, memory, output] = READ_LIMITS.map(limit);
    let (time, memory, output) = (time?, memory?, output?);

    import.draft.seconds = time.or_else(|| read_time_limit_file(root));
    if import.draft.seconds.is_none() {
        import.guess(
            "the package has no time limit, so gavel's 2 s applies; the format would derive one \
             from the submissions' times",
        );
    }

    import.draft.memory_mb = Some(memory.unwrap_or(USUAL_MEMORY_MB));
    if memory.is_none() {
        import.guess("the package has no memory limit, so it has the format's usual 2048 MB");
    }

    import.draft.output_mb = Some(output.unwrap_or(USUAL_OUTPUT_MB));

    if let Some(limits) = limits {
        let others = other_keys(limits, &[&READ_LIMITS, &TIMING_KEYS])?;
        import.warn_of_files("limits that gavel does not take from a package", &others);
    }
    Ok(())
}

/// Some packages keep their limit, in seconds, in a file of its own.
fn read_time_limit_file(root: &Path) -> Option<f64> {
    const LARGEST: u64 = 100;
    files::read_text(&root.join(".timelimit"), "", LARGEST).ok()?.trim().parse().ok()
}

fn other_keys(map: &Yaml, known: &[&[&str]]) -> Result<Vec<String>> {
    let keys = map.entries()?.into_iter().map(|(key, _)| key);
    Ok(keys.filter(|key| !known.concat().contains(key)).map(str::to_owned).collect())
}

/// The codes of the only languages that may be used, or none if any may.
pub fn allowed_languages(manifest: &Yaml) -> Result<Vec<String>> {
    let mut codes = manifest.words_of("languages")?;
    codes.retain(|code| code != "all");
    Ok(codes)
}
