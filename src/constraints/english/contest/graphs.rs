//! Sentences about the graph whose edges the input lists: "The given graph is simple and connected".

use super::references::reference;
use crate::constraints::english::graph_words::{flaws, predicate, when_directed};
use crate::constraints::english::lexer::Token;
use crate::constraints::english::parser::Parser;
use crate::constraints::expr::Id;
use crate::constraints::fact::Fact;
use crate::constraints::graph::GraphFact;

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

    if parser.has_word("directed") {
        for property in &mut properties {
            *property = when_directed(parser, *property);
        }
    }
    Some(
        properties
            .into_iter()
            .map(|property| Fact::Graph(GraphFact { ends, list: None, property }))
            .collect(),
    )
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
