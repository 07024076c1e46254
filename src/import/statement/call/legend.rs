//! Constraints that count cells by what they stand for: "at least one building", where the text
//! says "1 marks a building".

use super::body::Body;
use super::draft::{Draft, Effect};
use crate::base::scan::words;
use crate::import::statement::phrases::has_word;

const QUANTIFIERS: [&str; 4] = ["at least", "at most", "exactly", "only"];
/// What stands between a value and its meaning.
const VERBS: [&str; 12] = [
    "represents",
    "representing",
    "represent",
    "marks",
    "means",
    "denotes",
    "denoting",
    "indicates",
    "indicating",
    "is",
    "for",
    "if",
];
/// They do not tell one sort of cell from another.
const VAGUE: [&str; 14] = [
    "a",
    "an",
    "the",
    "of",
    "one",
    "is",
    "that",
    "cell",
    "square",
    "space",
    "containing",
    "with",
    "grid",
    "there",
];
const LONGEST_MEANING: usize = 6;

/// A value as a constraint writes it, and the words for what it stands for.
type Entry = (String, Vec<String>);

pub fn reword_counts(body: &Body, draft: &mut Draft) {
    let params = draft.params();
    let Some(cells) = params.iter().find(|param| param.ty.item().is_some()) else { return };
    let cells = body.spelling(&cells.name);
    let legend: Vec<Entry> = body.sentences.iter().flat_map(|sentence| entries(sentence)).collect();

    for line in draft.doubtful_lines() {
        let Some((amount, counted)) = count_in(&line) else { continue };
        let Some(value) = value_for(&counted, &legend) else { continue };

        let verb = if amount.ends_with(" one") || amount.ends_with(" 1") { "is" } else { "are" };
        let reworded = format!("There {verb} {amount} {value} in {cells}.");
        if draft.effect_of(&reworded) != Effect::Refused {
            draft.guesses.push(format!("`{line}` means `{reworded}`"));
            draft.lines.retain(|own| *own != line);
            draft.lines.push(reworded);
        }
    }
}

/// The amount, like "at least two", and the words for what is counted, if the line says no more.
fn count_in(line: &str) -> Option<(String, Vec<String>)> {
    let line = line.to_lowercase();
    let (quantifier, (before, after)) =
        QUANTIFIERS.iter().find_map(|it| Some((it, line.split_once(&format!("{it} "))?)))?;
    let is_plain = before.is_empty() || has_word(before, &["there", "contains", "has"]);
    if !is_plain || has_word(&line, &["and", "or", "each", "every", "not", "no"]) {
        return None;
    }

    let (number, rest) = after.split_once(' ')?;
    let counted = rest.split(" in ").next()?;
    Some((format!("{quantifier} {number}"), telling_words(counted)))
}

fn telling_words(text: &str) -> Vec<String> {
    let stems = words(text).map(|word| word.to_lowercase());
    let stems =
        stems.map(|word| if word.len() > 3 { word.trim_end_matches('s').to_owned() } else { word });
    stems.filter(|stem| !VAGUE.contains(&&**stem)).collect()
}

/// The one value whose meaning has all the words.
fn value_for<'a>(counted: &[String], legend: &'a [Entry]) -> Option<&'a str> {
    let means_it = |(_, meaning): &&Entry| counted.iter().all(|word| meaning.contains(word));
    let mut values = legend.iter().filter(means_it).map(|(value, _)| value);
    let first = values.next().filter(|_| !counted.is_empty())?;
    values.all(|other| other == first).then_some(first)
}

/// From phrases like "0 represents water", "1 (land)" and "'*' is your location".
fn entries(sentence: &str) -> Vec<Entry> {
    let pieces: Vec<&str> = sentence.split(' ').collect();
    let mut found = Vec::new();
    for (at, pair) in pieces.windows(2).enumerate() {
        let Some(value) = as_value(pair[0]) else { continue };
        if !VERBS.contains(&pair[1]) && !pair[1].starts_with('(') {
            continue;
        }

        let mut meaning = Vec::new();
        for piece in pieces[at + 1..].iter().take(LONGEST_MEANING + 1) {
            if matches!(*piece, "and" | "or" | "that" | "which") || as_value(piece).is_some() {
                break;
            }
            meaning.extend(telling_words(piece));
            if piece.ends_with([',', ')', ';']) {
                break;
            }
        }
        found.push((value.to_owned(), meaning));
    }
    found
}

/// A number or a quoted character, less any plural's ending.
fn as_value(piece: &str) -> Option<&str> {
    let value = piece.trim_end_matches(',');
    let value = value.strip_suffix("'s").filter(|it| it.parse::<i8>().is_ok()).unwrap_or(value);
    let is_character =
        value.chars().count() == 3 && value.starts_with('\'') && value.ends_with('\'');
    (is_character || value.parse::<i8>().is_ok()).then_some(value)
}
