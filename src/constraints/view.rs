//! Looks up the values that a node has in an input.

use super::derived::Derived;
use super::expr::{Expr, Id};
use super::range::Range;
use super::shape::Shape;
use crate::model::Value;

/// An input or one of its test cases, with the means to look up the values that a node has in it.
#[derive(Clone, Copy)]
pub struct InputView<'a> {
    pub shape: &'a Shape,
    pub input: &'a [Value],
}

impl<'a> InputView<'a> {
    /// A node's value at these indices, if the input has one there. Not for characters in strings.
    pub fn at(&self, id: Id, indices: &[usize]) -> Option<&'a Value> {
        let node = &self.shape[id];
        let mut value = self.input.get(node.param?)?;
        for (depth, step) in node.steps.iter().enumerate() {
            let position = step.or(indices.get(depth).copied())?;
            value = value.items().get(position)?;
        }
        (*value != Value::Null).then_some(value)
    }

    /// Whether `test` holds for each of a node's values, which it is given with its indices.
    pub fn all(&self, id: Id, test: &mut dyn FnMut(&Value, &[usize]) -> bool) -> bool {
        let node = &self.shape[id];
        node.param
            .and_then(|param| self.input.get(param))
            .is_none_or(|value| walk(value, &node.steps, &mut Vec::new(), test))
    }

    /// For each node, by its id, the number that it stands for in this input. An item has many
    /// values, so only the entries of parameters and names are to be relied on. A name has no
    /// bounds when it is the length of rows and the input has no rows.
    pub fn globals(&self) -> Vec<Range> {
        let mut numbers = vec![Range::ALL; self.shape.nodes.len()];
        for (&id, value) in self.shape.params.iter().zip(self.input) {
            numbers[id] = self.number(id, value);
        }

        self.add_derived(&mut numbers, false);

        for &name in &self.shape.names {
            let Some(definition) = &self.shape[name].definition else { continue };

            // In `n == grid[i].length` the first row gives `n`. Returning false stops at that row.
            for id in self.items_among(definition.nodes()) {
                self.all(id, &mut |first, _| {
                    numbers[id] = self.number(id, first);
                    false
                });
            }

            // With no solution any number will do, since the definition itself then fails.
            let range = definition.narrowed(name, &numbers, &[]);
            numbers[name] = if range.is_empty() { Range::point(range.low) } else { range };
        }

        self.add_derived(&mut numbers, true);
        numbers
    }

    /// Fills in the cells, whose indices may need the names, or else the other derived numbers.
    fn add_derived(&self, numbers: &mut [Range], cells: bool) {
        for (id, node) in self.shape.nodes.iter().enumerate() {
            if let Some(derived) = &node.derived
                && matches!(derived, Derived::Cell(..)) == cells
            {
                numbers[id] = self.derive(derived, numbers).map_or(Range::ALL, Range::point);
            }
        }
    }

    fn number(&self, id: Id, value: &Value) -> Range {
        Range::point(self.shape[id].measure(value))
    }

    fn items_among(&self, mut nodes: Vec<Id>) -> Vec<Id> {
        nodes.retain(|&id| !self.shape[id].is_global());
        nodes
    }

    /// The numbers that all of a node's values stand for, in order.
    pub fn numbers(&self, id: Id) -> Vec<i128> {
        let mut numbers = Vec::new();
        self.all(id, &mut |value, _| {
            numbers.push(self.shape[id].measure(value));
            true
        });
        numbers
    }

    /// All of a node's values, in order.
    pub fn values(&self, id: Id) -> Vec<Value> {
        let mut values = Vec::new();
        self.all(id, &mut |value, _| {
            values.push(value.clone());
            true
        });
        values
    }

    /// The name of each method that a class's input calls.
    pub fn calls(&self) -> &'a [Value] {
        self.shape.calls.and_then(|calls| self.at(calls, &[])).map_or(&[], Value::items)
    }

    /// The sum of a term over the items that it mentions. `numbers` comes from [`Self::globals`].
    pub fn sum(&self, term: &Expr, numbers: &mut [Range]) -> i128 {
        let mut sum = 0_i128;
        self.at_all_indices(term.nodes(), numbers, &mut |numbers, indices| {
            sum = sum.saturating_add(term.range(numbers, indices).low);
            true
        });
        sum
    }

    /// Goes through the values of the item that has the most free indices, and looks up the other
    /// items at the same indices. Where one of them has no value, nothing is required.
    pub(super) fn at_all_indices(
        &self,
        nodes: Vec<Id>,
        numbers: &mut [Range],
        test: &mut impl FnMut(&[Range], &[usize]) -> bool,
    ) -> bool {
        let mut items = self.items_among(nodes);
        items.sort_by_key(|&id| self.shape[id].steps.iter().filter(|step| step.is_none()).count());
        let Some(deepest) = items.pop() else { return test(numbers, &[]) };

        self.all(deepest, &mut |value, indices| {
            numbers[deepest] = self.number(deepest, value);
            for &id in &items {
                let Some(value) = self.at(id, indices) else { return true };
                numbers[id] = self.number(id, value);
            }
            test(numbers, indices)
        })
    }
}

/// Whether `test` holds for every value that `steps` lead to from `value`. `indices` is the path
/// taken so far. The empty slots of a tree are passed over.
pub(super) fn walk(
    value: &Value,
    steps: &[Option<usize>],
    indices: &mut Vec<usize>,
    test: &mut dyn FnMut(&Value, &[usize]) -> bool,
) -> bool {
    let Some((step, rest)) = steps.split_first() else {
        return *value == Value::Null || test(value, indices);
    };

    let mut visit = |at: usize, item: &Value| {
        indices.push(at);
        let passed = step.is_some_and(|only| only != at) || walk(item, rest, indices, test);
        indices.pop();
        passed
    };
    match value {
        Value::Str(text) => text.chars().enumerate().all(|(at, c)| visit(at, &Value::Char(c))),
        _ => value.items().iter().enumerate().all(|(at, item)| visit(at, item)),
    }
}
