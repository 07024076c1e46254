//! The lines of the input, and how a format writes them.

use super::tex;
use super::variables::Variables;
use crate::model::format::FormatText;

#[derive(Clone)]
pub enum Cell {
    Literal(String),
    Single(usize),
    /// The items of a variable, by their first and last subscripts.
    Run {
        variable: usize,
        first: String,
        last: String,
    },
}

impl Cell {
    pub fn variable(&self) -> Option<usize> {
        match self {
            Self::Literal(_) => None,
            Self::Single(variable) | Self::Run { variable, .. } => Some(*variable),
        }
    }
}

pub type Line = Vec<Cell>;

pub enum Part {
    Line(Line),
    /// `count` times the same lines.
    Rows {
        count: String,
        lines: Vec<Line>,
    },
    /// `count` lines, each of which has one of the forms.
    Queries {
        count: String,
        forms: Vec<Line>,
    },
}

#[derive(Default)]
pub struct Layout {
    pub parts: Vec<Part>,
    pub cases: Option<Cases>,
}

pub struct Cases {
    pub count: String,
    /// How many of the parts come before the first case.
    pub start: usize,
}

impl Layout {
    pub fn is_case_empty(&self) -> bool {
        self.cases.as_ref().is_some_and(|cases| cases.start == self.parts.len())
    }

    /// `constraints` show where a list is numbered from 2.
    pub fn format(&self, variables: &Variables, constraints: &[String]) -> FormatText {
        let mut writer = Writer { variables, constraints, blocks: Vec::new() };
        let Some(cases) = &self.cases else {
            return FormatText { input: writer.parts(&self.parts), blocks: writer.blocks };
        };

        let (before, case) = self.parts.split_at(cases.start);
        let input = format!("{}\n{}", writer.parts(before), repeated("case", &cases.count));
        let case = writer.parts(case);
        writer.blocks.insert(0, ("case".to_owned(), vec![case]));
        FormatText { input, blocks: writer.blocks }
    }
}

fn repeated(block: &str, count: &str) -> String {
    format!("{block}_1\n:\n{}", tex::subscripted(block, count))
}

struct Writer<'a> {
    variables: &'a Variables,
    constraints: &'a [String],
    blocks: Vec<(String, Vec<String>)>,
}

impl Writer<'_> {
    fn parts(&mut self, parts: &[Part]) -> String {
        parts.iter().map(|part| self.part(part)).collect::<Vec<_>>().join("\n")
    }

    fn part(&mut self, part: &Part) -> String {
        match part {
            Part::Line(line) => self.line(line, None),
            Part::Rows { count, lines } => {
                let (first, last) = self.ends(lines.iter().flatten(), "1", count);
                let row = |index| {
                    lines
                        .iter()
                        .map(|line| self.line(line, Some(index)))
                        .collect::<Vec<_>>()
                        .join("\n")
                };
                format!("{}\n:\n{}", row(first), row(last))
            }
            Part::Queries { count, forms } => {
                let name = ["query", "operation", "event"][self.blocks.len().min(2)];
                let forms = forms.iter().map(|form| self.line(form, None)).collect();
                self.blocks.push((name.to_owned(), forms));
                repeated(name, count)
            }
        }
    }

    /// A list of `n - 1` parents with `p_i < i` runs from 2 to `n`.
    fn ends<'a, 'c>(
        &self,
        mut cells: impl Iterator<Item = &'c Cell>,
        first: &'a str,
        last: &'a str,
    ) -> (&'a str, &'a str) {
        let is_below_index = |cell: &Cell| {
            let Some(variable) = cell.variable() else { return false };
            let item = self.variables.all[variable].item();
            let is_bound = |line: &String| {
                line.ends_with(&format!("{item} < i"))
                    || line.ends_with(&format!("{item} <= i - 1"))
            };
            self.constraints.iter().any(is_bound)
        };
        match last.strip_suffix(" - 1") {
            Some(whole) if first == "1" && cells.any(is_below_index) => ("2", whole),
            _ => (first, last),
        }
    }

    fn line(&self, line: &Line, row: Option<&str>) -> String {
        line.iter().map(|cell| self.cell(cell, row)).collect::<Vec<_>>().join(" ")
    }

    fn cell(&self, cell: &Cell, row: Option<&str>) -> String {
        let name = |variable: &usize| &self.variables.all[*variable].name;
        match (cell, row) {
            (Cell::Literal(text), _) => text.clone(),
            (Cell::Single(variable), _) => {
                tex::subscripted(name(variable), row.unwrap_or_default())
            }
            (Cell::Run { variable, first, last }, None) => {
                let last = last.replace("_i", "");
                let (first, last) = self.ends([cell].into_iter(), first, &last);
                let [first, last] = [first, last].map(|end| tex::subscripted(name(variable), end));
                format!("{first} ... {last}")
            }
            (Cell::Run { variable, first, last }, Some(row)) => {
                let last = in_row(last, row);
                let [first, last] = [first, &last]
                    .map(|end| tex::subscripted(name(variable), &format!("{row},{end}")));
                format!("{first} ... {last}")
            }
        }
    }
}

/// A length like `k_i` or `i`, as it is in one row.
fn in_row(length: &str, row: &str) -> String {
    let mut written = length.to_owned();
    for (name, span) in tex::names(length).into_iter().rev() {
        if name.subscript == "i" {
            written.replace_range(span, &tex::subscripted(&name.base, row));
        } else if name.is_index() {
            let is_whole = span.len() == length.len() || !row.contains(' ');
            written
                .replace_range(span, &if is_whole { row.to_owned() } else { format!("({row})") });
        }
    }
    written
}
