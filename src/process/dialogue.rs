//! Two programs talking through the judge.
//!
//! Relaying gives a transcript, and lets the judge choose when each side sees the other's end.
//! That makes "who failed first" a matter of cause rather than of timing.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsFd, BorrowedFd};

use super::attend::{Drain, started};
use super::excerpt::Excerpt;
use super::keeper::Keeper;
use super::watch::Watch;
use super::{Command, Ending, Finished, Limit, Limits, Supervisor, sys};
use crate::base::{Context, Result, text};
use crate::runtime::protocol::Exit;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Speaker {
    Solution,
    Interactor,
}

pub struct Dialogue {
    pub solution: Finished,
    pub interactor: Finished,
    /// Whether the interactor ended on what it had been told, before learning of the solution's end.
    pub interactor_first: bool,
    /// The last lines said.
    pub transcript: Vec<(Speaker, String)>,
}

#[derive(Default)]
struct Transcript(VecDeque<(Speaker, Vec<u8>)>);

impl Transcript {
    const LINES: usize = 12;
    const WIDTH: usize = 200;

    fn record(&mut self, speaker: Speaker, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.0.back().is_none_or(|(last, line)| *last != speaker || line.ends_with(b"\n")) {
                self.0.drain(..(self.0.len() + 1).saturating_sub(Self::LINES));
                self.0.push_back((speaker, Vec::new()));
            }
            if let Some((_, line)) = self.0.back_mut() {
                line.extend(piece.iter().take(Self::WIDTH.saturating_sub(line.len())));
                if piece.ends_with(b"\n") && !line.ends_with(b"\n") {
                    line.push(b'\n');
                }
            }
        }
    }
}

/// A started program and the judge's ends of its pipes.
struct Party {
    keeper: Keeper,
    stdout: File,
    stderr: File,
}

struct Side<'a> {
    speaker: Speaker,
    party: &'a Party,
    /// `None` once the program has been shown the end of its input.
    stdin: Option<File>,
    watch: Watch,
    /// Said by this side, and not yet passed to the other.
    said: Drain<'a, Vec<u8>>,
    prints: Drain<'a, Excerpt>,
    status: Option<Exit>,
}

impl<'a> Side<'a> {
    /// A side that says this much more than the other has read is made to wait.
    const BACKLOG: usize = 8 << 20;

    fn new(speaker: Speaker, party: &'a Party, stdin: File, limits: Limits) -> Self {
        let watch = Watch::new(party.keeper.id, None, limits);
        let said = Drain::new(&party.stdout, Vec::new());
        let prints = Drain::new(&party.stderr, Excerpt::default());
        Self { speaker, party, stdin: Some(stdin), watch, said, prints, status: None }
    }

    fn to_poll<'s>(&'s self, other: &Self) -> [Option<(BorrowedFd<'s>, bool)>; 4] {
        let owed = self.stdin.as_ref().filter(|_| !other.said.sink.is_empty());
        let polled = [
            Some((self.party.keeper.channel.0.as_fd(), false)),
            self.said.to_poll().filter(|_| self.said.sink.len() < Self::BACKLOG),
            self.prints.to_poll(),
            owed.map(|stdin| (stdin.as_fd(), true)),
        ];
        polled.map(|fd| fd.filter(|_| self.status.is_none()))
    }

    fn listen(
        &mut self,
        ready: &[bool],
        command: &Command,
        transcript: &mut Transcript,
    ) -> Result<()> {
        let heard = self.said.sink.len();
        if ready[0] {
            self.status = Some(started(self.party.keeper.channel.status(), &command.argv[0])?);
            self.said.pull_rest(&mut self.watch)?;
            self.prints.pull_rest(&mut self.watch)?;
            self.stdin = None;
        }
        if ready[1] {
            self.said.pull(&mut self.watch)?;
        }
        if ready[2] {
            self.prints.pull(&mut self.watch)?;
        }
        transcript.record(self.speaker, &self.said.sink[heard..]);
        Ok(())
    }

    fn pass_to(&mut self, other: &mut Self) {
        let said = &mut self.said.sink;
        if said.is_empty() {
            return;
        }
        match other.stdin.as_mut().map(|stdin| stdin.write(said)) {
            Some(Ok(written)) => drop(said.drain(..written)),
            Some(Err(error)) if error.kind() == io::ErrorKind::WouldBlock => {}
            _ => said.clear(),
        }
    }

    fn ending(&self) -> Option<Ending> {
        self.status.map(|status| self.watch.finish(status).0)
    }

    fn finish(self) -> Finished {
        let (ending, usage) = self.watch.finish(self.status.expect("both sides have ended"));
        Finished { ending, usage, output: Vec::new().into(), prints: self.prints.sink.finish() }
    }
}

