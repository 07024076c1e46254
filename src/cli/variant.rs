//! The first text of a new variant: the user's template, or a language's stub.

use crate::base::units::MIB;
use crate::base::{Error, Result, files};
use crate::language::{self, BUILT_IN, Language, StubRequest};
use crate::model::Kind;
use crate::workspace::Workspace;

const LARGEST_TEMPLATE: u64 = 16 * MIB;

/// A file that is about to be made.
pub struct NewFile {
    /// From the workspace's root.
    pub path: String,
    pub content: Vec<u8>,
}

impl NewFile {
    /// Gives its path.
    pub fn create(self, workspace: &Workspace) -> Result<String> {
        files::create(&workspace.root.join(&self.path), &self.content[..])?;
        Ok(self.path)
    }
}

pub struct NewVariant<'a> {
    pub problem: &'a str,
    pub kind: &'a Kind,
    /// With or without an extension.
    pub name: &'a str,
    pub language: Option<&'a dyn Language>,
    pub site_form: bool,
}

impl NewVariant<'_> {
    /// The variant that an imported problem starts with, if gavel.toml has a language that suits it.
    pub fn first(workspace: &Workspace, problem: &str, kind: &Kind) -> Result<Option<NewFile>> {
        let language = preferred_language(workspace, kind);
        let variant = NewVariant { problem, kind, name: "main", language, site_form: false };
        language.map(|_| variant.file(workspace)).transpose()
    }

    pub fn file(&self, workspace: &Workspace) -> Result<NewFile> {
        let variant = self.name;
        // What follows a dot is taken for an extension only if it is all letters, unlike the end of `v1.2`.
        let (stem, extension) = variant.rsplit_once('.').unzip();
        let by_extension = language::of(&workspace.settings, variant);
        if by_extension.is_none() && extension.is_some_and(|it| it.chars().all(char::is_alphabetic))
        {
            return Err(self.no_stub("add its language to gavel.toml, and make the file yourself"));
        }

        let first_suitable = || BUILT_IN.iter().copied().find(|it| language::suits(*it, self.kind));
        let language = by_extension.or(self.language).or(preferred_language(workspace, self.kind));
        let language = language.or_else(first_suitable).unwrap_or(BUILT_IN[0]);
        let (name, file) = match (by_extension, stem) {
            (Some(_), Some(stem)) => (stem, variant.to_owned()),
            _ => (variant, format!("{variant}.{}", language.extensions()[0])),
        };
        let content = self.content(workspace, language, name)?;

        if self.language.is_some_and(|asked| asked.key() != language.key()) {
            return Err(Error::new(format!("the extension of `{variant}` is not that of --lang"))
                .help("leave one out"));
        }
        Ok(NewFile { path: format!("solutions/{}/{file}", self.problem), content })
    }

    fn content(
        &self,
        workspace: &Workspace,
        language: &dyn Language,
        name: &str,
    ) -> Result<Vec<u8>> {
        let template = workspace.settings.template(language.key());
        if let Some(path) = template.filter(|_| !self.kind.is_call()) {
            let read =
                files::read_source(&workspace.root.join(&path.text), &path.text, LARGEST_TEMPLATE);
            let help = "name the template by its path from the workspace's folder";
            return read.map_err(|error| error.at(path.place.clone()).help(help));
        }

        let stub = language.stub(&StubRequest { kind: self.kind, name, site_form: self.site_form });
        let help = "make the file yourself, or give its language a `template` in gavel.toml";
        stub.filter(|_| language::suits(language, self.kind))
            .map(String::into_bytes)
            .ok_or_else(|| self.no_stub(help))
    }

    /// `help` is for a stdin/stdout problem.
    fn no_stub(&self, help: &str) -> Error {
        let error = Error::new(format!("there is no stub for the language of `{}`", self.name));
        if self.kind.is_call() {
            error.help(language::choose_another(self.kind))
        } else {
            error.help(help)
        }
    }
}

/// That of `[new]`, if it can solve this kind of problem.
fn preferred_language<'a>(workspace: &'a Workspace, kind: &Kind) -> Option<&'a dyn Language> {
    let language =
        language::by_key(&workspace.settings, workspace.settings.new_language.as_ref()?)?;
    language::suits(language, kind).then_some(language)
}
