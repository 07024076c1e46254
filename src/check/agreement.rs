//! Whether several solutions gave the same answer to one input, where no answer is known.

use super::{CheckResult, Checker};
use crate::base::{Blob, Error, Result};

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

impl Checker<'_> {
    /// Whether each of `outputs` agrees with the first.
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
