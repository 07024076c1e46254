//! Walks over a binary tree that is written as slots in level order, without recursion.
//!
//! A slot holds a node's value, or null where a child is missing. After the root's slot, each node
//! in turn has two slots for its children. The nulls at the end are left out.

use super::Value;

/// For each slot, the slots of its left and right child, where it has them.
pub fn children(slots: &[Value]) -> Vec<[Option<usize>; 2]> {
    let has_node = |at: &usize| slots.get(*at).is_some_and(|slot| *slot != Value::Null);

    let mut children = vec![[None; 2]; slots.len()];
    for (earlier_nodes, parent) in (0..slots.len()).filter(has_node).enumerate() {
        let left = 1 + 2 * earlier_nodes;
        children[parent] = [Some(left).filter(has_node), Some(left + 1).filter(has_node)];
    }
    children
}

/// The slots of the nodes, from left to right.
pub fn in_order(slots: &[Value]) -> Vec<usize> {
    let children = children(slots);
    let mut order = Vec::new();

    // The nodes whose left subtree is being walked, and the next subtree to walk.
    let mut waiting = Vec::new();
    let mut subtree = if slots.is_empty() { None } else { Some(0) };
    loop {
        while let Some(at) = subtree {
            waiting.push(at);
            subtree = children[at][0];
        }

        let Some(at) = waiting.pop() else { return order };
        order.push(at);
        subtree = children[at][1];
    }
}

/// For each slot, how many nodes lie on the way from the root to it. It is 0 for an empty slot.
pub fn depths(slots: &[Value]) -> Vec<usize> {
    let mut depths = vec![0; slots.len()];
    if let Some(root) = depths.first_mut() {
        *root = 1;
    }

    for (parent, children) in children(slots).into_iter().enumerate() {
        for child in children.into_iter().flatten() {
            depths[child] = depths[parent] + 1;
        }
    }
    depths
}
