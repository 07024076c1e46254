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

pub trait ListLike: Sized {
    fn join(val: i32, next: Option<Box<Self>>) -> Self;
    fn parts(&self) -> (i32, &Option<Box<Self>>);
}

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
    /// Builds from the last slot back. Node number k has its children in slots 2k + 1 and 2k + 2.
    fn read(reader: &mut Reader) -> Self {
        let slots = Vec::<i64>::read(reader);
        let mut built: Vec<Self> = slots.iter().map(|_| None).collect();
        let nodes: Vec<usize> = (0..slots.len()).filter(|&at| slots[at] != NO_NODE).collect();
        for (k, &at) in nodes.iter().enumerate().rev() {
            let [left, right] =
                [1, 2].map(|side| built.get_mut(2 * k + side).and_then(Option::take));
            built[at] = Some(Rc::new(RefCell::new(N::join(slots[at] as i32, left, right))));
        }
        built.into_iter().next().flatten()
    }

    fn write(&self, writer: &mut Writer) {
        if has_cycle(self) {
            writer.complaint = Some("returned a tree with a cycle".to_owned());
            return;
        }
        let mut slots = Vec::new();
        let mut queue = VecDeque::from([self.clone()]);
        while let Some(slot) = queue.pop_front() {
            slots.push(slot.map_or(NO_NODE, |node| {
                let node = node.borrow();
                let (val, children) = node.parts();
                queue.extend(children.map(Clone::clone));
                val.into()
            }));
        }
        slots.truncate(slots.iter().rposition(|&slot| slot != NO_NODE).map_or(0, |last| last + 1));
        slots.write(writer);
    }

    fn describe() -> String {
        "Option<Rc<RefCell<TreeNode>>>".to_owned()
    }
}

/// Whether a node is its own descendant. Subtrees that are merely shared are fine.
fn has_cycle<N: TreeLike>(root: &Tree<N>) -> bool {
    let mut on_path = HashMap::new();
    let mut stack: Vec<_> = root.iter().map(|root| (root.clone(), true)).collect();
    while let Some((node, entering)) = stack.pop() {
        match (entering, on_path.get(&Rc::as_ptr(&node))) {
            (true, Some(true)) => return true,
            (true, Some(false)) => continue,
            (true, None) => {
                stack.push((node.clone(), false));
                let children = node.borrow().parts().1.map(Clone::clone);
                stack.extend(children.into_iter().flatten().map(|child| (child, true)));
            }
            (false, _) => {}
        }
        on_path.insert(Rc::as_ptr(&node), entering);
    }
    false
}
