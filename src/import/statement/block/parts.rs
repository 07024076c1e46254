//! A statement's blocks and sentences, as one would type them. A browser's copy does not mark the blocks.

use super::flattened::Names;
use crate::constraints::typed;
use crate::import::statement::powers::has_power;
use crate::import::statement::prose::repeats;
use crate::import::statement::sections::{Layout, Paragraph, Sections, sentences};

#[derive(Default)]
pub struct Parts {
    /// The lines of each block of the Input section.
    pub blocks: Vec<Vec<String>>,
    /// The sentences of the rest of that section.
    pub prose: Vec<String>,
    pub constraints: Vec<String>,
    pub task: Vec<String>,
    /// Those of the task's that are in no list. A list holds the steps or conditions of what is asked.
    pub story: Vec<String>,
    pub output: Vec<String>,
    /// The paragraphs that may quote the forms of queries: the Input section's, and the task's.
    pub quoting: [Vec<Paragraph>; 2],
}

impl Parts {
    pub fn find(sections: &Sections) -> Self {
        let all = [&sections.input, &sections.constraints, &sections.task, &sections.output];
        let times = repeat_count(sections);
        let [mut input, mut constraints, task, output] =
            all.map(|section| said_once(section, times));

        // Some statements put the format under the wrong heading.
        if input.is_empty()
            && let Some(start) =
                constraints.iter().position(|it| it.text.contains("Standard Input"))
        {
            input = constraints.split_off(start);
        }

        let (mut blocks, prose) = blocks_and_prose(&input);
        let names = Names::of(&blocks)
            .filter(|_| !constraints.iter().any(|it| it.text.contains(['_', '$'])));
        let has_powers = constraints.iter().any(|it| has_power(&it.text));
        if let Some(names) = &names {
            blocks.iter_mut().flatten().for_each(|line| *line = names.restore_block(line));
        }

        let restored = |line: String| match &names {
            Some(names) => names.restore_line(&line, has_powers),
            None => line,
        };
        let lines_of =
            |paragraphs: &[Paragraph]| typed_sentences(paragraphs).map(restored).collect();
        let story: Vec<Paragraph> =
            task.iter().filter(|it| it.layout == Layout::Prose).cloned().collect();
        Self {
            blocks,
            prose: lines_of(&prose),
            constraints: lines_of(&constraints),
            task: lines_of(&task),
            story: lines_of(&story),
            output: lines_of(&output),
            quoting: [prose, task],
        }
    }
}

/// How many times a copy gives each formula: as drawn, and as its TeX.
fn repeat_count(sections: &Sections) -> usize {
    let paragraphs = || sections.input.iter().chain(&sections.constraints);
    if paragraphs().any(|it| it.text.contains('$') || it.layout == Layout::Block) {
        return 1;
    }

    // A block starts with a letter, which is `NNN` if it is given three times.
    let mut first_words = paragraphs().filter_map(|it| it.text.split(' ').next());
    let one_letter = first_words.find(|word| matches!(word.as_bytes(), [a, b] | [a, b, _] if a == b && a.is_ascii_alphabetic() && word.ends_with(char::from(*a))));
    let in_bounds = || paragraphs().map(|it| repeats::count(&as_copied(&it.text))).max();
    one_letter.map(str::len).or_else(in_bounds).unwrap_or(1)
}

/// The text with one spelling for a sign, whichever copy of a formula it is in.
fn as_copied(text: &str) -> String {
    typed(&text.replace("\u{e020}=", "≠"))
        .replace("<=", "≤")
        .replace(">=", "≥")
        .replace("!=", "≠")
        .replace('∗', "*")
}

fn said_once(paragraphs: &[Paragraph], times: usize) -> Vec<Paragraph> {
    let once = |paragraph: &Paragraph| {
        let text = match times {
            1 => paragraph.text.replace("\u{e020}=", "≠"),
            _ => repeats::remove(&as_copied(&paragraph.text), times).replace(" ; ", " "),
        };
        Paragraph { text, layout: paragraph.layout }
    };
    paragraphs.iter().map(once).collect()
}

fn typed_sentences(paragraphs: &[Paragraph]) -> impl Iterator<Item = String> {
    paragraphs.iter().flat_map(|paragraph| {
        let pieces = match paragraph.layout {
            Layout::Block => paragraph.text.lines().collect(),
            _ => sentences(&paragraph.text),
        };

        // A range after the full stop belongs to the sentence, and a `.` alone is a character.
        let mut lines: Vec<String> = Vec::new();
        for piece in pieces.into_iter().map(typed) {
            match lines.last_mut() {
                Some(last)
                    if piece.starts_with('(') && piece.ends_with(')') || last.ends_with(" .") =>
                {
                    *last += &format!(" {piece}")
                }
                _ => lines.push(piece),
            }
        }
        lines
    })
}

fn blocks_and_prose(section: &[Paragraph]) -> (Vec<Vec<String>>, Vec<Paragraph>) {
    let has_marked_block = section.iter().any(|paragraph| paragraph.layout == Layout::Block);
    let is_bare_line = |paragraph: &Paragraph| !has_marked_block && is_names(&paragraph.text);

    let mut blocks = Vec::new();
    let mut prose = Vec::new();
    for run in section.chunk_by(|above, below| is_bare_line(above) && is_bare_line(below)) {
        if run[0].layout == Layout::Block || is_bare_line(&run[0]) {
            let lines = run.iter().flat_map(|paragraph| paragraph.text.lines());
            blocks.push(block_lines(lines));
        } else {
            prose.extend_from_slice(run);
        }
    }
    blocks.retain(|lines| !lines.is_empty());
    (blocks, prose)
}

/// Whether a line is names and dots, and no sentence or bound.
fn is_names(line: &str) -> bool {
    let line = typed(line);
    let is_word = |word: &&str| {
        let letters = word.trim_end_matches([':', '.', ',']);
        letters.len() > 1 && letters.bytes().all(|byte| byte.is_ascii_lowercase())
    };
    let has_prose_word = line.split(' ').filter(is_word).any(|word| {
        word.len() > 5 || ["the", "is", "are", "of", "in", "and", "or", "line"].contains(&word)
    });
    !has_prose_word && !line.contains(['<', '>', '='])
}

/// With one `:` for any lines that are only dots.
pub fn block_lines<'t>(lines: impl Iterator<Item = &'t str>) -> Vec<String> {
    let mut block: Vec<String> = Vec::new();
    for line in lines {
        let line = typed(&line.replace('`', ""));
        let is_dots = line.chars().all(|c| ".:： ".contains(c));

        // A copy may run a `:` into the line below it.
        let names = if is_dots { "" } else { line.trim_start_matches([':', ' ']) };
        if names.len() < line.len() && block.last().is_none_or(|above| above != ":") {
            block.push(":".to_owned());
        }
        if !names.is_empty() {
            block.push(names.to_owned());
        }
    }
    block
}
