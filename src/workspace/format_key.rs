//! The `format` key of `problem.toml`: one text, or a table of blocks.

use super::Case;
use super::document::Node;
use crate::base::error::Place;
use crate::base::{Blob, Error, Located, Result};
use crate::constraints;
use crate::model::format::{Format, FormatError, FormatText, INPUT};

/// The types of names are judged by at most this many cases, of at most this many bytes each.
const MOST_SAMPLES: usize = 20;
const LARGEST_SAMPLE: u64 = 64 * 1024;

pub fn read(node: Node) -> Result<Format> {
    let mut text = FormatText::default();
    // The node of each of the format's texts, in the order in which errors number them.
    let mut nodes = Vec::new();

    if node.is_table() {
        let Some(input) = node.get(INPUT) else {
            let help = "add the block that is the whole, like input = \"T\\ncase_1\\n:\\ncase_T\"";
            return Err(node.error("`format` has no `input`").help(help));
        };
        text.input = input.string()?.to_owned();
        nodes.push(input);

        for block in node.entries()?.into_iter().filter(|entry| entry.key != INPUT) {
            let alternatives = block.as_items().unwrap_or_else(|| vec![block]);
            text.blocks.push((block.key.to_owned(), texts_of(block, &alternatives)?));
            nodes.extend(alternatives);
        }
    } else {
        let input = node.as_str().ok_or_else(|| node.should_be("text in quotes, or a table"))?;
        text.input = input.to_owned();
        nodes.push(node);
    }

    Format::parse(&text).map_err(|error| locate(error, &nodes))
}

fn texts_of(block: Node, alternatives: &[Node]) -> Result<Vec<String>> {
    // A key that is written below `[format]` belongs to that table, whatever was meant.
    let is_misplaced = super::manifest::KEYS.contains(&block.key) && block.key != "case";
    if is_misplaced {
        let message = format!("`{}` is under [format], so it would be a block", block.key);
        return Err(block.error(message).help("move it above the first table"));
    }
    if alternatives.is_empty() {
        let help = "list them, like [\"1 x\", \"2 l r\"]";
        return Err(block.error(format!("`{}` has no alternatives", block.key)).help(help));
    }
    alternatives.iter().map(|text| text.string().map(str::to_owned)).collect()
}

/// Points at the offending text within its string. Escapes shift the offsets, so it is looked for.
fn locate(FormatError { message, help, spot }: FormatError, nodes: &[Node]) -> Error {
    let node = nodes[spot.text];
    let text = node.as_str().unwrap_or_default();
    let offender = text[spot.span.clone()].lines().next().unwrap_or_default();
    let earlier = text[..spot.span.start].matches(offender).count();

    let written = &node.document.text[node.span()];
    let place = match written.match_indices(offender).nth(earlier) {
        Some((at, _)) if !offender.is_empty() => {
            let start = node.span().start + at;
            Place::new(node.document.name, node.document.text, start..start + offender.len())
        }
        _ => node.place(),
    };
    Error::new(format!("bad format: {message}")).at(place).help(help)
}

/// The format, with the type of each name that the constraints and the cases show.
pub fn with_types(format: &Format, lines: &[Located], cases: &[Case]) -> Format {
    let small = cases.iter().map(|case| &case.input).filter(|input| input.size() <= LARGEST_SAMPLE);
    let samples: Vec<Blob> = small.take(MOST_SAMPLES).cloned().collect();
    constraints::with_types(format, lines, &samples)
}
