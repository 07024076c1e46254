//! What can be said where no answer is known: whether one may be right, and whether several agree.

use super::protocol::Decision;
use super::{CheckResult, Checker, Mismatch};
use crate::base::{Blob, Error, Result};
use crate::model::Answer;
use crate::process::Ending;
use crate::workspace::{Manifest, Protocol};

#[derive(Debug, PartialEq)]
pub enum Agreement {
    Same,
    Different,
    CheckerFailed(String),
}

/// Which of the answers can be taken to be right.
#[derive(Clone, Copy, PartialEq)]
pub enum Trust {
    /// The first is the reference's.
    First,
    Nobody,
}

impl<'a> Checker<'a> {
    /// gavel's own comparison, whatever programs the problem has.
    pub fn built_in(manifest: &'a Manifest) -> Self {
        Self { manifest, program: None, interactor: None }
    }

    /// Checks `output` with itself standing in for the expected answer. A rejection shows that it is
    /// wrong. An acceptance does not show that it is right, since a better one may exist.
    pub fn check_alone(&self, input: &Blob, output: &Blob) -> Result<CheckResult> {
        let answer = match self.decode(output)? {
            Ok(answer) => answer,
            Err(reason) => return Ok(CheckResult::Wrong(Mismatch::unlocated(reason))),
        };
        let Some(program) = &self.program else { return Ok(CheckResult::Accepted) };
        let ask = |expected: &Answer| program.ask(self.manifest, input, expected, &answer);

        let (result, ending) = ask(&answer)?;
        let CheckResult::CheckerFailed(message) = &result else { return Ok(result) };
        if !declares_failure(program.protocol, ending, message) {
            return Ok(result);
        }

        // testlib makes a failure of whatever it finds wrong in the expected answer. That is what has
        // happened if the failure can be repeated, but not with that answer taken away.
        let repeats_with = |expected: &Answer| -> Result<bool> {
            Ok(matches!(ask(expected)?.0, CheckResult::CheckerFailed(again) if again == *message))
        };
        if repeats_with(&Answer::Text(Vec::new().into()))? || !repeats_with(&answer)? {
            return Ok(result);
        }

        let said = message.split_once('\n').map_or("", |(_, said)| said);
        let message = format!("the checker refuses it even as the expected answer\n{said}");
        Ok(CheckResult::Wrong(Mismatch::unlocated(message.trim_end().to_owned())))
    }

    /// Whether each of `outputs` agrees with the first. Each must have passed [`Self::check_alone`],
    /// which is all that a checker can say of two that are identical.
    pub fn agreement(&self, input: &Blob, outputs: &[&Blob], trust: Trust) -> Result<Agreement> {
        let Some((first, others)) = outputs.split_first() else { return Ok(Agreement::Same) };
        for other in others {
            match self.agreement_of_two(input, first, other, trust)? {
                Agreement::Same => {}
                objection => return Ok(objection),
            }
        }
        Ok(Agreement::Same)
    }

    /// The positions of `outputs`, in groups that agree.
    pub fn agreeing_groups(&self, input: &Blob, outputs: &[&Blob]) -> Result<Vec<Vec<usize>>> {
        let mut groups: Vec<Vec<usize>> = Vec::new();
        'outputs: for (at, output) in outputs.iter().enumerate() {
            for group in &mut groups {
                match self.agreement_of_two(input, outputs[group[0]], output, Trust::Nobody)? {
                    Agreement::Same => {
                        group.push(at);
                        continue 'outputs;
                    }
                    Agreement::Different => {}
                    Agreement::CheckerFailed(message) => return Err(Error::new(message)),
                }
            }
            groups.push(vec![at]);
        }
        Ok(groups)
    }

    fn agreement_of_two(
        &self,
        input: &Blob,
        first: &Blob,
        second: &Blob,
        trust: Trust,
    ) -> Result<Agreement> {
        if first.in_memory().is_some() && first.in_memory() == second.in_memory() {
            return Ok(Agreement::Same);
        }

        let forward = self.check_against(input, first, second)?;
        if forward == Agreement::Different || trust == Trust::First || self.program.is_none() {
            return Ok(forward);
        }

        // A checker vouches only for the answer that it is asked about, and it may fail when the
        // expected one is bad. So it is asked the other way round too.
        Ok(match self.check_against(input, second, first)? {
            Agreement::Same => forward,
            backward => backward,
        })
    }

    /// Checks `output` as if `expected` were the right answer.
    fn check_against(&self, input: &Blob, expected: &Blob, output: &Blob) -> Result<Agreement> {
        let Ok(expected) = self.decode(expected)? else { return Ok(Agreement::Different) };
        Ok(match self.check(input, &expected, output)? {
            CheckResult::Accepted => Agreement::Same,
            CheckResult::Wrong(_) => Agreement::Different,
            CheckResult::CheckerFailed(message) => Agreement::CheckerFailed(message),
        })
    }
}

/// Whether a checker ended with testlib's FAIL. A partial score can have the same code.
fn declares_failure(protocol: Protocol, ending: Ending, said: &str) -> bool {
    matches!((protocol, ending), (Protocol::Testlib, Ending::Exited(3)))
        && Decision::read(protocol, ending, said) == Decision::of_ending(protocol, ending)
}
