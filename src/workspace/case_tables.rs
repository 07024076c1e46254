//! Reads the `[[case]]` tables of a TOML file.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::sync::Arc;

use super::document::{Node, optional};
use super::{Case, KeptAnswer};
use crate::base::{Blob, Error, Result};
use crate::model::typed::{Misfit, Syntax};
use crate::model::{Answer, InputCodec, Kind, Signature, Value};

/// The cases in a file's `case` array. `stem` is the first part of their names.
pub fn read_tables(array: Option<Node>, stem: &str, kind: &Kind) -> Result<Vec<Case>> {
    let mut reader = CaseReader::new(stem);
    reader.read(array, kind)?;
    Ok(reader.cases)
}

/// Reads one file's cases, which may come in several arrays. There can be millions, so they are kept
/// in little memory.
pub(super) struct CaseReader<'a> {
    pub cases: Vec<Case>,
    stem: &'a str,
    line_counter: LineCounter,
    /// The hashes of the names that cases have been given.
    given_names: HashSet<u64>,
}

impl<'a> CaseReader<'a> {
    pub fn new(stem: &'a str) -> Self {
        let line_counter = LineCounter { offset: 0, line: 1 };
        Self { cases: Vec::new(), stem, line_counter, given_names: HashSet::new() }
    }

    /// Adds the cases of a `case` array, which must lie after those that have been read.
    pub fn read(&mut self, array: Option<Node>, kind: &Kind) -> Result<()> {
        let Some(array) = array else { return Ok(()) };
        let tables = array.items("each case under its own [[case]] line")?;
        let file = Arc::<str>::from(array.document.name);

        let already_read = self.cases.len();
        for table in tables {
            let line = Some(self.line_counter.advance_to(table));
            let [name, input, expected, note] =
                table.fields(["name", "input", "expected", "note"])?;
            let name = self.new_name(name, table)?;

            let Some(input) = input else {
                return Err(table.error("this case has no `input`").help("add `input = ...`"));
            };
            let (input, expected) = match kind {
                Kind::Call(signature) => read_call(input, expected, signature)?,
                Kind::Stdio | Kind::Interactive => {
                    let expected = optional(expected, read_text)?.map(Answer::Text);
                    (read_text(input)?, expected.map(KeptAnswer::Whole))
                }
            };

            let note = optional(note, Node::string)?.map(str::to_owned);
            self.cases.push(Case { name, file: file.clone(), line, input, expected, note });
        }

        Blob::pack(self.cases[already_read..].iter_mut().flat_map(blobs_of));
        Ok(())
    }

    /// The whole name of the next case, which no earlier one may have.
    fn new_name(&mut self, given: Option<Node>, table: Node) -> Result<String> {
        let position = self.cases.len() + 1;
        let own_name = optional(given, read_name)?.unwrap_or_else(|| position.to_string());
        let name = [self.stem, "/", &own_name].concat();

        // A case with no name is called by its position, so there is only one place to look for it.
        let hash = self.given_names.hasher().hash_one(&own_name);
        let suspects = match own_name.parse::<usize>() {
            _ if self.given_names.contains(&hash) => &self.cases[..],
            Ok(number) if (1..position).contains(&number) => &self.cases[number - 1..number],
            _ => &[],
        };
        if let Some(first) = suspects.iter().find(|case| case.name == name) {
            let line = first.line.unwrap_or_default();
            let message = format!("the case on line {line} is also named `{own_name}`");
            return Err(given.unwrap_or(table).error(message).help("rename one"));
        }

        if given.is_some() {
            self.given_names.insert(hash);
        }
        Ok(name)
    }
}

fn blobs_of(case: &mut Case) -> impl Iterator<Item = &mut Blob> {
    let answer = match &mut case.expected {
        Some(KeptAnswer::Whole(Answer::Text(blob)) | KeptAnswer::Packed(blob)) => Some(blob),
        _ => None,
    };
    std::iter::once(&mut case.input).chain(answer)
}

/// Gives the lines of nodes that follow one another, in one pass over their text.
struct LineCounter {
    offset: usize,
    line: usize,
}

impl LineCounter {
    fn advance_to(&mut self, node: Node) -> usize {
        let offset = node.span().start;
        self.line += node.document.text[self.offset..offset].matches('\n').count();
        self.offset = offset;
        self.line
    }
}

fn read_name(node: Node) -> Result<String> {
    let name = node.string_or_number("text in quotes")?.trim().to_owned();
    if name.is_empty() {
        return Err(node.error("the name is empty").help("write one, or remove the key"));
    }
    Ok(name)
}

fn read_text(node: Node) -> Result<Blob> {
    let wanted = "text in quotes: without `signature` the problem is stdin/stdout";
    Ok(node.string_or_number(wanted)?.into_bytes().into())
}

fn read_call(
    input: Node,
    expected: Option<Node>,
    signature: &Signature,
) -> Result<(Blob, Option<KeptAnswer>)> {
    /// A longer answer is kept whole, so that all the results that show it can share it.
    const LONGEST_PACKED: usize = 4 << 10;

    let arguments = read_arguments(input, signature)?;
    let answer = optional(expected, |node| {
        let answer = signature.read_answer(node.to_value()?, &arguments, Syntax::Toml);
        let answer = answer.map_err(|misfit| locate(&misfit, node))?;
        let is_short = node.span().len() <= LONGEST_PACKED;
        Ok(if is_short { KeptAnswer::packed(&answer) } else { answer.into() })
    })?;
    Ok((signature.encode(&arguments), answer))
}

/// A table of arguments, or a line like `nums = [2,7], target = 9`.
fn read_arguments(input: Node, signature: &Signature) -> Result<Vec<Value>> {
    if let Some(line) = input.as_str() {
        return signature.read_line(line).map_err(|misfit| locate(&misfit, input));
    }
    if !input.is_table() {
        return Err(input.should_be(&format!("`input = {{ {} }}`", signature.input_pattern())));
    }

    let mut given = Vec::new();
    for entry in input.entries()? {
        given.push((Some(entry.key), entry.to_value()?));
    }
    signature.read_arguments(given, Syntax::Toml).map_err(|misfit| locate(&misfit, input))
}

/// An error that points at the part of `node` that does not fit.
fn locate(misfit: &Misfit, node: Node) -> Error {
    let argument = misfit.argument.as_deref().and_then(|name| node.get(name));
    let place = argument.unwrap_or(node).descend(&misfit.path).place();
    misfit.to_error(node.key).at(place)
}
