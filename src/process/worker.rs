//! The judge's side of a warm worker, which forks a clean process for each request.

use std::fs::File;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::FileExt;
use std::time::Duration;

use super::attend::{Attendance, started};
use super::keeper::Keeper;
use super::supervisor::open_input;
use super::sys::{self, Channel};
use super::watch::Watch;
use super::{Command, Finished, Limits, Supervisor, tree};
use crate::base::blob::Spool;
use crate::base::{Blob, Context, Error, Result};
use crate::runtime::protocol::{Exit, Request, Resources, Status, Task};

pub struct Worker<'a> {
    supervisor: &'a Supervisor,
    /// `None` once the worker has died.
    keeper: Option<Keeper>,
    pid: Option<i32>,
    control: Channel,
    inputs: File,
    answers: File,
    prints: File,
    set_up: Duration,
    /// CPU time of the fork that stayed for more cases.
    spent: Duration,
}

impl<'a> Worker<'a> {
    /// Starts a worker. The solution's set-up runs now, so it can fail now: that is the inner error.
    pub fn start(
        supervisor: &'a Supervisor,
        command: &Command,
        limits: &Limits,
    ) -> Result<Result<Self, Finished>> {
        let set_up = || -> std::io::Result<_> {
            let pipes = (sys::pipe_from_program()?, sys::pipe_from_program()?);
            Ok((Channel::pair()?, sys::memory_file()?, pipes))
        };
        let ((control, their_control), inputs, ((answers, their_answers), (prints, their_prints))) =
            set_up().context("set up a worker")?;
        let (null, printed) = (open_input(None)?, their_prints.as_fd());
        let [three, four, five] = [their_control.0.as_fd(), inputs.as_fd(), their_answers.as_fd()];
        let keeper = supervisor.start(
            command,
            limits,
            &[null.as_fd(), printed, printed, three, four, five],
        )?;
        drop(their_control);
        // An interpreter's own start-up is not the solution's, so it gets time of its own.
        let grace = Duration::from_secs(1);
        let lenient = Limits { time: limits.time + grace, wall: limits.wall + grace, ..*limits };
        let watch = Watch::new(keeper.id, None, lenient);
        let mut attendance = Attendance::new(watch, &answers, Spool::unspilled(), &prints);
        let Some(Status::Ready { pid, set_up }) = attendance.wait(&control, &supervisor.cancel)?
        else {
            let status = attendance.wait(&keeper.channel, &supervisor.cancel)?;
            return attendance.finish(started(status, &command.argv[0])?).map(Err);
        };
        // What set-up printed belongs to no case.
        attendance.finish(Exit { wait_status: 0, resources: Resources::default() })?;
        let (keeper, pid, spent) = (Some(keeper), Some(pid), Duration::ZERO);
        Ok(Ok(Self { supervisor, keeper, pid, control, inputs, answers, prints, set_up, spent }))
    }

    /// A solution can kill its own worker. Then a new one is needed.
    pub fn is_alive(&self) -> bool {
        self.keeper.is_some()
    }

    /// Has a fork do `task` on `inputs`. The output is that fork's frames. For timing, `order`
    /// gives the index of each call's input.
    pub fn call(
        &mut self,
        task: Task,
        inputs: &[Blob],
        order: &[u32],
        limits: &Limits,
    ) -> Result<Finished> {
        let bytes = self.write_inputs(inputs, order).context("pass on a solution's input")?;
        let request = Request { task, inputs: inputs.len(), bytes };
        self.ask(&request.encode(), &[], None, limits)
    }

    /// Fills the file that forks read their inputs from, and says how many bytes that took.
    fn write_inputs(&self, inputs: &[Blob], order: &[u32]) -> std::io::Result<usize> {
        let size: usize = inputs.iter().map(|input| size_of::<u32>() + input.size() as usize).sum();
        let mut body = Vec::with_capacity(size + size_of_val(order));
        for input in inputs {
            let bytes = input.read()?;
            body.extend_from_slice(&(bytes.len() as u32).to_le_bytes());
            body.extend_from_slice(&bytes);
        }
        body.extend(order.iter().flat_map(|index| index.to_le_bytes()));

        self.inputs.write_all_at(&body, 0)?;
        Ok(body.len())
    }

    /// Runs a script in a fork, with its own standard input and output.
    pub fn run(&mut self, input: &Blob, limits: &Limits) -> Result<Finished> {
        let stdin = open_input(Some(input))?;
        let (output, theirs) = sys::pipe_from_program().context("make a pipe")?;
        self.ask(&[0; 32], &[stdin.as_fd(), theirs.as_fd()], Some(&output), limits)
    }

    fn ask(
        &mut self,
        message: &[u8],
        fds: &[BorrowedFd],
        stdout: Option<&File>,
        limits: &Limits,
    ) -> Result<Finished> {
        let Supervisor { cancel, scratch, .. } = self.supervisor;
        cancel.check()?;
        // On any error below the keeper is dropped, which takes the worker with it.
        let keeper = self.keeper.take().ok_or_else(|| Error::new("the worker has died"))?;
        let mut watch = Watch::new(keeper.id, self.pid, *limits);
        (watch.set_up, watch.spent) = (self.set_up, self.spent);
        self.control.send(message, fds).context("reach a solution's worker")?;
        let mut attendance = match stdout {
            Some(stdout) => Attendance::new(watch, stdout, Spool::new(scratch), &self.prints),
            None => Attendance::new(watch, &self.answers, Spool::unspilled(), &self.prints),
        };
        let name = "a solution".as_ref();
        let Some(status) = attendance.wait(&self.control, cancel)? else {
            tree::kill_below(keeper.id, None);
            return attendance.finish(started(keeper.channel.status(), name)?);
        };
        let stayed = matches!(status, Status::Stayed(_));
        let status = started(Some(status), name)?;
        self.spent = if stayed { status.resources.cpu } else { Duration::ZERO };
        // Ending the whole worker is the sure way to be rid of what a case left running.
        let reusable = !keeper.has_orphans()
            && if stayed { !attendance.watch.is_stopping() } else { !keeper.is_littered() };
        self.keeper = reusable.then_some(keeper);
        attendance.finish(status)
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        if let (Some(keeper), Some(pid)) = (self.keeper.take(), self.pid) {
            sys::kill(pid);
            if keeper.channel.status().is_some() {
                self.supervisor.release(keeper);
            }
        }
    }
}
