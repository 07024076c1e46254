//! Other ways to read a block, for one that does not quite show its samples.

use crate::model::format::FormatText;

/// Each takes one line of a block.
const REPAIRS: [fn(&str) -> String; 4] = [without_commas, cells_joined, grid_joined, cells_apart];

pub fn of(format: &FormatText) -> Vec<FormatText> {
    let repaired = REPAIRS.iter().map(|&repair| with_each_line(format, repair));
    repaired.filter(|other| other != format).collect()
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
