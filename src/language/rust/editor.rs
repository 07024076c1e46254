//! A cargo package with a binary for each file, which rust-analyzer and `cargo check` can read.
//!
//! A program is its own binary. A function's file gets a root that supplies what the site would.

use super::glue::{NODE_NAMES, SITE_NAMES, site_node_types};
use super::rustc::RUNTIME;
use super::{KEY, items, supplied};
use crate::language::{EditorFiles, Project, ProjectFile};
use crate::model::Kind;
use crate::workspace::generated::Configuration;
use crate::workspace::toml_text::string;

const PACKAGE: &str = r#"[workspace]

[package]
name = "solutions"
edition = "2024"
autobins = false
autoexamples = false
autotests = false
autobenches = false
build = false

[lints.rust]
dead_code = "allow"
unexpected_cfgs = "allow"
"#;

/// How a root brings in a function's file.
#[derive(PartialEq)]
enum Form {
    /// As a module, since it takes no name from the site.
    Module,
    /// As text among the site's names.
    Included,
    /// Included text may not start with `//!` or `#![..]`. So it is a module, and the site's names are in the
    /// prelude, which takes an unstable feature.
    ModuleWithPrelude,
}

pub fn add(project: &Project, files: &mut EditorFiles) {
    for (name, text) in RUNTIME {
        files.add(&format!("rust/gavel/{name}"), text.replace("#[cfg(test)]\nmod tests;\n", ""));
    }
    let runtime = "[package]\nname = \"gavel\"\nedition = \"2024\"\n\n[lib]\npath = \"lib.rs\"\n";
    files.add("rust/gavel/Cargo.toml", runtime);

    let library = files.add("rust/lib.rs", "");
    let mut manifest = format!("{PACKAGE}\n[lib]\npath = {}\n\n[dependencies]\n", string(&library));
    manifest += &format!("gavel = {{ path = \"{}/rust/gavel\" }}\n", EditorFiles::FOLDER);
    for dependency in &project.workspace.settings.toolchain(KEY).dependencies {
        manifest += &format!("{dependency}\n");
    }

    let mut unstable = Vec::new();
    for file in project.files_in(KEY) {
        let name = crate_name(&file.path);
        let mut path = file.path.clone();
        if file.kind.is_call() {
            let form = form(file);
            path = files.add(&format!("rust/{name}.rs"), root(file, &form));
            unstable.extend((form == Form::ModuleWithPrelude).then(|| name.clone()));
        }
        manifest += &format!("\n[[bin]]\nname = \"{name}\"\npath = {}\n", string(&path));
    }

    let configuration = |path, text| Configuration { path, comment: "#", text, has_rival: false };
    files.configurations.push(configuration("Cargo.toml", manifest));
    if !unstable.is_empty() {
        let text = format!("[env]\nRUSTC_BOOTSTRAP = \"{}\"\n", unstable.join(","));
        files.configurations.push(configuration(".cargo/config.toml", text));
    }
}

/// The end of it keeps apart paths that differ only in their marks.
fn crate_name(path: &str) -> String {
    let plain: String =
        path.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).take(80).collect();
    format!("{}_{}", plain.to_lowercase(), &blake3::hash(path.as_bytes()).to_hex()[..6])
}

fn form(file: &ProjectFile) -> Form {
    let form = items::with_tokens(&file.text, |tokens| {
        let top_level = items::items(tokens.clone());
        let needs_site =
            !items::undefined(&tokens, &[&SITE_NAMES[..], &NODE_NAMES].concat()).is_empty();
        let has_inner_attribute = top_level.iter().any(|item| item.is_inner_attribute);

        // One that is still to be written gets the form that goes on working as it grows.
        match (needs_site, has_inner_attribute) {
            (true, true) => Form::ModuleWithPrelude,
            (false, true) => Form::Module,
            (false, false) if file.text.contains("gavel::") => Form::Module,
            _ if top_level.iter().any(|item| item.is("use super")) => Form::ModuleWithPrelude,
            _ => Form::Included,
        }
    });
    form.unwrap_or(Form::Included)
}

fn root(file: &ProjectFile, form: &Form) -> String {
    let path = format!("../../../{}", file.path);
    let nodes = if file.text.contains("gavel::") {
        "pub use gavel::{ListNode, TreeNode};\n"
    } else {
        site_node_types()
    };
    let own = match &file.kind {
        Kind::Call(signature) => supplied::code(&signature.plan()),
        Kind::Stdio | Kind::Interactive => String::new(),
    };
    let site = format!(
        "#[allow(unused, warnings)]\nmod gavel_site {{\n\
         pub use std::{{cell::RefCell, prelude::rust_2024::*, rc::Rc}};\npub struct Solution;\n{nodes}{own}}}\n"
    );

    let import = "#[allow(unused)]\nuse gavel_site::*;\n";
    let module = format!("#[path = {path:?}]\nmod variant;\n#[allow(unused)]\nuse variant::*;\n");
    match form {
        Form::Module => format!("#![no_main]\n{module}"),
        Form::Included => format!("#![no_main]\n{site}{import}include!({path:?});\n"),
        Form::ModuleWithPrelude => format!(
            "#![no_main]\n#![feature(prelude_import)]\n#![allow(internal_features)]\n\
             {site}#[prelude_import]\n{import}{import}{module}"
        ),
    }
}
