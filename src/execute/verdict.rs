//! The one place where a reply becomes a verdict.

use super::{Reply, Run};
use crate::base::{Blob, Result, text};
use crate::check::{CheckResult, Checker, Location};
use crate::model::{Answer, Verdict};
use crate::process::{Speaker, Usage};

/// What a reply is held against.
#[derive(Debug, Clone)]
pub enum Expected {
    Answer(Answer),
    /// The reference's answer would settle it, but this run is the reference's own, or it gave none.
    NoneFromReference,
    /// There is no answer, and no reference to ask.
    NoReference,
}

impl Expected {
    pub fn answer(&self) -> Option<&Answer> {
        match self {
            Self::Answer(answer) => Some(answer),
            Self::NoneFromReference | Self::NoReference => None,
        }
    }

    /// What others are held against, after the reference's run has had this `output`.
    pub fn from_reference(checker: &Checker, output: Option<&Blob>) -> Self {
        match output.map(|output| checker.decode(output)) {
            Some(Ok(Ok(answer))) => Self::Answer(answer),
            _ => Self::NoneFromReference,
        }
    }
}

/// A run, judged.
#[derive(Debug, Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    pub usage: Usage,
    pub detail: Detail,
}

/// All that there is to show about a verdict.
#[derive(Debug, Clone, Default)]
pub struct Detail {
    pub message: String,
    pub hints: Vec<String>,
    pub prints: String,
    /// Whether `message` says only how the process ended, so that the cause is in `prints`.
    pub is_explained_by_prints: bool,
    pub transcript: Vec<(Speaker, String)>,
    /// The solution's answer as it came, or the interactor's output file.
    pub output: Option<Blob>,
    /// What that was checked against.
    pub expected: Option<Answer>,
    pub difference: Option<Location>,
}

impl Detail {
    /// The message, with what a program printed as it died, and the hints.
    pub fn whole_message(&self) -> String {
        let mut parts = vec![&self.message];
        if self.is_explained_by_prints {
            parts.push(&self.prints);
        }
        parts.extend(&self.hints);
        text::join_lines(&parts)
    }
}

pub fn decide(checker: &Checker, input: &Blob, run: Run, expected: &Expected) -> Result<Outcome> {
    let mut detail = Detail {
        prints: run.prints,
        transcript: run.transcript,
        expected: expected.answer().cloned(),
        ..Detail::default()
    };

    let verdict = match run.reply {
        Reply::Fault(fault) => {
            detail.message = fault.message();
            detail.hints.extend(fault.hint().map(str::to_owned));
            detail.is_explained_by_prints = fault.is_explained_by_prints();
            fault.verdict()
        }
        Reply::Approved => Verdict::AC,
        // The file may hold no answer, but a count of queries, so the interactor's word stands.
        Reply::ApprovedWithFile(file) if matches!(expected, Expected::NoReference) => {
            detail.output = Some(file);
            Verdict::AC
        }
        Reply::Output(output) | Reply::ApprovedWithFile(output) => {
            let verdict = match expected.answer() {
                Some(answer) => record(checker.check(input, answer, &output)?, &mut detail),
                None => check_form(checker, &output, &mut detail)?,
            };
            detail.output = Some(output);
            verdict
        }
    };
    Ok(Outcome { verdict, usage: run.usage, detail })
}

fn record(result: CheckResult, detail: &mut Detail) -> Verdict {
    match result {
        CheckResult::Accepted => Verdict::AC,
        CheckResult::Wrong(mismatch) => {
            detail.message = mismatch.message;
            detail.hints.extend(mismatch.hint);
            detail.difference = Some(mismatch.at);
            Verdict::WA
        }
        CheckResult::CheckerFailed(message) => {
            detail.message = message;
            Verdict::JE
        }
    }
}

/// With nothing to compare it with, an output can still fail to be an answer at all.
fn check_form(checker: &Checker, output: &Blob, detail: &mut Detail) -> Result<Verdict> {
    let Err(reason) = checker.decode(output)? else { return Ok(Verdict::Unchecked) };
    detail.message = reason;
    Ok(Verdict::WA)
}
