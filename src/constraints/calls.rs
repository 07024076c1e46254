//! What a class's calls must keep to, given those before them.

use std::collections::HashMap;

use super::expr::{Expr, Id};
use super::range::Range;
use super::relation::Op;
use super::view::InputView;
use crate::model::Value;

/// A method is known by its name in the list of calls, and an argument by its node.
#[derive(Debug, Clone)]
pub enum CallRule {
    /// These are called at most so often in all.
    AtMost(Vec<Value>, Expr),
    /// The first are called only once one of the second has been.
    After(Vec<Value>, Vec<Value>),
    /// These are called only while the object holds something.
    NotEmpty(Vec<Value>, Contents),
    /// This argument is something that the object holds.
    Held(Id, Contents),
    /// From call to call, these arguments compare in this way.
    Ordered(Vec<Id>, Op),
    /// These arguments never repeat.
    Unique(Vec<Id>),
}

/// How things get into an object and out of it.
#[derive(Debug, Clone, Default)]
pub struct Contents {
    pub adders: Vec<Value>,
    pub takers: Vec<Value>,
    /// The item of a constructor's parameter whose values it starts with.
    pub initial: Option<Id>,
    /// Where takers name what they take: the argument of each adder and taker that says so.
    pub keys: Vec<Id>,
}

/// Follows an input's calls, for one rule.
pub struct CallTracker<'a> {
    rule: &'a CallRule,
    view: InputView<'a>,
    /// The calls that may still be made, or that have been; or the things that the object holds.
    count: i128,
    /// How often it holds each key, or has seen each argument, by its text.
    held: HashMap<String, usize>,
    latest: Option<&'a Value>,
}

impl<'a> CallTracker<'a> {
    /// `numbers` has those of the globals.
    pub fn new(rule: &'a CallRule, view: InputView<'a>, numbers: &[Range]) -> Self {
        let count = match rule {
            CallRule::AtMost(_, limit) => limit.range(numbers, &[]).low,
            CallRule::NotEmpty(_, Contents { initial: Some(item), .. }) => {
                view.numbers(*item).len() as i128
            }
            _ => 0,
        };
        Self { rule, view, count, held: HashMap::new(), latest: None }
    }

    /// Whether the call at this position may follow those that have been recorded.
    pub fn allows(&self, at: usize) -> bool {
        let is_held = |argument: &Value| self.held.contains_key(&argument.to_string());
        match self.rule {
            CallRule::AtMost(methods, _) | CallRule::After(methods, _) => {
                self.count > 0 || !self.calls(methods, at)
            }
            CallRule::NotEmpty(methods, _) => {
                self.count > 0 || !self.held.is_empty() || !self.calls(methods, at)
            }
            CallRule::Held(item, _) => self.argument(&[*item], at).is_none_or(is_held),
            CallRule::Unique(items) => !self.argument(items, at).is_some_and(is_held),
            CallRule::Ordered(items, op) => {
                let pair = self.latest.zip(self.argument(items, at));
                pair.is_none_or(|(latest, argument)| op.holds(latest.order(argument)))
            }
        }
    }

    pub fn record(&mut self, at: usize) {
        match self.rule {
            CallRule::AtMost(methods, _) => self.count -= i128::from(self.calls(methods, at)),
            CallRule::After(_, methods) => self.count += i128::from(self.calls(methods, at)),
            CallRule::NotEmpty(_, contents) | CallRule::Held(_, contents) => {
                self.change(contents, at)
            }
            CallRule::Unique(items) => {
                self.held.extend(self.argument(items, at).map(|it| (it.to_string(), 1)))
            }
            CallRule::Ordered(items, _) => self.latest = self.argument(items, at).or(self.latest),
        }
    }

    fn change(&mut self, contents: &Contents, at: usize) {
        let is_adding = self.calls(&contents.adders, at);
        let Some(key) = self.argument(&contents.keys, at).map(Value::to_string) else {
            let change = i128::from(is_adding) - i128::from(self.calls(&contents.takers, at));
            self.count = (self.count + change).max(0);
            return;
        };

        // A set may keep one of several equal things, and one taking may then leave it empty.
        let keeps_copies = matches!(self.rule, CallRule::Held(..));
        let copies = self.held.remove(&key).filter(|_| keeps_copies).unwrap_or(0);
        let copies = if is_adding { copies + 1 } else { copies.saturating_sub(1) };
        if copies > 0 {
            self.held.insert(key, copies);
        }
    }

    fn calls(&self, methods: &[Value], at: usize) -> bool {
        methods.contains(&self.view.calls()[at])
    }

    /// That one of these arguments which the call has.
    fn argument(&self, items: &[Id], at: usize) -> Option<&'a Value> {
        items.iter().find_map(|&item| self.view.at(item, &[at]))
    }
}

impl CallRule {
    pub(super) fn holds(&self, view: InputView, numbers: &[Range]) -> bool {
        let mut tracker = CallTracker::new(self, view, numbers);
        (0..view.calls().len()).all(|at| {
            let is_allowed = tracker.allows(at);
            tracker.record(at);
            is_allowed
        })
    }
}
