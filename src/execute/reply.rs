//! What a solution gives back.

use super::Fault;
use crate::base::Blob;
use crate::process::{Finished, Speaker, Usage};

/// What a solution made of one input. Nothing has compared it with an expected answer yet.
#[derive(Debug, Clone)]
pub enum Reply {
    /// A function's encoded answer, or what a program printed.
    Output(Blob),
    /// The interactor accepted the dialogue, and there is nothing more to check.
    Approved,
    /// The interactor accepted the dialogue, and wrote this file, which nothing has checked.
    ApprovedWithFile(Blob),
    Fault(Fault),
}

/// One run of a solution on one input.
#[derive(Debug, Clone)]
pub struct Run {
    pub reply: Reply,
    pub usage: Usage,
    /// What it printed besides its answer.
    pub prints: String,
    /// What a program had written when it failed.
    pub unfinished_output: Option<Blob>,
    /// The last lines of its dialogue with an interactor.
    pub transcript: Vec<(Speaker, String)>,
}

impl Run {
    pub fn new(reply: Reply, usage: Usage) -> Self {
        Self {
            reply,
            usage,
            prints: String::new(),
            unfinished_output: None,
            transcript: Vec::new(),
        }
    }

    pub(super) fn of_process(reply: Reply, finished: Finished) -> Self {
        Self { prints: finished.prints, ..Self::new(reply, finished.usage) }
    }

    pub fn fault(&self) -> Option<&Fault> {
        match &self.reply {
            Reply::Fault(fault) => Some(fault),
            _ => None,
        }
    }
}

/// The answers to the first of many inputs. They share one buffer, since most are a few bytes long.
#[derive(Default)]
pub struct Batch {
    bytes: Vec<u8>,
    /// Where each answer ends in `bytes`.
    ends: Vec<usize>,
    /// What went wrong in the process, if anything did. It may have answered every input first.
    pub fault: Option<Fault>,
}

impl Batch {
    pub fn push(&mut self, answer: &[u8]) {
        self.bytes.extend_from_slice(answer);
        self.ends.push(self.bytes.len());
    }

    /// How many inputs were answered.
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    pub fn answer(&self, at: usize) -> &[u8] {
        let start = at.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.bytes[start..self.ends[at]]
    }
}

/// The figures that one process took, or why it did not take them all.
pub struct Measurement<T> {
    pub figures: Result<Vec<T>, Fault>,
    pub usage: Usage,
}

/// That of one call. A figure that the language cannot take is `None`.
#[derive(Debug, Clone, Copy)]
pub struct HeapUse {
    pub peak_bytes: Option<u64>,
    pub allocations: Option<u64>,
}
