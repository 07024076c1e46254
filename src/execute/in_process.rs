//! The backend of `assert_solves`: a `Solver` is called inside this process, where a debugger can
//! follow it and no limits apply.

use std::panic;
use std::time::Instant;

use super::{Backend, Executable, Executor, Fault, ProcessBackend, Purpose, Reply, Run};
use crate::base::{Blob, Context, Error, Located, Result, parallel};
use crate::build::Built;
use crate::check::{Checker, HelperProgram};
use crate::language::Profile;
use crate::process::{Limits, Usage};
use crate::runtime::Solver;
use crate::runtime::wire::{Reader, Wire, Writer};
use crate::workspace::{Problem, Role, Solution};

const LARGEST_STACK: u64 = 1 << 30;

/// Decodes an input, solves it, and encodes the answer.
type Solve = fn(&[u8], &mut Writer);

/// Whatever solution it is asked to build is the one `Solver`.
pub struct InProcessBackend<'a> {
    solve: Solve,
    /// What builds the problem's checker, if it has one.
    helpers: Option<&'a ProcessBackend<'a>>,
}

impl<'a> InProcessBackend<'a> {
    pub fn new<S: Solver>(helpers: Option<&'a ProcessBackend<'a>>) -> Self {
        let solve: Solve =
            |input, writer| S::solve(S::Input::read(&mut Reader(input))).write(writer);
        Self { solve, helpers }
    }
}

impl Backend for InProcessBackend<'_> {
    fn build_solution<'a>(
        &'a self,
        problem: &'a Problem,
        _: &'a Solution,
        _: Profile,
    ) -> Built<Box<dyn Executable + 'a>> {
        Ok(Box::new(Caller { solve: self.solve, limits: problem.manifest.limits }))
    }

    fn build_helper(
        &self,
        problem: &Problem,
        role: Role,
        file: &Located,
    ) -> Result<HelperProgram<'_>> {
        let helpers = self.helpers.ok_or_else(|| {
            Error::new(format!("there is no cache to build the {} in", role.name()))
        })?;
        helpers.build_helper(problem, role, file)
    }
}

#[derive(Clone, Copy)]
struct Caller {
    solve: Solve,
    limits: Limits,
}

impl Executable for Caller {
    fn start<'a>(&'a self, _: &'a Checker<'a>, _: Purpose, _: Limits) -> Box<dyn Executor + 'a> {
        Box::new(*self)
    }

    fn limits(&self) -> Limits {
        self.limits
    }
}

impl Executor for Caller {
    fn run(&mut self, input: &Blob, _: Option<&Blob>, limits: &Limits) -> Result<Run> {
        let input = input.read().context("read a case")?;

        // Deep recursion gets the stack that it has under `gavel run`.
        parallel::with_stack(limits.memory.min(LARGEST_STACK) as usize, || {
            let start = Instant::now();
            let reply = call(self.solve, &input);
            Run::new(reply, Usage { cpu: start.elapsed(), ..Usage::default() })
        })
    }
}

fn call(solve: Solve, input: &[u8]) -> Reply {
    let mut writer = Writer::default();
    if let Err(panic) = panic::catch_unwind(panic::AssertUnwindSafe(|| solve(input, &mut writer))) {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("(no message)");
        return Reply::Fault(Fault::Crashed(format!("panicked: {message}")));
    }

    match writer.complaint {
        Some(reason) => Reply::Fault(Fault::InvalidAnswer(reason)),
        None => Reply::Output(writer.bytes.into()),
    }
}
