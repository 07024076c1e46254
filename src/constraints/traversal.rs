//! Two traversals of one binary tree.
//!
//! A walk pushes each node onto a stack in preorder. It pops them in inorder if it does so before it
//! enters a right subtree, and in postorder if after. Postorder with inorder is the first, read backwards.

use crate::model::Value;

/// Which traversals the whole and the part are.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Traversals {
    PreAndIn,
    PostAndIn,
    PreAndPost,
}

impl Traversals {
    /// The part that goes with `whole`. Wherever there is a choice, `pops` is given the node on top of
    /// the stack and how many have been popped.
    pub fn walk(self, whole: &[Value], mut pops: impl FnMut(&Value, usize) -> bool) -> Vec<Value> {
        let mut pushed = whole.to_vec();
        if self == Self::PostAndIn {
            pushed.reverse();
        }

        // Each node is there with its number of children so far.
        let mut stack: Vec<(Value, u8)> = Vec::new();
        let mut popped = Vec::new();
        // No node below this position has room for another child.
        let mut lowest_with_room = 0;
        for node in pushed {
            while stack.get(lowest_with_room).is_some_and(|(_, children)| *children >= 2) {
                lowest_with_room += 1;
            }
            while let Some((top, children)) = stack.last() {
                // In postorder the next node is a child of the one on top, which must have room for it.
                let has_room_below = lowest_with_room + 1 < stack.len();
                let is_popped = match self {
                    Self::PreAndPost => {
                        has_room_below && (*children == 2 || pops(top, popped.len()))
                    }
                    _ => pops(top, popped.len()),
                };
                if !is_popped {
                    break;
                }
                popped.extend(stack.pop().map(|(node, _)| node));
            }

            if let Some((_, children)) = stack.last_mut() {
                *children = children.saturating_add(1);
            }
            stack.push((node, 0));
        }

        popped.extend(stack.into_iter().rev().map(|(node, _)| node));
        if self == Self::PostAndIn {
            popped.reverse();
        }
        popped
    }

    /// The part that goes with `whole` and is as like `part` as can be.
    pub fn nearest(self, whole: &[Value], part: &[Value]) -> Vec<Value> {
        self.walk(whole, |top, popped| {
            let at = if self == Self::PostAndIn {
                part.len().checked_sub(popped + 1)
            } else {
                Some(popped)
            };
            at.and_then(|at| part.get(at)) == Some(top)
        })
    }
}
