//! Constraints that misspell a parameter, or call it by another name, like `mat` for `matrix`.

use super::body::Body;
use super::draft::Draft;
use crate::base::diff;
use crate::base::scan::words;
use crate::base::text::{is_word_char, same_name};

/// A shorter word is the start of too many names to be taken for one of them.
const SHORTEST_STEM: usize = 2;

/// A word, and the name to put in its place.
type Substitution = (String, String);

/// Says whether it changed any line.
pub fn substitute(body: &Body, draft: &mut Draft) -> bool {
    let before = draft.lines.clone();
    let params: Vec<String> =
        draft.params().iter().map(|it| body.spelling(&it.name).to_owned()).collect();

    // One line may have several misspellings.
    let mut names = params.clone();
    names.extend(column_names(&draft.lines));
    let similar = |word: String| {
        let similar = names.iter().filter_map(|name| Some((likeness(&word, name)?, name)));
        let (_, name) = similar.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((word, name.clone()))
    };
    let misspellings: Vec<Substitution> =
        unknown_words(draft).into_iter().filter_map(similar).collect();
    apply_if_better(draft, misspellings);

    // A name that is nothing like the parameter's must be the only one that it goes by.
    for word in unknown_words(draft) {
        for name in &params {
            let is_mentioned =
                draft.lines.iter().flat_map(|line| words(line)).any(|own| same_name(own, name));
            let is_only = params.len() == 1 && is_indexed(&word, &draft.lines);
            if !is_mentioned || is_only {
                apply_if_better(draft, vec![(word.clone(), name.clone())]);
            }
        }
    }
    draft.lines != before
}

/// The words that stand for nothing, in the formulas of lines that cannot be enforced.
fn unknown_words(draft: &Draft) -> Vec<String> {
    let shape = draft.shape();
    let mut unknown: Vec<String> = Vec::new();
    for line in draft.doubtful_lines() {
        let is_formula = line.contains(['<', '=']);
        for word in words(&line).filter(|word| word.starts_with(char::is_alphabetic)) {
            let is_known = matches!(word, "length" | "i" | "j")
                || shape.find(word).iter().any(|&id| !shape[id].is_undefined_name());
            let may_be_name = is_formula
                || line.starts_with(word)
                || is_indexed(word, std::slice::from_ref(&line));
            if may_be_name && !is_known && !unknown.iter().any(|other| other == word) {
                unknown.push(word.to_owned());
            }
        }
    }
    unknown
}

fn is_indexed(word: &str, lines: &[String]) -> bool {
    let forms = [format!("{word}["), format!("{word}.length")];
    lines.iter().any(|line| forms.iter().any(|form| line.contains(form)))
}

/// Those that lines like `edges[i] = [u_i, v_i]` bring in.
fn column_names(lines: &[String]) -> Vec<String> {
    let lists = lines.iter().filter_map(|line| Some(line.split_once("= [")?.1));
    lists.flat_map(words).map(str::to_owned).collect()
}

/// From 0 to 1. `None` unless one starts with the other, or a slip or two of the pen leads from one to the other.
fn likeness(word: &str, name: &str) -> Option<f32> {
    let [word, name] = [word, name].map(|it| it.to_lowercase().replace('_', ""));
    let shortest = word.len().min(name.len());
    let is_stem = word.starts_with(&name) || name.starts_with(&word);
    let likeness = diff::likeness(&word, &name);
    (is_stem && shortest >= SHORTEST_STEM || shortest > 3 && likeness > 0.7).then_some(likeness)
}

/// Makes as few of the substitutions as get the most lines understood, if they get any.
fn apply_if_better(draft: &mut Draft, mut substitutions: Vec<Substitution>) {
    let with = |substitutions: &[Substitution]| -> Vec<String> {
        draft.lines.iter().map(|line| replaced(line, substitutions)).collect()
    };

    let mut fewest = draft.shortfall_of(&with(&substitutions)).doubts;
    for at in (0..substitutions.len()).rev() {
        let fewer = [&substitutions[..at], &substitutions[at + 1..]].concat();
        let doubts = draft.shortfall_of(&with(&fewer)).doubts;
        if doubts <= fewest {
            (substitutions, fewest) = (fewer, doubts);
        }
    }

    if !substitutions.is_empty() && fewest < draft.shortfall().doubts {
        draft.lines = with(&substitutions);
        for (word, name) in substitutions {
            draft.guesses.push(format!("`{word}` in the constraints means `{name}`"));
        }
    }
}

fn replaced(line: &str, substitutions: &[Substitution]) -> String {
    let mut out = String::new();
    for piece in line.split_inclusive(|c| !is_word_char(c)) {
        let word = piece.trim_end_matches(|c| !is_word_char(c));
        let is_field = out.ends_with('.');
        let substitution = substitutions.iter().find(|(own, _)| own == word && !is_field);
        out += substitution.map_or(word, |(_, name)| name);
        out += &piece[word.len()..];
    }
    out
}
