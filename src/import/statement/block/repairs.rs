//! Other ways to read a block, for one that does not quite show its samples.

use crate::model::format::FormatText;

/// Each takes one line of a block.
const REPAIRS: [fn(&str) -> String; 6] =
    [without_commas, cells_joined, grid_joined, cells_apart, one_string, with_powers];

pub fn of(format: &FormatText) -> Vec<FormatText> {
    let repaired = REPAIRS.iter().map(|&repair| with_each_line(format, repair));
    let in_one_row = FormatText { input: column_as_row(&format.input), ..format.clone() };
    let as_words = FormatText { input: cells_in_words(&format.input), ..format.clone() };
    repaired.chain([in_one_row, as_words]).filter(|other| other != format).collect()
}

fn with_each_line(format: &FormatText, repair: fn(&str) -> String) -> FormatText {
    let repair = |text: &String| text.lines().map(repair).collect::<Vec<_>>().join("\n");
    let blocks = format.blocks.iter();
    FormatText {
        input: repair(&format.input),
        blocks: blocks
            .map(|(name, texts)| (name.clone(), texts.iter().map(repair).collect()))
            .collect(),
    }
}

/// `A_1, A_2` for numbers that only spaces divide.
fn without_commas(line: &str) -> String {
    let mut depth = 0;
    let space_for_comma = |c: char| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        if c == ',' && depth == 0 { ' ' } else { c }
    };
    let spaced: String = line.chars().map(space_for_comma).collect();
    spaced.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The name of a line that is one list, like `c_1 c_2 ... c_N`.
fn list_name(line: &str) -> Option<&str> {
    let (name, _) = line.split_once('_')?;
    let mut cells = line.split(' ').filter(|word| word.contains('_'));
    let is_list = cells.all(|cell| cell.trim_start_matches('.').starts_with(name));
    (is_list && !name.is_empty()).then_some(name)
}

/// `c_1 c_2 ... c_N` for characters with no spaces between them.
fn cells_joined(line: &str) -> String {
    if list_name(line).is_some() { line.replace(' ', "") } else { line.to_owned() }
}

/// The same, for the rows of a grid alone.
fn grid_joined(line: &str) -> String {
    if line.contains("_{") { cells_joined(line) } else { line.to_owned() }
}

/// `A_1A_2...A_N` for numbers with spaces between them.
fn cells_apart(line: &str) -> String {
    let Some(name) = list_name(line) else { return line.to_owned() };
    let spaced = line.replace(&format!("{name}_"), &format!(" {name}_")).replace("...", " ... ");
    spaced.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// `S` for `S_1S_2...S_{|S|}`.
fn one_string(line: &str) -> String {
    list_name(line).filter(|name| line.contains(&format!("|{name}|"))).unwrap_or(line).to_owned()
}

/// `A_{2^N}` for the `A_{2N}` of a copy that has flattened it.
fn with_powers(line: &str) -> String {
    line.replace("{2N", "{2^N").replace("{2n", "{2^n").replace("{N2}", "{N^2}")
}

/// `A_1 ... A_N` for a last list that is shown with one item to a line.
fn column_as_row(block: &str) -> String {
    let lines: Vec<&str> = block.lines().collect();
    let Some(name) = lines.last().and_then(|last| list_name(last)) else { return block.to_owned() };

    let is_in_column = |line: &&&str| **line == ":" || list_name(line) == Some(name);
    let (above, column) =
        lines.split_at(lines.len() - lines.iter().rev().take_while(is_in_column).count());
    [above, &[&column.join(" ").replace(':', "...")]].concat().join("\n")
}

/// `c_{1,1}c_{1,2}...c_{1,W}` for a copy that has put each of those cells on a line of its own.
fn cells_in_words(block: &str) -> String {
    let row_of = |line: &str| {
        let (name, subscript) = line.split_once('_').filter(|_| !line.contains(' '))?;
        let is_grid = subscript.starts_with('{') && !subscript.contains('-');
        Some((name.to_owned(), subscript.chars().nth(1).filter(|_| is_grid)))
    };

    let mut joined = String::new();
    let mut row = None;
    let mut has_dots = false;
    for line in block.lines() {
        if line == ":" {
            has_dots = true;
            continue;
        }

        let own = row_of(line);
        joined += match (own.is_some() && own == row, has_dots) {
            (true, true) => "...",
            (true, false) => "",
            (false, true) => "\n:\n",
            (false, false) => "\n",
        };
        joined += line;
        (row, has_dots) = (own, false);
    }
    joined.trim_start().to_owned()
}
