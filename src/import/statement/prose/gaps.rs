//! What a statement leaves to be gathered: which characters a grid has, and which codes a number
//! is.

use super::alphabet::Alphabet;
use super::context::Context;
use super::pattern::{contains, find};
use super::sentence::Sentence;
use super::tex;
use super::tokens::Token;
use super::variables::{Sort, Variable};
use crate::base::text;

const MOST_CODES: usize = 5;

struct Class {
    /// What the statement may call it.
    cue: &'static str,
    text: &'static str,
    has: fn(char) -> bool,
}

const CLASSES: [Class; 4] = [
    Class {
        cue: "binary / zeros and ones / 0 and|or 1",
        text: "`0` and `1`",
        has: |c| "01".contains(c),
    },
    Class { cue: "bracket*|parenthes*", text: "`(` and `)`", has: |c| "()".contains(c) },
    Class {
        cue: "lowercase / small latin|english",
        text: "lowercase English letters",
        has: |c| c.is_ascii_lowercase(),
    },
    Class {
        cue: "uppercase|capital",
        text: "uppercase English letters",
        has: |c| c.is_ascii_uppercase(),
    },
];

pub fn fill(context: &Context, lines: &mut Vec<String>) {
    for variable in &context.variables.all {
        let found = match variable.sort {
            Sort::Text => {
                lines.extend(characters(context, variable, lines));
                length(context, variable, lines)
            }
            Sort::Number if looks_like_length(variable, lines) => {
                vec![format!("{} is an integer.", variable.item())]
            }
            Sort::Number if is_mentioned(variable, lines) => Vec::new(),
            Sort::Number => codes(context, variable)
                .or_else(|| vertex(context, variable, lines))
                .into_iter()
                .collect(),
            Sort::Real => vec![format!("{} is a real number.", variable.item())],
        };
        lines.extend(found);
    }
}

/// By itself, `1 <= |n| <= 9` is taken for the length of a string.
fn looks_like_length(variable: &Variable, lines: &[String]) -> bool {
    let magnitude = format!("<= |{}|", variable.item());
    lines.iter().any(|line| line.contains(&magnitude))
}

fn is_mentioned(variable: &Variable, lines: &[String]) -> bool {
    let is_bound = |line: &&String| {
        !line.starts_with('?')
            && (line.contains('<') || !line.contains("!="))
            && !line.contains("distinct")
    };
    lines.iter().filter(is_bound).any(|line| tex::mentions(line, &variable.name))
}

/// A legend, as in "`.` is a free cell and `#` a wall", lists the characters if the samples have no
/// others.
fn characters(context: &Context, variable: &Variable, lines: &[String]) -> Vec<String> {
    let item = variable.item();
    let is_listed = |line: &String| {
        ["consists of", "is `"].iter().any(|verb| line.starts_with(&format!("{item} {verb}")))
    };
    if lines.iter().any(is_listed) {
        return lone_characters(context, variable, lines);
    }

    let own = || context.about(variable).flat_map(Sentence::all_tokens);
    let words = Alphabet::words_in(own());
    let has_length = lines.iter().any(|line| line.contains(&format!("|{item}|")));
    if words.len() > 1
        && !has_length
        && variable.is_always(|word| words.iter().any(|own| own == word))
    {
        let quoted: Vec<String> = words.iter().map(|word| format!("`{word}`")).collect();
        return vec![format!("{item} is {}.", text::or_list(&quoted))];
    }

    let is_seen = |token: &&Token| variable.seen.iter().any(|word| word.contains(&token.text));
    let legend = Alphabet::shown_in(own());
    let in_task =
        Alphabet::shown_in(context.task.iter().flat_map(Sentence::all_tokens).filter(is_seen));
    let class = CLASSES.iter().find(|class| {
        variable.is_always(|word| word.chars().all(class.has)) && context.says(class.cue)
    });
    let is_of_bits = variable.is_always(|word| word.chars().all(CLASSES[0].has))
        && ["0", "1"].iter().all(|bit| own().any(|token| token.text.ends_with(bit)));

    let alphabet = match class {
        _ if legend.covers(variable) => legend.text(),
        Some(class) => class.text.to_owned(),
        None if in_task.covers(variable) => in_task.text(),
        None if is_of_bits => CLASSES[0].text.to_owned(),
        None => {
            return vec![format!(
                "? It was not understood which characters {} has.",
                variable.name
            )];
        }
    };
    [vec![format!("{item} consists of {alphabet}.")], lone_characters(context, variable, lines)]
        .concat()
}

