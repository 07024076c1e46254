//! Shapes that a whole list, string or tree can have, and whether one has them.

use std::cmp::Ordering;

use super::derived::{SPACE, frequencies, numeral, words};
use super::graph::GraphProperty;
use super::islands::islands;
use super::link::sorted;
use super::notation::Notation;
use super::range::Range;
use super::relation::Op;
use crate::model::{Value, tree};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Property {
    Palindrome,
    /// Some rotation of it has each item in this relation to the next.
    Rotated(Op),
    /// It strictly rises, and then strictly falls.
    Mountain,
    Occurrences(Occurrences),
    /// It has so many items with this number or code.
    Holds(i128, Range),
    /// At most so many equal items stand side by side: any, or only those with this number or code.
    LongestRun(usize, Option<i128>),
    /// One item is greater than all the others, or less.
    LoneExtreme(Ordering),
    /// The product of each of these stretches is at most this far from zero.
    Products(Stretches, i128),

    /// Its opening and closing brackets pair up. Other characters may lie between them.
    Balanced([char; 2]),
    NoOuterSpaces,
    NoDoubleSpaces,
    LongestWord(usize),
    /// It is the digits of a number in this range.
    Numeral(Range),
    /// It is a time of day with so many parts, like `23:59`.
    Clock(usize),
    Written(Notation),

    /// A grid is the same when its rows and columns are swapped.
    Symmetric,
    /// In a grid, each cell has this relation to the one below.
    OrderedColumns(Op),
    /// The first of these columns in each row has this relation to the second in the next row.
    RowsFollow([usize; 2], Op),
    /// Each row starts with the ends of an interval, and no two of those have a point in common.
    Disjoint,
    /// Each row of a grid starts above the end of the one before.
    RowsContinue,
    /// No cell of a grid equals one beside, above or below it.
    UnequalNeighbours,
    Islands(usize),
    /// All the rows have one sum.
    EqualSums,

    /// A tree has no empty slot before its last node.
    Complete,
    /// No node of a tree has just one child.
    Full,

    /// Each item is the parent of a vertex, and together they form a tree.
    Parents(Parents),
    /// It holds of the graph in which each row lists the neighbours of a vertex.
    Adjacency(GraphProperty),
    /// In that graph, each edge is listed at both of its ends.
    Mutual,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stretches {
    All,
    /// Prefixes and suffixes.
    AtEnds,
}

/// How often each value of a list occurs.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Occurrences {
    pub usual: Range,
    /// Exactly so many values occur an `unusual` number of times instead.
    pub exceptions: usize,
    pub unusual: Range,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Parents {
    /// The vertex whose parent the first item is.
    pub first_vertex: i128,
    /// Whether the root has an item too, which is no vertex, like -1. If not, it comes before the first.
    pub lists_root: bool,
}

impl Parents {
    /// For each item, the position of its parent's item, if that has one.
    pub fn positions(self, items: &[Value]) -> Vec<Option<usize>> {
        let position = |item: &Value| match item {
            Value::Int(parent) => usize::try_from(parent.saturating_sub(self.first_vertex)).ok(),
            _ => None,
        };
        items.iter().map(|item| position(item).filter(|&at| at < items.len())).collect()
    }

    fn holds(self, items: &[Value]) -> bool {
        let positions = self.positions(items);
        let edge =
            |(child, parent): (usize, &Option<usize>)| Some([child as i128, (*parent)? as i128]);
        let edges: Vec<[i128; 2]> = positions.iter().enumerate().filter_map(edge).collect();

        let has_one_root = !self.lists_root || edges.len() + 1 == items.len();
        has_one_root && GraphProperty::NoCycles.holds(items.len() as i128, &edges)
    }
}

impl Property {
    pub fn holds(self, value: &Value) -> bool {
        let items = &*value.cells();
        let compares = |op: Op, a: &Value, b: &Value| op.holds(a.order(b));
        match self {
            Self::Palindrome => items.iter().eq(items.iter().rev()),
            Self::Rotated(op) => {
                let pairs = items.iter().zip(items.iter().cycle().skip(1));
                pairs.filter(|(a, b)| !compares(op, a, b)).count() <= 1
            }
            Self::Mountain => is_mountain(items),
            Self::Occurrences(occurrences) => occurrences.hold_in(items),
            Self::Holds(code, times) => {
                times.contains(items.iter().filter(|item| has_code(item, code)).count() as i128)
            }
            Self::LongestRun(most, code) => items
                .chunk_by(|a, b| a == b)
                .all(|run| run.len() <= most || code.is_some_and(|code| !has_code(&run[0], code))),
            Self::LoneExtreme(side) => extreme(items, side)
                .is_none_or(|extreme| items.iter().filter(|item| *item == extreme).count() == 1),
            Self::Products(Stretches::All, most) => {
                items.split(|item| *item == Value::Int(0)).all(|run| products_fit(run.iter(), most))
            }
            Self::Products(Stretches::AtEnds, most) => {
                products_fit(items.iter(), most) && products_fit(items.iter().rev(), most)
            }

            Self::Balanced(brackets) => is_balanced(items, brackets),
            Self::NoOuterSpaces => items.first() != Some(&SPACE) && items.last() != Some(&SPACE),
            Self::NoDoubleSpaces => items.windows(2).all(|pair| pair != [SPACE, SPACE]),
            Self::LongestWord(most) => words(items).all(|word| word.len() <= most),
            Self::Numeral(range) => numeral(value).is_some_and(|number| range.contains(number)),
            Self::Clock(parts) => matches!(value, Value::Str(text) if is_time(text, parts)),
            Self::Written(notation) => matches!(value, Value::Str(text) if notation.holds(text)),

            Self::Symmetric => is_symmetric(items),
            Self::OrderedColumns(op) => items.windows(2).all(|rows| {
                rows[0].cells().iter().zip(&*rows[1].cells()).all(|(a, b)| compares(op, a, b))
            }),
            Self::RowsFollow([earlier, later], op) => items.windows(2).all(|rows| {
                let cells = rows[0].items().get(earlier).zip(rows[1].items().get(later));
                cells.is_none_or(|(a, b)| compares(op, a, b))
            }),
            Self::Disjoint => {
                let in_order = Value::List(sorted(items.to_vec()));
                Self::RowsFollow([1, 0], Op::Less).holds(&in_order)
            }
            Self::RowsContinue => items.windows(2).all(|rows| {
                let cells = rows[0].items().last().zip(rows[1].items().first());
                cells.is_none_or(|(a, b)| compares(Op::Less, a, b))
            }),
            Self::UnequalNeighbours => {
                items.iter().all(|row| Self::LongestRun(1, None).holds(row))
                    && Self::OrderedColumns(Op::Unequal).holds(value)
            }
            Self::EqualSums => items.windows(2).all(|rows| row_sum(&rows[0]) == row_sum(&rows[1])),
            Self::Islands(count) => islands(items).len() == count,

            Self::Complete => !items.contains(&Value::Null),
            Self::Full => {
                tree::children(items).iter().all(|[left, right]| left.is_some() == right.is_some())
            }

            Self::Parents(parents) => parents.holds(items),
            Self::Adjacency(property) => property.holds(items.len() as i128, &arcs(items)),
            Self::Mutual => {
                let mut arcs = arcs(items);
                arcs.sort_unstable();
                arcs.iter().all(|&[from, to]| arcs.binary_search(&[to, from]).is_ok())
            }
        }
    }
}

impl Occurrences {
    fn hold_in(self, items: &[Value]) -> bool {
        let mut counts = frequencies(items);
        counts.retain(|&count| !self.usual.contains(count as i128));
        counts.len() == self.exceptions
            && counts.iter().all(|&count| self.unusual.contains(count as i128))
    }
}

/// The edges of adjacency lists, each from the vertex that lists it.
pub fn arcs(rows: &[Value]) -> Vec<[i128; 2]> {
    let mut arcs = Vec::new();
    for (row, from) in rows.iter().zip(0..) {
        for item in row.items() {
            if let Value::Int(to) = *item {
                arcs.push([from, to]);
            }
        }
    }
    arcs
}

pub fn has_code(item: &Value, code: i128) -> bool {
    match *item {
        Value::Int(number) => number == code,
        Value::Char(c) => i128::from(u32::from(c)) == code,
        _ => false,
    }
}

pub fn row_sum(row: &Value) -> i128 {
    let number = |item: &Value| if let Value::Int(number) = item { *number } else { 0 };
    row.items().iter().map(number).fold(0, i128::saturating_add)
}

/// The greatest item, or the least.
pub fn extreme(items: &[Value], side: Ordering) -> Option<&Value> {
    items.iter().reduce(|best, item| if item.order(best) == side { item } else { best })
}

/// Whether the product of each prefix is at most so far from zero.
fn products_fit<'a>(mut items: impl Iterator<Item = &'a Value>, most: i128) -> bool {
    let multiply = |product: i128, item: &Value| match *item {
        Value::Int(factor) => product.checked_mul(factor.checked_abs()?).filter(|&it| it <= most),
        _ => None,
    };
    items.try_fold(1, multiply).is_some()
}

