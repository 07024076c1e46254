//! Makes ordinary problems out of statements, folders of tests, ICPC packages and Competitive
//! Companion's JSON. Each reader gives an [`Import`]; only `save` writes.

mod companion;
mod folder;
pub mod http;
mod package;
mod save;
pub mod statement;

use std::path::Path;

pub use companion::read as read_companion;
pub use save::{Saved, save};

use crate::base::units::MIB;
use crate::base::{Blob, Error, Result, files};
use crate::model::Signature;
use crate::workspace::draft::Draft;
use crate::workspace::{Case, Workspace};

/// The limit for a statement or a JSON file.
pub const LARGEST: u64 = 16 * MIB;

#[derive(Default)]
pub struct Import {
    /// What it was found to be, like "an ICPC package".
    pub kind: &'static str,
    /// What to name the problem after, unless the user names it.
    pub label: String,
    pub draft: Draft,
    /// Cases in memory go into a TOML file, and cases in files are copied under their names.
    pub cases: Vec<Case>,
    /// More files for the problem's folder, and variants, each by the name that it will have.
    pub helpers: Vec<(String, Blob)>,
    pub solutions: Vec<(String, Blob)>,
    pub guesses: Vec<String>,
    /// What could not be read, or was left out.
    pub gaps: Vec<String>,
}

pub struct Request<'a> {
    pub workspace: &'a Workspace,
    pub name: Option<&'a str>,
    pub signature: Option<Signature>,
}

/// Reads a file or a folder, or standard input for `None`. A contest gives several problems, and
/// each can be refused on its own.
pub fn read(source: Option<&Path>, request: &Request) -> Result<Vec<Result<Import>>> {
    let is_manifest = |path: &&Path| path.file_name().is_some_and(|name| name == package::MANIFEST);
    let source = source
        .filter(is_manifest)
        .and_then(Path::parent)
        .map(|folder| if folder == "" { ".".as_ref() } else { folder })
        .or(source);
    let imports = match source {
        Some(path) if path.is_dir() && path.join(package::MANIFEST).exists() => {
            vec![package::read(path, &request.workspace.settings)]
        }
        Some(path) if path.is_dir() => vec![folder::read(path)],
        _ => {
            let name = source.map_or("the standard input".into(), Path::to_string_lossy);
            let text = match source {
                Some(path) => files::read_text(path, &name, LARGEST)?,
                None => files::read_text_from(std::io::stdin(), &name, LARGEST)?,
            };
            if !companion::looks_like(&text) {
                let stem = source.and_then(Path::file_stem).unwrap_or_default().to_string_lossy();
                return Ok(vec![
                    statement::read(&text, &stem, request).map_err(|error| error.within(&name)),
                ]);
            }
            companion::read(text.as_bytes()).map_err(|error| error.within(&name))?
        }
    };
    match request.signature {
        Some(_) => {
            Err(Error::new("--signature is for a statement, and this is a stdin/stdout problem")
                .help("leave it out"))
        }
        None if imports.len() > 1 && request.name.is_some() => {
            Err(Error::new("--name is for one problem, and this has several").help("leave it out"))
        }
        None => Ok(imports),
    }
}
