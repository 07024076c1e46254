//! Rearranges an input that has been drawn item by item, so that it meets the facts about whole
//! sequences, like "is a palindrome", and about several parts, like "target is in nums".
//!
//! What already meets its fact is left as it is, so a replay gives back the input that was recorded.
//! An enumeration rearranges nothing, since many choices would lead to one input. Nothing here has to
//! succeed: the check of the finished input has the last word.

mod calls;
mod derived;
mod grids;
mod links;
mod lists;
mod runs;
mod text;
mod trees;
mod vertices;

use super::builder::InputBuilder;
use super::chooser::{Chooser, Strategy};
use crate::constraints::property::Property;
use crate::constraints::{Fact, Id, InputView};
use crate::model::Value;

impl<C: Chooser> InputBuilder<'_, C> {
    pub(super) fn arrange(&mut self) {
        if C::STRATEGY == Strategy::Enumerating || !self.space.needs_check {
            return;
        }

        for fact in &self.space.arrangements {
            match *fact {
                Fact::Has(id, property) => self.give_property(id, property),
                Fact::Link(link) => self.make_link(link),
                _ => {}
            }
        }
        self.arrange_calls();
        self.fit_derived_numbers();
    }

    fn give_property(&mut self, id: Id, property: Property) {
        self.edit_each(id, |builder, value, items| {
            if !property.holds(value) {
                builder.reshape(id, property, items);
            }
        });
    }

    fn reshape(&mut self, id: Id, property: Property, items: &mut Vec<Value>) {
        match property {
            Property::Palindrome => lists::mirror(items),
            Property::Rotated(op) => self.rotate_sorted(items, op),
            Property::Mountain => self.raise_mountain(id, items),
            Property::Occurrences(occurrences) => self.repeat_values(id, items, occurrences),
            Property::Holds(code, times) => self.set_times(id, items, code, times),
            Property::LongestRun(most, code) => self.break_runs(id, items, most, code),
            Property::LoneExtreme(side) => self.single_out(id, items, side),
            Property::Products(stretches, most) => runs::tame_products(items, stretches, most),

            Property::Balanced(brackets) => self.balance(id, items, brackets),
            Property::NoOuterSpaces => self.fill_outer_spaces(id, items),
            Property::NoDoubleSpaces => self.fill_double_spaces(id, items),
            Property::LongestWord(most) => text::split_long_words(items, most),
            Property::Numeral(range) => text::bring_into_range(items, range),
            Property::Clock(_) => text::make_time(items),
            Property::Written(notation) => text::write_in(items, notation),

            Property::Symmetric => grids::mirror(items),
            Property::OrderedColumns(op) => Self::sort_columns(items, op),
            Property::RowsFollow(columns, op) => self.chain_rows(id, items, columns, op),
            Property::Disjoint => self.part_intervals(id, items),
            Property::RowsContinue => self.sort_cells(id, items),
            Property::UnequalNeighbours => self.part_neighbours(id, items),
            Property::EqualSums => self.level_sums(id, items),
            Property::Islands(count) => self.set_islands(id, items, count),

            Property::Complete => self.reshape_tree(id, items, |_, _| true),
            Property::Full => self.fill_tree(id, items),

            Property::Parents(parents) => self.connect_parents(id, items, parents),
            Property::Adjacency(property) => self.mend_adjacency(items, property),
            Property::Mutual => vertices::add_reverse_arcs(items),
        }
    }

    fn view(&self) -> InputView<'_> {
        InputView { shape: self.space.shape(), input: &self.input }
    }

    /// Lets `edit` change the items, or the characters, of each of a sequence's values.
    fn edit_each(&mut self, id: Id, mut edit: impl FnMut(&mut Self, &Value, &mut Vec<Value>)) {
        let mut values = self.view().values(id);
        for value in &mut values {
            let mut items = value.cells().into_owned();
            edit(self, value, &mut items);
            set_cells(value, items);
        }
        self.rewrite(id, values);
    }

    /// Replaces all of a node's values, in the order of [`InputView::values`].
    fn rewrite(&mut self, id: Id, values: Vec<Value>) {
        let node = &self.space.shape()[id];
        if let Some(param) = node.param {
            replace(&mut self.input[param], &node.steps, &mut values.into_iter());
        }
    }

    /// A number below `count`: any in a draw, and otherwise the nearest to `kept`.
    fn pick(&mut self, count: usize, kept: usize) -> usize {
        if C::STRATEGY == Strategy::Drawing {
            self.chooser.index(count)
        } else {
            kept.min(count - 1)
        }
    }

    /// The positions below `count`: shuffled in a draw, and otherwise in order.
    fn any_order(&mut self, count: usize) -> Vec<usize> {
        let mut positions: Vec<usize> = (0..count).collect();
        if C::STRATEGY == Strategy::Drawing {
            self.shuffle(&mut positions);
        }
        positions
    }

    /// The values that a node may have in this input, from the least.
    fn allowed_values(&self, id: Id) -> impl Iterator<Item = Value> {
        let (set, range) = (&self.space.domains[id].set, self.ranges[id]);
        (0..set.count(range)).map(move |rank| self.space.shape()[id].value(set.nth(range, rank)))
    }
}

fn set_cells(sequence: &mut Value, cells: Vec<Value>) {
    *sequence =
        if matches!(sequence, Value::Str(_)) { Value::string(&cells) } else { Value::List(cells) };
}

/// Gives each place that `steps` lead to the next of the `new` values.
fn replace(value: &mut Value, steps: &[Option<usize>], new: &mut impl Iterator<Item = Value>) {
    let Some((step, rest)) = steps.split_first() else {
        if *value != Value::Null {
            *value = new.next().unwrap_or_default();
        }
        return;
    };

    let mut replace_in = |items: &mut [Value]| {
        for (at, item) in items.iter_mut().enumerate() {
            if step.is_none_or(|only| only == at) {
                replace(item, rest, new);
            }
        }
    };
    match value {
        Value::List(items) => replace_in(items),
        Value::Str(_) => {
            let mut characters = value.cells().into_owned();
            replace_in(&mut characters);
            set_cells(value, characters);
        }
        _ => {}
    }
}
