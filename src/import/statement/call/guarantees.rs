//! What a statement's body promises in so many words: "it is guaranteed", "you may assume".

use super::body::Body;
use super::draft::{Draft, Effect};
use crate::base::error::Place;
use crate::base::scan::words;
use crate::base::{Located, text};
use crate::constraints::AnswerRules;
use crate::import::statement::phrases::{contains_any, has_word};

const MOST_GUARANTEES: usize = 20;

/// What is promised follows these.
const OPENINGS: [&str; 12] = [
    "it is guaranteed",
    "it's guaranteed",
    "it is also guaranteed",
    "you are guaranteed",
    "are generated",
    "be generated",
    "input is generated",
    "cases are designed",
    "cases are guaranteed",
    "may assume",
    "can assume",
    "always assume",
];
const ENDINGS: [&str; 4] = [
    " for all the given inputs",
    " for the given input",
    " for all test cases",
    " for the given test cases",
];
const CONNECTIVES: [&str; 6] = ["in", "such", "a", "way", "so", "that"];

/// An assumption that has none of these is about the story, like "you have endless coins".
const RESTRICTING: [&str; 20] = [
    "valid",
    "exactly",
    "unique",
    "distinct",
    "always",
    "never",
    "no",
    "not",
    "least",
    "most",
    "exist",
    "exists",
    "only",
    "consistent",
    "order",
    "sorted",
    "fit",
    "fits",
    "positive",
    "contains",
];

/// They say little of which guarantee a sentence is.
const FILLERS: [&str; 28] = [
    "the",
    "a",
    "an",
    "is",
    "are",
    "be",
    "will",
    "that",
    "to",
    "of",
    "in",
    "it",
    "and",
    "for",
    "there",
    "guaranteed",
    "given",
    "always",
    "this",
    "each",
    "every",
    "all",
    "any",
    "has",
    "have",
    "at",
    "can",
    "you",
];

pub fn add(body: &Body, draft: &mut Draft) {
    let promises = body.sentences.iter().filter_map(|sentence| promise(sentence));
    for promise in promises.take(MOST_GUARANTEES) {
        if add_if_understood(draft, promise) {
            continue;
        }
        for part in promise.split(" and that ").flat_map(|part| part.split(", and ")) {
            let part = part.trim_end_matches(',');
            let is_instruction = part.starts_with("you may") || part.starts_with("you must");
            if !is_instruction && !add_if_understood(draft, part) && !is_listed(part, &draft.lines)
            {
                add_in_other_words(draft, part);
            }
        }
    }
}

/// The part of a sentence that promises something.
fn promise(sentence: &str) -> Option<&str> {
    let lower = sentence.to_ascii_lowercase();
    let is_of_task =
        lower.split("guarantee").next().is_some_and(|start| start.contains(", return"));
    // What holds "under the given constraints" follows from them.
    if is_of_task || contains_any(&lower, &["given constraints", "for example"]) {
        return None;
    }

    let opening = OPENINGS.iter().filter_map(|it| Some((lower.find(it)?, *it))).min();
    let promise = match opening {
        Some((at, opening))
            if opening.ends_with("generated") && !is_about_tests(&lower[..at + 5]) =>
        {
            return None;
        }
        Some((at, opening))
            if opening.ends_with("assume") && !has_word(&lower[at..], &RESTRICTING) =>
        {
            return None;
        }
        Some((at, opening)) => without_connectives(&sentence[at + opening.len()..]),
        None if contains_any(&lower, &["is guaranteed to", "are guaranteed to be"]) => sentence,
        None => return None,
    };

    // In "it is guaranteed to be unique", the subject lies before the promise.
    let promise = if promise.starts_with("to ") { sentence } else { promise };
    let promise = promise.strip_prefix("Note: ").unwrap_or(promise).trim_end_matches('.');
    let promise = ENDINGS.iter().find_map(|it| promise.strip_suffix(it)).unwrap_or(promise);
    let is_in_brackets = promise.ends_with(')') && !promise.contains('(');
    Some(if is_in_brackets { promise.trim_end_matches([')', '.']) } else { promise })
}

fn is_about_tests(subject: &str) -> bool {
    contains_any(subject, &["test", "input"]) && !subject.starts_with("return")
}

