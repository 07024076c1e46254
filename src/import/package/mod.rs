//! An ICPC problem package, in the legacy or the 2025-09 format.
//!
//! `metadata` reads `problem.yaml`, and `contents` gives the other files as a judge must see them.
//! `data`, `validator`, `included` and `submissions` each take one folder. Whatever can change a
//! verdict is done as the format says, or named as left out. Where right answers would fail without
//! it, or wrong ones pass, the package is refused.

mod comparison;
mod constants;
mod contents;
mod data;
mod demands;
mod glob;
mod included;
mod metadata;
mod submissions;
#[cfg(test)]
mod tests;
mod validator;
mod yaml;

use std::path::Path;

use super::imported::Import;
use crate::base::{Context, Error, Result};
use crate::workspace::{Role, Settings};
use comparison::Comparison;
use constants::Constants;
use contents::Package;
use metadata::ProblemType;
use yaml::Yaml;

pub const MANIFEST: &str = "problem.yaml";

pub fn read(folder: &Path, settings: &Settings) -> Result<Import> {
    let root = folder.canonicalize().on("open", folder)?;
    let manifest = read_manifest(&root)?;
    let problem_type = ProblemType::read(&manifest)?;
    if root.join("static_validator").exists() {
        return Err(cannot_judge("checks solutions' source code with static_validator/"));
    }

    let is_legacy = metadata::version(&manifest)?.starts_with("legacy");
    let constants = manifest.get("constants").map(Constants::read).transpose()?;
    let package = &Package { root, is_legacy, constants: constants.unwrap_or_default(), settings };

    let source = if is_legacy { "a legacy ICPC package" } else { "an ICPC package" };
    let name = package.root.file_name().unwrap_or_default().to_string_lossy();
    let mut import = Import::new(source, name);
    if problem_type.is_scored {
        import.warn("scores: every case is judged pass or fail, and passes with any score");
    }
    metadata::read(&manifest, &package.root, &mut import)?;
    read_cases_and_check(package, &manifest, &problem_type, &mut import)?;

    let languages = metadata::allowed_languages(&manifest)?;
    import.warn_of_files("the rule that allows only these languages", &languages);
    let included = included::read(package, &languages, &mut import)?;
    submissions::read(package, &included, &mut import)?;

    warn_of_unused_parts(&package.root, &mut import)?;
    Ok(import)
}

/// The refusal of a package for what it `does`.
fn cannot_judge(does: impl std::fmt::Display) -> Error {
    Error::new(format!("gavel cannot judge this package, which {does}"))
}

fn read_manifest(root: &Path) -> Result<Yaml> {
    let path = root.join(MANIFEST);
    if !path.canonicalize().is_ok_and(|real| real.starts_with(root)) {
        return Err(Error::new(format!("{MANIFEST} is a link that leads outside the package")));
    }
    contents::read_yaml(&path, MANIFEST)
}

fn read_cases_and_check(
    package: &Package,
    manifest: &Yaml,
    problem_type: &ProblemType,
    import: &mut Import,
) -> Result<()> {
    let given = manifest.get("validator_flags").or(manifest.get("output_validator_args"));
    let for_all = given.map(Yaml::words).transpose()?.unwrap_or_default();
    let with_own = |own: &[String]| [&for_all, own].concat();

    if let Some(role) = validator_role(package, problem_type) {
        validator::read(package, role, import)?;
        import.draft.arguments = data::read(package, |own| Ok(with_own(own)), import)?;
    } else {
        if let Some(given) = given {
            Comparison::parse(&for_all).map_err(|error| error.at(given.place()))?;
        }
        let comparison = data::read(package, |own| Comparison::parse(&with_own(own)), import)?;
        comparison.apply(&mut import.draft);
    }
    Ok(())
}

/// What the package's own output validator does, or `None` if it uses the default one.
fn validator_role(package: &Package, problem_type: &ProblemType) -> Option<Role> {
    if problem_type.is_interactive {
        return Some(Role::Interactor);
    }
    let is_implied = !package.is_legacy && validator::find_folder(&package.root).is_some();
    (problem_type.has_custom_validator || is_implied).then_some(Role::Checker)
}

fn warn_of_unused_parts(root: &Path, import: &mut Import) -> Result<()> {
    let mut used = vec![MANIFEST, "data", "submissions", included::FOLDER];
    if import.draft.helper.is_some() {
        used.extend(validator::find_folder(root));
    }

    let mut unused = Vec::new();
    for entry in root.read_dir().on("read", root)?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if !used.contains(&name.as_str()) && !name.starts_with('.') {
            unused.push(name);
        }
    }

    unused.sort();
    import.warn_of_files("parts that gavel has no use for", &unused);
    Ok(())
}
