//! `gavel completions`. The script that it prints calls gavel back, to offer a workspace's own names.

use std::ffi::OsStr;
use std::path::Path;

use clap::Command;
use clap_complete::engine::{
    ArgValueCompleter, CompletionCandidate, PathCompleter, ValueCompleter,
};
use clap_complete::env::Shells;
use clap_complete::{CompleteEnv, Shell};

use super::console::Console;
use super::start::open_workspace;
use crate::base::{Context, Error, Result};
use crate::workspace::Workspace;

/// The script sets this when it calls gavel.
const VARIABLE: &str = "GAVEL_COMPLETE";

pub fn print_script(shell: Shell, console: &Console) -> Result<()> {
    let shells = Shells::builtins();
    let completer = shells.completer(&shell.to_string());
    let completer =
        completer.ok_or_else(|| Error::new(format!("there is no script for {shell}")))?;

    let mut script = Vec::new();
    let written = completer.write_registration(VARIABLE, "gavel", "gavel", "gavel", &mut script);
    written.context("write the script")?;
    console.print_raw(&String::from_utf8_lossy(&script));
    Ok(())
}

/// If the script has started gavel, prints the candidates and exits.
pub fn answer_shell(gavel: fn() -> Command) {
    CompleteEnv::with_factory(gavel).var(VARIABLE).complete();
}

pub fn problems() -> ArgValueCompleter {
    ArgValueCompleter::new(|typed: &OsStr| {
        let names = workspace().and_then(|workspace| workspace.problem_names().ok());
        candidates(typed, names.unwrap_or_default())
    })
}

/// Those of the problems that the line names so far, or else of all.
pub fn variants() -> ArgValueCompleter {
    ArgValueCompleter::new(|typed: &OsStr| {
        let Some(workspace) = workspace() else { return Vec::new() };
        let mut problems = named_problems(&workspace);
        if problems.is_empty() {
            problems = workspace.problem_names().unwrap_or_default();
        }
        candidates(typed, problems.iter().flat_map(|name| workspace.variant_names(name)).collect())
    })
}

/// The names that start as typed; failing those, paths; and failing those, the names that hold it.
fn candidates(typed: &OsStr, mut names: Vec<String>) -> Vec<CompletionCandidate> {
    names.sort();
    names.dedup();
    let text = typed.to_string_lossy();
    let matching = |matches: &dyn Fn(&str) -> bool| -> Vec<CompletionCandidate> {
        names.iter().filter(|name| matches(name)).map(CompletionCandidate::new).collect()
    };

    let mut found = matching(&|name| name.starts_with(&*text));
    if found.is_empty() {
        found = PathCompleter::any().complete(typed);
    }
    if found.is_empty() { matching(&|name| name.contains(&*text)) } else { found }
}

/// The words that have been typed, from `gavel` on.
fn line() -> Vec<String> {
    let words = std::env::args_os().skip_while(|word| word != "--").skip(1);
    words.map(|word| word.to_string_lossy().into_owned()).collect()
}

fn start() -> String {
    line().into_iter().skip_while(|word| word != "-C").nth(1).unwrap_or_else(|| ".".to_owned())
}

fn workspace() -> Option<Workspace> {
    open_workspace(Path::new(&start())).ok()
}

fn named_problems(workspace: &Workspace) -> Vec<String> {
    let (line, start) = (line(), start());
    let is_plain = |pair: &&[String]| pair.iter().all(|word| !word.starts_with('-'));
    let words = line.windows(2).skip(1).filter(is_plain).map(|pair| &pair[1]);
    words.filter_map(|word| Some(workspace.resolve(word, start.as_ref()).ok()?.problem)).collect()
}
