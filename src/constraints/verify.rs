//! Whether an input meets the constraints.

use super::expr::{Expr, Id};
use super::fact::{Count, Fact, Sum};
use super::graph::{Graph, GraphFact};
use super::range::Range;
use super::read::Constraints;
use super::relation::Op;
use super::shape::Shape;
use crate::base::Located;
use crate::base::primes::is_prime;
use crate::model::schema::each_case;
use crate::model::{Value, tree};

impl<'a> Constraints<'a> {
    /// The first line that `input` breaks.
    pub fn broken_by(&self, input: &[Value]) -> Option<&'a Located> {
        self.first_broken(input, |_| true)
    }

    /// Whether an input meets what [`Self::allows_case`] cannot tell.
    pub fn allows_sums_over_cases(&self, input: &[Value]) -> bool {
        self.first_broken(input, is_over_cases).is_none()
    }

    fn first_broken(&self, input: &[Value], is_checked: fn(&Fact) -> bool) -> Option<&'a Located> {
        let mut cases = Vec::new();
        for input in each_case(self.shape.test_cases, input) {
            let view = InputView { shape: &self.shape, input };
            let numbers = view.globals();
            cases.push((view, numbers));
        }

        let mut is_met = |fact: &Fact| match fact {
            Fact::Sum(sum) if sum.is_over_cases => {
                let sums = cases.iter_mut().map(|(view, numbers)| view.sum(&sum.term, numbers));
                let total = sums.fold(0, i128::saturating_add);
                cases.iter().all(|(_, numbers)| compares(total, sum.op, &sum.limit, numbers))
            }
            _ => cases.iter_mut().all(|(view, numbers)| view.meets(fact, &self.graphs, numbers)),
        };
        self.facts.iter().find(|(fact, _)| is_checked(fact) && !is_met(fact)).map(|&(_, line)| line)
    }

    /// Whether one test case meets all that is said of it alone.
    pub fn allows_case(&self, input: &[Value]) -> bool {
        let view = InputView { shape: &self.shape, input };
        let mut numbers = view.globals();
        self.facts
            .iter()
            .all(|(fact, _)| is_over_cases(fact) || view.meets(fact, &self.graphs, &mut numbers))
    }
}

/// An input or one of its test cases, with the means to look up the values that a node has in it.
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
        numbers
    }

    fn number(&self, id: Id, value: &Value) -> Range {
        Range::point(self.shape[id].measure(value))
    }

    fn items_among(&self, mut nodes: Vec<Id>) -> Vec<Id> {
        nodes.retain(|&id| !self.shape[id].is_global());
        nodes
    }

    /// `numbers` comes from [`Self::globals`]. Its entries for items are overwritten.
    fn meets(&self, fact: &Fact, graphs: &[Graph], numbers: &mut [Range]) -> bool {
        match *fact {
            Fact::Relation(ref relation) => {
                self.at_all_indices(relation.nodes(), numbers, &mut |numbers, indices| {
                    relation.may_hold(numbers, indices)
                })
            }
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
            Fact::DistinctRows(ref items) => are_unique(&Value::List(self.rows(items)), &[None]),
            Fact::Sum(Sum { ref term, op, ref limit, .. }) => {
                compares(self.sum(term, numbers), op, limit, numbers)
            }
            Fact::Count(Count { item, value, op, ref limit }) => {
                let count = self.numbers(item).into_iter().filter(|&own| own == value).count();
                compares(count as i128, op, limit, numbers)
            }
            Fact::Prime(id) => self.numbers(id).into_iter().all(is_prime),
            Fact::Symmetric(id) => self.all(id, &mut |grid, _| is_symmetric(grid.items())),
            Fact::Graph(GraphFact { ends, property }) => {
                let mut named = graphs.iter().filter(|graph| Some(graph.ends) == ends);
                named.all(|graph| {
                    let [from, to] = graph.ends.map(|end| self.numbers(end));
                    let edges: Vec<[i128; 2]> = from.into_iter().zip(to).map(Into::into).collect();
                    property.holds(graph.vertex_count.range(numbers, &[]).low, &edges)
                })
            }
        }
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

    /// For each position at which all these items have a value, the list of those.
    fn rows(&self, items: &[Id]) -> Vec<Value> {
        let mut rows = Vec::new();
        self.all(items[0], &mut |_, indices| {
            let row = items.iter().map(|&id| self.at(id, indices).cloned());
            rows.extend(row.collect::<Option<_>>().map(Value::List));
            true
        });
        rows
    }

    /// The sum of a term over the items that it mentions. `numbers` is as for [`Self::meets`].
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
    fn at_all_indices(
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

fn is_over_cases(fact: &Fact) -> bool {
    matches!(fact, Fact::Sum(Sum { is_over_cases: true, .. }))
}

fn compares(total: i128, op: Op, limit: &Expr, numbers: &[Range]) -> bool {
    op.holds(total.cmp(&limit.range(numbers, &[]).low))
}

/// The rows are lists or strings.
fn is_symmetric(rows: &[Value]) -> bool {
    let cells_of = |row: &Value| match row {
        Value::Str(text) => text.chars().map(Value::Char).collect(),
        _ => row.items().to_vec(),
    };
    let cells: Vec<Vec<Value>> = rows.iter().map(cells_of).collect();

    let is_square = cells.iter().all(|row| row.len() == cells.len());
    is_square && (0..cells.len()).all(|i| (0..i).all(|j| cells[i][j] == cells[j][i]))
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
