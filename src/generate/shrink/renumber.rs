//! The pass for inputs in which numbers point at things: a query's `l` and `r` at items, or an
//! edge's ends at vertices. When a thing goes, the numbers that point past it move down.

use std::collections::BTreeMap;

use super::delete::QUICK_MISSES;
use super::search::{MOST_MISSES, Shrinking};
use crate::constraints::{Expr, Id, Op};
use crate::generate::record::Record;
use crate::generate::space::InputSpace;
use crate::model::Type;

/// Up to this many things, every run of them is tried.
const MOST_FOR_EVERY_RUN: usize = 64;

/// Things that are known by consecutive labels, and what speaks of them.
pub(super) struct Labelled {
    /// The parameter or the name that says how many there are, or the list of them.
    size: Id,
    first_label: i128,
    /// The nodes whose numbers are labels.
    pointers: Vec<Id>,
    /// The lists that have an item for each label, with the label of their first item.
    pub lists: Vec<(Id, i128)>,
}

impl Shrinking<'_> {
    /// Deletes runs of things. What pointed at one of them then points at the thing before.
    pub fn delete_positions(&mut self) {
        let space = self.space;
        for things in space.globals.iter().filter_map(|&size| Labelled::by(space, size)) {
            let count = |record: &Record| things.count(record);
            let most_misses = most_misses(count(&self.best));

            self.attempt_runs(count, most_misses, |search, run| {
                let label = |position: usize| things.first_label + position as i128;
                let gone = run.clone().map(|position| (label(position), label(run.start) - 1));
                search.attempt(|record| things.delete(record, &gone.collect()))
            });
        }
    }
}

pub(super) fn most_misses(things: usize) -> usize {
    if things <= MOST_FOR_EVERY_RUN { MOST_MISSES } else { QUICK_MISSES }
}

impl Labelled {
    /// `None` unless `size` is a count that bounds some other numbers, as in `1 <= l <= r <= N`.
    pub fn by(space: &InputSpace, size: Id) -> Option<Self> {
        let shape = space.shape();
        if !space.is_count[size] || space.is_sequence(size) && shape.is_format {
            return None;
        }

        let pointers = numbers_below(space, size);
        let first_label = pointers.iter().map(|&id| space.bounds[id].low).min()?.clamp(0, 1);

        let mut lists = Vec::from_iter(space.is_sequence(size).then_some((size, first_label)));
        for equation in space.equations().filter(|equation| equation.nodes.contains(&size)) {
            for &list in equation.nodes.iter().filter(|&&id| space.is_sequence(id) && id != size) {
                lists.push((list, shape[list].first_index.unwrap_or(first_label)));
            }
        }
        Some(Self { size, first_label, pointers, lists })
    }

    fn count(&self, record: &Record) -> usize {
        let span_of = |node: Id| record.spans().iter().position(|span| span.node == node);
        match span_of(self.size).or_else(|| span_of(self.lists.first()?.0)) {
            Some(span) if record[span].is_sequence => record.items(span).len(),
            Some(span) => usize::try_from(record[span].number).unwrap_or(0),
            None => 0,
        }
    }

    /// Deletes the things whose labels are the keys. Each has the label that takes its place.
    pub fn delete(&self, record: &mut Record, gone: &BTreeMap<i128, i128>) {
        let gone_labels: Vec<i128> = gone.keys().copied().collect();
        for span in record.numbers() {
            let (node, number) = (record[span].node, record[span].number);
            if node == self.size {
                record.set_number(span, number - gone.len() as i128);
            } else if self.pointers.contains(&node) {
                let label = gone.get(&number).copied().unwrap_or(number);
                let gone_below = gone_labels.partition_point(|&other| other < label);
                record.set_number(span, label - gone_below as i128);
            }
        }

        let mut deleted = Vec::new();
        for &(list, first_label) in &self.lists {
            for sequence in record.positions(|span| span.is_sequence && span.node == list) {
                let labelled = record.items(sequence).into_iter().zip(first_label..);
                deleted.extend(labelled.filter_map(|(item, label)| gone.get(&label).map(|_| item)));
            }
        }
        record.delete(&deleted);
    }
}

/// The integers, other than counts, that a chain of comparisons holds below `size`.
fn numbers_below(space: &InputSpace, size: Id) -> Vec<Id> {
    let mut below = vec![size];
    let mut visited = 0;
    while let Some(&upper) = below.get(visited) {
        for dependency in &space.dependencies {
            let relation = &dependency.relation;
            let (lower, bound) = match relation.op {
                Op::Less | Op::AtMost => (&relation.left, &relation.right),
                Op::Greater | Op::AtLeast => (&relation.right, &relation.left),
                Op::Equal | Op::Unequal => continue,
            };

            // In `p_i < i` the bound is a position in a list of that size.
            let mut is_position = false;
            bound.visit(&mut |part| is_position |= matches!(part, Expr::Index(_)));
            let list_has_size = |item: Id| {
                let count =
                    space.shape()[item].parent.and_then(|list| space.shape()[list].count.as_ref());
                count.is_some_and(|count| count.nodes() == [size])
            };

            if let Some(id) = lower.as_node()
                && (bound.nodes() == [upper] || is_position && list_has_size(id))
                && matches!(space.shape()[id].ty, Type::Int(_))
                && !space.is_count[id]
                && !below.contains(&id)
            {
                below.push(id);
                // A bound on `edges[i][j]` is one on each column.
                let list = space.shape()[id].parent.map(|list| &space.shape()[list]);
                let columns =
                    list.filter(|list| list.item == Some(id)).map_or(&[][..], |list| &list.columns);
                below.extend(columns.iter().map(|&(_, column)| column));
            }
        }
        visited += 1;
    }
    below.split_off(1)
}
