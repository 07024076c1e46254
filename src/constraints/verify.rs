//! Whether an input meets the constraints.

use super::expr::{Expr, Id};
use super::fact::{Count, Fact, Sum};
use super::graph::{Graph, GraphFact};
use super::range::Range;
use super::read::Constraints;
use super::relation::Op;
use super::view::{InputView, walk};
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

impl InputView<'_> {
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
            Fact::Differ(a, b) => self.all(a, &mut |own, indices| Some(own) != self.at(b, indices)),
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
            Fact::Has(id, property) => self.all(id, &mut |value, _| property.holds(value)),
            Fact::Link(link) => link.holds(self),
            Fact::Calls(ref rule) => rule.holds(*self, numbers),
            Fact::Ragged => true,
            Fact::Graph(GraphFact { ends, property, .. }) => {
                let mut named = graphs.iter().filter(|graph| Some(graph.ends) == ends);
                named.all(|graph| {
                    let [from, to] = graph.ends.map(|end| self.numbers(end));
                    let edges: Vec<[i128; 2]> = from.into_iter().zip(to).map(Into::into).collect();
                    property.holds(graph.vertex_count.range(numbers, &[]).low, &edges)
                })
            }
        }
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
}

fn is_over_cases(fact: &Fact) -> bool {
    matches!(fact, Fact::Sum(Sum { is_over_cases: true, .. }))
}

fn compares(total: i128, op: Op, limit: &Expr, numbers: &[Range]) -> bool {
    op.holds(total.cmp(&limit.range(numbers, &[]).low))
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
