//! Trees, from their notations into nodes and back. Nothing here recurses.

use std::collections::HashMap;

use super::lists::row_with_random;
use super::nodes::{Link, Node, Nodes, as_link};
use super::structure::Read;
use crate::model::Value;

/// A binary tree's link besides those to its children: `next`, `parent` or `random`.
const THIRD: usize = 2;
/// Subtrees may be shared, so a tree can be far larger than the nodes that it is made of.
const MOST_SLOTS: usize = 1 << 23;

/// Adds the nodes of slots in level order, of which each node has `arity`. Gives each slot's node.
fn build_slots(
    slots: &[Value],
    arity: usize,
    nodes: &mut Nodes,
    make: impl Fn(&Value) -> Node,
) -> Vec<Link> {
    let first = nodes.len();
    let mut links = Vec::with_capacity(slots.len());
    for slot in slots {
        let is_filled = *slot != Value::Null;
        links.push(is_filled.then_some(nodes.len()));
        nodes.extend(is_filled.then(|| make(slot)));
    }

    let children = links.get(1..).unwrap_or_default().chunks(arity);
    for (node, children) in nodes[first..].iter_mut().zip(children) {
        node.links[..children.len()].copy_from_slice(children);
    }
    links
}

pub fn build(slots: &[Value], link_count: usize, nodes: &mut Nodes) {
    build_slots(slots, 2, nodes, |val| Node::new(val, link_count));
}

pub fn build_with_parents(slots: &[Value], nodes: &mut Nodes) {
    let first = nodes.len();
    build(slots, 3, nodes);
    for parent in first..nodes.len() {
        for child in [0, 1].map(|side| nodes[parent].links[side]).into_iter().flatten() {
            nodes[child].links[THIRD] = Some(parent);
        }
    }
}

/// A filled slot is a value, and the slot that `random` points at.
pub fn build_with_randoms(slots: &[Value], nodes: &mut Nodes) {
    let links = build_slots(slots, 2, nodes, |row| Node::new(&row.items()[0], 3));
    for (row, link) in slots.iter().zip(&links) {
        if let Some(at) = *link {
            nodes[at].links[THIRD] = as_link(&row.items()[1]).and_then(|slot| links[slot]);
        }
    }
}

/// A filled slot is `[isLeaf, val]`.
pub fn build_quad(slots: &[Value], nodes: &mut Nodes) {
    build_slots(slots, 4, nodes, |row| {
        let values = row.items().iter().rev().map(|flag| Value::Bool(*flag != Value::Int(0)));
        Node { values: values.collect(), links: vec![None; 4], origin: None }
    });
}

/// The root comes first, and then the children of each node in turn, with a null before them.
pub fn build_nary(slots: &[Value], nodes: &mut Nodes) {
    let first = nodes.len();
    let mut parent: Link = None;
    for slot in slots {
        if *slot == Value::Null {
            parent = Some(parent.map_or(first, |at| at + 1));
            continue;
        }

        let child = Some(nodes.len());
        if let Some(parent) = parent {
            nodes[parent].links.push(child);
        }
        nodes.push(Node::new(slot, 0));
    }
}

fn children(node: &Node, arity: usize) -> &[Link] {
    &node.links[..arity.min(node.links.len())]
}

/// Refuses a node that is its own descendant, by the first `arity` links of each.
fn require_no_cycle(nodes: &[Node], root: usize, arity: usize) -> Read<()> {
    #[derive(Clone, Copy, PartialEq)]
    enum Visit {
        Enter,
        Leave,
    }

    let mut last_visits = vec![None; nodes.len()];
    let mut stack = vec![(root, Visit::Enter)];
    while let Some((at, visit)) = stack.pop() {
        match (visit, last_visits[at]) {
            (Visit::Enter, Some(Visit::Enter)) => return Err("returned a tree with a cycle".into()),
            (Visit::Enter, Some(Visit::Leave)) => continue,
            (Visit::Enter, None) => {
                stack.push((at, Visit::Leave));
                let below = children(&nodes[at], arity).iter().flatten();
                stack.extend(below.map(|&child| (child, Visit::Enter)));
            }
            (Visit::Leave, _) => {}
        }
        last_visits[at] = Some(visit);
    }
    Ok(())
}

