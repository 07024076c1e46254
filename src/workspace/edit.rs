//! Adds to case files. Edits only ever insert text, so comments, layout and encoding all stay.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use super::cases::{self, FIELDS};
use super::document::{self, Node};
use super::{Case, Problem, toml_text};
use crate::base::files::{self, EditableText};
use crate::base::{Context, Error, Result};
use crate::model::{Answer, Kind};

/// Writes `answers` into their cases' files. Gives each file's name, with how many went into it or
/// why none did.
pub fn bless(
    root: &Path,
    problem: &Problem,
    answers: &[(&Case, &Answer)],
) -> Result<Vec<(String, Result<usize>)>> {
    let _lock = files::lock_folder(&problem.folder)?;
    let mut written = Vec::new();
    let mut by_file: BTreeMap<&str, HashMap<&str, (&Case, &Answer)>> = BTreeMap::new();
    for &(case, answer) in answers {
        if let (None, Answer::Text(text)) = (case.line, answer) {
            let file = Path::new(&*case.file).with_extension("ans");
            let made = text
                .read_from(0)
                .context("read an answer")
                .and_then(|text| files::create(&root.join(&file), text));
            written.push((file.display().to_string(), made.map(|()| 1)));
        } else {
            by_file.entry(&case.file).or_default().insert(&case.name, (case, answer));
        }
    }
    for (name, answers) in by_file {
        let path = root.join(name);
        let stem = path.strip_prefix(&problem.folder).unwrap_or(&path).with_extension("");
        written.push((
            name.to_owned(),
            fill_in(&path, name, &stem.to_string_lossy(), problem.kind(), &answers),
        ));
    }
    Ok(written)
}

fn case_array(root: Node) -> Result<Option<Node>> {
    Ok(root.entries()?.into_iter().find(|entry| entry.key == "case"))
}

/// The file is read afresh, and a case that has changed since it was judged is left alone.
fn fill_in(
    path: &Path,
    name: &str,
    stem: &str,
    kind: &Kind,
    answers: &HashMap<&str, (&Case, &Answer)>,
) -> Result<usize> {
    let file = EditableText::read(path, name, document::LARGEST)?;
    let mut insertions = Vec::new();
    document::read(name, &file.text(), |root| {
        let array = case_array(root)?;
        let tables = array.and_then(Node::as_items).unwrap_or_default();
        for (now, table) in cases::read_tables(array, stem, kind)?.iter().zip(tables) {
            let Some((judged, answer)) = answers.get(now.name.as_str()) else { continue };
            if now.expected.is_none() && now.input.in_memory() == judged.input.in_memory() {
                let answer = toml_text::answer(answer, kind)
                    .map_err(|error| error.within(now.location()))?;
                insertions.push(insertion(table, &answer)?);
            }
        }
        Ok(())
    })?;

    if !insertions.is_empty() {
        save(path, name, file.with_insertions(&insertions))?;
    }
    Ok(insertions.len())
}

/// Where and how a case's table takes an `expected`: after its input, wherever that is possible.
fn insertion(table: Node, answer: &str) -> Result<(usize, String)> {
    let text = table.document.text;
    let input = table.fields(FIELDS)?[1].unwrap_or(table);
    if text[table.span()].starts_with('{') {
        let end = text[..table.span().end - 1].trim_end();
        let before = if end.ends_with(',') || text[table.span()].contains('#') {
            input.span().end
        } else {
            end.len()
        };
        return Ok((before, format!(", expected = {answer}")));
    }
    // `[case.input]` and `input.n = ..` have no one line to follow, so the header's is taken.
    let on_one_key = !input.is_table() || text[input.span()].starts_with('{');
    let anchor = if on_one_key { input.span() } else { table.span() };
    let line = &text[text[..anchor.start].rfind('\n').map_or(0, |at| at + 1)..];
    let indent = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
    let end = text[anchor.end..].find('\n').map_or(text.len(), |at| anchor.end + at);
    Ok((end, format!("\n{indent}expected = {answer}")))
}

fn save(path: &Path, name: &str, file: EditableText) -> Result<()> {
    let text = &file.text();
    if text.len() as u64 > document::LARGEST {
        return Err(Error::new(format!(
            "{name} would grow past the limit of 256 MB, so it was left alone"
        )));
    }
    document::read(name, text, |_| Ok(())).map_err(|_| {
        Error::new(format!(
            "{name} is laid out in a way that gavel cannot add to, so it was left alone"
        ))
        .help("write its cases as [[case]] tables")
    })?;
    files::replace(path, &file.into_bytes())
}

/// Appends cases to `<stem>.toml` in a problem's `folder`, each under the first free number, and
/// leaves out those whose input is already there. Gives each case's full name, and whether it is new.
pub fn append(folder: &Path, stem: &str, kind: &Kind, new: &[Case]) -> Result<Vec<(String, bool)>> {
    let _lock = files::lock_folder(folder)?;
    let name = format!("{stem}.toml");
    let path = folder.join(&name);
    let file = match path.exists() {
        true => EditableText::read(&path, &name, document::LARGEST)?,
        false => EditableText::default(),
    };
    let mut text = file.text();
    let old_length = text.len();
    let old =
        document::read(&name, &text, |root| cases::read_tables(case_array(root)?, stem, kind))?;
    let mut inputs: HashMap<&[u8], String> =
        old.iter().filter_map(|case| Some((case.input.in_memory()?, case.name.clone()))).collect();
    let taken: HashSet<&str> = old.iter().map(|case| case.name.as_str()).collect();
    let mut free = (old.len() + 1..)
        .map(|number| format!("{stem}/{number}"))
        .filter(|name| !taken.contains(name.as_str()));
    let mut names = Vec::new();
    for case in new {
        if let Some(name) = case.input.in_memory().and_then(|input| inputs.get(input)) {
            names.push((name.clone(), false));
            continue;
        }
        let named = Case { name: free.next().unwrap_or_default(), ..case.clone() };
        let gap = if text.is_empty() {
            ""
        } else if text.ends_with('\n') {
            "\n"
        } else {
            "\n\n"
        };
        text += &format!("{gap}{}", toml_text::case(&named, kind)?);
        inputs.extend(case.input.in_memory().map(|input| (input, named.name.clone())));
        names.push((named.name, true));
    }
    if text.len() > old_length {
        save(&path, &name, file.with_insertions(&[(old_length, text.split_off(old_length))]))?;
    }
    Ok(names)
}
