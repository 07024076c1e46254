//! What a driver does with one input, for any function or class.
//!
//! It reads the `inputs`, follows the `routine`, and writes the result, then the inputs that are
//! `sent_back`, and then, if there are hidden functions, a `u32` count of the calls to them.

use super::hidden::HiddenFunction;
use super::role::{self, Role};
use super::{Harness, NodeClass, Outcome};
use crate::model::{Judged, Method, Param, Signature, Type};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Routine {
    /// Calls the function with the first of the inputs.
    Call,
    /// The same, but writes only the first k items of this input, k being the result.
    Prefix(usize),
    /// The input is a list of calls to one object, and the result a list of their results.
    Calls,
    /// Gives the input to the first method, and its result to the second, of a new object or the same.
    RoundTrip { shares_object: bool },
    /// Gives the inputs to the constructor. While the second method says true, calls the first.
    Iterate,
}

pub struct Plan<'a> {
    /// What a solution defines.
    pub called: &'a Signature,
    pub routine: Routine,
    pub inputs: Vec<Param>,
    pub result: Type,
    /// Positions among the inputs.
    pub sent_back: Vec<usize>,
    pub hidden: &'a [HiddenFunction],
    /// Whether it matters which nodes of the result are new, so that no address may be used twice.
    pub tells_new_nodes: bool,
}

impl Signature {
    pub fn plan(&self) -> Plan<'_> {
        if let Some(harness) = self.harness() {
            return harness.plan();
        }

        let (routine, inputs, result, sent_back) = match self {
            Self::Class(_) => (Routine::Calls, Vec::new(), Type::Unit, None),
            Self::Function(function) => {
                let Method { params, result, .. } = function.method.clone();
                match function.judged {
                    Judged::Result => (Routine::Call, params, result, None),
                    Judged::Argument(at) => (Routine::Call, params, Type::Unit, Some(at)),
                    Judged::Prefix(at) => (Routine::Prefix(at), params, result, None),
                }
            }
        };
        let sent_back = Vec::from_iter(sent_back);
        Plan {
            called: self,
            routine,
            inputs,
            result,
            sent_back,
            hidden: &[],
            tells_new_nodes: false,
        }
    }
}

impl Harness {
    pub(super) fn plan(&self) -> Plan<'_> {
        let order = role::driver_order(&self.parameters);
        let inputs =
            order.iter().filter_map(|&at| self.parameters[at].for_driver(&self.parameters));
        let is_sent_back = |&index: &usize| {
            let parameter = &self.parameters[order[index]];
            parameter.must_stay || parameter.is_changed
        };

        let result = match &self.outcome {
            Outcome::Result(role) => role.driver_type(&self.parameters),
            Outcome::Parameter(_) => None,
        };
        Plan {
            called: &self.called,
            routine: self.routine,
            inputs: inputs.collect(),
            result: result.unwrap_or(Type::Unit),
            sent_back: (0..order.len()).filter(is_sent_back).collect(),
            hidden: &self.hidden,
            tells_new_nodes: matches!(self.outcome, Outcome::Result(Role::CopyOf(..))),
        }
    }
}

impl Plan<'_> {
    /// What is inside the `Vec`s of each parameter, input and result.
    pub fn types(&self) -> impl Iterator<Item = &Type> {
        let declared = self.called.all_methods().flat_map(Method::types);
        self.inputs.iter().map(|input| &input.ty).chain(declared).map(Type::innermost)
    }

    /// The classes of its nodes and of its hidden functions' objects, each once.
    pub fn classes(&self) -> Vec<&NodeClass> {
        let mut classes: Vec<&NodeClass> = Vec::new();
        for ty in self.types() {
            if let Type::Node(class) = ty
                && classes.iter().all(|known| known.name != class.name)
            {
                classes.push(class);
            }
        }
        classes
    }

    pub fn has_nested_integers(&self) -> bool {
        self.types().any(|ty| *ty == Type::Nested)
    }

    /// The hidden functions that are methods of this class, or with `None` those of no class.
    pub fn hidden_in(&self, class: Option<&str>) -> Vec<&HiddenFunction> {
        self.hidden.iter().filter(|function| function.owner.as_deref() == class).collect()
    }

    /// The inputs that hidden functions read, with their positions.
    pub fn secrets(&self) -> Vec<(usize, &Param)> {
        let is_read = |input: &Param| self.hidden.iter().any(|it| it.secrets.contains(&input.name));
        self.inputs.iter().enumerate().filter(|(_, input)| is_read(input)).collect()
    }

    /// How many of the inputs are passed to the solution.
    pub fn argument_count(&self) -> usize {
        self.called.all_methods().nth(self.taker()).map_or(0, |method| method.params.len())
    }

    /// The number of the method that they are passed to.
    pub fn taker(&self) -> usize {
        usize::from(matches!(self.routine, Routine::RoundTrip { .. }))
    }
}
