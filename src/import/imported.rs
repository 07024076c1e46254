//! What every reader is asked, and what it gives back.

use crate::base::Blob;
use crate::base::units::MIB;
use crate::model::Signature;
use crate::workspace::draft::Draft;
use crate::workspace::{Case, Workspace};

/// The limit for a statement or a JSON file.
pub const LARGEST: u64 = 16 * MIB;

const MOST_FILES_NAMED: usize = 20;

pub struct Request<'a> {
    pub workspace: &'a Workspace,
    pub name: Option<&'a str>,
    pub signature: Option<Signature>,
}

/// A problem that has been read, and is not saved yet.
#[derive(Default)]
pub struct Import {
    /// What it was read from, like "an ICPC package".
    pub source: &'static str,
    /// What to name the problem after, unless the user names it.
    pub name_hint: String,
    /// The contest that it is from, which may start its name.
    pub contest: Option<String>,
    pub draft: Draft,
    /// Whether it needs an interactor that the source did not have.
    pub is_interactive: bool,
    /// As Markdown.
    pub statement: Option<String>,
    /// Cases in memory go into a TOML file, and cases in files are copied under their names.
    pub cases: Vec<Case>,
    /// More files for the problem's folder, each under the name that it will have.
    pub helpers: Vec<(String, Blob)>,
    /// Likewise, its variants.
    pub solutions: Vec<(String, Blob)>,
    /// What the source did not state, and so the user should check.
    pub guesses: Vec<String>,
    pub warnings: Vec<Warning>,
}

/// Something that could not be read, or was left out.
pub struct Warning {
    pub kind: WarningKind,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum WarningKind {
    /// About a statement's examples. It also holds when they are added to an existing problem.
    Examples,
    /// About the format or the constraints. It also holds when they are added to one.
    Input,
    Other,
}

impl Import {
    pub(super) fn new(source: &'static str, name_hint: impl Into<String>) -> Self {
        Self { source, name_hint: name_hint.into(), ..Self::default() }
    }

    pub(super) fn guess(&mut self, text: impl Into<String>) {
        self.guesses.push(text.into());
    }

    pub(super) fn warn(&mut self, text: impl Into<String>) {
        self.warnings.push(Warning { kind: WarningKind::Other, text: text.into() });
    }

    pub(super) fn warn_of_examples(&mut self, text: impl Into<String>) {
        self.warnings.push(Warning { kind: WarningKind::Examples, text: text.into() });
    }

    pub(super) fn warn_of_input(&mut self, text: impl Into<String>) {
        self.warnings.push(Warning { kind: WarningKind::Input, text: text.into() });
    }

    /// One warning that lists some files, if there are any.
    pub(super) fn warn_of_files(&mut self, what: &str, names: &[String]) {
        if names.is_empty() {
            return;
        }

        let (named, more) = names.split_at(names.len().min(MOST_FILES_NAMED));
        let mut text = format!("{what}: {}", named.join(", "));
        if !more.is_empty() {
            text += &format!(" and {} more", more.len());
        }
        self.warn(text);
    }
}
