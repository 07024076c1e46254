//! A statement as it is kept beside its problem.

use super::html::Style;
use super::page::Page;
use super::rendered;

/// Text and Markdown stay as they are. Of a page of HTML, the words, formulas and samples are kept.
pub fn of(source: &str) -> String {
    if !source.trim_start().starts_with('<') || source.lines().any(|line| line.starts_with("# ")) {
        return source.to_owned();
    }

    let undrawn = rendered::undraw(source);
    let page = Page::new(undrawn.as_deref().unwrap_or(source), Style::Tex);
    let mut markdown = String::new();
    for (at, line) in page.lines.iter().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
        let is_code = page.is_in_block(at);
        if !(markdown.is_empty() || is_code && page.is_in_block(at.wrapping_sub(1))) {
            markdown.push('\n');
        }

        let line = if is_code { format!("    {line}") } else { without_tags(line.trim()) };
        markdown += &format!("{line}\n");
    }
    markdown
}

/// Keeps a `<` from starting a tag, by a space after it.
fn without_tags(line: &str) -> String {
    let mut pieces = line.split('<');
    let mut kept = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let would_start_tag = piece.starts_with(|c: char| c.is_alphabetic() || "/!?".contains(c));
        kept += if would_start_tag { "< " } else { "<" };
        kept += piece;
    }
    kept
}
