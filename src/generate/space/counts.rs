//! Which numbers count things. They set the size of an input, so they are drawn first, and small
//! at first.

use super::{Dependency, InputSpace};
use crate::constraints::Id;

impl InputSpace<'_> {
    pub(super) fn find_counts(&mut self) {
        let shape = self.shape();
        let is_size = |id: Id| {
            self.is_sequence(id)
                || shape[id].is_name()
                || self.counts_vertices(id)
                || self.test_case_count() == Some(id)
        };
        let mut is_count: Vec<bool> = self.ids().map(is_size).collect();

        for equation in self.equations() {
            if equation.nodes.iter().any(|&id| is_count[id]) {
                for &id in &equation.nodes {
                    is_count[id] |= shape[id].is_global() && shape[id].derived.is_none();
                }
            }
            if let Some((count, _)) = self.count_and_row(equation) {
                is_count[count] = true;
            }
        }
        self.is_count = is_count;
    }

    /// Sizes come first, so that other numbers do not limit them. Names come last among the sizes,
    /// since their definitions have mostly settled them by then.
    pub(super) fn order_globals(&mut self) {
        let shape = self.shape();
        let mut globals: Vec<Id> =
            self.ids().filter(|&id| shape[id].is_global() && self.is_drawn(id)).collect();
        globals.sort_by_key(|&id| (!self.is_count[id], shape[id].is_name()));
        self.globals = globals;
    }

    /// For an equation that gives each row a length of its own, as `K_i A_{i,1} ... A_{i,K_i}` does:
    /// the item that is the count, and the row.
    pub(in crate::generate) fn count_and_row(&self, equation: &Dependency) -> Option<(Id, Id)> {
        let shape = self.shape();
        let [first, second] = equation.nodes[..] else { return None };
        let (count, row) = if self.is_sequence(first) { (second, first) } else { (first, second) };

        let is_pair = shape[row].depth() > 0
            && shape[row].depth() == shape[count].depth()
            && shape[row].param != shape[count].param
            && self.is_sequence(row)
            && !self.is_sequence(count);
        is_pair.then_some((count, row))
    }
}
