//! The terminal's few styles, and the shaping of blocks of text.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::base::text;
use crate::model::Verdict;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const RED: Style = AnsiColor::Red.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();
pub const CYAN: Style = AnsiColor::Cyan.on_default();

/// Characters kept of each line of a user's text.
pub const LONGEST_LINE: usize = 400;

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// A user's one-line text, safe and styled.
pub fn name(style: Style, name: &str) -> String {
    paint(style, text::visible(name))
}

pub fn of_verdict(verdict: Verdict) -> Style {
    let colour = match verdict {
        Verdict::AC => GREEN,
        Verdict::Unchecked | Verdict::JE => YELLOW,
        _ => RED,
    };
    colour.bold()
}

/// How many columns of the terminal a line takes up.
pub fn width(styled: &str) -> usize {
    anstream::adapter::strip_str(styled).map(UnicodeWidthStr::width).sum()
}

/// A hanging indent: `first` goes before the first line of `block`, and as many spaces before each
/// of the others.
pub fn hang(first: &str, block: &str) -> String {
    let spaces = " ".repeat(width(first));
    let mut out = String::new();
    for (at, line) in block.lines().enumerate() {
        let prefix = if at == 0 { first } else { &spaces };
        out += format!("{prefix}{line}").trim_end();
        out.push('\n');
    }
    out
}

pub fn indent(block: &str) -> String {
    hang("  ", block)
}

/// A user's text under a label, with its middle left out if it has more than `most` lines.
pub fn labelled(label: &str, block: &str, most: usize) -> String {
    let block = abridged(block, most);
    if label.is_empty() {
        return hang("", &block);
    }
    hang(&format!("{} ", paint(CYAN, format!("{label}:"))), &block)
}

fn abridged(block: &str, most: usize) -> String {
    let lines: Vec<&str> = block.trim_end().lines().collect();
    let excess = lines.len().saturating_sub(most);
    // Saying that one line is left out would take as much room as the line.
    if excess <= 1 {
        return safe_lines(&lines);
    }

    let head = safe_lines(&lines[..most / 2]);
    let gap = paint(DIM, format!("({} left out)", text::count(excess, "line")));
    let tail = safe_lines(&lines[most / 2 + excess..]);
    format!("{head}{gap}\n{tail}")
}

fn safe_lines(lines: &[&str]) -> String {
    lines.iter().map(|line| text::clip(&text::visible_lines(line), LONGEST_LINE) + "\n").collect()
}
