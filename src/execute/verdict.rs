//! The one place where a reply becomes a verdict.

use super::{Reply, Run};
use crate::base::{Blob, Result, text};
use crate::check::{CheckResult, Checker, Location};
use crate::model::{Answer, Verdict};
use crate::process::{Speaker, Usage};

const STAND_IN_HINT: &str = "no answer is expected here, so the checker was given this one as the \
                             expected one too; it may fail because this one is wrong";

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

    /// What others are held against, after the reference's run has had this `outcome`.
    pub fn from_reference(checker: &Checker, outcome: &Outcome) -> Self {
        let output = outcome.detail.output.as_ref().filter(|_| !outcome.verdict.is_failure());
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
    /// What a program had written when it failed, which is no answer.
    pub unfinished_output: Option<Blob>,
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
    let evident = match (expected.answer(), checker.manifest.kind.harness()) {
        (None, Some(harness)) => {
            harness.evident_answer(input)?.map(|it| Expected::Answer(it.into()))
        }
        _ => None,
    };
    let expected = evident.as_ref().unwrap_or(expected);

    let mut detail = Detail {
        prints: run.prints,
        transcript: run.transcript,
        unfinished_output: run.unfinished_output,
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
                None => record_alone(checker.check_alone(input, &output)?, &mut detail),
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

/// With nothing to compare it with, an answer can be found wrong, but never right.
fn record_alone(result: CheckResult, detail: &mut Detail) -> Verdict {
    match record(result, detail) {
        Verdict::AC => Verdict::Unchecked,
        Verdict::JE => {
            detail.hints.push(STAND_IN_HINT.to_owned());
            Verdict::JE
        }
        verdict => verdict,
    }
}

/// Looks again at the answers to one input on which the checker failed when they stood in for the
/// expected one. Such an answer is WA if the checker rejects it beside another that it has accepted.
pub fn settle_checker_failures<'a>(
    checker: &Checker,
    input: &Blob,
    results: impl Iterator<Item = (&'a mut Verdict, &'a mut Detail)>,
) -> Result<()> {
    let stood_in: Vec<_> = results.filter(|(_, detail)| detail.expected.is_none()).collect();
    let accepted = stood_in.iter().find(|(verdict, _)| **verdict == Verdict::Unchecked);
    let Some(accepted) = accepted.and_then(|(_, detail)| detail.output.clone()) else {
        return Ok(());
    };

    for (verdict, detail) in stood_in {
        if *verdict == Verdict::JE
            && let Some(output) = &detail.output
            && let Ok(accepted) = checker.decode(&accepted)?
            && let rejection @ CheckResult::Wrong(_) = checker.check(input, &accepted, output)?
        {
            detail.hints.clear();
            *verdict = record(rejection, detail);
        }
    }
    Ok(())
}
