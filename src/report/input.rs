//! Inputs and answers as people like to see them: a grid as a grid, and only the start of a long one.

use super::style::{DIM, hang, paint, width};
use crate::base::{Blob, text, units};
use crate::model::{Answer, Argument, Input, Kind, Type, Value};

/// Lines shown of a grid or a text.
const ROWS: usize = 10;
/// Characters shown of each of those lines.
const WIDTH: usize = 100;
/// Characters shown of a value that is not a grid.
const VALUE_WIDTH: usize = 200;
const CELL_WIDTH: usize = 24;
/// Bytes read from the start of a text.
const READ_BYTES: u64 = 16 << 10;

pub fn input(input: &Blob, kind: &Kind) -> String {
    match kind.decode_input(input) {
        Ok(Input::Arguments(arguments)) => arguments.iter().map(argument).collect(),
        Ok(Input::Text(text)) => hang("input: ", &start_of(text)),
        Err(error) => hang("input: ", &text::visible(&format!("({error})"))),
    }
}

pub fn answer(answer: &Answer) -> String {
    match answer {
        Answer::Value(answer) => value(answer),
        Answer::Text(text) => start_of(text),
    }
}

fn argument(argument: &Argument) -> String {
    let is_nested = matches!(argument.ty, Some(Type::Vec(row)) if matches!(**row, Type::Vec(_)));
    let rows = argument.value.items();
    let shown = if is_nested && is_grid(rows) { grid(rows) } else { value(&argument.value) };
    hang(&format!("{} = ", argument.name), &shown)
}

/// A value's notation, or the start of that and the value's size.
fn value(value: &Value) -> String {
    let brief = value.brief(VALUE_WIDTH);
    let is_whole = brief.chars().count() <= VALUE_WIDTH;
    if is_whole {
        return brief;
    }

    let size = match value {
        Value::Str(text) => text::count(text.chars().count(), "character"),
        _ => text::count(value.items().len(), "item"),
    };
    format!("{brief} {}", paint(DIM, format!("({size})")))
}

/// Whether there are several rows, and they make a rectangle of plain values.
fn is_grid(rows: &[Value]) -> bool {
    let [first, _, ..] = rows else { return false };
    let columns = first.items().len();
    let is_plain_row =
        |row: &Value| row.items().len() == columns && !matches!(row.items()[0], Value::List(_));
    columns > 0 && rows.iter().all(is_plain_row)
}

/// The top left corner of a grid, in columns of one width.
fn grid(rows: &[Value]) -> String {
    // A cell and its space take at least two characters.
    let cells_of = |row: &Value| row.items().iter().take(WIDTH / 2).map(cell).collect();
    let cells: Vec<Vec<String>> = rows.iter().take(ROWS).map(cells_of).collect();
    let widest = cells.iter().flatten().map(|cell| width(cell)).max().unwrap_or(0);
    let columns = rows[0].items().len();
    let fitting = WIDTH / (widest + 1);

    let mut out = String::new();
    for row in &cells {
        let padded: Vec<String> =
            row.iter().take(fitting).map(|cell| " ".repeat(widest - width(cell)) + cell).collect();
        out += &padded.join(" ");
        out += if columns > fitting { " …\n" } else { "\n" };
    }

    if rows.len() > ROWS || columns > fitting {
        out += &paint(DIM, format!("({} rows of {columns} in all)", rows.len()));
    }
    out
}

fn cell(cell: &Value) -> String {
    match cell {
        Value::Char(c) if *c != ' ' && !text::is_invisible(*c) => c.to_string(),
        _ => cell.brief(CELL_WIDTH),
    }
}

/// The first lines of a text, and its size if it has more.
fn start_of(blob: &Blob) -> String {
    let bytes = blob.slice(0, READ_BYTES).unwrap_or_default();
    let start = text::from_bytes(&bytes);
    let mut shown = String::new();
    for line in start.lines().take(ROWS) {
        shown += &text::clip(&text::visible(line), WIDTH);
        shown.push('\n');
    }

    if start.lines().count() > ROWS || blob.size() > READ_BYTES {
        shown + &paint(DIM, format!("({} in all)", units::size(blob.size())))
    } else if bytes.is_empty() {
        paint(DIM, "(nothing)")
    } else if shown.trim().is_empty() {
        paint(DIM, "(only white space)")
    } else {
        shown
    }
}
