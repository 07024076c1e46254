//! Pairs off two lists whose items are equal only approximately. This is a bipartite matching, found
//! by augmenting paths.

use std::collections::{HashMap, VecDeque};

/// Whether each of `count` items on the left can have its own item on the right that it `fits`.
/// Items in the same position are paired first, so lists that are nearly aligned are quick.
pub fn is_perfect(count: usize, fits: impl Fn(usize, usize) -> bool) -> bool {
    let aligned: Vec<Option<usize>> = (0..count).map(|at| fits(at, at).then_some(at)).collect();
    let mut matching = Matching { left_of: aligned.clone(), right_of: aligned };

    for left in 0..count {
        if matching.right_of[left].is_none() && !matching.augment(left, &fits) {
            return false;
        }
    }
    true
}

struct Matching {
    /// The partner of each item on the right.
    left_of: Vec<Option<usize>>,
    /// The partner of each item on the left.
    right_of: Vec<Option<usize>>,
}

impl Matching {
    /// Finds a partner for the left item `start`, by a breadth-first search for the shortest chain
    /// of items that can change partners to free one. False if there is none.
    fn augment(&mut self, start: usize, fits: &impl Fn(usize, usize) -> bool) -> bool {
        // For each right item that the search has reached, the left item that it was reached from.
        let mut reached_from = HashMap::new();
        let mut queue = VecDeque::from([start]);

        while let Some(left) = queue.pop_front() {
            for right in nearest_first(left, self.left_of.len()) {
                if reached_from.contains_key(&right) || !fits(left, right) {
                    continue;
                }

                reached_from.insert(right, left);
                match self.left_of[right] {
                    Some(partner) => queue.push_back(partner),
                    None => {
                        self.change_partners(right, &reached_from);
                        return true;
                    }
                }
            }
        }
        false
    }

    /// Walks the chain back from the unpaired right item `end`. Each left item on it takes the item
    /// that it reached, and so frees its partner for the one before.
    fn change_partners(&mut self, end: usize, reached_from: &HashMap<usize, usize>) {
        let mut freed = Some(end);
        while let Some(right) = freed {
            let left = reached_from[&right];
            self.left_of[right] = Some(left);
            freed = self.right_of[left].replace(right);
        }
    }
}

/// Every index below `count`, outwards from `centre`. Both lists are sorted, so a partner is
/// likely to be near.
fn nearest_first(centre: usize, count: usize) -> impl Iterator<Item = usize> {
    let both_sides = move |step: usize| {
        let below = centre.checked_sub(step + 1);
        let above = Some(centre + step).filter(|&at| at < count);
        [below, above]
    };
    (0..count).flat_map(both_sides).flatten()
}
