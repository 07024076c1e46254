//! `gavel import`

use std::path::{Path, PathBuf};

use super::console::Console;
use super::start::{from_start, open_workspace};
use crate::base::Result;
use crate::import::{self, Import, Request};
use crate::model::Signature;
use crate::report;
use crate::workspace::Workspace;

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
    if let Some(saved) = console.report_if_error(None, import::save(workspace, &import, name)) {
        console.print(&report::import::human(&import, &saved));
    }
}
