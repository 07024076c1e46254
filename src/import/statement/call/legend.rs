//! Constraints that count cells by what they stand for: "at least one building", where the text
//! says "1 marks a building".

use super::body::Body;
use super::draft::Draft;
use crate::base::scan::words;
use crate::import::statement::phrases::has_word;
use crate::model::Type;
use crate::model::schema::Field;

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
const LONGEST_MEANING: usize = 8;

/// A value as a constraint writes it, and the words for what it stands for.
type Entry = (String, Vec<String>);

pub fn reword(body: &Body, draft: &mut Draft) {
    let params = draft.params();
    let Some(cells) = params.iter().find(|param| param.ty.item().is_some()) else { return };
    let is_place =
        |param: &&Field| matches!(param.ty.item(), Some(Type::Int(_))) && param.name != cells.name;
    let legend = Legend {
        cells: body.spelling(&cells.name),
        places: params.iter().filter(is_place).map(|it| body.spelling(&it.name)).collect(),
        entries: body.sentences.iter().flat_map(|sentence| entries(sentence)).collect(),
    };

    for line in draft.doubtful_lines() {
        let wordings =
            [legend.counts(&line), legend.places(&line), legend.runs(&line), legend.island(&line)];
        wordings.iter().flatten().any(|wordings| draft.reword(&line, wordings));
    }
}

struct Legend<'a> {
    /// The parameter that holds the cells.
    cells: &'a str,
    /// Those that may each be a row and a column.
    places: Vec<&'a str>,
    entries: Vec<Entry>,
}

impl Legend<'_> {
    /// "at least one building", "exactly one starting cell and one ending cell"
    fn counts(&self, line: &str) -> Option<Vec<String>> {
        let line = line.to_lowercase();
        let (quantifier, (before, after)) =
            QUANTIFIERS.iter().find_map(|it| Some((it, line.split_once(&format!("{it} "))?)))?;
        let is_plain = before.is_empty() || has_word(before, &["there", "contains", "has"]);
        if !is_plain || has_word(&line, &["or", "each", "every", "not", "no"]) {
            return None;
        }

        let count = |phrase: &str| {
            let (number, counted) = phrase.split_once(' ')?;
            let value = self.value_for(counted.split(" in ").next()?)?;
            let verb = if matches!(number, "one" | "1") { "is" } else { "are" };
            Some(format!("There {verb} {quantifier} {number} {value} in {}.", self.cells))
        };
        after.split(" and ").map(count).collect()
    }

    /// "entrance will be an empty cell", "Both of them exist in an empty space, and not in the same position"
    fn places(&self, line: &str) -> Option<Vec<String>> {
        let (first, rest) = line.split_once(", and ").unwrap_or((line, ""));
        let (subject, meaning) = [" an ", " a "].iter().find_map(|it| first.rsplit_once(it))?;
        let value = self.value_for(meaning).filter(|_| !has_word(subject, &["not", "never"]))?;

        let are_both = subject.starts_with("Both ") && self.places.len() == 2;
        let mut places = self.places.clone();
        places.retain(|place| are_both || has_word(subject, &[place]));
        let cell = |place| format!("{}[{place}[0]][{place}[1]] == {value}", self.cells);
        let mut lines: Vec<String> = places.iter().map(cell).collect();

        match places[..] {
            [a, b] if rest.contains("not be in the same position") => {
                lines.push(format!("{a} != {b}"))
            }
            [_, ..] if rest.is_empty() => {}
            _ => return None,
        }
        Some(lines)
    }

    /// "There are no two adjacent trees in the row"
    fn runs(&self, line: &str) -> Option<Vec<String>> {
        let (start, counted) = line.split_once(" adjacent ")?;
        let value = self.value_for(counted.split(" in ").next()?)?;
        Some(vec![format!("{start} adjacent {value} in {}.", self.cells)])
    }

    /// "The black pixels only form one component"
    fn island(&self, line: &str) -> Option<Vec<String>> {
        let (subject, shape) = line.split_once(" form one ")?;
        let value = self.value_for(subject.split(" in ").next()?)?;
        let is_island = shape.ends_with("component.") && matches!(value, "1" | "'1'");
        is_island.then(|| vec![format!("There is exactly one island in {}.", self.cells)])
    }

    /// The one value whose meaning has all the words.
    fn value_for(&self, counted: &str) -> Option<&str> {
        let counted = telling_words(counted);
        let means_it = |(_, meaning): &&Entry| counted.iter().all(|word| meaning.contains(word));
        let mut values = self.entries.iter().filter(means_it).map(|(value, _)| value);
        let first = values.next().filter(|_| !counted.is_empty())?;
        values.all(|other| other == first).then_some(first)
    }
}

fn telling_words(text: &str) -> Vec<String> {
    let stems = words(text).map(|word| word.to_lowercase());
    let stems =
        stems.map(|word| if word.len() > 3 { word.trim_end_matches('s').to_owned() } else { word });
    stems.filter(|stem| !VAGUE.contains(&&**stem)).collect()
}

/// From phrases like "0 represents water", "1 (land)" and "'*' is your location".
fn entries(sentence: &str) -> Vec<Entry> {
    let pieces: Vec<&str> = sentence.split(' ').collect();
    let mut found = entries_in_brackets(sentence);
    // "If grid[i][j] == 1, the cell is a wall"
    if let Some((condition, meaning)) = sentence.split_once(", ")
        && let Some((_, value)) =
            condition.strip_prefix("If ").and_then(|it| it.split_once("] == "))
        && let Some(value) = as_value(value)
    {
        found.push((value.to_owned(), telling_words(meaning)));
    }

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

/// From phrases like "empty spaces (represented as 0)".
fn entries_in_brackets(sentence: &str) -> Vec<Entry> {
    const MARK: &str = " (represented as ";
    let entry = |(at, _): (usize, &str)| {
        let value = as_value(sentence[at + MARK.len()..].split(')').next()?)?;
        let meaning =
            [" with ", " and ", ", "].iter().filter_map(|it| sentence[..at].rsplit(it).next());
        Some((value.to_owned(), telling_words(meaning.min_by_key(|it| it.len())?)))
    };
    sentence.match_indices(MARK).filter_map(entry).collect()
}

/// A number or a quoted character, less any plural's ending.
fn as_value(piece: &str) -> Option<&str> {
    let value = piece.trim_end_matches(',');
    let value = value.strip_suffix("'s").filter(|it| it.parse::<i8>().is_ok()).unwrap_or(value);
    let is_character =
        value.chars().count() == 3 && value.starts_with('\'') && value.ends_with('\'');
    (is_character || value.parse::<i8>().is_ok()).then_some(value)
}
