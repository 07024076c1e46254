//! The parts of an input that constraints speak of.

use super::Relation;
use crate::base::text::same_name;
use crate::model::{InputSchema, Type, Value};

pub type Id = usize;

/// A float is reckoned in units of 1 / `FLOAT_SCALE`. Even numbers are the multiples of 1e-5, and
/// an odd one stands for everything between its neighbours.
pub const FLOAT_SCALE: f64 = 200_000.0;

/// A parameter, the items of a sequence, or a name like `n`. Each stands for one number: the length
/// of a sequence, or else the value.
#[derive(Debug, Clone)]
pub struct Node {
    /// As a constraint writes it.
    pub name: String,
    pub ty: Type,
    /// `None` for a name.
    pub param: Option<usize>,
    /// The way in from the parameter: to every item, or to the one at a position.
    pub steps: Vec<Option<usize>>,
    pub parent: Option<Id>,
    pub item: Option<Id>,
    /// Items that have facts of their own, by position, besides those of `item`.
    pub columns: Vec<(usize, Id)>,
    /// For a name, the equation that gives its value.
    pub definition: Option<Relation>,
}

impl Node {
    pub fn is_name(&self) -> bool {
        self.param.is_none()
    }

    /// Whether an input has exactly one of it.
    pub fn is_global(&self) -> bool {
        self.steps.is_empty()
    }

    /// What its number is called.
    pub fn quantity(&self) -> String {
        match self.ty {
            Type::List | Type::Tree => format!("the number of nodes in {}", self.name),
            _ if self.item.is_some() => format!("{}.length", self.name),
            _ => self.name.clone(),
        }
    }

    /// The number that one of its values stands for.
    pub fn measure(&self, value: &Value) -> i128 {
        match value {
            Value::Null => 0,
            Value::Bool(truth) => (*truth).into(),
            Value::Int(number) => *number,
            Value::Huge(_) => i128::MAX,
            Value::Float(number) => scaled(*number),
            Value::Char(c) => u32::from(*c).into(),
            Value::Str(text) => text.chars().count() as i128,
            Value::List(slots) if self.ty == Type::Tree => {
                slots.iter().filter(|slot| **slot != Value::Null).count() as i128
            }
            Value::List(items) => items.len() as i128,
        }
    }

    /// The reverse, for a node that is no sequence.
    pub fn value(&self, number: i128) -> Value {
        match self.ty {
            Type::Bool => Value::Bool(number != 0),
            Type::Float => Value::Float(number as f64 / FLOAT_SCALE),
            Type::Char => {
                Value::Char(char::from_u32(number as u32).unwrap_or(char::REPLACEMENT_CHARACTER))
            }
            _ => Value::Int(number),
        }
    }
}

pub fn scaled(number: f64) -> i128 {
    let steps = (number * FLOAT_SCALE / 2.0).clamp(-1e30, 1e30);
    match (2.0 * steps.round()) / FLOAT_SCALE == number {
        true => 2 * steps.round() as i128,
        false => 2 * steps.floor() as i128 + 1,
    }
}

#[derive(Debug, Clone)]
pub struct Shape {
    pub nodes: Vec<Node>,
    pub params: Vec<Id>,
    /// The defined names, each after those that its definition uses.
    pub names: Vec<Id>,
    /// What `edges[i] = [u, v]` calls the columns.
    aliases: Vec<(String, Id)>,
}

impl std::ops::Index<Id> for Shape {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[id]
    }
}

impl Shape {
    pub fn new(schema: &InputSchema) -> Self {
        let mut shape =
            Self { nodes: Vec::new(), params: Vec::new(), names: Vec::new(), aliases: Vec::new() };
        for (at, param) in schema.fields.iter().enumerate() {
            let id = shape.add(Node {
                param: Some(at),
                ty: param.ty.clone(),
                ..Self::name_node(&param.name)
            });
            shape.params.push(id);
        }
        shape
    }

    fn name_node(name: &str) -> Node {
        let (steps, columns) = Default::default();
        Node {
            name: name.to_owned(),
            ty: Type::Int(crate::model::Int::I64),
            param: None,
            steps,
            parent: None,
            item: None,
            columns,
            definition: None,
        }
    }

