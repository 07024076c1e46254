//! Finds the worked examples of a function or class problem among a page's lines.

use super::example::Example;
use super::labels::{Label, split_label};
use super::page::Page;
use super::phrases::has_closed_quotes;

const MOST_EXAMPLES: usize = 1000;

pub struct Examples {
    pub read: Vec<Example>,
    /// How many more the page seems to have, with only an input or only an output.
    pub unpaired: usize,
}

/// A label, with the text up to the next.
struct Section {
    label: Label,
    text: String,
}

pub fn find(page: &Page) -> Examples {
    let sections = sections(page);

    let mut read = Vec::new();
    let mut number = 0;
    let mut awaits_output = false;
    for (at, section) in sections.iter().enumerate() {
        // An example begins with an input, or with an output that follows none.
        match section.label {
            Label::Input => number += 1,
            Label::Output if !awaits_output => number += 1,
            _ => {}
        }
        match section.label {
            Label::Input => awaits_output = true,
            Label::Output | Label::Example => awaits_output = false,
            _ => {}
        }

        if read.len() < MOST_EXAMPLES {
            read.extend(example_at_start(&sections[at..], number));
        }
    }
    Examples { unpaired: number - read.len(), read }
}

fn example_at_start(sections: &[Section], number: usize) -> Option<Example> {
    let text_at = |at: usize, label: Label| {
        let section = sections.get(at)?;
        (section.label == label).then_some(section.text.as_str())
    };

    let input = text_at(0, Label::Input)?;
    let output = text_at(1, Label::Output)?;
    let explanation = text_at(2, Label::Explanation).unwrap_or_default();
    Some(Example::new(number, input, output, explanation))
}

fn sections(page: &Page) -> Vec<Section> {
    let mut sections = Vec::new();
    for line in &page.lines {
        let mut rest = line.as_str();
        if let Some((label, after_label)) = split_label(line) {
            sections.push(Section { label, text: String::new() });
            rest = after_label;
        }

        while let Some(section) = sections.last_mut() {
            let Some((before, label, after)) = split_at_next_label(rest, section.label) else {
                section.text.extend([rest, "\n"]);
                break;
            };
            section.text += before;
            sections.push(Section { label, text: String::new() });
            rest = after;
        }
    }
    sections
}

/// A copy can run an example's labels together on one line. Gives the text before the label that
/// follows `current`, that label, and the text after it.
fn split_at_next_label(line: &str, current: Label) -> Option<(&str, Label, &str)> {
    let (word, next) = match current {
        Label::Input => ("Output:", Label::Output),
        Label::Output => ("Explanation:", Label::Explanation),
        _ => return None,
    };

    let (before, after) = line.split_once(word)?;
    if !has_closed_quotes(before) {
        return None;
    }
    Some((before.trim_end_matches(['*', ' ']), next, after.trim_start_matches('*')))
}
