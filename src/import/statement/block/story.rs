//! What the task says of the input outside its list of constraints.
//!
//! A guarantee is a constraint like any other. Any other claim may be about something that only
//! shares a name with the input, so it is kept only if the samples bear it out.

use super::graphs;
use super::lines::take_bounds;
use super::rewording::only_permits;
use super::setting::{Setting, all_distinct, mentions};
use crate::import::statement::phrases::{contains_any, has_word};
use crate::model::schema::Field;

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
    construct make until answer proved shown";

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
pub fn without_lead_in(sentence: &str) -> &str {
    let after = |lead_in: &&str| {
        let (start, rest) = sentence.split_at_checked(lead_in.len())?;
        start.eq_ignore_ascii_case(lead_in).then(|| rest.trim_start_matches([' ', ',']))
    };
    LEAD_INS.iter().find_map(after).map_or(sentence, without_lead_in)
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
    for sentence in &facts {
        let is_understood = add_claims(setting, sentence, lines);
        if !is_understood {
            let found = [distinctness, order, shapes].map(|hint| hint(setting, sentence, lines));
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

fn named_lists<'a>(setting: &'a Setting, sentence: &str) -> Vec<&'a Field> {
    setting.lists().filter(|list| mentions(sentence, &list.name)).collect()
}

/// "You are given a permutation p", "No two balls are at the same place"
fn distinctness(setting: &Setting, sentence: &str, lines: &[String]) -> Vec<String> {
    let text = sentence.to_lowercase();
    let is_permutation = contains_any(&text, &["permutation"]);
    let is_distinct = contains_any(
        &text,
        &[
            "distinct",
            "all different",
            "no two",
            "unique",
            "pairwise",
            "have different",
            "has a different",
            "are different",
        ],
    );
    let named = named_lists(setting, sentence);
    let meant: Vec<&Field> =
        if named.is_empty() { setting.lists().collect() } else { named.clone() };

    let is_meant = is_distinct || is_permutation && (!named.is_empty() || text.contains("given"));
    if !is_meant {
        return Vec::new();
    }

    // The list of constraints mostly says the same, and more exactly.
    let arranged = setting.evidence.arranged(lines);
    if meant.iter().any(|list| arranged.contains(&list.name)) {
        return Vec::new();
    }

    let holds = |line: &String| setting.evidence.holds(lines, line);
    let is_of_places = has_word(
        &text,
        &[
            "points",
            "coordinates",
            "position",
            "positions",
            "place",
            "location",
            "square",
            "squares",
        ],
    );
    let is_of_axes = contains_any(&text, &["-coordinate"]);
    if let Some(points) = setting.points().filter(|_| is_of_places && !is_of_axes).filter(holds) {
        return vec![points];
    }

    // Where several lists may be meant, to keep each of them distinct is legal whichever it is.
    let singles: Vec<String> =
        meant.iter().map(|list| all_distinct(&[list])).filter(holds).collect();
    let is_of_rows = singles.is_empty() && meant.len() > 1 && holds(&all_distinct(&meant));
    if is_of_rows { vec![format!("? {sentence}")] } else { singles }
}

/// "The stops are at x_1, ..., x_N, in ascending order"
fn order(setting: &Setting, sentence: &str, lines: &[String]) -> Vec<String> {
    if !has_word(sentence, &["sorted", "ascending", "descending", "increasing", "decreasing"]) {
        return Vec::new();
    }

    let in_order = |list: &Field| {
        let orders = ["increasing", "decreasing", "non-decreasing", "non-increasing"];
        let mut ways =
            orders.iter().map(|order| format!("{} is sorted in {order} order.", list.name));
        ways.find(|line| setting.evidence.holds(lines, line))
    };
    let arranged = setting.evidence.arranged(lines);
    let open =
        named_lists(setting, sentence).into_iter().filter(|list| !arranged.contains(&list.name));
    open.filter_map(in_order).collect()
}

/// What no line can say, like "the polygon is convex".
fn shapes(setting: &Setting, sentence: &str, _: &[String]) -> Vec<String> {
    let text = sentence.to_lowercase();
    let has_points = setting.lists().any(|list| list.name.eq_ignore_ascii_case("y"));
    let are_kept_apart = has_word(&text, &["no", "not", "never"])
        && contains_any(&text, &["intersect", "overlap", "cross", "touch"]);
    let is_of_points = has_points
        && (contains_any(&text, &["polygon", "no three", "collinear"]) || are_kept_apart);

    // "Here," starts a remark on what has just been given.
    let is_remark = text.starts_with("here,")
        && setting.fields.iter().any(|field| mentions(sentence, &field.name));
    let restricts = is_remark
        && has_word(
            &text,
            &["holds", "hold", "always", "never", "exactly", "satisfy", "satisfies"],
        );
    if is_of_points || restricts { vec![format!("? {sentence}")] } else { Vec::new() }
}
