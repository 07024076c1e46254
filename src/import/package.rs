//! An ICPC problem package, in the legacy or the 2025-09 format.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::Import;
use super::folder::{files, left_out, take_cases};
use crate::base::files::read_text;
use crate::base::units::MIB;
use crate::base::{Blob, Context, Error, Result};
use crate::language::{self, BUILT_IN};
use crate::model::Verdict::{self, MLE, OLE, RE, TLE, WA};
use crate::workspace::draft::HelperRole;
use crate::workspace::names::is_passed_over;
use crate::workspace::{Mode, Protocol, Settings};

pub const MANIFEST: &str = "problem.yaml";

/// The keys that matter here, of `problem.yaml` and of a test group's file alike.
#[derive(Deserialize, Default)]
#[serde(default)]
struct Yaml {
    problem_format_version: Option<Loose>,
    name: Option<Loose>,
    r#type: Option<Loose>,
    validation: Option<Loose>,
    #[serde(alias = "validator_flags", alias = "output_validator_flags")]
    output_validator_args: Option<Loose>,
    limits: Option<Limits>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Limits {
    time_limit: Option<f64>,
    memory: Option<f64>,
    output: Option<f64>,
}

/// A value that the formats let be one thing, a list, or a map by language.
#[derive(Deserialize)]
#[serde(untagged)]
enum Loose {
    Text(String),
    Number(f64),
    List(Vec<Loose>),
    Map(BTreeMap<String, Loose>),
}

impl Loose {
    fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Number(number) => number.to_string(),
            Self::List(items) => items.iter().map(Self::text).collect::<Vec<_>>().join(" "),
            Self::Map(map) => {
                map.get("en").or(map.values().next()).map(Self::text).unwrap_or_default()
            }
        }
    }
}

fn text(value: &Option<Loose>) -> String {
    value.as_ref().map(Loose::text).unwrap_or_default()
}

fn yaml(path: &Path, name: &str) -> Result<Yaml> {
    let parsed: Result<Option<Yaml>, _> = serde_saphyr::from_str(&read_text(path, name, MIB)?);
    parsed.map(Option::unwrap_or_default).map_err(|error| {
        Error::new(format!("{name} is not valid: {error}")).help("mend it, and import again")
    })
}

