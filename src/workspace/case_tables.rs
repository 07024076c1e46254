//! Reads the `[[case]]` tables of a TOML file.

use std::collections::HashMap;
use std::sync::Arc;

use super::Case;
use super::document::{Node, optional};
use crate::base::{Blob, Error, Result};
use crate::model::typed::{Misfit, Syntax};
use crate::model::{Answer, InputCodec, Kind, Signature, Value};

/// The cases in a file's `case` array. `stem` is the first part of their names.
pub fn read_tables(array: Option<Node>, stem: &str, kind: &Kind) -> Result<Vec<Case>> {
    let Some(array) = array else { return Ok(Vec::new()) };
    let tables = array.items("each case under its own [[case]] line")?;
    let file = Arc::<str>::from(array.document.name);

    let mut line_counter = LineCounter { text: array.document.text, offset: 0, line: 1 };
    let mut line_of_name: HashMap<String, usize> = HashMap::new();
    let mut cases = Vec::new();
    for (position, table) in (1_usize..).zip(tables) {
        let line = line_counter.advance_to(table.span().start);
        let [name, input, expected, note] = table.fields(["name", "input", "expected", "note"])?;

        let own_name = optional(name, read_name)?.unwrap_or_else(|| position.to_string());
        if let Some(first) = line_of_name.insert(own_name.clone(), line) {
            let message = format!("the case on line {first} is also named `{own_name}`");
            return Err(name.unwrap_or(table).error(message).help("rename one"));
        }

        let Some(input) = input else {
            return Err(table.error("this case has no `input`").help("add `input = ...`"));
        };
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

/// Gives the lines of increasing offsets, in one pass over the text.
struct LineCounter<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
}

impl LineCounter<'_> {
    fn advance_to(&mut self, offset: usize) -> usize {
        self.line += self.text[self.offset..offset].matches('\n').count();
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
) -> Result<(Blob, Option<Answer>)> {
    let arguments = read_arguments(input, signature)?;
    let answer = optional(expected, |node| {
        let answer = signature.read_answer(node.to_value()?, &arguments, Syntax::Toml);
        answer.map_err(|misfit| locate(&misfit, node))
    })?;
    Ok((signature.encode(&arguments), answer.map(Answer::from)))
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
