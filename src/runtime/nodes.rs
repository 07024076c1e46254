//! Linked lists and binary trees. A solution may bring its own node types, so the codec works on
//! anything with the site's fields. Nothing here recurses: a chain can be any length.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use super::protocol::NO_NODE;
use super::wire::{Reader, Wire, Writer};

// The text between the two markers is also pasted into each variant in the site's form, so that
// the types are the variant's own and it can implement traits for them.
// site types {
/// A node of a singly linked list, as LeetCode defines it.
#[derive(PartialEq, Eq, Clone, Debug)]
pub struct ListNode {
    /// This node's value.
    pub val: i32,
    /// The rest of the list.
    pub next: Option<Box<ListNode>>,
}

impl ListNode {
    /// A list of one node.
    #[inline]
    pub fn new(val: i32) -> Self {
        Self { val, next: None }
    }
}

/// A node of a binary tree, as LeetCode defines it.
#[derive(PartialEq, Eq, Debug)]
pub struct TreeNode {
    /// This node's value.
    pub val: i32,
    /// The left subtree.
    pub left: Option<Rc<RefCell<TreeNode>>>,
    /// The right subtree.
    pub right: Option<Rc<RefCell<TreeNode>>>,
}

impl TreeNode {
    /// A tree of one node.
    #[inline]
    pub fn new(val: i32) -> Self {
        Self { val, left: None, right: None }
    }
}
// } site types

pub type Tree<N> = Option<Rc<RefCell<N>>>;

/// A list node, ours or a solution's own.
pub trait ListLike: Sized {
    fn join(val: i32, next: Option<Box<Self>>) -> Self;
    fn parts(&self) -> (i32, &Option<Box<Self>>);
}

/// A tree node, ours or a solution's own.
pub trait TreeLike: Sized {
    fn join(val: i32, left: Tree<Self>, right: Tree<Self>) -> Self;
    fn parts(&self) -> (i32, [&Tree<Self>; 2]);
}

impl ListLike for ListNode {
    fn join(val: i32, next: Option<Box<Self>>) -> Self {
        Self { val, next }
    }

    fn parts(&self) -> (i32, &Option<Box<Self>>) {
        (self.val, &self.next)
    }
}

impl TreeLike for TreeNode {
    fn join(val: i32, left: Tree<Self>, right: Tree<Self>) -> Self {
        Self { val, left, right }
    }

    fn parts(&self) -> (i32, [&Tree<Self>; 2]) {
        (self.val, [&self.left, &self.right])
    }
}

impl<N: ListLike> Wire for Option<Box<N>> {
    fn read(reader: &mut Reader) -> Self {
        Vec::<i32>::read(reader)
            .into_iter()
            .rfold(None, |next, val| Some(Box::new(N::join(val, next))))
    }

    fn write(&self, writer: &mut Writer) {
        let nodes = std::iter::successors(self.as_deref(), |node| node.parts().1.as_deref());
        nodes.map(|node| node.parts().0).collect::<Vec<_>>().write(writer);
    }

    fn describe() -> String {
        "Option<Box<ListNode>>".to_owned()
    }
}

impl<N: TreeLike> Wire for Tree<N> {
    fn read(reader: &mut Reader) -> Self {
        let slots = Vec::<i64>::read(reader);
        let filled: Vec<usize> = (0..slots.len()).filter(|&at| slots[at] != NO_NODE).collect();

        // Node number k has its children in slots 2k + 1 and 2k + 2. Going from the last node to
        // the first, they are built before it is.
        let mut subtrees: Vec<Self> = slots.iter().map(|_| None).collect();
        for (k, &at) in filled.iter().enumerate().rev() {
            let left = subtrees.get_mut(2 * k + 1).and_then(Option::take);
            let right = subtrees.get_mut(2 * k + 2).and_then(Option::take);
            subtrees[at] = Some(Rc::new(RefCell::new(N::join(slots[at] as i32, left, right))));
        }
        subtrees.into_iter().next().flatten()
    }

    fn write(&self, writer: &mut Writer) {
        if has_cycle(self) {
            writer.complaint = Some("returned a tree with a cycle".to_owned());
            return;
        }

        let mut slots = Vec::new();
        let mut queue = VecDeque::from([self.clone()]);
        while let Some(subtree) = queue.pop_front() {
            let Some(node) = subtree else {
                slots.push(NO_NODE);
                continue;
            };
            let node = node.borrow();
            let (val, children) = node.parts();
            slots.push(val.into());
            queue.extend(children.map(Clone::clone));
        }

        while slots.last() == Some(&NO_NODE) {
            slots.pop();
        }
        slots.write(writer);
    }

    fn describe() -> String {
        "Option<Rc<RefCell<TreeNode>>>".to_owned()
    }
}

/// A step in a depth-first walk.
#[derive(Clone, Copy)]
enum Visit {
    Enter,
    Leave,
}

/// Whether a node is its own descendant. Subtrees that are merely shared are fine.
fn has_cycle<N: TreeLike>(root: &Tree<N>) -> bool {
    let mut last_visits = HashMap::new();
    let mut stack: Vec<_> = root.iter().map(|root| (root.clone(), Visit::Enter)).collect();
    while let Some((node, visit)) = stack.pop() {
        match (visit, last_visits.get(&Rc::as_ptr(&node))) {
            (Visit::Enter, Some(Visit::Enter)) => return true,
            (Visit::Enter, Some(Visit::Leave)) => continue,
            (Visit::Enter, None) => {
                stack.push((node.clone(), Visit::Leave));
                let children = node.borrow().parts().1.map(Clone::clone);
                stack.extend(children.into_iter().flatten().map(|child| (child, Visit::Enter)));
            }
            (Visit::Leave, _) => {}
        }
        last_visits.insert(Rc::as_ptr(&node), visit);
    }
    false
}
