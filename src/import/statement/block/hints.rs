//! What a task says of its input only in passing: "a permutation p", "a prime P".
//!
//! Such words may not mean the input at all, so a line is given only if every sample meets it.

use super::setting::{Setting, all_distinct, mentions};
use crate::import::statement::phrases::{contains_any, has_word};
use crate::model::schema::Field;

fn named_lists<'a>(setting: &'a Setting, sentence: &str) -> Vec<&'a Field> {
    setting.lists().filter(|list| mentions(sentence, &list.name)).collect()
}

/// "You are given a permutation p", "No two balls are at the same place"
pub fn distinctness(setting: &Setting, sentence: &str, lines: &[String]) -> Vec<String> {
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
pub fn order(setting: &Setting, sentence: &str, lines: &[String]) -> Vec<String> {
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

/// "a prime P", "an odd number N"
pub fn kinds_of_number(setting: &Setting, sentence: &str, lines: &[String]) -> Vec<String> {
    let mut found = Vec::new();
    for Field { name, .. } in setting.fields.iter().filter(|field| field.dimensions.is_empty()) {
        for kind in ["prime", "even", "odd"] {
            let is_said = ["", "number ", "integer ", "length "].iter().any(|noun| {
                let after =
                    sentence.split_once(&format!("{kind} {noun}{name}")).map(|(_, after)| after);
                after.is_some_and(|after| !after.starts_with(char::is_alphanumeric))
            });
            let is_known = lines.iter().any(|line| line.contains(kind) && mentions(line, name));
            found.extend((is_said && !is_known).then(|| format!("{name} is {kind}.")));
        }
    }
    found.retain(|line| setting.evidence.holds(lines, line));
    found
}

/// `|S| = N`, where only the task calls `S` a string "of length N".
pub fn lengths(setting: &Setting, lines: &[String]) -> Vec<String> {
    let is_length = |size: &&Field| {
        let name = &size.name;
        let phrases = [
            format!("length {name}"),
            format!("{name} characters"),
            format!("{name} letters"),
            format!("{name} columns"),
        ];
        size.dimensions.is_empty() && phrases.iter().any(|phrase| setting.text.contains(phrase))
    };

    let mut found = Vec::new();
    for field in
        setting.fields.iter().filter(|field| setting.evidence.is_string(lines, &field.name))
    {
        let item = if field.dimensions.is_empty() {
            field.name.clone()
        } else {
            format!("{}_i", field.name)
        };
        let has_own_length = lines.iter().any(|line| gives_length(line, &field.name));
        for size in setting.fields.iter().filter(is_length) {
            // That such a string is as long as some number in the samples is chance.
            if has_own_length && !is_called_so_long(setting, &field.name, &size.name) {
                continue;
            }

            let is_known = lines.iter().any(|line| {
                mentions(line, &size.name)
                    && line.contains(&field.name)
                    && contains_any(line, &["| =", "|=", "length", "characters"])
            });
            found.extend((!is_known).then(|| format!("|{item}| = {}", size.name)));
        }
    }
    found.retain(|line| setting.evidence.holds(lines, line));
    found
}

fn gives_length(line: &str, string: &str) -> bool {
    let is_in_bars = contains_any(line, &[&format!("|{string}|"), &format!("|{string}_")]);
    let is_in_words = mentions(line, string) && has_word(line, &["length", "lengths", "long"]);
    (is_in_bars || is_in_words) && !has_word(line, &["sum", "total"])
}

/// "a string S of length N"
fn is_called_so_long(setting: &Setting, string: &str, size: &str) -> bool {
    let phrase = format!(" {string} of length {size}");
    let mut rests = setting.text.split(&phrase).skip(1);
    rests.any(|rest| !rest.starts_with(char::is_alphanumeric))
}

/// What no line can say, like "the polygon is convex".
pub fn shapes(setting: &Setting, sentence: &str, lines: &[String]) -> Vec<String> {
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
    let counts_character =
        sentence.contains('`') && contains_any(&text, &["exactly one", "exactly once"]);
    let is_counted = || lines.iter().any(|line| line.contains('`') && line.contains("exactly"));

    if is_of_points || restricts || counts_character && !is_counted() {
        vec![format!("? {sentence}")]
    } else {
        Vec::new()
    }
}
