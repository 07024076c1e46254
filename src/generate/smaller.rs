//! Searches for a smaller input that still fails. Small passes edit the best input so far; each edit
//! is repaired to meet the constraints, and tried only if it is simpler by one ordering.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Enumerator, InputSpace};
use crate::constraints::Id;
use crate::model::{Type, Value, tree};

/// Which generated input is meant. It is enough to make that input again.
#[derive(Debug, Clone, Copy)]
pub enum Origin {
    /// The input at this position of the enumeration, from 0.
    Enumerated(u64),
    Random {
        seed: u64,
        number: u64,
    },
}

/// What came of trying an input.
#[derive(Clone, Copy, PartialEq)]
pub enum TestResult {
    Fails,
    Passes,
    /// There is no time for more.
    Stop,
}

/// A pass gives up on a very long list after this many edits in a row that did not help.
const PATIENCE: usize = 1100;

struct Shrink<'a> {
    space: &'a InputSpace<'a>,
    /// With each string as a list of characters.
    best: Vec<Value>,
    cost: (usize, u128),
    test: &'a mut dyn FnMut(&[Value]) -> TestResult,
    is_stopped: bool,
}

impl InputSpace<'_> {
    /// Calls `test` on ever simpler inputs, all within the constraints. The last that fails is the simplest.
    pub fn shrink(&self, origin: Origin, test: &mut dyn FnMut(&[Value]) -> TestResult) {
        let input = match origin {
            Origin::Enumerated(position) => {
                let mut inputs = Enumerator::new(self);
                std::iter::from_fn(|| inputs.next_until(u64::MAX, true, &mut |_| ()))
                    .nth(position as usize)
            }
            Origin::Random { seed, number } => self.random(seed, number),
        };
        let Some(mut input) = input else { return };
        self.spell_out(&mut input);
        let mut shrink = Shrink {
            space: self,
            cost: self.cost(&mut input),
            best: input,
            test,
            is_stopped: false,
        };
        loop {
            let before = shrink.cost;
            shrink.cut_lists(true);
            shrink.prune_trees();
            shrink.cut_lists(false);
            // Smaller numbers can stand in the way of a shorter list, so lengths are settled first.
            if shrink.cost == before {
                shrink.flatten_runs();
                shrink.lower_numbers();
            }
            if shrink.cost == before || shrink.is_stopped {
                return;
            }
        }
    }

    /// Shows `see` every part of the input, each sequence before its items.
    fn visit(&self, input: &mut [Value], see: &mut dyn FnMut(Id, &mut Value)) {
        fn descend(
            space: &InputSpace,
            id: Id,
            value: &mut Value,
            see: &mut dyn FnMut(Id, &mut Value),
        ) {
            see(id, value);
            let node = &space.shape()[id];
            if let (Value::List(items), Some(item)) = (value, node.item) {
                for (at, value) in items.iter_mut().enumerate() {
                    descend(
                        space,
                        node.columns
                            .iter()
                            .find(|column| column.0 == at)
                            .map_or(item, |column| column.1),
                        value,
                        see,
                    );
                }
            }
        }
        self.shape()
            .params
            .iter()
            .zip(input)
            .for_each(|(&id, value)| descend(self, id, value, see));
    }

    /// Likewise for each number, with its position among them.
    fn visit_numbers(&self, input: &mut [Value], see: &mut dyn FnMut(usize, Id, &mut Value)) {
        let mut position = 0;
        self.visit(input, &mut |id, value| {
            if !matches!(value, Value::List(_) | Value::Null) {
                see(position, id, value);
                position += 1;
            }
        });
    }

    fn spell_out(&self, input: &mut [Value]) {
        self.visit(input, &mut |_, value| {
            if let Value::Str(text) = value {
                *value = Value::List(text.chars().map(Value::Char).collect());
            }
        });
    }

    fn join_up(&self, input: &mut [Value]) {
        self.visit(input, &mut |id, value| {
            if self.shape()[id].ty == Type::String {
                *value = Value::string(value.items());
            }
        });
    }

    /// Fewer items first; then numbers nearer their simplest, the positive before the negative.
    fn cost(&self, input: &mut [Value]) -> (usize, u128) {
        let (mut items, mut distance) = (0, 0_u128);
        let simplest: Vec<i128> = (0..self.bounds.len()).map(|id| self.simplest(id)).collect();
        self.visit(input, &mut |id, value| match value {
            Value::List(_) | Value::Null => items += usize::from(*value != Value::Null),
            _ => {
                let number = self.shape()[id].measure(value);
                (items, distance) = (
                    items + 1,
                    distance
                        .saturating_add(2 * number.abs_diff(simplest[id]) + u128::from(number < 0)),
                );
            }
        });
        (items, distance)
    }
}

