//! The few lines of an answer around its first difference. Only these are ever diffed, so showing a
//! mismatch costs the same however large the answers are.

use std::ops::Range;

use crate::base::{Blob, text};
use crate::check::Spot;
use crate::model::Value;

/// Stands for a space at the end of a line, which could not be seen otherwise.
pub const TRAILING_SPACE: &str = "·";

const LINES_BEFORE: usize = 2;
const LINES_AFTER: usize = 12;
/// Characters kept of a line.
const WIDTH: usize = 72;
/// Characters kept on each side of a difference.
const MARGIN: usize = 30;
/// Bytes of a text that are read on each side of a difference.
const READ_BYTES: u64 = 4 << 10;

pub struct Excerpt {
    pub before: Vec<String>,
    /// The line with the difference, unless the answer has ended before it, and those after it.
    pub lines: Vec<String>,
    /// The number of the first of `lines`; `None` for an answer of one line.
    pub number: Option<u64>,
    /// The differing bytes of the first of `lines`.
    pub mark: Range<usize>,
}

impl Excerpt {
    /// `path` leads to the place where `value` differs from `other`.
    pub fn of_value(value: &Value, other: &Value, path: &[usize]) -> Self {
        // Only the two innermost lists are shown, as rows and columns.
        let (outer, inner) = path.split_at(path.len().saturating_sub(2));
        let value = item_at(value, outer);
        let other = item_at(other, outer);

        match *inner {
            [row, column] => Self::of_rows(value.items(), other.items(), row, column),
            [at] => Self::of_one_line(split_list(value, other, at)),
            _ => Self::of_one_line(split_value(value, other)),
        }
    }

    pub fn of_text(blob: &Blob, spot: Spot) -> Self {
        // A character takes up to four bytes.
        let start = spot.line_start.max(spot.offset.saturating_sub(4 * MARGIN as u64));
        let end = spot.offset + (spot.length as u64).min(READ_BYTES);
        let left = read(blob, start..spot.offset);
        let marked = read(blob, spot.offset..end);
        let rest = format!("{marked}{}", read(blob, end..end + READ_BYTES));

        // A difference in white space may run over several lines. Only the first is marked.
        let mut rest_lines = rest.lines();
        let first = rest_lines.next().unwrap_or_default();
        let (marked, right) = first.split_at(marked.len().min(first.len()));
        let split = SplitLine {
            left: text::visible(&left),
            marked: if right.is_empty() { visible_to_end(marked) } else { text::visible(marked) },
            right: visible_to_end(right),
            starts_midway: start > spot.line_start,
        };
        let (line, mark) = split.join();

        let has_ended = left.is_empty() && rest.is_empty();
        let mut lines = if has_ended { Vec::new() } else { vec![line] };
        lines.extend(rest_lines.take(LINES_AFTER).map(context_line));
        Self { before: lines_before(blob, spot.line_start), lines, number: Some(spot.line), mark }
    }

    fn of_one_line(split: SplitLine) -> Self {
        let (line, mark) = split.join();
        Self { before: Vec::new(), lines: vec![line], number: None, mark }
    }

    fn of_rows(rows: &[Value], other_rows: &[Value], row: usize, column: usize) -> Self {
        let (line, mark) = split_list(&rows[row], &other_rows[row], column).join();

        // The rows around it are cut at the same column, so that they line up with it.
        let context_row = |row: &Value| {
            let (line, _) = split_list(row, row, column.min(row.items().len())).join();
            line
        };
        let before = rows[row.saturating_sub(LINES_BEFORE)..row].iter().map(context_row).collect();
        let mut lines = vec![line];
        lines.extend(rows[row + 1..].iter().take(LINES_AFTER).map(context_row));
        Self { before, lines, number: Some(row as u64), mark }
    }
}

/// A line in three parts, of which the middle one is the difference.
#[derive(Default)]
struct SplitLine {
    left: String,
    marked: String,
    right: String,
    /// Whether the line has more before `left`.
    starts_midway: bool,
}

