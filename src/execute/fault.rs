//! The ways in which a run can end with no answer to check.

use crate::language::crash;
use crate::model::Verdict;
use crate::process::{Ending, Finished, Limit, Limits, machine};

#[derive(Debug, Clone)]
pub enum Fault {
    /// It exceeded this one of these limits.
    Exceeded(Limit, Limits),
    /// It ran out of wall time in a dialogue, most likely because each side was waiting for the other.
    Stalled(Limits),
    /// An allocation was refused. It comes with the worker's report of that, if there is one.
    OutOfMemory(Option<String>),
    /// A panic or an exception, as the worker reported it.
    Crashed(String),
    /// It exited with an error or was killed by a signal, as this description says.
    Died(String),
    NoAnswer,
    AnsweredTwice,
    /// Its result is no value of the problem's type, for this reason.
    InvalidAnswer(String),
    /// The interactor, or the check of its output file, found it wrong.
    Rejected(String),
    /// The interactor or the checker failed.
    CheckerFailed(String),
    /// The machine or the toolchain kept it from running, as this description says.
    Obstructed(String),
}

impl Fault {
    /// What is wrong with the way that a process ended, given any crash that its worker reported.
    pub fn of_ending(finished: &Finished, crash: Option<&str>, limits: &Limits) -> Option<Self> {
        match (finished.ending, crash) {
            (Ending::Exceeded(limit), _) => return Some(Self::Exceeded(limit, *limits)),
            (Ending::Exited(0), None) => return None,
            _ => {}
        }

        let said = crash.unwrap_or(&finished.prints);
        let is_out_of_memory = crash::says_out_of_memory(said);
        let was_refused = is_out_of_memory || crash::says_no_thread(said);
        if let Some(obstacle) = machine::obstacle(finished, limits, was_refused) {
            return Some(Self::Obstructed(obstacle));
        }
        if let Some(reason) = crash::why_it_cannot_start(&finished.prints) {
            return Some(Self::Obstructed(format!("could not start on this machine: {reason}")));
        }

        Some(match crash {
            _ if is_out_of_memory => Self::OutOfMemory(crash.map(str::to_owned)),
            Some(report) => Self::Crashed(report.to_owned()),
            None => Self::Died(finished.ending.describe(limits)),
        })
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Exceeded(Limit::Time | Limit::Wall, _) | Self::Stalled(_) => Verdict::TLE,
            Self::Exceeded(Limit::Memory | Limit::Stack, _) | Self::OutOfMemory(_) => Verdict::MLE,
            Self::Exceeded(Limit::Output | Limit::Files, _) => Verdict::OLE,
            Self::Exceeded(Limit::Processes, _) => Verdict::RE,
            Self::Crashed(_) | Self::Died(_) | Self::NoAnswer | Self::AnsweredTwice => Verdict::RE,
            Self::InvalidAnswer(_) | Self::Rejected(_) => Verdict::WA,
            Self::CheckerFailed(_) | Self::Obstructed(_) => Verdict::JE,
        }
    }

    pub fn message(&self) -> String {
        let exceeded = |limit, limits| format!("it {}", Ending::Exceeded(limit).describe(limits));
        match self {
            Self::Exceeded(limit, limits) => exceeded(*limit, limits),
            Self::Stalled(limits) => exceeded(Limit::Wall, limits),
            Self::OutOfMemory(None) => "it asked for more memory than there is".to_owned(),
            Self::NoAnswer => "it exited without returning an answer".to_owned(),
            Self::AnsweredTwice => "it answered twice; does it fork?".to_owned(),
            Self::Died(what_it_did)
            | Self::Obstructed(what_it_did)
            | Self::InvalidAnswer(what_it_did) => {
                format!("it {what_it_did}")
            }
            Self::OutOfMemory(Some(message))
            | Self::Crashed(message)
            | Self::Rejected(message)
            | Self::CheckerFailed(message) => message.clone(),
        }
    }

    pub fn hint(&self) -> Option<&'static str> {
        match self {
            Self::Stalled(_) => {
                Some("if it was waiting for a reply: does it flush its output after each line?")
            }
            _ => None,
        }
    }

    /// Whether the message says only how the process ended, so that the cause is in what it printed.
    pub fn is_explained_by_prints(&self) -> bool {
        matches!(self, Self::Died(_) | Self::NoAnswer | Self::AnsweredTwice)
    }
}