pub fn read(folder: &Path, settings: &Settings) -> Result<Import> {
    let root = folder.canonicalize().on("open", folder)?;
    if !root.join(MANIFEST).canonicalize().is_ok_and(|real| real.starts_with(&root)) {
        return Err(Error::new(format!("{MANIFEST} is a link that leads outside the package")));
    }
    let manifest = yaml(&root.join(MANIFEST), MANIFEST)?;
    let is_legacy =
        matches!(&*text(&manifest.problem_format_version), "" | "legacy" | "legacy-icpc");
    let kinds = format!("{} {}", text(&manifest.r#type), text(&manifest.validation));
    if let Some(kind) =
        ["multi-pass", "submit-answer"].into_iter().find(|kind| kinds.contains(kind))
    {
        return Err(Error::new(format!(
            "this package is a {kind} problem, which gavel cannot judge"
        )));
    }
    let label = root.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut import = Import {
        kind: if is_legacy { "a legacy ICPC package" } else { "an ICPC package" },
        label,
        ..Import::default()
    };
    import.gaps.extend(
        kinds.contains("scor").then(|| "scores: every case is judged pass or fail".to_owned()),
    );
    import.draft.title = Some(text(&manifest.name)).filter(|title| !title.is_empty());
    limits(&root, manifest.limits.as_ref().unwrap_or(&Limits::default()), &mut import);
    let flags = data(&root, text(&manifest.output_validator_args), &mut import)?;
    let validators = ["output_validator", "output_validators"].map(|name| root.join(name));
    let is_custom = if is_legacy {
        kinds.contains("custom")
    } else {
        kinds.contains("interactive") || validators.iter().any(|it| it.exists())
    };
    if is_custom {
        let role = if kinds.contains("interactive") {
            HelperRole::Interactor
        } else {
            HelperRole::Checker
        };
        validator(
            &root,
            validators.iter().find(|it| it.exists()).unwrap_or(&validators[0]),
            role,
            settings,
            &mut import,
        )?;
        import.gaps.extend(
            (!flags.is_empty())
                .then(|| format!("the validator's arguments, which gavel does not pass: {flags}")),
        );
    } else {
        comparison(&flags, &mut import);
    }
    submissions(&root, is_legacy, settings, &mut import)?;
    let used = [MANIFEST, "data", "submissions", "output_validator", "output_validators"];
    let names = root
        .read_dir()
        .on("read", &root)?
        .flatten()
        .map(|entry| entry.file_name().to_string_lossy().into_owned());
    let mut rest: Vec<String> = names
        .filter(|name| {
            !used[..if is_custom { 5 } else { 3 }].contains(&&**name) && !name.starts_with('.')
        })
        .collect();
    rest.sort();
    import.gaps.extend(left_out("parts that gavel has no use for", &rest));
    Ok(import)
}

fn limits(root: &Path, limits: &Limits, import: &mut Import) {
    let noted = || read_text(&root.join(".timelimit"), "", 100).ok()?.trim().parse().ok();
    import.draft.seconds = limits.time_limit.or_else(noted);
    (import.draft.memory_mb, import.draft.output_mb) =
        (limits.memory.or(Some(2048.0)), limits.output.or(Some(8.0)));
    import.guesses.extend(
        import
            .draft
            .seconds
            .is_none()
            .then(|| "the package has no time limit, so gavel's 2 s applies".to_owned()),
    );
    import.guesses.extend(limits.memory.is_none().then(|| {
        "the package has no memory limit, so it has the format's usual 2048 MB".to_owned()
    }));
}

/// Takes the cases, and gives the validator's flags for the secret ones.
fn data(root: &Path, mut flags: String, import: &mut Import) -> Result<String> {
    let all = files(root, &root.join("data"), &mut import.gaps)?;
    let is_group =
        |name: &str| matches!(name.rsplit('/').next(), Some("testdata.yaml" | "test_group.yaml"));
    let mut groups = Vec::new();
    for (name, path) in all.iter().filter(|(name, _)| name.ends_with(".yaml")) {
        groups.extend(
            yaml(path, &format!("data/{name}"))?
                .output_validator_args
                .map(|own| (name.clone(), own.text())),
        );
    }
    let is_general =
        |name: &str| is_group(name) && !name.trim_start_matches("secret/").contains('/');
    let chosen = groups
        .iter()
        .filter(|(name, _)| is_general(name))
        .max_by_key(|(name, _)| name.contains('/'))
        .map(|(_, own)| own.clone());
    flags = format!("{flags} {}", chosen.as_deref().unwrap_or_default()).trim().to_owned();
    let differing: Vec<String> = groups
        .into_iter()
        .filter(|(_, own)| Some(own) != chosen.as_ref())
        .map(|(name, _)| name)
        .collect();
    import.gaps.extend(left_out("comparison flags for only some cases", &differing));
    let (judged, mut rest): (Vec<_>, Vec<_>) = all
        .into_iter()
        .partition(|(name, _)| name.starts_with("sample/") || name.starts_with("secret/"));
    let mut others = take_cases(judged, import);
    others.extend(rest.drain(..).map(|(name, _)| name));
    others.retain(|name| !is_group(name));
    import.gaps.extend(left_out("files in data/ that are no cases", &others));
    import.gaps.extend(
        import
            .cases
            .is_empty()
            .then(|| "there are no cases in data/sample or data/secret".to_owned()),
    );
    Ok(flags)
}

/// The flags of the default validator.
fn comparison(flags: &str, import: &mut Import) {
    import.draft.ignore_case = true;
    let (mut words, mut tolerances) = (flags.split_whitespace(), Vec::new());
    while let Some(word) = words.next() {
        match word {
            "case_sensitive" => import.draft.ignore_case = false,
            "space_change_sensitive" => import.draft.mode = Mode::Exact,
            "float_tolerance" | "float_absolute_tolerance" | "float_relative_tolerance" => {
                match words.next().and_then(|it| it.parse().ok()) {
                    Some(tolerance) => tolerances.push((word, tolerance)),
                    None => import.gaps.push(format!("the flag {word}, which has no number")),
                }
            }
            _ => import.gaps.push(format!("the comparison flag {word}")),
        }
    }
    import.draft.tolerance = tolerances.iter().map(|&(_, tolerance)| tolerance).reduce(f64::max);
    match tolerances[..] {
        [] | [("float_tolerance", _)] => {}
        [(_, a), (_, b)] if a == b => {}
        _ => import.guesses.push(format!(
            "`tolerance` is both absolute and relative, so it is looser than `{flags}`"
        )),
    }
}

/// Without its validator the problem would get wrong verdicts, so one that cannot be built is refused.
fn validator(
    root: &Path,
    folder: &Path,
    role: HelperRole,
    settings: &Settings,
    import: &mut Import,
) -> Result<()> {
    let all = files(root, folder, &mut import.gaps)?;
    let base = |name: &str| name.rsplit('/').next().unwrap_or_default().to_owned();
    let sources: Vec<&String> = all
        .iter()
        .map(|(name, _)| name)
        .filter(|name| settings.language_of(name).is_some())
        .collect();
    let is_scripted = all.iter().any(|(name, _)| matches!(&*base(name), "build" | "run"));
    let is_main =
        |name: &str| BUILT_IN.iter().any(|language| language.main_files().contains(&&*base(name)));
    let main = match sources[..] {
        [only] if !is_scripted => only,
        _ => sources.iter().find(|name| is_main(name) && !is_scripted).ok_or_else(|| {
            Error::new(
                "the package's output validator is not one source file in a language that \
                     gavel knows",
            )
            .help("reduce it to one file and its headers, or add its language to gavel.toml")
        })?,
    };
    let prefix = &main[..main.len() - base(main).len()];
    (import.draft.helper, import.draft.protocol) =
        (Some((role, format!("_{}/{}", role.name(), base(main)))), Protocol::Icpc);
    let beside = |(name, path): &(String, PathBuf)| {
        Some((format!("_{}/{}", role.name(), name.strip_prefix(prefix)?), Blob::File(path.clone())))
    };
    import.helpers = all.iter().filter_map(beside).collect();
    Ok(())
}

/// What a folder of submissions admits. A legacy folder also admits the verdicts that rank below its own.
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

fn submissions(
    root: &Path,
    is_legacy: bool,
    settings: &Settings,
    import: &mut Import,
) -> Result<()> {
    let mut skipped: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (name, path) in files(root, &root.join("submissions"), &mut import.gaps)? {
        let (folder, file) = name.split_once('/').unwrap_or_default();
        let content = Blob::File(path);
        let start =
            String::from_utf8_lossy(&content.slice(0, 100).unwrap_or_default()).into_owned();
        let first_line = start.lines().next().unwrap_or_default();
        let can_run =
            language::of(settings, file).is_some_and(|it| !it.is_unsupported_version(first_line));
        let reason = match admitted(folder, is_legacy) {
            None => "files in submissions/ that are in no folder of a known verdict",
            Some(_) if file.contains('/') => "submissions of several files",
            Some(_) if !can_run => "submissions in other languages",
            Some(verdicts) => {
                let is_taken =
                    is_passed_over(file) || import.solutions.iter().any(|(other, _)| other == file);
                let file = if is_taken { format!("{folder}-{file}") } else { file.to_owned() };
                import
                    .draft
                    .expect
                    .extend((!verdicts.is_empty()).then(|| (file.clone(), verdicts.to_vec())));
                import.solutions.push((file, content));
                continue;
            }
        };
        skipped.entry(reason).or_default().push(name);
    }
    import.gaps.extend(skipped.iter().filter_map(|(reason, names)| left_out(reason, names)));
    Ok(())
}
