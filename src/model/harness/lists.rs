//! Linked lists, from their notations into nodes and back.

use std::collections::HashMap;

use super::nodes::{Node, Nodes, as_link, link_value};
use super::structure::Read;
use crate::model::Value;

// Positions among a node's links.
const NEXT: usize = 0;
const RANDOM: usize = 1;
const RING_LEFT: usize = 0;
const RING_RIGHT: usize = 1;
const LEVEL_PREV: usize = 0;
const LEVEL_NEXT: usize = 1;
const LEVEL_CHILD: usize = 2;

/// Adds nodes with `link_count` links each, of which the one at `next` leads on.
fn chain<'a>(
    values: impl IntoIterator<Item = &'a Value>,
    [link_count, next]: [usize; 2],
    nodes: &mut Nodes,
) {
    let first = nodes.len();
    nodes.extend(values.into_iter().map(|val| Node::new(val, link_count)));
    for at in first + 1..nodes.len() {
        nodes[at - 1].links[next] = Some(at);
    }
}

pub fn build(values: &[Value], nodes: &mut Nodes) {
    chain(values, [1, NEXT], nodes);
}

pub fn build_circular(values: &[Value], nodes: &mut Nodes) {
    let first = nodes.len();
    build(values, nodes);
    if let Some(last) = nodes[first..].last_mut() {
        last.links[NEXT] = Some(first);
    }
}

pub fn build_ring(values: &[Value], nodes: &mut Nodes) {
    let first = nodes.len();
    for (at, val) in values.iter().enumerate() {
        let ahead = |steps: usize| Some(first + (at + steps) % values.len());
        nodes.push(Node { links: vec![ahead(values.len() - 1), ahead(1)], ..Node::new(val, 0) });
    }
}

/// Each row is a value, and the index of the node that `random` points at.
pub fn build_with_randoms(rows: &[Value], nodes: &mut Nodes) {
    let first = nodes.len();
    chain(rows.iter().map(|row| &row.items()[0]), [2, NEXT], nodes);
    for (node, row) in nodes[first..].iter_mut().zip(rows) {
        node.links[RANDOM] = as_link(&row.items()[1]).map(|index| first + index);
    }
}

/// A null ends a level, and each further one moves the next level's parent on by a node.
pub fn build_multilevel(slots: &[Value], nodes: &mut Nodes) {
    let mut parent = None;
    for level in slots.split(|slot| *slot == Value::Null) {
        if level.is_empty() {
            parent = parent.map(|at| at + 1);
            continue;
        }

        let first = nodes.len();
        chain(level, [3, LEVEL_NEXT], nodes);
        for (at, node) in nodes.iter_mut().enumerate().skip(first + 1) {
            node.links[LEVEL_PREV] = Some(at - 1);
        }
        if let Some(parent) = parent.replace(first) {
            nodes[parent].links[LEVEL_CHILD] = Some(first);
        }
    }
}

/// The nodes from `head` on, by the link at `next`, up to the one that leads to `end`.
fn walk(nodes: &[Node], head: usize, next: usize, end: Option<usize>) -> Read<Vec<usize>> {
    let mut path = vec![head];
    loop {
        match nodes[path[path.len() - 1]].links[next] {
            link if link == end => return Ok(path),
            Some(at) if path.len() < nodes.len() => path.push(at),
            _ if end.is_some() => {
                return Err("returned a list that does not lead back to its head".into());
            }
            _ => return Err("returned a list with a cycle".into()),
        }
    }
}

fn values(nodes: &[Node], path: &[usize]) -> Vec<Value> {
    path.iter().map(|&at| nodes[at].val().clone()).collect()
}

pub fn read(nodes: &[Node], head: usize) -> Read<Vec<Value>> {
    Ok(values(nodes, &walk(nodes, head, NEXT, None)?))
}

pub fn read_circular(nodes: &[Node], head: usize) -> Read<Vec<Value>> {
    Ok(values(nodes, &walk(nodes, head, NEXT, Some(head))?))
}

pub fn read_ring(nodes: &[Node], head: usize) -> Read<Vec<Value>> {
    let path = walk(nodes, head, RING_RIGHT, Some(head))?;
    require_way_back(nodes, &path, (RING_LEFT, "left"), path.last().copied())?;
    Ok(values(nodes, &path))
}

/// Each node's link at `back` must lead to the one before it, and the first's to `before_first`.
fn require_way_back(
    nodes: &[Node],
    path: &[usize],
    (back, name): (usize, &str),
    before_first: Option<usize>,
) -> Read<()> {
    let before = std::iter::once(before_first).chain(path.iter().copied().map(Some));
    match path.iter().zip(before).find(|&(&at, before)| nodes[at].links[back] != before) {
        Some((&at, _)) => {
            Err(format!("returned a list whose node {} has the wrong `{name}`", nodes[at].val()))
        }
        None => Ok(()),
    }
}

pub fn read_with_randoms(nodes: &[Node], head: usize) -> Read<Vec<Value>> {
    let path = walk(nodes, head, NEXT, None)?;
    let indices: HashMap<usize, usize> = path.iter().copied().zip(0..).collect();
    path.iter().map(|&at| row_with_random(&nodes[at], RANDOM, &indices)).collect()
}

/// The node's value, and the index of the one that its link at `random` leads to.
pub fn row_with_random(node: &Node, random: usize, indices: &HashMap<usize, usize>) -> Read {
    let stray =
        || format!("returned a node {} whose `random` points outside of the answer", node.val());
    let index = node.links[random].map(|at| indices.get(&at).copied().ok_or_else(stray));
    Ok(Value::List(vec![node.val().clone(), link_value(index.transpose()?)]))
}

pub fn read_multilevel(nodes: &[Node], head: usize) -> Read<Vec<Value>> {
    let mut slots = Vec::new();
    let mut level = walk(nodes, head, LEVEL_NEXT, None)?;
    loop {
        require_way_back(nodes, &level, (LEVEL_PREV, "prev"), None)?;
        slots.extend(values(nodes, &level));

        let child_at = |(index, &at): (usize, &usize)| Some((index, nodes[at].links[LEVEL_CHILD]?));
        let mut children = level.iter().enumerate().filter_map(child_at);
        let Some((index, child)) = children.next() else { return Ok(slots) };
        if children.next().is_some() || slots.len() > 2 * nodes.len() {
            return Err("returned a list with a `child` that is out of place".to_owned());
        }

        slots.extend(vec![Value::Null; 1 + index]);
        level = walk(nodes, child, LEVEL_NEXT, None)?;
    }
}
