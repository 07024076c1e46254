//! An input as constraints see it, and as it is generated and shrunk.
//!
//! Each structure is drawn as a list or a binary tree, perhaps with a list of numbers beside it that
//! says where its other links lead. So whatever can be said of those can be said of it.

use super::nodes::{Node, as_link, link_value};
use super::role::{Parameter, Role};
use super::structure::{Layout, Structure};
use super::{Harness, nested, trees};
use crate::base::{Blob, Result};
use crate::model::schema::Field;
use crate::model::{InputCodec, InputSchema, Signature, Type, Value, tree};

#[derive(Clone, PartialEq)]
enum Drawing {
    /// Nothing is drawn for it.
    Nothing,
    /// As a case writes it.
    Itself(Type),
    /// A binary tree, in which a left link leads to a first child, and a right one to the next.
    NaryTree,
    /// The values, and for each the position of its `random`, or -1.
    RandomList,
    RandomTree,
    /// A list with a node for each of its own, and its edges.
    Graph,
    /// The values, and for each 0, or else which node of the last level it starts a new one under.
    MultilevelList,
    /// The numbers, and how the brackets stand before each.
    Nested,
}

impl Drawing {
    /// `None` if there is no way to draw it.
    fn of(role: &Role) -> Option<Self> {
        let Some(written) = role.input_type().filter(|_| *role != Role::MeetingValue) else {
            return Some(Self::Nothing);
        };
        if written == Type::vec(Type::Nested) {
            return Some(Self::Nested);
        }

        match (role, role.innermost().structure().map(|it| it.layout)) {
            (Role::Structure(_), Some(Layout::NaryTree)) => Some(Self::NaryTree),
            (Role::Structure(_), Some(Layout::RandomList)) => Some(Self::RandomList),
            (Role::Structure(_), Some(Layout::RandomTree)) => Some(Self::RandomTree),
            (Role::Structure(_), Some(Layout::Graph)) => Some(Self::Graph),
            (Role::Structure(_), Some(Layout::MultilevelList)) => Some(Self::MultilevelList),
            _ if record_of_numbers(role).is_some() => {
                Some(Self::Itself(written.with_innermost(Type::vec(Type::I32))))
            }
            _ if matches!(written.innermost(), Type::Written(_) | Type::Nested) => None,
            _ => Some(Self::Itself(written)),
        }
    }

    fn fields(&self, name: &str) -> Vec<Field> {
        let own = |ty: Type| Field::new(name.to_owned(), ty);
        let beside =
            |ending: &str, item: Type| Field::new(format!("{name}_{ending}"), Type::vec(item));
        match self {
            Self::Nothing => Vec::new(),
            Self::Itself(ty) => vec![own(ty.clone())],
            Self::NaryTree => vec![own(Type::Tree)],
            Self::RandomList => vec![own(Type::List), beside("random", Type::I32)],
            Self::RandomTree => vec![own(Type::Tree), beside("random", Type::I32)],
            Self::Graph => vec![own(Type::List), beside("edges", Type::vec(Type::I32))],
            Self::MultilevelList => vec![own(Type::List), beside("descent", Type::I32)],
            Self::Nested => vec![own(Type::vec(Type::I32)), beside("brackets", Type::I32)],
        }
    }

    fn implied_lines(&self, name: &str) -> Vec<String> {
        let one_each = |ending: &str, bounds: [&str; 2]| {
            vec![
                format!("{name}_{ending}.length == {name}.length"),
                format!("{} <= {name}_{ending}[i] < {}", bounds[0], bounds[1]),
            ]
        };
        let length = format!("{name}.length");
        match self {
            Self::Nothing | Self::Itself(_) | Self::NaryTree => Vec::new(),
            Self::RandomList | Self::RandomTree => one_each("random", ["-1", &length]),
            Self::MultilevelList => one_each("descent", ["0", &length]),
            Self::Nested => one_each("brackets", ["0", &nested::BRACKETINGS.to_string()]),
            Self::Graph => vec![
                format!("0 <= {name}_edges.length <= 3 * {length}"),
                format!("{name}_edges[i].length == 2"),
                format!("0 <= {name}_edges[i][j] < {length}"),
            ],
        }
    }

    /// What a case writes for the values that were drawn.
    fn written(&self, drawn: &[Value]) -> Value {
        let items = |at: usize| drawn[at].items();
        Value::List(match self {
            Self::Nothing => return Value::Int(0),
            Self::Itself(_) => return drawn[0].clone(),
            Self::NaryTree => nary_from_binary(items(0)),
            Self::RandomList | Self::RandomTree => with_randoms(items(0), items(1)),
            Self::Graph => adjacency(items(0).len(), items(1)),
            Self::MultilevelList => multilevel(items(0), items(1)),
            Self::Nested => nested::bracketed(items(0), items(1)),
        })
    }