impl Supervisor {
    fn start_party(&self, (command, limits): (&Command, &Limits)) -> Result<(Party, File)> {
        let pipes = || -> io::Result<_> {
            let (theirs, ours) = io::pipe()?;
            let outputs = (sys::pipe_from_program()?, sys::pipe_from_program()?);
            Ok(((sys::non_blocking(ours.into())?, theirs), outputs))
        };
        let (stdin, (stdout, stderr)) = pipes().context("make a pipe")?;
        let keeper =
            self.start(command, limits, &[stdin.1.as_fd(), stdout.1.as_fd(), stderr.1.as_fd()])?;
        Ok((Party { keeper, stdout: stdout.0, stderr: stderr.0 }, stdin.0))
    }

    /// Joins each program's output to the other's input. The solution is stopped as soon as the
    /// interactor ends in a way that `accepts` turns down.
    pub fn converse(
        &self,
        solution: (&Command, &Limits),
        interactor: (&Command, &Limits),
        accepts: impl Fn(Ending) -> bool,
    ) -> Result<Dialogue> {
        let (first, second) = (self.start_party(solution)?, self.start_party(interactor)?);
        let mut ours = Side::new(Speaker::Solution, &first.0, first.1, *solution.1);
        let mut theirs = Side::new(Speaker::Interactor, &second.0, second.1, *interactor.1);
        let mut transcript = Transcript::default();
        let (mut interactor_first, mut idle_looks) = (false, 0);
        while ours.status.is_none() || theirs.status.is_none() {
            self.cancel.check()?;
            let fds = [ours.to_poll(&theirs), theirs.to_poll(&ours)];
            let running = [&ours, &theirs].into_iter().filter(|side| side.status.is_none());
            let patience = running.map(|side| side.watch.patience()).min();
            let ready = sys::poll::<8>(std::array::from_fn(|at| fds[at / 4][at % 4]), patience);
            interactor_first |= ready[4] && theirs.stdin.is_some();
            ours.listen(&ready[..4], solution.0, &mut transcript)?;
            theirs.listen(&ready[4..], interactor.0, &mut transcript)?;
            ours.pass_to(&mut theirs);
            theirs.pass_to(&mut ours);
            if ours.status.is_none() {
                ours.watch.tick(theirs.status.is_none() && theirs.watch.busy);
            }
            if theirs.status.is_none() && theirs.watch.tick(ours.status.is_none()) {
                idle_looks =
                    if ours.status.is_none() || theirs.watch.busy { 0 } else { idle_looks + 1 };
            }
            match (ours.ending(), theirs.ending()) {
                // After a failure the interactor first gets to judge what was said before it.
                (Some(ending), None)
                    if idle_looks >= 2 || ending.is_success() && ours.said.sink.is_empty() =>
                {
                    theirs.stdin = None
                }
                (None, Some(ending)) if !accepts(ending) => ours.watch.stop(Limit::Wall),
                (None, Some(_)) if theirs.said.sink.is_empty() => ours.stdin = None,
                _ => {}
            }
        }
        let (solution, interactor) = (ours.finish(), theirs.finish());
        self.release(first.0.keeper);
        self.release(second.0.keeper);
        let line =
            |(speaker, line): (_, Vec<u8>)| (speaker, text::from_bytes(line.trim_ascii_end()));
        let transcript = transcript.0.into_iter().map(line).collect();
        Ok(Dialogue { solution, interactor, interactor_first, transcript })
    }
}
