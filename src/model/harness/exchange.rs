//! A case's input into what a driver reads, and what the driver writes into the case's answer.

use std::collections::HashMap;
use std::ops::Range;

use super::nodes::{AnswerDecoder, Encoder, Link, Node, Nodes, as_link, link_value};
use super::role::{self, Parameter, Role};
use super::structure::{Read, Structure};
use super::{Harness, Outcome, Plan, graphs};
use crate::base::{Blob, Result};
use crate::model::{InputCodec, Signature, Type, Value, wire};

/// One input, built.
pub struct Exchange<'a> {
    harness: &'a Harness,
    plan: Plan<'a>,
    nodes: Nodes,
    /// For each parameter, the nodes that were made for it.
    owned: Vec<Range<usize>>,
    /// See [`Encoder::mentioned`].
    sent: Vec<usize>,
    /// What the driver is to read.
    pub request: Blob,
}

impl Harness {
    pub fn exchange(&self, input: &Blob) -> Result<Exchange<'_>> {
        let values = self.by_parameter(self.decode_case(input)?);
        let mut builder =
            Builder { parameters: &self.parameters, nodes: Vec::new(), owned: Vec::new() };
        let passed = builder.build(&values);
        let Builder { nodes, owned, .. } = builder;

        let plan = self.plan();
        let mut encoder = Encoder::new(&nodes);
        for (at, input) in role::driver_order(&self.parameters).into_iter().zip(&plan.inputs) {
            encoder.value(&passed[at], &input.ty);
        }
        let Encoder { mentioned: sent, bytes, .. } = encoder;
        Ok(Exchange { harness: self, plan, nodes, owned, sent, request: bytes.into() })
    }

    pub(super) fn decode_case(&self, input: &Blob) -> Result<Vec<Value>> {
        Signature::Function(self.cases.clone()).decode(input)
    }

    /// A case's values, with a null for each parameter that cases leave out.
    pub(super) fn by_parameter(&self, values: Vec<Value>) -> Vec<Value> {
        let mut values = values.into_iter();
        let value = |parameter: &Parameter| parameter.role.input_type().and_then(|_| values.next());
        self.parameters.iter().map(value).map(Option::unwrap_or_default).collect()
    }

    /// The one right answer, where that is the input itself.
    pub fn evident_answer(&self, input: &Blob) -> Result<Option<Value>> {
        let Some(at) = self.returned_parameter() else { return Ok(None) };
        let mut answer = self.by_parameter(self.decode_case(input)?).swap_remove(at);
        self.cases.answer_type().normalise(&mut answer);
        Ok(Some(answer))
    }

    fn returned_parameter(&self) -> Option<usize> {
        let at = match (&self.outcome, self.routine) {
            (Outcome::Result(Role::CopyOf(of, _)), _) => *of,
            (_, super::Routine::RoundTrip { .. }) => 0,
            _ => return None,
        };
        let ty = self.parameters[at].role.input_type()?;
        (ty == *self.cases.answer_type()).then_some(at)
    }
}

pub(super) struct Builder<'a> {
    pub parameters: &'a [Parameter],
    pub nodes: Nodes,
    pub owned: Vec<Range<usize>>,
}

