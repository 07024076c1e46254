//! A package's `data/`: its cases, and the flags that its groups of cases give the validator.

use std::path::Path;

use super::yaml::Yaml;
use crate::base::Result;
use crate::import::case_files::{ListedFile, list_files, take_cases};
use crate::import::imported::Import;

/// Takes the cases, and gives the validator's flags for the secret ones.
pub fn read(root: &Path, import: &mut Import) -> Result<String> {
    let files = list_files(root, &root.join("data"), import)?;
    let flags = secret_flags(&files, import)?;

    let is_judged =
        |file: &ListedFile| file.name.starts_with("sample/") || file.name.starts_with("secret/");
    let (judged, unjudged): (Vec<_>, Vec<_>) = files.into_iter().partition(is_judged);
    let mut others = take_cases(judged, import);
    others.extend(unjudged.into_iter().map(|file| file.name));
    others.retain(|name| !is_group_file(name));

    import.warn_of_files("files in data/ that are no cases", &others);
    if import.cases.is_empty() {
        import.warn("there are no cases in data/sample or data/secret");
    }
    Ok(flags)
}

/// Whether a file holds the settings for the cases in its folder.
fn is_group_file(name: &str) -> bool {
    matches!(name.rsplit('/').next(), Some("testdata.yaml" | "test_group.yaml"))
}

/// A package can set flags for any group or case, and gavel has one `[check]` for all. So the flags
/// of `secret/` are taken, or else those of `data/`.
fn secret_flags(files: &[ListedFile], import: &mut Import) -> Result<String> {
    let mut flags_by_file = Vec::new();
    for file in files.iter().filter(|file| file.name.ends_with(".yaml")) {
        let yaml = Yaml::read(&file.path, &format!("data/{}", file.name))?;
        if let Some(flags) = yaml.output_validator_args {
            flags_by_file.push((file.name.as_str(), flags.text()));
        }
    }

    let covers_secret_cases =
        |name: &str| is_group_file(name) && !name.trim_start_matches("secret/").contains('/');
    let chosen = flags_by_file
        .iter()
        .filter(|(name, _)| covers_secret_cases(name))
        .max_by_key(|(name, _)| name.starts_with("secret/"))
        .map(|(_, flags)| flags);

    let differing = flags_by_file.iter().filter(|(_, flags)| Some(flags) != chosen);
    let differing: Vec<String> = differing.map(|&(name, _)| name.to_owned()).collect();
    import.warn_of_files("comparison flags for only some cases", &differing);
    Ok(chosen.cloned().unwrap_or_default())
}
