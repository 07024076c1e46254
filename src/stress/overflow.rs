//! Tells a bug from an answer that does not fit, where the variants differ under a bound on it.
//!
//! A compiled variant's answer may have wrapped round into the range. A checked build shows that if
//! it came of an overflow, and another variant's exact answer if it came of a cast.

use std::sync::OnceLock;

use super::guarantees::{Guarantees, Sign, find_integer};
use crate::base::{Blob, Result};
use crate::execute::{Backend, Executable, Executor, Purpose, Runnable};
use crate::language::Profile;
use crate::model::{Answer, Kind, Signature, Type};
use crate::workspace::Problem;

/// A type shows that an answer breaks a bound if it has this many times the room: a wrapped answer
/// then hardly ever falls within the bound.
const AMPLE_ROOM: i128 = 1 << 16;
/// An answer within this factor of the bound may be what is left of one beyond it.
const NEAR_BOUND: i128 = 1 << 10;

/// What a failure comes to.
#[derive(Debug, PartialEq)]
pub enum Finding {
    Bug,
    AnswerDoesNotFit,
    Unclear,
}

/// What one variant's reply says of the true answer.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Evidence {
    /// In range, and it cannot have wrapped.
    Exact,
    /// In range, with no overflow that a checked build can see.
    Clean,
    /// Out of range.
    Breaks,
    /// It overflowed, or its answer is another variant's, wrapped.
    Wrapped,
    /// No answer.
    Nothing,
}

/// A problem's solutions in checked builds. It is a trait so that what holds one can be lent out
/// for less than its whole life, which a cell of borrowed things would forbid.
pub trait CheckedBuilds: Sync {
    /// By the solution's index. `None` if it does not build so.
    fn get(&self, index: usize) -> Option<&dyn Executable>;
}

/// Makes each build when it is first needed.
pub struct LazyBuilds<'a> {
    backend: &'a dyn Backend,
    problem: &'a Problem,
    builds: Vec<OnceLock<Option<Box<dyn Executable + 'a>>>>,
}

impl<'a> LazyBuilds<'a> {
    pub fn new(backend: &'a dyn Backend, problem: &'a Problem) -> Self {
        let builds = problem.solutions.iter().map(|_| OnceLock::new()).collect();
        Self { backend, problem, builds }
    }
}

impl CheckedBuilds for LazyBuilds<'_> {
    fn get(&self, index: usize) -> Option<&dyn Executable> {
        let Self { backend, problem, .. } = *self;
        let build = || backend.build_solution(problem, &problem.solutions[index], Profile::Checked);
        self.builds[index].get_or_init(|| build().ok()).as_deref()
    }
}

/// One variant's part in a failure.
pub struct Witness<'a, 'r> {
    pub runnable: &'r Runnable<'a>,
    pub sign: Sign,
    pub output: Option<&'r Blob>,
}

/// One thread's use of the checked builds.
pub struct OverflowCheck<'a> {
    builds: &'a dyn CheckedBuilds,
    guarantees: &'a Guarantees<'a>,
    /// By the solution's index.
    executors: Vec<Option<Box<dyn Executor + 'a>>>,
}

impl<'a> OverflowCheck<'a> {
    pub fn new(builds: &'a dyn CheckedBuilds, guarantees: &'a Guarantees<'a>) -> Self {
        Self {
            builds,
            guarantees,
            executors: guarantees.problem.solutions.iter().map(|_| None).collect(),
        }
    }

    /// Weighs a failure. If there is a reference, it is the first of `witnesses`.
    pub fn weigh(
        &mut self,
        input: &Blob,
        witnesses: &[Witness<'a, '_>],
        has_reference: bool,
    ) -> Result<Finding> {
        let mut evidence = Vec::new();
        for witness in witnesses {
            evidence.push(self.evidence(input, witness, witnesses)?);
            // The reference's word may spare the others their checked builds.
            match evidence[0] {
                Evidence::Exact if has_reference => return Ok(Finding::Bug),
                Evidence::Wrapped if has_reference => return Ok(Finding::AnswerDoesNotFit),
                _ => {}
            }
        }

        // A solution may count on the bound, and cap its answer or crash beyond it.
        let finding = conclude(&evidence, has_reference);
        let is_unsure = finding == Finding::Bug && !evidence.contains(&Evidence::Exact);
        if is_unsure && self.has_answer_near_bound(witnesses)? {
            return Ok(Finding::Unclear);
        }
        Ok(finding)
    }

