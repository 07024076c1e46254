//! Puts the blocks of test cases and of queries where the first block names them.

use super::parts::{Parts, block_lines};
use crate::import::statement::sections::{Layout, Paragraph};
use crate::model::format::FormatText;

/// The ways in which the blocks may fit together, the likeliest first.
pub fn formats(parts: &Parts, task: &[Paragraph]) -> Vec<FormatText> {
    let Some((first, later)) = parts.blocks.split_first() else { return Vec::new() };
    let mut later_blocks = later.to_vec();
    later_blocks.retain(|block| block != first);

    // The forms of a query may be blocks, or be quoted in the Input section or in the task.
    let shown = later_blocks.iter().flat_map(|block| split_forms(block)).collect();
    let lists_of_forms =
        [shown, quoted_forms(parts.prose.iter().copied()), quoted_forms(task.iter())];

    let mut formats = Vec::new();
    for outline in outlines(first, &later_blocks) {
        for forms in &lists_of_forms {
            let format = nest(&outline, &later_blocks, forms);
            if !formats.contains(&format) {
                formats.push(format);
            }
        }
    }
    formats
}

/// The first block, which may leave it to the prose to say that test cases follow.
fn outlines(first: &[String], later: &[Vec<String>]) -> Vec<Vec<String>> {
    match first {
        [count] if !later.is_empty() && count.chars().all(char::is_alphabetic) => {
            let cases = [count, "case_1", ":", &format!("case_{count}")].map(str::to_owned);
            vec![cases.to_vec(), [first, &later[0]].concat()]
        }
        _ => vec![first.to_vec()],
    }
}

/// Gives each name that stands for a block the next of the `later` blocks, or else the `forms`.
fn nest(outline: &[String], later: &[Vec<String>], forms: &[Vec<String>]) -> FormatText {
    let mut format = FormatText { input: outline.join("\n"), blocks: Vec::new() };
    let mut plain_blocks = later.iter().filter(|block| leading_number(&block[0]).is_none());

    let mut outer = outline;
    while let Some(name) = placeholder(outer) {
        if format.blocks.iter().any(|(earlier, _)| earlier == name) {
            break;
        }

        let is_case = ["case", "test"].iter().any(|word| name.to_lowercase().starts_with(word));
        let forms = distinct_forms(forms);
        if !is_case && forms.len() > 1 {
            format.blocks.push((name.to_owned(), forms));
            break;
        }

        let Some(block) = plain_blocks.next() else { break };
        format.blocks.push((name.to_owned(), vec![block.join("\n")]));
        outer = block;
    }
    format
}

/// The name of what is repeated alone on a line, like `query` for `query_1`. A word is preferred to
/// a letter, which is more often a number's name.
fn placeholder(block: &[String]) -> Option<&str> {
    let names = block.windows(2).filter(|pair| pair[0] == ":").filter_map(|pair| {
        let (name, subscript) = pair[1].split_once('_')?;
        let name = name.trim_matches(['{', '}', ' ']);
        let is_alone = name.chars().all(char::is_alphabetic) && !subscript.contains('_');
        (is_alone && !name.is_empty()).then_some(name)
    });
    names.max_by_key(|name| name.len() > 1)
}

fn leading_number(line: &str) -> Option<u8> {
    line.split(' ').next()?.parse().ok()
}

/// A copy runs the blocks of several forms together. Each starts with its number.
fn split_forms(block: &[String]) -> Vec<Vec<String>> {
    let forms = block.chunk_by(|_, next| leading_number(next).is_none());
    forms.filter(|form| leading_number(&form[0]).is_some()).map(<[String]>::to_vec).collect()
}

/// The first form for each number.
fn distinct_forms(forms: &[Vec<String>]) -> Vec<String> {
    let mut numbers = Vec::new();
    let mut texts = Vec::new();
    for form in forms {
        let number = leading_number(&form[0]);
        if !numbers.contains(&number) {
            numbers.push(number);
            texts.push(form.join("\n"));
        }
    }
    texts
}

/// Those like `1 x` in "`1 x`: add x to the set".
fn quoted_forms<'a>(paragraphs: impl Iterator<Item = &'a Paragraph>) -> Vec<Vec<String>> {
    let mut forms = Vec::new();
    for paragraph in paragraphs {
        let text = &paragraph.text;
        let quotes: Vec<&str> = match paragraph.layout {
            Layout::Block => text.lines().collect(),
            _ if text.contains('`') => text.split('`').skip(1).step_by(2).collect(),
            _ => text.split(':').take(2).collect(),
        };

        let lines = block_lines(quotes.into_iter());
        let starts_item = text.starts_with(['`', '$']) || text.starts_with(char::is_numeric);
        let is_form = |line: &String| {
            let mut names = line.split(' ').skip(1);
            let is_name = |name: &str| {
                name.starts_with(char::is_alphabetic) && (name.len() < 3 || name.contains('_'))
            };
            let has_names = line.contains(' ');
            leading_number(line).is_some() && names.all(is_name) && (has_names || starts_item)
        };
        forms.extend(lines.into_iter().filter(is_form).map(|line| vec![line]));
    }
    forms
}
