//! Tells what kind of source the user gave, and calls its reader.

use std::path::Path;

use super::imported::{Import, LARGEST, Request};
use super::{companion, folder, package, statement};
use crate::base::{Error, Result, files};

/// Reads a file or a folder, or standard input for `None`. A contest gives several problems, and
/// each can be refused on its own.
pub fn read(source: Option<&Path>, request: &Request) -> Result<Vec<Result<Import>>> {
    let imports = match source.map(package_for_manifest) {
        Some(path) if !path.is_dir() => return read_file(Some(path), request),
        Some(path) if path.join(package::MANIFEST).exists() => {
            vec![package::read(path, &request.workspace.settings)]
        }
        Some(path) => vec![folder::read(path)],
        None => return read_file(None, request),
    };

    check_options(&imports, request)?;
    Ok(imports)
}

/// A package's manifest stands for its folder. Any other path stands for itself.
fn package_for_manifest(path: &Path) -> &Path {
    if path.file_name().is_none_or(|name| name != package::MANIFEST) {
        return path;
    }
    match path.parent() {
        Some(folder) if folder != "" => folder,
        _ => Path::new("."),
    }
}

/// A statement, or Competitive Companion's JSON.
fn read_file(path: Option<&Path>, request: &Request) -> Result<Vec<Result<Import>>> {
    let name = path.map_or("the standard input".into(), Path::to_string_lossy);
    let text = match path {
        Some(path) => files::read_text(path, &name, LARGEST)?,
        None => files::read_text_from(std::io::stdin(), &name, LARGEST)?,
    };

    if companion::looks_like(&text) {
        let mut imports = companion::read(&text).map_err(|error| error.within(&name))?;
        // A script that imports a file knows its problem by the title alone.
        imports.iter_mut().flatten().for_each(|import| import.contest = None);
        check_options(&imports, request)?;
        return Ok(imports);
    }

    let stem = path.and_then(Path::file_stem).unwrap_or_default().to_string_lossy();
    let import = statement::read(&text, &stem, request).map_err(|error| error.within(&name));
    Ok(vec![import])
}

/// Refuses the options that make no sense for these stdin/stdout problems.
fn check_options(imports: &[Result<Import>], request: &Request) -> Result<()> {
    if request.signature.is_some() {
        let message = "--signature is for a statement, and this is a stdin/stdout problem";
        return Err(Error::new(message).help("leave it out"));
    }
    if request.name.is_some() && imports.len() > 1 {
        let message = "--name is for one problem, and this has several";
        return Err(Error::new(message).help("leave it out"));
    }
    Ok(())
}
