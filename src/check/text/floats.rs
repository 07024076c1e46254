//! Tokens as real numbers.

use crate::base::Tolerance;

/// Whether both tokens are numbers, and within `tolerance` of each other.
pub fn are_close(expected: &[u8], actual: &[u8], tolerance: Tolerance) -> bool {
    match (parse(expected), parse(actual)) {
        (Some(expected), Some(actual)) => tolerance.admits(expected, actual),
        _ => false,
    }
}

/// Rust's grammar for floats is the judges', once the words `inf` and `nan` are ruled out.
fn parse(token: &[u8]) -> Option<f64> {
    let number: f64 = std::str::from_utf8(token).ok()?.parse().ok()?;
    number.is_finite().then_some(number)
}
