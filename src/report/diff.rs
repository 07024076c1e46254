//! A short diff of two answers, with the first difference marked.

use std::ops::Range;

use anstyle::Style;
use similar::ChangeTag;

use super::excerpt::{Excerpt, TRAILING_SPACE};
use super::style::{DIM, GREEN, RED, paint, width};
use crate::base::diff;
use crate::workspace::Mode;

/// Lines shown from the first difference on.
const SHOWN: usize = 5;

/// What the two answers are called.
#[derive(Clone, Copy)]
pub struct Sides<'a> {
    pub expected: &'a str,
    pub actual: &'a str,
}

impl Sides<'_> {
    pub const VERDICT: Self = Self { expected: "expected", actual: "got" };
}

/// `mode` says whether lines that differ only in their spacing count as the same.
pub fn diff(expected: &Excerpt, actual: &Excerpt, mode: Mode, sides: Sides) -> String {
    let gutter = match expected.number.max(actual.number) {
        Some(number) => (number + SHOWN as u64).ilog10() as usize + 1,
        None => 0,
    };
    let mut out = preamble(expected, gutter, sides);

    // The two first lines are kept together, with one row of carets under both.
    let mut carets = String::new();
    for change in changes(expected, actual, mode).into_iter().take(SHOWN) {
        if change.at > 0 {
            out += &std::mem::take(&mut carets);
        }

        let excerpt = if change.tag == ChangeTag::Insert { actual } else { expected };
        let line = DiffLine::new(change, excerpt, gutter, sides);
        out += &line.painted();
        if line.is_partly_marked() {
            carets = line.carets();
        }
    }
    out + &carets
}

/// For an answer of several lines: the key to the signs, and the lines before the difference.
fn preamble(expected: &Excerpt, gutter: usize, sides: Sides) -> String {
    let Some(number) = expected.number else { return String::new() };

    let old = paint(GREEN, format!("- {}", sides.expected));
    let new = paint(RED, format!("+ {}", sides.actual));
    let mut out = format!("{old}  {new}\n");
    let first_number = number - expected.before.len() as u64;
    for (number, line) in (first_number..).zip(&expected.before) {
        out += &paint(DIM, format!("  {number:gutter$} | {line}"));
        out.push('\n');
    }
    out
}

/// Whether a line is in the expected answer, in the actual one, or in both.
#[derive(Clone, Copy)]
struct Change {
    tag: ChangeTag,
    /// An index into the actual excerpt's lines for an insertion, and else into the expected one's.
    at: usize,
}

struct DiffLine<'a> {
    style: Style,
    /// The sign, with the line's number or the name of its side.
    prefix: String,
    text: &'a str,
    /// The bytes of `text` that differ.
    mark: Range<usize>,
}

impl<'a> DiffLine<'a> {
    fn new(change: Change, excerpt: &'a Excerpt, gutter: usize, sides: Sides) -> Self {
        let (style, sign, side) = match change.tag {
            ChangeTag::Equal => (DIM, ' ', ""),
            ChangeTag::Delete => (GREEN, '-', sides.expected),
            ChangeTag::Insert => (RED, '+', sides.actual),
        };
        let padding = width(sides.expected).max(width(sides.actual)) - width(side);
        let prefix = match excerpt.number {
            Some(number) => format!("{sign} {:gutter$} | ", number + change.at as u64),
            None => format!("{sign} {side}{:padding$} ", ""),
        };

        let has_mark = change.at == 0 && change.tag != ChangeTag::Equal;
        let mark = if has_mark { excerpt.mark.clone() } else { 0..0 };
        Self { style, prefix, text: &excerpt.lines[change.at], mark }
    }

    /// A line that differs as a whole needs no emphasis within it.
    fn is_partly_marked(&self) -> bool {
        self.mark.len() < self.text.len() && self.mark.end > 0
    }

    fn painted(&self) -> String {
        let emphasis =
            if self.is_partly_marked() { self.style.bold().invert() } else { self.style };
        let left = paint(self.style, format!("{}{}", self.prefix, &self.text[..self.mark.start]));
        let marked = paint(emphasis, &self.text[self.mark.clone()]);
        let right = paint(self.style, &self.text[self.mark.end..]);
        format!("{left}{marked}{right}\n")
    }

    fn carets(&self) -> String {
        let spaces = " ".repeat(width(&self.prefix) + width(&self.text[..self.mark.start]));
        let carets = "^".repeat(width(&self.text[self.mark.clone()]).max(1));
        format!("{spaces}{}\n", paint(self.style, carets))
    }
}

/// The lines of the diff. The first lines are known to differ, so they are set against each other,
/// unless it is shorter to say that a whole line is missing or extra.
fn changes(expected: &Excerpt, actual: &Excerpt, mode: Mode) -> Vec<Change> {
    let old = comparable_lines(expected, mode);
    let new = comparable_lines(actual, mode);

    let mut paired = Vec::new();
    if !old.is_empty() {
        paired.push(Change { tag: ChangeTag::Delete, at: 0 });
    }
    if !new.is_empty() {
        paired.push(Change { tag: ChangeTag::Insert, at: 0 });
    }
    paired.extend(changes_from(1, &old, &new));

    let shortest = changes_from(0, &old, &new);
    let starts_with_difference = shortest.first().is_some_and(|it| it.tag != ChangeTag::Equal);
    if starts_with_difference && shortest.len() < paired.len() { shortest } else { paired }
}

fn comparable_lines(excerpt: &Excerpt, mode: Mode) -> Vec<String> {
    if mode != Mode::Tokens {
        return excerpt.lines.clone();
    }

    let evenly_spaced = |line: &String| {
        let tokens: Vec<&str> = line.trim_end_matches(TRAILING_SPACE).split_whitespace().collect();
        tokens.join(" ")
    };
    excerpt.lines.iter().map(evenly_spaced).collect()
}

/// The shortest diff of the lines from index `start` on.
fn changes_from(start: usize, old: &[String], new: &[String]) -> Vec<Change> {
    let old = old.get(start..).unwrap_or_default();
    let new = new.get(start..).unwrap_or_default();

    let mut changes = Vec::new();
    for operation in diff::operations(old, new) {
        for change in operation.iter_changes(old, new) {
            let index = change.old_index().or(change.new_index()).unwrap_or(0);
            changes.push(Change { tag: change.tag(), at: start + index });
        }
    }
    changes
}
