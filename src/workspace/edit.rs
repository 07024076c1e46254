//! Adds to case files. Edits only ever insert text, so comments, layout and encoding all stay.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use super::case_tables::read_tables;
use super::document::{self, Node, line_start};
use super::draft::Draft;
use super::{Case, Problem, manifest, toml_text};
use crate::base::files::{self, EditableText};
use crate::base::{Blob, Context, Error, Result, encoding};
use crate::model::{Answer, Kind};

/// Answers for the cases of one file, by the cases' names.
type AnswersByName<'a> = HashMap<&'a str, (&'a Case, &'a Answer)>;

/// Writes `answers` into their cases' files. Gives each file's name, with how many went into it or
/// why none did.
pub fn bless(
    root: &Path,
    problem: &Problem,
    answers: &[(&Case, &Answer)],
) -> Result<Vec<(String, Result<usize>)>> {
    let _lock = files::lock_folder(&problem.folder)?;

    let mut written = Vec::new();
    let mut by_toml_file: BTreeMap<&str, AnswersByName> = BTreeMap::new();
    for &(case, answer) in answers {
        if let (None, Answer::Text(text)) = (case.line, answer) {
            let file = Path::new(&*case.file).with_extension("ans");
            let outcome = create_answer_file(&root.join(&file), text, problem);
            written.push((file.display().to_string(), outcome.map(|()| 1)));
        } else {
            by_toml_file.entry(&case.file).or_default().insert(&case.name, (case, answer));
        }
    }

    for (name, answers) in by_toml_file {
        let path = root.join(name);
        let stem = path.strip_prefix(&problem.folder).unwrap_or(&path).with_extension("");
        let outcome = fill_in(&path, name, &stem.to_string_lossy(), problem.kind(), &answers);
        written.push((name.to_owned(), outcome));
    }
    Ok(written)
}

fn create_answer_file(path: &Path, answer: &Blob, problem: &Problem) -> Result<()> {
    let answer = answer.read().context("read an answer")?;

    // Loading a file drops its byte-order mark, and a CR before each LF. gavel's own comparison
    // takes CRLF for LF, but a checker may not.
    let has_checker = problem.manifest.check.checker.is_some();
    let fragile: &[u8] = if has_checker { b"\r\n" } else { b"\r\r\n" };
    let is_fragile = answer.windows(fragile.len()).any(|bytes| bytes == fragile);
    if encoding::marked(&answer).is_some() || is_fragile {
        return files::create(path, &with_what_loading_drops(&answer)[..]);
    }
    files::create(path, &answer[..])
}

/// The file that [`Blob::normalised`] turns into exactly these bytes.
fn with_what_loading_drops(bytes: &[u8]) -> Vec<u8> {
    let mut file = "\u{feff}".as_bytes().to_vec();
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        match line.strip_suffix(b"\r\n") {
            Some(body) => file.extend([body, b"\r\r\n"].concat()),
            None => file.extend(line),
        }
    }
    file
}

/// Adds `expected` to the cases of a TOML file, and gives their number. The file is read afresh,
/// and a case that has changed since it was judged is left alone.
fn fill_in(
    path: &Path,
    name: &str,
    stem: &str,
    kind: &Kind,
    answers: &AnswersByName,
) -> Result<usize> {
    let file = EditableText::read(path, name, document::LARGEST)?;

    let mut insertions = Vec::new();
    document::read(name, &file.text(), |root| {
        let array = root.get("case");
        let tables = array.and_then(Node::as_items).unwrap_or_default();
        for (case, table) in read_tables(array, stem, kind)?.iter().zip(tables) {
            let Some((judged, answer)) = answers.get(case.name.as_str()) else { continue };
            if case.expected.is_none() && case.input.in_memory() == judged.input.in_memory() {
                let answer = toml_text::answer(answer, kind).map_err(|error| {
                    error.within(case.location()).help("make the case a .in file")
                })?;
                insertions.push(insertion(table, &answer));
            }
        }
        Ok(())
    })?;

    if !insertions.is_empty() {
        save(path, name, file.with_insertions(&insertions))?;
    }
    Ok(insertions.len())
}

/// The offset and the text that give a case's table an `expected`.
fn insertion(table: Node, answer: &str) -> (usize, String) {
    let input = table.get("input").unwrap_or(table);
    if is_inline_table(table) {
        return (end_of_inline_entries(table, input), format!(", expected = {answer}"));
    }

    // It goes below the input. `[case.input]` and `input.n = ..` have no one line to follow, so
    // there it goes below the `[[case]]`.
    let is_one_entry = !input.is_table() || is_inline_table(input);
    let above = if is_one_entry { input.span() } else { table.span() };

    let text = table.document.text;
    let line = &text[line_start(text, above.start)..];
    let indent = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
    let line_end = text[above.end..].find('\n').map_or(text.len(), |at| above.end + at);
    (line_end, format!("\n{indent}expected = {answer}"))
}

fn is_inline_table(node: Node) -> bool {
    node.document.text[node.span()].starts_with('{')
}

/// The offset at which `, key = value` can be added to an inline table: after its last entry, or
/// after `input` if a comma or a comment may follow the last.
fn end_of_inline_entries(table: Node, input: Node) -> usize {
    let text = table.document.text;
    let before_brace = text[..table.span().end - 1].trim_end();
    if before_brace.ends_with(',') || text[table.span()].contains('#') {
        input.span().end
    } else {
        before_brace.len()
    }
}

