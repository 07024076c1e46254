//! Runs a built program: a function through its worker, and a whole program in forks or by starting it.

use super::frames::{Frame, frames};
use super::{
    Batch, Executor, Fault, HeapUse, Measurement, Purpose, Reply, Run, Timing, interaction,
};
use crate::base::{Blob, Context, Result};
use crate::check::Checker;
use crate::language::Program;
use crate::model::Verdict;
use crate::process::{Command, Finished, Limits, NamedFiles, Supervisor, Worker};
use crate::runtime::protocol::{Delivery, Task, UNKNOWN};

/// Keeps freed memory with the process, or the kernel's work would be timed as the call's.
const KEEP_HEAP: [&str; 2] =
    ["MALLOC_TRIM_THRESHOLD_=1073741824", "MALLOC_MMAP_THRESHOLD_=33554432"];

pub struct ProcessExecutor<'a> {
    pub program: &'a Program,
    pub supervisor: &'a Supervisor,
    pub checker: &'a Checker<'a>,
    pub purpose: Purpose,
    /// The limits on what the solution does as its worker starts.
    pub set_up_limits: Limits,
    /// The worker once it has been started, or how the solution's set-up failed in it.
    pub worker: Option<Result<Worker<'a>, Finished>>,
}

impl Executor for ProcessExecutor<'_> {
    fn run(&mut self, input: &Blob, expected: Option<&Blob>, limits: &Limits) -> Result<Run> {
        let checker = self.checker;
        if checker.manifest.kind.is_call() {
            self.call_function(input, limits)
        } else if let Some(interactor) = &checker.interactor {
            interaction::run((&self.program.command, limits), interactor, checker, input, expected)
        } else if checker.manifest.files != NamedFiles::default() {
            self.run_with_files(input, limits)
        } else {
            self.run_program(input, limits)
        }
    }

    fn run_batch(&mut self, inputs: &[Blob], delivery: Delivery, limits: &Limits) -> Result<Batch> {
        let finished = self.call(Task::Answer(delivery), inputs, &[], limits)?;
        let output = finished.output.read().context("read a solution's answers")?;

        let mut batch = Batch::default();
        for frame in frames(&output) {
            batch.fault = match frame {
                Frame::Answer(answer) => {
                    batch.push(answer);
                    continue;
                }
                Frame::Invalid(reason) => Some(Fault::InvalidAnswer(reason)),
                Frame::Crash(report) => Fault::of_ending(&finished, Some(&report), limits),
                Frame::Figures(..) => Some(Fault::NoAnswer),
            };
            return Ok(batch);
        }

        batch.fault = Fault::of_ending(&finished, None, limits);
        Ok(batch)
    }

    fn time(
        &mut self,
        inputs: &[Blob],
        timing: Timing,
        limits: &Limits,
    ) -> Result<Measurement<u64>> {
        let Timing { call, order, batch } = timing;
        let finished = self.call(Task::Time { call, batch }, inputs, order, limits)?;
        measurement(&finished, order.len() / batch, limits, |nanos, _| nanos)
    }

    fn count_heap(&mut self, inputs: &[Blob], limits: &Limits) -> Result<Measurement<HeapUse>> {
        let finished = self.call(Task::Heap, inputs, &[], limits)?;
        let known = |figure: u64| (figure != UNKNOWN).then_some(figure);
        measurement(&finished, inputs.len(), limits, |peak_bytes, allocations| HeapUse {
            peak_bytes: known(peak_bytes),
            allocations: known(allocations),
        })
    }

    fn restart(&mut self) {
        self.worker = None;
    }
}

impl<'a> ProcessExecutor<'a> {
    fn call_function(&mut self, input: &Blob, limits: &Limits) -> Result<Run> {
        let task = match self.purpose {
            Purpose::JudgingInOneProcess => Task::AnswerAndStay,
            Purpose::Judging | Purpose::Measuring | Purpose::Probing => {
                Task::Answer(Delivery::Buffered)
            }
        };
        let finished = self.call(task, std::slice::from_ref(input), &[], limits)?;
        Ok(Run::of_process(function_reply(&finished, limits)?, finished))
    }

    fn run_program(&mut self, input: &Blob, limits: &Limits) -> Result<Run> {
        let finished = match self.run_in_fork(input, limits)? {
            Some(finished) => finished,
            None => self.supervisor.run(&self.program.command, Some(input), limits)?,
        };

        let output = finished.output.clone();
        let Some(fault) = Fault::of_ending(&finished, None, limits) else {
            return Ok(Run::of_process(Reply::Output(output), finished));
        };

        let unfinished_output = (fault.verdict() != Verdict::OLE).then_some(output);
        Ok(Run { unfinished_output, ..Run::of_process(Reply::Fault(fault), finished) })
    }

