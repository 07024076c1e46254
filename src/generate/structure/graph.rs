//! Graphs whose edges are two parallel lists, or rows. Hardly any random lists are a tree, so a graph
//! that is drawn is built whole. An enumeration or a replay fills the lists like any others, and the check of
//! the input turns down those that are no such graph.

use std::collections::HashSet;

use crate::constraints::{GraphProperty, Id, Range};
use crate::generate::builder::InputBuilder;
use crate::generate::chooser::{Chooser, Strategy};
use crate::generate::graph_style::{GraphStyle, Skeleton};
use crate::generate::space::GraphPlan;
use crate::model::Value;

/// With no more pairs of vertices than this for each edge, drawing until a new pair comes up is slow.
const FEW_PAIRS_PER_EDGE: usize = 8;
/// How far back a vertex of a [`Skeleton::Deep`] looks for its parent.
const DEEP_REACH: usize = 3;

/// A graph as it is built. Its vertices are positions in `labels`, and a tree's parents come before
/// their children.
struct Edges<'a> {
    plan: &'a GraphPlan,
    style: GraphStyle,
    labels: Vec<i128>,
    wanted: usize,
    /// The labels of each edge's ends.
    made: Vec<[i128; 2]>,
    /// The edges that may not come again.
    seen: HashSet<[i128; 2]>,
}

impl<'a, C: Chooser> InputBuilder<'a, C> {
    /// Draws the graph that starts with this parameter, if there is one. Parallel lists are left in
    /// `built_ahead`. Rows have other columns to draw, so their ends are left in `planned_edges`.
    pub(in crate::generate) fn draw_graph_in(&mut self, list: Id) -> Option<()> {
        let space = self.space;
        let starts_here = |plan: &&GraphPlan| {
            plan.graph.lists(space.shape()).into_iter().min() == Some(list)
                && space.has_free_edges(&plan.graph)
        };
        let Some(plan) =
            space.graphs.iter().filter(|_| C::STRATEGY == Strategy::Drawing).find(starts_here)
        else {
            return Some(());
        };

        let style = self.chooser.graph_style();
        if !plan.is_stated && style.skeleton == Skeleton::Scattered {
            return Some(());
        }

        let wanted = u64::try_from(self.ranges[list].low).ok()?;
        let items_left = self.items_left.checked_sub(wanted.checked_mul(2)?)?;
        let made = if wanted == 0 { Vec::new() } else { self.edges(plan, style, wanted as usize)? };
        if plan.graph.row(space.shape()).is_some() {
            self.planned_edges = Some((plan.graph.ends, made));
            return Some(());
        }

        self.items_left = items_left;
        for (side, list) in plan.graph.lists(space.shape()).into_iter().enumerate() {
            let ends = made.iter().map(|edge| Value::Int(edge[side])).collect();
            self.built_ahead.push((list, Value::List(ends)));
        }
        Some(())
    }

    /// The vertex that has been drawn for this column of the row in hand, if it is an end.
    #[inline]
    pub(super) fn planned_end(&self, id: Id) -> Option<i128> {
        let (ends, edges) = self.planned_edges.as_ref()?;
        let side = ends.iter().position(|&end| end == id)?;
        Some(edges.get(*self.indices.first()?)?[side])
    }

    fn edges(
        &mut self,
        plan: &'a GraphPlan,
        style: GraphStyle,
        wanted: usize,
    ) -> Option<Vec<[i128; 2]>> {
        let labels = self.labels(plan, wanted, style)?;
        let mut edges =
            Edges { plan, style, labels, wanted, made: Vec::new(), seen: HashSet::new() };

        let needs_tree = plan.has(GraphProperty::Connected) || plan.has(GraphProperty::NoCycles);
        let has_own_tree =
            !matches!(style.skeleton, Skeleton::Scattered | Skeleton::Dense | Skeleton::Ladder);
        if needs_tree || has_own_tree {
            self.add_tree(&mut edges);
        }
        if !plan.has(GraphProperty::NoCycles) {
            self.add_mesh(&mut edges);
        }
        if style.is_reversed {
            edges.made.reverse();
        }
        if !plan.has(GraphProperty::NoCycles) {
            self.add_other_edges(&mut edges);
        }

        if style.is_shuffled {
            self.shuffle(&mut edges.made);
        }
        (edges.made.len() == wanted).then_some(edges.made)
    }

    /// The vertices that may get an edge: all of them, or as many as the edges could touch.
    fn labels(&mut self, plan: &GraphPlan, edges: usize, style: GraphStyle) -> Option<Vec<i128>> {
        let vertices = plan.graph.vertex_count.range(&self.ranges, &[]).low;
        let used = vertices.min(2 * edges as i128);
        if used <= 0 {
            return None;
        }

        // One from each of so many equal stretches.
        let mut labels = Vec::new();
        for at in 0..used {
            let start = vertices.checked_mul(at)? / used;
            let end = vertices.checked_mul(at + 1)? / used;
            let offset = self.chooser.index(usize::try_from(end - start).unwrap_or(usize::MAX));
            labels.push(plan.graph.first_vertex + start + offset as i128);
        }

        if style.is_shuffled {
            self.shuffle(&mut labels);
        }
        Some(labels)
    }

