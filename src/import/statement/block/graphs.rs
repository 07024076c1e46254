//! What a statement says of its graph, in the words of its story: towns and roads, rooms and passages.

use super::setting::Setting;
use crate::import::statement::phrases::{contains_any, has_word};
use crate::model::schema::Field;
use crate::model::{Arithmetic, Length};

const TREE: &str = "is a tree";
const CONNECTED: &str = "is connected";
const NO_LOOPS: &str = "has no self-loops";
const NO_REPEATS: &str = "has no multiple edges";
const NO_CYCLES: &str = "has no cycles";

const SIMPLE: [&str; 8] = [
    "simple graph",
    "simple undirected",
    "simple directed",
    "simple connected",
    "simple and",
    "and simple",
    "is simple",
    "simple weighted",
];

fn is_directed(setting: &Setting) -> bool {
    let text = setting.text.to_lowercase();
    let says_one_way = has_word(&text, &["directed", "unidirectional", "unidirectionally", "dag"])
        || contains_any(&text, &["one-way", "one way road"]);
    says_one_way && !has_word(&text, &["undirected", "bidirectional", "bidirectionally"])
}

/// "The graph is simple" allows an edge in each direction if the graph is directed.
pub fn with_direction(setting: &Setting, line: &str) -> String {
    let needs_direction =
        has_word(line, &["simple", "multiple", "multi", "parallel", "acyclic", "cycle", "cycles"]);
    if needs_direction && is_directed(setting) && !line.contains("directed") {
        line.replacen("graph", "directed graph", 1)
    } else {
        line.to_owned()
    }
}

/// What a sentence says that a graph is.
fn properties(sentence: &str) -> Vec<&'static str> {
    let text = sentence.to_lowercase();
    let denies = has_word(&text, &["no", "without", "neither", "not", "never"]);
    let is_simple = contains_any(&text, &SIMPLE);

    let says_connected = contains_any(
        &text,
        &[
            "connected graph",
            "connected undirected",
            "connected simple",
            "connected weighted",
            "connected, ",
            "is connected.",
            "is connected and",
            "was connected",
            "and connected",
        ],
    );
    let is_all_pairs = contains_any(
        &text,
        &["any two", "every pair", "any pair", "all pairs", "any other", "every other"],
    ) || ["from any", "from every"].iter().any(|from| text.contains(from))
        && text.matches("any ").count() + text.matches("every ").count() > 1;
    let says_reachable =
        has_word(&text, &["travel", "reach", "reached", "reachable", "get", "go", "move", "path"])
            && is_all_pairs;
    let says_one_edge = contains_any(&text, &["same pair", "same two"]) && denies
        || contains_any(&text, &["at most one"]) && has_word(&text, &["pair", "two"]);

    let all = [
        (has_word(&text, &["tree"]), TREE),
        (says_connected || says_reachable && !denies, CONNECTED),
        (is_simple || denies && has_word(&text, &["loop", "loops", "itself"]), NO_LOOPS),
        (
            is_simple
                || says_one_edge
                || denies
                    && has_word(&text, &["multiple", "multi", "parallel", "duplicated", "double"]),
            NO_REPEATS,
        ),
        (
            has_word(&text, &["forest", "acyclic", "dag"])
                || denies && has_word(&text, &["cycle", "cycles"]),
            NO_CYCLES,
        ),
    ];
    all.into_iter().filter(|(is_said, _)| *is_said).map(|(_, property)| property).collect()
}

/// The line for a property. That all can reach each other is more than it can say of one-way edges.
fn line(setting: &Setting, sentence: &str, property: &str) -> Option<String> {
    let is_strong = property == CONNECTED
        && is_directed(setting)
        && (!sentence.contains("connected") || sentence.contains("strongly"));
    (!is_strong).then(|| with_direction(setting, &format!("The graph {property}.")))
}

/// "No two roads connect the same pair of towns", which must say nothing else.
pub fn in_plain_words(setting: &Setting, sentence: &str) -> Vec<String> {
    let has_more = has_word(
        &sentence.to_lowercase(),
        &[
            "and", "if", "that", "exactly", "only", "least", "without", "after", "even", "each",
            "tree", "forest",
        ],
    ) || sentence.contains(|c: char| c.is_ascii_digit() || c == '_');
    match properties(sentence)[..] {
        [property] if !has_more => line(setting, sentence, property).into_iter().collect(),
        _ => Vec::new(),
    }
}