    /// What must be drawn for a case to write this, or for a nested list something much like it.
    fn drawn(&self, written: Value) -> Vec<Value> {
        let (own, beside) = match self {
            Self::Nothing => return Vec::new(),
            Self::Itself(_) => return vec![written],
            Self::NaryTree => return vec![Value::List(binary_from_nary(written.items()))],
            Self::RandomList | Self::RandomTree => without_randoms(written.items()),
            Self::Graph => edges(written.items()),
            Self::MultilevelList => descents(written.items()),
            Self::Nested => nested::unbracketed(written.items()),
        };
        vec![Value::List(own), Value::List(beside)]
    }
}

/// The struct within a role, if all of its fields are `i32`.
fn record_of_numbers(role: &Role) -> Option<&Structure> {
    let record = role.innermost().structure().filter(|it| it.layout == Layout::Record)?;
    record.class.values.iter().all(|(_, ty)| *ty == Type::I32).then_some(record)
}

impl Harness {
    fn drawings(&self) -> Option<Vec<Drawing>> {
        self.parameters.iter().map(|parameter| Drawing::of(&parameter.role)).collect()
    }

    /// `None` if some parameter cannot be drawn.
    pub fn input_schema(&self) -> Option<InputSchema> {
        let named = self.drawings()?.into_iter().zip(&self.parameters);
        let fields = named.flat_map(|(drawing, parameter)| drawing.fields(&parameter.name));
        Some(InputSchema { fields: fields.collect(), ..InputSchema::default() })
    }

    /// The constraints that follow from the types.
    pub fn implied_constraints(&self) -> Vec<String> {
        let name = |at: usize| &self.parameters[self.original(at)].name;

        let mut lines = Vec::new();
        for (drawing, parameter) in self.drawings().unwrap_or_default().iter().zip(&self.parameters)
        {
            let own = &parameter.name;
            lines.extend(drawing.implied_lines(own));
            lines.extend(match parameter.role {
                Role::NodeAt(of) => Some(format!("0 <= {own} < {}.length", name(of))),
                Role::CycleAt(of) => Some(format!("-1 <= {own} < {}.length", name(of))),
                Role::MeetAt(of) => Some(format!("0 <= {own} <= {}.length", name(of))),
                _ => field_count(parameter),
            });
        }

        let unique = |of: usize| format!("All the values of {} are unique", name(of));
        lines.extend(self.named_by_value().into_iter().map(unique));
        lines
    }

    /// Gives two lists the same tail, as long as the shorter of those that were drawn for them.
    fn make_lists_meet(&self, values: &mut [Value]) {
        let meeting = |(at, parameter): (usize, &Parameter)| match parameter.role {
            Role::MeetAt(of) => Some((at, of)),
            _ => None,
        };
        let meetings: Vec<_> = self.parameters.iter().enumerate().filter_map(meeting).collect();
        let tail_length = |&(at, of): &(usize, usize)| {
            values[of].items().len().saturating_sub(as_link(&values[at]).unwrap_or(0))
        };
        let Some(shared) = meetings.iter().map(tail_length).min() else { return };

        let first = values[meetings[0].1].items();
        let tail = first[first.len() - shared..].to_vec();
        for (at, of) in meetings {
            let own = values[of].items().len() - shared;
            values[of] = Value::List([&values[of].items()[..own], &tail].concat());
            values[at] = link_value(Some(own));
        }

        for (value, parameter) in values.iter_mut().zip(&self.parameters) {
            if parameter.role == Role::MeetingValue {
                *value = tail.first().cloned().unwrap_or(Value::Int(0));
            }
        }
    }
}

fn field_count(parameter: &Parameter) -> Option<String> {
    let count = record_of_numbers(&parameter.role)?.class.values.len();
    let written = parameter.role.input_type()?;
    let depth = std::iter::successors(Some(&written), |ty| ty.item()).count() - 1;
    let indices: String = ["[i]", "[j]", "[k]"].into_iter().take(depth).collect();
    Some(format!("{}{indices}.length == {count}", parameter.name))
}

impl InputCodec for Harness {
    fn encode(&self, mut input: &[Value]) -> Blob {
        let mut values = Vec::new();
        for drawing in self.drawings().unwrap_or_default() {
            let drawn;
            (drawn, input) = input.split_at(drawing.fields("").len());
            values.push(drawing.written(drawn));
        }
        self.make_lists_meet(&mut values);

        let mut in_cases = self.parameters.iter().map(|it| it.role.input_type().is_some());
        values.retain(|_| in_cases.next() == Some(true));
        Signature::Function(self.cases.clone()).encode(&values)
    }

    fn decode(&self, input: &Blob) -> Result<Vec<Value>> {
        let values = self.by_parameter(self.decode_case(input)?);
        let drawings = self.drawings().unwrap_or_default();
        Ok(drawings.iter().zip(values).flat_map(|(drawing, value)| drawing.drawn(value)).collect())
    }
}

