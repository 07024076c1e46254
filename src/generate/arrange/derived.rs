//! Makes the facts about a derived number hold: by moving a parameter that it is compared with, as the
//! `k` of `k <= sum(nums)`, or else by changing the values that it is worked out from.

use std::collections::HashMap;

use super::{replace, set_cells};
use crate::constraints::derived::Derived;
use crate::constraints::link::sorted;
use crate::constraints::{Id, Range, Relation, Set};
use crate::generate::builder::InputBuilder;
use crate::generate::chooser::Chooser;
use crate::model::{Type, Value};

/// Changing the values for one number can spoil another, so it is all done this often.
const ROUNDS: usize = 3;
/// How far from the nearest allowed number one is looked for that meets a relation like `!=`.
const NEARBY: [i128; 7] = [0, 1, -1, 2, -2, 3, -3];

impl<'a, C: Chooser> InputBuilder<'a, C> {
    pub(super) fn fit_derived_numbers(&mut self) {
        let space = self.space;
        for _ in 0..ROUNDS {
            let mut has_changed = false;
            for (id, node) in space.shape().nodes.iter().enumerate() {
                if let Some(derived) = &node.derived {
                    has_changed |= self.fit(id, derived);
                }
            }
            if !has_changed {
                return;
            }
        }
    }

    /// Says whether anything had to be done.
    fn fit(&mut self, id: Id, derived: &Derived) -> bool {
        let mut numbers = self.ranges.clone();
        for (id, node) in self.space.shape().nodes.iter().enumerate() {
            if let Some(derived) = &node.derived {
                numbers[id] =
                    self.view().derive(derived, &self.ranges).map_or(Range::ALL, Range::point);
            }
        }

        let present = numbers[id].low;
        if !numbers[id].is_point() || self.nearest_legal(id, present, &numbers) == Some(present) {
            return false;
        }

        let is_in_bounds =
            self.space.domains[id].set.contains(present) && self.space.bounds[id].contains(present);
        if !(is_in_bounds && self.move_partner(id, &numbers))
            && let Some(wanted) = self.nearest_legal(id, present, &numbers)
        {
            self.steer(derived, present, wanted);
        }
        true
    }

    /// The relations that speak of a node and of nothing but globals.
    fn relations_of(&self, id: Id) -> impl Iterator<Item = &'a Relation> + use<'a, C> {
        let space = self.space;
        let is_global = move |&id: &Id| space.shape()[id].is_global();
        let own = space
            .dependencies
            .iter()
            .filter(move |it| it.nodes.contains(&id) && it.nodes.iter().all(is_global));
        own.map(|dependency| &dependency.relation)
    }

    /// What is open to a node while the other globals have these `numbers`.
    fn open_range(&self, id: Id, numbers: &[Range]) -> Range {
        let mut numbers = numbers.to_vec();
        numbers[id] = self.space.bounds[id];
        for relation in self.relations_of(id) {
            numbers[id] = relation.narrowed(id, &numbers, &[]);
        }
        numbers[id]
    }

    fn nearest_legal(&self, id: Id, present: i128, numbers: &[Range]) -> Option<i128> {
        let range = self.open_range(id, numbers);
        let mut numbers = numbers.to_vec();
        let set = &self.space.domains[id].set;
        NEARBY.into_iter().filter_map(|step| set.nearest(range, present.saturating_add(step))).find(
            |&number| {
                numbers[id] = Range::point(number);
                self.relations_of(id).all(|relation| relation.may_hold(&numbers, &[]))
            },
        )
    }

    /// Chooses anew a parameter that is compared with this number, and on which no item depends.
    fn move_partner(&mut self, id: Id, numbers: &[Range]) -> bool {
        let space = self.space;
        let is_free = |&partner: &Id| {
            let node = &space.shape()[partner];
            let mut dependencies =
                space.dependencies.iter().filter(|it| it.nodes.contains(&partner));
            node.is_parameter()
                && matches!(node.ty, Type::Int(_))
                && !space.is_count[partner]
                && dependencies
                    .all(|it| it.nodes.iter().all(|&other| space.shape()[other].is_global()))
        };
        let broken = self.relations_of(id).filter(|relation| !relation.may_hold(numbers, &[]));
        let Some(partner) = broken.flat_map(Relation::nodes).find(is_free) else { return false };

        let (set, range) = (&space.domains[partner].set, self.open_range(partner, numbers));
        let chosen = (set.count(range) > 0).then(|| self.chooser.number(partner, set, range, 0));
        let Some(number) = chosen.flatten() else { return false };

        self.ranges[partner] = Range::point(number);
        self.rewrite(partner, vec![Value::Int(number)]);
        true
    }

