//! Constraints that are written loosely, and what each must mean.

use super::body::Body;
use super::draft::Draft;
use crate::base::scan::words;
use crate::base::text::same_name;
use crate::import::statement::phrases::contains_any;
use crate::model::Type;
use crate::model::schema::Field;

/// Gives what a line may stand for, if it has a certain slip.
type Mend = fn(&str, &Body, &Draft) -> Option<String>;

const MENDS: [Mend; 11] = [
    index_after_length,
    getter_for_index,
    length_left_out,
    index_left_out,
    noun_for_count,
    lone_zero,
    spaces_left_out,
    range_with_dash,
    growing_rows,
    bound_reached,
    root_anywhere,
];

pub fn mend(body: &Body, draft: &mut Draft) {
    for line in draft.doubtful_lines() {
        let mut wordings: Vec<String> =
            MENDS.iter().filter_map(|it| it(&line, body, draft)).collect();
        wordings.retain(|wording| *wording != line);
        let is_mended = wordings.iter().any(|it| draft.reword(&line, std::slice::from_ref(it)));

        if !is_mended && only_names_a_size(&line, draft) {
            draft.guesses.push(format!("`{line}` is about no parameter's length, and is left out"));
            draft.lines.retain(|own| *own != line);
        }
    }
}

/// `grid.length[i]`
fn index_after_length(line: &str, _: &Body, _: &Draft) -> Option<String> {
    Some(line.replace(".length[i]", "[i].length"))
}

/// `0 <= list.get(index) <= 9`
fn getter_for_index(line: &str, _: &Body, _: &Draft) -> Option<String> {
    let (list, call) = line.split_once(".get(")?;
    Some(format!("{list}[i]{}", call.split_once(')')?.1))
}

/// `1 <= s <= 100`, of a string.
fn length_left_out(line: &str, _: &Body, draft: &Draft) -> Option<String> {
    let with_length = |piece: &str| {
        let word = piece.trim_end_matches(',');
        let is_string = |param: &Field| same_name(&param.name, word) && param.ty == Type::String;
        match draft.params().iter().any(is_string) {
            true => format!("{word}.length{}", &piece[word.len()..]),
            false => piece.to_owned(),
        }
    };
    let is_between_numbers = line.starts_with(|c: char| c.is_ascii_digit()) && line.contains("<=");
    is_between_numbers.then(|| line.split(' ').map(with_length).collect::<Vec<_>>().join(" "))
}

/// `edges.length == 2`, of each edge.
fn index_left_out(line: &str, _: &Body, _: &Draft) -> Option<String> {
    let (name, length) = line.split_once(".length == ")?;
    length.parse::<u8>().is_ok().then(|| format!("{name}[i].length == {length}"))
}

/// `a_i <= cities`, where the text has "n cities".
fn noun_for_count(line: &str, body: &Body, _: &Draft) -> Option<String> {
    let (start, noun) = line.rsplit_once("<= ")?;
    body.text.contains(&format!(" n {noun}")).then(|| format!("{start}<= n"))
}

/// "No leading zeros", beside an example that is zero.
fn lone_zero(line: &str, _: &Body, _: &Draft) -> Option<String> {
    let line = line.trim_end_matches('.');
    line.ends_with("leading zeros").then(|| format!("{line} except for the zero itself."))
}

/// "s contains only letters", beside an example with several words.
fn spaces_left_out(line: &str, _: &Body, _: &Draft) -> Option<String> {
    let line = line.trim_end_matches('.');
    let is_alphabet = line.ends_with(" letters") || line.contains(" consists of ");
    is_alphabet.then(|| format!("{line} and spaces."))
}

/// "between [0 - 9]"
fn range_with_dash(line: &str, _: &Body, _: &Draft) -> Option<String> {
    let (start, range) = line.split_once(" [")?;
    Some(format!("{start} [{}", range.replacen(" - ", ", ", 1)))
}

/// A triangle's rows, of which the first has one item and each has one more than the last.
fn growing_rows(line: &str, _: &Body, draft: &Draft) -> Option<String> {
    let name = words(line).next()?;
    let first = format!("{name}[0].length == 1");
    let step = format!("{name}[i].length == {name}[i - 1].length + 1");
    let rows = format!("{name}[i].length == i + 1");

    let has = |line: &String| draft.lines.contains(line);
    let is_triangle = has(&first) && has(&step) || has(&rows);
    (is_triangle && (line == first || line == step)).then_some(rows)
}

/// `a.length < b.length`, beside an example in which they are equal.
fn bound_reached(line: &str, _: &Body, _: &Draft) -> Option<String> {
    Some(line.replacen(".length < ", ".length <= ", 1))
}

/// `parents[root] == -1`, and a bound on the others, where the root is no parameter.
fn root_anywhere(line: &str, _: &Body, _: &Draft) -> Option<String> {
    if let Some(parents) = line.strip_suffix("[root] == -1") {
        return Some(format!("There is exactly one element equal to -1 in {parents}."));
    }
    let (bound, condition) = line.strip_prefix("0 <= ")?.split_once(" for ")?;
    contains_any(condition, &["not the root", "!= root"]).then(|| format!("-1 <= {bound}"))
}

/// Whether it is like `n == grid.length`, where n is a parameter and the grid only part of the story.
fn only_names_a_size(line: &str, draft: &Draft) -> bool {
    let Some((size, list)) = line.strip_suffix(".length").and_then(|it| it.split_once(" == "))
    else {
        return false;
    };
    let is_param = |word: &str| draft.params().iter().any(|param| same_name(&param.name, word));
    let mentions = draft.lines.iter().filter(|own| words(own).any(|word| word == list)).count();
    let has_sequence = draft.params().iter().any(|param| param.ty.item().is_some());
    is_param(size) && !is_param(list) && mentions == 1 && !has_sequence
}
