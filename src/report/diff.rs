//! A short diff of two answers, with the first difference marked.

use similar::{Algorithm, ChangeTag};

use super::excerpt::Excerpt;
use super::style::{DIM, GREEN, RED, paint};
use super::table::width;

/// Lines shown from the first difference on.
const SHOWN: usize = 5;

/// With `by_tokens`, lines that differ only in their spacing are alike.
pub fn diff(expected: &Excerpt, actual: &Excerpt, by_tokens: bool) -> String {
    let gutter = expected
        .number
        .max(actual.number)
        .map_or(0, |number| (number + SHOWN as u64).ilog10() as usize + 1);
    let mut out = String::new();
    if let Some(number) = expected.number {
        out += &format!("{}  {}\n", paint(GREEN, "- expected"), paint(RED, "+ got"));
        for (number, line) in (number - expected.before.len() as u64..).zip(&expected.before) {
            out += &(paint(DIM, format!("  {number:gutter$} | {line}")) + "\n");
        }
    }
    let mut carets = String::new();
    for (tag, at) in changes(expected, actual, by_tokens).into_iter().take(SHOWN) {
        let (side, style, sign, label) = match tag {
            ChangeTag::Equal => (expected, DIM, ' ', ""),
            ChangeTag::Delete => (expected, GREEN, '-', "expected"),
            ChangeTag::Insert => (actual, RED, '+', "got"),
        };
        let head = side.number.map_or_else(
            || format!("{sign} {label:9}"),
            |number| format!("{sign} {:gutter$} | ", number + at as u64),
        );
        let (line, mark) = (
            &side.lines[at],
            if at == 0 && tag != ChangeTag::Equal { side.mark.clone() } else { 0..0 },
        );
        if at > 0 {
            out += &std::mem::take(&mut carets);
        }
        let (left, marked, right) = (&line[..mark.start], &line[mark.clone()], &line[mark.end..]);
        let is_part = mark.len() < line.len() && mark.end > 0;
        let emphasis = if is_part { style.bold().invert() } else { style };
        out += &[
            paint(style, format!("{head}{left}")),
            paint(emphasis, marked),
            paint(style, right),
            "\n".to_owned(),
        ]
        .concat();
        if is_part {
            carets = format!(
                "{}{}\n",
                " ".repeat(width(&head) + width(left)),
                paint(style, "^".repeat(width(marked).max(1)))
            );
        }
    }
    out + &carets
}

/// Each line's fate, with its index on its side. The first lines are known to differ, so they are
/// set against each other unless a whole line is missing or extra.
fn changes(expected: &Excerpt, actual: &Excerpt, by_tokens: bool) -> Vec<(ChangeTag, usize)> {
    let key = |line: &String| match by_tokens {
        true => line.trim_end_matches('·').split_whitespace().collect::<Vec<_>>().join(" "),
        false => line.clone(),
    };
    let [old, new] = [expected, actual].map(|side| side.lines.iter().map(key).collect::<Vec<_>>());
    let from = |skip: usize| -> Vec<(ChangeTag, usize)> {
        let (old, new) = (&old[skip.min(old.len())..], &new[skip.min(new.len())..]);
        let operations = similar::capture_diff_slices(Algorithm::Myers, old, new);
        let changes = operations.iter().flat_map(|operation| operation.iter_changes(old, new));
        changes
            .map(|change| {
                (change.tag(), skip + change.old_index().or(change.new_index()).unwrap_or(0))
            })
            .collect()
    };
    let firsts = [(ChangeTag::Delete, &old), (ChangeTag::Insert, &new)]
        .into_iter()
        .filter(|(_, lines)| !lines.is_empty());
    let (aligned, paired) =
        (from(0), firsts.map(|(tag, _)| (tag, 0)).chain(from(1)).collect::<Vec<_>>());
    let is_better = aligned.len() < paired.len()
        && aligned.first().is_some_and(|&(tag, _)| tag != ChangeTag::Equal);
    if is_better { aligned } else { paired }
}
