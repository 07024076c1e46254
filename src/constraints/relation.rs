//! A comparison of two expressions, like `k <= nums.length - 1`.

use std::cmp::Ordering;

use super::expr::{Expr, Id};
use super::range::Range;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Op {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Op {
    /// Whether it holds between two things that compare in this way.
    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::AtLeast => order.is_ge(),
            Self::Greater => order.is_gt(),
        }
    }

    /// The comparison that says the same with its sides swapped.
    pub fn flipped(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Equal | Self::Unequal => self,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
        }
    }

    /// Where the left side may lie, given the right.
    #[inline]
    pub fn allows(self, right: Range) -> Range {
        match self {
            Self::Less => Self::AtMost.allows(right.plus(Range::point(-1))),
            Self::AtMost => Range { low: -Range::FAR, ..right },
            Self::Equal => right,
            Self::Unequal => Range::ALL,
            Self::AtLeast => Range { high: Range::FAR, ..right },
            Self::Greater => Self::AtLeast.allows(right.plus(Range::point(1))),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Relation {
    pub left: Expr,
    pub op: Op,
    pub right: Expr,
}

impl Relation {
    pub fn visit(&self, mut see: impl FnMut(&Expr)) {
        self.left.visit(&mut see);
        self.right.visit(&mut see);
    }

    /// The nodes that it mentions, in order and each once.
    pub fn nodes(&self) -> Vec<Id> {
        let mut nodes = Vec::new();
        self.visit(|expr| nodes.extend(expr.as_node()));
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    }

    /// Whether it is like `n <= 100`.
    pub fn is_fixed_bound(&self) -> bool {
        let has_node_and_number = matches!(
            (&self.left, &self.right),
            (Expr::Node(_), Expr::Number(_)) | (Expr::Number(_), Expr::Node(_))
        );
        has_node_and_number && self.op != Op::Unequal
    }

    /// False only if it holds for no values in these ranges.
    pub fn may_hold(&self, nodes: &[Range], indices: &[usize]) -> bool {
        let left = self.left.range(nodes, indices);
        let right = self.right.range(nodes, indices);
        match self.op {
            Op::Unequal => !(left.is_point() && left == right),
            op => !left.meet(op.allows(right)).is_empty(),
        }
    }

    /// The part of one node's range in which this may hold.
    pub fn narrowed(&self, node: Id, nodes: &[Range], indices: &[usize]) -> Range {
        let mut range = nodes[node];
        let both_ways =
            [(&self.left, self.op, &self.right), (&self.right, self.op.flipped(), &self.left)];
        for (side, op, other) in both_ways {
            let other = other.range(nodes, indices);
            side.require(op.allows(other), nodes, indices, &mut |id, wanted| {
                if id == node {
                    range = range.meet(wanted);
                }
            });

            // A range has no holes, so `!=` can only take a number off one of its ends.
            if op == Op::Unequal && other.is_point() && side.as_node() == Some(node) {
                range.low += i128::from(range.low == other.low);
                range.high -= i128::from(range.high == other.low);
            }
        }
        range
    }
}