impl SplitLine {
    /// As much of the line as fits around the difference, and the bytes of it that are marked.
    fn join(&self) -> (String, Range<usize>) {
        const MOST_MARKED: usize = WIDTH - MARGIN;

        let kept_from = self.left.char_indices().rev().nth(MARGIN).map_or(0, |(at, _)| at);
        let ellipsis = if kept_from > 0 || self.starts_midway { "…" } else { "" };
        let mut line = format!("{ellipsis}{}", &self.left[kept_from..]);

        let mark_start = line.len();
        line += &text::clip(&self.marked, MOST_MARKED);
        let mark = mark_start..line.len();

        let is_marked_whole = self.marked.chars().count() <= MOST_MARKED;
        if is_marked_whole {
            line += &text::clip(&self.right, MARGIN);
        }
        (line, mark)
    }
}

fn item_at<'a>(value: &'a Value, path: &[usize]) -> &'a Value {
    path.iter().fold(value, |value, &at| &value.items()[at])
}

/// A list's notation, split around its item `at`, or around its closing bracket if it ends there.
fn split_list(list: &Value, other: &Value, at: usize) -> SplitLine {
    // An item takes at least one character, so no more than `MARGIN` of them fit on each side.
    let items = list.items();
    let first = at.saturating_sub(MARGIN);
    let mut left = String::from(if first == 0 { "[" } else { "" });
    for item in &items[first..at] {
        left += &format!("{},", item.brief(WIDTH));
    }

    let Some(item) = items.get(at) else {
        let left = left.trim_end_matches(',').to_owned();
        return SplitLine { left, marked: "]".to_owned(), ..SplitLine::default() };
    };

    let mut split = split_value(item, other.items().get(at).unwrap_or(&Value::Null));
    split.left.insert_str(0, &left);
    for item in items[at + 1..].iter().take(MARGIN) {
        split.right += &format!(",{}", item.brief(WIDTH));
    }
    split.right.push(']');
    split
}

/// A value's notation, all marked but for the start and the end that two strings have in common.
fn split_value(value: &Value, other: &Value) -> SplitLine {
    let (Value::Str(_), Value::Str(_)) = (value, other) else {
        return SplitLine { marked: value.brief(WIDTH), ..SplitLine::default() };
    };

    let own = value.to_string();
    let other = other.to_string();
    let start = common_bytes(own.chars(), other.chars());
    let end = own.len() - common_bytes(own[start..].chars().rev(), other[start..].chars().rev());
    SplitLine {
        left: own[..start].to_owned(),
        marked: own[start..end].to_owned(),
        right: own[end..].to_owned(),
        starts_midway: false,
    }
}

/// The size of the characters that both sequences begin with.
fn common_bytes(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
}

fn read(blob: &Blob, bytes: Range<u64>) -> String {
    text::from_bytes(&blob.slice(bytes.start, bytes.end - bytes.start).unwrap_or_default())
}

/// The last few lines before the one that starts at `line_start`.
fn lines_before(blob: &Blob, line_start: u64) -> Vec<String> {
    let start = line_start.saturating_sub(READ_BYTES);
    let earlier = read(blob, start..line_start);

    // The first line that was read may be only the end of one.
    let partial_lines = if start > 0 { 1 } else { 0 };
    let lines: Vec<&str> = earlier.lines().skip(partial_lines).collect();
    lines[lines.len().saturating_sub(LINES_BEFORE)..].iter().copied().map(context_line).collect()
}

fn context_line(line: &str) -> String {
    text::clip(&visible_to_end(line), WIDTH)
}

/// A line or the end of one, safe to print and with its trailing spaces shown.
fn visible_to_end(line: &str) -> String {
    let line = line.trim_end_matches('\r');
    let body = line.trim_end_matches([' ', '\r']);
    let spaces = line.len() - body.len();
    text::visible(body) + &TRAILING_SPACE.repeat(spaces.min(WIDTH))
}
