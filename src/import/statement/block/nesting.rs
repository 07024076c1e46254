//! Puts the blocks of test cases and of queries where the first block names them.

use super::forms::Tags;
use super::parts::Parts;
use crate::model::format::FormatText;

/// The ways in which the blocks may fit together, the likeliest first.
pub fn formats(parts: &Parts, samples: &[&str]) -> Vec<FormatText> {
    let blocks: Vec<Vec<String>> =
        parts.blocks.iter().map(|block| with_placeholders(block)).collect();
    let Some((first, later)) = blocks.split_first() else { return Vec::new() };
    let mut later_blocks = later.to_vec();
    later_blocks.retain(|block| block != first);

    let tags = Tags::of(samples);
    let lists_of_forms = tags.lists_of_forms(parts, &later_blocks);
    let mut plain_blocks = later_blocks.clone();
    plain_blocks.retain(|block| {
        !lists_of_forms[0].iter().any(|form| form.starts_with(&block[0]))
            || lists_of_forms[0].len() < 2
    });

    let mut formats = Vec::new();
    for outline in outlines(first, &later_blocks) {
        for forms in &lists_of_forms {
            let format = nest(&outline, &plain_blocks, forms);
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
fn nest(outline: &[String], later: &[Vec<String>], forms: &[String]) -> FormatText {
    let mut format = FormatText { input: outline.join("\n"), blocks: Vec::new() };
    let mut plain_blocks = later.iter();

    let mut outer = outline;
    while let Some(name) = placeholder(outer) {
        if format.blocks.iter().any(|(earlier, _)| earlier == name) {
            break;
        }

        let is_case = ["case", "test"].iter().any(|word| name.to_lowercase().starts_with(word));
        if !is_case && forms.len() > 1 {
            format.blocks.push((name.to_owned(), forms.to_vec()));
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

/// `query_1` for the lines "Query 1", "1st query" and "Description of Shop 1", around a `:`.
fn with_placeholders(block: &[String]) -> Vec<String> {
    let is_noun = |word: &str| word.len() > 3 && word.chars().all(char::is_alphabetic);
    let as_placeholder = |line: &String| {
        let words: Vec<&str> = line.trim_matches(['(', ')']).split(' ').collect();
        let (noun, number) = match words[..] {
            [.., noun, number] if is_noun(noun) && !is_noun(number) && !number.contains('_') => {
                (noun, number)
            }
            [.., ordinal, noun] if is_noun(noun) => {
                let number =
                    ["st", "nd", "rd", "th"].iter().find_map(|end| ordinal.strip_suffix(end))?;
                (noun, number.trim_end_matches('-'))
            }
            _ => return None,
        };
        Some(format!("{}_{number}", noun.to_lowercase()))
    };

    let mut lines = block.to_vec();
    for dots in (1..block.len()).filter(|&at| block[at] == ":") {
        let start = (0..dots).rev().take_while(|&at| as_placeholder(&block[at]).is_some()).last();
        for at in start.into_iter().flat_map(|start| start..block.len().min(dots + 2)) {
            lines[at] = as_placeholder(&block[at]).unwrap_or_else(|| block[at].clone());
        }
    }
    lines
}