    fn has_answer_near_bound(&self, witnesses: &[Witness]) -> Result<bool> {
        let Some(range) = self.guarantees.rules.range else { return Ok(false) };
        let is_near = |number: i128| number > range.high / NEAR_BOUND;

        for witness in witnesses.iter().filter(|witness| witness.sign == Sign::Fits) {
            if let Some(answer) = self.answer_of(witness)?
                && find_integer(&answer, &is_near)?.is_some()
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn answer_of(&self, witness: &Witness) -> Result<Option<Answer>> {
        let Some(output) = witness.output else { return Ok(None) };
        Ok(self.guarantees.problem.kind().decode_answer(output)?.ok())
    }

    fn evidence(
        &mut self,
        input: &Blob,
        witness: &Witness<'a, '_>,
        all: &[Witness],
    ) -> Result<Evidence> {
        let language = witness.runnable.executable.language();
        let may_wrap = language.is_some_and(|language| !language.has_unbounded_integers())
            && self.type_can_hide_excess();

        Ok(match witness.sign {
            Sign::Breaks(_) => Evidence::Breaks,
            Sign::Other => Evidence::Nothing,
            Sign::Fits if !may_wrap => Evidence::Exact,
            Sign::Crash if !may_wrap => Evidence::Nothing,
            _ if self.is_anothers_wrapped(witness, all)? => Evidence::Wrapped,
            _ if self.overflows(witness.runnable, input)? => Evidence::Wrapped,
            Sign::Fits => Evidence::Clean,
            Sign::Crash => Evidence::Nothing,
        })
    }

    /// Whether an answer beyond the range may well come back as one within it.
    fn type_can_hide_excess(&self) -> bool {
        let Some(range) = self.guarantees.rules.range else { return false };
        // Only a function's declared signature says what type its variants answer in.
        match self.guarantees.problem.kind() {
            Kind::Call(Signature::Function(function)) if !function.method.is_guess => {
                let Type::Int(int) = function.answer_type().innermost() else { return false };
                range.high > int.max() as i128 / AMPLE_ROOM
            }
            _ => true,
        }
    }

    /// Whether the answer has an integer that another variant's outlier becomes in 32 bits. An
    /// outlier that is too long to be known may become any.
    fn is_anothers_wrapped(&self, witness: &Witness, all: &[Witness]) -> Result<bool> {
        let Some(answer) = self.answer_of(witness)? else { return Ok(false) };

        for other in all {
            let is_wrapped = match other.sign {
                Sign::Breaks(Some(outlier)) => {
                    find_integer(&answer, &|number| number as u32 == outlier as u32)?.is_some()
                }
                Sign::Breaks(None) => other.output.is_none(),
                _ => false,
            };
            if is_wrapped {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn overflows(&mut self, runnable: &Runnable<'a>, input: &Blob) -> Result<bool> {
        let Some(checked) = self.builds.get(runnable.index) else { return Ok(false) };
        let limits = checked.limits();
        let start = || checked.start(runnable.checker, Purpose::Judging, limits);
        let run =
            self.executors[runnable.index].get_or_insert_with(start).run(input, None, &limits)?;

        let (Some(fault), Some(language)) = (run.fault(), checked.language()) else {
            return Ok(false);
        };
        Ok(language.says_overflow(&fault.message()) || language.says_overflow(&run.prints))
    }
}

/// For a reference that is neither exact nor wrapped, or for no reference.
fn conclude(evidence: &[Evidence], has_reference: bool) -> Finding {
    let count = |sort: Evidence| evidence.iter().filter(|&&one| one == sort).count();
    let (breaks, wrapped) = (count(Evidence::Breaks), count(Evidence::Wrapped));
    let in_range = count(Evidence::Exact) + count(Evidence::Clean);

    if breaks + wrapped == 0 {
        return Finding::Bug;
    }
    if in_range == 0 {
        return Finding::AnswerDoesNotFit;
    }

    let is_shown_to_fit = count(Evidence::Exact) > 0 && breaks == 0;
    // An answer out of range is itself the bug, if it stands alone against sound ones.
    let is_trusted = has_reference && evidence[0] == Evidence::Clean;
    let is_outvoted = wrapped == 0 && (is_trusted || breaks == 1 && in_range > 1);
    if is_shown_to_fit || is_outvoted { Finding::Bug } else { Finding::Unclear }
}
