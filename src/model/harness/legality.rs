//! Whether the parameters of a case agree with each other.

use super::nodes::as_link;
use super::role::Role;
use super::{Harness, Outcome};
use crate::model::Value;
use crate::model::typed::{Misfit, Typed};

impl Harness {
    pub(in crate::model) fn require_legal(&self, arguments: &[Value]) -> Typed {
        let values = self.by_parameter(arguments.to_vec());
        let node_values = |of: usize| self.node_values(of, &values);

        let mut shared_tail = None;
        for (parameter, value) in self.parameters.iter().zip(&values) {
            let refuse =
                |message: String, help: &str| Misfit::new(message).help(help).of(&parameter.name);
            let require_index = |of: usize, value: &Value, spare: usize| {
                let count = node_values(of).len();
                if as_link(value).is_some_and(|index| index < count + spare) {
                    return Ok(());
                }
                let message = format!("`{}` has no index {value}", self.parameters[of].name);
                Err(refuse(message, "indices count from 0"))
            };

            match parameter.role {
                Role::NodeAt(of) => require_index(of, value, 0)?,
                Role::CycleAt(of) if *value != Value::Int(-1) => require_index(of, value, 0)?,
                Role::MeetingValue
                    if self.meeting(arguments).map_or(Value::Int(0), |(_, it)| it) != *value =>
                {
                    let help =
                        "give the value of the first node that they share, or 0 if they share none";
                    return Err(refuse(format!("the lists do not meet at a node {value}"), help));
                }
                Role::MeetAt(of) => {
                    require_index(of, value, 1)?;
                    let tail = node_values(of).split_off(as_link(value).unwrap_or(0));
                    if *shared_tail.get_or_insert_with(|| tail.clone()) != tail {
                        let help = "where the lists do not meet, give their lengths";
                        return Err(refuse("the lists differ from where they meet".into(), help));
                    }
                }
                _ => {}
            }
        }

        self.named_by_value().into_iter().try_for_each(|of| {
            let mut sorted = node_values(of);
            sorted.sort_by(Value::order);
            let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) else {
                return Ok(());
            };
            let misfit = Misfit::new(format!("several nodes have the value {}", pair[0]));
            let help = "a `NodeOf` is known by its value; for values that repeat, use `NodeAt`";
            Err(misfit.help(help).of(&self.parameters[of].name))
        })
    }

    /// Where two lists meet: the index in the first, and the value there.
    pub fn meeting(&self, arguments: &[Value]) -> Option<(Value, Value)> {
        let values = self.by_parameter(arguments.to_vec());
        self.parameters.iter().zip(&values).find_map(|(parameter, index)| {
            let Role::MeetAt(of) = parameter.role else { return None };
            Some((index.clone(), values[of].items().get(as_link(index)?)?.clone()))
        })
    }

    /// The parameters whose nodes are known by their values.
    pub(super) fn named_by_value(&self) -> Vec<usize> {
        let result = if let Outcome::Result(role) = &self.outcome { Some(role) } else { None };
        let roles = self.parameters.iter().map(|parameter| &parameter.role).chain(result);

        let mut named = Vec::new();
        for role in roles {
            if let &Role::NodeOf(of) = role.innermost() {
                named.push(self.original(of));
            }
        }
        named.sort_unstable();
        named.dedup();
        named
    }

    /// The parameter that this one is a copy of, or else itself.
    pub(super) fn original(&self, at: usize) -> usize {
        if let Role::CopyOf(of, _) = self.parameters[at].role { of } else { at }
    }

    fn node_values(&self, of: usize, values: &[Value]) -> Vec<Value> {
        let mut nodes = Vec::new();
        if let Some(structure) = self.parameters[of].role.structure() {
            structure.build(&values[self.original(of)], &mut nodes);
        }
        nodes.iter().map(|node| node.val().clone()).collect()
    }
}
