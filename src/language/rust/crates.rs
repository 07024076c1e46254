//! The crates that `gavel.toml` names, built once by cargo.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use super::rustc::{self, joined};
use crate::base::{Context, Result};
use crate::build::cache::{BuildFolders, Key};
use crate::build::tools::Tool;
use crate::build::{BuildFailure, Builder, Built, Inputs, prerequisites, write};
use crate::process::{Command, Grant, Permit};

/// A line for each crate that solutions can name: `name=file`.
const EXTERNS: &str = "externs";
const MANIFEST_START: &str =
    "[package]\nname = \"gavel-crates\"\nedition = \"2024\"\n[workspace]\n[dependencies]";

/// The user's settings for cargo are meant for other projects. They may ask for another target or
/// for what a variant cannot link to, so all that shapes the code is set here.
const BUILD: &str = "build --release --target=host-tuple --message-format=json-render-diagnostics";
const PINNED_SETTINGS: [&str; 6] = [
    "CARGO_ENCODED_RUSTFLAGS=",
    "CARGO_PROFILE_RELEASE_PANIC=unwind",
    "CARGO_PROFILE_RELEASE_LTO=false",
    "CARGO_PROFILE_RELEASE_OPT_LEVEL=3",
    "CARGO_PROFILE_RELEASE_DEBUG_ASSERTIONS=false",
    "CARGO_PROFILE_RELEASE_OVERFLOW_CHECKS=false",
];

const NO_DOWNLOADS: &str = "note: nothing is downloaded in the sandbox; \
                            first run a Rust variant that you trust without it";

/// What rustc needs to find the `crates`, which are lines for cargo's `[dependencies]`.
pub fn flags(builder: &Builder, rustc: &Tool, crates: &[String]) -> Result<Vec<OsString>> {
    if crates.is_empty() {
        return Ok(Vec::new());
    }

    let key = Key::new("crates").with(&rustc.identity).with_all(crates);
    let folder = builder.shared("the list of `crates` in gavel.toml", &key, |folders| {
        build(builder, rustc, crates, folders)
    })?;

    let externs = fs::read_to_string(folder.join(EXTERNS)).on("read", &folder)?;
    let externs = externs.lines().filter_map(|line| line.split_once('='));
    let externs =
        externs.map(|(name, file)| joined(&format!("--extern={name}="), &folder.join(file)));
    Ok(externs.chain([joined("-Ldependency=", &folder)]).collect())
}

/// Builds an empty package that depends on the crates, and keeps what cargo made of them.
fn build(
    builder: &Builder,
    rustc: &Tool,
    crates: &[String],
    folders: &BuildFolders,
) -> Built<Inputs> {
    write(&folders.work.join("Cargo.toml"), format!("{MANIFEST_START}\n{}\n", crates.join("\n")))?;
    write(&folders.work.join("src/lib.rs"), "")?;

    let cargo = |arguments: &str, grants| run_cargo(builder, rustc, folders, arguments, grants);
    let listed = cargo("metadata --format-version=1", vec![Grant::Everything]);
    let metadata = match listed {
        Err(BuildFailure::Rejected(message)) if builder.is_confined() => {
            return Err(BuildFailure::Rejected(format!("{message}\n{NO_DOWNLOADS}")));
        }
        listed => listed?.pop().unwrap_or_default(),
    };

    let mut artifacts = cargo(BUILD, grants(builder, rustc, &metadata))?;
    // A crate that a macro uses too is built twice, and the optimised one is ours.
    artifacts.sort_by_key(|artifact| artifact["profile"]["opt_level"] == "0");

    let root = &metadata["resolve"]["root"];
    let (own, dependencies): (Vec<_>, Vec<_>) =
        artifacts.iter().partition(|artifact| artifact["package_id"] == *root);
    keep(&dependencies, &metadata["resolve"], &folders.out)?;

    // Crates in the user's own folders can change, so their files count as included.
    let mut includes = Vec::new();
    for file in own.into_iter().flat_map(files) {
        includes.extend(prerequisites(&file.with_extension("d")).unwrap_or_default());
    }
    let local = items(&metadata["packages"]).filter(|package| package["source"].is_null());
    includes
        .extend(local.filter_map(|package| package["manifest_path"].as_str()).map(PathBuf::from));
    includes.retain(|file| !file.starts_with(&folders.work) && file.is_file());

    let mut inputs = Inputs::from(includes);
    for folder in config_folders(builder.root()) {
        for name in ["config.toml", "config"] {
            inputs.add_sought(builder.root(), &folder.join(name));
        }
    }
    Ok(inputs)
}

