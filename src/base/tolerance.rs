//! How far a real number may be from the expected one.

/// An error is allowed if it is within either of the two.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    /// As a share of the expected number.
    pub relative: f64,
}

impl Tolerance {
    pub const fn both(error: f64) -> Self {
        Self { absolute: error, relative: error }
    }

    pub fn largest_error(self, expected: f64) -> f64 {
        self.absolute.max(self.relative * expected.abs())
    }

    pub fn admits(self, expected: f64, actual: f64) -> bool {
        let error = (expected - actual).abs();
        expected == actual || error.is_finite() && error <= self.largest_error(expected)
    }
}