fn without_connectives(mut clause: &str) -> &str {
    let whole = clause.trim_start_matches([' ', ',', ':']);
    while let Some((word, rest)) = clause.trim_start().split_once(' ')
        && CONNECTIVES.contains(&word)
    {
        if word == "that" {
            return rest;
        }
        clause = rest;
    }
    whole
}

fn answer_rules(lines: &[String]) -> AnswerRules {
    let located = |text: &String| Located { text: text.clone(), place: Place::new("", "", 0..0) };
    AnswerRules::read(&lines.iter().map(located).collect::<Vec<_>>())
}

/// Says whether it is understood. It is not added if the other lines see to it.
fn add_if_understood(draft: &mut Draft, promise: &str) -> bool {
    let line = as_sentence(promise, draft).replace("answer string", "answer");
    let is_new_of_answer = answer_rules(&draft.with_line(&line)) != answer_rules(&draft.lines);
    match draft.effect_of(&line) {
        Effect::Refused => return false,
        Effect::Nothing if !is_new_of_answer => {}
        Effect::Nothing | Effect::Restricts => {
            draft.guesses.push(format!("the text guarantees `{line}`"));
            draft.lines.push(line);
        }
    }
    true
}

/// A promise about the answer may call it anything, like "this sum".
fn add_in_other_words(draft: &mut Draft, promise: &str) {
    let is_about_steps =
        has_word(promise, &["any", "all", "every", "each", "intermediate", "modulo", "and"]);
    let bits = ["32", "64"]
        .into_iter()
        .find(|bits| contains_any(promise, &[&format!("{bits}-bit"), &format!("{bits} bit")]));
    if let Some(bits) = bits
        && add_if_understood(draft, &format!("the answer fits in a {bits}-bit integer"))
        && !is_about_steps
    {
        return;
    }

    let is_about_answer = has_word(promise, &["answer", "solution", "It", "it"]);
    let is_one =
        has_word(promise, &["unique"]) || contains_any(promise, &["exactly one", "only one"]);
    if is_about_answer && is_one && add_if_understood(draft, "the answer is unique") {
        return;
    }

    if add_if_about_overlap(draft, promise) {
        return;
    }

    let line = as_sentence(promise, draft);
    draft.add_unenforced(&line, "the text guarantees it, in words that are not understood");
}

/// "No two meetings of one person overlap" is said of each list of intervals.
fn add_if_about_overlap(draft: &mut Draft, promise: &str) -> bool {
    let is_denial = promise.to_lowercase().starts_with("no two ");
    let mut tables = draft.params();
    tables.retain(|param| param.ty.item().and_then(|row| row.item()).is_some());

    is_denial
        && has_word(promise, &["overlap", "intersect"])
        && !tables.is_empty()
        && tables
            .iter()
            .all(|it| add_if_understood(draft, &format!("{} are non-overlapping", it.name)))
}

/// Whether one of the lines has half of the words of a promise, and so says the same.
fn is_listed(promise: &str, lines: &[String]) -> bool {
    let stems = |text: &str| -> Vec<String> {
        let text = text.to_lowercase();
        let telling = words(&text).filter(|word| !FILLERS.contains(word));
        telling.map(|word| word.trim_end_matches('s').to_owned()).collect()
    };

    let own = stems(promise);
    // A bound or an alphabet may share its names with any promise, and so may a count of calls.
    let is_bound = |line: &str| {
        contains_any(line, &["<=", "consist"])
            || line.contains("t most ") && line.contains(" calls ")
    };
    let sentences = lines.iter().filter(|line| !is_bound(line));
    sentences.map(|line| stems(line)).any(|listed| {
        let shared = own.iter().filter(|stem| listed.contains(stem)).count();
        shared >= own.len().min(2) && 2 * shared >= own.len()
    })
}

/// With a capital letter, unless it starts with a name.
fn as_sentence(clause: &str, draft: &Draft) -> String {
    let first = words(clause).next().unwrap_or_default();
    let is_name = draft.params().iter().any(|param| text::same_name(&param.name, first))
        || first.len() == 1 && first != "a"
        || first.contains(|c: char| !c.is_ascii_lowercase())
        || !clause.starts_with(&format!("{first} "));
    if is_name { format!("{clause}.") } else { format!("{}.", text::capitalised(clause)) }
}
