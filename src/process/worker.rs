//! The judge's side of a warm worker, which forks a clean process for each request, or else
//! does the work itself.
//! [`crate::runtime::protocol`] has what they say to each other.

use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::sync::Arc;
use std::time::Duration;

use super::command::Command;
use super::finished::Finished;
use super::keeper::Keeper;
use super::limits::{Limits, RuntimeShare};
use super::monitor::CpuCorrection;
use super::os::{self, Channel, Pid, Processes};
use super::running::{RunningProgram, exit_from};
use super::supervisor::Supervisor;
use crate::base::blob::{Spool, Storage};
use crate::base::{Blob, Context, Error, Result};
use crate::runtime::protocol::{
    ANNOUNCE_FORKS, Exit, Packet, Request, Resources, Status, Task, program_request,
};

/// An interpreter's own start-up is not the solution's, so a worker gets this much longer to start.
const START_UP_ALLOWANCE: Duration = Duration::from_secs(1);
/// A worker that does the work itself is kept if it has grown by no more than this.
const SMALL_GROWTH: u64 = 4 << 20;
/// Well within what a pipe holds, and what is kept of prints.
const LITTLE_OUTPUT: u64 = 8 << 10;

pub struct Worker<'a> {
    supervisor: &'a Supervisor,
    /// `None` once the worker has died.
    keeper: Option<Keeper>,
    pid: Pid,
    /// The fork that has announced itself and not yet ended, or else zero.
    fork: Pid,
    control: Channel,
    inputs: Arc<File>,
    answers: File,
    /// The end that the worker writes to, which a program's forks get as their standard output.
    their_answers: OwnedFd,
    prints: File,
    correction: CpuCorrection,
    /// The most bytes that one of [`Self::run`]'s forks has written, once there has been one.
    most_written: Option<u64>,
    /// For one that does the work itself, the bytes that were resident when it was ready.
    resident_from: Option<u64>,
}

impl<'a> Worker<'a> {
    /// Starts a worker. The solution's set-up runs now, so it can fail now: that is the inner error.
    pub fn start(
        supervisor: &'a Supervisor,
        command: &Command,
        limits: &Limits,
        is_resident: bool,
    ) -> Result<Result<Self, Finished>> {
        let attempt = "set up a worker";
        let (control, their_control) = Channel::pair().context(attempt)?;
        let inputs = Arc::new(os::memory_file(&supervisor.scratch).context(attempt)?);
        let answers = os::pipe_from_program().context(attempt)?;
        let prints = os::pipe_from_program().context(attempt)?;
        let stdin = supervisor.open_input(None)?;

        // The three standard streams, and then the protocol's three descriptors.
        let fds = [
            stdin.as_fd(),
            prints.theirs.as_fd(),
            prints.theirs.as_fd(),
            their_control.as_fd(),
            inputs.as_fd(),
            answers.theirs.as_fd(),
        ];
        let mut command = command.clone();
        if os::is_portable() {
            command = command.env(format!("{ANNOUNCE_FORKS}=1"));
        }
        let keeper = supervisor.start(&command, limits, &fds)?;
        // With our copy closed, the worker's death shows as the end of the channel.
        drop(their_control);

        let monitor = keeper.monitor(start_up_limits(limits));
        let mut running =
            RunningProgram::new(monitor, &answers.ours, Spool::unspilled(), &prints.ours);
        let Some(Status::Ready { pid, set_up }) = running.wait(&control, &supervisor.cancel)?
        else {
            let status = running.wait(&keeper.channel, &supervisor.cancel)?;
            return Ok(Err(running.finish(exit_from(status, &command.argv[0])?)?));
        };
        // What set-up printed belongs to no case.
        running.read_rest()?;

        Ok(Ok(Self {
            supervisor,
            keeper: Some(keeper),
            pid,
            fork: 0,
            control,
            inputs,
            answers: answers.ours,
            their_answers: answers.theirs,
            prints: prints.ours,
            correction: CpuCorrection { set_up, earlier_cases: Duration::ZERO },
            most_written: None,
            resident_from: is_resident.then(|| os::use_so_far(pid).memory.unwrap_or(0)),
        }))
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
        match self.resident_from {
            Some(from) => self.ask_resident(request, from, limits),
            None => self.ask(&request.encode(), None, limits),
        }
    }

    /// Has the worker itself do what is asked. It is charged only what it uses from now on, and says
    /// how much its heap has grown, which what is resident may not show.
    fn ask_resident(
        &mut self,
        request: Request,
        resident_from: u64,
        limits: &Limits,
    ) -> Result<Finished> {
        let cancel = &self.supervisor.cancel;
        cancel.check()?;

        let keeper = self.keeper.take().ok_or_else(|| Error::new("the worker has died"))?;
        let before = os::use_so_far(self.pid);
        let memory = before.memory.unwrap_or(limits.runtime.memory);
        let runtime = RuntimeShare { start_up: before.cpu, memory, ..limits.runtime };
        let monitor = keeper.monitor(Limits { runtime, ..*limits });
        self.control.send(&request.encode(), &[]).context("reach a solution's worker")?;

        let mut running =
            RunningProgram::new(monitor, &self.answers, Spool::unspilled(), &self.prints);
        let (reported, is_clean) = match running.wait(&self.control, cancel)? {
            Some(Status::Stayed(resources)) => (resources, true),
            Some(Status::Ended(exit)) => (exit.resources, false),
            _ => {
                // It has closed its end as it exits, and its exit code is still to come.
                let exit =
                    exit_from(running.wait(&keeper.channel, cancel)?, "a solution".as_ref())?;
                return running.finish(Exit {
                    resources: Resources { peak_kib: 0, ..exit.resources },
                    ..exit
                });
            }
        };

        let after = os::use_so_far(self.pid);
        let heap = (reported.peak_kib << 10).min(limits.memory);
        let peak = after.memory.unwrap_or(0).max(memory + heap);
        let resources = Resources { cpu: after.cpu, peak_kib: peak >> 10 };
        let exit = Exit { wait_status: os::CLEAN_EXIT, resources };

        // What one case has made resident would hide what the next one needs.
        let growth = match after.memory {
            Some(resident) => resident.saturating_sub(resident_from),
            None => running.monitor.usage(exit).memory_kib << 10,
        };
        let is_swollen = growth > limits.runtime.slack.max(SMALL_GROWTH);
        let is_reusable = is_clean && !running.is_stopped() && !keeper.has_leftover_files();
        let must_stay = !matches!(request.task, Task::Answer(_));
        self.keeper = (is_reusable && (must_stay || !is_swollen)).then_some(keeper);
        running.finish(exit)
    }