impl Builder<'_> {
    /// For each parameter, what is passed, with links in the place of nodes.
    pub fn build(&mut self, values: &[Value]) -> Vec<Value> {
        let mut passed = Vec::new();
        for (parameter, value) in self.parameters.iter().zip(values) {
            let first = self.nodes.len();
            passed.push(self.structures(&parameter.role, value, values));
            self.owned.push(first..self.nodes.len());
        }

        let mut meeting = None;
        for (at, (parameter, value)) in self.parameters.iter().zip(values).enumerate() {
            match (parameter.role.innermost(), as_link(value)) {
                (&Role::NodeOf(of), _) => passed[at] = self.nodes_by_value(of, value),
                (&Role::NodeAt(of), _) => {
                    passed[at] =
                        each_item(value, &mut |index| link_value(self.node_at(of, as_link(index))));
                }
                (&Role::CycleAt(of), index @ Some(_)) => {
                    let target = self.node_at(of, index);
                    self.lead_on(of, self.owned[of].len(), target, &mut passed[of]);
                }
                (&Role::MeetAt(of), Some(index)) => match meeting {
                    None => meeting = Some(self.node_at(of, Some(index))),
                    Some(None) => {}
                    Some(shared) => self.lead_on(of, index, shared, &mut passed[of]),
                },
                _ => {}
            }
        }
        passed
    }

    fn structures(&mut self, role: &Role, value: &Value, all: &[Value]) -> Value {
        match role {
            Role::Structure(structure) | Role::Interface(structure) => {
                link_value(structure.build(value, &mut self.nodes))
            }
            Role::CopyOf(of, structure) => link_value(structure.build(&all[*of], &mut self.nodes)),
            Role::LengthOf(of) => Value::Int(all[*of].items().len() as i128),
            Role::Vec(item) => {
                Value::List(value.items().iter().map(|it| self.structures(item, it, all)).collect())
            }
            _ => value.clone(),
        }
    }

    fn node_at(&self, of: usize, index: Option<usize>) -> Link {
        self.owned[of].clone().nth(index?)
    }

    /// A value that no node has stands for a node that is linked to none.
    fn nodes_by_value(&mut self, of: usize, values: &Value) -> Value {
        let key = |at: usize| (self.nodes[at].val().to_string(), at);
        let by_value: HashMap<String, usize> = self.owned[of].clone().rev().map(key).collect();
        let links = self.parameters[of].role.structure().map(|it| it.class.links);
        let link_count = if let Some(super::Links::Named(names)) = links { names.len() } else { 0 };

        each_item(values, &mut |val| {
            link_value(by_value.get(&val.to_string()).copied().or_else(|| {
                self.nodes.push(Node::new(val, link_count));
                Some(self.nodes.len() - 1)
            }))
        })
    }

    /// Has a list go on with `target` after its first `count` nodes.
    fn lead_on(&mut self, of: usize, count: usize, target: Link, head: &mut Value) {
        match self.node_at(of, count.checked_sub(1)) {
            Some(last) => self.nodes[last].links[0] = target,
            None => *head = link_value(target),
        }
    }
}

/// The same lists, with `change` applied to whatever in them is no list.
fn each_item(value: &Value, change: &mut dyn FnMut(&Value) -> Value) -> Value {
    match value {
        Value::List(items) => Value::List(items.iter().map(|it| each_item(it, change)).collect()),
        _ => change(value),
    }
}

/// A tree reads the same with one subtree in two places, but then it is no copy.
fn require_no_node_twice(
    structure: &Structure,
    copy: &Value,
    root: Link,
    nodes: &[Node],
) -> Read<()> {
    let Some(root) = root.filter(|_| structure.answer_type() == structure.input_type()) else {
        return Ok(());
    };
    let mut places = Vec::new();
    structure.build(copy, &mut places);

    match graphs::reachable(nodes, root).len() < places.len() {
        true => Err("returned a copy that has one node in several places".to_owned()),
        false => Ok(()),
    }
}