fn is_mountain(items: &[Value]) -> bool {
    let rises = items.windows(2).take_while(|pair| pair[0].order(&pair[1]).is_lt()).count();
    let falls =
        items.windows(2).skip(rises).take_while(|pair| pair[0].order(&pair[1]).is_gt()).count();
    rises > 0 && falls > 0 && rises + falls + 1 == items.len()
}

fn is_balanced(items: &[Value], [opening, closing]: [char; 2]) -> bool {
    let depth = items.iter().try_fold(0_usize, |depth, item| match *item {
        Value::Char(c) if c == opening => Some(depth + 1),
        Value::Char(c) if c == closing => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth == Some(0)
}

/// How many values the part of a time at this position has: hours, and then minutes or seconds.
pub fn clock_period(part: usize) -> u8 {
    if part == 0 { 24 } else { 60 }
}

fn is_time(text: &str, parts: usize) -> bool {
    let is_legal = |(at, part): (usize, &str)| {
        part.len() == 2 && part.parse::<u8>().is_ok_and(|number| number < clock_period(at))
    };
    text.split(':').count() == parts && text.split(':').enumerate().all(is_legal)
}

fn is_symmetric(rows: &[Value]) -> bool {
    let cells: Vec<_> = rows.iter().map(Value::cells).collect();
    let is_square = cells.iter().all(|row| row.len() == cells.len());
    is_square && (0..cells.len()).all(|i| (0..i).all(|j| cells[i][j] == cells[j][i]))
}
