//! Tells the Input section's blocks from its prose. A browser's copy does not mark them.

use crate::import::statement::sections::{Layout, Paragraph};
use crate::import::statement::typed::typed;

#[derive(Default)]
pub struct Parts<'a> {
    /// The lines of each block, as one would type them.
    pub blocks: Vec<Vec<String>>,
    pub prose: Vec<&'a Paragraph>,
}

impl<'a> Parts<'a> {
    pub fn find(section: &'a [Paragraph]) -> Self {
        let has_marked_block = section.iter().any(|paragraph| paragraph.layout == Layout::Block);
        let is_bare_line = |paragraph: &Paragraph| {
            !has_marked_block && paragraph.layout == Layout::Prose && is_names(&paragraph.text)
        };

        let mut parts = Self::default();
        for run in section.chunk_by(|above, below| is_bare_line(above) && is_bare_line(below)) {
            if run[0].layout == Layout::Block || is_bare_line(&run[0]) {
                let lines = run.iter().flat_map(|paragraph| paragraph.text.lines());
                parts.blocks.push(block_lines(lines));
            } else {
                parts.prose.extend(run);
            }
        }
        parts.blocks.retain(|lines| !lines.is_empty());
        parts
    }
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
        if !is_dots {
            block.push(line);
        } else if !line.is_empty() && block.last().is_none_or(|above| above != ":") {
            block.push(":".to_owned());
        }
    }
    block
}
