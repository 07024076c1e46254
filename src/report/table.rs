//! Columns that line up, whatever styles and scripts their cells hold.

use super::style::{DIM, paint, width};

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Right,
}

#[derive(Clone, Copy)]
pub struct Column<'a> {
    pub heading: &'a str,
    pub align: Align,
}

impl<'a> Column<'a> {
    pub const fn left(heading: &'a str) -> Self {
        Self { heading, align: Align::Left }
    }

    pub const fn right(heading: &'a str) -> Self {
        Self { heading, align: Align::Right }
    }
}

/// A line of headings, then the rows. A row may have fewer cells than there are columns.
pub fn table(columns: &[Column], rows: &[Vec<String>]) -> String {
    let headings: Vec<String> = columns.iter().map(|column| paint(DIM, column.heading)).collect();

    let mut widths: Vec<usize> = headings.iter().map(|heading| width(heading)).collect();
    for row in rows {
        for (widest, cell) in widths.iter_mut().zip(row) {
            *widest = width(cell).max(*widest);
        }
    }

    let mut out = line(&headings, columns, &widths);
    for row in rows {
        out += &line(row, columns, &widths);
    }
    out
}

fn line(cells: &[String], columns: &[Column], widths: &[usize]) -> String {
    let mut padded = Vec::new();
    for ((cell, column), column_width) in cells.iter().zip(columns).zip(widths) {
        let padding = " ".repeat(column_width - width(cell));
        padded.push(match column.align {
            Align::Left => format!("{cell}{padding}"),
            Align::Right => format!("{padding}{cell}"),
        });
    }
    format!("{}\n", padded.join("  ").trim_end())
}
