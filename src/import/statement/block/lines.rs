//! The constraints of a statement with a block: its list, and what the Input section's prose adds.

use super::parts::Parts;
use super::story::{is_guarantee, repeats, without_lead_in};
use crate::import::statement::phrases::{contains_any, has_word};

/// A sentence of the Input section is passed over only if it has one of these, and so says where
/// things stand or what they mean, and has none of the `RESTRICTING_WORDS`.
const LAYOUT_WORDS: &str = "\
    below cases correspond corresponds denote denotes denoting describe describes description follow \
    followed following follows form format formats given indicates line lines mean meaning means \
    number represent representing represents see stands th";

const RESTRICTING_WORDS: &str = "\
    all always alphabet alphabets ascending assume assumed between binary cannot connected consist \
    consisting consists contains decimal descending different digit digits distinct divisible \
    either equal even exactly exceed exceeds exist exists greater guarantee guaranteed hold holds \
    increasing decreasing larger least less letter letters longer lowercase most multiple must \
    negative neither never no none nor not odd only order permutation positive prime real same \
    satisfies satisfy satisfying shorter simple smaller sorted tree unique uppercase valid within";

/// With the guarantees that the task and the Output section give.
pub fn find(parts: &Parts) -> Vec<String> {
    let mut lines = Vec::new();
    let mut kind_of_query = None;
    for line in parts.constraints.iter().filter(|line| !introduces_list(line)) {
        if names_kind_of_query(line) {
            kind_of_query = Some(line.trim_end_matches([':', ',']));
            continue;
        }

        // Only the bounds that come straight after such a heading are under it.
        kind_of_query = kind_of_query.filter(|_| has_relation(line));
        lines.push(kind_of_query.map_or(line.clone(), |kind| format!("{kind}, {line}")));
    }

    for sentence in &parts.prose {
        let (bounds, rest) = take_bounds(sentence);
        lines.extend(bounds);
        if restricts(&rest) && !introduces_list(&rest) {
            lines.push(without_lead_in(&rest).to_owned());
        }
    }

    for sentence in parts.task.iter().chain(&parts.output).filter(|it| is_guarantee(it)) {
        let claim = without_lead_in(sentence);
        if !lines.iter().any(|line| repeats(line, claim)) {
            lines.push(claim.to_owned());
        }
    }
    lines
}

/// Like "In a query of type 1:".
fn names_kind_of_query(line: &str) -> bool {
    let is_heading = line.ends_with([':', ',']) && !has_relation(line);
    is_heading && has_word(line, &["query", "queries"]) && has_word(line, &["type", "kind"])
}

/// Like "All input satisfies the following conditions:".
fn introduces_list(line: &str) -> bool {
    let line = line.to_lowercase();
    let is_about_all = has_word(&line, &["input", "inputs", "data", "cases"]);
    let points_below = contains_any(&line, &["following con", "constraints below"]);
    is_about_all && points_below && !line.contains(|c: char| c.is_ascii_digit())
}

fn has_relation(text: &str) -> bool {
    text.contains(['<', '>', '='])
}

/// The bounds that a sentence gives in parentheses, as in "N (1 <= N <= 100)", and the rest of it.
pub fn take_bounds(sentence: &str) -> (Vec<String>, String) {
    let mut bounds = Vec::new();
    let mut rest = String::new();
    let mut depth = 0_usize;
    let mut start = 0;
    for (at, c) in sentence.char_indices() {
        match (c, depth) {
            ('(', 0) => start = at,
            (')', 1) => {
                let inner = sentence[start + 1..at].trim();
                if !has_relation(inner) || has_relation(&rest) {
                    rest += &sentence[start..=at];
                } else if !is_range_of_index(inner) {
                    bounds.push(inner.to_owned());
                }
            }
            (_, 0) => rest.push(c),
            _ => {}
        }
        depth = (depth + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
    }

    if depth > 0 {
        rest += &sentence[start..];
    }
    (bounds, rest.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// Like `1 <= i <= N`, which says which line is meant.
fn is_range_of_index(formula: &str) -> bool {
    let terms: Vec<&str> =
        formula.split(['<', '=']).map(str::trim).filter(|it| !it.is_empty()).collect();
    matches!(terms[..], [_, "i" | "j" | "i, j" | "i,j", _])
}

fn restricts(sentence: &str) -> bool {
    const HARMLESS: [&str; 13] = [
        "multiple test cases",
        "line contains",
        "lines contains",
        "in this order",
        "in order",
        "either of the following",
        "either of these",
        "only line",
        "one of the following",
        "multiple queries",
        "in the order",
        "all input is given",
        "decimal notation",
    ];

    let sentence = sentence.to_lowercase();
    let is_short = sentence.split(' ').count() < 4;
    let is_about_layout =
        is_short || has_word(&sentence, &LAYOUT_WORDS.split(' ').collect::<Vec<_>>());

    let sentence = HARMLESS.iter().fold(sentence, |text, phrase| text.replace(phrase, ""));
    let words: Vec<&str> = RESTRICTING_WORDS.split(' ').collect();
    let has_restriction =
        has_relation(&sentence) || sentence.contains("[image]") || has_word(&sentence, &words);
    has_restriction || !is_about_layout
}
