//! What is known of each graph, and what follows from it for the number of edges.

use super::{InputSpace, MOST_ITEMS, Structure};
use crate::constraints::{Expr, Graph, GraphFact, GraphProperty, Id, Op, Operator, Relation};

const RULE_OUT_LOOPS: [GraphProperty; 3] =
    [GraphProperty::NoLoops, GraphProperty::NoCycles, GraphProperty::NoDirectedCycles];

pub struct GraphPlan {
    pub graph: Graph,
    /// Whether one end of each edge must be the lower.
    pub has_ordered_ends: bool,
    /// Whether the constraints say that it is a graph at all.
    pub is_stated: bool,
    properties: Vec<GraphProperty>,
}

impl GraphPlan {
    pub fn has(&self, property: GraphProperty) -> bool {
        self.properties.contains(&property)
    }

    pub fn may_have_loops(&self) -> bool {
        !RULE_OUT_LOOPS.iter().any(|&property| self.has(property))
    }
}

impl InputSpace<'_> {
    pub(super) fn add_graph_fact(&mut self, fact: GraphFact) {
        let mut graphs = self.constraints.graphs.iter();
        if let Some(graph) = graphs.find(|graph| Some(graph.ends) == fact.ends) {
            self.add_graph_property(graph.clone(), fact.property);
        }
    }

    /// Distinct pairs whose members are compared, as in `1 <= A_i < B_i <= N`, are a graph's edges.
    pub(super) fn add_graph_for_pairs(&mut self, items: &[Id]) {
        let &[from, to] = items else { return };

        // With their ends in order, two edges between the same vertices would be the same pair.
        let properties: &[GraphProperty] = match self.comparison_of([from, to]) {
            Some(Op::Less | Op::Greater) => &[GraphProperty::NoLoops, GraphProperty::NoRepeats],
            Some(Op::AtMost | Op::AtLeast) => &[GraphProperty::NoRepeats],
            Some(Op::Unequal) => &[GraphProperty::NoLoops, GraphProperty::NoRepeatedArcs],
            None if self.shape()[from].parent == self.shape()[to].parent => {
                &[GraphProperty::NoRepeatedArcs]
            }
            Some(Op::Equal) | None => return,
        };
        if let Some(graph) = self.constraints.graph_with_ends([from, to]) {
            for &property in properties {
                self.add_graph_property(graph.clone(), property);
            }
        }
    }

    /// How the constraints compare two items with each other, if they do.
    fn comparison_of(&self, items: [Id; 2]) -> Option<Op> {
        let items = items.map(Some);
        let mut relations = self.dependencies.iter().map(|dependency| &dependency.relation);
        let compares_them = |Relation { left, right, .. }: &&Relation| {
            left != right && items.contains(&left.as_node()) && items.contains(&right.as_node())
        };
        relations.find(compares_them).map(|relation| relation.op)
    }

    /// Lets pairs that may be edges be drawn as paths, ladders and the like.
    pub(super) fn add_unstated_graphs(&mut self) {
        for graph in self.constraints.unstated_graphs.clone() {
            // In a format, `1 <= l <= r <= N` is far more often a range.
            let is_range = self.shape().is_format && self.has_ordered_ends(&graph);
            if !is_range && self.has_free_edges(&graph) {
                self.plan_for(graph);
                self.needs_check = true;
            }
        }
    }

    fn has_ordered_ends(&self, graph: &Graph) -> bool {
        self.comparison_of(graph.ends).is_some_and(|op| op != Op::Unequal)
    }

    /// The position of a graph's plan, which is added if it is new.
    fn plan_for(&mut self, graph: Graph) -> usize {
        let position = self.graphs.iter().position(|plan| plan.graph.ends == graph.ends);
        position.unwrap_or_else(|| {
            let has_ordered_ends = self.has_ordered_ends(&graph);
            self.graphs.push(GraphPlan {
                graph,
                has_ordered_ends,
                is_stated: false,
                properties: Vec::new(),
            });
            self.graphs.len() - 1
        })
    }

    fn add_graph_property(&mut self, graph: Graph, property: GraphProperty) {
        let position = self.plan_for(graph);
        self.graphs[position].is_stated = true;
        self.graphs[position].properties.push(property);

        for relation in self.consequences(&self.graphs[position], property) {
            self.add_relation(relation);
        }
    }

    /// What a graph's new property means for its ends, and for how many edges it has.
    fn consequences(&self, plan: &GraphPlan, property: GraphProperty) -> Vec<Relation> {
        use GraphProperty::{Connected, NoCycles, NoRepeatedArcs, NoRepeats};
        let [from, to] = plan.graph.ends;
        let list = plan.graph.lists(self.shape())[0];

        let vertices = || plan.graph.vertex_count.clone();
        let vertices_plus =
            |more: i128| Expr::binary(Operator::Add, vertices(), Expr::Number(more));
        let edges = |op: Op, right: Expr| Relation { left: Expr::Node(list), op, right };
        let has_loops = plan.may_have_loops();

        let mut relations = Vec::new();
        match property {
            Connected => relations.push(edges(Op::AtLeast, vertices_plus(-1))),
            NoCycles => relations.push(edges(Op::AtMost, vertices_plus(-1))),
            _ => {}
        }
        if RULE_OUT_LOOPS.contains(&property) {
            let (left, right) = (Expr::Node(from), Expr::Node(to));
            relations.push(Relation { left, op: Op::Unequal, right });
        }

        let pairs =
            |others: i128| Expr::binary(Operator::Multiply, vertices(), vertices_plus(others));
        if plan.has(NoRepeats) {
            let ordered = pairs(if has_loops { 1 } else { -1 });
            relations
                .push(edges(Op::AtMost, Expr::binary(Operator::Divide, ordered, Expr::Number(2))));
        } else if plan.has(NoRepeatedArcs) {
            relations.push(edges(Op::AtMost, pairs(if has_loops { 0 } else { -1 })));
        }
        relations
    }

    /// Whether a node says how many vertices a graph has. One that may be far more than an input has
    /// items is no size, but a number like any other.
    pub(in crate::generate) fn counts_vertices(&self, id: Id) -> bool {
        self.graphs.iter().any(|plan| plan.graph.vertex_count.nodes().contains(&id))
            && self.bounds[id].high <= MOST_ITEMS.into()
    }

    /// Whether nothing is said of a graph's ends but their bounds and how they compare, so that its
    /// edges can be made in any order and with any labels.
    pub(in crate::generate) fn has_free_edges(&self, graph: &Graph) -> bool {
        let shape = self.shape();
        let is_within_edge = |&at: &usize| {
            let mut is_within = true;
            self.dependencies[at].relation.visit(|part| match *part {
                Expr::Index(_) => is_within = false,
                Expr::Node(id) => is_within &= shape[id].is_global() || graph.ends.contains(&id),
                _ => {}
            });
            is_within
        };

        let is_plain_list = |list: Id| {
            shape[list].columns.is_empty()
                && matches!(self.domains[list].structure, Structure::List)
        };
        let is_free = |end: Id| {
            self.domains[end].unique_in.is_none()
                && self.domains[end].item_dependencies.iter().all(is_within_edge)
        };
        let is_plain_row = |row: Id| {
            let any_column = shape.leaf(row);
            matches!(self.domains[row].structure, Structure::List)
                && is_free(any_column)
                && self.domains[any_column].item_dependencies.is_empty()
        };

        graph.lists(shape).into_iter().all(is_plain_list)
            && graph.ends.into_iter().all(is_free)
            && graph.row(shape).is_none_or(is_plain_row)
    }
}
