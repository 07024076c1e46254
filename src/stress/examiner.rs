//! Tests inputs one at a time, also those that are too large for the reference.

use super::cost::count_items;
use super::participants::Participants;
use super::results::Origin;
use super::tester::{TestOutcome, Tester};
use super::{Counterexample, Doubt, Tally};
use crate::base::{Blob, Result};

/// A counter-example, with the variants that it is one for.
pub struct Failure<'a> {
    pub found: Counterexample,
    pub among: &'a Participants<'a>,
    pub origin: Origin,
}

/// What came of one input.
pub enum Examined<'a> {
    /// These variants ran, and agree.
    Agreed(&'a Participants<'a>),
    /// It is illegal, or there was no variant to run.
    LeftOut,
    Failed(Box<Failure<'a>>),
}

pub struct Examiner<'a> {
    all: (&'a Participants<'a>, Tester<'a>),
    without_reference: Option<(&'a Participants<'a>, Tester<'a>)>,
    pub tally: Tally,
}

impl<'a> Examiner<'a> {
    /// `without_reference` is [`Participants::without_slow_reference`] of `all`.
    pub fn new(all: &'a Participants<'a>, without_reference: Option<&'a Participants<'a>>) -> Self {
        let with_tester = |participants| (participants, Tester::new(participants));
        Self {
            all: with_tester(all),
            without_reference: without_reference.map(with_tester),
            tally: Tally::default(),
        }
    }

    pub fn participants(&self) -> &'a Participants<'a> {
        self.all.0
    }

    pub fn is_legal(&mut self, input: &Blob) -> Result<bool> {
        self.all.1.is_legal(input)
    }

    /// For an input that [`Self::is_legal`].
    pub fn test(&mut self, input: &Blob, origin: Origin) -> Result<Examined<'a>> {
        let (mut among, ref mut tester) = self.all;
        let mut outcome = match among.should_skip(input)? {
            true => TestOutcome::Skipped,
            false => tester.test_legal(input)?,
        };

        let is_too_large = matches!(outcome, TestOutcome::Skipped);
        if is_too_large {
            among.skip_from_now_on(input)?;
            if let Some((others, tester)) = &mut self.without_reference {
                (among, outcome) = (others, tester.test_legal(input)?);
            }
        }

        let largest = count_items(among.kind, input);
        let tried = Tally { tried: 1, fresh: 1, largest, ..Tally::default() };
        Ok(match outcome {
            TestOutcome::Skipped => Examined::LeftOut,
            TestOutcome::Discarded(cause) => {
                self.tally.discard(cause, (!is_too_large).into());
                Examined::LeftOut
            }
            TestOutcome::Agreed => {
                self.tally.add(if is_too_large { Tally::default() } else { tried });
                Examined::Agreed(among)
            }
            TestOutcome::Failed(mut found) => {
                self.tally.add(tried);
                // These inputs are extreme, and it may be the size of the answer that takes the time.
                let has_answer = found.results.iter().any(|result| result.detail.output.is_some());
                if among.guarantees.bounds_answer() && found.is_time_out() && !has_answer {
                    found.doubt = Some(Doubt::AnswerMayNotFit);
                }
                Examined::Failed(Failure { found, among, origin }.into())
            }
        })
    }
}
