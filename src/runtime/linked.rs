//! Tree nodes that are known by their identity. `model/harness/nodes.rs` has the format.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use super::nodes::{Tree, TreeLike};
use super::wire::{Reader, Wire, Writer};

/// The nodes of one input, by their numbers. It owns none, but keeps their addresses from being reused.
pub struct GivenNodes<N>(Vec<Weak<RefCell<N>>>);

impl<N> Default for GivenNodes<N> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<N: TreeLike> GivenNodes<N> {
    pub fn read(&mut self, reader: &mut Reader) -> Tree<N> {
        let mut filled = self.0.len();
        let root = self.link(reader);
        while let Some(node) = self.0.get(filled).and_then(Weak::upgrade) {
            filled += 1;
            let val = i32::read(reader);
            let (left, right) = (self.link(reader), self.link(reader));
            *node.borrow_mut() = N::join(val, left, right);
        }
        root
    }

    /// Passes over a node that has no fields.
    pub fn skip(&mut self, reader: &mut Reader) {
        reader.length();
        self.0.push(Weak::new());
    }

    fn link(&mut self, reader: &mut Reader) -> Tree<N> {
        let at = reader.length().checked_sub(1)?;
        if let Some(known) = self.0.get(at) {
            return known.upgrade();
        }

        let node = Rc::new(RefCell::new(N::join(0, None, None)));
        self.0.push(Rc::downgrade(&node));
        Some(node)
    }
}

/// The nodes of an answer so far.
pub struct AnswerNodes<N> {
    origins: HashMap<*const RefCell<N>, usize>,
    numbers: HashMap<*const RefCell<N>, usize>,
    written: Vec<Rc<RefCell<N>>>,
}

impl<N: TreeLike> AnswerNodes<N> {
    pub fn new(given: &GivenNodes<N>) -> Self {
        let origins = given.0.iter().map(Weak::as_ptr).zip(1..).collect();
        Self { origins, numbers: HashMap::new(), written: Vec::new() }
    }

    pub fn write(&mut self, root: &Tree<N>, writer: &mut Writer) {
        let mut sent = self.written.len();
        self.link(root, writer);
        while let Some(node) = self.written.get(sent).cloned() {
            sent += 1;
            writer.length(self.origins.get(&Rc::as_ptr(&node)).copied().unwrap_or(0));

            let node = node.borrow();
            let (val, children) = node.parts();
            val.write(writer);
            children.into_iter().for_each(|child| self.link(child, writer));
        }
    }

    fn link(&mut self, link: &Tree<N>, writer: &mut Writer) {
        let Some(node) = link else { return writer.length(0) };
        let number = self.numbers.entry(Rc::as_ptr(node)).or_insert_with(|| {
            self.written.push(node.clone());
            self.written.len()
        });
        writer.length(*number);
    }
}