/// The slots in level order, less the empty ones at the end. `gap` goes before each node's children.
fn level_order(nodes: &[Node], root: usize, arity: usize, gap: &[Link]) -> Read<Vec<Link>> {
    require_no_cycle(nodes, root, arity)?;

    let mut slots = vec![Some(root)];
    let mut visited = 0;
    while let Some(&slot) = slots.get(visited) {
        visited += 1;
        if let Some(at) = slot {
            slots.extend(gap.iter().chain(children(&nodes[at], arity)));
        }
        if slots.len() > MOST_SLOTS.max(5 * nodes.len()) {
            return Err("returned a tree that shares subtrees, and is too large to write".into());
        }
    }

    while slots.last() == Some(&None) {
        slots.pop();
    }
    Ok(slots)
}

fn write_slots(slots: &[Link], write: impl Fn(usize) -> Read) -> Read<Vec<Value>> {
    slots.iter().map(|slot| slot.map_or(Ok(Value::Null), &write)).collect()
}

pub fn read(nodes: &[Node], root: usize) -> Read<Vec<Value>> {
    write_slots(&level_order(nodes, root, 2, &[])?, |at| Ok(nodes[at].val().clone()))
}

pub fn read_with_parents(nodes: &[Node], root: usize) -> Read<Vec<Value>> {
    let require_parent = |at: usize, parent: Link| match nodes[at].links[THIRD] == parent {
        true => Ok(()),
        false => {
            Err(format!("returned a tree whose node {} has the wrong `parent`", nodes[at].val()))
        }
    };

    let slots = level_order(nodes, root, 2, &[])?;
    require_parent(root, None)?;
    write_slots(&slots, |at| {
        let mut below = children(&nodes[at], 2).iter().flatten();
        below.try_for_each(|&child| require_parent(child, Some(at)))?;
        Ok(nodes[at].val().clone())
    })
}

pub fn read_with_randoms(nodes: &[Node], root: usize) -> Read<Vec<Value>> {
    let slots = level_order(nodes, root, 2, &[])?;
    let indexed = slots.iter().enumerate().filter_map(|(index, slot)| Some(((*slot)?, index)));
    let indices: HashMap<usize, usize> = indexed.collect();
    write_slots(&slots, |at| row_with_random(&nodes[at], THIRD, &indices))
}

pub fn read_quad(nodes: &[Node], root: usize) -> Read<Vec<Value>> {
    write_slots(&level_order(nodes, root, 4, &[])?, |at| {
        let flags = nodes[at].values.iter().rev();
        Ok(Value::List(flags.map(|flag| Value::Int((*flag == Value::Bool(true)).into())).collect()))
    })
}

pub fn read_nary(nodes: &[Node], root: usize) -> Read<Vec<Value>> {
    write_slots(&level_order(nodes, root, usize::MAX, &[None])?, |at| {
        match nodes[at].links.contains(&None) {
            true => {
                Err(format!("returned a node {} with a null among its children", nodes[at].val()))
            }
            false => Ok(nodes[at].val().clone()),
        }
    })
}

/// Each level as its `next` pointers lead through it from its leftmost node, and a mark after it.
pub fn read_levels(nodes: &[Node], root: usize) -> Read<Vec<Value>> {
    level_order(nodes, root, 2, &[])?;

    let mut written = Vec::new();
    let mut level = vec![root];
    while let Some(&leftmost) = level.first() {
        let chain = std::iter::successors(Some(leftmost), |&at| nodes[at].links[THIRD]);
        let chain: Vec<usize> = chain.take(nodes.len() + 1).collect();
        if chain.len() > nodes.len() || written.len() > MOST_SLOTS {
            return Err("returned a tree whose `next` pointers have a cycle".to_owned());
        }

        // Values may repeat, so a chain of other nodes can read just as the right one does.
        let values =
            |path: &[usize]| Vec::from_iter(path.iter().map(|&at| nodes[at].val().clone()));
        let stray = chain.iter().zip(&level).position(|(own, due)| own != due);
        if let Some(index) = stray.filter(|_| values(&chain) == values(&level)) {
            let val = nodes[chain[index - 1]].val();
            return Err(format!("returned a tree whose node {val} has the wrong `next`"));
        }

        written.extend(values(&chain));
        written.push(Value::LevelEnd);
        level = level.iter().flat_map(|&at| children(&nodes[at], 2)).flatten().copied().collect();
    }
    Ok(written)
}
