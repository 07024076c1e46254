//! Numbers that are worked out from an input, like `sum(nums)` or `grid[m - 1][n - 1]`.
//!
//! Each is a node that is never drawn, so any relation can speak of it.

use super::expr::{Expr, Id};
use super::range::Range;
use super::set::Set;
use super::view::InputView;
use crate::model::{Value, tree};

/// But for a cell, each is taken over all the values of its node.
#[derive(Debug, Clone, PartialEq)]
pub enum Derived {
    Sum(Id),
    Largest(Id),
    Smallest(Id),
    /// How many of the values are in the set.
    Count(Id, Set),
    /// How many different values there are.
    Distinct(Id),
    /// How often the commonest value occurs.
    Commonest(Id),
    /// The nodes on the longest way down a tree.
    Depth(Id),
    Words(Id),
    /// What a string of digits stands for.
    Numeral(Id),
    /// The item of a parameter at these indices.
    Cell(Id, Vec<Expr>),
}

impl Derived {
    /// The node that it is worked out from.
    pub fn source(&self) -> Id {
        match *self {
            Self::Sum(id)
            | Self::Largest(id)
            | Self::Smallest(id)
            | Self::Count(id, _)
            | Self::Distinct(id)
            | Self::Commonest(id)
            | Self::Depth(id)
            | Self::Words(id)
            | Self::Numeral(id)
            | Self::Cell(id, _) => id,
        }
    }

    /// The nodes that a cell's indices mention.
    pub fn index_nodes(&self) -> Vec<Id> {
        let Self::Cell(_, indices) = self else { return Vec::new() };
        indices.iter().flat_map(Expr::nodes).collect()
    }
}

impl InputView<'_> {
    /// `None` where the input has no such number, as an empty list has no largest. `numbers` has those
    /// of the globals.
    pub fn derive(&self, derived: &Derived, numbers: &[Range]) -> Option<i128> {
        let id = derived.source();
        let count = match derived {
            Derived::Sum(_) => {
                return Some(self.numbers(id).into_iter().fold(0, i128::saturating_add));
            }
            Derived::Largest(_) => return self.numbers(id).into_iter().max(),
            Derived::Smallest(_) => return self.numbers(id).into_iter().min(),
            Derived::Numeral(_) => return numeral(self.at(id, &[])?),
            Derived::Cell(_, indices) => return self.cell(id, &self.position(indices, numbers)?),

            Derived::Count(_, set) => {
                self.numbers(id).into_iter().filter(|&it| set.contains(it)).count()
            }
            Derived::Distinct(_) => frequencies(&self.values(id)).len(),
            Derived::Commonest(_) => frequencies(&self.values(id)).into_iter().max()?,
            Derived::Depth(_) => {
                tree::depths(self.at(id, &[])?.items()).into_iter().max().unwrap_or(0)
            }
            Derived::Words(_) => words(&self.at(id, &[])?.cells()).count(),
        };
        Some(count as i128)
    }

    /// What a cell's indices come to.
    pub fn position(&self, indices: &[Expr], numbers: &[Range]) -> Option<Vec<usize>> {
        let mut numbers = numbers.to_vec();
        for id in indices.iter().flat_map(Expr::nodes).filter(|&id| !self.shape[id].is_global()) {
            numbers[id] = Range::point(self.shape[id].measure(self.at(id, &[])?));
        }

        let position = |index: &Expr| {
            let range = Some(index.range(&numbers, &[])).filter(|range| range.is_point())?;
            usize::try_from(range.low).ok()
        };
        indices.iter().map(position).collect()
    }

    fn cell(&self, param: Id, position: &[usize]) -> Option<i128> {
        let (last, outer) = position.split_last()?;
        let mut row = self.at(param, &[])?;
        for &at in outer {
            row = row.items().get(at)?;
        }
        Some(self.shape[self.shape.leaf(param)].measure(row.cells().get(*last)?))
    }
}

/// How often each different value occurs.
pub fn frequencies(values: &[Value]) -> Vec<usize> {
    let mut sorted: Vec<&Value> = values.iter().collect();
    sorted.sort_unstable_by(|a, b| a.order(b));
    sorted.chunk_by(|a, b| a == b).map(<[_]>::len).collect()
}

pub const SPACE: Value = Value::Char(' ');

pub fn words(characters: &[Value]) -> impl Iterator<Item = &[Value]> {
    characters.split(|character| *character == SPACE).filter(|word| !word.is_empty())
}

pub fn numeral(digits: &Value) -> Option<i128> {
    if let Value::Str(text) = digits { text.parse().ok() } else { None }
}
