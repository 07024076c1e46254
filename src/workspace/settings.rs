//! `gavel.toml`: compilers, flags, dependencies and more languages.

use std::path::Path;
use std::time::Duration;

use super::document::{self, Node, optional};
use super::toml_text;
use crate::base::units::{self, MIB};
use crate::base::{Located, Result, files};
use crate::model::Signature;
use crate::model::declared::Declared;

pub const FILE: &str = "gavel.toml";

/// What a workspace must be told of a built-in language, to find its files and read its table.
pub struct KnownLanguage {
    /// The name of its table.
    pub key: &'static str,
    pub extensions: Vec<&'static str>,
    /// Its name, if it can solve function and class problems.
    pub solves_calls_as: Option<&'static str>,
    pub toolchain_keys: ToolchainKeys,
    pub declared: Box<ReadDeclared>,
}

/// Reads what a solution's source declares for the functions that a signature would call.
pub type ReadDeclared = dyn Fn(&str, &Signature) -> Option<Declared> + Send + Sync;

/// The keys of a language's table, besides `flags` and `template`.
pub struct ToolchainKeys {
    /// Like `compiler`.
    pub program: &'static str,
    pub dependencies: Option<&'static str>,
    pub debugger: Option<&'static str>,
}

/// The language that a file is in.
#[derive(Clone, Copy)]
pub enum FileLanguage<'a> {
    /// By its position among the known languages.
    Known(usize),
    Added(&'a AddedLanguage),
}

/// A built-in language's table.
#[derive(Debug, Clone)]
pub struct Toolchain {
    /// The compiler or interpreter, if not the usual one.
    pub program: Option<String>,
    /// Put after gavel's own.
    pub flags: Vec<String>,
    /// Each as a line of TOML, with any `path` made absolute.
    pub dependencies: Vec<String>,
    /// The debugger, if not the usual one.
    pub debugger: Option<String>,
}

static USUAL_TOOLCHAIN: Toolchain =
    Toolchain { program: None, flags: Vec::new(), dependencies: Vec::new(), debugger: None };

/// A `[language.NAME]` table.
#[derive(Debug)]
pub struct AddedLanguage {
    pub name: String,
    pub extension: String,
    /// The name that the source must have to be built, if any.
    pub source: Option<String>,
    pub build: Vec<String>,
    /// All the other files and folders that `build` reads, if the user has said.
    pub inputs: Option<Vec<String>>,
    pub run: Vec<String>,
}

pub struct Settings {
    pub build_time: Duration,
    /// The limit for a checker, an interactor, a generator or a validator.
    pub helper_time: Duration,
    /// Whether every program is confined.
    pub sandbox: bool,
    /// What those may read besides their own files, by paths from the root.
    pub sandbox_reads: Vec<String>,
    /// The key of the language in which to start a variant.
    pub new_language: Option<String>,
    /// By the keys of their languages.
    templates: Vec<(String, Located)>,
    known: Vec<KnownLanguage>,
    toolchains: Vec<(&'static str, Toolchain)>,
    added: Vec<AddedLanguage>,
}

impl Settings {
    /// Those of a workspace that has no `gavel.toml`.
    pub fn new(known: Vec<KnownLanguage>) -> Self {
        Self {
            build_time: Duration::from_secs(60),
            helper_time: Duration::from_secs(10),
            sandbox: false,
            sandbox_reads: Vec::new(),
            new_language: None,
            templates: Vec::new(),
            known,
            toolchains: Vec::new(),
            added: Vec::new(),
        }
    }

    pub fn load(root: &Path, known: Vec<KnownLanguage>) -> Result<Self> {
        let mut settings = Self::new(known);
        let path = root.join(FILE);
        if path.exists() {
            let text = files::read_text(&path, FILE, MIB)?;
            document::read(FILE, &text, |node| settings.read(node, root))?;
        }
        Ok(settings)
    }

