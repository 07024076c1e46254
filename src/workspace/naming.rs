//! The ways to name a problem: by its name, a path, its number on the site, or a part of its name.

use std::path::{Path, PathBuf};

use super::names::is_passed_over;
use super::{Address, Workspace, document, manifest};
use crate::base::{Error, Result, files, text};

/// How many candidates an error lists.
const MOST_LISTED: usize = 12;

/// What a word of the command line stands for.
pub struct Named {
    pub problem: String,
    /// The name of a variant's file, if the word is its path.
    pub variant: Option<String>,
}

/// What a problem's manifest says that it is.
#[derive(Default)]
pub struct Origin {
    pub title: Option<String>,
    pub number: Option<String>,
    pub url: Option<String>,
}

impl Workspace {
    /// A path is taken from the folder `start`.
    pub fn resolve(&self, given: &str, start: &Path) -> Result<Named> {
        if let Some(named) = self.resolve_exactly(given, start) {
            return Ok(named);
        }

        let names = self.problem_names()?;
        match &self.candidates(given, &names)[..] {
            [] => Err(no_problem(given, start, &names)),
            [only] => Ok(Named { problem: only.to_string(), variant: None }),
            several => Err(ambiguous(given, several)),
        }
    }

    /// By a whole name or a path alone.
    pub fn resolve_exactly(&self, given: &str, start: &Path) -> Option<Named> {
        let name = given.trim_start_matches("./").trim_end_matches('/');
        let name = name.strip_prefix("cases/").or(name.strip_prefix("solutions/")).unwrap_or(name);
        if self.has_problem(name) {
            return Some(Named { problem: name.to_owned(), variant: None });
        }
        self.at_path(&start.join(given))
    }

    pub(super) fn has_problem(&self, name: &str) -> bool {
        let is_plain = !name.is_empty() && !name.contains('/') && !is_passed_over(name);
        is_plain && self.root.join("cases").join(name).is_dir()
    }

    fn at_path(&self, path: &Path) -> Option<Named> {
        let path = real_location(path)?;
        let parts = path.strip_prefix(&self.root).ok()?.iter().map(|part| part.to_str());
        let parts: Vec<&str> = parts.collect::<Option<_>>()?;
        let [folder @ ("cases" | "solutions"), problem, rest @ ..] = &parts[..] else {
            return None;
        };

        let variant = match rest {
            [file] if *folder == "solutions" && self.is_source(file) => Some(file.to_string()),
            _ => None,
        };
        self.has_problem(problem).then(|| Named { problem: problem.to_string(), variant })
    }

    /// Whether a file of this name would be a variant.
    pub(super) fn is_source(&self, name: &str) -> bool {
        !is_passed_over(name) && self.settings.language_of(name).is_some()
    }

    /// Those of `names` that have this number, or failing that, this part.
    pub fn candidates<'a>(&self, given: &str, names: &'a [String]) -> Vec<&'a str> {
        let part = given.to_lowercase();
        let number = plain_number(given);
        let has_name = |name: &str| name.to_lowercase() == part;
        let has_number =
            |name: &str| part.contains(char::is_numeric) && self.numbers(name).contains(&number);
        let has_part = |name: &str| !part.is_empty() && name.to_lowercase().contains(&part);

        // `1850e` is either half of a problem that the site has split into `1850e1` and `1850e2`.
        let is_code = part.contains(char::is_numeric) && part.ends_with(char::is_alphabetic);
        let is_half =
            |name: &str| is_code && self.numbers(name).iter().any(|own| own.starts_with(&number));

        let tests: [&dyn Fn(&str) -> bool; 4] = [&has_name, &has_number, &has_part, &is_half];
        let passing = |test: &dyn Fn(&str) -> bool| -> Vec<&str> {
            names.iter().map(String::as_str).filter(|name| test(name)).collect()
        };
        tests.into_iter().map(passing).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// The numbers that a problem goes by: its own, at the start of its name or its title, and in its address.
    fn numbers(&self, name: &str) -> Vec<String> {
        let Origin { title, number, url } = self.origin(name);
        let in_title = title.as_deref().and_then(|title| Some(title.split_once('.')?.0));
        let in_name = name.split(['-', '_', '.']).next();
        let in_address = url.and_then(|url| Address::new(&url).number);
        [number.as_deref(), in_title, in_name, in_address.as_deref()]
            .into_iter()
            .flatten()
            .map(plain_number)
            .collect()
    }

    /// It is quick, as it reads no case, and empty for a manifest that cannot be read.
    pub fn origin(&self, name: &str) -> Origin {
        let path = self.root.join("cases").join(name).join(manifest::FILE);
        let text = files::read_text(&path, name, document::LARGEST).unwrap_or_default();
        let before_tables = text.split("\n[").next().unwrap_or_default();

        let origin = document::read(name, before_tables, |root| {
            let string = |key| Some(root.get(key)?.as_str()?.to_owned());
            let number = root.get("number").and_then(|node| node.string_or_number("").ok());
            Ok(Origin { title: string("title"), number, url: string("url") })
        });
        origin.unwrap_or_default()
    }
}

/// Where a file or a folder is, with the links to it followed, but not a file that is itself a link.
pub(super) fn real_location(path: &Path) -> Option<PathBuf> {
    if path.metadata().ok()?.is_dir() {
        return path.canonicalize().ok();
    }
    Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

/// `0042` is `42`, and `1850/A` is `1850a`.
fn plain_number(number: &str) -> String {
    let plain: String = number.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    plain.trim_start_matches('0').to_owned()
}

fn no_problem(given: &str, start: &Path, names: &[String]) -> Error {
    if start.join(given).is_file() {
        let help =
            format!("give the problem and the file, as `PROBLEM -s {}`", text::shell_word(given));
        return Error::new(format!("`{given}` is in no problem's folder")).help(help);
    }

    let name = given.trim_end_matches('/').rsplit('/').next().unwrap_or(given);
    let help = text::suggest(name, names.iter().map(String::as_str));
    Error::new(format!("there is no problem `{given}`")).help(help)
}

fn ambiguous(given: &str, candidates: &[&str]) -> Error {
    let mut listed: Vec<String> =
        candidates.iter().take(MOST_LISTED).map(|it| it.to_string()).collect();
    if candidates.len() > MOST_LISTED {
        listed.push(format!("{} more", candidates.len() - MOST_LISTED));
    }
    Error::new(format!("`{given}` could be {}", text::or_list(&listed)))
        .help("type more of its name")
}
