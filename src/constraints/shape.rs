//! All the parts of an input that constraints speak of, and the words that name them.

use super::derived::Derived;
use super::expr::Id;
use super::node::{NODE_VALUE, Node};
use super::relation::Relation;
use crate::base::text::same_name;
use crate::model::schema::TestCases;
use crate::model::{InputSchema, Int, Type, Value};

/// The index in an item's name, by depth, as in `grid[i][j]`. The last serves all greater depths.
const INDEX_LETTERS: [&str; 4] = ["i", "j", "k", "l"];

/// The nodes of an input. It starts with the parameters and their items, and gains columns and
/// names as the lines are read.
#[derive(Debug, Clone)]
pub struct Shape {
    pub nodes: Vec<Node>,
    pub params: Vec<Id>,
    /// The defined names, each after those that its definition uses.
    pub names: Vec<Id>,
    pub is_format: bool,
    /// Where there are test cases, the nodes are those of one.
    pub test_cases: Option<TestCases>,
    /// For a class, the list of its calls' methods, and the names that those can have.
    pub calls: Option<Id>,
    pub methods: Vec<Value>,
    pub row_kinds: Vec<RowKind>,
    /// What `edges[i] = [u, v]` calls the columns, and a class's methods their parameters.
    aliases: Vec<(String, Id)>,
}

/// One form of a function's rows, like `[1, l, r]`.
#[derive(Debug, Clone)]
pub struct RowKind {
    /// The first column, and its value in this kind.
    pub teller: Id,
    pub value: i128,
    /// The other columns, with their names in it.
    pub columns: Vec<(String, Id)>,
}

impl RowKind {
    pub fn find(&self, word: &str) -> Option<Id> {
        let is_it = |name: &str| {
            same_name(name, word) || is_subscripted(name, word) || is_subscripted(word, name)
        };
        self.columns.iter().find(|(name, _)| is_it(name)).map(|&(_, column)| column)
    }
}

/// How far a [`Shape`] had grown at some time.
#[derive(Clone, Copy)]
pub struct Mark {
    nodes: usize,
    aliases: usize,
}

impl std::ops::Index<Id> for Shape {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[id]
    }
}

impl Shape {
    pub fn new(schema: &InputSchema) -> Self {
        let mut shape = Self {
            nodes: Vec::new(),
            params: Vec::new(),
            names: Vec::new(),
            is_format: schema.is_format,
            test_cases: schema.test_cases,
            calls: None,
            methods: Vec::new(),
            row_kinds: Vec::new(),
            aliases: Vec::new(),
        };
        for (position, field) in schema.fields.iter().enumerate() {
            let node =
                Node { param: Some(position), ty: field.ty.clone(), ..Node::named(&field.name) };
            let id = shape.add(node);
            shape.params.push(id);
        }
        shape
    }

    /// Lets the name of a list of arguments stand for its items.
    pub(super) fn name_argument(&mut self, list: Id) {
        let Some(argument) = self[list].item else { return };
        let name = std::mem::take(&mut self.nodes[list].name);
        self.nodes[list].name = format!("the calls with {name}");
        self.alias(&name, argument);

        let items: Vec<Id> = std::iter::successors(Some(argument), |&id| self[id].item).collect();
        for (depth, id) in items.into_iter().enumerate() {
            let indices = INDEX_LETTERS.iter().take(depth).map(|letter| format!("[{letter}]"));
            self.nodes[id].name = name.clone() + &indices.collect::<String>();
        }
    }

    /// The method whose argument a node is, or lies in.
    pub fn method_of(&self, id: Id) -> Option<&Value> {
        self.calls?;
        let mut guards = self.ancestors(id).chain([id]).filter_map(|own| self[own].guard.as_ref());
        guards.next()?.1.first()
    }

    /// The node for a derived number, which is added if it is new.
    pub fn derived(&mut self, derived: Derived, name: &str) -> Id {
        if let Some(id) = self.nodes.iter().position(|node| node.derived.as_ref() == Some(&derived))
        {
            return id;
        }

        let ty = match derived {
            Derived::Cell(param, _) => self[self.leaf(param)].ty.clone(),
            _ => Type::Int(Int::named("i128").unwrap_or(Int::I64)),
        };
        self.add(Node { ty, derived: Some(derived), ..Node::named(name) })
    }

    /// Adds a node, and those of its items.
    fn add(&mut self, node: Node) -> Id {
        let id = self.nodes.len();
        self.nodes.push(Node { is_in_format: self.is_format, ..node });
        if let Some(item) = self.item_node(id, None) {
            self.nodes[id].item = Some(self.add(item));
        }
        id
    }

    /// A node for the item of `sequence` at one position, or for all of its items.
    fn item_node(&self, sequence: Id, position: Option<usize>) -> Option<Node> {
        let parent = &self[sequence];
        let ty = parent.ty.item()?.clone();

        let letter = INDEX_LETTERS[parent.depth().min(INDEX_LETTERS.len() - 1)];
        let name = match (&parent.ty, position) {
            (Type::List | Type::Tree, _) => NODE_VALUE.to_owned(),
            _ if self.is_format => self.subscripted_name(sequence, position),
            (_, Some(position)) => format!("{}[{position}]", parent.name),
            (_, None) => format!("{}[{letter}]", parent.name),
        };

        let mut steps = parent.steps.clone();
        steps.push(position);
        Some(Node { ty, param: parent.param, steps, parent: Some(sequence), ..Node::named(&name) })
    }

