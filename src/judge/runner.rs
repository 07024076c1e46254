//! Runs one solution on one input at a time, whatever the kind of problem.

use super::{Court, Frame, frames};
use crate::base::units::MIB;
use crate::base::{Blob, Context, Result};
use crate::check::{Helper, Ruling};
use crate::language::{Program, crash};
use crate::model::Verdict;
use crate::process::{Command, Ending, Finished, Limit, Limits, Speaker, Usage, Worker};
use crate::runtime::protocol::{Delivery, Task};

/// Why there is no answer to check.
#[derive(Debug, Clone)]
pub struct Fault {
    pub verdict: Verdict,
    pub message: String,
    pub hint: Option<String>,
}

impl Fault {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: message.into(), hint: None }
    }

    /// What is wrong with the way that a program ended, given any exception that it reported.
    pub fn of(finished: &Finished, crash: Option<&str>, limits: &Limits) -> Option<Self> {
        let verdict = match finished.ending {
            Ending::Exceeded(Limit::Time | Limit::Wall) => Verdict::TLE,
            Ending::Exceeded(Limit::Memory | Limit::Stack) => Verdict::MLE,
            Ending::Exceeded(Limit::Output) => Verdict::OLE,
            Ending::Exited(0) if crash.is_none() => return None,
            _ if crash::says_out_of_memory(crash.unwrap_or(&finished.prints)) => {
                let message = crash.unwrap_or("it asked for more memory than there is");
                return Some(Self::new(Verdict::MLE, message));
            }
            _ => Verdict::RE,
        };
        let crash = crash.filter(|_| !matches!(finished.ending, Ending::Exceeded(_)));
        Some(Self::new(
            verdict,
            crash.map_or_else(|| format!("it {}", finished.ending.describe(limits)), str::to_owned),
        ))
    }
}

#[derive(Debug, Clone)]
pub struct Attempt {
    /// A function's encoded answer, or a program's output. An interactor's approval is empty, or
    /// else is its output file, where there was nothing to check that with.
    pub reply: Result<Blob, Fault>,
    pub usage: Usage,
    pub prints: String,
    pub transcript: Vec<(Speaker, String)>,
}

impl Attempt {
    fn new(reply: Result<Blob, Fault>, finished: Finished) -> Self {
        Self { reply, usage: finished.usage, prints: finished.prints, transcript: Vec::new() }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.reply.as_ref().err().map(|fault| fault.verdict)
    }
}

pub struct Runner<'a> {
    court: &'a Court<'a>,
    program: &'a Program,
    pub limits: Limits,
    /// Whether a function's cases share one process, as on the site.
    pub shares_process: bool,
    /// Whether a program is started anew each time, even where a worker could fork it.
    pub starts_cold: bool,
    /// The worker, or how its set-up failed.
    worker: Option<Result<Worker<'a>, Finished>>,
}

impl<'a> Runner<'a> {
    pub fn new(court: &'a Court<'a>, program: &'a Program) -> Self {
        let mut limits = court.problem.manifest.limits;
        if program.sanitized {
            limits = Limits {
                memory: 3 * limits.memory + 512 * MIB,
                ..limits.with_time(3 * limits.time)
            };
        }
        Self { court, program, limits, shares_process: false, starts_cold: false, worker: None }
    }

    /// Makes the next run start a new worker.
    pub fn restart(&mut self) {
        self.worker = None;
    }

    fn with_worker(
        &mut self,
        command: &Command,
        ask: impl FnOnce(&mut Worker) -> Result<Finished>,
    ) -> Result<Finished> {
        self.worker.take_if(|worker| worker.as_ref().is_ok_and(|worker| !worker.is_alive()));
        let worker = match &mut self.worker {
            Some(worker) => worker,
            none => none.insert(Worker::start(self.court.supervisor, command, &self.limits)?),
        };
        worker.as_mut().map_or_else(|failure| Ok(failure.clone()), ask)
    }

