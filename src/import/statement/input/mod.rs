//! Gives a contest's problem its `format` and `constraints`.
//!
//! Each reader offers several [`Reading`]s of the statement, and `verify` holds them against the
//! samples. Where none fits, `sketch` drafts a format for the user to finish.

mod sketch;

use super::powers::has_power;
use super::reading::Reading;
use super::samples::Samples;
use super::sections::{Paragraph, Sections};
use super::verify::{self, Verified};
use super::{block, prose};
use crate::import::imported::Import;
use crate::model::format::{Format, FormatText};

/// `own_format` is that of the problem, if it exists and has one. It is then the one that the
/// constraints must suit.
pub fn read(
    sections: &Sections,
    samples: &Samples,
    own_format: Option<&Format>,
    import: &mut Import,
) {
    let inputs: Vec<String> =
        samples.read.iter().map(|sample| format!("{}\n", sample.input.trim_end())).collect();
    let inputs: Vec<&str> = inputs.iter().map(String::as_str).collect();
    let readings = readings(sections, &inputs);

    match choose(&readings, own_format, &inputs) {
        Ok((reading, verified)) => {
            if has_restored_powers(sections, &verified) {
                import
                    .guess("the copy has lost its powers, so a bound like `105` is taken for 10^5");
            }
            tell_inferred(reading, &verified, import);
            import.draft.format = Some(format_text(reading));
            verified.write_to(import);
        }
        Err(reason) => {
            import.draft.sketch = sketch::comment(inputs[0], readings.first());
            import.warn_of_input(format!(
                "no format could be made, as {reason}; for `gavel stress`, finish the sketch in \
                 problem.toml"
            ));
        }
    }
}

/// Every reader's guesses, the likeliest first.
fn readings(sections: &Sections, samples: &[&str]) -> Vec<Reading> {
    let mut readings = block::readings(sections, samples);

    // A block that is announced as the format is not prose, even where it cannot be read.
    let announces_block = |paragraph: &Paragraph| paragraph.text.contains("Standard Input in");
    if readings.is_empty() || !sections.input.iter().any(announces_block) {
        readings.extend(prose::reading(sections, samples));
    }
    readings
}

/// The first reading that fits the samples and whose constraints they meet, or else the first that
/// fits. The error says why the likeliest does not.
fn choose<'a>(
    readings: &'a [Reading],
    own_format: Option<&Format>,
    samples: &[&str],
) -> Result<(&'a Reading, Verified), String> {
    let mut fallback = None;
    let mut first_reason = None;
    for reading in readings {
        let text = format_text(reading);
        let format = own_format.cloned().map_or_else(|| Format::parse(&text), Ok);
        let format = format.map_err(|error| format!("in the statement's own, {}", error.message));

        match format.and_then(|format| verify::verify(&format, &reading.constraints, samples)) {
            Ok(verified) if !verified.is_broken_by_sample => return Ok((reading, verified)),
            Ok(verified) => fallback = fallback.or(Some((reading, verified))),
            Err(reason) => first_reason = first_reason.or(Some(reason)),
        }
    }

    let not_understood = || "what it says of the input is not understood".to_owned();
    fallback.ok_or_else(|| first_reason.unwrap_or_else(not_understood))
}

fn format_text(reading: &Reading) -> FormatText {
    FormatText { input: reading.input.clone(), blocks: reading.blocks.clone() }
}

/// A wrong one of these hides bugs, and nothing else would show it.
fn tell_inferred(reading: &Reading, verified: &Verified, import: &mut Import) {
    let enforced = verified.lines.iter().filter(|line| line.doubt.is_none());
    let inferred: Vec<&str> = enforced
        .filter(|line| reading.inferred.contains(&line.text))
        .map(|line| line.text.trim_end_matches('.'))
        .collect();
    if !inferred.is_empty() {
        import.guess(format!("from the story or the samples: {}", inferred.join("; ")));
    }
}

fn has_restored_powers(sections: &Sections, verified: &Verified) -> bool {
    let mut given = sections.input.iter().chain(&sections.constraints).chain(&sections.task);
    !given.any(|paragraph| has_power(&paragraph.text))
        && verified.lines.iter().any(|line| line.text.contains("10^"))
}