    fn read(&mut self, file: Node, root: &Path) -> Result<()> {
        let mut keys = vec!["limits", "new"];
        keys.extend(self.known.iter().map(|language| language.key));
        keys.push("language");
        file.refuse_other_keys(&keys)?;

        if let Some(limits) = file.get("limits") {
            let [build, helper, sandbox, reads] =
                limits.fields(["build_time", "helper_time", "sandbox", "sandbox_reads"])?;
            let time = |node: Node| node.quantity(units::parse_time);
            self.build_time = optional(build, time)?.unwrap_or(self.build_time);
            self.helper_time = optional(helper, time)?.unwrap_or(self.helper_time);
            self.sandbox = optional(sandbox, Node::boolean)?.unwrap_or_default();
            self.sandbox_reads = optional(reads, Node::strings)?.unwrap_or_default();
        }

        for language in &self.known {
            if let Some(table) = file.get(language.key) {
                let toolchain = read_toolchain(table, &language.toolchain_keys, root)?;
                self.toolchains.push((language.key, toolchain));
                self.templates.extend(read_template(table)?);
            }
        }

        if let Some(tables) = file.get("language") {
            self.added = tables.entries()?.into_iter().map(read_added).collect::<Result<_>>()?;
            for table in tables.entries()? {
                self.templates.extend(read_template(table)?);
            }
        }

        if let Some(table) = file.get("new") {
            let [language] = table.fields(["language"])?;
            self.new_language = optional(language, |node| self.read_language(node))?;
        }
        Ok(())
    }

    fn read_language(&self, node: Node) -> Result<String> {
        let known = self.known.iter().map(|language| language.key);
        let keys = known.chain(self.added.iter().map(|language| &*language.name));
        let choices: Vec<(&str, &str)> = keys.map(|key| (key, key)).collect();
        Ok(node.choice(&choices)?.to_owned())
    }

    /// The path from the root of what a new stdin/stdout variant in this language starts as.
    pub fn template(&self, key: &str) -> Option<&Located> {
        self.templates.iter().rfind(|(own, _)| own == key).map(|(_, path)| path)
    }

    pub fn added_languages(&self) -> &[AddedLanguage] {
        &self.added
    }

    /// The table of the built-in language with this key.
    pub fn toolchain(&self, key: &str) -> &Toolchain {
        let table = self.toolchains.iter().find(|(own, _)| *own == key);
        table.map_or(&USUAL_TOOLCHAIN, |(_, toolchain)| toolchain)
    }

    /// The names of the languages that can solve function and class problems.
    pub fn call_languages(&self) -> Vec<&'static str> {
        self.known.iter().filter_map(|language| language.solves_calls_as).collect()
    }

    /// What the solution in `file` declares, if its language can tell.
    pub fn declared(&self, file: &str, source: &str, signature: &Signature) -> Option<Declared> {
        let FileLanguage::Known(at) = self.language_of(file)? else { return None };
        (self.known[at].declared)(source, signature)
    }

    /// The language of a file, by its extension in any letter case. An added language wins.
    pub fn language_of(&self, file: &str) -> Option<FileLanguage<'_>> {
        let (_, extension) = file.rsplit_once('.')?;
        let is_it = |other: &str| other.eq_ignore_ascii_case(extension);
        if let Some(added) = self.added.iter().find(|added| is_it(&added.extension)) {
            return Some(FileLanguage::Added(added));
        }

        let has_it = |known: &KnownLanguage| known.extensions.iter().copied().any(is_it);
        self.known.iter().position(has_it).map(FileLanguage::Known)
    }
}

fn read_template(table: Node) -> Result<Option<(String, Located)>> {
    optional(table.get("template"), |node| Ok((table.key.to_owned(), node.located()?)))
}

fn read_toolchain(table: Node, keys: &ToolchainKeys, root: &Path) -> Result<Toolchain> {
    let allowed: Vec<&str> = [keys.program, "flags", "template"]
        .into_iter()
        .chain(keys.dependencies)
        .chain(keys.debugger)
        .collect();
    table.refuse_other_keys(&allowed)?;

    let program = optional(table.get(keys.program), Node::string)?;
    let flags = optional(table.get("flags"), Node::strings)?.unwrap_or_default();
    let mut dependencies = Vec::new();
    if let Some(list) = keys.dependencies.and_then(|key| table.get(key)) {
        for entry in list.entries()? {
            dependencies.push(read_dependency(entry, root)?);
        }
    }

    let debugger = optional(keys.debugger.and_then(|key| table.get(key)), Node::string)?;
    let [program, debugger] = [program, debugger].map(|name| Some(name?.trim().to_owned()));
    Ok(Toolchain { program, flags, dependencies, debugger })
}

fn read_dependency(entry: Node, root: &Path) -> Result<String> {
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

fn read_added(table: Node) -> Result<AddedLanguage> {
    let [extension, source, build, inputs, run, _] =
        table.fields(["extension", "source", "build", "inputs", "run", "template"])?;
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
        inputs: optional(inputs, Node::strings)?,
        run,
    })
}
