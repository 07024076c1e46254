//! Solutions that are closures, for tests that need no compiler, no process and no clock.
//! Every fake problem is `fn f(n: i32) -> i32`.

use std::sync::Arc;

use super::{
    Backend, Batch, Executable, Executor, Fault, HeapUse, Measurement, Purpose, Reply, Run,
    Session, Timing,
};
use crate::base::error::Place;
use crate::base::{Blob, Error, Located, Result};
use crate::build::{BuildFailure, Built};
use crate::check::{Checker, HelperProgram};
use crate::language::Profile;
use crate::model::{Kind, Signature, Value};
use crate::process::{Cancel, Limit, Limits, Usage};
use crate::runtime::protocol::{Delivery, TimedCall};
use crate::workspace::{Case, Manifest, Problem, Role, Solution};

/// Each case is an input and its expected answer, if it has one.
pub fn problem(solutions: &[&str], cases: &[(i32, Option<i32>)]) -> Problem {
    let case = |&(n, expected): &(i32, Option<i32>)| Case {
        expected: expected.map(|answer| Value::Int(answer.into()).into()),
        ..Case::unsaved(&n.to_string(), encode(n))
    };
    let kind = Kind::Call(Signature::parse("fn f(n: i32) -> i32").unwrap());
    Problem {
        name: solutions.join("+"),
        folder: "/nonexistent".into(),
        manifest: Manifest { kind, ..Manifest::default() },
        cases: cases.iter().map(case).collect(),
        solutions: solutions.iter().copied().map(Solution::unsaved).collect(),
        reference: None,
        warnings: Vec::new(),
    }
}

/// A problem with no cases, whose inputs are made from one constraint.
pub fn constrained_problem(solutions: &[&str], constraint: &str) -> Problem {
    let mut problem = problem(solutions, &[]);
    let place = Place::new("", constraint, 0..0);
    problem.manifest.constraints.push(Located { text: constraint.to_owned(), place });
    problem
}

pub fn encode(number: i32) -> Blob {
    number.to_le_bytes().to_vec().into()
}

pub fn decode(blob: &Blob) -> i32 {
    i32::from_le_bytes(blob.in_memory().unwrap().try_into().unwrap())
}

pub fn time_out() -> Fault {
    Fault::Exceeded(Limit::Time, Limits::default())
}

/// One call of a fake solution.
pub struct Call {
    pub n: i32,
    /// How many calls its process has made before this one.
    pub earlier_calls: usize,
}

type Behaviour = dyn Fn(Call) -> Result<i32, Fault> + Send + Sync;

#[derive(Clone)]
pub struct FakeSolution {
    behaviour: Arc<Behaviour>,
    /// The time that it reports for a call on `n`.
    nanos: fn(i32) -> u64,
}

impl FakeSolution {
    pub fn new(behaviour: impl Fn(Call) -> Result<i32, Fault> + Send + Sync + 'static) -> Self {
        Self { behaviour: Arc::new(behaviour), nanos: |_| 1_000_000 }
    }

    pub fn answering(answer: fn(i32) -> i32) -> Self {
        Self::new(move |call| Ok(answer(call.n)))
    }

    pub fn taking(self, nanos: fn(i32) -> u64) -> Self {
        Self { nanos, ..self }
    }
}

/// Solutions by name. Any other name fails to compile.
pub struct FakeBackend(pub Vec<(&'static str, FakeSolution)>);

impl FakeBackend {
    pub fn session(&self, jobs: usize) -> Session<'_> {
        let scratch = "/nonexistent".as_ref();
        Session { backend: self, jobs, cancel: Cancel::default(), scratch, progress: &|_| () }
    }
}

impl Backend for FakeBackend {
    fn build_solution<'a>(
        &'a self,
        _: &'a Problem,
        solution: &'a Solution,
        _: Profile,
    ) -> Built<Box<dyn Executable + 'a>> {
        match self.0.iter().find(|(name, _)| *name == solution.name) {
            Some((_, fake)) => Ok(Box::new(fake.clone())),
            None => Err(BuildFailure::Rejected("it does not compile".to_owned())),
        }
    }

    fn build_helper(&self, _: &Problem, role: Role, _: &Located) -> Result<HelperProgram<'_>> {
        Err(Error::new(format!("a fake problem has no {}", role.name())))
    }
}

impl Executable for FakeSolution {
    fn start<'a>(
        &'a self,
        _: &'a Checker<'a>,
        purpose: Purpose,
        _: Limits,
    ) -> Box<dyn Executor + 'a> {
        Box::new(FakeExecutor { solution: self, purpose, runs: 0 })
    }

    fn limits(&self) -> Limits {
        Limits::default()
    }
}

struct FakeExecutor<'a> {
    solution: &'a FakeSolution,
    purpose: Purpose,
    runs: usize,
}

impl Executor for FakeExecutor<'_> {
    /// A time-out is a near miss: the solution finishes by itself, just past the limit.
    fn run(&mut self, input: &Blob, _: Option<&Blob>, limits: &Limits) -> Result<Run> {
        let earlier_calls =
            if self.purpose == Purpose::JudgingInOneProcess { self.runs } else { 0 };
        self.runs += 1;

        let mut usage = Usage::default();
        let reply = match (self.solution.behaviour)(Call { n: decode(input), earlier_calls }) {
            Ok(answer) => Reply::Output(encode(answer)),
            Err(fault) => Reply::Fault(fault),
        };
        if matches!(reply, Reply::Fault(Fault::Exceeded(Limit::Time, _))) {
            usage.cpu = limits.time.mul_f64(1.1);
        }
        Ok(Run::new(reply, usage))
    }

    fn run_batch(&mut self, inputs: &[Blob], _: Delivery, _: &Limits) -> Result<Batch> {
        let mut batch = Batch::default();
        for (earlier_calls, input) in inputs.iter().enumerate() {
            match (self.solution.behaviour)(Call { n: decode(input), earlier_calls }) {
                Ok(answer) => batch.push(&answer.to_le_bytes()),
                Err(fault) => {
                    batch.fault = Some(fault);
                    break;
                }
            }
        }
        Ok(batch)
    }

    fn time(&mut self, inputs: &[Blob], timing: Timing, _: &Limits) -> Result<Measurement<u64>> {
        let nanos = |&at: &u32| match timing.call {
            TimedCall::Solution => (self.solution.nanos)(decode(&inputs[at as usize])),
            TimedCall::DropInput | TimedCall::KeepInput => 50_000,
        };
        let batches = timing.order.chunks(timing.batch).map(|batch| batch.iter().map(nanos).sum());
        Ok(Measurement { figures: Ok(batches.collect()), usage: Usage::default() })
    }

    fn count_heap(&mut self, inputs: &[Blob], _: &Limits) -> Result<Measurement<HeapUse>> {
        let unused = HeapUse { peak_bytes: Some(0), allocations: Some(0) };
        Ok(Measurement { figures: Ok(vec![unused; inputs.len()]), usage: Usage::default() })
    }
}
