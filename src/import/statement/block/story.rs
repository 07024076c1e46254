//! What the task says of the input outside its list of constraints.
//!
//! A guarantee is a constraint like any other. Any other claim may be about something that only
//! shares a name with the input, so it is kept only if the samples bear it out.

use super::graphs;
use super::hints::{distinctness, kinds_of_number, lengths, order, shapes};
use super::lines::take_bounds;
use super::rewording::only_permits;
use super::setting::Setting;
use crate::import::statement::phrases::{contains_any, has_word};

/// Each is held against the samples, which takes time.
const MOST_FACTS: usize = 40;

const LEAD_INS: [&str; 14] = [
    "here,",
    "also,",
    "additionally,",
    "furthermore,",
    "moreover,",
    "in this problem,",
    "note that",
    "it is guaranteed that",
    "it is also guaranteed that",
    "it is known that",
    "you may assume that",
    "you can assume that",
    "we guarantee that",
    "it can be assumed that",
];

/// With one of these, a sentence asks, supposes or defines, and states no fact.
const NO_FACT: &str = "\
    find print determine count compute calculate how what whether if when whenever let choose \
    select consider suppose want wants would will must should called said define defined means \
    construct make until answer proved shown check decide judge";

pub fn is_guarantee(sentence: &str) -> bool {
    let text = sentence.to_lowercase();
    let promises =
        contains_any(&text, &["guaranteed", "we guarantee", "may assume that", "can assume that"]);
    let follows_anyway = contains_any(
        &text,
        &[
            "under the constraints",
            "under these constraints",
            "by the constraints",
            "from the constraints",
            "under the given",
        ],
    );
    promises && !follows_anyway && !only_permits(sentence)
}

/// "the graph is connected" for "Here, it is known that the graph is connected".
pub fn without_lead_in<'a>(sentence: &'a str) -> &'a str {
    let after = |text: &'a str, lead_in: &str| {
        let (start, rest) = text.split_at_checked(lead_in.len())?;
        start.eq_ignore_ascii_case(lead_in).then(|| rest.trim_start_matches([' ', ',']))
    };
    let shorter = |rest: &&'a str| LEAD_INS.iter().find_map(|lead_in| after(rest, lead_in));
    std::iter::successors(Some(sentence), shorter).last().unwrap_or(sentence)
}

/// Adds to `lines` what the task's sentences say.
pub fn read(setting: &Setting, sentences: &[String], lines: &mut Vec<String>) {
    let not_facts: Vec<&str> = NO_FACT.split(' ').collect();
    let is_fact = |sentence: &&String| {
        !has_word(&sentence.to_lowercase(), &not_facts)
            && !only_permits(sentence)
            && !is_guarantee(sentence)
    };
    let facts: Vec<String> = sentences.iter().filter(is_fact).take(MOST_FACTS).cloned().collect();

    graphs::from_story(setting, &facts, lines);
    let lengths = lengths(setting, lines);
    lines.extend(lengths);
    for sentence in &facts {
        let is_understood = add_claims(setting, sentence, lines);
        if !is_understood {
            let found = [distinctness, order, kinds_of_number, shapes]
                .map(|hint| hint(setting, sentence, lines));
            lines.extend(found.concat());
        }
    }
}

/// Adds the sentence, or else those of its clauses and bounds that hold. True if all of it did.
fn add_claims(setting: &Setting, sentence: &str, lines: &mut Vec<String>) -> bool {
    let mut add = |claim: &str| {
        let claim = graphs::with_direction(setting, claim);
        // Graphs are read apart, and a name is an integer anyway.
        let is_idle =
            claim.contains("graph") || claim.trim_end_matches(['.', 's']).ends_with(" integer");
        let is_new = !is_idle && !lines.iter().any(|line| repeats(line, &claim));
        let holds = setting.evidence.holds(lines, &claim);
        if holds && is_new {
            lines.push(claim);
        }
        holds
    };

    let sentence = without_lead_in(sentence);
    if add(sentence) {
        return true;
    }

    let (bounds, rest) = take_bounds(sentence);
    let clauses = rest.split(", and ").flat_map(|clause| clause.split(", where "));
    for claim in
        clauses.filter(|clause| clause.len() < rest.len()).chain(bounds.iter().map(String::as_str))
    {
        add(claim);
    }
    false
}

/// Whether `line` has the words of `claim` in it.
pub fn repeats(line: &str, claim: &str) -> bool {
    let symbols =
        |text: &str| text.trim_end_matches(" holds.").replace([' ', '.'], "").replace("The", "the");
    symbols(line).contains(&symbols(claim))
}
