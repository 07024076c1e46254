//! Finds the samples of a stdin/stdout statement, and where each ends.
//!
//! HTML and Markdown mark a sample as a block. A copy from a browser does not.

use super::example::tidy_note;
use super::explanation::{self, Dictation};
use super::labels::{Label, label_of, without_marks};
use super::page::Page;
use crate::base::text;

pub struct Samples {
    pub read: Vec<Sample>,
    /// How many more have only an input or only an output.
    pub unpaired: usize,
}

pub struct Sample {
    pub input: String,
    pub output: String,
    pub note: String,
    /// What the user should check, where only the wording told of its end.
    pub doubt: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Input,
    Output,
}

/// The lines under a heading like `Sample Input 1`, up to the next heading.
struct Section<'a> {
    side: Side,
    lines: &'a [String],
    /// How many of the first lines are a block, if the page marks one.
    block: Option<usize>,
}

pub fn find(page: &Page) -> Samples {
    let (sections, description) = sections(page);
    let description = description.join(" ");

    // Most pages alternate, and some give all the inputs first.
    let mut read = Vec::new();
    let runs: Vec<&[Section]> = sections.chunk_by(|a, b| a.side == b.side).collect();
    for pair in runs.windows(2).filter(|pair| pair[0][0].side == Side::Input) {
        let (inputs, outputs) = (pair[0], pair[1]);
        let count = if inputs.len() == outputs.len() { inputs.len() } else { 1 };
        let paired = inputs[inputs.len() - count..].iter().zip(outputs);
        read.extend(paired.map(|(input, output)| sample(input, output, &description)));
    }
    Samples { unpaired: sections.len() - 2 * read.len(), read }
}

/// The sections, and the lines above the first.
fn sections(page: &Page) -> (Vec<Section<'_>>, &[String]) {
    let mut sections = Vec::new();
    let mut description = None;
    let examples_start = examples_start(page);
    let mut at = 0;
    while let Some(line) = page.lines.get(at) {
        let in_examples = examples_start.is_some_and(|start| at > start);
        let Some(side) = sample_heading(line, in_examples) else {
            at += 1;
            continue;
        };
        description.get_or_insert(&page.lines[..at]);

        // A copied page has the text of its `Copy` buttons.
        let opens_block = |line: usize| page.is_in_block(line) && !page.is_in_block(at);
        let is_filler =
            |&line: &usize| matches!(page.lines[line].trim(), "" | "Copy") && !opens_block(line);
        let start = at + 1 + (at + 1..page.lines.len()).take_while(is_filler).count();
        let is_block = opens_block(start);
        let block = is_block.then(|| (start..).take_while(|&at| page.is_in_block(at)).count());

        let after_block = start + block.unwrap_or(0);
        let is_inside =
            |line: &&String| !is_heading(line) && sample_heading(line, in_examples).is_none();
        at = after_block + page.lines[after_block..].iter().take_while(is_inside).count();
        sections.push(Section { side, lines: &page.lines[start..at], block });
    }
    (sections, description.unwrap_or_default())
}

/// The heading below which a plain `Input` is a sample's. The task may have an example of its own,
/// above the description of the format, so that is the first with an input straight below it.
fn examples_start(page: &Page) -> Option<usize> {
    let lines = &page.lines;
    let mut headings = (0..lines.len()).filter(|&at| label_of(&lines[at]) == Some(Label::Example));
    let leads_to_input = |&at: &usize| {
        let next = lines[at + 1..].iter().find(|line| !line.is_empty());
        next.is_some_and(|line| sample_heading(line, true) == Some(Side::Input))
    };

    let has_named_samples = lines.iter().any(|line| sample_heading(line, false).is_some());
    let first = headings.clone().next().filter(|_| !has_named_samples);
    headings.find(leads_to_input).or(first)
}

/// Above the examples, a plain `Input` heads the description of the format.
fn sample_heading(line: &str, in_examples: bool) -> Option<Side> {
    let heading = without_marks(line).to_lowercase();
    let heading = heading
        .trim_end_matches("copy")
        .trim_end_matches(|c: char| c.is_ascii_digit() || " :#".contains(c));

    match heading {
        "sample input" | "example input" => Some(Side::Input),
        "sample output" | "example output" => Some(Side::Output),
        "output for sample input" | "output for the sample input" => Some(Side::Output),
        "input" if in_examples => Some(Side::Input),
        "output" if in_examples => Some(Side::Output),
        _ => None,
    }
}

/// A row of a maze, like `# #`, is no heading.
fn is_heading(line: &str) -> bool {
    let words = without_marks(line);
    label_of(line).is_some()
        && words.starts_with(char::is_uppercase)
        && words.contains(char::is_lowercase)
}

fn sample(input: &Section, output: &Section, description: &str) -> Sample {
    // An output alone may be a drawing that starts with spaces.
    let Some(input) = Unindented::of(input) else {
        return sample_as_written(input, output, description);
    };
    match Unindented::of(output) {
        Some(output) => sample_as_written(&input.section(), &output.section(), description),
        None => sample_as_written(&input.section(), output, description),
    }
}

/// A section that starts with Markdown's other sort of block, which is marked by a margin.
struct Unindented {
    side: Side,
    lines: Vec<String>,
    block: usize,
}

impl Unindented {
    fn of(section: &Section) -> Option<Self> {
        let first = section.lines.first().filter(|_| section.block.is_none())?;
        let margin = ["    ", "\t"].into_iter().find(|margin| first.starts_with(margin))?;

        let is_inside = |line: &&String| line.is_empty() || line.starts_with(margin);
        let block = section.lines.iter().take_while(is_inside).count();
        let mut lines = section.lines.to_vec();
        for line in lines[..block].iter_mut().filter(|line| !line.is_empty()) {
            line.drain(..margin.len());
        }
        Some(Self { side: section.side, lines, block })
    }

    fn section(&self) -> Section<'_> {
        Section { side: self.side, lines: &self.lines, block: Some(self.block) }
    }
}

fn sample_as_written(input: &Section, output: &Section, description: &str) -> Sample {
    let input_end = input.block.or_else(|| explanation::after_blank(input.lines));
    let (input_lines, input_rest) = input.lines.split_at(input_end.unwrap_or(input.lines.len()));
    let input_text = input_lines.join("\n");

    let dictation = Dictation { description, input: &input_text };
    let output_end = output.block.or_else(|| explanation::start(output.lines, &dictation));
    let (output_lines, output_rest) =
        output.lines.split_at(output_end.unwrap_or(output.lines.len()));

    let first_words = |lines: &[String]| lines.first().map(|line| text::clip(line, 60));
    let taken = |line| format!("from `{line}` on, the text is taken for a note");
    let doubt = if input.block.is_none() && !input_rest.is_empty() {
        first_words(input_rest).map(taken)
    } else if output.block.is_none() {
        first_words(output_rest).map(taken).or_else(|| explanation::doubt(output_lines, &dictation))
    } else {
        None
    };

    let note = tidy_note(&[input_rest, output_rest].concat().join("\n"));
    Sample { input: input_text, output: output_lines.join("\n"), note, doubt }
}
