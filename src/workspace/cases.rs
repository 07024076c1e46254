//! Cases, from `[[case]]` tables and from `.in` files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::document::{self, Node, optional};
use super::names::is_passed_over;
use super::{Manifest, manifest};
use crate::base::error::Place;
use crate::base::{Blob, Error, Result, files, text};
use crate::model::typed::{Misfit, Syntax};
use crate::model::{Answer, InputCodec, Kind, Signature};

#[derive(Debug, Clone)]
pub struct Case {
    pub name: String,
    /// The path of its file from the workspace's root.
    pub file: Arc<str>,
    /// The line of its `[[case]]`; `None` for a `.in` file.
    pub line: Option<usize>,
    /// A function's arguments on the wire, or a program's standard input.
    pub input: Blob,
    pub expected: Option<Answer>,
    pub note: Option<String>,
}

impl Case {
    /// A case that is in no file.
    pub fn unsaved(name: &str, input: Blob) -> Self {
        Self {
            name: name.to_owned(),
            file: "".into(),
            line: None,
            input,
            expected: None,
            note: None,
        }
    }

    /// Whether `filter` is the whole name, its leading parts, or its last part.
    pub fn answers_to(&self, filter: &str) -> bool {
        let filter = filter.trim_end_matches('/');
        self.name.strip_prefix(filter).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
            || self.name.strip_suffix(filter).is_some_and(|rest| rest.ends_with('/'))
    }

    pub fn location(&self) -> String {
        self.line.map_or_else(|| self.file.to_string(), |line| format!("{}:{line}", self.file))
    }
}

/// The files of one problem's folder, by kind. Each is listed under its path less the extension.
#[derive(Default)]
struct Listing {
    tables: Vec<(String, PathBuf)>,
    inputs: Vec<(String, PathBuf)>,
    answers: HashMap<String, PathBuf>,
    others: Vec<PathBuf>,
}

/// What a problem's folder holds.
pub struct Folder {
    pub manifest: Manifest,
    /// Sorted by name.
    pub cases: Vec<Case>,
    /// The files from which no case was read, by their paths in the folder.
    pub unread: Vec<PathBuf>,
    /// Likewise, the TOML files that hold no case.
    pub empty: Vec<PathBuf>,
}

fn list(folder: &Path, shown: &str) -> Result<Listing> {
    let mut listing = Listing::default();
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| !is_passed_over(&entry.file_name().to_string_lossy())) {
        let entry = match entry {
            // An editor's lock file is a link to nowhere.
            Err(error)
                if error
                    .path()
                    .and_then(Path::file_name)
                    .is_some_and(|name| is_passed_over(&name.to_string_lossy())) =>
            {
                continue;
            }
            entry => entry.map_err(|error| Error::new(format!("cannot read {shown}: {error}")))?,
        };
        let path = entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_owned();
        let stem = path.with_extension("").to_string_lossy().into_owned();
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            _ if entry.file_type().is_dir() => {}
            Some("toml") => listing.tables.push((stem, path)),
            Some("in" | "ans" | "out") if !entry.file_type().is_file() => {
                return Err(Error::new(format!(
                    "{shown}/{} is not a regular file",
                    path.display()
                )));
            }
            Some("in") => listing.inputs.push((stem, path)),
            Some("ans") => drop(listing.answers.insert(stem, path)),
            Some("out") => drop(listing.answers.entry(stem).or_insert(path)),
            _ => listing.others.push(path),
        }
    }
    Ok(listing)
}

/// Reads a problem's folder, which messages call `shown`.
pub fn load(folder: &Path, shown: &str) -> Result<Folder> {
    let Listing { mut tables, inputs, mut answers, others: mut unread } = list(folder, shown)?;
    let show = |path: &Path| format!("{shown}/{}", path.display());
    let at =
        tables.iter().position(|(_, path)| path.as_os_str().eq_ignore_ascii_case(manifest::FILE));
    let (stem, path) = at.map(|at| tables.remove(at)).ok_or_else(|| {
        Error::new(format!("{shown} has no {}", manifest::FILE))
            .help("create it; an empty one makes a stdin/stdout problem")
    })?;
    let mut cases = Vec::new();
    let manifest = read_file(&folder.join(&path), &show(&path), |root| {
        let (manifest, own) = Manifest::read(root, folder)?;
        cases = read_tables(own, &stem, &manifest.kind)?;
        Ok(manifest)
    })?;
    let kind = &manifest.kind;
    let mut empty = Vec::new();
    for (stem, path) in tables {
        let read = |root: Node| read_tables(root.fields(["case"])?[0], &stem, kind);
        let mut found = read_file(&folder.join(&path), &show(&path), read)?;
        empty.extend(found.is_empty().then_some(path));
        cases.append(&mut found);
    }
    for (stem, path) in inputs {
        if kind.is_call() {
            return Err(Error::new(format!(
                "{} is a stdin/stdout case in a function problem",
                show(&path)
            ))
            .help("write it as a [[case]], or remove `signature`"));
        }
        let expected =
            answers.remove(&stem).map(|answer| Answer::Text(Blob::File(folder.join(answer))));
        cases.push(Case {
            file: show(&path).into(),
            expected,
            ..Case::unsaved(&stem, Blob::File(folder.join(path)))
        });
    }
    if let Some((stem, path)) = answers.iter().min().filter(|_| !kind.is_call()) {
        return Err(Error::new(format!("{} is an answer with no input", show(path)))
            .help(format!("add {shown}/{stem}.in, or remove it")));
    }
    cases.sort_by(|a, b| text::natural_order(&a.name, &b.name));
    if let Some([a, b]) = cases.windows(2).find(|pair| pair[0].name == pair[1].name) {
        let message = format!("{} and {} are both named `{}`", a.location(), b.location(), a.name);
        return Err(Error::new(message).help("rename one"));
    }
    unread.extend(answers.into_values());
    unread.sort();
    Ok(Folder { manifest, cases, unread, empty })
}

