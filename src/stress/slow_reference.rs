//! Spares the search the inputs on which a brute-force reference would be too slow.

use std::sync::Mutex;
use std::time::Duration;

use crate::base::parallel::lock;
use crate::base::{Blob, Context, Result};
use crate::model::{Input, InputCodec, Value};
use crate::workspace::Problem;

/// The reference's time on one input is this part of the search's, but no less than `LEAST_TIME`.
const PARTS_OF_BUDGET: u32 = 20;
const LEAST_TIME: Duration = Duration::from_millis(200);
/// No honest brute force is slow on an input within this, so there it is held to the time limit.
const TINY: Cost = Cost { bytes: 24, case_bytes: 24, bits: 3 };
/// In a longer test case it is the length that takes the time, whatever its numbers are.
const LONGEST_WITH_BITS: u64 = 256;

/// What makes a brute force slow: the length of an input, and its largest number.
#[derive(Clone, Copy)]
struct Cost {
    bytes: u64,
    /// Those of its longest test case, or else all. Many short test cases may well be quick.
    case_bytes: u64,
    bits: u32,
}

impl Cost {
    fn is_at_least(self, other: Self) -> bool {
        self.bytes >= other.bytes && self.case_bytes >= other.case_bytes && self.bits >= other.bits
    }
}

/// What all threads know of a reference that may be too slow without failing.
pub struct SlowReference<'a> {
    problem: &'a Problem,
    time: Duration,
    /// The costs of the inputs on which it has been too slow.
    too_large: Mutex<Vec<Cost>>,
}

impl<'a> SlowReference<'a> {
    pub fn new(problem: &'a Problem, search_time: Option<Duration>) -> Self {
        let time = search_time.map_or(Duration::MAX, |time| time / PARTS_OF_BUDGET).max(LEAST_TIME);
        Self { problem, time, too_large: Mutex::default() }
    }

    /// How long to wait for it before skipping this input. `None` if the input may not be skipped.
    pub fn time_for(&self, input: &Blob) -> Result<Option<Duration>> {
        let is_tiny = input.size() <= TINY.bytes && TINY.is_at_least(self.cost(input)?);
        Ok((!is_tiny).then_some(self.time))
    }

    pub fn was_too_slow_on(&self, input: &Blob) -> Result<()> {
        let cost = self.cost(input)?;
        lock(&self.too_large).push(cost);
        Ok(())
    }

    /// Whether it has been too slow on an input that was no larger than this one.
    pub fn would_be_too_slow_on(&self, input: &Blob) -> Result<bool> {
        // The length alone rules most inputs out, with no need to decode them.
        let too_large = lock(&self.too_large).clone();
        if too_large.iter().all(|known| input.size() < known.bytes) {
            return Ok(false);
        }

        let cost = self.cost(input)?;
        Ok(too_large.into_iter().any(|known| cost.is_at_least(known)))
    }

    fn cost(&self, input: &Blob) -> Result<Cost> {
        let bytes = input.size();
        let case_bytes = self.longest_test_case(input)?;
        if case_bytes > LONGEST_WITH_BITS {
            return Ok(Cost { bytes, case_bytes, bits: 0 });
        }

        let bits = match self.problem.kind().decode_input(input)? {
            Input::Arguments(arguments) => arguments.iter().map(|one| most_bits(&one.value)).max(),
            Input::Text(text) => {
                let text = text.read().context("read an input")?;
                let numbers = text.split(|byte| !byte.is_ascii_digit());
                // Three decimal digits are about ten bits.
                numbers.map(|digits| digits.len() as u32 * 10 / 3).max()
            }
        };
        Ok(Cost { bytes, case_bytes, bits: bits.unwrap_or(0) })
    }

    fn longest_test_case(&self, input: &Blob) -> Result<u64> {
        let format = self.problem.manifest.format.as_ref();
        let Some(format) = format.filter(|format| format.has_test_cases()) else {
            return Ok(input.size());
        };

        let cases = format.decode(input)?;
        let sizes = cases.chunks(1).map(|case| format.encode(case).size());
        Ok(sizes.max().unwrap_or(0))
    }
}

/// The bits in the largest integer of a value.
fn most_bits(value: &Value) -> u32 {
    match value {
        Value::Int(number) => u128::BITS - number.unsigned_abs().leading_zeros(),
        _ => value.items().iter().map(most_bits).max().unwrap_or(0),
    }
}
