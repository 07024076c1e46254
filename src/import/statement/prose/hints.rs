//! What a statement says of its input only in passing: "you are given a tree", "n distinct points".
//!
//! Such words do not tell which values they mean, or whether they mean the input at all. So each is a
//! hint at some lines, and a line is kept if every sample meets it. Where the samples agree with a hint
//! that no line can say, its sentence becomes a `?` line.

use super::context::Context;
use super::pattern::{contains, find};
use super::property::Property;
use super::sentence::Sentence;
use super::variables::{Sort, Variable};
use super::{claims, cues, graphs, tex};

const GRAPHS: &[(&str, &str)] = &[
    (
        "connected { undirected|weighted|simple|directed|unweighted|,|and } graph|network / graph|network @is connected \
         / @travel|reachable|reached|path|route|way { _ / from|to|between|of|with|in } ( @any { _ / from|to } @any / @any_two / all _ ) \
         / from @any { _ / , / to|is } @any / between @any_two { _ / , / is } path|route|way",
        graphs::CONNECTED,
    ),
    (
        "no|without|not { _ / contain*|have|any|or|and|, } loop|loops / simple { _ } graph / to|with|and itself \
         / connect*|join*|between [ two / pair of ] distinct|different",
        graphs::NO_LOOPS,
    ),
    (
        "no|without|not|neither { _ / contain*|have|any|or|and|, } multiple|parallel|multi / simple { _ } graph \
         / @at_most one|1 _ / no two { _ } same [ pair ]",
        graphs::NO_REPEATS,
    ),
];
const SHAPES_OF_GRAPHS: &str = "acyclic|dag|cactus|bipartite|forest|tournament|planar / no|without|not { _ / contain*|have|any|or|and } cycle|cycles";
const PARENTS: [&str; 7] =
    ["parent", "ancestor", "boss", "superior", "supervisor", "manager", "father"];

const DISTINCT: &str = "all|these { _ / # / of|its|their|in|, } @is @distinct / pairwise|mutually distinct|different \
    / distinct|unique [ positive|nonnegative ] integer*|numbers|values|elements|points|positions|cells \
    / # different integers|numbers|points \
    / has|have|with|at|in|assigned distinct|unique|different _ / no two|pair { _ / of|in|at|is|are|have } same|equal|coincide|identical \
    / each|every { _ / # / from|to|of|between|and } appears|occurs exactly once";
const ORDERS: &[(&str, &[&str])] = &[
    ("increasing|ascending", &["<", "<="]),
    ("sorted|nondecreasing", &["<="]),
    ("decreasing|descending", &[">", ">="]),
    ("sorted|nonincreasing", &[">="]),
];
/// Fewer values than this are in order by chance too often.
const FEWEST_IN_ORDER: usize = 4;

const SHAPES_OF_POINTS: &str = "polygon|polyline|convex|collinear|triangle / no three";

pub fn read(context: &Context, lines: &mut Vec<String>) {
    if has_earlier_parents(lines) && !context.holds(lines, graphs::TREE) {
        lines.retain(|line| line != graphs::TREE);
    }
    for hint in [
        tree,
        graph,
        unordered_pairs,
        permutation,
        distinct,
        distinct_pair,
        order,
        parity,
        points,
        strings,
    ] {
        let found = hint(context, lines);
        lines.extend(found);
    }
}

fn doubt(sentence: Option<&Sentence>) -> Vec<String> {
    sentence.map(|sentence| format!("? {}", sentence.text())).into_iter().collect()
}

fn facts<'a>(
    context: &Context<'a>,
    pattern: &'static str,
) -> impl Iterator<Item = &'a Sentence<'a>> {
    context.with(pattern).filter(|sentence| cues::is_fact(&sentence.tokens))
}

fn lists<'a>(context: &Context<'a>) -> impl Iterator<Item = &'a Variable> {
    context.variables.all.iter().filter(|it| it.counts.len() == 1)
}

fn is_named(variable: &Variable, sentence: &Sentence) -> bool {
    let mut mathematics = sentence.all_tokens().filter(|token| token.is_mathematics());
    mathematics.any(|token| tex::mentions(&token.text, &variable.written.base))
}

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