fn is_one_short(list: &Field) -> bool {
    let Length::Binary(Arithmetic::Add, terms) = &list.dimensions[0].length else { return false };
    terms.contains(&Length::Number(-1))
}

/// Whether `N - 1` parents are listed, each before its child, which makes a tree by itself.
fn has_earlier_parents(setting: &Setting, known: &[String]) -> bool {
    let is_bounded = |list: &Field| {
        let bounds = ["_i<i", "_i<=i"].map(|bound| format!("{}{bound}", list.name));
        known.iter().any(|line| bounds.iter().any(|bound| line.replace(' ', "").contains(bound)))
    };
    setting.lists().any(|list| is_one_short(list) && is_bounded(list))
}

pub fn is_implied(setting: &Setting, known: &[String], line: &str) -> bool {
    line.contains("graph")
        && line.trim_end_matches('.').ends_with(TREE)
        && has_earlier_parents(setting, known)
}

/// Adds what the task says of the graph and the samples bear out. If it is about the input's graph
/// and no line can say it, the sentence gets a `?`.
pub fn from_story(setting: &Setting, facts: &[String], lines: &mut Vec<String>) {
    let evidence = &setting.evidence;
    let tables = setting.tables();
    let pairs = tables.iter().flat_map(|table| table.windows(2).step_by(2));
    let named = |pair: &[&Field]| {
        format!("The edges ({}_i, {}_i) form a tree.", pair[0].name, pair[1].name)
    };

    // N - 1 edges that are a tree in every sample are no accident, whatever the story calls them.
    let trees = pairs.filter(|pair| is_one_short(pair[0])).map(named);
    let is_asked = asks_for_tree(setting);
    let mut trees: Vec<String> =
        trees.filter(|line| !is_asked && evidence.holds(lines, line)).collect();
    let the_tree = format!("The graph {TREE}.");
    if trees.len() == 1 && evidence.holds(lines, &the_tree) {
        trees = vec![the_tree];
    }
    let is_stated = lines.iter().any(|line| line.trim_end_matches('.').ends_with("a tree"));
    if !trees.is_empty() {
        lines.extend(trees.into_iter().skip(usize::from(is_stated)));
        return;
    }
    if is_stated || has_earlier_parents(setting, lines) || has_unlisted_edges(setting) {
        return;
    }

    for sentence in facts {
        for property in properties(sentence) {
            let line = line(setting, sentence, property);
            let is_known = lines
                .iter()
                .any(|known| known.contains("graph") && properties(known).contains(&property));
            match line.as_ref().and_then(|line| evidence.meets(lines, line)) {
                _ if is_known => {}
                Some(true) => lines.extend(line),
                None if is_about_input(setting, sentence, property) => {
                    lines.push(format!("? {sentence}"))
                }
                _ => {}
            }
        }
    }
}

/// "Determine whether the edges form a tree"
fn asks_for_tree(setting: &Setting) -> bool {
    setting.text.to_lowercase().split(['.', '\n']).any(|sentence| {
        contains_any(sentence, &["whether", "determine if", "check if", "decide if"])
            && contains_any(sentence, &["is a tree", "form a tree", "forms a tree"])
    })
}

/// Whether the task has "M edges" that the input only counts. Its pairs are then something else.
fn has_unlisted_edges(setting: &Setting) -> bool {
    setting.fields.iter().enumerate().any(|(position, count)| {
        let is_listed = setting.lists().any(|list| list.dimensions[0].length.mentions(position));
        !is_listed && setting.text.contains(&format!(" {} edges", count.name))
    })
}

fn is_about_input(setting: &Setting, sentence: &str, property: &str) -> bool {
    // A tree that the task defines by itself has no parents or edges in the input.
    let may_hold_it = |field: &Field| match field.dimensions.len() {
        0 => false,
        1 => property != TREE || is_one_short(field) || setting.text.contains("parent of"),
        _ => true,
    };
    let has_lists = setting.fields.iter().any(may_hold_it);
    let is_given =
        contains_any(&sentence.to_lowercase(), &["given", "we have", "there is a", " has a"]);
    let is_graph = has_word(sentence, &["graph", "vertices"]);
    has_lists
        && (is_given && is_graph || property == CONNECTED && is_directed(setting) && !is_graph)
}