    /// `A_i`, `A_1` or `A_{i,j}`.
    fn subscripted_name(&self, sequence: Id, position: Option<usize>) -> String {
        let list = &self[sequence];
        let parameter = &self[self.ancestors(sequence).last().unwrap_or(sequence)].name;

        let letter = |depth: usize| INDEX_LETTERS[depth.min(INDEX_LETTERS.len() - 1)].to_owned();
        let mut subscripts: Vec<String> = (0..list.depth()).map(letter).collect();
        subscripts.push(match position {
            Some(position) => (list.first_index.unwrap_or(1) + position as i128).to_string(),
            None => letter(list.depth()),
        });

        match &subscripts[..] {
            [only] => format!("{parameter}_{only}"),
            _ => format!("{parameter}_{{{}}}", subscripts.join(",")),
        }
    }

    /// The node for the item of a list at one position, which is added if it is new. Items that
    /// are themselves sequences are not told apart by position: they share the node for all items.
    pub fn column(&mut self, list: Id, position: usize) -> Option<Id> {
        let item = self[list].item?;
        if self[item].is_sequence() {
            return Some(item);
        }
        if let Some(&(_, id)) = self[list].columns.iter().find(|(at, _)| *at == position) {
            return Some(id);
        }

        let id = self.add(self.item_node(list, Some(position))?);
        self.nodes[list].columns.push((position, id));
        Some(id)
    }

    /// Whether several named columns are one node, so that each is held to the facts of all.
    pub fn merges_columns(&self) -> bool {
        self.aliases.iter().any(|(name, id)| {
            self.aliases.iter().any(|(other_name, other_id)| other_id == id && other_name != name)
        })
    }

    /// How many named columns a node stands for.
    pub fn names_of(&self, id: Id) -> usize {
        self.aliases.iter().filter(|(_, own)| *own == id).count()
    }

    pub fn alias(&mut self, name: &str, id: Id) {
        self.aliases.push((name.to_owned(), id));
    }

    /// The nodes that a word stands for. The exact spelling wins over one in another letter case.
    /// Failing both, a column is known with or without its subscript: `u`, `ui`, `u_i`.
    pub fn find(&self, word: &str) -> Vec<Id> {
        let mut found = self.find_by(|name| name == word);
        if found.is_empty() {
            found = self.find_by(|name| same_name(name, word));
        }
        if found.is_empty() {
            found = self.find_by(|name| {
                self.has_alias(name) && (is_subscripted(name, word) || is_subscripted(word, name))
            });
        }
        found
    }

    /// The parameter that is spelled exactly so.
    pub fn param(&self, name: &str) -> Option<Id> {
        self.params.iter().copied().find(|&id| self[id].name == name)
    }

    /// The first parameter or name that `matches`, or else all the named columns that do. A
    /// constructor's parameter does not hide those of the methods.
    fn find_by(&self, matches: impl Fn(&str) -> bool) -> Vec<Id> {
        let is_it = |node: &Node| node.is_global() && node.derived.is_none() && matches(&node.name);
        let global = self.nodes.iter().position(is_it);

        let aliases = self.aliases.iter().filter(|(name, _)| matches(name)).map(|&(_, id)| id);
        let is_visible = |&id: &Id| global.is_none() || self[id].guard.is_some();
        global.into_iter().chain(aliases.filter(is_visible)).collect()
    }

    pub fn has_alias(&self, name: &str) -> bool {
        self.aliases.iter().any(|(alias, _)| alias == name)
    }

    /// Adds a name like `n`, which some line must define.
    pub fn new_name(&mut self, name: &str) -> Id {
        self.add(Node::named(name))
    }

    pub fn mark(&self) -> Mark {
        Mark { nodes: self.nodes.len(), aliases: self.aliases.len() }
    }

    /// Removes the nodes and the aliases that came after `mark`, and every mention of them.
    pub fn forget_since(&mut self, mark: Mark) {
        self.aliases.truncate(mark.aliases);

        let first = mark.nodes;
        if first >= self.nodes.len() {
            return;
        }
        self.nodes.truncate(first);
        for node in &mut self.nodes {
            node.columns.retain(|&(_, id)| id < first);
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

    /// Whether a node lies in only some alternatives of a format.
    pub fn is_guarded(&self, id: Id) -> bool {
        self.ancestors(id).chain([id]).any(|own| self[own].guard.is_some())
    }

    /// The nodes for which `keep` holds.
    pub fn all(&self, keep: impl Fn(&Node) -> bool) -> Vec<Id> {
        (0..self.nodes.len()).filter(|&id| keep(&self[id])).collect()
    }
}

/// Whether `long` is `short` with the subscript `i` or `j` after it.
fn is_subscripted(long: &str, short: &str) -> bool {
    long.strip_suffix(['i', 'j']).is_some_and(|stem| same_name(stem, short))
}
