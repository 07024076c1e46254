//! Sentences about the graph in a function's input: "There are no repeated edges", "edges is a tree".

use super::graph_words::{EDGES, flaws, predicate, when_directed};
use super::parser::Parser;
use super::references::reference;
use crate::constraints::expr::Id;
use crate::constraints::fact::Fact;
use crate::constraints::graph::GraphFact;
use crate::constraints::graph::GraphProperty::{self, Connected, NoCycles, NoLoops, NoRepeats};
use crate::constraints::property::Property;
use crate::model::Type;

/// In these, `V` stands for any word for a vertex, and `E` for one of the [`EDGES`].
const SENTENCES: [(&str, GraphProperty); 12] = [
    (
        "there is|are|will be? at most one direct? E between|connecting any|every|each two|pair of? V",
        NoRepeats,
    ),
    (
        "each|every|any two|pair of? V has|have|may have? at most one direct? E connecting|between? them?",
        NoRepeats,
    ),
    ("each|every|any two|pair of? V is|are connected by at most one E", NoRepeats),
    ("no two V are connected by more than one E", NoRepeats),
    ("there is|exists at least? one|a E between any|every|each two|pair of? V", Connected),
    ("you can reach any|every V from any|every other? V", Connected),
    ("every|each|any V is|can be? reachable|reached from any|every other? V", Connected),
    ("every|each|any V is|can be? reachable|reached from V 0|1", Connected),
    ("it is possible to reach any|every V from any|every other? V", Connected),
    ("all the? V are connected", Connected),
    ("no V has an|a E to itself", NoLoops),
    ("no E connects a|an V to|with itself", NoLoops),
];

pub fn about_graph(parser: &mut Parser) -> Option<Vec<Fact>> {
    let mut lists = vec![None];
    let properties = if let Some(property) = whole_sentence(parser) {
        vec![property]
    } else if parser.eat_any(&["there is|are no", "there will be no", "there will not be any"]) {
        let flaws = flaws(parser)?;
        parser.attempt(|parser| eat_with_nouns(parser, "between any? two V"));
        if parser.eat("in") {
            lists = graph(parser)?;
        }
        flaws
    } else {
        lists = graph(parser)?;
        parser.list("and", predicate)?
    };

    // Statements say "a tree" or "a forest" where edges with no direction have no cycle.
    let is_undirected = parser.has_word("undirected") || properties.contains(&Connected);
    let is_directed =
        |property| parser.has_word("directed") || property == NoCycles && !is_undirected;

    let mut facts = Vec::new();
    for property in properties {
        let property =
            if is_directed(property) { when_directed(parser, property) } else { property };
        facts.extend(
            lists.iter().map(|&list| Fact::Graph(GraphFact { ends: None, list, property })),
        );
    }
    // "The graph is undirected" says nothing of edges, but much of adjacency lists.
    (!facts.is_empty()).then_some(facts)
}

fn whole_sentence(parser: &mut Parser) -> Option<GraphProperty> {
    let mut sentences = SENTENCES.into_iter();
    sentences.find_map(|(pattern, property)| {
        parser.attempt(|parser| eat_with_nouns(parser, pattern)).map(|()| property)
    })
}

fn eat_with_nouns(parser: &mut Parser, pattern: &str) -> Option<()> {
    for part in pattern.split(' ') {
        match part {
            "V" => parser.word().map(|_| ())?,
            "E" => parser.expect(EDGES)?,
            _ => parser.expect(part)?,
        }
    }
    Some(())
}

/// "the given graph", "edges1 and edges2". It gives each parameter that is named, or else `None`.
fn graph(parser: &mut Parser) -> Option<Vec<Option<Id>>> {
    parser.skip("the|given|both|directed|undirected|array");
    let named = parser.list("and", |parser| {
        parser.eat("input");
        let ids = reference(parser)?;
        let is_list = |&id: &Id| {
            parser.shape[id].is_parameter() && matches!(parser.shape[id].ty, Type::Vec(_))
        };
        ids.iter().all(is_list).then(|| ids.into_iter().map(Some).collect())
    });
    let has_noun = parser.eat_any(&["input? directed|undirected? graph|edges", "input", "array"]);
    named.or_else(|| has_noun.then(|| vec![None]))
}

/// "If graph[u] contains v, then graph[v] contains u"
pub fn mutual_neighbours(parser: &mut Parser) -> Option<Vec<Fact>> {
    parser.expect("if")?;
    let (lists, from, to) = listing(parser).filter(|_| parser.eat(",? then?"))?;
    let [list] = lists[..] else { return None };
    let is_of_integers = matches!(parser.shape[list].ty.item()?.item()?, Type::Int(_));
    (is_of_integers && listing(parser)? == (lists, to, from))
        .then(|| vec![Fact::Has(list, Property::Mutual)])
}

/// The nodes, `u` and `v` of "graph[u] contains v".
fn listing<'a>(parser: &mut Parser<'a>) -> Option<(Vec<Id>, &'a str, &'a str)> {
    let list = parser.word().filter(|_| parser.eat("["))?;
    let vertex = parser.word().filter(|_| parser.eat("] will? also? contains|contain"))?;
    Some((parser.shape.find(list), vertex, parser.word()?))
}
