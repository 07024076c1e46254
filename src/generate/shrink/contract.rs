//! The pass that merges the ends of edges, which keeps a tree a tree, and a graph connected.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::renumber::{Labelled, most_misses};
use super::search::Shrinking;
use crate::constraints::{Expr, Graph, GraphProperty, Id};
use crate::generate::record::Record;
use crate::generate::space::{GraphPlan, InputSpace};

/// Which of two merged vertices keeps its label.
#[derive(Clone, Copy)]
enum Keep {
    Lower,
    Higher,
}

/// A graph's places in a record.
struct Contraction<'a> {
    plan: &'a GraphPlan,
    vertices: Labelled,
    /// The lists that have an item for each edge: those of the ends, and of weights and the like.
    edge_lists: Vec<Id>,
}

impl Shrinking<'_> {
    pub fn contract_edges(&mut self) {
        let space = self.space;
        for graph in space.graphs.iter().filter_map(|plan| Contraction::of(space, plan)) {
            let count = |record: &Record| items(record, graph.edge_lists[0]).len();
            let most_misses = most_misses(count(&self.best));

            self.attempt_runs(count, most_misses, |search, run| {
                // What the input says of the vertex that goes is lost, so either end may stay.
                [Keep::Lower, Keep::Higher]
                    .into_iter()
                    .any(|keep| search.attempt(|record| graph.contract(record, run.clone(), keep)))
            });
        }
    }
}

impl<'a> Contraction<'a> {
    fn of(space: &InputSpace, plan: &'a GraphPlan) -> Option<Self> {
        let [size] = plan.graph.vertex_count.nodes()[..] else { return None };
        let edge_lists = edge_lists(space, &plan.graph);

        let mut vertices = Labelled::by(space, size)?;
        vertices.lists.retain(|(list, _)| !edge_lists.contains(list));
        Some(Self { plan, vertices, edge_lists })
    }

    fn contract(&self, record: &mut Record, run: Range<usize>, keep: Keep) {
        let gone = merged_vertices(self.edges(record).get(run.clone()).unwrap_or_default(), keep);
        self.vertices.delete(record, &gone);

        // Other edges may have become loops, or the same as another.
        let may_repeat = !self.plan.has(GraphProperty::NoRepeats)
            && !self.plan.has(GraphProperty::NoRepeatedArcs);
        let mut seen = HashSet::new();
        let mut needless = Vec::new();
        for (at, [from, to]) in self.edges(record).into_iter().enumerate() {
            let is_new = may_repeat || seen.insert([from.min(to), from.max(to)]);
            if run.contains(&at) || !is_new || from == to && !self.plan.may_have_loops() {
                needless.push(at);
            }
        }

        let mut spans = Vec::new();
        for &list in &self.edge_lists {
            let items = items(record, list);
            spans.extend(needless.iter().filter_map(|&at| items.get(at).copied()));
        }
        record.delete(&spans);
    }

    /// The labels of each edge's ends.
    fn edges(&self, record: &Record) -> Vec<[i128; 2]> {
        let [from, to] = self.plan.graph.ends.map(|end| record.positions(|span| span.node == end));
        from.into_iter()
            .zip(to)
            .map(|(from, to)| [record[from].number, record[to].number])
            .collect()
    }
}

fn edge_lists(space: &InputSpace, graph: &Graph) -> Vec<Id> {
    let shape = space.shape();
    let mut lists = graph.lists(shape);
    let (first, ends) = (lists[0], &shape[lists[0]]);

    for &list in &shape.params {
        let is_parallel = match shape.is_format {
            true => shape[list].count == ends.count && shape[list].first_index == ends.first_index,
            false => space.equations().any(|equation| {
                let sides = [&equation.relation.left, &equation.relation.right].map(Expr::as_node);
                space.is_sequence(list)
                    && sides.contains(&Some(first))
                    && sides.contains(&Some(list))
            }),
        };
        if is_parallel && !lists.contains(&list) {
            lists.push(list);
        }
    }
    lists
}

/// The spans of the items of a list that is a parameter.
fn items(record: &Record, list: Id) -> Vec<usize> {
    let span = record.params().into_iter().find(|&span| record[span].node == list);
    span.map(|span| record.items(span)).unwrap_or_default()
}

/// The vertices that go when these edges are contracted, each with the one that it becomes.
fn merged_vertices(edges: &[[i128; 2]], keep: Keep) -> BTreeMap<i128, i128> {
    let mut becomes = BTreeMap::new();
    for edge in edges {
        let [a, b] = edge.map(|end| root(&mut becomes, end));
        let (kept, gone) = match keep {
            Keep::Lower => (a.min(b), a.max(b)),
            Keep::Higher => (a.max(b), a.min(b)),
        };
        if kept != gone {
            becomes.insert(gone, kept);
        }
    }

    let gone: Vec<i128> = becomes.keys().copied().collect();
    gone.into_iter().map(|vertex| (vertex, root(&mut becomes, vertex))).collect()
}

/// Union-find with path halving.
fn root(becomes: &mut BTreeMap<i128, i128>, mut vertex: i128) -> i128 {
    while let Some(&parent) = becomes.get(&vertex) {
        let next = becomes.get(&parent).copied().unwrap_or(parent);
        becomes.insert(vertex, next);
        vertex = next;
    }
    vertex
}