    fn steer(&mut self, derived: &Derived, present: i128, wanted: i128) {
        let id = derived.source();
        let count = wanted.max(0) as usize;
        match derived {
            Derived::Depth(_) => {
                self.edit_each(id, |builder, _, slots| builder.flatten_tree(id, slots, count))
            }
            Derived::Words(_) => {
                self.edit_each(id, |builder, _, text| builder.set_word_count(id, text, count))
            }
            Derived::Cell(_, indices) => {
                self.set_cell(id, self.view().position(indices, &self.ranges), wanted)
            }
            Derived::Numeral(_) => {}
            _ => {
                let mut values = self.view().values(id);
                self.change_values(derived, &mut values, present, wanted);
                self.rewrite(id, values);
            }
        }
    }

    fn set_cell(&mut self, param: Id, position: Option<Vec<usize>>, number: i128) {
        let shape = self.space.shape();
        if let Some((field, position)) = shape[param].param.zip(position) {
            let steps: Vec<Option<usize>> = position.into_iter().map(Some).collect();
            let value = shape[shape.leaf(param)].value(number);
            replace(&mut self.input[field], &steps, &mut std::iter::once(value));
        }
    }

    fn change_values(
        &mut self,
        derived: &Derived,
        values: &mut [Value],
        present: i128,
        wanted: i128,
    ) {
        let id = derived.source();
        let order = self.any_order(values.len());
        match derived {
            Derived::Sum(_) => self.add_to_sum(id, values, &order, wanted.saturating_sub(present)),
            Derived::Largest(_) | Derived::Smallest(_) => {
                let is_largest = matches!(derived, Derived::Largest(_));
                for value in values.iter_mut() {
                    if let Value::Int(number) = value
                        && (*number == present || (*number > wanted) == is_largest)
                    {
                        *number = wanted;
                    }
                }
            }
            Derived::Count(_, set) => self.change_count(id, set, values, &order, wanted - present),
            Derived::Distinct(_) => self.change_variety(id, values, wanted as usize),
            _ => make_common(values, &order, wanted as usize),
        }
    }

    /// Each value takes an even share of what is left, as far as it can, and the last ones the rest.
    fn add_to_sum(&self, id: Id, values: &mut [Value], order: &[usize], mut more: i128) {
        let range = self.ranges[id];
        let shares = order.iter().zip((1..=order.len() as i128).rev());
        for (&at, sharers) in shares.chain(order.iter().map(|at| (at, 1))) {
            let old = self.space.shape()[id].measure(&values[at]);
            let new =
                old.saturating_add(more / sharers).clamp(range.low, range.high.max(range.low));
            match &mut values[at] {
                Value::Int(number) => *number = new,
                // The terms are lengths, which can only be cut.
                row if new <= old => set_cells(row, row.cells()[..new as usize].to_vec()),
                _ => continue,
            }
            more -= new - old;
        }
    }

    fn change_count(
        &self,
        id: Id,
        counted: &Set,
        values: &mut [Value],
        order: &[usize],
        more: i128,
    ) {
        const MOST_REPLACEMENTS: usize = 256;
        let is_counted = |value: &Value| counted.contains(self.space.shape()[id].measure(value));
        let is_wanted = |value: &Value| is_counted(value) == (more > 0);

        let least_counted =
            counted.nearest(self.ranges[id], 0).map(|number| self.space.shape()[id].value(number));
        let allowed = self.allowed_values(id).take(MOST_REPLACEMENTS).chain(least_counted);
        let replacements: Vec<Value> = allowed.filter(is_wanted).collect();

        let open: Vec<usize> =
            order.iter().copied().filter(|&at| !is_wanted(&values[at])).collect();
        for (at, value) in
            open.into_iter().take(more.unsigned_abs() as usize).zip(replacements.iter().cycle())
        {
            values[at] = value.clone();
        }
    }

    /// Turns surplus values into earlier ones, or repeats into new ones.
    fn change_variety(&self, id: Id, values: &mut [Value], wanted: usize) {
        let mut kept: Vec<Value> = Vec::new();
        let mut seen = HashMap::new();
        let mut repeats = Vec::new();
        for (at, value) in values.iter_mut().enumerate() {
            let count = seen.len();
            let rank = *seen.entry(value.to_string()).or_insert(count);
            if rank == kept.len() && rank < wanted {
                kept.push(value.clone());
            } else if !kept.is_empty() {
                *value = kept[rank % kept.len()].clone();
                repeats.push(at);
            }
        }

        if !self.space.is_sequence(id) {
            let new =
                self.allowed_values(id).filter(|value| !seen.contains_key(&value.to_string()));
            repeats
                .into_iter()
                .take(wanted - kept.len())
                .zip(new)
                .for_each(|(at, value)| values[at] = value);
        }
    }
}

/// Repeats the commonest value until it occurs so often.
fn make_common(values: &mut [Value], order: &[usize], wanted: usize) {
    let all = sorted(values.to_vec());
    let Some(commonest) = all.chunk_by(|a, b| a == b).max_by_key(|run| run.len()) else { return };

    let others: Vec<usize> =
        order.iter().copied().filter(|&at| values[at] != commonest[0]).collect();
    for at in others.into_iter().take(wanted.saturating_sub(commonest.len())) {
        values[at] = commonest[0].clone();
    }
}
