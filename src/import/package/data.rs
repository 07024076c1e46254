//! A package's `data/`: its cases, and the settings that they have or inherit from their groups.

use std::collections::{BTreeMap, HashSet};

use super::cannot_judge;
use super::contents::{self, Package};
use super::validator;
use super::yaml::Yaml;
use crate::base::Result;
use crate::import::case_files::{ListedFile, take_cases};
use crate::import::imported::Import;

const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
/// The second is the legacy format's.
const ARGUMENT_KEYS: [&str; 2] = ["output_validator_args", "output_validator_flags"];
/// With these a legacy submission can be accepted though it fails a case.
const LENIENT_GRADING: [&str; 4] =
    ["custom", "always_accept", "accept_if_any_accepted", "ignore_sample"];

/// Takes the cases, and gives what `interpret` makes of their arguments for the output validator.
/// gavel has one `[check]` for all, so that must be the same for every secret case.
pub fn read<T: PartialEq>(
    package: &Package,
    interpret: impl Fn(&[String]) -> Result<T>,
    import: &mut Import,
) -> Result<T> {
    let files = package.list("data", import)?;
    let (mut judged, unjudged): (Vec<_>, Vec<_>) = files.into_iter().partition(is_judged);
    let configs = Configs::read(package, &judged, import)?;

    let cases: Vec<String> = judged.iter().filter_map(case_of).map(str::to_owned).collect();
    refuse_other_input(package, &cases, &configs)?;

    // Secret cases sort after the samples, so the last case is one of them if there are any.
    let model = cases.last().map_or("secret/", String::as_str);
    let chosen = configs.validator_arguments(model, package, &interpret)?;
    let mut unlike = Vec::new();
    for case in &cases {
        if configs.validator_arguments(case, package, &interpret)? == chosen {
            continue;
        }
        if case.starts_with("secret/") {
            let does =
                format!("gives the output validator other arguments for {case} than for {model}");
            return Err(
                cannot_judge(does).help("a problem has one [check]; import a copy for each group")
            );
        }
        unlike.push(case.clone());
    }
    import.warn_of_files("samples whose validator arguments are not the secret cases'", &unlike);

    let unlike: HashSet<&str> = unlike.iter().map(String::as_str).collect();
    judged.retain(|file| !unlike.contains(stem(file)) && !configs.was_read(file));
    let mut others = take_cases(judged, import);
    others.extend(unjudged.into_iter().map(|file| file.name));

    import.warn_of_files("files in data/ that are no cases", &others);
    if import.cases.is_empty() {
        import.warn("there are no cases in data/sample or data/secret");
    }
    Ok(chosen)
}

fn is_judged(file: &ListedFile) -> bool {
    file.name.starts_with("sample/")
        || file.name.starts_with("secret/")
        || GROUP_FILES.contains(&file.name.as_str())
}

fn stem(file: &ListedFile) -> &str {
    file.name.rsplit_once('.').map_or(&file.name, |(stem, _)| stem)
}

/// The name of the case whose input this file is.
fn case_of(file: &ListedFile) -> Option<&str> {
    file.name.to_ascii_lowercase().ends_with(".in").then(|| stem(file))
}

/// gavel gives a solution nothing but its standard input.
fn refuse_other_input(package: &Package, cases: &[String], configs: &Configs) -> Result<()> {
    for case in cases {
        if let Some(args) = configs.inherited(case, &["args"])
            && !args.words()?.is_empty()
        {
            let refusal = cannot_judge("gives solutions command-line arguments, with `args`");
            return Err(refusal.at(args.place()));
        }

        let files = format!("data/{case}.files");
        if !package.is_legacy && package.root.join(&files).is_dir() {
            return Err(cannot_judge(format!("gives solutions files to read, in {files}/")));
        }
    }
    Ok(())
}

/// The YAML files of the groups and the cases, by their paths in `data/`.
struct Configs(BTreeMap<String, Yaml>);

impl Configs {
    fn read(package: &Package, files: &[ListedFile], import: &mut Import) -> Result<Self> {
        let cases: HashSet<&str> = files.iter().filter_map(case_of).collect();

        let mut configs = BTreeMap::new();
        let mut lenient = Vec::new();
        for file in files.iter().filter(|file| file.name.ends_with(".yaml")) {
            let name = format!("data/{}", file.name);
            let config = if GROUP_FILES.contains(&file.base_name()) {
                package.read_yaml_with_constants(&file.path, &name)?
            } else if cases.contains(stem(file)) {
                contents::read_yaml(&file.path, &name)?
            } else {
                continue;
            };

            if has_lenient_grading(&config) {
                lenient.push(name);
            }
            configs.insert(file.name.clone(), config);
        }

        import.warn_of_files("graders, since a variant must pass every case", &lenient);
        Ok(Self(configs))
    }

    fn was_read(&self, file: &ListedFile) -> bool {
        self.0.contains_key(&file.name)
    }

    /// The value under one of `keys` in the case's own file, or else in that of the nearest group.
    fn inherited(&self, case: &str, keys: &[&str]) -> Option<&Yaml> {
        let folders = case.rmatch_indices('/').map(|(at, _)| &case[..=at]).chain([""]);
        let of_groups = folders.flat_map(|folder| GROUP_FILES.map(|file| folder.to_owned() + file));

        let paths = std::iter::once(format!("{case}.yaml")).chain(of_groups);
        let mut configs = paths.filter_map(|path| self.0.get(&path));
        configs.find_map(|config| keys.iter().find_map(|key| config.get(key)))
    }

    fn validator_arguments<T>(
        &self,
        case: &str,
        package: &Package,
        interpret: impl Fn(&[String]) -> Result<T>,
    ) -> Result<T> {
        let Some(given) = self.inherited(case, &ARGUMENT_KEYS) else { return interpret(&[]) };

        // The legacy format can also name the validator here, alone or with its `flags`.
        let mut words = if given.is_map() { given.words_of("flags")? } else { given.words()? };
        if package.is_legacy
            && matches!(&words[..], [word] if validator::is_named(&package.root, word))
        {
            words.clear();
        }
        interpret(&words).map_err(|error| error.at(given.place()))
    }
}

fn has_lenient_grading(config: &Yaml) -> bool {
    let words = ["grading", "grader_flags"].map(|key| config.words_of(key).unwrap_or_default());
    words.concat().iter().any(|word| LENIENT_GRADING.contains(&word.as_str()))
}
