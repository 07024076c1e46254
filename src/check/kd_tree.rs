//! A k-d tree, from which the points that lie in a box are taken one at a time.

use std::ops::Range;

const LEAF_SIZE: usize = 8;

/// The least and the greatest value along one axis.
#[derive(Clone, Copy)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

pub struct KdTree {
    /// The points' numbers, in an order that keeps those of each node together.
    order: Vec<usize>,
    /// The root is the first.
    nodes: Vec<Node>,
}

struct Node {
    /// Its part of `order`.
    span: Range<usize>,
    /// The smallest box around its points.
    bounds: Vec<Interval>,
    /// The lower and the upper half along `axis`, which is `None` if all its points are the same.
    children: Option<[usize; 2]>,
    axis: Option<usize>,
}

impl KdTree {
    /// The points all have the same number of coordinates, and none is NaN.
    pub fn new(points: &[Vec<f64>]) -> Self {
        let mut tree = Self { order: (0..points.len()).collect(), nodes: Vec::new() };
        tree.add_node(0..points.len(), points);
        tree
    }

    /// Adds a node and all below it, and gives its index.
    fn add_node(&mut self, span: Range<usize>, points: &[Vec<f64>]) -> usize {
        let members = &mut self.order[span.clone()];
        let bounds = bounds_of(members, points);
        let axis = widest_axis(&bounds);

        let index = self.nodes.len();
        self.nodes.push(Node { span: span.clone(), bounds, children: None, axis });
        if span.len() <= LEAF_SIZE {
            return index;
        }

        let half = span.len() / 2;
        if let Some(axis) = axis {
            let along_axis = |&a: &usize, &b: &usize| points[a][axis].total_cmp(&points[b][axis]);
            members.select_nth_unstable_by(half, along_axis);
        }
        let lower = self.add_node(span.start..span.start + half, points);
        let upper = self.add_node(span.start + half..span.end, points);
        self.nodes[index].children = Some([lower, upper]);
        index
    }

    pub fn all_points(&self) -> Remaining<'_> {
        Remaining {
            tree: self,
            is_taken: vec![false; self.order.len()],
            counts: self.nodes.iter().map(|node| node.span.len()).collect(),
        }
    }
}

fn bounds_of(members: &[usize], points: &[Vec<f64>]) -> Vec<Interval> {
    let empty = Interval { low: f64::INFINITY, high: f64::NEG_INFINITY };
    let mut bounds = vec![empty; points.first().map_or(0, Vec::len)];
    for &member in members {
        for (interval, &value) in bounds.iter_mut().zip(&points[member]) {
            interval.low = interval.low.min(value);
            interval.high = interval.high.max(value);
        }
    }
    bounds
}

/// `None` if the box is a point. Widths are relative, as a tolerance mostly is, so that an axis of
/// large numbers that are all alike does not hide one that tells the points apart.
fn widest_axis(bounds: &[Interval]) -> Option<usize> {
    let width = |axis: usize| bounds[axis].high.asinh() - bounds[axis].low.asinh();
    let axes = (0..bounds.len()).filter(|&axis| bounds[axis].low < bounds[axis].high);
    axes.max_by(|&a, &b| width(a).total_cmp(&width(b)))
}

/// The points of a tree that have not been taken yet.
pub struct Remaining<'a> {
    tree: &'a KdTree,
    /// By the points' numbers.
    is_taken: Vec<bool>,
    /// How many are left in each node.
    counts: Vec<usize>,
}

impl Remaining<'_> {
    /// Takes a point that `is_wanted`, and gives its number. All such points must lie `within`.
    pub fn take(
        &mut self,
        within: &[Interval],
        is_wanted: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        self.take_below(0, within, &is_wanted)
    }

    fn take_below(
        &mut self,
        index: usize,
        within: &[Interval],
        is_wanted: &impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let Node { span, bounds, children, axis } = &self.tree.nodes[index];
        let is_apart = |(a, b): (&Interval, &Interval)| a.high < b.low || b.high < a.low;
        if self.counts[index] == 0 || bounds.iter().zip(within).any(is_apart) {
            return None;
        }

        let point = if let Some(mut children) = *children {
            // A point near the middle of the box is the least likely to be wanted for another.
            if let Some(axis) = *axis
                && within[axis].low.midpoint(within[axis].high)
                    > self.tree.nodes[children[0]].bounds[axis].high
            {
                children.reverse();
            }
            children.iter().find_map(|&child| self.take_below(child, within, is_wanted))?
        } else {
            let mut members = self.tree.order[span.clone()].iter().copied();
            members.find(|&point| !self.is_taken[point] && is_wanted(point))?
        };
        self.is_taken[point] = true;
        self.counts[index] -= 1;
        Some(point)
    }
}
