//! Walks over a binary tree that is written as slots in level order, without recursion.

use super::Value;

/// For each slot, the slots of its children that hold a node.
pub fn children(slots: &[Value]) -> Vec<[Option<usize>; 2]> {
    let mut next = (1..).map(|at| slots.get(at).filter(|slot| **slot != Value::Null).map(|_| at));
    slots
        .iter()
        .map(|slot| {
            if *slot == Value::Null {
                [None; 2]
            } else {
                [next.next().flatten(), next.next().flatten()]
            }
        })
        .collect()
}

/// The slots of the nodes, from left to right.
pub fn in_order(slots: &[Value]) -> Vec<usize> {
    let children = children(slots);
    let (mut order, mut path, mut next) =
        (Vec::new(), Vec::new(), (!slots.is_empty()).then_some(0));
    loop {
        path.extend(std::iter::successors(next, |&at| children[at][0]));
        let Some(at) = path.pop() else { return order };
        order.push(at);
        next = children[at][1];
    }
}

/// The slots of the tree in which the node at `old` gives its place to the subtree at `new`, if any.
pub fn replace(slots: &[Value], old: usize, new: Option<usize>) -> Vec<Value> {
    let children = children(slots);
    let follow = |at: Option<usize>| if at == Some(old) { new } else { at };
    let (mut kept, mut visited) = (vec![follow((!slots.is_empty()).then_some(0))], 0);
    while let Some(&slot) = kept.get(visited) {
        kept.extend(slot.into_iter().flat_map(|at| children[at].map(follow)));
        visited += 1;
    }
    while kept.pop_if(|slot| slot.is_none()).is_some() {}
    kept.into_iter().map(|slot| slot.map_or(Value::Null, |at| slots[at].clone())).collect()
}

/// Puts the values in increasing order from left to right.
pub fn sort(slots: &mut [Value]) {
    let order = in_order(slots);
    let mut values: Vec<Value> = order.iter().map(|&at| slots[at].clone()).collect();
    values.sort_unstable_by(Value::order);
    order.into_iter().zip(values).for_each(|(at, value)| slots[at] = value);
}
