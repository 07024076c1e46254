//! Brings an input that has been cut down back within its constraints.

use super::InputSpace;
use crate::constraints::{Id, Op, Range, Reading};
use crate::model::{Type, Value, tree};

impl InputSpace<'_> {
    /// Moves numbers into the ranges that the input's lengths now leave them, and restores order.
    /// Says whether the input then meets every constraint.
    pub fn repair(&self, input: &mut [Value]) -> bool {
        self.constraints.broken_by(input).is_none()
            || self.refit(input).is_some() && self.constraints.broken_by(input).is_none()
    }

    fn refit(&self, input: &mut [Value]) -> Option<()> {
        let (shape, mut ranges) = (self.shape(), self.bounds.clone());
        let mut numbers = Reading { shape, input }.globals();
        // A parameter that gives the width of rows follows them.
        for link in self.links.iter().filter(|link| link.relation.op == Op::Equal) {
            if let [a, b] = link.nodes[..] {
                for (row, width) in [(a, b), (b, a)].into_iter().filter(|&(row, width)| {
                    !shape[row].is_global()
                        && shape[row].item.is_some()
                        && shape[width].item.is_none()
                }) {
                    Reading { shape, input }.all(row, &mut |first, _| {
                        numbers[width] = Range::point(shape[row].measure(first));
                        false
                    });
                }
            }
        }
        let mut globals = self.globals.clone();
        globals.sort_by_key(|&id| shape[id].item.is_none());
        for id in globals.into_iter().filter(|&id| numbers[id].is_point()) {
            let number = self.rules[id].set.nearest(ranges[id], numbers[id].low)?;
            (number == numbers[id].low || shape[id].item.is_none()).then_some(())?;
            ranges[id] = Range::point(number);
            self.narrow(&mut ranges, 4, false).ok()?;
        }
        shape.params.iter().zip(input).try_for_each(|(&id, value)| self.fit(id, value, &ranges))
    }

    fn fit(&self, id: Id, value: &mut Value, ranges: &[Range]) -> Option<()> {
        let (node, rules) = (&self.shape()[id], &self.rules[id]);
        let (Value::List(items), Some(item)) = (&mut *value, node.item) else {
            if matches!(value, Value::Int(_)) {
                *value = node.value(rules.set.nearest(ranges[id], node.measure(value))?);
            }
            return Some(());
        };
        let (general, set) = (&self.shape()[item], &self.rules[item].set);
        let is_outside = |value: &Value| match value {
            Value::Int(number) => ranges[item].meet(Range::point(*number)).is_empty(),
            _ => false,
        };
        if self.rules[item].unique_in == Some(id) && items.iter().any(is_outside) {
            // Values that must differ keep their order and close ranks, as a permutation's must.
            let mut order: Vec<usize> =
                (0..items.len()).filter(|&at| items[at] != Value::Null).collect();
            order.sort_by(|&a, &b| items[a].order(&items[b]));
            (order.len() as u128 <= set.count(ranges[item])).then_some(())?;
            order
                .into_iter()
                .zip(0..)
                .for_each(|(at, rank)| items[at] = general.value(set.nth(ranges[item], rank)));
        }
        for (at, value) in items.iter_mut().enumerate() {
            let column = node.columns.iter().find(|&&(position, _)| position == at);
            self.fit(column.map_or(item, |&(_, column)| column), value, ranges)?;
        }
        match rules.order {
            _ if node.ty == Type::Tree && rules.is_search_tree => tree::sort(items),
            Some(Op::Less | Op::AtMost) => items.sort_by(Value::order),
            Some(Op::Greater | Op::AtLeast) => items.sort_by(|a, b| b.order(a)),
            _ => {}
        }
        Some(())
    }
}
