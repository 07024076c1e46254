//! Ranges of integers, and arithmetic on them.

/// The integers from `low` to `high`, both included. An end at ±[`Range::FAR`] is no bound.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Range {
    pub low: i128,
    pub high: i128,
}

impl Range {
    /// Stands for infinity. It leaves room to add two ends without overflow.
    pub const FAR: i128 = 1 << 125;
    pub const ALL: Self = Self { low: -Self::FAR, high: Self::FAR };

    #[inline]
    pub fn new(low: i128, high: i128) -> Self {
        Self { low: low.clamp(-Self::FAR, Self::FAR), high: high.clamp(-Self::FAR, Self::FAR) }
    }

    #[inline]
    pub fn point(number: i128) -> Self {
        Self::new(number, number)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    #[inline]
    /// Whether it has numbers, and only such as can divide.
    pub fn is_positive(self) -> bool {
        0 < self.low && self.low <= self.high
    }

    #[inline]
    pub fn is_point(self) -> bool {
        self.low == self.high
    }

    #[inline]
    pub fn contains(self, number: i128) -> bool {
        self.low <= number && number <= self.high
    }

    /// The intersection.
    #[inline]
    pub fn meet(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    #[inline]
    pub(super) fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }

    #[inline]
    pub fn plus(self, other: Self) -> Self {
        let add = |a: i128, b: i128, far: i128| if a == far || b == far { far } else { a + b };
        Self::new(add(self.low, other.low, -Self::FAR), add(self.high, other.high, Self::FAR))
    }

    #[inline]
    pub fn minus(self, other: Self) -> Self {
        self.plus(other.negated())
    }

    #[inline]
    pub fn times(self, other: Self) -> Self {
        self.combine(other, i128::saturating_mul)
    }

    /// Rounds down. The divisor must be positive.
    #[inline]
    pub(super) fn divided_by(self, divisor: Self) -> Self {
        self.combine(divisor, |a, b| if a.abs() >= Self::FAR { a } else { a.div_euclid(b) })
    }

    /// The range of `function(a, b)` for `a` in this range and `b` in the other. The function must
    /// be monotonic in each argument, so that its extremes lie at the ends.
    #[inline]
    pub(super) fn combine(self, other: Self, function: impl Fn(i128, i128) -> i128) -> Self {
        let a = function(self.low, other.low);
        let b = function(self.low, other.high);
        let c = function(self.high, other.low);
        let d = function(self.high, other.high);
        Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }
}
