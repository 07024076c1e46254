//! Finds the workspace, its problems and their solutions.

use std::path::{Path, PathBuf};

use super::names::{is_document, is_passed_over};
use super::problem::{find_reference, find_variants};
use super::settings::KnownLanguage;
use super::{
    GivenFiles, Manifest, Problem, Settings, Solution, cases, document, given_files, guess,
    manifest,
};
use crate::base::text::{self, natural_order};
use crate::base::{Context, Error, Located, Result, files};
use crate::model::Kind;

pub struct Workspace {
    pub root: PathBuf,
    pub settings: Settings,
}

/// A folder of solutions that has no problem, and the error that says so.
pub type Stray = (String, Error);

/// A file or a folder in one of the workspace's folders.
struct FolderItem {
    name: String,
    is_folder: bool,
}

impl Workspace {
    /// The nearest folder at or above `start` that has `cases/`.
    pub fn find_root(start: &Path) -> Result<PathBuf> {
        let start = start.canonicalize().on("open", start)?;
        let root = start.ancestors().find(|folder| folder.join("cases").is_dir());
        root.map(Path::to_owned).ok_or_else(|| {
            Error::new(format!("there is no cases/ folder in {} or above it", start.display()))
                .help("make a workspace with `gavel init`")
        })
    }

    pub fn open(root: PathBuf, languages: Vec<KnownLanguage>) -> Result<Self> {
        Ok(Self { settings: Settings::load(&root, languages)?, root })
    }

    /// What a folder of the workspace holds, sorted by name.
    fn list(&self, folder: &str) -> Result<Vec<FolderItem>> {
        let entries = match self.root.join(folder).read_dir() {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.on("read", folder.as_ref())?,
        };

        let mut items = Vec::new();
        for entry in entries {
            let entry = entry.on("read", folder.as_ref())?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if is_passed_over(&name) {
                continue;
            }
            let is_folder = entry
                .file_type()
                .is_ok_and(|kind| kind.is_dir() || kind.is_symlink() && entry.path().is_dir());
            items.push(FolderItem { name, is_folder });
        }

        items.sort_by(|a, b| natural_order(&a.name, &b.name));
        Ok(items)
    }

    pub fn problem_names(&self) -> Result<Vec<String>> {
        let folders = self.list("cases")?.into_iter().filter(|item| item.is_folder);
        Ok(folders.map(|folder| folder.name).collect())
    }

    /// What belongs to no problem: errors for folders of solutions, and warnings for loose files.
    pub fn strays(&self, problems: &[String]) -> Result<(Vec<Stray>, Vec<String>)> {
        let mut errors = Vec::new();
        let mut warnings = Vec::new();
        for folder in ["cases", "solutions"] {
            for FolderItem { name, is_folder } in self.list(folder)? {
                if !is_folder {
                    warnings.push(format!(
                        "{folder}/{name} is in no problem's folder, so it is not used"
                    ));
                } else if problems.binary_search_by(|known| natural_order(known, &name)).is_err() {
                    let near = text::suggest(&name, problems.iter().map(String::as_str));
                    let error = Error::new(format!("solutions/{name} has no problem in cases/"))
                        .help(format!("add the problem, or rename the folder: {near}"));
                    errors.push((name, error));
                }
            }
        }
        Ok((errors, warnings))
    }

    pub fn load(&self, name: &str) -> Result<Problem> {
        self.load_with(name, &[], false)
    }

    /// With `takes_others`, those of the `given` files that are not its variants join them.
    pub fn load_with(
        &self,
        name: &str,
        given: &[GivenFiles],
        takes_others: bool,
    ) -> Result<Problem> {
        let folder = self.root.join("cases").join(name);
        let shown = format!("cases/{name}");

        let (mut solutions, others) = self.solutions(name)?;
        let own = solutions.len();
        given_files::attach(name, &mut solutions, given, takes_others);

        let settled = guess::load(self, name, &solutions)?;
        let cases::Folder { mut manifest, cases, unread, empty } = settled.folder;
        manifest.check.tolerance = manifest.check.tolerance.or(settled.tolerance);
        if let Some(signature) = settled.judged_by {
            manifest.kind = Kind::Call(signature);
        }

        if let Some(format) = &mut manifest.format {
            *format = super::format_key::with_types(format, &manifest.constraints, &cases);
        }

        let not_judged = |item: &FolderItem| self.not_judged(name, item, &manifest.kind);
        let mut warnings: Vec<String> = others.iter().map(not_judged).collect();
        warnings.extend(settled.warning);
        warnings.extend_from_slice(&manifest.check.warnings);
        warnings.extend(self.mistaken_for_cases(&shown, &unread));
        for file in &empty {
            warnings.push(format!("{shown}/{} has no [[case]]", file.display()));
        }

        apply_expect(&manifest, &mut solutions[..own])?;
        let reference = match &manifest.reference {
            Some(name) => {
                let found = find_reference(&name.text, &solutions[..own]);
                Some(found.map_err(|error| error.at(name.place.clone()))?)
            }
            None => None,
        };

        Ok(Problem {
            name: name.to_owned(),
            folder,
            manifest,
            cases,
            solutions,
            reference,
            warnings,
        })
    }