/// The root has no siblings, so what is on its right become more children of its own.
fn nary_from_binary(slots: &[Value]) -> Vec<Value> {
    let links = tree::children(slots);
    let siblings = |first: Option<usize>| std::iter::successors(first, |&at| links[at][1]);
    let node = |(at, val): (usize, &Value)| {
        let adopted = siblings(links[at][1].filter(|_| at == 0));
        Node {
            links: siblings(links[at][0]).chain(adopted).map(Some).collect(),
            ..Node::new(val, 0)
        }
    };

    let nodes: Vec<Node> = slots.iter().enumerate().map(node).collect();
    if nodes.is_empty() { Vec::new() } else { trees::read_nary(&nodes, 0).unwrap_or_default() }
}

fn binary_from_nary(slots: &[Value]) -> Vec<Value> {
    let mut nary = Vec::new();
    trees::build_nary(slots, &mut nary);

    let mut binary: Vec<Node> = nary.iter().map(|node| Node::new(node.val(), 2)).collect();
    for (at, node) in nary.iter().enumerate() {
        binary[at].links[0] = node.links.first().copied().flatten();
        for (child, next) in node.links.iter().flatten().zip(node.links.iter().skip(1)) {
            binary[*child].links[1] = *next;
        }
    }
    if binary.is_empty() { Vec::new() } else { trees::read(&binary, 0).unwrap_or_default() }
}

fn filled_slots(slots: &[Value]) -> Vec<usize> {
    (0..slots.len()).filter(|&at| slots[at] != Value::Null).collect()
}

fn with_randoms(slots: &[Value], randoms: &[Value]) -> Vec<Value> {
    let filled = filled_slots(slots);
    let mut rows = slots.to_vec();
    for (node, &slot) in filled.iter().enumerate() {
        let target = randoms.get(node).and_then(as_link).and_then(|it| filled.get(it).copied());
        rows[slot] = Value::List(vec![slots[slot].clone(), link_value(target)]);
    }
    rows
}

fn without_randoms(rows: &[Value]) -> (Vec<Value>, Vec<Value>) {
    let filled = filled_slots(rows);
    let random = |&slot: &usize| {
        let target = as_link(&rows[slot].items()[1]).and_then(|it| filled.binary_search(&it).ok());
        Value::Int(target.map_or(-1, |node| node as i128))
    };
    let slots = rows.iter().map(|row| row.items().first().cloned().unwrap_or_default());
    (slots.collect(), filled.iter().map(random).collect())
}

/// A simple, connected and undirected graph: loops and repeats are dropped, and each part that would
/// be apart is joined to the node before its first.
fn adjacency(count: usize, edges: &[Value]) -> Vec<Value> {
    let mut nodes = vec![Node::default(); count];
    let join = |nodes: &mut [Node], a: usize, b: usize| {
        nodes[a].links.push(Some(b));
        nodes[b].links.push(Some(a));
    };

    let mut seen = std::collections::HashSet::new();
    for edge in edges {
        if let [Some(a), Some(b)] = [0, 1].map(|end| edge.items().get(end).and_then(as_link))
            && a != b
            && a.max(b) < count
            && seen.insert([a.min(b), a.max(b)])
        {
            join(&mut nodes, a, b);
        }
    }

    let mut is_reached = vec![false; count];
    for start in 0..count {
        if start > 0 && !is_reached[start] {
            join(&mut nodes, start - 1, start);
        }
        let mut waiting = vec![start];
        while let Some(at) = waiting.pop() {
            if !std::mem::replace(&mut is_reached[at], true) {
                waiting.extend(nodes[at].links.iter().flatten());
            }
        }
    }

    let row =
        |node: &Node| node.links.iter().map(|link| link_value(link.map(|at| at + 1))).collect();
    nodes.iter().map(|node| Value::List(row(node))).collect()
}

fn edges(rows: &[Value]) -> (Vec<Value>, Vec<Value>) {
    let mut edges = Vec::new();
    for (at, row) in rows.iter().enumerate() {
        let later = row.items().iter().filter_map(as_link).filter(|&number| number > at + 1);
        edges.extend(
            later.map(|number| Value::List([at, number - 1].map(|it| link_value(Some(it))).into())),
        );
    }
    ((1..=rows.len()).map(|number| link_value(Some(number))).collect(), edges)
}

fn multilevel(values: &[Value], descents: &[Value]) -> Vec<Value> {
    let mut slots = Vec::new();
    let mut level_length = 0;
    for (at, value) in values.iter().enumerate() {
        let descent = descents.get(at).and_then(as_link).unwrap_or(0);
        if (1..=level_length).contains(&descent) {
            slots.extend(vec![Value::Null; descent]);
            level_length = 0;
        }
        slots.push(value.clone());
        level_length += 1;
    }
    slots
}

fn descents(slots: &[Value]) -> (Vec<Value>, Vec<Value>) {
    let runs = slots.split_inclusive(|slot| *slot != Value::Null);
    runs.map(|run| (run[run.len() - 1].clone(), link_value(Some(run.len() - 1)))).unzip()
}
