//! The variants of a search, with all that its threads share about them.

use std::sync::Arc;
use std::time::Duration;

use super::guarantees::Guarantees;
use super::overflow::{CheckedBuilds, LazyBuilds};
use super::slow_reference::SlowReference;
use crate::base::{Blob, Result};
use crate::check::Checker;
use crate::execute::{Gate, PreparedProblem, Runnable, Session, Validator};
use crate::model::{Kind, Verdict};
use crate::workspace::Problem;

/// The variants that take part. Every thread's tester shares this.
pub struct Participants<'a> {
    pub problem: &'a Problem,
    pub kind: &'a Kind,
    pub validator: Option<Arc<Validator<'a>>>,
    pub guarantees: Guarantees<'a>,
    pub checked_builds: Arc<dyn CheckedBuilds + Send + 'a>,
    pub runnables: Vec<Runnable<'a>>,
    pub checker: &'a Checker<'a>,
    /// Whether the first is the reference.
    pub has_reference: bool,
    /// Present if the reference may be too slow on an input without failing.
    pub slow_reference: Option<Arc<SlowReference<'a>>>,
    pub gate: Gate,
}

impl<'a> Participants<'a> {
    pub fn new(
        session: &'a Session<'a>,
        prepared: &'a PreparedProblem<'a>,
        search_time: Option<Duration>,
    ) -> Result<Self> {
        let kind = prepared.problem.kind();
        let runnables: Vec<Runnable> = prepared.runnables().collect();
        let reference =
            runnables.first().filter(|first| prepared.problem.reference == Some(first.index));

        // A reference that is alone is what is being tested, unless it is declared slow.
        let may_be_slow = reference.is_some_and(|reference| {
            runnables.len() > 1 || reference.solution.admits(Verdict::TLE)
        });
        Ok(Self {
            problem: prepared.problem,
            kind,
            validator: Validator::build(session, prepared.problem)?.map(Arc::new),
            guarantees: Guarantees::of(prepared.problem),
            checked_builds: Arc::new(LazyBuilds::new(session.backend, prepared.problem)),
            checker: &prepared.checker,
            has_reference: reference.is_some(),
            slow_reference: may_be_slow
                .then(|| SlowReference::new(prepared.problem, search_time).into()),
            runnables,
            gate: Gate::new(session.jobs),
        })
    }

    /// Some of these variants, or other builds of them, to be run one at a time.
    pub fn only(&self, runnables: Vec<Runnable<'a>>) -> Self {
        let first = runnables.first().map(|first| first.index);
        let has_reference = self.has_reference && first == self.problem.reference;
        Self {
            validator: self.validator.clone(),
            guarantees: Guarantees::of(self.problem),
            checked_builds: self.checked_builds.clone(),
            has_reference,
            slow_reference: self.slow_reference.clone().filter(|_| has_reference),
            runnables,
            gate: Gate::new(1),
            ..*self
        }
    }

    /// Those that are left where the reference is too slow. `None` if none is, or it never is.
    pub fn without_slow_reference(&self) -> Option<Self> {
        let others = self.runnables.get(1..).filter(|others| !others.is_empty())?;
        self.slow_reference.is_some().then(|| self.only(others.to_vec()))
    }

    /// Notes that the reference was too slow on this input.
    pub fn skip_from_now_on(&self, input: &Blob) -> Result<()> {
        self.slow_reference.as_ref().map_or(Ok(()), |slow| slow.was_too_slow_on(input))
    }

    /// Whether the reference has been too slow on an input that was no larger than this one.
    pub fn should_skip(&self, input: &Blob) -> Result<bool> {
        self.slow_reference.as_ref().map_or(Ok(false), |slow| slow.would_be_too_slow_on(input))
    }
}
