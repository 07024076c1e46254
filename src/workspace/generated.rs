//! Files that gavel writes for other tools: in a hidden folder of its own, and a few beside the user's.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::Workspace;
use crate::base::units::MIB;
use crate::base::{Context, Error, Result, files};

const HIDDEN: &str = ".gavel";
const MARK: &str = "`gavel editor` keeps this file current until you edit it:";

/// A tool's settings, in a place where the user may have some already.
pub struct Configuration {
    /// From the workspace's root.
    pub path: &'static str,
    /// What starts a line of comment in it.
    pub comment: &'static str,
    pub text: String,
    /// Whether the user has the same tool's settings in another file, which this one would override.
    pub has_rival: bool,
}

#[derive(PartialEq)]
pub enum Written {
    Current,
    /// The user's own was left as it is. What gavel would have written is at this path.
    Aside(String),
}

impl Workspace {
    /// Makes a folder of gavel's own, by its path from the root. Version control is told to pass it over.
    pub fn own_folder(&self, path: &str) -> Result<PathBuf> {
        let folder = self.root.join(path);
        let mut on_the_way = folder.ancestors().take_while(|folder| *folder != self.root);
        if let Some(link) = on_the_way.find(|folder| folder.is_symlink()) {
            let message =
                format!("{} is a link, and gavel writes only its own files there", link.display());
            return Err(Error::new(message).help("remove it"));
        }

        fs::create_dir_all(&folder).on("make", &folder)?;
        update(&self.root.join(HIDDEN).join(".gitignore"), "*\n")?;
        Ok(folder)
    }

    /// Makes these, by their paths in it, the only files in a folder of gavel's own.
    pub fn fill_own_folder(&self, path: &str, wanted: &[(String, String)]) -> Result<()> {
        let folder = self.own_folder(path)?;
        let paths: HashSet<PathBuf> = wanted.iter().map(|(path, _)| folder.join(path)).collect();
        for entry in WalkDir::new(&folder).into_iter().flatten() {
            if entry.path_is_symlink()
                || entry.file_type().is_file() && !paths.contains(entry.path())
            {
                fs::remove_file(entry.path()).on("remove", entry.path())?;
            }
        }
        wanted.iter().try_for_each(|(path, text)| update(&folder.join(path), text))
    }

    /// Writes it, unless a file is there that is not just as gavel left it.
    pub fn configure(&self, configuration: &Configuration) -> Result<Written> {
        let Configuration { path, comment, text, has_rival } = configuration;
        let file = self.root.join(path);
        let is_free = file.symlink_metadata().is_err();

        if !has_rival && (is_free || is_untouched(&file)) {
            update(&file, &format!("{comment} {MARK} {}\n{text}", fingerprint(text)))?;
            return Ok(Written::Current);
        }

        let aside =
            format!("{HIDDEN}/suggested/{}", path.trim_start_matches('.').replace('/', "-"));
        self.own_folder(&format!("{HIDDEN}/suggested"))?;
        update(&self.root.join(&aside), text)?;
        Ok(Written::Aside(aside))
    }
}

fn fingerprint(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_hex()[..12].to_owned()
}

fn is_untouched(file: &Path) -> bool {
    let text = files::read_text(file, "", 64 * MIB).unwrap_or_default();
    let (first_line, rest) = text.split_once('\n').unwrap_or_default();
    first_line.ends_with(&format!("{MARK} {}", fingerprint(rest)))
}

/// A file that is right already is not touched, or an editor would load its project anew.
fn update(file: &Path, text: &str) -> Result<()> {
    if fs::read(file).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    files::replace(file, text.as_bytes())
}