/// `n - 1` edges that are a tree in every sample are no accident, whatever the story calls them.
fn tree(context: &Context, lines: &[String]) -> Vec<String> {
    if has_earlier_parents(lines) {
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
fn has_earlier_parents(lines: &[String]) -> bool {
    lines.iter().any(|line| {
        ["< i", "<= i", "<= i - 1", "< i + 1", "< (i + 1)"]
            .iter()
            .any(|bound| line.ends_with(bound))
    })
}

fn graph(context: &Context, lines: &[String]) -> Vec<String> {
    let has_edges = lists(context).any(|list| list.is_in_rows)
        && context.evidence.meets(lines, graphs::NO_LOOPS).is_some();
    if !has_edges || lines.iter().any(|line| line == graphs::TREE) {
        return Vec::new();
    }

    let is_hinted = |(cue, line): &&(&'static str, &str)| {
        let is_denied = |sentence: &Sentence| {
            contains(
                "not necessar* / not guaranteed / may|might / can be|contain|have|connect",
                &sentence.tokens,
            )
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

/// Distinct pairs of different things, like friends, differ in either order if the samples do.
fn unordered_pairs(context: &Context, lines: &[String]) -> Vec<String> {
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

fn permutation(context: &Context, lines: &[String]) -> Vec<String> {
    if !context.says("permutation*") {
        return Vec::new();
    }
    let open = lists(context)
        .filter(|list| !list.is_in_rows || context.variables.on_line(list.line).len() == 1);
    let said = open
        .filter_map(|list| Property::Permutation(None).lines(list, context.variables))
        .flatten();
    said.filter(|line| context.holds(lines, line)).collect()
}

fn distinct(context: &Context, lines: &[String]) -> Vec<String> {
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
fn distinct_pair(context: &Context, lines: &[String]) -> Vec<String> {
    const CUE: &str = "two distinct|different _ # and #";
    let pairs = facts(context, CUE).filter_map(|sentence| find(CUE, &sentence.tokens));
    let said = pairs.map(|(_, found)| context.variables.respell(&found.amounts.join(" != ")));
    said.filter(|line| context.variables.used_in(line).len() == 2 && context.holds(lines, line))
        .collect()
}

fn order(context: &Context, lines: &[String]) -> Vec<String> {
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

/// "An array of even length n", "a prime p".
fn parity(context: &Context, lines: &[String]) -> Vec<String> {
    const KINDS: [(&str, &str); 3] = [
        (
            "even { length|size|number|integer|positive|amount } [ of _ ] # / even length|size|number",
            "even",
        ),
        (
            "odd { length|size|number|integer|positive|amount } [ of _ ] # / odd length|size|number",
            "odd",
        ),
        ("prime { number|integer|modul* } #", "prime"),
    ];

    let mut found = Vec::new();
    for (cue, kind) in KINDS {
        let sentences: Vec<&Sentence> = facts(context, cue).collect();
        let is_meant = |it: &&Variable| {
            it.sort == Sort::Number
                && !it.is_list()
                && sentences.iter().any(|sentence| is_named(it, sentence))
        };
        let said = context
            .variables
            .all
            .iter()
            .filter(is_meant)
            .map(|it| format!("{} is {kind}.", it.name));
        found.extend(said.filter(|line| context.holds(lines, line)));
    }
    found
}

fn points(context: &Context, _: &[String]) -> Vec<String> {
    let has_points = context.variables.all.iter().any(|it| it.written.base == "y");
    doubt(facts(context, SHAPES_OF_POINTS).next().filter(|_| has_points))
}

fn strings(context: &Context, _: &[String]) -> Vec<String> {
    let is_palindrome = |word: &str| word.chars().eq(word.chars().rev());
    let mut found = Vec::new();
    for text in context.variables.all.iter().filter(|it| it.sort == Sort::Text) {
        if text.is_always(is_balanced) {
            found.extend(doubt(context.with("regular|balanced|correct|valid").next()));
        }
        if text.is_always(is_palindrome) {
            found.extend(doubt(facts(context, "palindrom*").next()));
        }
        found.extend(doubt(facts(context, "first # { _ } letters").next()));
    }
    found
}

fn is_balanced(word: &str) -> bool {
    let step = |depth: usize, c| match c {
        '(' => Some(depth + 1),
        ')' => depth.checked_sub(1),
        _ => None,
    };
    word.chars().try_fold(0, step) == Some(0)
}
