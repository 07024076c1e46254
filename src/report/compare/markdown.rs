//! A comparison as Markdown.

use super::summary::Summary;
use crate::base::text;
use crate::compare::Comparison;
use crate::report::table::{Align, Column};

/// The characters that can mean something to Markdown.
const SPECIAL: &str = "\\`*_[]<>|&~#$!";

pub fn markdown(comparison: &Comparison) -> String {
    let Summary { workload, columns, rows, notes } = Summary::of(comparison);
    let mut out = format!("**{}**, {}\n\n", escaped(&comparison.problem.name), escaped(&workload));

    out += &table_line(columns.iter().map(|column| column.heading.to_owned()).collect());
    out += &table_line(columns.iter().map(rule).collect());
    for row in &rows {
        let mut cells: Vec<String> = row.iter().map(|cell| escaped(&cell.text())).collect();
        cells.resize(columns.len(), String::new());
        out += &table_line(cells);
    }
    out.push('\n');

    for note in notes.iter().chain(&comparison.warnings) {
        out += &format!("- {}\n", escaped(note));
    }
    out + "\n"
}

fn table_line(cells: Vec<String>) -> String {
    format!("| {} |\n", cells.join(" | "))
}

/// What goes under a column's heading.
fn rule(column: &Column) -> String {
    match column.align {
        Align::Left => "---".to_owned(),
        Align::Right => "---:".to_owned(),
    }
}

fn escaped(text: &str) -> String {
    let text = text::visible(text);
    let mut out = String::new();
    for (at, c) in text.char_indices() {
        // An underscore inside a word starts no emphasis, and file names are full of them.
        let is_inner_underscore = c == '_'
            && text[..at].ends_with(char::is_alphanumeric)
            && text[at + 1..].starts_with(char::is_alphanumeric);
        if SPECIAL.contains(c) && !is_inner_underscore {
            out.push('\\');
        }
        out.push(c);
    }
    out
}
