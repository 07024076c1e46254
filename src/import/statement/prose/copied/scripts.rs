//! The subscripts and powers of a flattened formula.

use crate::import::statement::powers;
use crate::import::statement::prose::tex;

/// Whether a word may be a letter and its subscript, like `ai` or `aij`.
pub fn may_be_flattened(word: &str) -> bool {
    word.get(1..).is_some_and(|subscript| matches!(subscript, "i" | "j" | "k" | "ij" | "n" | "m"))
}

/// `has_powers` tells that the statement's powers are not flattened.
pub fn restore(formula: &str, has_powers: bool) -> String {
    if formula.contains('_') {
        return formula.to_owned();
    }

    let mut restored = String::new();
    let mut rest = formula;
    while let Some(start) = rest.find(|c: char| c.is_ascii_alphabetic()) {
        restored += &rest[..start];
        rest = &rest[start..];
        let word_end = rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len());
        let end = word_end + tail_length(formula, &restored, &rest[..word_end], &rest[word_end..]);
        restored += &name(formula, &restored, &rest[..word_end], &rest[word_end..end]);
        rest = &rest[end..];
    }

    restored += rest;
    if has_powers {
        return restored;
    }

    // Each bound by itself, as the 100 of another is no sign that 105 means what it says.
    let with_powers =
        |bound: &str| with_powers_of_two(&powers::restore(&bound.replace(" 000", "000")));
    restored.split_inclusive([',', ';']).map(with_powers).collect()
}

/// Whether the name that comes next is the last of a listing.
fn follows_dots(before: &str) -> bool {
    before.trim_end_matches([' ', ',', '<', '≤', '>', '≥', '+']).ends_with('…')
}

/// How much of what comes `after` a word is the rest of its subscript, as in `ai,j` and `…,an-1`.
fn tail_length(formula: &str, before: &str, word: &str, after: &str) -> usize {
    let is_whole = |tail: &&str| {
        after.strip_prefix(*tail).is_some_and(|next| !next.starts_with(char::is_alphanumeric))
    };
    let tails: &[&str] = if word.len() != 2 {
        &[]
    } else if follows_dots(before) {
        &["-1", " - 1", "+1", " + 1", ",n", ",m", ", n", ", m"]
    } else if word.ends_with('i') && formula.matches(word).count() > 1 && !formula.contains(',') {
        &["-1", " - 1", "+1", " + 1"]
    } else if word.ends_with('i') {
        &[",j", ", j", ",1", ",2"]
    } else {
        &[]
    };
    let is_before_relation = |tail: &&str| {
        tail.contains(['1', '2'])
            && tail.starts_with(',')
            && after[tail.len()..].trim_start().starts_with(['≤', '<'])
    };
    tails
        .iter()
        .copied()
        .filter(is_whole)
        .find(|tail| !is_before_relation(tail))
        .map_or(0, str::len)
}

fn name(formula: &str, before: &str, word: &str, tail: &str) -> String {
    let (letter, script) = word.split_at(1);
    let is_square = matches!(word, "n2" | "m2" | "n3") && !formula.contains(&format!("{letter}1"));
    let is_subscript =
        tex::is_number(script) || matches!(script, "i" | "j" | "ij") || follows_dots(before);
    match script {
        "" => word.to_owned(),
        _ if is_square => format!("{letter}^{script}"),
        _ if is_subscript && !tex::is_function(word) => format!("{letter}_{{{script}{tail}}}"),
        _ => format!("{word}{tail}"),
    }
}

/// A strict bound like `< 230` is a power of two: a plain number would be given with `≤`.
fn with_powers_of_two(formula: &str) -> String {
    match formula.rsplit_once('<').map(|(before, bound)| (before, bound.trim().parse::<u32>())) {
        Some((before, Ok(bound @ (210..=232 | 260..=264)))) => {
            format!("{before}< 2^{{{}}}", bound - 200)
        }
        _ => formula.to_owned(),
    }
}