    /// Has a function's worker do `task` in a fresh fork. The output is its [`frames`].
    pub fn call(
        &mut self,
        task: Task,
        inputs: &[Blob],
        order: &[u32],
        limits: &Limits,
    ) -> Result<Finished> {
        self.with_worker(&self.program.command, |worker| worker.call(task, inputs, order, limits))
    }

    /// `expected` is only for an interactor to see.
    pub fn run(&mut self, input: &Blob, expected: Option<&Blob>) -> Result<Attempt> {
        let limits = self.limits;
        if self.court.problem.kind().is_call() {
            let task = if self.shares_process {
                Task::AnswerAndStay
            } else {
                Task::Answer(Delivery::Buffered)
            };
            let finished = self.call(task, std::slice::from_ref(input), &[], &limits)?;
            let reply = reply(&finished, &finished.output.read().context("read a reply")?, &limits);
            return Ok(Attempt::new(reply, finished));
        }
        if let Some(interactor) = &self.court.checker.interactor {
            return self.interact(interactor, input, expected);
        }
        let finished = match self.program.server.as_ref().filter(|_| !self.starts_cold) {
            Some(server) => self.with_worker(server, |worker| worker.run(input, &limits))?,
            None => self.court.supervisor.run(&self.program.command, Some(input), &limits)?,
        };
        Ok(Attempt::new(
            Fault::of(&finished, None, &limits).map_or_else(|| Ok(finished.output.clone()), Err),
            finished,
        ))
    }

    /// Whichever side fails first decides.
    fn interact(
        &self,
        interactor: &Helper,
        input: &Blob,
        expected: Option<&Blob>,
    ) -> Result<Attempt> {
        let (dialogue, mut ruling, notes) =
            interactor.interact((&self.program.command, &self.limits), input, expected)?;
        let own = Fault::of(&dialogue.solution, None, &self.limits);
        let checker = &self.court.checker;
        if own.is_none() && matches!(ruling, Ruling::Right) {
            ruling = checker.check_notes(input, expected, &notes)?;
        }
        let interactor_ran_out = matches!(dialogue.interactor.ending, Ending::Exceeded(_));
        let theirs = match ruling {
            Ruling::Right => None,
            Ruling::Wrong(mismatch) => Some(Fault::new(Verdict::WA, mismatch.message)),
            Ruling::Broken(message) => Some(Fault::new(Verdict::JE, message)),
        };
        let mut fault = if dialogue.interactor_first || interactor_ran_out {
            theirs.or(own)
        } else {
            own.or(theirs)
        };
        if let Some(fault) = fault.as_mut().filter(|fault| fault.verdict == Verdict::TLE)
            && dialogue.solution.ending == Ending::Exceeded(Limit::Wall)
        {
            fault.hint = Some(
                "if it was waiting for a reply: does it flush its output after each line?"
                    .to_owned(),
            );
        }
        let is_unchecked = expected.is_none() && checker.helper.is_none() && !notes.is_blank();
        let reply = fault.map_or(Ok(if is_unchecked { notes } else { Vec::new().into() }), Err);
        Ok(Attempt { transcript: dialogue.transcript, ..Attempt::new(reply, dialogue.solution) })
    }
}

fn reply(finished: &Finished, output: &[u8], limits: &Limits) -> Result<Blob, Fault> {
    let mut frames = frames(output);
    let (first, second) = (frames.next(), frames.next());
    let crash = if let Some(Frame::Crash(text)) = &first { Some(text.as_str()) } else { None };
    match (Fault::of(finished, crash, limits), first, second) {
        (Some(fault), ..) => Err(fault),
        (None, Some(Frame::Answer(bytes)), None) => Ok(bytes.to_vec().into()),
        (None, Some(Frame::Invalid(reason)), None) => {
            Err(Fault::new(Verdict::WA, format!("it {reason}")))
        }
        (None, _, Some(_)) => Err(Fault::new(Verdict::RE, "it answered twice; does it fork?")),
        _ => Err(Fault::new(Verdict::RE, "it exited without returning an answer")),
    }
}