    /// Fills the file that forks read their inputs from, and says how many bytes that took.
    fn write_inputs(&self, inputs: &[Blob], order: &[u32]) -> io::Result<usize> {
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

    /// Runs a whole program in a fork, with `input` as its standard input.
    pub fn run(&mut self, input: &Blob, limits: &Limits) -> Result<Finished> {
        let stdin = match input.storage() {
            Storage::Memory(bytes) => {
                self.file_holding(bytes).context("pass on a program's input")?
            }
            Storage::File(_) => Arc::new(self.supervisor.open_input(Some(input))?),
        };
        os::reset_flags(self.their_answers.as_fd()).context("reset a pipe")?;

        let request = program_request(os::current_processor());
        let finished = self.ask(&request, Some(stdin.as_fd()), limits)?;

        let written = finished.output.size() + finished.prints.len() as u64;
        self.most_written = self.most_written.max(Some(written));
        Ok(finished)
    }

    /// One file serves every case, since to make one takes a tenth of a small case's time. An earlier
    /// fork may have done anything to it.
    fn file_holding(&self, bytes: &[u8]) -> io::Result<Arc<File>> {
        let mut file = self.inputs.clone();
        os::reset_flags(file.as_fd())?;
        file.set_len(bytes.len() as u64)?;
        file.write_all_at(bytes, 0)?;
        file.rewind()?;
        Ok(file)
    }

    /// Sends a request and waits for its fork. The output is frames, unless it is a program's fork,
    /// which has a `stdin`.
    fn ask(
        &mut self,
        request: &Packet,
        stdin: Option<BorrowedFd>,
        limits: &Limits,
    ) -> Result<Finished> {
        let Supervisor { cancel, scratch, .. } = self.supervisor;
        cancel.check()?;

        // On any early return the keeper is dropped, which takes the worker with it.
        let keeper = self.keeper.take().ok_or_else(|| Error::new("the worker has died"))?;
        let monitor =
            keeper.monitor_fork(self.pid, self.fork, *limits).with_correction(self.correction);
        let (fds, spool) = match stdin {
            Some(stdin) => (&[stdin, self.their_answers.as_fd()][..], Spool::new(scratch)),
            None => (&[][..], Spool::unspilled()),
        };
        self.control.send(request, fds).context("reach a solution's worker")?;

        let mut running = RunningProgram::new(monitor, &self.answers, spool, &self.prints);
        if self.most_written.is_some_and(|bytes| bytes < LITTLE_OUTPUT) {
            running.defer_reads();
        }

        let mut status = running.wait(&self.control, cancel)?;
        if let Some(Status::Started { pid }) =
            status.filter(|_| os::is_portable() && self.fork == 0)
        {
            self.fork = pid;
            keeper.note_fork(pid);
            running.monitor.follow(Processes::group(pid));
            status = running.wait(&self.control, cancel)?;
        }
        if self.fork != 0 && !matches!(status, Some(Status::Stayed(_))) {
            os::end_group(std::mem::take(&mut self.fork));
            keeper.note_fork(0);
        }

        let name = "a solution".as_ref();
        let (exit, is_clean) = match status {
            Some(Status::Stayed(resources)) => {
                self.correction.earlier_cases = resources.cpu;
                (Exit { wait_status: os::CLEAN_EXIT, resources }, !running.is_stopped())
            }
            status @ Some(Status::Ended(_) | Status::NotStarted { .. }) => {
                self.correction.earlier_cases = Duration::ZERO;
                (exit_from(status, name)?, !keeper.has_leftover_files())
            }
            // The worker itself has died or is out of step, so its end stands for the fork's. Its
            // figures do not, since they take in all the earlier cases.
            Some(Status::Ready { .. } | Status::Started { .. }) | None => {
                keeper.processes().kill();
                let exit = exit_from(keeper.channel.receive_status(), name)?;
                return running.finish(Exit { resources: Resources::default(), ..exit });
            }
        };

        // Ending the whole worker is the sure way to be rid of what a case left behind.
        let is_reusable = is_clean && !keeper.has_orphans();
        self.keeper = is_reusable.then_some(keeper);
        running.finish(exit)
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        // A fork may have announced itself since the last look, which its keeper cannot know.
        if os::is_portable() && self.fork == 0 && self.keeper.is_none() {
            self.control.hang_up();
            if let Some(Status::Started { pid }) = self.control.receive_status() {
                os::end_group(pid);
            }
        }

        let Some(keeper) = self.keeper.take() else { return };
        keeper.processes().kill();
        if keeper.channel.receive_status().is_some() {
            self.supervisor.release(keeper);
        }
    }
}

fn start_up_limits(limits: &Limits) -> Limits {
    Limits {
        time: limits.time + START_UP_ALLOWANCE,
        wall: limits.wall + START_UP_ALLOWANCE,
        ..*limits
    }
}
