//! Hints that some lists are a tree, or a graph of some kind.

use super::{doubt, facts, lists};
use crate::import::statement::prose::context::Context;
use crate::import::statement::prose::pattern::contains;
use crate::import::statement::prose::sentence::Sentence;
use crate::import::statement::prose::tokens::Token;
use crate::import::statement::prose::variables::{Sort, Variable};
use crate::import::statement::prose::{cues, graphs};

const GRAPHS: &[(&str, &str)] = &[
    (
        "connected { undirected|weighted|simple|directed|unweighted|,|and } graph|network \
         / graph|network @is connected / @travel|reachable|reached|path|route|way \
         { _ / from|to|between|of|with|in } ( @any { _ / from|to } @any / @any_two / all _ ) \
         / from @any { _ / , / to|is } @any / between @any_two { _ / , / is } path|route|way",
        graphs::CONNECTED,
    ),
    (
        "no|without|not { _ / contain*|have|any|or|and|, } loop|loops / simple { _ } graph \
         / to|with|and itself / connect*|join*|between [ two / pair of ] distinct|different",
        graphs::NO_LOOPS,
    ),
    (
        "no|without|not|neither { _ / contain*|have|any|or|and|, } multiple|parallel|multi \
         / simple { _ } graph / @at_most one|1 _ / no two { _ } same [ pair ]",
        graphs::NO_REPEATS,
    ),
];
const SHAPES_OF_GRAPHS: &str = "acyclic|dag|cactus|bipartite|forest|tournament|planar \
    / no|without|not { _ / contain*|have|any|or|and } cycle|cycles";
const PARENTS: [&str; 7] =
    ["parent", "ancestor", "boss", "superior", "supervisor", "manager", "father"];

/// `n - 1` edges that are a tree in every sample are no accident, whatever the story calls them.
pub fn tree(context: &Context, lines: &[String]) -> Vec<String> {
    if has_earlier_parents(lines) || context.asks("is|are|form* [ valid|correct ] tree") {
        return Vec::new();
    }
    if let Some(parents) =
        lists(context).find(|list| PARENTS.iter().any(|word| list.is_described_as(word)))
    {
        return doubt(context.about(parents).next());
    }

    let is_one_short =
        |list: &Variable| list.sort == Sort::Number && list.counts[0].ends_with("- 1");
    if !lists(context).any(is_one_short) || lines.iter().any(|line| line == graphs::TREE) {
        Vec::new()
    } else if context.holds(lines, graphs::TREE) {
        vec![graphs::TREE.to_owned()]
    } else {
        doubt(context.with("tree").next())
    }
}

/// Parents that come before their children, as in `p_i < i`, are a tree by themselves.
pub fn has_earlier_parents(lines: &[String]) -> bool {
    lines.iter().any(|line| {
        ["< i", "<= i", "<= i - 1", "< i + 1", "< (i + 1)"]
            .iter()
            .any(|bound| line.ends_with(bound))
    })
}

pub fn graph(context: &Context, lines: &[String]) -> Vec<String> {
    let has_edges = lists(context).any(|list| list.is_in_rows)
        && context.evidence.meets(lines, graphs::NO_LOOPS).is_some();
    if !has_edges || lines.iter().any(|line| line == graphs::TREE) {
        return Vec::new();
    }

    let is_hinted = |(cue, line): &&(&'static str, &str)| {
        let is_denied = |sentence: &Sentence| {
            contains(
                "if|whether|want*|should / such|so that / not necessar* / not guaranteed \
                 / may|might / can be|contain|have|connect",
                &sentence.tokens,
            ) || (contains(cue, &sentence.tokens) && is_sought(cue, &sentence.tokens))
        };
        context.with(cue).any(|sentence| !is_denied(sentence)) && context.holds(lines, line)
    };
    let mut found: Vec<String> =
        GRAPHS.iter().filter(is_hinted).map(|(_, line)| line.to_string()).collect();
    if !lines.iter().any(|line| line == graphs::NO_CYCLES) {
        found.extend(doubt(facts(context, SHAPES_OF_GRAPHS).next()));
    }
    found
}

/// "Count the connected graphs" speaks of other graphs than the input's. But "find the path between
/// any two towns" takes for granted that there is one.
fn is_sought(cue: &'static str, tokens: &[Token]) -> bool {
    !cues::tells(cue, tokens) && contains("count|check|decide|construct / how many", tokens)
}

/// The lines about a graph are worded for edges with no direction, and may say too much or too
/// little.
pub fn mind_directions(context: &Context, lines: &mut [String]) {
    let is_directed = context.says("directed|oriented|unidirectional / one way|directional");
    if !is_directed
        || context.says(
            "undirected|bidirectional / two way \
        / non|not directed|oriented",
        )
    {
        return;
    }

    for at in 0..lines.len() {
        let line = &*lines[at];
        if line == graphs::CONNECTED && !context.says("weakly|ignoring|ignore") {
            lines[at] = "? The graph is strongly connected.".to_owned();
        } else if line == graphs::NO_CYCLES
            || (line == graphs::NO_REPEATS && !context.holds(lines, line))
        {
            lines[at] = line.replace("The graph", "The directed graph");
        }
    }
}

/// Distinct pairs of different things, like friends, differ in either order if the samples do.
pub fn unordered_pairs(context: &Context, lines: &[String]) -> Vec<String> {
    let mut pairs = lines
        .iter()
        .filter_map(|line| line.strip_prefix("All pairs (")?.strip_suffix(") are distinct."));
    let has_different_ends = |pair: &str| lines.contains(&pair.replace(", ", " != "));
    let is_unordered = pairs
        .any(|pair| has_different_ends(pair) || context.says("unordered|undirected|bidirectional"));

    let line = graphs::NO_REPEATS.to_owned();
    (is_unordered && !context.says("directed|ordered") && context.holds(lines, &line))
        .then_some(line)
        .into_iter()
        .collect()
}