impl Shrink<'_> {
    fn attempt(&mut self, edit: impl FnOnce(&mut Vec<Value>)) -> bool {
        if self.is_stopped {
            return false;
        }
        let mut input = self.best.clone();
        edit(&mut input);
        self.space.join_up(&mut input);
        let is_legal = self.space.repair(&mut input);
        let mut spelled = input.clone();
        self.space.spell_out(&mut spelled);
        let cost = self.space.cost(&mut spelled);
        let trial =
            if is_legal && cost < self.cost { (self.test)(&input) } else { TestResult::Passes };
        self.is_stopped = trial == TestResult::Stop;
        if trial == TestResult::Fails {
            (self.best, self.cost) = (spelled, cost);
        }
        trial == TestResult::Fails
    }

    /// Tries `edit` on runs of items that halve in length, from the end back. `length` is asked anew
    /// after each success.
    fn by_halves(
        &mut self,
        length: &dyn Fn(&mut Self) -> usize,
        most_misses: usize,
        edit: &dyn Fn(&mut Self, Range<usize>) -> bool,
    ) {
        let mut run = length(self);
        while run > 0 {
            let (mut end, mut misses) = (length(self), 0);
            while end > 0 && misses < most_misses && !self.is_stopped {
                let start = end.saturating_sub(run);
                misses = if edit(self, start..end) { 0 } else { misses + 1 };
                end = start.min(length(self));
            }
            run = if run > 4 { run.div_ceil(2) } else { run - 1 };
        }
    }

    /// Cuts runs out of lists: out of all whose lengths are tied at once, and out of single rows.
    fn cut_lists(&mut self, is_rough: bool) {
        let space = self.space;
        for group in space.tied_lengths() {
            let mut count = 0;
            space.visit(&mut self.best, &mut |id, _| count += usize::from(group.contains(&id)));
            let is_ragged =
                group.len() == 1 && count > 1 && !is_rough && !space.bounds[group[0]].is_point();
            for only in
                [None].into_iter().chain((0..count.min(PATIENCE)).map(Some).filter(|_| is_ragged))
            {
                let each = |input: &mut [Value], see: &mut dyn FnMut(Id, &mut Vec<Value>)| {
                    let mut number = 0;
                    space.visit(input, &mut |id, value| {
                        if let (Value::List(items), true) = (value, group.contains(&id)) {
                            only.is_none_or(|only| only == number).then(|| see(id, items));
                            number += 1;
                        }
                    });
                };
                let length = |this: &mut Self| {
                    let mut longest = 0;
                    each(&mut this.best, &mut |_, items| longest = items.len().max(longest));
                    longest
                };
                let most_misses = if is_rough || length(self) > PATIENCE { 4 } else { PATIENCE };
                self.by_halves(&length, most_misses, &|this, run| {
                    let cut = |keeps_sum| {
                        move |input: &mut Vec<Value>, run: &Range<usize>| {
                            each(input, &mut |id, items| cut(space, id, items, run, keeps_sum))
                        }
                    };
                    let has_numbers = group.iter().any(|&id| {
                        space.shape()[id].ty.item().is_some_and(|item| matches!(item, Type::Int(_)))
                    });
                    this.attempt(|input| cut(false)(input, &run))
                        || has_numbers && !is_rough && this.attempt(|input| cut(true)(input, &run))
                });
            }
        }
    }

    /// Takes subtrees away, and lets children take their parents' places.
    fn prune_trees(&mut self) {
        let (space, mut count) = (self.space, 0);
        let each = |input: &mut [Value], see: &mut dyn FnMut(usize, &mut Vec<Value>)| {
            let mut number = 0;
            space.visit(input, &mut |id, value| {
                if let (Value::List(slots), Type::Tree) = (value, &space.shape()[id].ty) {
                    see(number, slots);
                    number += 1;
                }
            });
        };
        each(&mut self.best, &mut |_, _| count += 1);
        for only in 0..count {
            let edit = |this: &mut Self, change: &dyn Fn(&[Value]) -> Option<Vec<Value>>| {
                this.attempt(|input| {
                    each(input, &mut |number, slots| {
                        (number == only)
                            .then(|| change(slots))
                            .flatten()
                            .into_iter()
                            .for_each(|new| *slots = new)
                    })
                })
            };
            let length = |this: &mut Self| {
                let mut length = 0;
                each(&mut this.best, &mut |number, slots| {
                    length += if number == only { slots.len() } else { 0 }
                });
                length
            };
            // Any start of a tree's slots is a tree.
            self.by_halves(&length, 1, &|this, run| {
                edit(this, &|slots| {
                    Some(tree::replace(&slots[..run.start.min(slots.len())], usize::MAX, None))
                })
            });
            let (mut at, mut misses) = (0, 0);
            while at < length(self) && misses < PATIENCE && !self.is_stopped {
                let heir = |side: Option<usize>| {
                    move |slots: &[Value]| {
                        let heir = side.map_or(Some(None), |side| {
                            tree::children(slots).get(at)?[side].map(Some)
                        })?;
                        Some(tree::replace(slots, at, heir))
                    }
                };
                let helped =
                    [None, Some(0), Some(1)].into_iter().any(|side| edit(self, &heir(side)));
                (at, misses) = if helped { (at, 0) } else { (at + 1, misses + 1) };
            }
        }
    }

    fn numbers(&mut self) -> Vec<(Id, i128)> {
        let (space, mut numbers) = (self.space, Vec::new());
        space.visit_numbers(&mut self.best, &mut |_, id, value| {
            numbers.push((id, space.shape()[id].measure(value)))
        });
        numbers
    }

    /// Changes the numbers for which `change` gives a new value, to the nearest that is allowed.
    fn change(&mut self, change: &dyn Fn(usize, Id, i128) -> Option<i128>) -> bool {
        let space = self.space;
        self.attempt(|input| {
            space.visit_numbers(input, &mut |position, id, value| {
                let node = &space.shape()[id];
                if let Some(number) = change(position, id, node.measure(value)) {
                    *value = node.value(space.nearest(id, number));
                }
            });
        })
    }

    /// Sets whole runs of numbers to their simplest, or to simplest values that all differ.
    fn flatten_runs(&mut self) {
        let space = self.space;
        self.by_halves(&|this| this.numbers().len(), 32, &|this, run| {
            this.change(&|position, id, _| run.contains(&position).then(|| space.simplest(id)))
                || run.len() > 1
                    && this.change(&|position, id, _| {
                        run.contains(&position)
                            .then(|| space.simplest(id) + (position - run.start) as i128)
                    })
        });
    }

    /// Moves numbers towards their simplest: equal ones together, then each alone, then in pairs.
    fn lower_numbers(&mut self) {
        let mut equal: BTreeMap<i128, Vec<usize>> = BTreeMap::new();
        let numbers = self.numbers();
        numbers
            .iter()
            .enumerate()
            .for_each(|(position, &(_, number))| equal.entry(number).or_default().push(position));
        let open: Vec<usize> = (0..numbers.len())
            .filter(|&at| numbers[at].1 != self.space.simplest(numbers[at].0))
            .take(PATIENCE)
            .collect();
        let pairs = open
            .iter()
            .flat_map(|&a| open.iter().filter(move |&&b| a < b).map(move |&b| vec![a, b]))
            .filter(|_| open.len() <= 8);
        let together = equal.into_values().filter(|group| group.len() > 1).take(PATIENCE);
        for group in together.chain(open.iter().map(|&at| vec![at])).chain(pairs) {
            let (space, numbers) = (self.space, self.numbers());
            let Some(&(id, number)) = numbers.get(group[0]).filter(|_| !self.is_stopped) else {
                return;
            };
            let is_in = |position: usize| group.binary_search(&position).is_ok();
            if number < 0 && self.change(&|position, _, number| is_in(position).then_some(-number))
            {
                continue;
            }
            let towards = |this: &mut Self, step: i128| {
                this.change(&|position, id, number| {
                    is_in(position)
                        .then(|| number - (number - space.simplest(id)).clamp(-step, step))
                })
            };
            let distance = (number - space.simplest(id)).abs();
            // The whole way, or nearly, is the commonest outcome; after that, the longest step that works.
            if (0..3.min(distance)).any(|short| towards(self, distance - short)) {
                continue;
            }
            for bit in (0..128 - distance.leading_zeros()).rev() {
                towards(self, 1 << bit);
            }
        }
    }
}

/// Removes a run from a list. With `keeps_sum`, the other items take up its total as far as they can.
fn cut(space: &InputSpace, id: Id, items: &mut Vec<Value>, run: &Range<usize>, keeps_sum: bool) {
    let end = run.end.min(items.len());
    let number = |value: &Value| if let Value::Int(number) = value { *number } else { 0 };
    let mut owed = items
        .drain(end.saturating_sub(run.len())..end)
        .map(|value| number(&value))
        .fold(0, i128::saturating_add);
    let Some(item) = space.shape()[id].item.filter(|_| keeps_sum) else { return };
    for value in items {
        if let Value::Int(old) = *value {
            let new = space.nearest(item, old.saturating_add(owed));
            (*value, owed) = (Value::Int(new), owed.saturating_sub(new - old));
        }
    }
}
