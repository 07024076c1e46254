//! Columns that line up, whatever styles and scripts their cells hold.

use unicode_width::UnicodeWidthStr;

use super::style::{DIM, paint};

pub fn width(styled: &str) -> usize {
    anstream::adapter::strip_str(styled).map(UnicodeWidthStr::width).sum()
}

/// A heading that starts with `>` is that of a column of figures, which is aligned to the right.
pub fn table(headings: &[&str], rows: &[Vec<String>]) -> String {
    let top: Vec<String> =
        headings.iter().map(|heading| paint(DIM, heading.trim_start_matches('>'))).collect();
    let has_headings = top.iter().any(|heading| width(heading) > 0);
    let rows: Vec<&Vec<String>> = has_headings.then_some(&top).into_iter().chain(rows).collect();
    let widest = |at: usize| {
        rows.iter().filter_map(|row| row.get(at)).map(|cell| width(cell)).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..headings.len()).map(widest).collect();
    let line = |row: &&Vec<String>| {
        let cell = |((cell, heading), &full): ((&String, &&str), &usize)| {
            let padding = " ".repeat(full - width(cell));
            if heading.starts_with('>') { padding + cell } else { format!("{cell}{padding}") }
        };
        row.iter()
            .zip(headings)
            .zip(&widths)
            .map(cell)
            .collect::<Vec<_>>()
            .join("  ")
            .trim_end()
            .to_owned()
            + "\n"
    };
    rows.iter().map(line).collect()
}
