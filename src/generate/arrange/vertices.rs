//! Graphs that have an item for each vertex: arrays of parents, and adjacency lists.

use std::collections::HashSet;

use crate::constraints::derived::Derived;
use crate::constraints::property::{Parents, arcs};
use crate::constraints::{GraphProperty, Id};
use crate::generate::builder::InputBuilder;
use crate::generate::chooser::{Chooser, Strategy};
use crate::model::Value;

impl<C: Chooser> InputBuilder<'_, C> {
    pub(super) fn connect_parents(&mut self, id: Id, items: &mut [Value], parents: Parents) {
        // A root that has no item is the vertex before the first.
        let unlisted = usize::from(!parents.lists_root);
        let count = items.len() + unlisted;
        let old = parents.positions(items);
        let root = match count {
            0 => return,
            _ if parents.lists_root => self.root_position(id, &old),
            _ => 0,
        };

        let new = if C::STRATEGY == Strategy::Drawing {
            self.draw_parents(count, root)
        } else {
            let listed = old.into_iter().map(|parent| parent.map_or(root, |at| at + unlisted));
            rooted_at(root, std::iter::repeat_n(root, unlisted).chain(listed).collect())
        };

        let first_label = parents.first_vertex - unlisted as i128;
        for (item, vertex) in items.iter_mut().zip(unlisted..) {
            *item = Value::Int(first_label + if vertex == root { -1 } else { new[vertex] as i128 });
        }
    }

    /// The item that a line like `parent[0] == -1` or `manager[head] == -1` speaks of, or else any.
    fn root_position(&mut self, id: Id, parents: &[Option<usize>]) -> usize {
        let shape = self.space.shape();
        let in_cell = shape.nodes.iter().find_map(|node| match &node.derived {
            Some(Derived::Cell(list, indices)) if *list == id => {
                self.view().position(indices, &self.ranges)?.pop()
            }
            _ => None,
        });

        let named = shape[id].columns.first().map(|&(position, _)| position).or(in_cell);
        let present = parents.iter().position(Option::is_none).unwrap_or(0);
        named.filter(|&at| at < parents.len()).unwrap_or_else(|| self.pick(parents.len(), present))
    }

    fn draw_parents(&mut self, count: usize, root: usize) -> Vec<usize> {
        let style = self.chooser.graph_style();
        let mut vertices: Vec<usize> = (0..count).collect();
        vertices.swap(0, root);
        if style.is_shuffled {
            self.shuffle(&mut vertices[1..]);
        } else if style.is_reversed {
            vertices[1..].reverse();
        }

        let mut parents = vec![root; count];
        for child in 1..count {
            parents[vertices[child]] = vertices[self.parent_in(style.skeleton, child, count)];
        }
        parents
    }

    pub(super) fn mend_adjacency(&mut self, rows: &mut [Value], property: GraphProperty) {
        match property {
            GraphProperty::NoLoops => retain_arcs(rows, |from, to| from != to),
            GraphProperty::NoRepeats | GraphProperty::NoRepeatedArcs => {
                let mut seen = HashSet::new();
                retain_arcs(rows, |from, to| seen.insert([from, to]));
            }
            GraphProperty::NoCycles | GraphProperty::NoDirectedCycles => {
                let ranks = self.any_order(rows.len());
                retain_arcs(rows, |from, to| ranks.get(from) < ranks.get(to));
            }
            GraphProperty::Connected => {
                let skeleton = self.chooser.graph_style().skeleton;
                for child in 1..rows.len() {
                    let parent = if C::STRATEGY == Strategy::Drawing {
                        self.parent_in(skeleton, child, rows.len())
                    } else {
                        0
                    };
                    add_arc(rows, child, parent);
                }
            }
        }
    }
}

/// Hangs each cycle from the root.
fn rooted_at(root: usize, mut parents: Vec<usize>) -> Vec<usize> {
    // For each vertex, the one from which the first walk through it started.
    let mut walks = vec![None; parents.len()];
    walks[root] = Some(root);
    for start in 0..parents.len() {
        let mut vertex = start;
        while walks[vertex].is_none() {
            walks[vertex] = Some(start);
            vertex = parents[vertex];
        }
        if walks[vertex] == Some(start) {
            parents[vertex] = root;
        }
    }
    parents
}

fn retain_arcs(rows: &mut [Value], mut is_kept: impl FnMut(usize, usize) -> bool) {
    for (from, row) in rows.iter_mut().enumerate() {
        if let Value::List(neighbours) = row {
            neighbours.retain(|to| matches!(*to, Value::Int(to) if is_kept(from, to as usize)));
        }
    }
}

fn add_arc(rows: &mut [Value], from: usize, to: usize) {
    let to = Value::Int(to as i128);
    if let Some(Value::List(neighbours)) = rows.get_mut(from)
        && !neighbours.contains(&to)
    {
        neighbours.push(to);
    }
}

pub fn add_reverse_arcs(rows: &mut [Value]) {
    let all = arcs(rows);
    let mut known: HashSet<[i128; 2]> = all.iter().copied().collect();
    for [from, to] in all.into_iter().filter(|&[from, to]| known.insert([to, from])) {
        if let Some(Value::List(neighbours)) = rows.get_mut(to as usize) {
            neighbours.push(Value::Int(from));
        }
    }
}
