//! What can be said of a graph whose edges are two parallel lists, or the first two columns of rows.

use std::collections::HashSet;

use super::expr::{Expr, Id, Operator};
use super::range::Range;
use super::relation::{Op, Relation};
use super::shape::Shape;
use crate::model::Type;

/// A tree is `Connected` with `NoCycles`. Edges have no direction, unless a name says otherwise.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum GraphProperty {
    NoLoops,
    NoRepeats,
    /// There may be an edge in each direction.
    NoRepeatedArcs,
    Connected,
    NoCycles,
    NoDirectedCycles,
}

#[derive(Debug, Clone)]
pub struct GraphFact {
    /// The items that are the two ends of an edge. `None` if the line only says "the graph".
    pub ends: Option<[Id; 2]>,
    /// The parameter of a function that the line names.
    pub list: Option<Id>,
    pub property: GraphProperty,
}

/// The vertices are the numbers that the bounds on the ends allow.
#[derive(Debug, Clone)]
pub struct Graph {
    pub ends: [Id; 2],
    pub first_vertex: i128,
    pub vertex_count: Expr,
}

impl Graph {
    /// The graph with these ends, if the relations bound them like `1 <= u_i, v_i <= N`.
    pub(super) fn with_ends(shape: &Shape, relations: &[&Relation], ends: [Id; 2]) -> Option<Self> {
        let count_of = |end: Id| {
            let list = &shape[shape[end].parent?];
            let is_plain = list.is_global() && shape[end].guard.is_none();
            list.count.as_ref().filter(|_| is_plain && matches!(shape[end].ty, Type::Int(_)))
        };
        let row = row_of(shape, ends);
        if ends[0] == ends[1] || row.is_none() && count_of(ends[0])? != count_of(ends[1])? {
            return None;
        }

        // Any large value for the sizes tells `N` from `N - 1`.
        let probe = vec![Range::point(1000); shape.nodes.len()];
        let value = |bound: &Expr| bound.range(&probe, &[]).low;
        let is_global = |bound: &Expr| {
            let mut is_global = true;
            bound.visit(&mut |part| {
                is_global &= !matches!(part, Expr::Index(_));
                is_global &= part.as_node().is_none_or(|id| shape[id].is_global());
            });
            is_global
        };

        // A column is also held to the bounds on `edges[i][j]`.
        let any_column = row.and_then(|row| shape[row].item);
        let bounds = |end: Id, op: Op| -> Vec<Expr> {
            [end].into_iter().chain(any_column).flat_map(|id| bounds(relations, id, op)).collect()
        };

        let mut firsts = Vec::new();
        let mut lasts = Vec::new();
        for (end, other) in [(ends[0], ends[1]), (ends[1], ends[0])] {
            let lower = bounds(end, Op::AtLeast);
            firsts.extend(lower.iter().filter(|bound| matches!(bound, Expr::Number(_))).map(value));

            let upper = bounds(end, Op::AtMost);
            let is_size = |bound: &&Expr| is_global(bound) && !matches!(bound, Expr::Number(_));
            match upper.iter().filter(is_size).min_by_key(|bound| value(bound)) {
                Some(last) => lasts.push(last.clone()),
                None if upper.iter().any(|bound| bound.nodes() == [other]) => {}
                None => return None,
            }
        }

        let first_vertex = firsts.into_iter().min()?;
        let last = lasts.into_iter().max_by_key(value)?;
        let vertex_count = Expr::binary(Operator::Subtract, last, Expr::Number(first_vertex - 1));
        Some(Self { ends, first_vertex, vertex_count })
    }

    /// The row that holds both ends of an edge, unless they are in parallel lists.
    pub fn row(&self, shape: &Shape) -> Option<Id> {
        row_of(shape, self.ends)
    }

    /// The parameters that hold the edges: one list of rows, or two of ends.
    pub fn lists(&self, shape: &Shape) -> Vec<Id> {
        let mut lists: Vec<Id> =
            self.ends.iter().filter_map(|&end| shape.ancestors(end).last()).collect();
        lists.dedup();
        lists
    }

