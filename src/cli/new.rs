//! `gavel new`

use std::path::Path;

use super::console::Console;
use crate::base::{Error, Result, files};
use crate::language::stub;
use crate::model::{Kind, Signature};
use crate::workspace::draft::Draft;
use crate::workspace::names::check_name;
use crate::workspace::{Language, Workspace, cases, manifest};

#[derive(clap::Args)]
pub struct Args {
    /// The problem, which is made if it is not there
    problem: String,
    /// The variant to add
    variant: Option<String>,
    /// The variant's language [default: by its extension, else rust]
    #[arg(long, value_enum, ignore_case = true)]
    lang: Option<Lang>,
    /// Write Rust in LeetCode's form, not as a Solver
    #[arg(long)]
    site: bool,
    /// A new problem's Rust stub; without one it is a stdin/stdout problem
    #[arg(long, value_name = "TEXT")]
    signature: Option<String>,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
enum Lang {
    Rust,
    Python,
    Cpp,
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
    let signature = match kind {
        Kind::Call(signature) => Some(signature),
        _ => None,
    };
    let has_extension =
        variant.rsplit_once('.').is_some_and(|(_, last)| last.chars().all(char::is_alphabetic));
    let by_extension = match workspace.settings.language_of(variant) {
        Some(Language::Rust) => Some(Lang::Rust),
        Some(Language::Python) => Some(Lang::Python),
        Some(Language::Cpp) => Some(Lang::Cpp),
        None if !has_extension => None,
        _ => {
            return Err(Error::new(format!("there is no stub for the language of `{variant}`"))
                .help("make the file yourself; nothing registers it"));
        }
    };
    let lang = args.lang.or(by_extension).unwrap_or(Lang::Rust);
    let (extension, text) = match lang {
        _ if by_extension.is_some_and(|other| other != lang) => {
            return Err(Error::new(format!("the extension of `{variant}` is not that of --lang"))
                .help("leave one out"));
        }
        Lang::Rust => (".rs", stub::rust(signature, variant.trim_end_matches(".rs"), args.site)),
        Lang::Python => (".py", stub::python(signature)),
        Lang::Cpp => (".cpp", stub::cpp(signature)),
    };
    Ok((format!("{variant}{}", if by_extension.is_some() { "" } else { extension }), text))
}