    /// A problem's manifest and cases alone, for adding to it. Unlike [`Self::load`], it does not
    /// mind if the manifest names a variant that is yet to be written.
    pub fn load_folder(&self, name: &str) -> Result<cases::Folder> {
        let (solutions, _) = self.solutions(name).unwrap_or_default();
        Ok(guess::load(self, name, &solutions)?.folder)
    }

    /// A problem's manifest, with no file of cases read.
    pub fn manifest(&self, name: &str) -> Result<Manifest> {
        let folder = self.root.join("cases").join(name);
        let shown = format!("cases/{name}/{}", manifest::FILE);
        let text = files::read_text(&folder.join(manifest::FILE), &shown, document::LARGEST)?;
        document::read(&shown, &text, |root| Ok(Manifest::read(root, &folder)?.0))
    }

    /// A warning about the files that are neither source code nor for people to read.
    fn mistaken_for_cases(&self, folder: &str, unread: &[PathBuf]) -> Option<String> {
        let mut doubtful = unread.iter().filter(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            !is_document(&name) && self.settings.language_of(&name).is_none()
        });

        let first = doubtful.next()?.display();
        let subject = match doubtful.count() {
            0 => format!("{folder}/{first} is"),
            more => format!("{folder}/{first} and {more} more are"),
        };
        Some(format!(
            "{subject} not read: cases are in .toml files, or in .in files with .ans or .out \
             (start any other name with `_`)"
        ))
    }

    /// The names of a problem's variants.
    pub fn variant_names(&self, problem: &str) -> Vec<String> {
        let (solutions, _) = self.solutions(problem).unwrap_or_default();
        solutions.into_iter().map(|solution| solution.name).collect()
    }

    /// A problem's solutions, and whatever else is in their folder.
    fn solutions(&self, problem: &str) -> Result<(Vec<Solution>, Vec<FolderItem>)> {
        let is_source =
            |item: &FolderItem| !item.is_folder && self.settings.language_of(&item.name).is_some();
        let (sources, others): (Vec<_>, Vec<_>) =
            self.list(&format!("solutions/{problem}"))?.into_iter().partition(is_source);

        let solution = |FolderItem { name, .. }| {
            let path = format!("solutions/{problem}/{name}");
            Solution { path, ..Solution::unsaved(&name) }
        };
        Ok((sources.into_iter().map(solution).collect(), others))
    }

    /// The warning about something among a problem's solutions that is none.
    fn not_judged(&self, problem: &str, item: &FolderItem, kind: &Kind) -> String {
        let reason = if item.is_folder {
            "a variant is one file (start a helper's name with `_`)".to_owned()
        } else if kind.is_call() {
            let languages = text::or_list(&self.settings.call_languages());
            format!("a {} is solved in {languages} (or start the name with `_`)", kind.name())
        } else {
            "its extension is unknown (add the language to gavel.toml, or start the name with `_`)"
                .to_owned()
        };
        format!("solutions/{problem}/{} is not judged: {reason}", item.name)
    }

    /// The path from the root of one of the own programs of the problem in `folder`.
    pub fn helper(&self, folder: &Path, file: &Located) -> Result<String> {
        if self.settings.language_of(&file.text).is_none() {
            let error = Error::new(format!("`{}` is in no language that gavel knows", file.text));
            return Err(error.at(file.place.clone()).help("add its language to gavel.toml"));
        }

        let path = folder.strip_prefix(&self.root).unwrap_or(folder).join(&file.text);
        Ok(path.to_string_lossy().into_owned())
    }
}

/// Gives each solution the verdicts that `[expect]` declares for it.
fn apply_expect(manifest: &Manifest, solutions: &mut [Solution]) -> Result<()> {
    // A file's name is longer than its stem, so an entry for the file overrides one for the stem.
    let mut entries: Vec<_> = manifest.expect.iter().collect();
    entries.sort_by_key(|(name, _)| name.text.len());

    for (name, verdicts) in entries {
        let found = find_variants(&name.text, solutions);
        for at in found.map_err(|error| error.at(name.place.clone()))? {
            solutions[at].expect.clone_from(verdicts);
        }
    }
    Ok(())
}
