//! What a statement's body says of the input in passing: "given a sorted array of distinct integers".

use super::body::Body;
use super::cues::{self, Claim};
use super::draft::{Draft, Effect};
use crate::base::scan::words;
use crate::base::text::same_name;
use crate::import::statement::phrases::{contains_any, has_word};

const MOST_PHRASES: usize = 60;
const MOST_PROPERTIES: usize = 5;

/// A sentence that starts so, or has "given", presents the input.
const PRESENTING: [&str; 8] =
    ["there is", "there are", "you have", "we have", "you are also", "all ", "each ", "every "];

/// From one of these on, a sentence is about the task.
const TASK_WORDS: [&str; 39] = [
    "return",
    "find",
    "determine",
    "check",
    "convert",
    "construct",
    "compute",
    "calculate",
    "count",
    "remove",
    "delete",
    "merge",
    "sort",
    "partition",
    "split",
    "rearrange",
    "reorder",
    "reconstruct",
    "write",
    "implement",
    "design",
    "make",
    "can",
    "could",
    "should",
    "must",
    "need",
    "want",
    "if",
    "whether",
    "task",
    "choose",
    "replace",
    "add",
    "insert",
    "consider",
    "asked",
    "create",
    "recall",
];

/// Each of these starts the description of another parameter.
const JOINTS: [&str; 8] =
    [" and a ", " and an ", " and two ", " and another ", " and the ", ", a ", ", an ", ", two "];

pub fn add(body: &Body, draft: &mut Draft) {
    let params = draft.params();
    let mut added = Vec::new();
    for phrase in phrases(body, draft).into_iter().take(MOST_PHRASES) {
        let mut claims = cues::claims(&phrase, &params, body);
        if claims.is_empty() && has_defined_term(&phrase, body) {
            claims.push(Claim { wordings: Vec::new(), is_certain: true });
        }
        claims.extend(side_conditions(&phrase));
        for claim in claims {
            added.extend(settle(draft, &claim, &phrase));
        }
    }

    for property in listed_properties(body) {
        if !cues::claims(property, &params, body).is_empty() {
            continue;
        }
        match draft.effect_of(property) {
            Effect::Refused => {
                draft.add_unenforced(property, "the text lists it as a property of the input")
            }
            Effect::Nothing => {}
            Effect::Restricts => {
                draft.lines.push(property.clone());
                added.push(property.clone());
            }
        }
    }

    if !added.is_empty() {
        draft.guesses.push(format!("from the text: {}", added.join("; ")));
    }
}

/// Adds the first wording that can be enforced, and gives it unless it was needless.
fn settle(draft: &mut Draft, claim: &Claim, phrase: &str) -> Option<String> {
    for wording in &claim.wordings {
        match draft.effect_of(wording) {
            Effect::Refused => {}
            Effect::Nothing => return None,
            Effect::Restricts => {
                draft.lines.push(wording.clone());
                return Some(wording.clone());
            }
        }
    }

    // With a `?` line already, the user has been told to check the input.
    if claim.is_certain && !draft.has_doubts() {
        draft.add_unenforced(phrase, "the text describes the input so");
    }
    None
}

/// The inequalities in "where n >= m" and its like. An equation there is mostly a definition.
fn side_conditions(phrase: &str) -> Vec<Claim> {
    let clauses = phrase.split("where ").skip(1).flat_map(|clause| clause.split(" such that "));
    let inequalities = clauses.filter(|clause| contains_any(clause, &["<", ">", "!="]));
    let claim = |clause: &str| Claim {
        wordings: vec![clause.trim_end_matches([' ', ',']).to_owned()],
        is_certain: false,
    };
    inequalities.map(claim).collect()
}

/// Whether it says "given a tidy array", and the text has "A tidy array is ...".
fn has_defined_term(phrase: &str, body: &Body) -> bool {
    let Some((_, given)) = phrase.split_once("iven ") else { return false };
    body.sentences.iter().any(|sentence| match words(sentence).take(4).collect::<Vec<_>>()[..] {
        ["A" | "An", term, "tree" | "string" | "array" | "matrix" | "grid", "is"] => {
            // These go on to say when such a thing is "valid" or the like, or only spell out an alphabet.
            let is_no_definition = contains_any(
                sentence,
                &[" is valid if", " is called ", " is balanced if", "consisting of"],
            );
            !matches!(term, "binary" | "integer")
                && !is_no_definition
                && contains_any(given, &[&format!("a {term} "), &format!("an {term} ")])
        }
        _ => false,
    })
}

/// What follows "given a matrix with the following properties:", up to the task.
fn listed_properties(body: &Body) -> impl Iterator<Item = &String> {
    let announces = |sentence: &String| {
        let is_of_input =
            sentence.contains("iven ") && before_task(sentence, &|_| false) == sentence;
        is_of_input && sentence.ends_with("properties:")
    };
    let items = body.sentences.iter().skip_while(move |sentence| !announces(sentence)).skip(1);
    items.take_while(|item| before_task(item, &|_| false) == *item).take(MOST_PROPERTIES)
}

/// The parts of the text that describe the input, each of one parameter or of several alike.
fn phrases(body: &Body, draft: &Draft) -> Vec<String> {
    let params = draft.params();
    let is_param = |word: &str| params.iter().any(|param| same_name(&param.name, word));

    let mut phrases = Vec::new();
    for sentence in &body.sentences {
        let description = before_task(sentence, &is_param);
        let lower = description.to_lowercase();
        let presents = has_word(&lower, &["given"])
            || PRESENTING.iter().any(|start| lower.starts_with(start))
            || is_about_param(description, &is_param);
        if !presents || contains_any(&lower, &["example", "guarantee"]) {
            continue;
        }

        let mut marked = without_denials(description);
        for joint in JOINTS {
            marked = marked.replace(joint, "\n");
        }
        phrases.extend(marked.lines().map(|it| it.trim_end_matches([' ', ',', '.']).to_owned()));
    }
    phrases
}

/// Whether it starts like "nums is" or "The array nums is". An indefinite article starts a definition.
fn is_about_param(sentence: &str, is_param: &impl Fn(&str) -> bool) -> bool {
    let start: Vec<&str> = words(sentence).take(7).collect();
    let Some(verb) = start.iter().position(|word| matches!(*word, "is" | "are")) else {
        return false;
    };
    let has_subject = start[..verb].last().is_some_and(|word| is_param(word))
        || matches!(start[..verb], ["The", name, "of", ..] if is_param(name));
    has_subject && !matches!(start[0], "A" | "An")
}

fn before_task<'a>(sentence: &'a str, is_param: &impl Fn(&str) -> bool) -> &'a str {
    let mut end = 0;
    for piece in sentence.split_inclusive(' ') {
        let word = piece.trim_matches(|c: char| !c.is_alphabetic());
        if TASK_WORDS.contains(&&*word.to_lowercase()) && !is_param(word) {
            break;
        }
        end += piece.len();
    }
    &sentence[..end]
}

/// Without "not necessarily distinct" and its like.
fn without_denials(description: &str) -> String {
    let mut kept = description.to_owned();
    for denial in ["not necessarily ", "may not be ", "not be ", "not ", "non-unique", "possibly "]
    {
        while let Some(start) = kept.find(denial) {
            let length = kept[start..].find([')', ',']).unwrap_or(kept.len() - start);
            kept.replace_range(start..start + length, "");
        }
    }
    kept
}
