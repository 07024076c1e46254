//! Lists in which each item stands in one relation to the next: sorted ones, mostly.

use crate::constraints::{Id, Op};
use crate::generate::builder::InputBuilder;
use crate::generate::chooser::{Chooser, Strategy};
use crate::model::Value;

impl<C: Chooser> InputBuilder<'_, C> {
    pub(super) fn ordered_list(&mut self, id: Id, length: usize, op: Op) -> Option<Vec<Value>> {
        let can_sort = !matches!(op, Op::Equal | Op::Unequal);
        if !can_sort || C::STRATEGY == Strategy::Enumerating {
            return self.items(id, length, Some(op));
        }

        // Drawing each item beyond the last would crowd them all at the end of their range.
        // A strict order needs nothing more, because the space has made its items unique.
        let mut items = self.items(id, length, None)?;
        Self::sort(&mut items, op);
        Some(items)
    }

    pub(in crate::generate) fn sort(items: &mut [Value], op: Op) {
        match op {
            Op::Less | Op::AtMost => items.sort_unstable_by(Value::order),
            Op::Greater | Op::AtLeast => items.sort_unstable_by(|a, b| b.order(a)),
            Op::Equal | Op::Unequal => {}
        }
    }
}
