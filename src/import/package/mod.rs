//! An ICPC problem package, in the legacy or the 2025-09 format.

mod data;
mod submissions;
mod validator;
mod yaml;

use std::path::Path;

use super::imported::Import;
use crate::base::{Context, Error, Result, files};
use crate::workspace::{Role, Settings};
use yaml::{Yaml, YamlLimits, text_of};

pub const MANIFEST: &str = "problem.yaml";

/// The limits that the format gives a package that states none.
const USUAL_MEMORY_MB: f64 = 2048.0;
const USUAL_OUTPUT_MB: f64 = 8.0;

pub fn read(folder: &Path, settings: &Settings) -> Result<Import> {
    let root = folder.canonicalize().on("open", folder)?;
    let manifest = read_manifest(&root)?;
    let version = text_of(&manifest.problem_format_version);
    let is_legacy = matches!(version.as_str(), "" | "legacy" | "legacy-icpc");

    // The legacy format has some of these words under `validation`.
    let types = format!("{} {}", text_of(&manifest.r#type), text_of(&manifest.validation));
    refuse_unsupported(&types)?;

    let source = if is_legacy { "a legacy ICPC package" } else { "an ICPC package" };
    let mut import = Import::new(source, root.file_name().unwrap_or_default().to_string_lossy());
    if types.contains("scor") {
        import.warn("scores: every case is judged pass or fail");
    }
    import.draft.title = Some(text_of(&manifest.name)).filter(|title| !title.is_empty());
    read_limits(&root, &manifest.limits.unwrap_or_default(), &mut import);

    let group_flags = data::read(&root, &mut import)?;
    let flags = format!("{} {group_flags}", text_of(&manifest.output_validator_args));
    match validator_role(&root, &types, is_legacy) {
        Some(role) => validator::read_custom(&root, role, flags.trim(), settings, &mut import)?,
        None => validator::apply_default(flags.trim(), &mut import),
    }

    submissions::read(&root, is_legacy, settings, &mut import)?;
    warn_of_unused_parts(&root, &mut import)?;
    Ok(import)
}

fn read_manifest(root: &Path) -> Result<Yaml> {
    let path = root.join(MANIFEST);
    if !path.canonicalize().is_ok_and(|real| real.starts_with(root)) {
        return Err(Error::new(format!("{MANIFEST} is a link that leads outside the package")));
    }
    Yaml::read(&path, MANIFEST)
}

fn refuse_unsupported(types: &str) -> Result<()> {
    for unsupported in ["multi-pass", "submit-answer"] {
        if types.contains(unsupported) {
            let message =
                format!("this package is a {unsupported} problem, which gavel cannot judge");
            return Err(Error::new(message));
        }
    }
    Ok(())
}

fn read_limits(root: &Path, limits: &YamlLimits, import: &mut Import) {
    import.draft.seconds = limits.time_limit.or_else(|| read_time_limit_file(root));
    if import.draft.seconds.is_none() {
        import.guess("the package has no time limit, so gavel's 2 s applies");
    }

    import.draft.memory_mb = Some(limits.memory.unwrap_or(USUAL_MEMORY_MB));
    if limits.memory.is_none() {
        import.guess("the package has no memory limit, so it has the format's usual 2048 MB");
    }

    import.draft.output_mb = Some(limits.output.unwrap_or(USUAL_OUTPUT_MB));
}

/// Some packages keep their limit, in seconds, in a file of its own.
fn read_time_limit_file(root: &Path) -> Option<f64> {
    const LARGEST: u64 = 100;
    files::read_text(&root.join(".timelimit"), "", LARGEST).ok()?.trim().parse().ok()
}

/// What the package's own output validator does, or `None` if it uses the default one.
fn validator_role(root: &Path, types: &str, is_legacy: bool) -> Option<Role> {
    let is_interactive = types.contains("interactive");
    let is_custom = if is_legacy {
        types.contains("custom")
    } else {
        is_interactive || validator::find_folder(root).is_some()
    };
    is_custom.then_some(if is_interactive { Role::Interactor } else { Role::Checker })
}

fn warn_of_unused_parts(root: &Path, import: &mut Import) -> Result<()> {
    let mut used = vec![MANIFEST, "data", "submissions"];
    if import.draft.helper.is_some() {
        used.extend(validator::FOLDERS);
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
