//! Sets of integers that can be counted and indexed: some ranges, thinned by a stride.

use super::range::Range;

#[derive(Debug, Clone, PartialEq)]
pub struct Set {
    /// In order, with no overlap. Each starts and ends on a member.
    ranges: Vec<Range>,
    /// The distance from one member of a range to the next.
    step: i128,
}

impl Set {
    /// The union of these ranges.
    pub fn of(ranges: impl IntoIterator<Item = Range>) -> Self {
        let mut ranges: Vec<Range> = ranges.into_iter().filter(|range| !range.is_empty()).collect();
        ranges.sort_by_key(|range| range.low);
        ranges.dedup_by(|next, last| {
            let touches = next.low <= last.high + 1;
            if touches {
                last.high = last.high.max(next.high);
            }
            touches
        });
        Self { ranges, step: 1 }
    }

    /// The numbers that leave `rest` when divided by `step`.
    pub fn strided(step: i128, rest: i128) -> Self {
        Self { ranges: vec![aligned(Range::ALL, rest, step)], step }
    }

    /// The intersection. `None` if both have strides and neither divides the other.
    pub fn meet(&self, other: &Self) -> Option<Self> {
        let (fine, coarse) = if self.step <= other.step { (self, other) } else { (other, self) };
        if coarse.step % fine.step != 0 {
            return None;
        }

        let mut ranges = Vec::new();
        for a in &coarse.ranges {
            // The members of `b` must fall on those of `a`, not between them.
            for b in fine.ranges.iter().filter(|b| (a.low - b.low) % fine.step == 0) {
                let common = aligned(a.meet(*b), a.low, coarse.step);
                if !common.is_empty() {
                    ranges.push(common);
                }
            }
        }
        Some(Self { ranges, step: coarse.step })
    }

    /// The set's ranges, cut down to `within`.
    #[inline]
    fn parts(&self, within: Range) -> impl DoubleEndedIterator<Item = Range> {
        self.ranges
            .iter()
            .map(move |range| aligned(range.meet(within), range.low, self.step))
            .filter(|part| !part.is_empty())
    }

    /// The number of members in one of the parts.
    #[inline]
    fn size(&self, part: Range) -> u128 {
        let span = part.high.abs_diff(part.low);
        1 + if self.step == 1 { span } else { span / self.step as u128 }
    }

    /// The ranges that hold its members, and with a stride others too.
    pub(super) fn ranges(&self) -> &[Range] {
        &self.ranges
    }

    pub fn has_stride(&self) -> bool {
        self.step > 1
    }

    pub fn contains(&self, number: i128) -> bool {
        self.count(Range::point(number)) == 1
    }

    #[inline]
    pub fn count(&self, within: Range) -> u128 {
        // Stress counts several times for each number that it draws, and most sets are one range.
        if let ([only], 1) = (&self.ranges[..], self.step) {
            let part = only.meet(within);
            return if part.is_empty() { 0 } else { self.size(part) };
        }
        self.parts(within).map(|part| self.size(part)).sum()
    }

    /// From the least member in `within` to the greatest; empty if there is none.
    pub fn hull(&self, within: Range) -> Range {
        let first = self.parts(within).next();
        let last = self.parts(within).next_back();
        Range { low: first.map_or(1, |part| part.low), high: last.map_or(0, |part| part.high) }
    }

    /// The member with `rank` others before it in `within`, which must have that many.
    #[inline]
    pub fn nth(&self, within: Range, mut rank: u128) -> i128 {
        for part in self.parts(within) {
            match rank.checked_sub(self.size(part)) {
                Some(rest) => rank = rest,
                None => return part.low + rank as i128 * self.step,
            }
        }
        within.low
    }

    /// The member of `within` that is nearest to `number`.
    pub fn nearest(&self, within: Range, number: i128) -> Option<i128> {
        let up_to_number = Range { high: number.min(within.high), ..within };
        let from_number = Range { low: number.max(within.low), ..within };
        let below = self.parts(up_to_number).next_back().map(|part| part.high);
        let above = self.parts(from_number).next().map(|part| part.low);
        above.into_iter().chain(below).min_by_key(|member| member.abs_diff(number))
    }
}

/// Moves both ends of `range` inwards until each is a whole number of steps from `anchor`.
#[inline]
fn aligned(range: Range, anchor: i128, step: i128) -> Range {
    match step {
        1 => range,
        _ => Range {
            low: range.low + (anchor - range.low).rem_euclid(step),
            high: range.high - (range.high - anchor).rem_euclid(step),
        },
    }
}
