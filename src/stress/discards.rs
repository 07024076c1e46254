//! What to tell a user whose inputs were all, or nearly all, left out.

use super::participants::Participants;
use super::source::InputSource;
use super::{Discard, Tally};
use crate::base::text::grouped;
use crate::base::{Error, Result};

/// One input in this many is few enough to be worth a warning.
const FEW: u64 = 20;

/// Nothing passes by running nothing.
pub fn require_some_input(
    tally: Tally,
    source: &InputSource,
    participants: &Participants,
) -> Result<()> {
    if tally.tried > 0 {
        return Ok(());
    }

    if tally.skipped > 0 {
        let mend = match source {
            InputSource::Constraints(_) => "lower the constraints",
            InputSource::Generator(_) => "have the generator print less at a small SIZE",
        };
        return Err(Error::new("the reference was too slow on every input")
            .help(format!("{mend}, or trust a faster variant")));
    }

    let Some((cause, mend)) = main_cause(tally, participants) else {
        return Err(source.why_empty());
    };
    let mut message = format!("every input was discarded, because {cause}");
    if let Some(reason) = participants.validator.as_ref().and_then(|it| it.sample_reason()) {
        message += &format!("\n{reason}");
    }
    Err(Error::new(message).help(mend))
}

/// A warning if few of the inputs that met the constraints could be used.
pub fn warning(tally: Tally, participants: &Participants) -> Option<String> {
    let made = tally.tried + tally.discarded() - tally.discarded_for(Discard::Constraint);
    if tally.tried == 0 || tally.tried * FEW > made {
        return None;
    }

    let (cause, mend) = main_cause(tally, participants)?;
    Some(format!(
        "{}: nearly every input was discarded, because {cause}, and only {} of {} were tried ({mend})",
        participants.problem.name,
        grouped(tally.tried),
        grouped(made)
    ))
}

/// Why most of the inputs that met the constraints were left out, and what can be done about it.
fn main_cause(tally: Tally, participants: &Participants) -> Option<(String, &'static str)> {
    let causes = [Discard::Validator, Discard::Answer, Discard::Crash].into_iter();
    let causes = causes.filter(|&cause| tally.discarded_for(cause) > 0);

    Some(match causes.max_by_key(|&cause| tally.discarded_for(cause))? {
        Discard::Validator => (
            format!("the validator `{}` rejects it", participants.validator.as_ref()?.name()),
            "mend the validator, or make legal inputs likelier with constraints or a `generator`",
        ),
        Discard::Crash if participants.has_reference => (
            "the reference crashes on it".to_owned(),
            "if that is no bug, set a `generator` that keeps to the lines with `?`",
        ),
        Discard::Crash => (
            "every variant crashes on it".to_owned(),
            "if that is no bug, set a `generator` that keeps to the lines with `?`",
        ),
        Discard::Answer | Discard::Constraint => (
            "its answer breaks a constraint".to_owned(),
            "lower the bounds on the input, or set a `generator`",
        ),
    })
}
