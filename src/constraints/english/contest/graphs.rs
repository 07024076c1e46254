//! Sentences about the graph whose edges the input lists: "The given graph is simple and connected".

use super::references::reference;
use crate::constraints::english::lexer::Token;
use crate::constraints::english::parser::Parser;
use crate::constraints::expr::Id;
use crate::constraints::fact::Fact;
use crate::constraints::graph::GraphProperty::{
    Connected, NoCycles, NoDirectedCycles, NoLoops, NoRepeatedArcs, NoRepeats,
};
use crate::constraints::graph::{GraphFact, GraphProperty};

type Properties = &'static [GraphProperty];

const KINDS: [(&str, Properties); 9] = [
    ("tree", &[Connected, NoCycles]),
    ("forest", &[NoCycles]),
    ("simple", &[NoLoops, NoRepeats]),
    ("weakly? connected", &[Connected]),
    ("acyclic", &[NoCycles]),
    ("dag", &[NoDirectedCycles]),
    ("undirected|directed", &[]),
    ("weighted|unweighted", &[]),
    ("graph", &[]),
];

const FLAWS: [(&str, Properties); 6] = [
    ("self? -? loop|loops", &[NoLoops]),
    ("multi|multiple|parallel|duplicate|double|repeated -? edge|edges", &[NoRepeats]),
    ("multiedges", &[NoRepeats]),
    ("directed cycle|cycles", &[NoDirectedCycles]),
    ("cycle|cycles", &[NoCycles]),
    ("selfloops", &[NoLoops]),
];

const HAS_NONE: [&str; 3] =
    ["has|have|contains|contain|with no|neither", "does|do not have|contain any|a?", "without"];

pub fn about_graph(parser: &mut Parser) -> Option<Vec<Fact>> {
    let mut ends = None;
    let mut properties = if parser.eat("there is|are no|neither") {
        let flaws = flaws(parser)?;
        parser.attempt(|parser| parser.expect("in").and_then(|()| graph(parser)));
        flaws
    } else {
        graph(parser)?;
        ends = parser.attempt(named_ends);
        parser.list("and", predicate)?
    };

    // An edge in each direction is neither a repeat nor a loop to be ruled out in a directed graph.
    if parser.has_word("directed") {
        for property in &mut properties {
            *property = match *property {
                NoRepeats => NoRepeatedArcs,
                NoCycles if !parser.has_word("tree") && !parser.has_word("forest") => {
                    NoDirectedCycles
                }
                other => other,
            };
        }
    }
    Some(properties.into_iter().map(|property| Fact::Graph(GraphFact { ends, property })).collect())
}

/// "the given graph", "the edges", `G`
fn graph(parser: &mut Parser) -> Option<()> {
    let is_named = parser.eat("the? given|input? undirected|directed? graph|edges");
    let is_letter = matches!(parser.peek(), Some(Token::Word(name)) if matches!(name.as_str(), "G" | "T") && parser.shape.param(name).is_none());
    if is_letter {
        parser.advance();
    }
    parser.eat("given? as|in the? input");
    (is_named || is_letter).then_some(())
}

/// `(u_i, v_i)`, after "the edges".
fn named_ends(parser: &mut Parser) -> Option<[Id; 2]> {
    parser.expect("(")?;
    let from = reference(parser).filter(|_| parser.eat(","))?;
    let to = reference(parser).filter(|_| parser.eat(")"))?;
    Some([from, to])
}

fn predicate(parser: &mut Parser) -> Option<Vec<GraphProperty>> {
    if parser.eat_any(&HAS_NONE) {
        return flaws(parser);
    }

    parser.eat("is|are|form|forms? a|an?");
    let mut properties = parser.choose(&KINDS)?.to_vec();
    while let Some(more) = parser.choose(&KINDS) {
        properties.extend(more);
    }
    if parser.eat_any(&HAS_NONE) {
        properties.extend(flaws(parser)?);
    }
    Some(properties)
}

fn flaws(parser: &mut Parser) -> Option<Vec<GraphProperty>> {
    parser.list("and|or|nor no?", |parser| Some(parser.choose(&FLAWS)?.to_vec()))
}
