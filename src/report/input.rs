//! Inputs and answers as people like to see them: a grid as a grid, and only the start of a long one.

use super::style::{DIM, hang, paint};
use super::table::width;
use crate::base::{Blob, text, units};
use crate::model::{Answer, Argument, Input, Kind, Type, Value};

const ROWS: usize = 10;
const WIDTH: usize = 100;

pub fn input(input: &Blob, kind: &Kind) -> String {
    match kind.decode_input(input) {
        Ok(Input::Arguments(arguments)) => arguments.iter().map(argument).collect(),
        Ok(Input::Text(text)) => hang("input: ", &start_of(text)),
        Err(error) => hang("input: ", &text::visible(&format!("({error})"))),
    }
}

fn argument(argument: &Argument) -> String {
    let is_nested = matches!(argument.ty, Some(Type::Vec(row)) if matches!(**row, Type::Vec(_)));
    let grid = if is_nested { grid(&argument.value) } else { None };
    hang(&format!("{} = ", argument.name), &grid.unwrap_or_else(|| value(&argument.value)))
}

pub fn answer(answer: &Answer) -> String {
    match answer {
        Answer::Value(answer) => value(answer),
        Answer::Text(text) => start_of(text),
    }
}

fn value(value: &Value) -> String {
    let brief = value.brief(2 * WIDTH);
    let size = match value {
        Value::Str(text) => text::count(text.chars().count(), "character"),
        _ => text::count(value.items().len(), "item"),
    };
    if brief.ends_with('…') {
        format!("{brief} {}", paint(DIM, format!("({size})")))
    } else {
        brief
    }
}

/// `None` unless it is a rectangle of plain values.
fn grid(value: &Value) -> Option<String> {
    let (rows, columns) = (value.items(), value.items().first()?.items().len());
    let is_row =
        |row: &Value| row.items().len() == columns && !matches!(row.items()[0], Value::List(_));
    if rows.len() < 2 || columns == 0 || !rows.iter().all(is_row) {
        return None;
    }
    let cell = |cell: &Value| match cell {
        Value::Char(c) if *c != ' ' && !text::is_invisible(*c) => c.to_string(),
        _ => cell.brief(24),
    };
    let cells: Vec<Vec<String>> = rows
        .iter()
        .take(ROWS)
        .map(|row| row.items().iter().take(WIDTH / 2).map(cell).collect())
        .collect();
    let widest = cells.iter().flatten().map(|cell| width(cell)).max()?;
    let fitting = WIDTH / (widest + 1);
    let line = |row: &Vec<String>| {
        let padded: Vec<String> =
            row.iter().take(fitting).map(|cell| " ".repeat(widest - width(cell)) + cell).collect();
        padded.join(" ") + if columns > fitting { " …\n" } else { "\n" }
    };
    let size = (rows.len() > ROWS || columns > fitting)
        .then(|| paint(DIM, format!("({} rows of {columns} in all)", rows.len())));
    Some(cells.iter().map(line).chain(size).collect())
}

fn start_of(blob: &Blob) -> String {
    const READ: u64 = 16 << 10;
    let bytes = blob.slice(0, READ).unwrap_or_default();
    let start = text::from_bytes(&bytes);
    let lines: Vec<&str> = start.lines().collect();
    let shown: String = lines
        .iter()
        .take(ROWS)
        .map(|line| text::clip(&text::visible(line), WIDTH) + "\n")
        .collect();
    match shown.trim().is_empty() {
        _ if lines.len() > ROWS || blob.size() > READ => {
            shown + &paint(DIM, format!("({} in all)", units::size(blob.size())))
        }
        true => paint(DIM, if bytes.is_empty() { "(nothing)" } else { "(only white space)" }),
        false => shown,
    }
}
