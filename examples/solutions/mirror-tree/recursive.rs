// Mirror both subtrees, and hang each on the other side. O(n) time.
use std::cell::RefCell;
use std::rc::Rc;

impl Solution {
    pub fn mirror(root: Option<Rc<RefCell<TreeNode>>>) -> Option<Rc<RefCell<TreeNode>>> {
        if let Some(node) = &root {
            let node = &mut *node.borrow_mut();
            (node.left, node.right) = (Self::mirror(node.right.take()), Self::mirror(node.left.take()));
        }
        root
    }
}
