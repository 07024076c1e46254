//! Two programs talking through the judge.
//!
//! Relaying gives a transcript, and lets the judge choose when each side sees the other's end.
//! That makes "who failed first" a matter of cause rather than of timing.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;

use super::capture::Capture;
use super::command::Command;
use super::finished::{Ending, Finished};
use super::head_and_tail::HeadAndTail;
use super::keeper::Keeper;
use super::limits::{Limit, Limits};
use super::monitor::{Monitor, Sleep};
use super::os::{self, Interest};
use super::running::exit_from;
use super::supervisor::Supervisor;
use super::transcript::{Speaker, Transcript};
use crate::base::{Context, Result};
use crate::runtime::protocol::Exit;

/// A side that says this many bytes more than the other has read is made to wait.
const LARGEST_BACKLOG: usize = 8 << 20;
/// An interactor that is asleep at this many checks in a row has dealt with all that it was told.
const IDLE_CHECKS: u32 = 2;

pub struct Dialogue {
    pub solution: Finished,
    pub interactor: Finished,
    /// Whether the interactor ended on what it had been told, before learning of the solution's end.
    pub interactor_first: bool,
    /// The last lines said.
    pub transcript: Vec<(Speaker, String)>,
}

impl Supervisor {
    /// Joins each program's output to the other's input. The solution is stopped as soon as the
    /// interactor ends in a way that `accepts` turns down.
    pub fn converse(
        &self,
        solution: (&Command, &Limits),
        interactor: (&Command, &Limits),
        accepts: impl Fn(Ending) -> bool,
    ) -> Result<Dialogue> {
        let mut relay = Relay {
            solution: Side::start(self, Speaker::Solution, solution)?,
            interactor: Side::start(self, Speaker::Interactor, interactor)?,
            transcript: Transcript::default(),
            interactor_first: false,
            interactor_was_told_of_end: false,
            interactor_idle_checks: 0,
        };

        loop {
            if let (Some(solution), Some(interactor)) = (relay.solution.exit, relay.interactor.exit)
            {
                return Ok(Dialogue {
                    solution: relay.solution.finish(solution, self),
                    interactor: relay.interactor.finish(interactor, self),
                    interactor_first: relay.interactor_first,
                    transcript: relay.transcript.finish(),
                });
            }

            self.cancel.check()?;
            relay.exchange()?;
            relay.check_limits();
            relay.pass_on_a_closed_output();
            relay.pass_on_an_ending(&accepts);
        }
    }
}

/// A dialogue in progress.
struct Relay<'a> {
    solution: Side<'a>,
    interactor: Side<'a>,
    transcript: Transcript,
    interactor_first: bool,
    /// Whether its input was closed because the solution had ended.
    interactor_was_told_of_end: bool,
    /// The checks in a row, since the solution ended, at which the interactor was asleep.
    interactor_idle_checks: u32,
}

impl Relay<'_> {
    /// Waits until something happens or a check is due, and passes on what each side has said.
    fn exchange(&mut self) -> Result<()> {
        let [from_solution, from_interactor] = self.wait();
        if from_interactor.has_ended && !self.interactor_was_told_of_end {
            self.interactor_first = true;
        }
        if from_solution.has_ended {
            self.interactor.monitor.watch_afresh();
        }

        self.solution.receive(from_solution, &mut self.transcript)?;
        self.interactor.receive(from_interactor, &mut self.transcript)?;
        self.solution.send_to(&mut self.interactor);
        self.interactor.send_to(&mut self.solution);
        Ok(())
    }

    /// What has happened to the solution, and to the interactor.
    fn wait(&self) -> [Readiness; 2] {
        let Self { solution, interactor, .. } = self;
        let running = [solution, interactor].into_iter().filter(|side| side.is_running());
        let timeout = running.map(|side| side.monitor.until_next_check()).min();

        let interests = [solution.interests(interactor), interactor.interests(solution)];
        let ready: [bool; 2 * INTERESTS] =
            os::poll(std::array::from_fn(|at| interests.as_flattened()[at]), timeout);
        let (ready, _) = ready.as_chunks();
        [Readiness::from(ready[0]), Readiness::from(ready[1])]
    }

    fn check_limits(&mut self) {
        let Self { solution, interactor, .. } = self;

        // If both sleep, each is waiting for the other, and that counts against the solution.
        if solution.is_running() && solution.monitor.is_check_due() {
            let is_kept_waiting = interactor.is_running() && interactor.monitor.was_busy();
            solution.monitor.check(if is_kept_waiting { Sleep::Excused } else { Sleep::Counts });
        }

        if interactor.is_running() && interactor.monitor.is_check_due() {
            let is_alone = !solution.is_running();
            interactor.monitor.check(if is_alone { Sleep::Counts } else { Sleep::Excused });
            if is_alone && !interactor.monitor.was_busy() {
                self.interactor_idle_checks += 1;
            } else {
                self.interactor_idle_checks = 0;
            }
        }
    }

    /// A side may close its output and go on listening. The other then sees the end of its input.
    fn pass_on_a_closed_output(&mut self) {
        let Self { solution, interactor, .. } = self;
        if interactor.stdin.is_some() && solution.waits_with_output_closed() {
            interactor.stdin = None;
        }
        if solution.stdin.is_some() && interactor.waits_with_output_closed() {
            solution.stdin = None;
        }
    }

    /// Once one side has ended, closes the other's input at the right moment, or stops it.
    fn pass_on_an_ending(&mut self, accepts: impl Fn(Ending) -> bool) {
        let Self { solution, interactor, .. } = self;
        match (solution.ending(), interactor.ending()) {
            (Some(ending), None) => {
                // After a failure the interactor first gets to judge what was said before it.
                let is_done = ending.is_success() && !solution.has_backlog();
                if is_done || self.interactor_idle_checks >= IDLE_CHECKS {
                    self.interactor_was_told_of_end |= interactor.stdin.take().is_some();
                }
            }
            (None, Some(ending)) if !accepts(ending) => solution.monitor.stop(Limit::Wall),
            (None, Some(_)) if !interactor.has_backlog() => solution.stdin = None,
            _ => {}
        }
    }
}

