//! `gavel import`

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::console::Console;
use super::editor;
use super::new::SHORTEST_PART;
use super::start::{from_start, open_workspace};
use super::variant::NewVariant;
use crate::base::{Result, text};
use crate::import::{self, Import, Request};
use crate::model::Signature;
use crate::report;
use crate::workspace::{Address, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// A statement, a folder of .in and .out files, an ICPC package, or Competitive Companion's JSON; - reads stdin
    source: PathBuf,
    /// The problem's name [default: from its title]
    #[arg(long, value_name = "PROBLEM")]
    name: Option<String>,
    /// The Rust stub, where the statement's own should not be guessed
    #[arg(long, value_name = "TEXT")]
    signature: Option<String>,
}

pub fn import(args: &Args, start: &Path, console: &Console) -> Result<()> {
    let workspace = &open_workspace(start)?;
    let name = args.name.as_deref();
    let request = Request {
        workspace,
        name,
        signature: args.signature.as_deref().map(Signature::parse).transpose()?,
    };

    let is_stdin = args.source == Path::new("-");
    let source = if is_stdin { None } else { Some(from_start(start, &args.source)) };
    for import in import::read(source.as_deref(), &request)? {
        save(workspace, import, name, console);
    }
    Ok(())
}

/// Saves one problem, and says what came of it.
pub fn save(workspace: &Workspace, import: Result<Import>, name: Option<&str>, console: &Console) {
    let Some(import) = console.report_if_error(None, import) else { return };
    let Some(saved) = console.report_if_error(None, import::save(workspace, &import, name)) else {
        return;
    };
    console.print(&report::import::human(&import, &saved));

    if saved.is_new && workspace.variant_names(&saved.name).is_empty() {
        let first = NewVariant::first(workspace, &saved.name, &import.draft.kind());
        let made = first.and_then(|first| first.map(|file| file.create(workspace)).transpose());
        if let Some(Some(path)) = console.report_if_error(None, made) {
            console.say(&format!("  made {path}"));
        }
    }
    console.report_if_error(None, editor::keep_current(workspace));

    let problem = text::shell_word(&short_name(workspace, &saved.name));
    console.print(&report::import::next(&if import.is_interactive && saved.is_new {
        "gavel help contest".to_owned()
    } else if workspace.variant_names(&saved.name).is_empty() {
        format!("gavel new {problem} VARIANT")
    } else {
        format!("gavel run {problem}")
    }));
}

/// For a long name, its number on the site or one of its words, if that means no other problem.
fn short_name(workspace: &Workspace, name: &str) -> String {
    const SHORT: RangeInclusive<usize> = SHORTEST_PART..=10;
    if name.len() <= *SHORT.end() {
        return name.to_owned();
    }

    let origin = workspace.origin(name);
    let number = origin.number.or_else(|| Address::new(&origin.url?).number);
    let mut words: Vec<&str> = name.rsplit('-').collect();
    words.sort_by_key(|word| word.len() <= SHORTEST_PART);

    let names = workspace.problem_names().unwrap_or_default();
    let means_it =
        |part: &&str| SHORT.contains(&part.len()) && workspace.candidates(part, &names) == [name];
    number.as_deref().into_iter().chain(words).find(means_it).unwrap_or(name).to_owned()
}
