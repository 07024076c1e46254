//! The ways in which nodes are linked: each one's fields, and its notation in an input and an answer.

use std::sync::Arc;

use super::nodes::{Link, Links, Node, NodeClass, Nodes};
use super::written::Notation;
use super::{graphs, lists, trees};
use crate::model::{Type, Value};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Layout {
    List,
    /// Its last node leads back to its first.
    CircularList,
    /// It is circular in both directions, by `left` and `right`.
    Ring,
    RandomList,
    MultilevelList,
    Tree,
    NextTree,
    ParentTree,
    RandomTree,
    NaryTree,
    QuadTree,
    Graph,
    /// One node with no links, which the signature declares as a `struct`.
    Record,
}

/// Each one's name in a signature, its usual class, and its links.
const LAYOUTS: [(Layout, &str, &str, Links); 12] = [
    (Layout::List, "LinkedList", "ListNode", Links::Named(&["next"])),
    (Layout::CircularList, "CircularList", "Node", Links::Named(&["next"])),
    (Layout::Ring, "Ring", "Node", Links::Named(&["left", "right"])),
    (Layout::RandomList, "RandomList", "Node", Links::Named(&["next", "random"])),
    (Layout::MultilevelList, "MultilevelList", "Node", Links::Named(&["prev", "next", "child"])),
    (Layout::Tree, "BinaryTree", "TreeNode", Links::Named(&["left", "right"])),
    (Layout::NextTree, "NextTree", "Node", Links::Named(&["left", "right", "next"])),
    (Layout::ParentTree, "ParentTree", "Node", Links::Named(&["left", "right", "parent"])),
    (Layout::RandomTree, "RandomTree", "Node", Links::Named(&["left", "right", "random"])),
    (Layout::NaryTree, "NaryTree", "Node", Links::Listed("children")),
    (
        Layout::QuadTree,
        "QuadTree",
        "Node",
        Links::Named(&["topLeft", "topRight", "bottomLeft", "bottomRight"]),
    ),
    (Layout::Graph, "Graph", "Node", Links::Listed("neighbors")),
];

/// Says what a solution returned instead, like "returned a list with a cycle".
pub type Read<T = Value> = Result<T, String>;

#[derive(Debug, Clone, PartialEq)]
pub struct Structure {
    pub layout: Layout,
    pub class: Arc<NodeClass>,
}

impl Structure {
    pub fn named(name: &str) -> Option<Self> {
        let (layout, _, class, links) = LAYOUTS.into_iter().find(|row| row.1 == name)?;
        let values = match layout {
            Layout::QuadTree => vec![("val".into(), Type::Bool), ("isLeaf".into(), Type::Bool)],
            _ => vec![("val".into(), Type::I32)],
        };
        Some(Self { layout, class: Arc::new(NodeClass { name: class.to_owned(), values, links }) })
    }

    pub fn record(name: &str, values: Vec<(String, Type)>) -> Self {
        let class = NodeClass { name: name.to_owned(), values, links: Links::Named(&[]) };
        Self { layout: Layout::Record, class: Arc::new(class) }
    }

    /// The same, with nodes of a class that has another name.
    pub fn of_class(&self, name: &str) -> Self {
        let class = NodeClass { name: name.to_owned(), ..NodeClass::clone(&self.class) };
        Self { layout: self.layout, class: Arc::new(class) }
    }

    /// How a case writes one as an input.
    pub fn input_type(&self) -> Type {
        Type::Written(match self.layout {
            Layout::List | Layout::CircularList | Layout::Ring => return Type::List,
            Layout::Tree | Layout::NextTree | Layout::ParentTree => return Type::Tree,
            Layout::RandomList => Notation::RandomList,
            Layout::MultilevelList => Notation::MultilevelList,
            Layout::RandomTree => Notation::RandomTree,
            Layout::NaryTree => Notation::NaryTree,
            Layout::QuadTree => Notation::QuadTree,
            Layout::Graph => Notation::Graph,
            Layout::Record => {
                Notation::Record(self.class.values.iter().map(|(_, ty)| ty.clone()).collect())
            }
        })
    }

    pub fn answer_type(&self) -> Type {
        match self.layout {
            Layout::NextTree => Type::Written(Notation::Levels),
            _ => self.input_type(),
        }
    }

    /// Adds the nodes of `value`, which has the input's type, in the order in which it has them.
    pub fn build(&self, value: &Value, nodes: &mut Nodes) -> Link {
        let first = nodes.len();
        let items = value.items();
        match self.layout {
            Layout::List => lists::build(items, nodes),
            Layout::CircularList => lists::build_circular(items, nodes),
            Layout::Ring => lists::build_ring(items, nodes),
            Layout::RandomList => lists::build_with_randoms(items, nodes),
            Layout::MultilevelList => lists::build_multilevel(items, nodes),
            Layout::Tree => trees::build(items, 2, nodes),
            Layout::NextTree => trees::build(items, 3, nodes),
            Layout::ParentTree => trees::build_with_parents(items, nodes),
            Layout::RandomTree => trees::build_with_randoms(items, nodes),
            Layout::NaryTree => trees::build_nary(items, nodes),
            Layout::QuadTree => trees::build_quad(items, nodes),
            Layout::Graph => graphs::build(items, nodes),
            Layout::Record => nodes.push(Node { values: items.to_vec(), ..Node::default() }),
        }
        (nodes.len() > first).then_some(first)
    }

    /// What starts at `root`, as a value of the answer's type.
    pub fn read(&self, nodes: &[Node], root: Link) -> Read {
        let items = match (self.layout, root) {
            (Layout::Record, None) => Err(format!("returned null for a `{}`", self.class.name)),
            (_, None) => Ok(Vec::new()),
            (Layout::List, Some(root)) => lists::read(nodes, root),
            (Layout::CircularList, Some(root)) => lists::read_circular(nodes, root),
            (Layout::Ring, Some(root)) => lists::read_ring(nodes, root),
            (Layout::RandomList, Some(root)) => lists::read_with_randoms(nodes, root),
            (Layout::MultilevelList, Some(root)) => lists::read_multilevel(nodes, root),
            (Layout::Tree, Some(root)) => trees::read(nodes, root),
            (Layout::NextTree, Some(root)) => trees::read_levels(nodes, root),
            (Layout::ParentTree, Some(root)) => trees::read_with_parents(nodes, root),
            (Layout::RandomTree, Some(root)) => trees::read_with_randoms(nodes, root),
            (Layout::NaryTree, Some(root)) => trees::read_nary(nodes, root),
            (Layout::QuadTree, Some(root)) => trees::read_quad(nodes, root),
            (Layout::Graph, Some(root)) => graphs::read(nodes, root),
            (Layout::Record, Some(root)) => Ok(nodes[root].values.clone()),
        };
        items.map(Value::List)
    }
}