/// A side is waited on for its end, its two outputs, and room in its input.
const INTERESTS: usize = 4;

/// Which of a side's [`interests`](Side::interests) have come about.
struct Readiness {
    has_ended: bool,
    has_output: bool,
    has_prints: bool,
}

impl From<[bool; INTERESTS]> for Readiness {
    /// Room in the input only has to end the wait, because a write is tried after every one.
    fn from([has_ended, has_output, has_prints, _has_room]: [bool; INTERESTS]) -> Self {
        Self { has_ended, has_output, has_prints }
    }
}

/// One of the two programs, and the judge's ends of its pipes.
struct Side<'a> {
    speaker: Speaker,
    program: &'a OsStr,
    keeper: Keeper,
    monitor: Monitor,
    /// `None` once the program has been shown the end of its input.
    stdin: Option<File>,
    /// Its sink is the backlog: what this side has said and the other has not yet been sent.
    output: Capture<File, Vec<u8>>,
    prints: Capture<File, HeadAndTail>,
    /// `None` while it runs.
    exit: Option<Exit>,
}

impl<'a> Side<'a> {
    fn start(
        supervisor: &Supervisor,
        speaker: Speaker,
        (command, limits): (&'a Command, &Limits),
    ) -> Result<Self> {
        let stdin = os::pipe_to_program().context("make a pipe")?;
        let stdout = os::pipe_from_program().context("make a pipe")?;
        let stderr = os::pipe_from_program().context("make a pipe")?;
        let fds = [stdin.theirs.as_fd(), stdout.theirs.as_fd(), stderr.theirs.as_fd()];
        let keeper = supervisor.start(command, limits, &fds)?;

        Ok(Self {
            speaker,
            program: &command.argv[0],
            monitor: keeper.monitor(*limits),
            keeper,
            stdin: Some(stdin.ours),
            output: Capture::new(stdout.ours, Vec::new()),
            prints: Capture::new(stderr.ours, HeadAndTail::new(limits.kept_prints)),
            exit: None,
        })
    }

    fn is_running(&self) -> bool {
        self.exit.is_none()
    }

    fn has_backlog(&self) -> bool {
        !self.output.sink.is_empty()
    }

    /// Whether it has closed its output, which has all been passed on, and sleeps. A crash closes
    /// the output too, and must not be taken for something that the program said.
    fn waits_with_output_closed(&mut self) -> bool {
        let has_said_all = self.output.interest().is_none() && !self.has_backlog();
        has_said_all && self.is_running() && !self.monitor.was_busy() && self.monitor.is_asleep()
    }

    fn ending(&self) -> Option<Ending> {
        self.exit.map(|exit| self.monitor.ending(exit))
    }

    fn interests(&self, other: &Self) -> [Option<Interest<'_>>; INTERESTS] {
        if !self.is_running() {
            return [None; INTERESTS];
        }

        let end = Some(Interest::Read(self.keeper.channel.as_fd()));
        let may_say_more = self.output.sink.len() < LARGEST_BACKLOG;
        let output = if may_say_more { self.output.interest() } else { None };
        let room = match &self.stdin {
            Some(stdin) if other.has_backlog() => Some(Interest::Write(stdin.as_fd())),
            _ => None,
        };
        [end, output, self.prints.interest(), room]
    }

    fn receive(&mut self, readiness: Readiness, transcript: &mut Transcript) -> Result<()> {
        let already_recorded = self.output.sink.len();

        if readiness.has_ended {
            self.exit = Some(exit_from(self.keeper.channel.receive_status(), self.program)?);
            self.output.read_rest(&mut self.monitor)?;
            self.prints.read_rest(&mut self.monitor)?;
            self.stdin = None;
        }
        if readiness.has_output {
            self.output.read_some(&mut self.monitor)?;
            if self.output.interest().is_none() {
                self.monitor.watch_afresh();
            }
        }
        if readiness.has_prints {
            self.prints.read_some(&mut self.monitor)?;
        }

        transcript.record(self.speaker, &self.output.sink[already_recorded..]);
        Ok(())
    }

    /// Writes as much of the backlog as `other` has room for.
    fn send_to(&mut self, other: &mut Self) {
        if !self.has_backlog() {
            return;
        }

        let backlog = &mut self.output.sink;
        match other.stdin.as_mut().map(|stdin| stdin.write(backlog)) {
            Some(Ok(written)) => {
                backlog.drain(..written);
            }
            Some(Err(error)) if error.kind() == io::ErrorKind::WouldBlock => {}
            // The other side will never read again.
            Some(Err(_)) | None => backlog.clear(),
        }
    }

    fn finish(self, exit: Exit, supervisor: &Supervisor) -> Finished {
        let finished = Finished {
            ending: self.monitor.ending(exit),
            usage: self.monitor.usage(exit),
            output: Vec::new().into(),
            prints: self.prints.sink.finish(),
        };
        supervisor.release(self.keeper);
        finished
    }
}
