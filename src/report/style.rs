//! The terminal's few styles, and the shaping of blocks of text.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::base::text;
use crate::model::Verdict;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const RED: Style = AnsiColor::Red.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();
pub const CYAN: Style = AnsiColor::Cyan.on_default();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// A user's one-line text, safe and styled.
pub fn name(style: Style, name: &str) -> String {
    paint(style, text::visible(name))
}

pub fn of_verdict(verdict: Verdict) -> Style {
    match verdict {
        Verdict::AC => GREEN,
        Verdict::Unchecked | Verdict::JE => YELLOW,
        _ => RED,
    }
    .bold()
}

/// Each line of `block` behind `first` or, after the first, as many spaces.
pub fn hang(first: &str, block: &str) -> String {
    let rest = " ".repeat(super::table::width(first));
    let line = |(at, line)| {
        format!("{}{line}", if at == 0 { first } else { &rest }).trim_end().to_owned() + "\n"
    };
    block.lines().enumerate().map(line).collect()
}

pub fn indent(block: &str) -> String {
    hang("  ", block)
}

/// A user's text under a label, with its middle left out if it has more than `most` lines.
pub fn labelled(label: &str, block: &str, most: usize) -> String {
    let lines: Vec<&str> = block.trim_end().lines().collect();
    let safe = |lines: &[&str]| {
        lines
            .iter()
            .map(|line| text::clip(&text::visible_lines(line), 400) + "\n")
            .collect::<String>()
    };
    let block = match lines.len().checked_sub(most).filter(|&cut| cut > 1) {
        Some(cut) => {
            let gap = paint(DIM, format!("({} left out)", text::count(cut, "line")));
            format!("{}{gap}\n{}", safe(&lines[..most / 2]), safe(&lines[most / 2 + cut..]))
        }
        None => safe(&lines),
    };
    hang(
        &if label.is_empty() {
            String::new()
        } else {
            format!("{} ", paint(CYAN, format!("{label}:")))
        },
        &block,
    )
}
