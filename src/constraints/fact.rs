//! What a constraint can say, whatever words it was said in.

use super::calls::CallRule;
use super::expr::{Expr, Id};
use super::graph::GraphFact;
use super::link::Link;
use super::property::Property;
use super::relation::{Op, Relation};
use super::set::Set;

/// Something that holds in every legal input. A fact about the items of a sequence holds for each.
#[derive(Debug, Clone)]
pub enum Fact {
    Relation(Relation),
    /// A number or a character is one of these.
    Among(Id, Set),
    /// A string is one of these.
    Words(Id, Vec<String>),
    /// The values of the first node do not repeat within the second, a sequence that holds them.
    Unique(Id, Id),
    /// Each item of a list compares in this way with the next.
    Ordered(Id, Op),
    /// A tree's values increase from left to right.
    SearchTree(Id),
    /// Two sequences are not equal: parameters, or the arguments of one call.
    Differ(Id, Id),
    /// The items of these parallel lists, taken together, do not repeat.
    DistinctRows(Vec<Id>),
    Sum(Sum),
    Count(Count),
    Prime(Id),
    /// Each value of a sequence has this shape.
    Has(Id, Property),
    Link(Link),
    Graph(GraphFact),
    Calls(CallRule),
    /// The rows of a list of lists need not have one length.
    Ragged,
}

/// The sum of `term` over all the items that it mentions compares in this way with `limit`.
#[derive(Debug, Clone)]
pub struct Sum {
    pub term: Expr,
    pub op: Op,
    /// It mentions no items.
    pub limit: Expr,
    /// Whether there is one sum for all the test cases, and not one for each.
    pub is_over_cases: bool,
}

/// How many of an item's values are `value` compares in this way with `limit`.
#[derive(Debug, Clone)]
pub struct Count {
    pub item: Id,
    pub value: i128,
    pub op: Op,
    /// It mentions no items.
    pub limit: Expr,
}

impl Fact {
    /// The nodes that it restricts.
    pub fn nodes(&self) -> Vec<Id> {
        match self {
            Self::Relation(relation) => relation.nodes(),
            Self::Differ(a, b) => vec![*a, *b],
            Self::DistinctRows(items) => items.clone(),
            Self::Sum(sum) => [sum.term.nodes(), sum.limit.nodes()].concat(),
            Self::Count(count) => [vec![count.item], count.limit.nodes()].concat(),
            Self::Graph(graph) => graph.ends.into_iter().flatten().collect(),
            Self::Link(link) => vec![link.part, link.whole],
            Self::Calls(CallRule::AtMost(_, limit)) => limit.nodes(),
            Self::Calls(_) | Self::Ragged => Vec::new(),
            Self::Among(id, _)
            | Self::Prime(id)
            | Self::Has(id, _)
            | Self::Words(id, _)
            | Self::Unique(id, _)
            | Self::Ordered(id, _)
            | Self::SearchTree(id) => vec![*id],
        }
    }
}