/// A grid's start or exit: a character of the legend that every sample has just once.
fn lone_characters(context: &Context, variable: &Variable, lines: &[String]) -> Vec<String> {
    let legend = Alphabet::words_in(
        context.about(variable).chain(context.task).flat_map(Sentence::all_tokens),
    );
    let seen = variable.seen.concat();
    let kinds = seen.chars().collect::<std::collections::BTreeSet<_>>().len();
    let is_of_classes =
        lines.iter().any(|line| line.ends_with("letters.") && tex::mentions(line, &variable.name));
    if !variable.is_list() || kinds < 3 || is_of_classes {
        return Vec::new();
    }

    let is_lone = |mark: &&String| {
        mark.len() == 1 && seen.matches(mark.as_str()).count() == context.evidence.case_count()
    };
    let said = legend
        .iter()
        .filter(is_lone)
        .map(|mark| format!("{} contains exactly one `{mark}`.", variable.name));
    said.filter(|line| context.evidence.meets(lines, line) != Some(false)).collect()
}

/// "A string s" is as long as the number that was called its length, or as a sum allows.
fn length(context: &Context, variable: &Variable, lines: &[String]) -> Vec<String> {
    let length = format!("|{}|", variable.item());
    let is_bound = |line: &String| {
        (line.contains(&length)
            && !line.starts_with("The sum")
            && *line != format!("{length} = {length}"))
            || line.starts_with(&format!("{} is `", variable.item()))
    };
    if lines.iter().any(is_bound) {
        return Vec::new();
    }

    let is_size =
        |it: &&Variable| it.sort == Sort::Number && !it.is_list() && it.line <= variable.line;
    let sizes = context.variables.all.iter().rev().filter(is_size);
    let said = context.about(variable).filter_map(|sentence| find("length #", &sentence.tokens));
    let mut lengths: Vec<String> =
        said.map(|(_, found)| context.variables.respell(&found.amounts[0])).collect();
    if lengths.is_empty() {
        lengths.extend(sizes.map(|size| size.name.clone()));
    }
    let fitting: Vec<String> = lengths
        .iter()
        .map(|size| format!("{length} = {size}"))
        .filter(|line| context.holds(lines, line))
        .collect();
    let sum = lines
        .iter()
        .filter(|line| line.contains(&length))
        .find_map(|line| line.split_once(" is at most "));
    match (&fitting[..], sum) {
        ([only], _) => vec![only.clone()],
        ([], Some((_, limit))) => vec![format!("1 <= {length} <= {}", limit.trim_end_matches('.'))],
        _ => Vec::new(),
    }
}

/// "It is 1 if the lamp is on, and 0 otherwise".
fn codes(context: &Context, variable: &Variable) -> Option<String> {
    let code = |token: &Token| {
        token
            .text
            .rsplit("= ")
            .next()?
            .parse::<i8>()
            .ok()
            .filter(|_| !token.text.contains(['<', '>']))
    };
    let mut codes: Vec<i8> =
        context.about(variable).flat_map(Sentence::all_tokens).filter_map(code).collect();
    codes.sort_unstable();
    codes.dedup();

    let is_range = context
        .about(variable)
        .any(|sentence| contains("from|between # to|and #", &sentence.tokens));
    let covers =
        variable.is_always(|word| word.parse().is_ok_and(|number| codes.contains(&number)));
    let codes: Vec<String> = codes.iter().map(i8::to_string).collect();
    (covers && !is_range && (2..=MOST_CODES).contains(&codes.len()))
        .then(|| format!("{} is {}.", variable.item(), text::or_list(&codes)))
}

/// The ends of an edge are numbered like the vertices.
fn vertex(context: &Context, variable: &Variable, lines: &[String]) -> Option<String> {
    let variables = context.variables;
    let columns = variables.on_line(variable.line);
    let is_end =
        columns.len() > 1 && columns[..2].iter().any(|&it| variables.all[it].name == variable.name);
    let is_edge =
        context.about(variable).any(|sentence| contains("edge*|road*|connect*", &sentence.tokens));
    if !(variable.is_in_rows && is_end && is_edge) {
        return None;
    }

    let is_called =
        |it: &&Variable| ["vertices", "nodes", "cities"].iter().any(|noun| it.is_called(noun));
    let count = variable.counts[0]
        .strip_suffix(" - 1")
        .or_else(|| variables.all.iter().find(is_called).map(|it| &*it.name))?;
    Some(format!("1 <= {} <= {count}", variable.item())).filter(|line| context.holds(lines, line))
}
