//! What is said of a graph, whatever holds it: "is simple and connected", "has no self-loops".

use super::parser::Parser;
use crate::constraints::graph::GraphProperty::{
    self, Connected, NoCycles, NoDirectedCycles, NoLoops, NoRepeatedArcs, NoRepeats,
};

type Properties = &'static [GraphProperty];

/// What statements call the edges of a graph.
pub const EDGES: &str = "edge|edges|road|roads|connection|connections|flight|flights|highway|highways|path|paths|cable|cables|link|links|route|routes|corridor|corridors|bridge|bridges";

const KINDS: [(&str, Properties); 9] = [
    ("tree|trees", &[Connected, NoCycles]),
    ("forest", &[NoCycles]),
    ("simple", &[NoLoops, NoRepeats]),
    ("weakly? connected", &[Connected]),
    ("acyclic", &[NoCycles]),
    ("dag", &[NoDirectedCycles]),
    ("undirected|directed", &[]),
    ("weighted|unweighted|valid|rooted", &[]),
    ("graph", &[]),
];

const FLAWS: [(&str, Properties); 6] = [
    ("self? -? loop|loops", &[NoLoops]),
    ("self -? edge|edges", &[NoLoops]),
    ("multiedges", &[NoRepeats]),
    ("directed cycle|cycles", &[NoDirectedCycles]),
    ("cycle|cycles", &[NoCycles]),
    ("selfloops", &[NoLoops]),
];

const HAS_NONE: [&str; 3] = [
    "has|have|contains|contain|with no|neither",
    "does|do|will not have|contain any|a?",
    "without",
];

/// From the verb on.
pub fn predicate(parser: &mut Parser) -> Option<Vec<GraphProperty>> {
    parser.eat("is|are guaranteed to");
    if parser.eat_any(&HAS_NONE) {
        return flaws(parser);
    }

    parser.eat("will? is|are|be|form|forms|represent|represents? always? a|an?");
    let mut properties = parser.choose(&KINDS)?.to_vec();
    while let Some(more) = parser.choose(&KINDS) {
        properties.extend(more);
    }
    if parser.eat_any(&HAS_NONE) {
        properties.extend(flaws(parser)?);
    }
    Some(properties)
}

/// What follows "no".
pub fn flaws(parser: &mut Parser) -> Option<Vec<GraphProperty>> {
    let repeats =
        format!("multi|multiple|parallel|duplicate|duplicated|double|repeated -? {EDGES}");
    parser.list("and|or|nor no?", |parser| match parser.eat(&repeats) {
        true => Some(vec![NoRepeats]),
        false => Some(parser.choose(&FLAWS)?.to_vec()),
    })
}

/// What a property means for a directed graph, where an edge in each direction is neither a repeat nor
/// a cycle to be ruled out.
pub fn when_directed(parser: &Parser, property: GraphProperty) -> GraphProperty {
    match property {
        NoRepeats => NoRepeatedArcs,
        NoCycles if !["tree", "trees", "forest"].iter().any(|word| parser.has_word(word)) => {
            NoDirectedCycles
        }
        other => other,
    }
}
