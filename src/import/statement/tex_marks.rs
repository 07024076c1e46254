//! Writes HTML's inline markup as Markdown with TeX would have it.

use super::html::Tag;

/// Stands for a picture. Older pages show some of their formulas as pictures.
pub const IMAGE: &str = "[image]";

const DEEPEST: usize = 50;

#[derive(Default)]
pub struct TexMarks {
    /// In a paragraph or a list's item, where a line end in the source is only a space.
    pub is_in_paragraph: bool,
    /// The inline elements that are open, each with the mark that will close it.
    open: Vec<(&'static str, &'static str)>,
}

impl TexMarks {
    /// Adds the tag's mark to `text`. False if the tag is left to the caller.
    pub fn apply(&mut self, tag: &Tag, is_preformatted: bool, text: &mut String) -> bool {
        match *tag {
            Tag::Start("img", _) => *text += IMAGE,
            Tag::Start("td" | "th", _) => text.push(' '),
            Tag::Start(name, ref classes) if is_inline(name) => {
                if self.open.len() < DEEPEST {
                    let [opening, closing] = self.marks(name, classes, is_preformatted);
                    *text += opening;
                    self.open.push((name, closing));
                }
            }
            Tag::End(name) if is_inline(name) => self.close(name, text),
            Tag::Start(name, _) | Tag::End(name) => {
                if matches!(name, "p" | "li") {
                    self.is_in_paragraph = matches!(tag, Tag::Start(..));
                }
                return false;
            }
            Tag::Doctype => {}
        }
        true
    }

    /// What opens an element, and what closes it.
    fn marks(&self, name: &str, classes: &str, is_preformatted: bool) -> [&'static str; 2] {
        let is_marked = is_preformatted
            || self.open.iter().any(|(_, mark)| "$`".contains(mark) && !mark.is_empty());
        let has_class = |wanted: &str| classes.split(' ').any(|class| class == wanted);
        match name {
            "sub" => ["_{", "}"],
            "sup" => ["^{", "}"],
            _ if is_marked => ["", ""],
            "var" => ["$", "$"],
            "code" | "tt" | "kbd" | "samp" => ["`", "`"],
            _ if has_class("tex-span") => ["$", "$"],
            _ if has_class("tex-font-style-tt") => ["`", "`"],
            _ => ["", ""],
        }
    }

    /// Closes the element, and any in it that were left open.
    fn close(&mut self, name: &str, text: &mut String) {
        let Some(at) = self.open.iter().rposition(|(open, _)| *open == name) else { return };
        text.extend(self.open.drain(at..).rev().map(|(_, closing)| closing));
    }
}

fn is_inline(name: &str) -> bool {
    matches!(name, "sub" | "sup" | "var" | "code" | "tt" | "kbd" | "samp" | "span")
}