/// What cargo needs in a sandbox to build the packages that `metadata` lists.
fn grants(builder: &Builder, rustc: &Tool, metadata: &Json) -> Vec<Grant> {
    let manifests =
        items(&metadata["packages"]).filter_map(|package| package["manifest_path"].as_str());
    let mut folders: Vec<PathBuf> =
        manifests.filter_map(|it| Some(Path::new(it).parent()?.to_owned())).collect();
    for folder in config_folders(builder.root()) {
        folders.extend(
            ["config.toml", "config", "registry", "git"]
                .map(|name| builder.root().join(&folder).join(name)),
        );
    }

    let mut grants: Vec<Grant> = folders.into_iter().map(Grant::Library).collect();
    grants.extend(rustc::linker(builder));
    // Build scripts must be made executable.
    grants.extend([rustc.grant(), Grant::Exactly(Permit::Modes)]);
    grants
}

fn cargo_home() -> PathBuf {
    let usual = || std::env::home_dir().unwrap_or_default().join(".cargo");
    std::env::var_os("CARGO_HOME").map_or_else(usual, PathBuf::from)
}

/// Where cargo looks for its settings, which say where crates come from.
fn config_folders(root: &Path) -> Vec<PathBuf> {
    // From the root, so that workspaces which share the build each have their own looked at.
    let above = (0..root.ancestors().count()).map(|levels| "../".repeat(levels) + ".cargo");
    above.map(PathBuf::from).chain([cargo_home()]).collect()
}

/// The lines of JSON that cargo prints.
fn run_cargo(
    builder: &Builder,
    rustc: &Tool,
    folders: &BuildFolders,
    arguments: &str,
    grants: Vec<Grant>,
) -> Built<Vec<Json>> {
    // A version manager's stand-in could not find its way in a sandbox.
    let beside = builder.installed(&rustc.path.with_file_name("cargo").to_string_lossy());
    let cargo = match beside.filter(|_| builder.is_confined()) {
        Some(cargo) => cargo,
        None => builder.tool("the build tool", &["cargo"], "no `crates`")?,
    };
    let command = (cargo.command().args(arguments.split(' ')))
        .args(["--quiet", "--manifest-path"])
        .arg(folders.work.join("Cargo.toml"))
        .env(joined("RUSTC=", &rustc.path))
        .env(joined("CARGO_TARGET_DIR=", &folders.work.join("target")))
        .env(joined("CARGO_HOME=", &cargo_home()))
        .args(builder.is_confined().then_some("--offline"))
        .grant(grants)
        .in_folder(builder.root());
    let command = PINNED_SETTINGS.iter().fold(command, Command::env);
    let finished =
        builder.compile_within(command, folders, 20 * builder.workspace.settings.build_time)?;

    let output = finished.output.read().context("read cargo's output")?;
    let lines = output.split(|&byte| byte == b'\n');
    Ok(lines.filter_map(|line| serde_json::from_slice(line).ok()).collect())
}

/// Copies the artifacts' files to `out`, and lists in [`EXTERNS`] those of the direct dependencies.
fn keep(artifacts: &[&Json], graph: &Json, out: &Path) -> Result<()> {
    let root = items(&graph["nodes"]).find(|node| node["id"] == graph["root"]);
    let mut unlisted: Vec<&Json> = items(&root.unwrap_or(&Json::Null)["deps"]).collect();

    let mut externs = String::new();
    for artifact in artifacts {
        for file in files(artifact) {
            let (Some(name), Some(extension)) = (file.file_name(), file.extension()) else {
                continue;
            };
            fs::copy(file, out.join(name)).on("copy", file)?;
            if extension != "rlib" && extension != std::env::consts::DLL_EXTENSION {
                continue;
            }

            for dependency in unlisted.extract_if(.., |one| one["pkg"] == artifact["package_id"]) {
                let crate_name = dependency["name"].as_str().unwrap_or_default();
                externs += &format!("{crate_name}={}\n", name.display());
            }
        }
    }
    write(&out.join(EXTERNS), externs)
}

fn files(artifact: &Json) -> impl Iterator<Item = &Path> {
    items(&artifact["filenames"]).filter_map(Json::as_str).map(Path::new)
}

fn items(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().into_iter().flatten()
}
