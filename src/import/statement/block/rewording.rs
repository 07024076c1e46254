//! Other words for a line that is not understood as the statement has it. A rewording is kept only
//! if the samples bear it out.

use super::graphs;
use super::setting::Setting;
use crate::import::statement::phrases::{contains_any, has_word};

/// The lines that take the place of `line`. One that stays unread is left as it is.
pub fn reword(setting: &Setting, known: &[String], line: &str) -> Vec<String> {
    let as_given = vec![graphs::with_direction(setting, line)];
    if setting.evidence.meets(known, &as_given[0]).is_some() {
        return as_given;
    }
    if only_permits(line) || graphs::is_implied(setting, known, line) {
        return Vec::new();
    }

    let ways = [with_quotes, with_length, as_integers, distinct_points, graphs::in_plain_words];
    let mut rewordings = ways.into_iter().flat_map(|way| way(setting, line));
    rewordings
        .find(|other| setting.evidence.holds(known, other))
        .map_or(as_given, |other| vec![other])
}

/// Like "The graph may have loops", which warns of what is allowed.
pub fn only_permits(line: &str) -> bool {
    let line = line.to_lowercase();
    let permits = contains_any(&line, &["not necessarily", "not guaranteed", "may not fit"])
        || contains_any(
            &line,
            &["may be", "may not be simple", "may contain", "may have", "may exist"],
        ) && has_word(
            &line,
            &["graph", "edges", "loops", "multiple", "duplicates", "same", "equal"],
        );
    permits && !has_word(&line, &["but", "however", "only", "most", "least", "although", "though"])
}

/// A copy has lost the marks around `#` and `.` in "S consists of # and ..".
fn with_quotes(setting: &Setting, line: &str) -> Vec<String> {
    const LONGEST_VALUE: usize = 8;
    const BEFORE_VALUES: [&str; 8] =
        ["of", "is", "are", "either", "=", "one", "letters", "characters"];

    let line = line.strip_suffix('.').filter(|rest| !rest.ends_with(' ')).unwrap_or(line);
    let words: Vec<&str> = line.split(' ').collect();
    let is_link = |word: &str| matches!(word, "and" | "or" | "through" | "to" | "...," | "...");
    let quoted = |word: &str| match word.strip_suffix(',').filter(|value| !value.is_empty()) {
        Some(value) => format!("`{value}`,"),
        None => format!("`{word}`"),
    };

    // The values run from one of these words for as long as links or commas join them.
    let starts = (1..words.len())
        .filter(|&at| BEFORE_VALUES.contains(&words[at - 1]) || words[at - 1] == "from");
    let mut ways = Vec::new();
    let mut all_single = words.iter().map(|&word| word.to_owned()).collect::<Vec<_>>();
    for start in starts {
        let mut way: Vec<String> = words.iter().map(|&word| word.to_owned()).collect();
        for at in start..words.len() {
            let is_joined = at == start || is_link(words[at - 1]) || words[at - 1].ends_with(',');
            if is_link(words[at]) {
                continue;
            }
            if !is_joined || words[at].len() > LONGEST_VALUE || words[at].contains('`') {
                break;
            }
            way[at] = quoted(words[at]);
        }
        ways.push(way.join(" ") + ".");
    }

    for (word, own) in all_single.iter_mut().zip(&words).skip(2) {
        let is_single = own.trim_end_matches(',').chars().count() == 1;
        if is_single && !matches!(*own, "a" | "=" | "<" | "*") && !setting.is_name(own) {
            *word = quoted(own);
        }
    }
    ways.push(all_single.join(" ") + ".");
    ways.push(line.replace("(a-z)", "").replace("(a - z)", "").replace("(A-Z)", ""));
    ways.reverse();
    ways
}

/// `1 <= |S| <= 9` for `1 <= N <= 9`, where only the task says that `N` is the length of `S`.
fn with_length(setting: &Setting, line: &str) -> Vec<String> {
    let [only] = &setting.fields[..] else { return Vec::new() };
    let name = &only.name;

    let mut ways = Vec::new();
    for size in ["N", "n", "k", "L"] {
        if contains_any(&setting.text, &[&format!("length {size}"), &format!("{size} characters")])
        {
            let pieces = line.split_inclusive(|c: char| !c.is_alphanumeric());
            let replaced =
                pieces.map(|piece| match piece.trim_end_matches(|c: char| !c.is_alphanumeric()) {
                    word if word == size => piece.replacen(size, &format!("|{name}|"), 1),
                    _ => piece.to_owned(),
                });
            ways.push(replaced.collect::<String>().replace(&format!(" of length |{name}|"), ""));
        }
    }
    ways
}

/// "The coordinates are integers", said of whatever.
fn as_integers(_: &Setting, line: &str) -> Vec<String> {
    let is_about_integers = ["are integers.", "are all integers.", "are integers"]
        .iter()
        .any(|end| line.ends_with(end));
    let is_plain = !has_word(line, &["answer", "answers", "that", "which", "sum", "results"])
        && !line.contains(['/', '\\']);
    if is_about_integers && is_plain {
        vec!["All values in input are integers.".to_owned()]
    } else {
        Vec::new()
    }
}

/// "No two towns are at the same position."
fn distinct_points(setting: &Setting, line: &str) -> Vec<String> {
    let lower = line.to_lowercase();
    let is_of_places = has_word(
        &lower,
        &["points", "coordinates", "position", "positions", "place", "location", "locations"],
    );
    let differ = lower.starts_with("no two") && has_word(&lower, &["same"])
        || [" distinct.", " different."].iter().any(|end| lower.ends_with(end));
    let is_plain =
        !has_word(&lower, &["and", "or", "x", "y", "line", "three"]) || lower.contains('(');
    setting.points().filter(|_| is_of_places && differ && is_plain).into_iter().collect()
}
