//! Formulas that a copy gives several times over: as drawn, as read aloud, and as their TeX.

use super::RELATIONS;

/// Finding repeats takes quadratic time, and no formula is longer.
const LONGEST_FORMULA: usize = 120;

/// The characters that all the copies of a formula share, each with its place.
fn shared(text: &str) -> Vec<(usize, char)> {
    text.char_indices().filter(|(_, c)| !c.is_whitespace() && !"^_{}".contains(*c)).collect()
}

/// The length of the longest start of `symbols` that is there `times` in a row.
fn period(symbols: &[(usize, char)], times: usize) -> Option<usize> {
    let repeats = |&length: &usize| {
        (length..length * times).all(|at| symbols[at].1 == symbols[at - length].1)
    };
    (1..=LONGEST_FORMULA.min(symbols.len() / times)).rev().find(repeats)
}

/// How many times `text` gives each formula.
pub fn count(text: &str) -> usize {
    let symbols = shared(text);
    let repeats_bound = |start: usize, times| {
        period(&symbols[start..], times).is_some_and(|length| {
            length > 2 && symbols[start..start + length].iter().any(|(_, c)| RELATIONS.contains(c))
        })
    };
    [3, 2]
        .into_iter()
        .find(|&times| (0..symbols.len()).any(|start| repeats_bound(start, times)))
        .unwrap_or(1)
}

/// With each formula once. Of its copies, the one that still has its `^` and `_` is kept.
pub fn remove(text: &str, times: usize) -> String {
    let symbols = shared(text);
    let place = |at: usize| symbols.get(at).map_or(text.len(), |&(place, _)| place);
    let is_number = |symbols: &[(usize, char)]| symbols.iter().all(|(_, c)| c.is_ascii_digit());

    let mut once = text[..place(0)].to_owned();
    let mut at = 0;
    let mut formula_end = None;
    while at < symbols.len() {
        // The zeros of a plain 100 are no repeat.
        let is_inside_number =
            at > 0 && formula_end != Some(at) && is_number(&symbols[at - 1..=at]);
        let Some(length) = period(&symbols[at..], times).filter(|_| times > 1 && !is_inside_number)
        else {
            once += &text[place(at)..place(at + 1)];
            at += 1;
            continue;
        };

        let copy =
            |number: usize| &text[place(at + number * length)..place(at + (number + 1) * length)];
        let fullest =
            (0..times).rev().map(copy).max_by_key(|copy| copy.matches(['^', '_']).count());
        if formula_end == Some(at) && once.contains(RELATIONS) {
            once += "; ";
        }
        once += fullest.unwrap_or_default().trim_end();
        if copy(times - 1).ends_with(' ') {
            once.push(' ');
        }
        at += length * times;
        formula_end = Some(at);
    }
    once
}
