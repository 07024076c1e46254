//! Binary trees that are complete, full, or no deeper than a bound.

use std::collections::VecDeque;

use crate::constraints::{Id, Op};
use crate::generate::builder::InputBuilder;
use crate::generate::chooser::Chooser;
use crate::generate::space::Structure;
use crate::model::{Value, tree};

/// A slot that is about to be filled or left empty.
#[derive(Clone, Copy)]
pub struct Slot {
    depth: usize,
    is_right: bool,
    /// Whether the slot before it was filled.
    follows_node: bool,
    /// Whether the same slot was filled before the tree was reshaped.
    was_filled: bool,
}

impl<C: Chooser> InputBuilder<'_, C> {
    pub(super) fn fill_tree(&mut self, id: Id, slots: &mut Vec<Value>) {
        self.reshape_tree(id, slots, |slot, room| {
            if slot.is_right { slot.follows_node } else { slot.was_filled || room < 2 }
        });
    }

    /// Keeps the shape as far as the nodes then fit within so many levels.
    pub(super) fn flatten_tree(&mut self, id: Id, slots: &mut Vec<Value>, levels: usize) {
        let mut nodes_left = slots.iter().filter(|slot| **slot != Value::Null).count();
        let capacity = |depth: usize| (1_u128 << (levels + 1).saturating_sub(depth).min(64)) - 1;

        // How many nodes could still go into the undecided slots, and below them.
        let mut room = capacity(1);
        self.reshape_tree(id, slots, |slot, _| {
            let room_without = room.saturating_sub(capacity(slot.depth));
            let is_filled =
                slot.depth <= levels && (slot.was_filled || room_without < nodes_left as u128);
            room = room_without + if is_filled { 2 * capacity(slot.depth + 1) } else { 0 };
            nodes_left -= usize::from(is_filled);
            is_filled
        });
    }

    /// Lays the same values out anew, in level order. `is_filled` is asked about each slot, and is told
    /// how many undecided ones come after it.
    pub(super) fn reshape_tree(
        &mut self,
        id: Id,
        slots: &mut Vec<Value>,
        mut is_filled: impl FnMut(Slot, usize) -> bool,
    ) {
        let old = std::mem::take(slots);
        let mut values: VecDeque<Value> =
            old.iter().filter(|slot| **slot != Value::Null).cloned().collect();

        let mut depths = VecDeque::from([1]);
        while !values.is_empty()
            && let Some(depth) = depths.pop_front()
        {
            let slot = Slot {
                depth,
                is_right: depth > 1 && slots.len().is_multiple_of(2),
                follows_node: slots.last().is_some_and(|slot| *slot != Value::Null),
                was_filled: old.get(slots.len()).is_some_and(|slot| *slot != Value::Null),
            };
            if is_filled(slot, depths.len()) {
                slots.extend(values.pop_front());
                depths.extend([depth + 1; 2]);
            } else {
                slots.push(Value::Null);
            }
        }

        if !values.is_empty() {
            *slots = old;
        } else if matches!(self.space.domains[id].structure, Structure::SearchTree) {
            let positions = tree::in_order(slots);
            let mut sorted: Vec<Value> = positions.iter().map(|&at| slots[at].clone()).collect();
            Self::sort(&mut sorted, Op::Less);
            positions.into_iter().zip(sorted).for_each(|(at, value)| slots[at] = value);
        }
    }
}
