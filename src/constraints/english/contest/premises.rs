//! Conditions on values, under which a line holds: "if t_i = 1", "in a query of type 2".

use super::arithmetic::constant;
use super::comparisons::{distance, only_where};
use super::limits::amount;
use super::references::{inside_lists, reference};
use crate::constraints::english::formulas::COMPARISONS;
use crate::constraints::english::lexer::Token;
use crate::constraints::english::parser::Parser;
use crate::constraints::english::scope::Condition;
use crate::constraints::expr::{Expr, Id};
use crate::constraints::fact::{Count, Fact};
use crate::constraints::relation::Op;
use crate::constraints::shape::Shape;
use crate::model::{Type, Value};

const QUERY: &str = "query|queries|operation|operations|event|events";
const TYPE: &str = "type|kind|format|form";
const ORDINALS: [(&str, i128); 5] =
    [("first", 1), ("second", 2), ("third", 3), ("fourth", 4), ("fifth", 5)];

pub fn premise(parser: &mut Parser) -> Option<Vec<Condition>> {
    let is_bracketed = parser.eat("(");
    let condition = if parser.eat(",? if|when|whenever") {
        on_value(parser)?
    } else {
        parser.expect(",? in|for a|an|the|each|every|all|any?")?;
        let (kinds, kind) = kind_of_query(parser)?;
        Condition::Kind(kinds, kind)
    };
    parser.close(is_bracketed.then_some(")"))?;
    Some(vec![condition])
}

/// `t_i = 1`, "c_i is `L`"
fn on_value(parser: &mut Parser) -> Option<Condition> {
    let id = reference(parser)?;
    let id = inside_lists(parser, id);
    let op = parser.choose(&COMPARISONS).or_else(|| parser.eat("is").then_some(Op::Equal))?;

    let value = match (&parser.shape[id].ty, parser.peek()?) {
        (Type::Int(_), _) => constant(parser)?,
        (Type::Char, Token::Quoted(text)) => {
            parser.advance();
            u32::from(text.parse::<char>().ok()?).into()
        }
        _ => return None,
    };
    // More conditions would be taken for the start of what holds under this one.
    let is_whole = parser.peek().is_none() || parser.is_at(",|.|)|:|then");
    is_whole.then(|| Condition::Where(distance(Expr::Node(id), op, Expr::Number(value))))
}

/// "query of type 2", "queries of the second type", "type 2 queries". It gives the item that tells
/// the kinds apart, and its value.
fn kind_of_query(parser: &mut Parser) -> Option<(Id, i128)> {
    let number = |parser: &mut Parser| match parser.advance()? {
        Token::Number(number) => Some(*number),
        Token::Quoted(text) => text.parse().ok(),
        _ => None,
    };
    let kind = |parser: &mut Parser| {
        if parser.eat(&format!("{TYPE} -?")) {
            return number(parser);
        }
        let ordinal = parser
            .choose(&ORDINALS)
            .or_else(|| number(parser).filter(|_| parser.eat("-? st|nd|rd|th")))?;
        parser.eat(&format!("-? {TYPE}")).then_some(ordinal)
    };

    let kind = if parser.eat(&format!("{QUERY} of|in|with the?")) {
        kind(parser)?
    } else {
        kind(parser).filter(|_| parser.eat(&format!("of? {QUERY}")))?
    };

    let mut tellers = parser.shape.nodes.iter().filter_map(|node| Some(node.guard.as_ref()?.0));
    let teller = tellers.next().filter(|&first| tellers.all(|other| other == first))?;
    matches!(parser.shape[teller].ty, Type::Int(_)).then_some((teller, kind))
}

/// "There is at least one query of type 2"
pub fn count_of_queries(parser: &mut Parser) -> Option<Vec<Fact>> {
    parser.expect("there is|are|exists")?;
    let [(op, limit @ Expr::Number(_))] = &amount(parser)?[..] else { return None };
    let (item, value) = kind_of_query(parser)?;
    Some(vec![Fact::Count(Count { item, value, op: *op, limit: limit.clone() })])
}

/// The facts, but only under the line's conditions on values.
pub fn under_premises(parser: &Parser, facts: Vec<Fact>) -> Option<Vec<Fact>> {
    let shape = &*parser.shape;
    let mut all = Vec::new();
    for fact in facts {
        let distance_from = |condition: &Condition| match *condition {
            Condition::Where(ref distance) => Some(distance.clone()),
            Condition::Kind(teller, kind) if is_of_other_kinds(shape, &fact, kind) => {
                Some(distance(Expr::Node(teller), Op::Equal, Expr::Number(kind)))
            }
            _ => None,
        };
        let distances = parser.scope.conditions.iter().filter_map(distance_from).collect();
        all.extend(only_where(shape, vec![fact], distances)?);
    }
    Some(all)
}

/// Whether all the names of queries in a fact are in other kinds of query too.
fn is_of_other_kinds(shape: &Shape, fact: &Fact, kind: i128) -> bool {
    let around = fact.nodes().into_iter().flat_map(|id| shape.ancestors(id).chain([id]));
    let guards: Vec<_> = around.filter_map(|id| shape[id].guard.as_ref()).collect();
    !guards.is_empty() && guards.iter().all(|(_, kinds)| *kinds != [Value::Int(kind)])
}
