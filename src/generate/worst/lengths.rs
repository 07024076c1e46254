//! Shares the size of a patterned input out among its lengths.

use super::pattern::{Pattern, Rule, Share, Split};
use crate::constraints::Id;
use crate::generate::space::InputSpace;

/// The size at which every list is as long as it may be, or else has about this many items.
pub const FULL_SIZE: u64 = 1 << 20;
/// A row that can be no longer than this is a record, like a point or an edge, and takes no share.
const SHORT_ROW: i128 = 4;
/// The length of what is to be short, and still more than trivial.
const FEW: u64 = 3;

impl Share {
    pub fn of(self, room: u64) -> u64 {
        match self {
            Self::Full => room,
            Self::Half => room.div_ceil(2),
            Self::Root => room.isqrt(),
            Self::Few => room.min(FEW),
            Self::PowerOfTwo(halvings) => (1_u64 << room.max(1).ilog2() >> halvings).max(1),
        }
    }
}

impl InputSpace<'_> {
    /// For each node that counts, the most that it may be if no list is to have over `size` items.
    pub(super) fn room_for_lengths(&self, pattern: &Pattern, size: u64) -> Vec<u64> {
        let mut room = vec![size; self.bounds.len()];
        for list in self.ids().filter(|&id| self.shape()[id].is_global()) {
            let levels = self.long_levels(list);
            if let [rows, ref inner @ ..] = levels[..]
                && !inner.is_empty()
            {
                let count = self.row_count(pattern, rows, inner[0], size);
                self.limit_with_ties(&mut room, rows, count);

                let each = ((size / count) as f64).powf(1.0 / inner.len() as f64) as u64;
                for &row in inner {
                    self.limit_with_ties(&mut room, row, each.max(1));
                }
            }
        }
        room
    }

    /// A sequence, and those within it that can be long, outermost first.
    fn long_levels(&self, list: Id) -> Vec<Id> {
        let levels = std::iter::successors(Some(list), |&id| self.shape()[id].item);
        let is_long = |&id: &Id| {
            self.is_sequence(id) && self.is_drawn(id) && self.bounds[id].high > SHORT_ROW
        };
        levels.filter(is_long).collect()
    }

    fn row_count(&self, pattern: &Pattern, rows: Id, row: Id, size: u64) -> u64 {
        let most = |id: Id| self.bounds[id].high.clamp(1, size.into()) as u64;
        let wanted = match pattern.split {
            Split::Square => self.square_side(rows, row, size).max(size / most(row)),
            Split::ManyRows => size / FEW,
            Split::LongRows => (size / most(row)).max(FEW - 1),
        };

        // Rows that are to be short leave room for more of them.
        let wanted =
            if pattern.rules[row] == Rule::Count(Share::Few) { size / FEW } else { wanted };
        wanted.clamp(1, most(rows))
    }

    /// About the greatest side that a square may have, where the product of the sides is bounded.
    fn square_side(&self, rows: Id, row: Id, size: u64) -> u64 {
        let is_allowed = |side: &u64| {
            let mut ranges = self.bounds.clone();
            for id in [rows, row] {
                ranges[id].low = i128::from(*side).min(ranges[id].high).max(ranges[id].low);
            }
            self.narrow(&mut ranges).is_ok()
        };

        let smaller = |&side: &u64| (side > 1).then(|| side - side.div_ceil(16));
        std::iter::successors(Some(size.isqrt()), smaller).find(is_allowed).unwrap_or(1)
    }

    /// Limits a length, and the numbers that equal it, like the `n` of `n == grid[i].length`.
    fn limit_with_ties(&self, room: &mut [u64], id: Id, most: u64) {
        if room[id] <= most {
            return;
        }

        room[id] = most;
        for equation in self.equations() {
            if let [first, second] = equation.nodes[..]
                && (first == id || second == id)
            {
                self.limit_with_ties(room, first + second - id, most);
            }
        }
    }
}