    /// What "the graph" means in a format: the first two neighbouring lists that can be edges, unless two more
    /// of the same length could be as well.
    pub(super) fn find(shape: &Shape, relations: &[&Relation]) -> Option<Self> {
        let with_lists = |lists: &[Id]| {
            Self::with_ends(shape, relations, [shape[lists[0]].item?, shape[lists[1]].item?])
        };
        let mut graphs = shape.params.windows(2).filter_map(with_lists);
        let first = graphs.next()?;

        let edge_count = |graph: &Self| shape[graph.ends[0]].parent.map(|list| &shape[list].count);
        let is_rival = |other: Self| {
            other.ends[0] != first.ends[1] && edge_count(&other) == edge_count(&first)
        };
        (!graphs.any(is_rival)).then_some(first)
    }
}

fn row_of(shape: &Shape, ends: [Id; 2]) -> Option<Id> {
    let row = shape[ends[0]].parent.filter(|&row| shape[ends[1]].parent == Some(row))?;
    let is_column = |end: Id| matches!(shape[end].steps[..], [None, Some(_)]);
    (ends.into_iter().all(is_column) && !shape.is_guarded(row)).then_some(row)
}

/// What the relations hold a node `AtMost` or `AtLeast`.
fn bounds(relations: &[&Relation], node: Id, wanted: Op) -> Vec<Expr> {
    let mut bounds = Vec::new();
    for Relation { left, op, right } in relations {
        for (side, op, bound) in [(left, *op, right), (right, op.flipped(), left)] {
            let offset = match (wanted, op) {
                _ if side.as_node() != Some(node) => continue,
                (Op::AtMost, Op::Less) => -1,
                (Op::AtLeast, Op::Greater) => 1,
                _ if op == wanted => 0,
                _ => continue,
            };
            bounds.push(Expr::binary(Operator::Add, bound.clone(), Expr::Number(offset)));
        }
    }
    bounds
}

impl GraphProperty {
    pub fn holds(self, vertex_count: i128, edges: &[[i128; 2]]) -> bool {
        let mut seen = HashSet::new();
        match self {
            Self::NoLoops => edges.iter().all(|[u, v]| u != v),
            Self::NoRepeats => edges.iter().all(|&[u, v]| seen.insert([u.min(v), u.max(v)])),
            Self::NoRepeatedArcs => edges.iter().all(|&edge| seen.insert(edge)),
            Self::Connected => spanning_edges(edges) as i128 >= vertex_count - 1,
            Self::NoCycles => spanning_edges(edges) == edges.len(),
            Self::NoDirectedCycles => has_topological_order(edges),
        }
    }
}

/// The number of vertices that have an edge, and the edges with those numbered from 0.
fn renumbered(edges: &[[i128; 2]]) -> (usize, Vec<[usize; 2]>) {
    let mut vertices: Vec<i128> = edges.as_flattened().to_vec();
    vertices.sort_unstable();
    vertices.dedup();

    let number = |vertex: i128| vertices.partition_point(|&other| other < vertex);
    (vertices.len(), edges.iter().map(|edge| edge.map(number)).collect())
}

/// How many edges a spanning forest has. By union-find with path halving.
fn spanning_edges(edges: &[[i128; 2]]) -> usize {
    let (vertex_count, edges) = renumbered(edges);
    let mut parents: Vec<usize> = (0..vertex_count).collect();

    let mut joined = 0;
    for edge in edges {
        let [a, b] = edge.map(|mut vertex| {
            while parents[vertex] != vertex {
                parents[vertex] = parents[parents[vertex]];
                vertex = parents[vertex];
            }
            vertex
        });
        parents[a] = b;
        joined += usize::from(a != b);
    }
    joined
}

/// By Kahn's algorithm.
fn has_topological_order(edges: &[[i128; 2]]) -> bool {
    let (vertex_count, edges) = renumbered(edges);
    let mut successors = vec![Vec::new(); vertex_count];
    let mut waiting_for = vec![0; vertex_count];
    for [from, to] in edges {
        successors[from].push(to);
        waiting_for[to] += 1;
    }

    let mut ready: Vec<usize> =
        (0..vertex_count).filter(|&vertex| waiting_for[vertex] == 0).collect();
    let mut ordered = 0;
    while let Some(vertex) = ready.pop() {
        ordered += 1;
        for &next in &successors[vertex] {
            waiting_for[next] -= 1;
            if waiting_for[next] == 0 {
                ready.push(next);
            }
        }
    }
    ordered == vertex_count
}