    /// Adds a spanning tree, or some of its edges if fewer are wanted.
    fn add_tree(&mut self, edges: &mut Edges) {
        let vertices = edges.labels.len();
        let mut children: Vec<usize> = (1..vertices).collect();
        if edges.wanted < children.len() {
            self.shuffle(&mut children);
            children.truncate(edges.wanted);
        }

        for child in children {
            let parent = self.parent_in(edges.style.skeleton, child, vertices);
            self.add_edge(edges, parent, child);
        }
    }

    /// The vertex that `child` hangs from in a tree of so many `vertices`. It is an earlier one.
    pub(in crate::generate) fn parent_in(
        &mut self,
        skeleton: Skeleton,
        child: usize,
        vertices: usize,
    ) -> usize {
        let spine = vertices.div_ceil(2);
        match skeleton {
            Skeleton::Path => child - 1,
            Skeleton::Star | Skeleton::Dense => 0,
            Skeleton::Caterpillar if child < spine => child - 1,
            Skeleton::Caterpillar => self.chooser.index(spine),
            Skeleton::Binary => (child - 1) / 2,
            Skeleton::Ladder => (child & !1).saturating_sub(2),
            Skeleton::Deep => child - 1 - self.chooser.index(child.min(DEEP_REACH)),
            Skeleton::Shallow | Skeleton::Scattered => self.chooser.index(child),
        }
    }

    /// Adds the edges of a ladder or of a dense graph, as far as they are wanted.
    fn add_mesh(&mut self, edges: &mut Edges) {
        let mut tries_left = FEW_PAIRS_PER_EDGE * edges.wanted;
        for later in 1..edges.labels.len() {
            let layer = later & !1;
            let neighbours = match edges.style.skeleton {
                Skeleton::Ladder => layer.saturating_sub(2)..layer,
                Skeleton::Dense => 0..later,
                _ => return,
            };

            for earlier in neighbours {
                if edges.made.len() == edges.wanted || tries_left == 0 {
                    return;
                }
                tries_left -= 1;
                self.add_edge(edges, earlier, later);
            }
        }
    }

    fn add_other_edges(&mut self, edges: &mut Edges) {
        let vertices = edges.labels.len();
        let most_pairs = FEW_PAIRS_PER_EDGE * edges.wanted;

        for _ in 0..most_pairs {
            if edges.made.len() == edges.wanted {
                return;
            }
            let (from, to) = (self.chooser.index(vertices), self.chooser.index(vertices));
            if from != to || !edges.style.is_acyclic {
                self.add_edge(edges, from, to);
            }
        }
        edges.style.is_acyclic = false;

        // The graph is nearly complete, so the pairs that are left are looked for in turn.
        if vertices * vertices <= most_pairs {
            for pair in (0..vertices * vertices).chain(0..vertices * vertices) {
                if edges.made.len() < edges.wanted {
                    self.add_edge(edges, pair / vertices, pair % vertices);
                }
            }
        }
    }

    /// Adds an edge in a direction that the constraints allow, if there is one.
    fn add_edge(&mut self, edges: &mut Edges, from: usize, to: usize) {
        let plan = edges.plan;
        let GraphStyle { is_shuffled, is_flipped, is_acyclic, .. } = edges.style;
        let is_backwards = match is_acyclic || plan.has(GraphProperty::NoDirectedCycles) {
            true => from > to,
            false => is_shuffled && self.chooser.index(2) == 0,
        };
        // Where the ends are compared, as in `u < v`, only one direction of the labels is legal.
        let is_flipped = is_flipped && !plan.has_ordered_ends;
        let (from, to) = if is_backwards != is_flipped { (to, from) } else { (from, to) };
        let (from, to) = (edges.labels[from], edges.labels[to]);

        for edge in [[from, to], [to, from]] {
            if !self.is_legal_edge(plan, edge) {
                continue;
            }

            let is_new = if plan.has(GraphProperty::NoRepeats) {
                edges.seen.insert([from.min(to), from.max(to)])
            } else {
                self.may_repeat_arcs(plan) || edges.seen.insert(edge)
            };
            if is_new {
                edges.made.push(edge);
            }
            // Against the order of the vertices, an edge could close a cycle.
            if is_new || plan.has(GraphProperty::NoDirectedCycles) {
                return;
            }
        }
    }

    fn may_repeat_arcs(&self, plan: &GraphPlan) -> bool {
        let space = self.space;
        let has_unique_rows =
            plan.graph.row(space.shape()).is_some_and(|row| space.domains[row].unique_in.is_some());
        let has_unique_pairs =
            space.distinct_rows.iter().any(|items| items.contains(&plan.graph.ends[0]));
        !plan.has(GraphProperty::NoRepeatedArcs) && !has_unique_rows && !has_unique_pairs
    }

    fn is_legal_edge(&mut self, plan: &GraphPlan, edge: [i128; 2]) -> bool {
        let ends = plan.graph.ends;
        for (end, label) in ends.into_iter().zip(edge) {
            if self.space.domains[end].set.count(self.ranges[end].meet(Range::point(label))) == 0 {
                return false;
            }
            self.ranges_here[end] = Range::point(label);
        }

        let space = self.space;
        let mut dependencies = ends.iter().flat_map(|&end| &space.domains[end].item_dependencies);
        dependencies.all(|&at| space.dependencies[at].relation.may_hold(&self.ranges_here, &[]))
    }

    pub(in crate::generate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.chooser.index(last + 1));
        }
    }
}
