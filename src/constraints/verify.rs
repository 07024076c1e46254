//! Whether an input meets the constraints.

use super::expr::Id;
use super::fact::Fact;
use super::range::Range;
use super::read::Constraints;
use super::relation::{Op, Relation};
use super::shape::Shape;
use crate::base::Located;
use crate::model::{Value, tree};

impl<'a> Constraints<'a> {
    /// The first line that `input` breaks.
    pub fn broken_by(&self, input: &[Value]) -> Option<&'a Located> {
        let reading = InputView { shape: &self.shape, input };
        let mut numbers = reading.globals();
        self.facts
            .iter()
            .find(|(fact, _)| !reading.meets(fact, &mut numbers))
            .map(|&(_, line)| line)
    }
}

/// An input, with the means to look up the values that a node has in it.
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
        Some(value)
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

        for &name in &self.shape.names {
            let Some(definition) = &self.shape[name].definition else { continue };

            // In `n == grid[i].length` the first row gives `n`. Returning false stops at that row.
            for id in self.items_in(definition) {
                self.all(id, &mut |first, _| {
                    numbers[id] = self.number(id, first);
                    false
                });
            }

            // With no solution any number will do, since the definition itself then fails.
            let range = definition.narrowed(name, &numbers, &[]);
            numbers[name] = if range.is_empty() { Range::point(range.low) } else { range };
        }
        numbers
    }

    fn number(&self, id: Id, value: &Value) -> Range {
        Range::point(self.shape[id].measure(value))
    }

    fn items_in(&self, relation: &Relation) -> Vec<Id> {
        let mut nodes = relation.nodes();
        nodes.retain(|&id| !self.shape[id].is_global());
        nodes
    }

    /// `numbers` comes from [`Self::globals`]. Its entries for items are overwritten.
    fn meets(&self, fact: &Fact, numbers: &mut [Range]) -> bool {
        match *fact {
            Fact::Relation(ref relation) => self.holds(relation, numbers),
            Fact::Among(id, ref set) if self.shape[id].is_global() => set.count(numbers[id]) > 0,
            Fact::Among(id, ref set) => {
                self.all(id, &mut |value, _| set.contains(self.shape[id].measure(value)))
            }
            Fact::Words(id, ref words) => self.all(id, &mut |value, _| is_one_of(value, words)),
            Fact::Unique(id, scope) => {
                let steps = &self.shape[id].steps[self.shape[scope].depth()..];
                self.all(scope, &mut |list, _| are_unique(list, steps))
            }
            Fact::Ordered(id, op) => self.all(id, &mut |list, _| is_ordered(list, op)),
            Fact::Differ(a, b) => self.at(a, &[]) != self.at(b, &[]),
            Fact::SearchTree(id) => self.all(id, &mut |tree, _| is_search_tree(tree.items())),
        }
    }

    /// Goes through the values of the item that has the most free indices, and looks up the other
    /// items at the same indices. Where one of them has no value, nothing is required.
    fn holds(&self, relation: &Relation, numbers: &mut [Range]) -> bool {
        let mut items = self.items_in(relation);
        items.sort_by_key(|&id| self.shape[id].steps.iter().filter(|step| step.is_none()).count());
        let Some(deepest) = items.pop() else { return relation.may_hold(numbers, &[]) };

        self.all(deepest, &mut |value, indices| {
            numbers[deepest] = self.number(deepest, value);
            for &id in &items {
                let Some(value) = self.at(id, indices) else { return true };
                numbers[id] = self.number(id, value);
            }
            relation.may_hold(numbers, indices)
        })
    }
}

fn is_one_of(value: &Value, words: &[String]) -> bool {
    matches!(value, Value::Str(word) if words.contains(word))
}

/// Whether the values that `steps` lead to from `list` all differ.
fn are_unique(list: &Value, steps: &[Option<usize>]) -> bool {
    let mut values = Vec::new();
    walk(list, steps, &mut Vec::new(), &mut |value, _| {
        values.push(value.clone());
        true
    });

    values.sort_unstable_by(Value::order);
    values.windows(2).all(|pair| pair[0] != pair[1])
}

fn is_ordered(list: &Value, op: Op) -> bool {
    match list {
        Value::Str(text) => {
            text.chars().zip(text.chars().skip(1)).all(|(a, b)| op.holds(a.cmp(&b)))
        }
        _ => list.items().windows(2).all(|pair| op.holds(pair[0].order(&pair[1]))),
    }
}

fn is_search_tree(slots: &[Value]) -> bool {
    tree::in_order(slots).windows(2).all(|pair| slots[pair[0]].order(&slots[pair[1]]).is_lt())
}

/// Whether `test` holds for every value that `steps` lead to from `value`. `indices` is the path
/// taken so far. The empty slots of a tree are passed over.
fn walk(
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
