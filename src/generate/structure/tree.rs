//! Binary trees and binary search trees. The values are drawn first, and then where each goes.

use crate::constraints::{Id, Op};
use crate::generate::builder::InputBuilder;
use crate::generate::chooser::{ChildSlot, Chooser, Strategy};
use crate::generate::record::Record;
use crate::generate::space::InputSpace;
use crate::model::{Value, tree};

impl<C: Chooser> InputBuilder<'_, C> {
    /// A tree of `length` nodes, as slots in level order.
    pub(super) fn tree(&mut self, id: Id, length: usize) -> Option<Vec<Value>> {
        let values = self.items(id, length, None)?;
        Some(self.arrange_as_tree(values))
    }

    pub(super) fn search_tree(&mut self, id: Id, length: usize) -> Option<Vec<Value>> {
        // Every order of the same values gives the same tree, so an enumeration takes only one.
        let to_next = if C::STRATEGY == Strategy::Enumerating { Some(Op::Less) } else { None };
        let mut values = self.items(id, length, to_next)?;
        Self::sort(&mut values, Op::Less);

        let mut slots = self.arrange_as_tree(values.clone());
        for (at, value) in tree::in_order(&slots).into_iter().zip(values) {
            slots[at] = value;
        }
        Some(slots)
    }

    /// Puts the values into slots in level order, leaving empty those that the chooser wants empty.
    fn arrange_as_tree(&mut self, values: Vec<Value>) -> Vec<Value> {
        let mut slots = Vec::with_capacity(2 * values.len());
        let mut undecided = 1;
        for value in values {
            // The last undecided slot must take the value, or the tree would end too soon.
            while undecided > 1 && !self.chooser.has_child(child_slot(slots.len(), undecided)) {
                slots.push(Value::Null);
                undecided -= 1;
            }
            // A node fills one slot and brings two.
            slots.push(value);
            undecided += 1;
        }
        slots
    }
}

/// After the root's slot, each node has two in turn.
fn child_slot(slot: usize, undecided: usize) -> ChildSlot {
    ChildSlot { parent: (slot - 1) / 2, branch: ((slot - 1) % 2) as u8, undecided }
}

/// What is left to do in recording a tree, which may be too deep for recursion.
enum Step {
    Open { slot: usize, branch: u8 },
    Close { span: usize },
}

impl InputSpace<'_> {
    /// Nests each node's span in its parent's, so that a subtree can be deleted or moved up whole.
    pub(super) fn record_tree(&self, id: Id, slots: &[Value], record: &mut Record) {
        let mut steps = vec![Step::Close { span: record.open_sequence(id) }];
        if !slots.is_empty() {
            steps.push(Step::Open { slot: 0, branch: 0 });
        }

        let item = self.shape().leaf(id);
        let children = tree::children(slots);
        while let Some(step) = steps.pop() {
            match step {
                Step::Close { span } => record.close(span),
                Step::Open { slot, branch } => {
                    let number = self.shape()[item].measure(&slots[slot]);
                    steps.push(Step::Close { span: record.open_number(item, number, branch) });
                    for branch in [1, 0] {
                        if let Some(slot) = children[slot][usize::from(branch)] {
                            steps.push(Step::Open { slot, branch });
                        }
                    }
                }
            }
        }
    }
}