    fn run_with_files(&self, input: &Blob, limits: &Limits) -> Result<Run> {
        let files = &self.checker.manifest.files;
        let ran = files.run(self.supervisor, &self.program.command, input, limits)?;

        let reply = match (Fault::of_ending(&ran.finished, None, limits), &files.output) {
            (Some(fault), _) => Reply::Fault(fault),
            (None, Some(name)) if ran.lacks_output => Reply::Fault(Fault::Rejected(format!(
                "it wrote no {name}, where the answer must go"
            ))),
            (None, _) => Reply::Output(ran.finished.output.clone()),
        };
        Ok(Run::of_process(reply, ran.finished))
    }

    /// `None` if the program must be started anew. A server that fails to start says nothing of a case.
    fn run_in_fork(&mut self, input: &Blob, limits: &Limits) -> Result<Option<Finished>> {
        let server = self.program.server.as_ref().filter(|_| self.purpose != Purpose::Measuring);
        let Some(server) = server else { return Ok(None) };

        let worker = self.live_worker(|| server.clone())?.as_mut().ok();
        worker.map(|worker| worker.run(input, limits)).transpose()
    }

    /// Has a function's worker do `task`. The output is its frames.
    fn call(
        &mut self,
        task: Task,
        inputs: &[Blob],
        order: &[u32],
        limits: &Limits,
    ) -> Result<Finished> {
        let program = self.program;
        let variables = if matches!(self.purpose, Purpose::Measuring | Purpose::Probing) {
            &KEEP_HEAP[..]
        } else {
            &[]
        };
        let command = match &program.without_jit {
            Some(command) if self.purpose == Purpose::Probing => command,
            _ => &program.command,
        };

        match self.live_worker(|| variables.iter().fold(command.clone(), Command::env))? {
            Ok(worker) => worker.call(task, inputs, order, limits),
            Err(failed_set_up) => Ok(failed_set_up.clone()),
        }
    }

    /// Starts a worker if there is no live one. A set-up that has failed is not tried again.
    fn live_worker(
        &mut self,
        command: impl FnOnce() -> Command,
    ) -> Result<&mut Result<Worker<'a>, Finished>> {
        if matches!(&self.worker, Some(Ok(worker)) if !worker.is_alive()) {
            self.restart();
        }

        Ok(match &mut self.worker {
            Some(started) => started,
            none => none.insert(Worker::start(
                self.supervisor,
                &command(),
                &self.set_up_limits,
                self.program.is_resident,
            )?),
        })
    }
}

/// The reply of a process that was asked for one answer.
fn function_reply(finished: &Finished, limits: &Limits) -> Result<Reply> {
    let output = finished.output.read().context("read a solution's answer")?;
    let mut frames = frames(&output);
    let first = frames.next();

    let crash = match &first {
        Some(Frame::Crash(report)) => Some(report.as_str()),
        _ => None,
    };
    if let Some(fault) = Fault::of_ending(finished, crash, limits) {
        return Ok(Reply::Fault(fault));
    }

    Ok(match (first, frames.next()) {
        (_, Some(_)) => Reply::Fault(Fault::AnsweredTwice),
        (Some(Frame::Answer(bytes)), None) => Reply::Output(bytes.to_vec().into()),
        (Some(Frame::Invalid(reason)), None) => Reply::Fault(Fault::InvalidAnswer(reason)),
        _ => Reply::Fault(Fault::NoAnswer),
    })
}

/// The reply of a process that was asked for `count` pairs of figures, each made sense of by `read`.
fn measurement<T>(
    finished: &Finished,
    count: usize,
    limits: &Limits,
    read: impl Fn(u64, u64) -> T,
) -> Result<Measurement<T>> {
    let output = finished.output.read().context("read a solution's figures")?;
    let mut figures = Vec::new();
    let mut crash = None;
    for frame in frames(&output) {
        match frame {
            Frame::Figures(first, second) => figures.push(read(first, second)),
            Frame::Crash(report) => crash = Some(report),
            Frame::Answer(_) | Frame::Invalid(_) => {}
        }
    }

    let figures = match Fault::of_ending(finished, crash.as_deref(), limits) {
        Some(fault) => Err(fault),
        None if figures.len() != count => Err(Fault::NoAnswer),
        None => Ok(figures),
    };
    Ok(Measurement { figures, usage: finished.usage })
}