impl Exchange<'_> {
    /// The answer in a driver's reply, encoded as a plain function's. The error says what is wrong with it.
    pub fn answer(&self, reply: &[u8]) -> Read<Vec<u8>> {
        let Self { harness, plan, .. } = self;
        let damaged = |reason: &str| reason.trim_start_matches("it ").to_owned();

        let mut decoder = AnswerDecoder::new(reply, &self.sent);
        let result = decoder.value(&plan.result).map_err(damaged)?;
        let order = role::driver_order(&harness.parameters);
        let mut sent_back = Vec::new();
        for &index in &plan.sent_back {
            sent_back.push((order[index], decoder.value(&plan.inputs[index].ty).map_err(damaged)?));
        }
        if !plan.hidden.is_empty() {
            self.require_few_calls(decoder.bytes.number().map_err(damaged)?)?;
        }
        let nodes = &decoder.bytes.end(decoder.nodes).map_err(damaged)?;

        let mut answer = match &harness.outcome {
            Outcome::Result(role) => self.read(role, &result, nodes)?,
            Outcome::Parameter(at) => {
                let changed = sent_back.iter().find(|(own, _)| own == at).map(|(_, value)| value);
                self.read(&harness.parameters[*at].role, changed.unwrap_or(&result), nodes)?
            }
        };
        for (at, root) in sent_back.iter().filter(|(at, _)| harness.parameters[*at].must_stay) {
            self.require_unchanged(*at, as_link(root), nodes)?;
        }

        let ty: &Type = harness.cases.answer_type();
        ty.normalise(&mut answer);
        let mut bytes = Vec::new();
        wire::encode(&answer, ty, &mut bytes);
        Ok(bytes)
    }

    fn require_few_calls(&self, calls: usize) -> Read<()> {
        match self.harness.extras.most_calls {
            Some(most) if calls > most as usize => {
                Err(format!("made {calls} calls to the hidden functions, and may make {most}"))
            }
            _ => Ok(()),
        }
    }

    fn read(&self, role: &Role, value: &Value, nodes: &[Node]) -> Read {
        match (role, as_link(value)) {
            (Role::Vec(item), _) => {
                let items = value.items().iter().map(|it| self.read(item, it, nodes));
                items.collect::<Read<_>>().map(Value::List)
            }
            (Role::Structure(structure), root) => structure.read(nodes, root),
            (Role::CopyOf(of, structure), root) => {
                self.require_new(*of, root, nodes)?;
                let copy = structure.read(nodes, root)?;
                if self.harness.routine == super::Routine::Call {
                    require_no_node_twice(structure, &copy, root, nodes)?;
                }
                Ok(copy)
            }
            (&Role::NodeOf(of), Some(at)) => {
                Ok(self.nodes[self.origin(of, &nodes[at])?].val().clone())
            }
            (&Role::NodeAt(of), Some(at)) => {
                Ok(link_value(Some(self.origin(of, &nodes[at])? - self.owned[of].start)))
            }
            _ => Ok(value.clone()),
        }
    }

    fn name(&self, parameter: usize) -> &str {
        &self.harness.parameters[parameter].name
    }

    /// Which of a parameter's nodes this one is.
    fn origin(&self, of: usize, node: &Node) -> Read<usize> {
        let (val, name) = (node.val(), self.name(of));
        match node.origin {
            Some(origin) if self.owned[of].contains(&origin) => Ok(origin),
            Some(_) => Err(format!("returned a node {val} that is not in `{name}`")),
            None => Err(format!("returned a new node {val}, and not one of those in `{name}`")),
        }
    }

    fn require_new(&self, of: usize, root: Link, nodes: &[Node]) -> Read<()> {
        let reached = root.map(|root| graphs::reachable(nodes, root)).unwrap_or_default();
        match reached.into_iter().find_map(|at| nodes[at].origin) {
            Some(shared) => Err(format!(
                "returned the node {} of `{}` itself, where every node must be new",
                self.nodes[shared].values.first().unwrap_or(&Value::Null),
                self.name(of)
            )),
            None => Ok(()),
        }
    }

    fn require_unchanged(&self, parameter: usize, root: Link, nodes: &[Node]) -> Read<()> {
        for at in root.map(|root| graphs::reachable(nodes, root)).unwrap_or_default() {
            let now = &nodes[at];
            let Some(before) = now.origin.map(|origin| &self.nodes[origin]) else { continue };

            let links_now = now.links.iter().map(|link| link.map(|to| nodes[to].origin));
            let links_before = before.links.iter().map(|link| link.map(Some));
            if now.values != before.values || !links_now.eq(links_before) {
                let (val, name) =
                    (before.values.first().unwrap_or(&Value::Null), self.name(parameter));
                return Err(format!(
                    "changed the node {val} of `{name}`, which must stay as it is"
                ));
            }
        }
        Ok(())
    }
}
