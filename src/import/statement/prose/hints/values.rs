//! Hints that a list's values are distinct, or in order.

use super::{doubt, facts, is_named, lists};
use crate::import::statement::prose::context::Context;
use crate::import::statement::prose::pattern::{contains, find};
use crate::import::statement::prose::property::Property;
use crate::import::statement::prose::sentence::Sentence;
use crate::import::statement::prose::variables::Variable;
use crate::import::statement::prose::{claims, cues, tex};

const DISTINCT: &str = "all|these { _ / # / of|its|their|in|, } @is @distinct \
    / pairwise|mutually distinct|different / distinct|unique [ positive|nonnegative ] \
    integer*|numbers|values|elements|points|positions|cells \
    / # different integers|numbers|points / has|have|with|at|in|assigned \
    distinct|unique|different _ / no two|pair { _ / of|in|at|is|are|have } \
    same|equal|coincide|identical / each|every { _ / # / from|to|of|between|and } \
    appears|occurs exactly once";
const ORDERS: &[(&str, &[&str])] = &[
    ("increasing|ascending", &["<", "<="]),
    ("sorted|nondecreasing", &["<="]),
    ("decreasing|descending", &[">", ">="]),
    ("sorted|nonincreasing", &[">="]),
];
/// Fewer values than this are in order by chance too often.
const FEWEST_IN_ORDER: usize = 4;

/// Whether some line already says of a list that its values differ, or how they are ordered.
fn is_arranged(list: &Variable, lines: &[String]) -> bool {
    let is_about = |line: &&String| tex::mentions(line, &list.name);
    let says_it = |line: &String| {
        ["distinct", "permutation", "sorted", "...", "{i+1}", "{i-1}"]
            .iter()
            .any(|it| line.contains(it))
    };
    lines.iter().filter(is_about).any(says_it)
}

pub fn permutation(context: &Context, lines: &[String]) -> Vec<String> {
    const CUE: &str = "permutation*";

    // A definition does not say that the input is one.
    let is_told = |sentence: &Sentence| {
        let tokens = &sentence.tokens;
        let is_defined = contains("permutation [ of [ length|size ] # [ _ ] ] is", tokens);
        let is_of_list = contains("permutation #", tokens)
            && lists(context).any(|list| is_named(list, sentence));
        let is_in_aside = sentence.asides.iter().any(|aside| cues::tells(CUE, &aside.tokens));
        is_of_list || is_in_aside || (cues::tells(CUE, tokens) && !is_defined)
    };
    let is_in_input = context.input.iter().any(|it| it.all_tokens().any(|token| token.is(CUE)));
    let is_asked = context.asks("is|are|form* [ valid|correct ] permutation*");
    if is_asked || !(is_in_input || context.with(CUE).any(is_told)) {
        return Vec::new();
    }
    let open = lists(context)
        .filter(|list| !list.is_in_rows || context.variables.on_line(list.line).len() == 1);
    let said = open
        .filter_map(|list| Property::Permutation(None).lines(list, context.variables))
        .flatten();
    said.filter(|line| context.holds(lines, line)).collect()
}

pub fn distinct(context: &Context, lines: &[String]) -> Vec<String> {
    let is_in_task =
        |sentence: &&Sentence| context.task.iter().any(|own| std::ptr::eq(own, *sentence));
    let Some(sentence) = facts(context, DISTINCT).find(is_in_task) else { return Vec::new() };
    if lists(context).any(|list| is_arranged(list, lines))
        || lines.iter().any(|line| line.starts_with("The graph"))
    {
        return Vec::new();
    }

    let mut columns: Vec<&Variable> = lists(context).collect();
    if columns.iter().any(|list| is_named(list, sentence)) {
        columns.retain(|list| is_named(list, sentence));
    }
    let mut ways: Vec<String> =
        columns.iter().map(|list| format!("All {} are distinct.", list.item())).collect();
    let is_row = columns.len() > 1 && columns.iter().all(|list| list.line == columns[0].line);
    let rows = claims::distinct_rows(&columns).filter(|_| is_row);
    ways.retain(|line| context.holds(lines, line));

    match rows.filter(|line| context.holds(lines, line)) {
        Some(rows)
            if contains(
                "point*|position*|location*|cell*|place*|coincide*|pair|pairs",
                &sentence.tokens,
            ) =>
        {
            vec![rows]
        }
        None if ways.is_empty() || columns.len() == 1 => ways,
        _ => doubt(Some(sentence)),
    }
}

/// "Two distinct vertices s and t".
pub fn distinct_pair(context: &Context, lines: &[String]) -> Vec<String> {
    const CUE: &str = "two distinct|different _ # and #";
    let pairs = facts(context, CUE).filter_map(|sentence| find(CUE, &sentence.tokens));
    let said = pairs.map(|(_, found)| context.variables.respell(&found.amounts.join(" != ")));
    said.filter(|line| context.variables.used_in(line).len() == 2 && context.holds(lines, line))
        .collect()
}

pub fn order(context: &Context, lines: &[String]) -> Vec<String> {
    let in_order = |list: &Variable| {
        let is_about = |sentence: &Sentence| {
            is_named(list, sentence) && contains("given|has|have", &sentence.tokens)
        };
        let hinted = ORDERS.iter().filter(|(cue, _)| facts(context, cue).any(is_about));
        let relations = hinted.flat_map(|(_, relations)| relations.iter());
        let said = relations
            .filter_map(|relation| Property::Sorted(relation).lines(list, context.variables));
        said.flatten().find(|line| context.holds(lines, line))
    };
    let is_varied = |list: &Variable| {
        list.seen.len() >= FEWEST_IN_ORDER && !list.is_always(|word| word == list.seen[0])
    };
    lists(context)
        .filter(|list| is_varied(list) && !is_arranged(list, lines))
        .filter_map(in_order)
        .collect()
}