fn read_file<T>(path: &Path, shown: &str, read: impl FnOnce(Node) -> Result<T>) -> Result<T> {
    document::read(shown, &files::read_text(path, shown, document::LARGEST)?, read)
}

/// The cases in a file's `case` array. `stem` is the first part of their names.
pub fn read_tables(array: Option<Node>, stem: &str, kind: &Kind) -> Result<Vec<Case>> {
    let Some(array) = array else { return Ok(Vec::new()) };
    let (file, source) = (Arc::<str>::from(array.document.name), array.document.text);
    let mut lines: HashMap<String, usize> = HashMap::new();
    let (mut line, mut counted) = (1, 0);
    let mut cases = Vec::new();
    for (position, table) in (1_usize..).zip(array.items("each case under its own [[case]] line")?)
    {
        line += source[counted..table.span().start].matches('\n').count();
        counted = table.span().start;
        let [name, input, expected, note] = table.fields(FIELDS)?;
        let own_name = optional(name, read_name)?.unwrap_or_else(|| position.to_string());
        if let Some(first) = lines.insert(own_name.clone(), line) {
            let message = format!("the case on line {first} is also named `{own_name}`");
            return Err(name.unwrap_or(table).error(message).help("rename one"));
        }
        let input = input
            .ok_or_else(|| table.error("this case has no `input`").help("add `input = ...`"))?;
        let (input, expected) = match kind {
            Kind::Call(signature) => read_call(input, expected, signature)?,
            Kind::Stdio | Kind::Interactive => {
                (read_text(input)?, optional(expected, read_text)?.map(Answer::Text))
            }
        };
        let note = optional(note, Node::string)?.map(str::to_owned);
        let name = format!("{stem}/{own_name}");
        cases.push(Case { name, file: file.clone(), line: Some(line), input, expected, note });
    }
    Ok(cases)
}

/// The keys of a `[[case]]`.
pub const FIELDS: [&str; 4] = ["name", "input", "expected", "note"];

fn read_name(node: Node) -> Result<String> {
    let name = node.string_or_number("text in quotes")?.trim().to_owned();
    match name.is_empty() {
        true => Err(node.error("the name is empty").help("write one, or remove the key")),
        false => Ok(name),
    }
}

fn read_text(node: Node) -> Result<Blob> {
    let wanted = "text in quotes: without `signature` the problem is stdin/stdout";
    Ok(node.string_or_number(wanted)?.into_bytes().into())
}

fn read_call(
    input: Node,
    expected: Option<Node>,
    signature: &Signature,
) -> Result<(Blob, Option<Answer>)> {
    let blame = |node: Node, misfit: Misfit| -> Error {
        let entries = if node.is_table() { node.entries().unwrap_or_default() } else { Vec::new() };
        let argument =
            entries.into_iter().find(|entry| Some(entry.key) == misfit.argument.as_deref());
        let place: Place = argument.unwrap_or(node).descend(&misfit.path).place();
        misfit.to_error(node.key).at(place)
    };
    let arguments = match input.as_str() {
        Some(line) => signature.read_line(line),
        None if input.is_table() => {
            let given =
                input.entries()?.into_iter().map(|entry| Ok((Some(entry.key), entry.to_value()?)));
            signature.read_arguments(given.collect::<Result<_>>()?, Syntax::Toml)
        }
        None => {
            return Err(input.should_be(&format!("`input = {{ {} }}`", signature.input_pattern())));
        }
    };
    let arguments = arguments.map_err(|misfit| blame(input, misfit))?;
    let answer = |node: Node| {
        signature
            .read_answer(node.to_value()?, &arguments, Syntax::Toml)
            .map_err(|misfit| blame(node, misfit))
    };
    Ok((signature.encode(&arguments), optional(expected, answer)?.map(Answer::from)))
}
