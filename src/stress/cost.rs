//! What makes an input slow for most solutions, so that one input's time can speak for others.

use crate::base::{Blob, Context, Result};
use crate::model::{Input, InputCodec, Kind, Value};
use crate::workspace::Problem;

/// No honest solution is slow on an input within this, not even a brute force.
const TINY: Cost = Cost { bytes: 24, case_bytes: 24, bits: 3 };
/// In a longer test case it is the length that takes the time, whatever its numbers are.
const LONGEST_WITH_BITS: u64 = 256;
/// A loop of fewer steps than so many bits can count is quick in any language.
const LONG_LOOP_BITS: u32 = 16;

/// The length of an input, and its largest number.
#[derive(Clone, Copy)]
pub struct Cost {
    bytes: u64,
    /// Those of its longest test case, or else all. Many short test cases may well be quick.
    case_bytes: u64,
    bits: u32,
}

impl Cost {
    pub fn of(problem: &Problem, input: &Blob) -> Result<Self> {
        let bytes = input.size();
        let case_bytes = longest_test_case(problem, input)?;
        if case_bytes > LONGEST_WITH_BITS {
            return Ok(Self { bytes, case_bytes, bits: 0 });
        }

        let bits = match problem.kind().decode_input(input)? {
            Input::Arguments(arguments) => arguments.iter().map(|one| most_bits(&one.value)).max(),
            Input::Text(text) => {
                let text = text.read().context("read an input")?;
                let numbers = text.split(|byte| !byte.is_ascii_digit());
                // Three decimal digits are about ten bits.
                numbers.map(|digits| digits.len() as u32 * 10 / 3).max()
            }
        };
        Ok(Self { bytes, case_bytes, bits: bits.unwrap_or(0) })
    }

    /// That of an input that takes a part in `factor` of the time, if that can be told: a large
    /// number in a short input is most likely the length of a loop.
    pub fn divided_by(self, factor: u32) -> Self {
        let least = self.bits.min(LONG_LOOP_BITS);
        let bits = self.bits.saturating_sub(factor.max(1).ilog2()).max(least);
        if self.bytes <= TINY.bytes { Self { bits, ..self } } else { self }
    }

    pub fn is_at_least(self, other: Self) -> bool {
        self.bytes >= other.bytes && self.case_bytes >= other.case_bytes && self.bits >= other.bits
    }
}

pub fn is_tiny(problem: &Problem, input: &Blob) -> Result<bool> {
    Ok(input.size() <= TINY.bytes && TINY.is_at_least(Cost::of(problem, input)?))
}

/// Whether an input costs at least as much as one of those that are `known`.
pub fn reaches_any(problem: &Problem, input: &Blob, known: &[Cost]) -> Result<bool> {
    // The length alone rules most inputs out, with no need to decode them.
    if known.iter().all(|known| input.size() < known.bytes) {
        return Ok(false);
    }

    let cost = Cost::of(problem, input)?;
    Ok(known.iter().any(|&known| cost.is_at_least(known)))
}

fn longest_test_case(problem: &Problem, input: &Blob) -> Result<u64> {
    let format = problem.manifest.format.as_ref();
    let Some(format) = format.filter(|format| format.has_test_cases()) else {
        return Ok(input.size());
    };

    let cases = format.decode(input)?;
    let sizes = cases.chunks(1).map(|case| format.encode(case).size());
    Ok(sizes.max().unwrap_or(0))
}

/// The bits in the largest integer of a value.
fn most_bits(value: &Value) -> u32 {
    match value {
        Value::Int(number) => u128::BITS - number.unsigned_abs().leading_zeros(),
        _ => value.items().iter().map(most_bits).max().unwrap_or(0),
    }
}

/// See [`super::Tally::largest`].
pub fn count_items(kind: &Kind, input: &Blob) -> u64 {
    fn items(value: &Value) -> u64 {
        if let Value::Str(text) = value {
            return text.chars().count() as u64;
        }
        let present = value.items().iter().filter(|item| **item != Value::Null);
        present.map(|item| items(item).max(1)).sum()
    }

    match kind.decode_input(input) {
        Ok(Input::Arguments(arguments)) => arguments.iter().map(|one| items(&one.value)).sum(),
        Ok(Input::Text(_)) | Err(_) => input.size(),
    }
}
