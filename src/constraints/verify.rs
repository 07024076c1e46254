//! Whether an input meets the constraints.

use super::{Constraints, Fact, Id, Range, Relation, Shape};
use crate::base::Located;
use crate::model::{Value, tree};

/// An input, seen as the nodes of a shape.
pub struct Reading<'a> {
    pub shape: &'a Shape,
    pub input: &'a [Value],
}

impl<'a> Reading<'a> {
    /// A node's value at these indices, if the input has one there. Not for characters in strings.
    pub fn at(&self, id: Id, indices: &[usize]) -> Option<&'a Value> {
        let node = &self.shape[id];
        let step = |value: &'a Value, (depth, step): (usize, &Option<usize>)| {
            value.items().get(step.or(indices.get(depth).copied())?)
        };
        node.steps.iter().enumerate().try_fold(self.input.get(node.param?)?, step)
    }

    /// Whether `test` holds for each of a node's values, which it is given with its indices.
    pub fn all(&self, id: Id, test: &mut dyn FnMut(&Value, &[usize]) -> bool) -> bool {
        let node = &self.shape[id];
        node.param
            .and_then(|param| self.input.get(param))
            .is_none_or(|value| walk(value, &node.steps, &mut Vec::new(), test))
    }

    /// The number of every global node, and no bounds for the others. A name has none when it is
    /// the length of rows of which there are none.
    pub fn globals(&self) -> Vec<Range> {
        let mut numbers = vec![Range::ALL; self.shape.nodes.len()];
        for (&id, value) in self.shape.params.iter().zip(self.input) {
            numbers[id] = Range::point(self.shape[id].measure(value));
        }
        for &name in &self.shape.names {
            let Some(definition) = &self.shape[name].definition else { continue };
            for id in definition.nodes().into_iter().filter(|&id| !self.shape[id].is_global()) {
                self.all(id, &mut |first, _| {
                    numbers[id] = Range::point(self.shape[id].measure(first));
                    false
                });
            }
            let range = definition.narrowed(name, &numbers, &[]);
            // With no solution any number will do, since the definition itself then fails.
            numbers[name] = if range.is_empty() { Range::point(range.low) } else { range };
        }
        numbers
    }

    fn meets(&self, fact: &Fact, numbers: &mut [Range]) -> bool {
        let measure = |id: Id, value: &Value| self.shape[id].measure(value);
        match *fact {
            Fact::Relation(ref relation) => self.holds(relation, numbers),
            Fact::Among(id, ref set) if self.shape[id].is_global() => set.count(numbers[id]) > 0,
            Fact::Among(id, ref set) => {
                self.all(id, &mut |value, _| set.contains(measure(id, value)))
            }
            Fact::Words(id, ref words) => self
                .all(id, &mut |value, _| matches!(value, Value::Str(word) if words.contains(word))),
            Fact::Unique(id, scope) => self.all(scope, &mut |list, _| {
                let mut values = Vec::new();
                walk(
                    list,
                    &self.shape[id].steps[self.shape[scope].steps.len()..],
                    &mut Vec::new(),
                    &mut |value, _| {
                        values.push(value.clone());
                        true
                    },
                );
                values.sort_unstable_by(Value::order);
                values.windows(2).all(|pair| pair[0] != pair[1])
            }),
            Fact::Ordered(id, op) => self.all(id, &mut |list, _| match list {
                Value::Str(text) => {
                    text.chars().zip(text.chars().skip(1)).all(|(a, b)| op.holds(a.cmp(&b)))
                }
                _ => list.items().windows(2).all(|pair| op.holds(pair[0].order(&pair[1]))),
            }),
            Fact::Differ(a, b) => self.at(a, &[]) != self.at(b, &[]),
            Fact::SearchTree(id) => self.all(id, &mut |slots, _| {
                tree::in_order(slots.items())
                    .windows(2)
                    .all(|pair| slots.items()[pair[0]].order(&slots.items()[pair[1]]).is_lt())
            }),
        }
    }

    fn holds(&self, relation: &Relation, numbers: &mut [Range]) -> bool {
        let mut items: Vec<Id> =
            relation.nodes().into_iter().filter(|&id| !self.shape[id].is_global()).collect();
        items.sort_by_key(|&id| self.shape[id].steps.iter().filter(|step| step.is_none()).count());
        let Some(deepest) = items.pop() else { return relation.may_hold(numbers, &[]) };
        self.all(deepest, &mut |value, indices| {
            numbers[deepest] = Range::point(self.shape[deepest].measure(value));
            for &id in &items {
                let Some(value) = self.at(id, indices) else { return true };
                numbers[id] = Range::point(self.shape[id].measure(value));
            }
            relation.may_hold(numbers, indices)
        })
    }
}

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

impl<'a> Constraints<'a> {
    /// The first line that `input` breaks.
    pub fn broken_by(&self, input: &[Value]) -> Option<&'a Located> {
        let reading = Reading { shape: &self.shape, input };
        let mut numbers = reading.globals();
        self.facts
            .iter()
            .find(|(fact, _)| !reading.meets(fact, &mut numbers))
            .map(|&(_, line)| line)
    }
}
