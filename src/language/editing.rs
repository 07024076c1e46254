//! What a language is told of a workspace, and what it gives back for editors to read.

use crate::model::Kind;
use crate::workspace::Workspace;
use crate::workspace::generated::Configuration;

pub struct Project<'a> {
    pub workspace: &'a Workspace,
    pub files: Vec<ProjectFile<'a>>,
}

/// A variant, or one of a problem's own programs.
pub struct ProjectFile<'a> {
    /// From the workspace's root.
    pub path: String,
    /// The key of its language.
    pub language: &'a str,
    pub kind: Kind,
    pub text: String,
}

impl Project<'_> {
    pub fn files_in(&self, language: &str) -> impl Iterator<Item = &ProjectFile<'_>> {
        self.files.iter().filter(move |file| file.language == language)
    }
}

#[derive(Default)]
pub struct EditorFiles {
    /// Each by its path in [`Self::FOLDER`].
    pub own: Vec<(String, String)>,
    /// The files that tools look for in the workspace's root.
    pub configurations: Vec<Configuration>,
}

impl EditorFiles {
    /// From the root.
    pub const FOLDER: &'static str = ".gavel/editor";

    /// Gives the path from the root.
    pub fn add(&mut self, path: &str, text: impl Into<String>) -> String {
        if self.own.iter().all(|(known, _)| known != path) {
            self.own.push((path.to_owned(), text.into()));
        }
        format!("{}/{path}", Self::FOLDER)
    }

    /// Adds a file that is named after its text, so that all who need the same share it.
    pub fn add_shared(&mut self, folder: &str, extension: &str, text: String) -> String {
        self.add(&format!("{folder}/{}.{extension}", Self::name_for(&text)), text)
    }

    pub fn name_for(text: &str) -> String {
        format!("supplied-{}", &blake3::hash(text.as_bytes()).to_hex()[..12])
    }
}
