//! What a line says of its indices, as in `(1 <= i <= N)` or "if i != j", and how much of a list
//! that covers.

use crate::constraints::expr::{Expr, Id, Operator};
use crate::constraints::range::Range;
use crate::constraints::relation::Op;
use crate::constraints::shape::Shape;

#[derive(Default, Clone)]
pub struct Scope {
    /// Each letter that the line uses as a subscript, with a list that it is a subscript of.
    pub letters: Vec<(String, Id)>,
    pub conditions: Vec<Condition>,
    /// Whether the line has words like "in a single input", which reach over all the test cases.
    pub is_about_whole_input: bool,
}

#[derive(Clone)]
pub enum Condition {
    From(String, Expr),
    UpTo(String, Expr),
    /// Two letters compare in this way.
    Pair(String, Op, String),
    /// This is 0.
    Where(Expr),
    /// The item that tells kinds of query apart has this value.
    Kind(Id, i128),
}

impl Scope {
    /// The subscript that a letter stands for, if it is the same in all the lists that have it.
    pub fn value_of(&self, shape: &Shape, letter: &str) -> Option<Expr> {
        let lists = self.letters.iter().filter(|(own, _)| own == letter);
        let mut values = lists.map(|&(_, list)| subscript(shape, list));
        let first = values.next()??;
        values.all(|other| other.as_ref() == Some(&first)).then_some(first)
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&str, Op, &str)> {
        self.conditions.iter().filter_map(|condition| match condition {
            Condition::Pair(a, op, b) => Some((a.as_str(), *op, b.as_str())),
            _ => None,
        })
    }

    /// The conditions on `letter` that leave out some of `list`. The letter need not reach the
    /// `spared` items at the start and at the end, as the `i` of `A_i < A_{i+1}` does not.
    pub fn gaps(
        &self,
        shape: &Shape,
        list: Id,
        letter: &str,
        spared: [i128; 2],
    ) -> Vec<&Condition> {
        // Where subscripts do not count up regularly, as in a triangle, any range is for them all.
        let Some(first) = first_index(shape, list) else { return Vec::new() };
        let lowest = Expr::Number(first + spared[0]);
        let length = shape[list].count.clone().unwrap_or(Expr::Node(list));
        let highest = Expr::binary(Operator::Add, length, Expr::Number(first - 1 - spared[1]));

        let leaves_gap = |condition: &&Condition| match condition {
            Condition::From(own, low) => {
                own == letter && !is_always(shape, low, Op::AtMost, &lowest)
            }
            Condition::UpTo(own, high) => {
                let is_own_length =
                    !matches!(highest, Expr::Number(_)) && *high == Expr::Node(list);
                own == letter && !is_own_length && !is_always(shape, high, Op::AtLeast, &highest)
            }
            _ => false,
        };
        self.conditions.iter().filter(leaves_gap).collect()
    }
}

/// The subscript of a list's first item. The characters of a string count from 1.
pub fn first_index(shape: &Shape, list: Id) -> Option<i128> {
    if shape[list].count.is_some() { shape[list].first_index } else { Some(1) }
}

/// The subscript of the item in hand.
pub fn subscript(shape: &Shape, list: Id) -> Option<Expr> {
    let position = Expr::Index(shape[list].depth());
    Some(match first_index(shape, list)? {
        0 => position,
        first => Expr::binary(Operator::Add, position, Expr::Number(first)),
    })
}

/// Whether `a op b` holds whatever the names are. Two trials tell, for the polynomials that counts
/// are: in one the names rise in order, and in the other they fall.
pub fn is_always(shape: &Shape, a: &Expr, op: Op, b: &Expr) -> bool {
    let count = shape.nodes.len() as i128;
    let rising: Vec<Range> = (0..count).map(|id| Range::point(11 + id)).collect();
    let falling: Vec<Range> = (0..count).map(|id| Range::point(13 + 2 * (count - id))).collect();

    [rising, falling].iter().all(|nodes| {
        let value = |expr: &Expr| expr.range(nodes, &[3, 2, 1]).low;
        op.holds(value(a).cmp(&value(b)))
    })
}
