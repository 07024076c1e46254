//! `gavel new`

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::console::Console;
use super::start::open_workspace;
use crate::base::{Error, Result, files, text};
use crate::language::{self, BUILT_IN, Language, StubRequest};
use crate::model::{Kind, Signature};
use crate::workspace::draft::Draft;
use crate::workspace::names::check_name;
use crate::workspace::{Workspace, manifest};

#[derive(clap::Args)]
pub struct Args {
    /// The problem, which is made if it is not there
    problem: String,
    /// The variant to add
    variant: Option<String>,
    #[arg(long, value_parser = language_parser(), ignore_case = true)]
    #[arg(help = format!("The variant's language [default: by its extension, else {}]", BUILT_IN[0].key()))]
    lang: Option<&'static dyn Language>,
    /// Write the variant in LeetCode's form, not as a Solver
    #[arg(long)]
    site: bool,
    /// A new problem's Rust stub; without one it is a stdin/stdout problem
    #[arg(long, value_name = "TEXT")]
    signature: Option<String>,
}

/// Takes the key of any language that has a stub.
fn language_parser() -> impl TypedValueParser<Value = &'static dyn Language> {
    let has_stub = |language: &&&dyn Language| {
        language.stub(&StubRequest { kind: &Kind::Stdio, name: "", site_form: false }).is_some()
    };
    let keys = BUILT_IN.iter().filter(has_stub).map(|language| language.key());
    PossibleValuesParser::new(keys).try_map(|key| {
        let found = BUILT_IN.iter().find(|language| language.key().eq_ignore_ascii_case(&key));
        found.copied().ok_or("there is no such language")
    })
}

/// A file that is about to be made.
struct NewFile {
    /// From the workspace's root.
    path: String,
    text: String,
}

impl Args {
    /// The variant to add. An option that is about one asks for one, even if it is not named.
    fn variant(&self) -> Option<&str> {
        match &self.variant {
            Some(variant) => Some(variant),
            None if self.lang.is_some() || self.site => Some("solution"),
            None => None,
        }
    }
}

pub fn new(args: &Args, start: &Path, console: &Console) -> Result<()> {
    let workspace = open_workspace(start)?;
    let new_files = plan(args, &workspace)?;

    // Nothing is made unless everything can be.
    for file in &new_files {
        if workspace.root.join(&file.path).symlink_metadata().is_ok() {
            return Err(files::already_exists(file.path.as_ref()));
        }
    }

    for file in &new_files {
        files::create(&workspace.root.join(&file.path), file.text.as_bytes())?;
        console.say(&format!("made {}", file.path));
    }
    Ok(())
}

fn plan(args: &Args, workspace: &Workspace) -> Result<Vec<NewFile>> {
    let name = match workspace.resolve(&args.problem) {
        Ok(name) => name,
        Err(_) => check_name(&args.problem)?.to_owned(),
    };
    let signature = args.signature.as_deref().map(Signature::parse).transpose()?;
    let folder = format!("cases/{name}");
    let manifest = format!("{folder}/{}", manifest::FILE);

    let mut new_files = Vec::new();
    let kind = if workspace.root.join(&manifest).exists() {
        let kind = workspace.load_folder(&name)?.manifest.kind;
        let exists = files::already_exists(manifest.as_ref());
        if signature.is_some_and(|signature| !has_signature(&kind, &signature)) {
            return Err(exists.help("leave out --signature, or edit that file"));
        }
        if args.variant().is_none() {
            return Err(exists.help("to add a variant, name it too: `gavel new PROBLEM VARIANT`"));
        }
        kind
    } else {
        new_files.push(NewFile { path: manifest, text: Draft::template(signature.clone()) });
        signature.map_or(Kind::Stdio, Kind::Call)
    };

    if let Some(variant) = args.variant() {
        new_files.push(stub(args, workspace, &name, check_name(variant)?, &kind)?);
    }
    Ok(new_files)
}

fn has_signature(kind: &Kind, signature: &Signature) -> bool {
    matches!(kind, Kind::Call(own) if own.to_string() == signature.to_string())
}

fn stub(
    args: &Args,
    workspace: &Workspace,
    problem: &str,
    variant: &str,
    kind: &Kind,
) -> Result<NewFile> {
    let no_stub = || {
        let help = if kind.is_call() {
            let with_workers = BUILT_IN.iter().filter(|language| language.worker().is_some());
            let names: Vec<&str> = with_workers.map(|language| language.name()).collect();
            format!("solve a function problem in {}", text::or_list(&names))
        } else if language::of(&workspace.settings, variant).is_none() {
            "add its language to gavel.toml, and make the file yourself".to_owned()
        } else {
            "make the file yourself; nothing registers it".to_owned()
        };
        Error::new(format!("there is no stub for the language of `{variant}`")).help(help)
    };

    // What follows a dot is taken for an extension only if it is all letters, unlike the end of `v1.2`.
    let (stem, extension) = variant.rsplit_once('.').unzip();
    let by_extension = language::of(&workspace.settings, variant);
    if by_extension.is_none() && extension.is_some_and(|it| it.chars().all(char::is_alphabetic)) {
        return Err(no_stub());
    }

    let language = by_extension.or(args.lang).unwrap_or(BUILT_IN[0]);
    let (name, file) = match (by_extension, stem) {
        (Some(_), Some(stem)) => (stem, variant.to_owned()),
        _ => (variant, format!("{variant}.{}", language.extensions()[0])),
    };
    let text =
        language.stub(&StubRequest { kind, name, site_form: args.site }).ok_or_else(no_stub)?;

    if args.lang.is_some_and(|asked| asked.key() != language.key()) {
        return Err(Error::new(format!("the extension of `{variant}` is not that of --lang"))
            .help("leave one out"));
    }
    Ok(NewFile { path: format!("solutions/{problem}/{file}"), text })
}
