//! Puts a class's arguments in order where they must be, and leaves out the calls that may not come.

use super::lists::make_strict;
use crate::constraints::{CallRule, CallTracker, Fact, Id, Op};
use crate::generate::builder::InputBuilder;
use crate::generate::chooser::Chooser;
use crate::model::Value;

impl<C: Chooser> InputBuilder<'_, C> {
    pub(super) fn arrange_calls(&mut self) {
        let space = self.space;
        let mut rules = Vec::new();
        for fact in &space.arrangements {
            let Fact::Calls(rule) = fact else { continue };
            if let CallRule::Ordered(arguments, op) = rule {
                self.sort_arguments(arguments, *op);
            }
            rules.push(rule);
        }

        let Some(calls) = space.shape().calls.and_then(|calls| space.shape()[calls].param) else {
            return;
        };
        let is_kept = self.allowed_calls(&rules);
        for list in &mut self.input[calls..] {
            if let Value::List(items) = list {
                let mut is_kept = is_kept.iter();
                items.retain(|_| is_kept.next() == Some(&true));
            }
        }
    }

    /// For each call, whether it may follow those before it that may.
    fn allowed_calls(&self, rules: &[&CallRule]) -> Vec<bool> {
        let view = self.view();
        let mut trackers: Vec<CallTracker> =
            rules.iter().map(|rule| CallTracker::new(rule, view, &self.ranges)).collect();

        let admit = |at: usize| {
            let is_allowed = trackers.iter().all(|tracker| tracker.allows(at));
            if is_allowed {
                trackers.iter_mut().for_each(|tracker| tracker.record(at));
            }
            is_allowed
        };
        (0..view.calls().len()).map(admit).collect()
    }

    fn sort_arguments(&mut self, arguments: &[Id], op: Op) {
        // Each as its call's position, and its field's.
        let mut places = Vec::new();
        let mut values = Vec::new();
        for &id in arguments {
            let field = self.space.shape()[id].param.unwrap_or(0);
            self.view().all(id, &mut |value, indices| {
                places.push((indices[0], field));
                values.push(value.clone());
                true
            });
        }

        places.sort_unstable();
        Self::sort(&mut values, Op::AtMost);
        if matches!(op, Op::Less | Op::Greater) {
            make_strict(&mut values, self.ranges[arguments[0]]);
        }
        if matches!(op, Op::Greater | Op::AtLeast) {
            values.reverse();
        }

        let range = self.ranges[arguments[0]];
        for ((at, field), value) in places.into_iter().zip(values) {
            // Where there are more calls than values, the surplus is left equal, and then dropped.
            let Value::Int(number) = value else { continue };
            if let Value::List(items) = &mut self.input[field] {
                items[at] = Value::Int(number.max(range.low));
            }
        }
    }
}
