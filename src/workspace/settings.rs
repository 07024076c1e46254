//! `gavel.toml`: compilers, flags, crates and more languages.

use std::path::Path;
use std::time::Duration;

use super::document::{self, Node, optional};
use super::toml_text;
use crate::base::units::{self, MIB};
use crate::base::{Result, files};

pub const FILE: &str = "gavel.toml";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Language {
    Rust,
    Cpp,
    C,
    Python,
    /// An index into [`Settings::languages`].
    Added(usize),
}

#[derive(Debug, Clone, Default)]
pub struct Toolchain {
    /// The compiler or interpreter, if not the usual one.
    pub program: Option<String>,
    /// Put after gavel's own.
    pub flags: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct AddedLanguage {
    pub name: String,
    pub extension: String,
    /// The name that the source must have to be built, if any.
    pub source: Option<String>,
    pub build: Vec<String>,
    pub run: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Settings {
    pub build_time: Duration,
    /// The limit for a checker, an interactor or a generator.
    pub helper_time: Duration,
    pub rust: Toolchain,
    pub cpp: Toolchain,
    pub c: Toolchain,
    pub python: Toolchain,
    /// Lines for cargo's `[dependencies]`.
    pub crates: Vec<String>,
    pub languages: Vec<AddedLanguage>,
}

impl Default for Settings {
    fn default() -> Self {
        let [rust, cpp, c, python] = Default::default();
        let (build_time, helper_time) = (Duration::from_secs(60), Duration::from_secs(10));
        Self {
            build_time,
            helper_time,
            rust,
            cpp,
            c,
            python,
            crates: Vec::new(),
            languages: Vec::new(),
        }
    }
}

impl Settings {
    pub fn load(root: &Path) -> Result<Self> {
        let path = root.join(FILE);
        if !path.exists() {
            return Ok(Self::default());
        }
        document::read(FILE, &files::read_text(&path, FILE, MIB)?, |node| Self::read(node, root))
    }

    fn read(node: Node, root: &Path) -> Result<Self> {
        let [limits, rust, cpp, c, python, languages] =
            node.fields(["limits", "rust", "cpp", "c", "python", "language"])?;
        let mut settings = Self::default();
        if let Some(limits) = limits {
            let [build, helper] = limits.fields(["build_time", "helper_time"])?;
            let time = |node: Node| node.quantity(units::parse_time);
            settings.build_time = optional(build, time)?.unwrap_or(settings.build_time);
            settings.helper_time = optional(helper, time)?.unwrap_or(settings.helper_time);
        }
        if let Some(rust) = rust {
            let [program, flags, crates] = rust.fields(["compiler", "flags", "crates"])?;
            settings.rust = toolchain([program, flags])?;
            let each = |node: Node| {
                node.entries()?.into_iter().map(|entry| dependency(entry, root)).collect()
            };
            settings.crates = optional(crates, each)?.unwrap_or_default();
        }
        for (table, key, slot) in [
            (cpp, "compiler", &mut settings.cpp),
            (c, "compiler", &mut settings.c),
            (python, "interpreter", &mut settings.python),
        ] {
            *slot = optional(table, |table| toolchain(table.fields([key, "flags"])?))?
                .unwrap_or_default();
        }
        let each = |node: Node| node.entries()?.into_iter().map(added_language).collect();
        settings.languages = optional(languages, each)?.unwrap_or_default();
        Ok(settings)
    }

    /// The language of a file, by its extension in any letter case.
    pub fn language_of(&self, file: &str) -> Option<Language> {
        let extension = file.rsplit_once('.')?.1;
        let added =
            self.languages.iter().position(|added| added.extension.eq_ignore_ascii_case(extension));
        added.map(Language::Added).or(match extension.to_ascii_lowercase().as_str() {
            "rs" => Some(Language::Rust),
            "cpp" | "cc" | "cxx" | "c++" => Some(Language::Cpp),
            "c" => Some(Language::C),
            "py" => Some(Language::Python),
            _ => None,
        })
    }
}

fn toolchain([program, flags]: [Option<Node>; 2]) -> Result<Toolchain> {
    let program = optional(program, Node::string)?.map(|name| name.trim().to_owned());
    Ok(Toolchain { program, flags: optional(flags, Node::strings)?.unwrap_or_default() })
}

fn dependency(entry: Node, root: &Path) -> Result<String> {
    let name = toml_text::string(entry.key);
    if let Some(version) = entry.as_str() {
        return Ok(format!("{name} = {}", toml_text::string(version)));
    }
    let field = |field: Node| {
        let value = match field.key {
            "path" => toml_text::string(&root.join(field.string()?).to_string_lossy()),
            _ => field.to_value()?.to_string(),
        };
        Ok(format!("{} = {value}", toml_text::string(field.key)))
    };
    let fields = entry.entries()?.into_iter().map(field).collect::<Result<Vec<_>>>()?;
    Ok(format!("{name} = {{ {} }}", fields.join(", ")))
}

fn added_language(table: Node) -> Result<AddedLanguage> {
    let [extension, source, build, run] = table.fields(["extension", "source", "build", "run"])?;
    let run = optional(run, Node::strings)?.filter(|run| !run.is_empty()).ok_or_else(|| {
        let message = format!("the language `{}` has no `run` command", table.key);
        table.error(message).help("add one as a list, like run = [\"node\", \"{source}\"]")
    })?;
    let file_name = |node: Node| match node.string()? {
        name if name.contains('/') => {
            Err(node.error("`source` is a path").help("write a file's name alone"))
        }
        name => Ok(name.to_owned()),
    };
    Ok(AddedLanguage {
        name: table.key.to_owned(),
        extension: optional(extension, Node::string)?
            .unwrap_or(table.key)
            .trim_start_matches('.')
            .to_owned(),
        source: optional(source, file_name)?,
        build: optional(build, Node::strings)?.unwrap_or_default(),
        run,
    })
}
