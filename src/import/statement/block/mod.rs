//! Reads a statement that shows its input as a block of names, as AtCoder's do.
//!
//! | File | Job |
//! | --- | --- |
//! | `parts` | tells the Input section's blocks from its prose |
//! | `flattened` | restores the subscripts and powers that a copy has lost |
//! | `nesting`, `forms` | puts the blocks of test cases and queries where the first block names them |
//! | `repairs` | other ways to read a block that does not quite show its samples |
//! | `lines` | the constraints, from their list and from the Input section's prose |
//! | `rewording` | other words for those that are not understood |
//! | `story`, `graphs`, `hints` | what the task adds to them |
//! | `setting` | what those go by |

mod flattened;
mod forms;
mod graphs;
mod hints;
mod lines;
mod nesting;
mod parts;
mod repairs;
mod rewording;
mod setting;
mod story;
#[cfg(test)]
mod tests;

use super::evidence::Evidence;
use super::reading::Reading;
use super::sections::Sections;
use crate::model::format::FormatText;
use parts::Parts;
use setting::Setting;

/// Each line is held against the samples beside all the others, which takes quadratic time.
const MOST_LINES: usize = 60;
/// In bytes. No statement is longer, and reading one takes more than linear time.
const LONGEST_TEXT: usize = 30_000;
const MOST_READINGS: usize = 3;

/// The likeliest first: those that fit the samples, or else one that does not. There are none if
/// the Input section has no block.
pub fn readings(sections: &Sections, samples: &[&str]) -> Vec<Reading> {
    let all = [&sections.task, &sections.constraints, &sections.input, &sections.output];
    if all.into_iter().flatten().map(|paragraph| paragraph.text.len()).sum::<usize>() > LONGEST_TEXT
    {
        return Vec::new();
    }

    let parts = Parts::find(sections);
    let as_shown = nesting::formats(&parts, samples);
    let repaired: Vec<_> = as_shown.iter().flat_map(repairs::of).collect();
    let formats = [as_shown, repaired].concat();
    let listed = lines::find(&parts);

    let reading = |format: &FormatText, (constraints, inferred)| Reading {
        input: format.input.clone(),
        blocks: format.blocks.clone(),
        constraints,
        inferred,
    };
    let fitting = formats.iter().filter_map(|format| {
        let evidence = Evidence::new(format, samples)?;
        Some(reading(format, constraints(&parts, evidence, &listed)))
    });

    let mut readings: Vec<Reading> = fitting.take(MOST_READINGS).collect();
    if readings.is_empty() {
        readings
            .extend(formats.first().map(|format| reading(format, (listed.clone(), Vec::new()))));
    }
    readings
}

/// The listed lines in words that are understood, where there are such, and what the task adds.
/// The second list has only the latter.
fn constraints(parts: &Parts, evidence: Evidence, listed: &[String]) -> (Vec<String>, Vec<String>) {
    if listed.len() > MOST_LINES {
        return (listed.to_vec(), Vec::new());
    }

    let text = [&parts.task[..], listed].concat().join("\n");
    let setting = Setting { fields: evidence.format.schema().fields, evidence, text };
    let mut lines: Vec<String> =
        listed.iter().flat_map(|line| rewording::reword(&setting, listed, line)).collect();
    let stated = lines.clone();
    story::read(&setting, &parts.story, &mut lines);

    let inferred = lines.iter().filter(|line| !stated.contains(line)).cloned().collect();
    (lines, inferred)
}
