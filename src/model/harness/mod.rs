//! Problems whose cases are not simply a call's arguments and its result: nodes that are linked in
//! other ways or known by their identity, hidden values, round trips and iterators.
//!
//! Such a problem has two faces. To cases, constraints and reports it is a plain function, whose
//! values are written as the site writes them. To a language it is a [`Plan`], whose nodes are mere
//! records with links. All that is known of the structures lies between the two, here, so a driver
//! knows none of them.

mod declare;
mod drawn;
mod exchange;
mod graphs;
pub mod hidden;
mod legality;
mod lists;
mod nested;
mod nodes;
mod plan;
mod role;
mod structure;
#[cfg(test)]
mod tests;
mod trees;
mod written;

pub use declare::Extras;
pub use nodes::{Links, NodeClass};
pub use plan::{Plan, Routine};
pub use written::Notation;

use super::declared::DeclaredMethod;
use super::{Function, Judged, Method, Signature, Type};
use hidden::HiddenFunction;
use role::{Parameter, Role};

#[derive(Debug, Clone, PartialEq)]
pub struct Harness {
    /// The `signature` that declares it.
    pub(super) text: String,
    pub extras: Extras,
    /// What a solution defines.
    pub(super) called: Signature,
    routine: Routine,
    parameters: Vec<Parameter>,
    outcome: Outcome,
    hidden: Vec<HiddenFunction>,
    /// The function that the cases see. It has no harness of its own.
    cases: Function,
}

/// Where the answer is found.
#[derive(Debug, Clone, PartialEq)]
enum Outcome {
    Result(Role),
    /// The parameter at this position, as changed.
    Parameter(usize),
}

impl Harness {
    /// That of a validator, which gets what a solution gets and says whether that is legal.
    pub fn for_validator(&self) -> Signature {
        let mut method = self.cases.method.clone();
        method.result = Type::Bool;
        // The class that a round trip or an iterator is named after is no function's name.
        method.is_guess |= self.routine != Routine::Call;
        let cases = Function { method, judged: Judged::Result, harness: None };

        let mut parameters = self.parameters.clone();
        for parameter in &mut parameters {
            (parameter.must_stay, parameter.is_changed) = (false, false);
        }
        let called = Method { params: role::arguments(&parameters), ..cases.method.clone() };

        let harness = Self {
            called: Signature::Function(Function { method: called, ..cases.clone() }),
            routine: Routine::Call,
            outcome: Outcome::Result(Role::Plain(Type::Bool)),
            extras: Extras { most_calls: None, ..self.extras.clone() },
            parameters,
            cases,
            ..self.clone()
        };
        harness.into_signature()
    }

    /// The same, but with an object of hidden functions where a solution takes it: at the one parameter
    /// whose type is none of ours. No example shows where that is.
    pub fn with_object_as_in(&self, own: &DeclaredMethod) -> Option<Signature> {
        let is_object = |parameter: &Parameter| matches!(parameter.role, Role::Interface(_));
        let names_no_other = |it: &Parameter| is_object(it) || matches!(it.role, Role::Plain(_));
        let unknown: Vec<usize> =
            (0..own.params.len()).filter(|&at| own.params[at].is_none()).collect();
        let (&[place], Outcome::Result(Role::Plain(_))) = (&unknown[..], &self.outcome) else {
            return None;
        };

        let mut harness = self.parameters.iter().all(names_no_other).then(|| self.clone())?;
        let object = harness.parameters.remove(self.parameters.iter().position(is_object)?);
        let mut passed = role::driver_order(&harness.parameters)
            .into_iter()
            .filter(|&at| !harness.parameters[at].is_hidden);
        let at = passed.nth(place).unwrap_or(harness.parameters.len());
        harness.parameters.insert(at, object);

        let Signature::Function(called) = &mut harness.called else { return None };
        called.method.params = role::arguments(&harness.parameters);
        Some(harness.into_signature())
    }

    pub(super) fn mark_as_guess(&mut self) {
        self.called.mark_as_guess();
        self.cases.method.is_guess = true;
    }

    fn into_signature(self) -> Signature {
        let cases = self.cases.clone();
        Signature::Function(Function { harness: Some(Box::new(self)), ..cases })
    }
}
