//! Nodes as records with links, and how they travel.
//!
//! A link is a `u32`: 0 for none, or else the node's number, which counts up from 1 as a message
//! first mentions each. After a link that is not itself in a node come the records of all the nodes
//! that have been mentioned and not yet sent. A record is the node's values and then its links, with
//! their count first if they are a list. In an answer it starts with the number that the node had
//! in the input, or with 0 if the solution made it.

use std::sync::Arc;

use crate::model::wire::{self, Decoded, Decoder, MALFORMED};
use crate::model::{Type, Value};

/// All that a driver is told of a type of node. Its constructors take the fields in this order.
#[derive(Debug, Clone, PartialEq)]
pub struct NodeClass {
    pub name: String,
    pub values: Vec<(String, Type)>,
    pub links: Links,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Links {
    /// Each of these fields holds a node, or none.
    Named(&'static [&'static str]),
    /// This field holds a list of nodes.
    Listed(&'static str),
}

impl NodeClass {
    /// Whether a value of it may be null, as that of a struct or of hidden functions never is.
    pub fn can_be_absent(&self) -> bool {
        self.links != Links::Named(&[])
    }
}

/// A position among [`Nodes`].
pub type Link = Option<usize>;

#[derive(Debug, Clone, Default)]
pub struct Node {
    pub values: Vec<Value>,
    pub links: Vec<Link>,
    /// For a node of an answer, the node of the input that it is.
    pub origin: Link,
}

pub type Nodes = Vec<Node>;

impl Node {
    pub fn new(val: &Value, link_count: usize) -> Self {
        Self { values: vec![val.clone()], links: vec![None; link_count], origin: None }
    }

    pub fn val(&self) -> &Value {
        &self.values[0]
    }
}

/// A link as it stands among other values.
pub fn link_value(link: Link) -> Value {
    link.map_or(Value::Null, |at| Value::Int(at as i128))
}

pub fn as_link(value: &Value) -> Link {
    match value {
        Value::Int(at) => usize::try_from(*at).ok(),
        _ => None,
    }
}

pub struct Encoder<'a> {
    nodes: &'a [Node],
    /// For each node, its number, or 0 until it is mentioned.
    numbers: Vec<usize>,
    /// The nodes by their numbers, less one.
    pub mentioned: Vec<usize>,
    records_sent: usize,
    pub bytes: Vec<u8>,
}

impl<'a> Encoder<'a> {
    pub fn new(nodes: &'a [Node]) -> Self {
        let numbers = vec![0; nodes.len()];
        Self { nodes, numbers, mentioned: Vec::new(), records_sent: 0, bytes: Vec::new() }
    }

    pub fn value(&mut self, value: &Value, ty: &Type) {
        match ty {
            Type::Node(class) => {
                self.link(as_link(value));
                self.records(class);
            }
            Type::Vec(item) if matches!(ty.innermost(), Type::Node(_)) => {
                wire::encode_length(value.items().len(), &mut self.bytes);
                value.items().iter().for_each(|value| self.value(value, item));
            }
            _ => wire::encode(value, ty, &mut self.bytes),
        }
    }

    fn link(&mut self, link: Link) {
        if let Some(at) = link.filter(|&at| self.numbers[at] == 0) {
            self.mentioned.push(at);
            self.numbers[at] = self.mentioned.len();
        }
        wire::encode_length(link.map_or(0, |at| self.numbers[at]), &mut self.bytes);
    }

    fn records(&mut self, class: &NodeClass) {
        while let Some(&at) = self.mentioned.get(self.records_sent) {
            self.records_sent += 1;
            let node = &self.nodes[at];
            for (value, (_, ty)) in node.values.iter().zip(&class.values) {
                wire::encode(value, ty, &mut self.bytes);
            }

            if let Links::Listed(_) = class.links {
                wire::encode_length(node.links.len(), &mut self.bytes);
            }
            node.links.iter().for_each(|&link| self.link(link));
        }
    }
}

/// Reads an answer. Its bytes come from a solution, so any can be wrong.
pub struct AnswerDecoder<'a> {
    pub bytes: Decoder<'a>,
    /// See [`Encoder::mentioned`].
    sent: &'a [usize],
    pub nodes: Nodes,
    /// One for each node that has been mentioned.
    classes: Vec<&'a Arc<NodeClass>>,
}

impl<'a> AnswerDecoder<'a> {
    pub fn new(bytes: &'a [u8], sent: &'a [usize]) -> Self {
        Self { bytes: Decoder(bytes), sent, nodes: Vec::new(), classes: Vec::new() }
    }

    pub fn value(&mut self, ty: &'a Type) -> Decoded<Value> {
        match ty {
            Type::Node(class) => {
                let link = self.link(class)?;
                while self.nodes.len() < self.classes.len() {
                    let node = self.record(class)?;
                    self.nodes.push(node);
                }
                Ok(link_value(link))
            }
            Type::Vec(item) if matches!(ty.innermost(), Type::Node(_)) => {
                let items = (0..self.bytes.number()?).map(|_| self.value(item));
                items.collect::<Decoded<_>>().map(Value::List)
            }
            _ => self.bytes.value(ty),
        }
    }

    fn link(&mut self, class: &'a Arc<NodeClass>) -> Decoded<Link> {
        let Some(at) = self.bytes.number()?.checked_sub(1) else { return Ok(None) };
        if at == self.classes.len() {
            self.classes.push(class);
        }

        match self.classes.get(at) {
            Some(own) if own.links == class.links && own.values == class.values => Ok(Some(at)),
            _ => Err(MALFORMED),
        }
    }

    fn record(&mut self, class: &'a Arc<NodeClass>) -> Decoded<Node> {
        let origin = match self.bytes.number()?.checked_sub(1) {
            Some(number) => Some(*self.sent.get(number).ok_or(MALFORMED)?),
            None => None,
        };
        let values = class.values.iter().map(|(_, ty)| self.bytes.value(ty));
        let values = values.collect::<Decoded<_>>()?;

        let link_count = match class.links {
            Links::Named(names) => names.len(),
            Links::Listed(_) => self.bytes.number()?,
        };
        let links = (0..link_count).map(|_| self.link(class)).collect::<Decoded<_>>()?;
        Ok(Node { values, links, origin })
    }
}
