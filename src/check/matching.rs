//! Pairs off two lists whose items are equal only approximately. This is a bipartite matching, found
//! by Pothen and Fan's rounds of depth-first searches for augmenting paths.
//!
//! The pairs that fit are never listed, since repeated items make n² of them. The items on the right
//! are points in a k-d tree, and a round takes each out of it at most once.

use super::kd_tree::{Interval, KdTree, Remaining};
use crate::process;

/// Whether each item on the left can have its own item on the right that it `fits`. An item on the
/// left is given as a box, which holds every one of the `points` that it fits. False on Ctrl-C.
pub fn is_perfect(
    boxes: &[Vec<Interval>],
    points: &[Vec<f64>],
    fits: impl Fn(usize, usize) -> bool,
) -> bool {
    let tree = KdTree::new(points);
    let mut matching =
        Matching { boxes, fits, left_of: vec![None; points.len()], unpaired: tree.all_points() };

    // Most items find a partner at once, and searching is cheaper when they all have.
    let mut waiting: Vec<usize> = (0..boxes.len()).collect();
    waiting.retain(|&left| !matching.pair_directly(left));

    while let Some((&first, others)) = waiting.split_first() {
        // A later search of a round can fail only because an earlier one was in its way. The first
        // has no such excuse.
        let mut unvisited = tree.all_points();
        if !matching.augment(first, &mut unvisited) {
            return false;
        }

        waiting = others.to_vec();
        waiting.retain(|&left| !matching.augment(left, &mut unvisited));
    }
    true
}

struct Matching<'a, F> {
    boxes: &'a [Vec<Interval>],
    fits: F,
    /// The partner of each item on the right.
    left_of: Vec<Option<usize>>,
    /// The items on the right that have none.
    unpaired: Remaining<'a>,
}

impl<F: Fn(usize, usize) -> bool> Matching<'_, F> {
    /// Gives `left` an item that has no partner yet, if it fits one.
    fn pair_directly(&mut self, left: usize) -> bool {
        if process::interrupted() {
            return false;
        }

        let fits = |right| (self.fits)(left, right);
        let Some(right) = self.unpaired.take(&self.boxes[left], fits) else { return false };
        self.left_of[right] = Some(left);
        true
    }

    /// Finds a partner for the left item `start`, by a chain of items that can change partners to
    /// free one. False if there is no such chain among the `unvisited`.
    fn augment(&mut self, start: usize, unvisited: &mut Remaining) -> bool {
        // Each left item with the right one that it would take from the next.
        let mut chain = Vec::new();
        let mut left = start;

        while !process::interrupted() {
            let fits = |right| (self.fits)(left, right);
            let Some(right) = unvisited.take(&self.boxes[left], fits) else {
                let Some((previous, _)) = chain.pop() else { return false };
                left = previous;
                continue;
            };

            // Had `left` fitted an item with no partner, it would have been paired directly.
            let Some(partner) = self.left_of[right] else { continue };
            chain.push((left, right));
            left = partner;

            if self.pair_directly(left) {
                for (left, right) in chain {
                    self.left_of[right] = Some(left);
                }
                return true;
            }
        }
        false
    }
}
