//! Parts of an input that are made of another's values: a target that is in a list, an anagram.

use super::expr::Id;
use super::traversal::Traversals;
use super::view::InputView;
use crate::model::Value;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Link {
    pub part: Id,
    pub kind: LinkKind,
    pub whole: Id,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum LinkKind {
    /// Each value of the part is among the values of the whole, which is an item.
    Member,
    Stranger,
    /// At least one value of the part is.
    Shared,
    /// Each value of the part has the items of the whole's first value, in any order.
    Anagram,
    /// Each has some of them, in their order.
    Subsequence,
    Traversal(Traversals),
}

impl Link {
    pub fn holds(self, view: &InputView) -> bool {
        let wholes = view.values(self.whole);
        let first = wholes.first().map(Value::cells).unwrap_or_default().into_owned();
        match self.kind {
            LinkKind::Member | LinkKind::Stranger => {
                let known = sorted(wholes);
                view.all(self.part, &mut |part, _| {
                    is_among(part, &known) == (self.kind == LinkKind::Member)
                })
            }
            LinkKind::Shared => {
                let known = sorted(wholes);
                !view.all(self.part, &mut |part, _| !is_among(part, &known))
            }
            LinkKind::Anagram => {
                let letters = sorted(first);
                view.all(self.part, &mut |part, _| sorted(part.cells().into_owned()) == letters)
            }
            LinkKind::Traversal(orders) => view.all(self.part, &mut |part, _| {
                orders.nearest(&first, part.items()) == part.items()
            }),
            LinkKind::Subsequence => {
                view.all(self.part, &mut |part, _| is_subsequence(&part.cells(), &first))
            }
        }
    }
}

pub fn sorted(mut values: Vec<Value>) -> Vec<Value> {
    values.sort_unstable_by(Value::order);
    values
}

pub fn is_among(value: &Value, sorted: &[Value]) -> bool {
    sorted.binary_search_by(|other| other.order(value)).is_ok()
}

pub fn is_subsequence(part: &[Value], whole: &[Value]) -> bool {
    let mut rest = whole.iter();
    part.iter().all(|item| rest.any(|other| other == item))
}
