//! The few lines of an answer around its first difference. Only these are ever diffed, so showing a
//! mismatch costs the same however large the answers are.

use std::ops::Range;

use crate::base::{Blob, text};
use crate::check::Spot;
use crate::model::Value;

const BEFORE: usize = 2;
const AFTER: usize = 12;
const WIDTH: usize = 72;
/// Characters kept to the left of a difference.
const LEAD: usize = 30;

#[derive(Default)]
pub struct Excerpt {
    pub before: Vec<String>,
    /// The line with the difference, unless the answer has ended before it, and those after it.
    pub lines: Vec<String>,
    /// The number of the first of `lines`; `None` for an answer of one line.
    pub number: Option<u64>,
    /// The differing bytes of the first of `lines`.
    pub mark: Range<usize>,
}

/// Joins three stretches of a line, keeping what fits around the middle one.
fn around(left: &str, marked: &str, right: &str, is_cut: bool) -> (String, Range<usize>) {
    let start = left.char_indices().rev().nth(LEAD).map_or(0, |(at, _)| at);
    let left = format!("{}{}", if start > 0 || is_cut { "…" } else { "" }, &left[start..]);
    let marked = text::clip(marked, WIDTH - LEAD);
    let right = if marked.ends_with('…') { String::new() } else { text::clip(right, LEAD) };
    (format!("{left}{marked}{right}"), left.len()..left.len() + marked.len())
}

impl Excerpt {
    /// `path` leads to the difference. `other` is the value that this one is held against.
    pub fn of_value(whole: &Value, other: &Value, path: &[usize]) -> Self {
        let (outer, inner) = path.split_at(path.len().saturating_sub(2));
        let [whole, other] =
            [whole, other].map(|value| outer.iter().fold(value, |value, &at| &value.items()[at]));
        let &[row, column] = inner else {
            let (line, mark) = line(whole, other, inner.first().copied());
            return Self { lines: vec![line], mark, ..Self::default() };
        };
        let rows = whole.items();
        let (focus, mark) = line(&rows[row], &other.items()[row], Some(column));
        let plain = |row: &Value| line(row, row, Some(column.min(row.items().len()))).0;
        let before = rows[row.saturating_sub(BEFORE)..row].iter().map(plain).collect();
        let lines =
            [focus].into_iter().chain(rows[row + 1..].iter().take(AFTER).map(plain)).collect();
        Self { before, lines, number: Some(row as u64), mark }
    }

    pub fn of_text(blob: &Blob, spot: Spot) -> Self {
        const READ: u64 = 4 << 10;
        let read =
            |from: u64, to: u64| text::from_bytes(&blob.slice(from, to - from).unwrap_or_default());
        let clean = |line: &str| {
            let (line, body) = (line.trim_end_matches('\r'), line.trim_end_matches([' ', '\r']));
            text::visible(body) + &"·".repeat((line.len() - body.len()).min(WIDTH))
        };
        let plain = |line: &str| text::clip(&clean(line), WIDTH);
        let earlier = read(spot.line_start.saturating_sub(READ), spot.line_start);
        let earlier: Vec<&str> =
            earlier.lines().skip(usize::from(spot.line_start > READ)).collect();
        let before =
            earlier[earlier.len().saturating_sub(BEFORE)..].iter().copied().map(plain).collect();
        let (from, end) = (
            spot.line_start.max(spot.offset.saturating_sub(4 * LEAD as u64)),
            spot.offset + (spot.length as u64).min(READ),
        );
        let (left, marked) = (read(from, spot.offset), read(spot.offset, end));
        let rest = format!("{marked}{}", read(end, end + READ));
        let mut lines = rest.lines();
        let first = lines.next().unwrap_or_default();
        let (marked, right) = first.split_at(marked.len().min(first.len()));
        let marked = if right.is_empty() { clean(marked) } else { text::visible(marked) };
        let (focus, mark) =
            around(&text::visible(&left), &marked, &clean(right), from > spot.line_start);
        let focus = (!left.is_empty() || !rest.is_empty()).then_some(focus);
        Self {
            before,
            lines: focus.into_iter().chain(lines.take(AFTER).map(plain)).collect(),
            number: Some(spot.line),
            mark,
        }
    }
}

/// A value on one line, with the item `at` marked, or else the part that is unlike `other`.
fn line(value: &Value, other: &Value, at: Option<usize>) -> (String, Range<usize>) {
    let Some(at) = at else {
        let [left, marked, right] = unlike(value, other);
        return around(&left, &marked, &right, false);
    };
    let (items, from) = (value.items(), at.saturating_sub(LEAD));
    let left: String = items[from..at].iter().map(|item| item.brief(WIDTH) + ",").collect();
    let left = format!("{}{left}", if from == 0 { "[" } else { "" });
    let Some(item) = items.get(at) else {
        return around(left.trim_end_matches(','), "]", "", false);
    };
    let right: String =
        items[at + 1..].iter().take(LEAD).map(|item| format!(",{}", item.brief(WIDTH))).collect();
    let [head, marked, tail] = unlike(item, other.items().get(at).unwrap_or(&Value::Null));
    around(&(left + &head), &marked, &format!("{tail}{right}]"), false)
}

/// The notation of `value` in three stretches, of which the middle one differs from `other`.
fn unlike(value: &Value, other: &Value) -> [String; 3] {
    let (Value::Str(_), Value::Str(_)) = (value, other) else {
        return [String::new(), value.brief(WIDTH), String::new()];
    };
    let (own, other) = (value.to_string(), other.to_string());
    let alike = |pairs: &mut dyn Iterator<Item = (char, char)>| {
        pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
    };
    let start: usize = alike(&mut own.chars().zip(other.chars()));
    let end = own.len() - alike(&mut own[start..].chars().rev().zip(other[start..].chars().rev()));
    [&own[..start], &own[start..end], &own[end..]].map(str::to_owned)
}