    /// Adds a node, and those of its items.
    fn add(&mut self, node: Node) -> Id {
        let id = self.nodes.len();
        self.nodes.push(node);
        self.nodes[id].item = self.child(id, None).map(|item| self.add(item));
        id
    }

    fn child(&self, id: Id, position: Option<usize>) -> Option<Node> {
        let parent = &self[id];
        let index = position.map_or_else(
            || char::from(b"ijkl"[parent.steps.len().min(3)]).to_string(),
            |at| at.to_string(),
        );
        let name = if matches!(parent.ty, Type::List | Type::Tree) {
            "Node.val".to_owned()
        } else {
            format!("{}[{index}]", parent.name)
        };
        let (ty, steps) = (parent.ty.item()?.clone(), [&parent.steps[..], &[position]].concat());
        Some(Node { ty, param: parent.param, steps, parent: Some(id), ..Self::name_node(&name) })
    }

    /// The item of a list at one position. Rows and strings have no facts of their own, so for them
    /// it is any item.
    pub fn column(&mut self, list: Id, position: usize) -> Option<Id> {
        let item = self[list].item?;
        if self[item].item.is_some() {
            return Some(item);
        }
        if let Some(&(_, id)) = self[list].columns.iter().find(|(at, _)| *at == position) {
            return Some(id);
        }
        let id = self.add(self.child(list, Some(position))?);
        self.nodes[list].columns.push((position, id));
        Some(id)
    }

    /// Whether several named columns are one node, so that each is held to the facts of all.
    pub fn merges_columns(&self) -> bool {
        let is_repeat = |(at, (name, id)): (usize, &(String, Id))| {
            self.aliases[..at].iter().any(|other| other.1 == *id && other.0 != *name)
        };
        self.aliases.iter().enumerate().any(is_repeat)
    }

    pub fn alias(&mut self, name: &str, id: Id) {
        self.aliases.push((name.to_owned(), id));
    }

    /// What a word stands for. A column is known with or without its subscript: `u`, `ui`, `u_i`.
    pub fn find(&self, word: &str) -> Vec<Id> {
        let named = |is_it: &dyn Fn(&str) -> bool| -> Vec<Id> {
            let globals =
                (0..self.nodes.len()).filter(|&id| self[id].is_global() && is_it(&self[id].name));
            let mut found: Vec<Id> = globals.take(1).collect();
            found.extend(
                self.aliases
                    .iter()
                    .filter(|(name, _)| is_it(name))
                    .map(|&(_, id)| id)
                    .filter(|_| found.is_empty())
                    .collect::<Vec<_>>(),
            );
            found
        };
        let bare = |name: &str| name.strip_suffix(['i', 'j']).map(str::to_owned);
        let subscripted = |name: &str| {
            let is_alias = self.aliases.iter().any(|(alias, _)| alias == name);
            is_alias
                && (bare(name).is_some_and(|bare| same_name(&bare, word))
                    || bare(word).is_some_and(|bare| same_name(&bare, name)))
        };
        let tests: [&dyn Fn(&str) -> bool; 3] =
            [&|name| name == word, &|name| same_name(name, word), &subscripted];
        tests.into_iter().map(named).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// A name that some line must define.
    pub fn new_name(&mut self, name: &str) -> Id {
        self.add(Self::name_node(name))
    }

    /// Takes back the nodes that a failed reading added.
    pub fn forget_from(&mut self, first: Id) {
        if first < self.nodes.len() {
            self.nodes.truncate(first);
            self.nodes.iter_mut().for_each(|node| node.columns.retain(|&(_, id)| id < first));
            self.aliases.retain(|&(_, id)| id < first);
        }
    }

    pub fn define(&mut self, name: Id, equation: Relation) {
        self.nodes[name].definition = Some(equation);
        self.names.push(name);
    }

    /// The innermost items of a node; itself if it has none.
    pub fn leaf(&self, id: Id) -> Id {
        self[id].item.map_or(id, |item| self.leaf(item))
    }

    /// The sequences that a node lies in, innermost first.
    pub fn ancestors(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(self[id].parent, |&id| self[id].parent)
    }

    pub fn all(&self, keep: impl Fn(&Node) -> bool) -> Vec<Id> {
        (0..self.nodes.len()).filter(|&id| keep(&self[id])).collect()
    }
}
