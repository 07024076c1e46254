//! A package's files as the format has a judge see them: by legal names, with the constants filled in.

use std::path::{Path, PathBuf};

use super::constants::Constants;
use super::yaml::Yaml;
use crate::base::units::MIB;
use crate::base::{Blob, Result, files};
use crate::import::case_files::{ListedFile, list_files};
use crate::import::imported::{Import, LARGEST};
use crate::language;
use crate::language::package_codes::{self, PackageLanguage};
use crate::workspace::Settings;
use crate::workspace::settings::FileLanguage;

const LARGEST_YAML: u64 = MIB;

pub struct Package<'a> {
    pub root: PathBuf,
    pub is_legacy: bool,
    pub constants: Constants,
    pub settings: &'a Settings,
}

/// A source file in a language that gavel runs.
pub struct Source {
    pub stem: String,
    /// An ending by which gavel takes it for that language.
    pub ending: String,
    /// The language's name in the format.
    pub code: String,
    pub built_in: Option<&'static PackageLanguage>,
}

impl Source {
    pub fn name(&self) -> String {
        format!("{}.{}", self.stem, self.ending)
    }
}

pub fn read_yaml(path: &Path, name: &str) -> Result<Yaml> {
    Yaml::parse(name, &files::read_text(path, name, LARGEST_YAML)?)
}

impl Package<'_> {
    /// The files below one of the package's folders.
    pub fn list(&self, folder: &str, import: &mut Import) -> Result<Vec<ListedFile>> {
        let files = list_files(&self.root, &self.root.join(folder), import)?;
        let (legal, illegal): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|file| file.name.split('/').all(is_legal_name));

        let names: Vec<String> = illegal.into_iter().map(|file| file.name).collect();
        let what = format!("files in {folder}/ that the format ignores for their names");
        import.warn_of_files(&what, &names);
        Ok(legal)
    }

    /// A part of a program.
    pub fn content(&self, file: &ListedFile) -> Result<Blob> {
        let saved = Blob::File(file.path.clone());
        if self.constants.is_empty() || saved.size() > LARGEST {
            return Ok(saved);
        }
        Ok(self.constants.apply(&files::read_source(&file.path, &file.name, LARGEST)?).into())
    }

    pub fn read_yaml_with_constants(&self, path: &Path, name: &str) -> Result<Yaml> {
        let text = self.constants.apply(files::read_text(path, name, LARGEST_YAML)?.as_bytes());
        Yaml::parse(name, &String::from_utf8_lossy(&text))
    }

    /// `None` if gavel cannot run the file. Its language is the `declared` one, or else its ending's.
    pub fn source(&self, file: &ListedFile, declared: Option<&str>) -> Option<Source> {
        let name = file.base_name();
        let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
        let built_in = match declared {
            Some(code) => package_codes::by_code(code),
            None => package_codes::by_ending(ending),
        };

        let (code, ending) = match (built_in, self.settings.language_of(name)) {
            (Some(known), _) if known.endings.contains(&ending) => (known.code, ending),
            (Some(known), _) => (known.code, known.endings[0]),
            (None, Some(FileLanguage::Added(added))) => (declared.unwrap_or(&added.name), ending),
            (None, _) => return None,
        };
        let source =
            Source { stem: stem.into(), ending: ending.into(), code: code.into(), built_in };

        let language = language::of(self.settings, &source.name())?;
        let asks_for_other_version =
            declared.is_none() && language.is_unsupported_version(&first_line(&file.path));
        (!asks_for_other_version).then_some(source)
    }
}

/// `+` is not in the format's rule for names, but it is in one of its endings.
fn is_legal_name(name: &str) -> bool {
    let is_legal = |c: char| c.is_ascii_alphanumeric() || "_.-".contains(c);
    !name.starts_with('-') && name.trim_end_matches('+').chars().all(is_legal)
}

fn first_line(path: &Path) -> String {
    const ENOUGH_BYTES: u64 = 100;

    let start = Blob::File(path.to_owned()).slice(0, ENOUGH_BYTES).unwrap_or_default();
    String::from_utf8_lossy(&start).lines().next().unwrap_or_default().to_owned()
}
