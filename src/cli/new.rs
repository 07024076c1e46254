//! `gavel new`

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::console::Console;
use crate::base::{Error, Result, files};
use crate::language::{self, BUILT_IN, Language, StubRequest};
use crate::model::{Kind, Signature};
use crate::workspace::draft::Draft;
use crate::workspace::names::check_name;
use crate::workspace::{Workspace, cases, manifest};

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

pub fn new(args: &Args, start: &Path, console: &Console) -> Result<()> {
    let workspace = super::open(start)?;
    let known = workspace.resolve(&args.problem).ok();
    let name = known.as_deref().map_or_else(|| check_name(&args.problem), Ok)?;
    let (folder, given) =
        (format!("cases/{name}"), args.signature.as_deref().map(Signature::parse).transpose()?);
    let manifest = format!("{folder}/{}", manifest::FILE);
    let variant =
        args.variant.as_deref().or((args.lang.is_some() || args.site).then_some("solution"));
    let mut made = Vec::new();
    let kind = if workspace.root.join(&manifest).exists() {
        let kind = cases::load(&workspace.root.join(&folder), &folder)?.manifest.kind;
        let differs = given.is_some_and(
            |given| !matches!(&kind, Kind::Call(own) if own.to_string() == given.to_string()),
        );
        if variant.is_none() || differs {
            let help = if differs {
                "leave out --signature, or edit that file"
            } else {
                "to add a variant, name it too: `gavel new PROBLEM VARIANT`"
            };
            return Err(files::already_exists(manifest.as_ref()).help(help));
        }
        kind
    } else {
        made.push((manifest, Draft::template(given.clone())));
        given.map_or(Kind::Stdio, Kind::Call)
    };
    if let Some(variant) = variant {
        let (file, text) = stub(args, &workspace, check_name(variant)?, &kind)?;
        made.push((format!("solutions/{name}/{file}"), text));
    }
    if let Some((taken, _)) =
        made.iter().find(|(path, _)| workspace.root.join(path).symlink_metadata().is_ok())
    {
        return Err(files::already_exists(taken.as_ref()));
    }
    for (path, text) in made {
        files::create(&workspace.root.join(&path), text.as_bytes())?;
        console.say(&format!("made {path}"));
    }
    Ok(())
}

/// The variant's file name and text.
fn stub(
    args: &Args,
    workspace: &Workspace,
    variant: &str,
    kind: &Kind,
) -> Result<(String, String)> {
    let no_stub = || {
        Error::new(format!("there is no stub for the language of `{variant}`"))
            .help("make the file yourself; nothing registers it")
    };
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
    Ok((file, text))
}
