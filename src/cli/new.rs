//! `gavel new`

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::console::Console;
use super::start::open_workspace;
use super::variant::{NewFile, NewVariant};
use super::{completions, editor};
use crate::base::{Result, files, text};
use crate::language::{BUILT_IN, Language, StubRequest};
use crate::model::{Kind, Signature};
use crate::workspace::draft::Draft;
use crate::workspace::names::check_name;
use crate::workspace::{Workspace, manifest};

/// To `new`, a shorter word is the name of a new problem, even if another has it as a part.
pub const SHORTEST_PART: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// The problem, which is made if it is not there
    #[arg(add = completions::problems())]
    problem: String,
    /// The variant to add
    variant: Option<String>,
    #[arg(long, value_parser = language_parser(), ignore_case = true)]
    #[arg(help = format!("The variant's language [default: by its extension, else that of gavel.toml, else {}]", BUILT_IN[0].key()))]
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
    let new_files = plan(args, &workspace, start)?;

    // Nothing is made unless everything can be.
    for file in &new_files {
        if workspace.root.join(&file.path).symlink_metadata().is_ok() {
            return Err(files::already_exists(file.path.as_ref()));
        }
    }

    for file in new_files {
        console.say(&format!("made {}", file.create(&workspace)?));
    }
    editor::keep_current(&workspace)
}

/// A part of a name means the problem that has it only where a variant is all that is asked for.
fn problem_name(args: &Args, workspace: &Workspace, start: &Path) -> Result<String> {
    if let Some(named) = workspace.resolve_exactly(&args.problem, start) {
        return Ok(named.problem);
    }

    let given = &args.problem;
    let is_telling = given.len() >= SHORTEST_PART || given.parse::<u32>().is_ok();
    let may_be_part = is_telling && args.variant().is_some() && args.signature.is_none();
    if may_be_part && !workspace.candidates(given, &workspace.problem_names()?).is_empty() {
        let help = format!(
            "type more of its name, or make it with `gavel new {}`",
            text::shell_word(given)
        );
        return Ok(workspace.resolve(given, start).map_err(|error| error.help(help))?.problem);
    }
    Ok(check_name(given)?.to_owned())
}

fn plan(args: &Args, workspace: &Workspace, start: &Path) -> Result<Vec<NewFile>> {
    let name = problem_name(args, workspace, start)?;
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
        new_files.push(NewFile {
            path: manifest,
            content: Draft::template(signature.clone()).into_bytes(),
        });
        signature.map_or(Kind::Stdio, Kind::Call)
    };

    if let Some(variant) = args.variant() {
        let variant = NewVariant {
            problem: &name,
            kind: &kind,
            name: check_name(variant)?,
            language: args.lang,
            site_form: args.site,
        };
        new_files.push(variant.file(workspace)?);
    }
    Ok(new_files)
}

fn has_signature(kind: &Kind, signature: &Signature) -> bool {
    matches!(kind, Kind::Call(own) if own.to_string() == signature.to_string())
}
