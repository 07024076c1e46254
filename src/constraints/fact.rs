//! What a constraint can say, whatever words it was said in.

use super::expr::Id;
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
    /// Two parameters that are sequences are not equal.
    Differ(Id, Id),
}

impl Fact {
    /// The nodes that it restricts.
    pub fn nodes(&self) -> Vec<Id> {
        match self {
            Self::Relation(relation) => relation.nodes(),
            Self::Differ(a, b) => vec![*a, *b],
            Self::Among(id, _)
            | Self::Words(id, _)
            | Self::Unique(id, _)
            | Self::Ordered(id, _)
            | Self::SearchTree(id) => vec![*id],
        }
    }
}
