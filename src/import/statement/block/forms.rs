//! The forms that a query may have, like `1 x` and `? l r`. Each starts with a tag of its own.

use std::collections::HashSet;

use super::parts::{Parts, block_lines};
use crate::import::statement::sections::{Layout, Paragraph};

/// A form's lines.
pub type Form = Vec<String>;

/// The words other than numbers that start a line of some sample.
pub struct Tags<'a>(HashSet<&'a str>);

impl<'a> Tags<'a> {
    pub fn of(samples: &[&'a str]) -> Self {
        let lines = samples.iter().flat_map(|sample| sample.lines());
        Self(lines.filter_map(|line| line.split(' ').next()).collect())
    }

    /// The tag that a line starts with.
    pub fn leading<'l>(&self, line: &'l str) -> Option<&'l str> {
        line.split(' ').next().filter(|word| word.parse::<u8>().is_ok() || self.0.contains(word))
    }

    /// The forms that are blocks, those that the Input section quotes, and those that the task does.
    pub fn lists_of_forms(&self, parts: &Parts, blocks: &[Vec<String>]) -> [Vec<String>; 3] {
        let shown = blocks.iter().flat_map(|block| self.split(block)).collect();
        let [in_input, in_task] =
            [0, 1].map(|at| parts.quoting[at].iter().flat_map(|it| self.quoted(it)).collect());
        [shown, in_input, in_task].map(|forms| self.distinct(forms))
    }

    /// A copy runs the blocks of several forms together.
    fn split(&self, block: &[String]) -> Vec<Form> {
        let forms = block.chunk_by(|_, next| self.leading(next).is_none());
        forms.filter(|form| self.leading(&form[0]).is_some()).map(<[String]>::to_vec).collect()
    }

    /// The text of the first form for each tag.
    fn distinct(&self, forms: Vec<Form>) -> Vec<String> {
        let mut seen = HashSet::new();
        let firsts = forms.iter().filter(|form| seen.insert(self.leading(&form[0])));
        firsts.map(|form| form.join("\n")).collect()
    }

    /// Those like `1 x` in "`1 x`: add x to the set".
    fn quoted(&self, paragraph: &Paragraph) -> Vec<Form> {
        let text = &paragraph.text;
        let quotes: Vec<&str> = match paragraph.layout {
            Layout::Block => text.lines().collect(),
            _ if text.contains('`') => text.split('`').skip(1).step_by(2).collect(),
            _ => text.split(':').take(2).collect(),
        };

        // A tag alone is a form only at the head of an item, or before a colon.
        let is_heading = |line: &str| {
            let plain = text.replace(['`', '$'], "");
            plain.starts_with(line)
                || plain.contains(&format!(" {line}:")) && text.contains(&format!("`{line}`"))
        };
        let is_name = |name: &str| {
            name == "..."
                || name.starts_with(char::is_alphabetic) && (name.len() < 3 || name.contains('_'))
        };
        let is_form = |line: &String| {
            let has_names = line.contains(' ');
            self.leading(line).is_some()
                && line.split(' ').skip(1).all(is_name)
                && (has_names || is_heading(line))
        };
        block_lines(quotes.into_iter()).into_iter().filter(is_form).map(|line| vec![line]).collect()
    }
}
