//! The passes that leave a record with fewer spans.

use std::ops::Range;

use super::search::{MOST_CANDIDATES, MOST_MISSES, Shrinking};
use crate::constraints::Id;
use crate::generate::record::Record;
use crate::generate::space::InputSpace;
use crate::model::Type;

/// A quick pass goes on to shorter runs after this many in a row that could not be deleted.
pub(super) const QUICK_MISSES: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effort {
    /// Gets most of a long input out of the way in few tests.
    Quick,
    Thorough,
}

/// The sequences from which the same positions are deleted.
#[derive(Clone, Copy)]
pub(super) enum Deletable<'a> {
    /// Every sequence of these nodes.
    All(&'a [Id]),
    /// One of a node's sequences, by its position among them.
    Row { node: Id, position: usize },
}

impl Deletable<'_> {
    fn sequences(self, record: &Record) -> Vec<usize> {
        match self {
            Self::All(nodes) => {
                record.positions(|span| span.is_sequence && nodes.contains(&span.node))
            }
            Self::Row { node, position } => {
                let rows = Deletable::All(&[node]).sequences(record);
                rows.get(position).copied().into_iter().collect()
            }
        }
    }

    pub fn greatest_length(self, record: &Record) -> usize {
        let length = |sequence: usize| record.items(sequence).len();
        self.sequences(record).into_iter().map(length).max().unwrap_or(0)
    }
}

impl Shrinking<'_> {
    /// Deletes runs of items: from all sequences whose lengths are tied at once, and from single rows.
    pub fn delete_items(&mut self, effort: Effort) {
        for group in tied_sequences(self.space) {
            for target in self.targets(&group, effort) {
                self.delete_runs(target, effort);
            }
        }
    }

    /// The ways to delete from a group of tied sequences.
    pub fn targets<'g>(&self, group: &'g [Id], effort: Effort) -> Vec<Deletable<'g>> {
        let mut targets = vec![Deletable::All(group)];
        let rows = Deletable::All(group).sequences(&self.best).len();
        if let [node] = *group
            && effort == Effort::Thorough
            && rows > 1
            && has_own_length(self.space, node)
        {
            targets.extend(
                (0..rows.min(MOST_CANDIDATES)).map(|position| Deletable::Row { node, position }),
            );
        }
        targets
    }

    fn delete_runs(&mut self, target: Deletable, effort: Effort) {
        let space = self.space;
        let length = |record: &Record| target.greatest_length(record);
        let is_quick = effort == Effort::Quick || length(&self.best) > MOST_CANDIDATES;
        let most_misses = if is_quick { QUICK_MISSES } else { MOST_MISSES };

        self.attempt_runs(length, most_misses, |search, run| {
            if search.attempt(|record| delete_run(record, target, &run)) {
                return true;
            }
            // A failure that needs a large sum can survive if the other items make up for the run.
            effort == Effort::Thorough
                && search.attempt(|record| {
                    for sequence in target.sequences(record) {
                        add_run_to_others(space, record, sequence, &run);
                    }
                    delete_run(record, target, &run);
                })
        });
    }

    /// Deletes one of a class's calls while a number of its constructor's falls by one. A cache can do
    /// with a call less only once it holds less.
    pub fn delete_calls_with_room(&mut self) {
        let space = self.space;
        let Some(calls) = space.shape().calls else { return };
        let Some(lists) = tied_sequences(space).into_iter().find(|group| group.contains(&calls))
        else {
            return;
        };
        let target = Deletable::All(&lists);

        for number in
            self.best.positions(|span| !span.is_sequence && space.shape()[span.node].is_global())
        {
            self.attempt_runs(
                |record| target.greatest_length(record),
                MOST_MISSES,
                |search, run| {
                    search.attempt(|record| {
                        record.set_number(number, record[number].number - run.len() as i128);
                        delete_run(record, target, &run);
                    })
                },
            );
        }
    }

    /// Lets items that lie within another item take its place.
    pub fn hoist_items(&mut self) {
        let mut outer = 0;
        let mut misses = 0;
        while outer < self.best.spans().len() && misses < MOST_MISSES && !self.is_stopped() {
            let is_nested = |&inner: &usize| self.best[inner].node == self.best[outer].node;
            let nested: Vec<usize> = self.best.children(outer).filter(is_nested).collect();

            if nested.iter().any(|&inner| self.attempt(|record| record.hoist(inner, outer))) {
                misses = 0;
            } else {
                misses += usize::from(!nested.is_empty());
                outer += 1;
            }
        }
    }
}

pub(super) fn delete_run(record: &mut Record, target: Deletable, run: &Range<usize>) {
    let mut deleted = Vec::new();
    for sequence in target.sequences(record) {
        let items = record.items(sequence);
        deleted.extend_from_slice(&items[within(run, items.len())]);
    }
    record.delete(&deleted);
}

/// Adds the total of a run of integers to the sequence's other items, as far as their bounds allow.
fn add_run_to_others(space: &InputSpace, record: &mut Record, sequence: usize, run: &Range<usize>) {
    if !matches!(space.shape()[record[sequence].node].ty.item(), Some(Type::Int(_))) {
        return;
    }

    let mut items = record.items(sequence);
    let run = items.drain(within(run, items.len()));
    let mut rest = run.map(|item| record[item].number).fold(0, i128::saturating_add);
    for item in items {
        let old = record[item].number;
        let new = space.nearest(record[item].node, old.saturating_add(rest));
        record.set_number(item, new);
        rest = rest.saturating_sub(new - old);
    }
}

/// A run that passes the end of a sequence is moved back, so that tied sequences lose equally many.
fn within(run: &Range<usize>, length: usize) -> Range<usize> {
    let end = run.end.min(length);
    end.saturating_sub(run.len())..end
}

/// The nodes that are sequences, grouped so that equations tie no lengths between two groups.
pub(super) fn tied_sequences(space: &InputSpace) -> Vec<Vec<Id>> {
    let mut groups: Vec<Vec<Id>> = space.ids().map(|id| vec![id]).collect();
    for equation in space.equations() {
        let is_tied = |group: &mut Vec<Id>| group.iter().any(|id| equation.nodes.contains(id));
        let merged = groups.extract_if(.., is_tied).flatten().collect();
        groups.push(merged);
    }

    for group in &mut groups {
        group.retain(|&id| space.is_sequence(id));
    }
    groups.retain(|group| !group.is_empty());
    groups
}

/// Whether one of a node's sequences can get shorter while the others stay as they are.
fn has_own_length(space: &InputSpace, node: Id) -> bool {
    let mut equations = space.equations().filter(|equation| equation.nodes.contains(&node));
    let is_tied = equations.any(|equation| space.count_and_row(equation).is_none());
    !is_tied && !space.bounds[node].is_point()
}