/// Replaces the file, unless gavel could not read it back.
fn save(path: &Path, name: &str, file: EditableText) -> Result<()> {
    let text = file.text();
    if text.len() as u64 > document::LARGEST {
        let message = format!("{name} would grow past the limit of 256 MB, so it was left alone");
        return Err(Error::new(message));
    }
    if document::read(name, &text, |_| Ok(())).is_err() {
        let message =
            format!("{name} is laid out in a way that gavel cannot add to, so it was left alone");
        return Err(Error::new(message).help("write its cases as [[case]] tables"));
    }

    files::replace(path, &file.into_bytes())
}

/// Appends cases to `<stem>.toml` in a problem's `folder`, each under the first free number, and
/// leaves out those whose input is already there. Gives each case's full name, and whether it is new.
pub fn append(folder: &Path, stem: &str, kind: &Kind, new: &[Case]) -> Result<Vec<(String, bool)>> {
    let _lock = files::lock_folder(folder)?;

    let file_name = format!("{stem}.toml");
    let path = folder.join(&file_name);
    let file = if path.exists() {
        EditableText::read(&path, &file_name, document::LARGEST)?
    } else {
        EditableText::default()
    };
    let mut text = file.text();
    let old_length = text.len();
    let old = document::read(&file_name, &text, |root| read_tables(root.get("case"), stem, kind))?;

    let mut name_of_input: HashMap<&[u8], String> =
        old.iter().filter_map(|case| Some((case.input.in_memory()?, case.name.clone()))).collect();
    let mut free_names = free_names(stem, &old);
    let mut names = Vec::new();
    for case in new {
        let input = case.input.in_memory();
        if let Some(name) = input.and_then(|input| name_of_input.get(input)) {
            names.push((name.clone(), false));
            continue;
        }

        let named = Case { name: free_names.next().unwrap_or_default(), ..case.clone() };
        push_after_blank_line(&mut text, &toml_text::case(&named, kind)?);
        if let Some(input) = input {
            name_of_input.insert(input, named.name.clone());
        }
        names.push((named.name, true));
    }

    if text.len() > old_length {
        let added = text.split_off(old_length);
        save(&path, &file_name, file.with_insertions(&[(old_length, added)]))?;
    }
    Ok(names)
}

/// What [`complete_manifest`] added.
#[derive(Default, Clone, Copy)]
pub struct Completed {
    pub format: bool,
    pub constraints: bool,
    pub sketch: bool,
}

/// Gives the `problem.toml` in `folder` the draft's format and constraints, where it has none.
pub fn complete_manifest(folder: &Path, draft: &Draft) -> Result<Completed> {
    let _lock = files::lock_folder(folder)?;

    let path = folder.join(manifest::FILE);
    let file = if path.exists() {
        EditableText::read(&path, manifest::FILE, document::LARGEST)?
    } else {
        EditableText::default()
    };
    let text = file.text();
    let (added, top) = document::read(manifest::FILE, &text, |root| {
        let lacks = |key| root.get(key).is_none();
        let has_sketch = draft.sketch.lines().next().is_none_or(|first| text.contains(first));
        let added = Completed {
            format: lacks("format") && draft.format.is_some(),
            constraints: lacks("constraints") && !draft.constraints.is_empty(),
            sketch: lacks("format") && !has_sketch,
        };
        Ok((added, below_top_strings(root)?))
    })?;

    let only_if = |is_added: bool, lines: String| if is_added { lines } else { String::new() };
    let entries = only_if(added.format, draft.format_entry())
        + &only_if(added.constraints, draft.constraints_entry())
        + &only_if(added.sketch, draft.sketch.clone());
    let table = only_if(added.format, draft.format_table());

    let mut insertions = Vec::new();
    if !entries.is_empty() {
        insertions.push(match top {
            Some(line_end) => (line_end, format!("\n{}", entries.trim_end())),
            None => (0, entries),
        });
    }
    // Keys below a table's header would belong to it, so it goes last.
    if !table.is_empty() {
        let gap = if text.ends_with('\n') { "\n" } else { "\n\n" };
        insertions.push((text.len(), format!("{gap}[format]\n{table}")));
    }

    if !insertions.is_empty() {
        save(&path, manifest::FILE, file.with_insertions(&insertions))?;
    }
    Ok(added)
}

/// The end of the last line that gives a string to a key of no table, like `title` or `url`.
fn below_top_strings(root: Node) -> Result<Option<usize>> {
    let text = root.document.text;
    let strings = root.entries()?.into_iter().filter(|entry| entry.as_str().is_some());
    let end = strings.map(|entry| entry.span().end).max();
    Ok(end.map(|end| text[end..].find('\n').map_or(text.len(), |at| end + at)))
}

/// Numbered names that none of the `old` cases has, without end.
fn free_names(stem: &str, old: &[Case]) -> impl Iterator<Item = String> {
    let taken: HashSet<&str> = old.iter().map(|case| case.name.as_str()).collect();
    let numbered = (old.len() + 1..).map(move |number| format!("{stem}/{number}"));
    numbered.filter(move |name| !taken.contains(name.as_str()))
}

fn push_after_blank_line(text: &mut String, table: &str) {
    if !text.is_empty() {
        *text += if text.ends_with('\n') { "\n" } else { "\n\n" };
    }
    *text += table;
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::{collection, sample};

    use super::*;
    use crate::base::testing::seeded;

    const PIECES: &[&[u8]] =
        &[b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff", b"\r", b"\n", b"\r\n", b"\0", b"a"];

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn any_bytes_can_be_saved_so_that_they_are_loaded(pieces in collection::vec(sample::select(PIECES), 0..8)) {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("1.ans");
            std::fs::write(&path, with_what_loading_drops(&pieces.concat())).unwrap();

            let loaded = Blob::File(path).normalised(folder.path()).unwrap();
            prop_assert_eq!(loaded.read().unwrap(), pieces.concat());
        }
    }
}
