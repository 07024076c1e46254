//! The crates that `gavel.toml` names, built once by cargo.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use super::joined;
use crate::base::{Context, Result};
use crate::build::cache::{BuildFolders, Key};
use crate::build::tools::Tool;
use crate::build::{Builder, Built, prerequisites, write};

/// A line for each crate that solutions can name: `name=file`.
const EXTERNS: &str = "externs";

/// What rustc needs to find the crates.
pub fn flags(builder: &Builder, rustc: &Tool) -> Result<Vec<OsString>> {
    let crates = &builder.workspace.settings.crates;
    if crates.is_empty() {
        return Ok(Vec::new());
    }
    let key = Key::new("crates").with(&rustc.identity).with_all(crates);
    let folder = builder
        .shared("the list of `crates` in gavel.toml", &key, |site| build(builder, rustc, site))?;
    let externs = fs::read_to_string(folder.join(EXTERNS)).on("read", &folder)?;
    let externs = externs.lines().filter_map(|line| line.split_once('='));
    let externs =
        externs.map(|(name, file)| joined(&format!("--extern={name}="), &folder.join(file)));
    Ok(externs.chain([joined("-Ldependency=", &folder)]).collect())
}

fn build(builder: &Builder, rustc: &Tool, site: &BuildFolders) -> Built<Vec<PathBuf>> {
    let settings = &builder.workspace.settings;
    let manifest = site.work.join("Cargo.toml");
    let package =
        "[package]\nname = \"gavel-crates\"\nedition = \"2024\"\n[workspace]\n[dependencies]";
    write(&manifest, format!("{package}\n{}\n", settings.crates.join("\n")))?;
    write(&site.work.join("src/lib.rs"), "")?;
    let tool = builder.tool("the build tool", &["cargo"], "no `crates`")?;
    let cargo = |arguments: &[&str]| -> Built<Vec<Json>> {
        let command =
            (tool.command().args(arguments).arg("--quiet").arg("--manifest-path").arg(&manifest))
                .env(joined("RUSTC=", &rustc.path))
                .env(joined("CARGO_TARGET_DIR=", &site.work.join("target")))
                .in_folder(builder.root());
        let finished = builder.compile_within(command, site, 20 * settings.build_time)?;
        let lines = finished.output.slice(0, u64::MAX).context("read cargo's output")?;
        Ok(lines
            .split(|&byte| byte == b'\n')
            .filter_map(|line| serde_json::from_slice(line).ok())
            .collect())
    };
    let metadata = cargo(&["metadata", "--format-version=1"])?.pop().unwrap_or_default();
    let mut artifacts = cargo(&["build", "--release", "--message-format=json-render-diagnostics"])?;
    // A crate that a macro uses too is built twice, and the optimised one is ours.
    artifacts.sort_by_key(|artifact| artifact["profile"]["opt_level"] == "0");

    let graph = &metadata["resolve"];
    let root =
        items(&graph["nodes"]).find(|node| node["id"] == graph["root"]).unwrap_or(&Json::Null);
    let mut wanted: Vec<&Json> = items(&root["deps"]).collect();
    let (mut externs, mut includes) = (String::new(), Vec::new());
    for artifact in &artifacts {
        for file in items(&artifact["filenames"]).filter_map(Json::as_str).map(Path::new) {
            let (Some(name), Some(kind)) = (file.file_name(), file.extension()) else { continue };
            if artifact["package_id"] == graph["root"] {
                includes.extend(prerequisites(&file.with_extension("d")).unwrap_or_default());
                continue;
            }
            fs::copy(file, site.out.join(name)).on("copy", file)?;
            let is_it = |dependency: &mut &Json| {
                dependency["pkg"] == artifact["package_id"] && (kind == "rlib" || kind == "so")
            };
            for dependency in wanted.extract_if(.., is_it) {
                externs += &format!(
                    "{}={}\n",
                    dependency["name"].as_str().unwrap_or_default(),
                    name.display()
                );
            }
        }
    }
    write(&site.out.join(EXTERNS), externs)?;
    // Crates in the user's own folders can change, so their files count as included.
    let local = items(&metadata["packages"]).filter(|package| package["source"].is_null());
    includes
        .extend(local.filter_map(|package| package["manifest_path"].as_str()).map(PathBuf::from));
    includes.retain(|file| !file.starts_with(&site.work) && file.is_file());
    Ok(includes)
}

fn items(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().into_iter().flatten()
}
