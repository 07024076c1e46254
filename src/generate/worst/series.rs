//! The values of a list by their position.
//!
//! A series gives each position one of some *steps*, counted from 0. A [`Band`] then lays the steps
//! over the values that are allowed.

use super::collisions::Table;
use crate::base::rng::Rng;

/// A Thue–Morse word of this length and its complement have the same polynomial hash modulo 2^64,
/// whatever the odd base.
pub(super) const COLLIDING_BLOCK: usize = 1024;
/// One item in so many of a nearly sorted list is out of place.
const SORTED_RUN: u64 = 64;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Series {
    Random,
    Constant,
    Rising,
    /// Up by the even steps, and down by the odd ones.
    Peak,
    /// From both ends towards the middle, in turn.
    Zigzag,
    /// So many rising values, again and again.
    Periodic(u32),
    /// So many runs of equal values, rising.
    Steps(u32),
    /// So many values, at random.
    Few(u32),
    NearlySorted,
    /// Constant but for one item, which lies so many halves of the way along.
    OneOff(u8),
    /// The order in which a quicksort's every pivot is the worst.
    AgainstPivot(Pivot),
    ThueMorse,
    /// Two halves that differ only in a block of Thue–Morse, so that they have the same hash.
    Twins,
    /// The Fibonacci word, which has the most borders and repeats.
    Fibonacci,
    Colliding(Table),
}

/// Where the steps lie among the values.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Band {
    /// Spread from the least to the greatest.
    Whole,
    /// Side by side, from zero or the letter `a`.
    Simplest,
    Low,
    High,
}

/// How a quicksort takes its pivot.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Pivot {
    /// The middle item, which it swaps to one end. Of two middle items it takes one.
    Middle {
        takes_later: bool,
        moves_to_start: bool,
    },
    MedianOfThree,
}

impl Pivot {
    pub const ALL: [Self; 5] = [
        Self::Middle { takes_later: false, moves_to_start: false },
        Self::Middle { takes_later: true, moves_to_start: false },
        Self::Middle { takes_later: false, moves_to_start: true },
        Self::Middle { takes_later: true, moves_to_start: true },
        Self::MedianOfThree,
    ];

    /// Plays the sort on positions, and gives each pivot the most extreme value that is left.
    fn worst_order(self, length: usize) -> Vec<u64> {
        let mut origins: Vec<usize> = (0..length).collect();
        let mut steps = vec![0; length];
        let (mut start, mut end) = (0, length);

        while start < end {
            let earlier_middle = (start + end - 1) / 2;
            let (middle, moves_to_start) = match self {
                Self::Middle { takes_later: true, moves_to_start } => {
                    ((start + end) / 2, moves_to_start)
                }
                Self::Middle { moves_to_start, .. } => (earlier_middle, moves_to_start),
                // The last item is the greatest, which leaves the second greatest as the median.
                Self::MedianOfThree if end - start > 2 => {
                    end -= 1;
                    steps[origins[end]] = end as u64;
                    (earlier_middle, false)
                }
                Self::MedianOfThree => (earlier_middle, false),
            };

            let place = if moves_to_start { start } else { end - 1 };
            origins.swap(middle, place);
            steps[origins[place]] = place as u64;
            if moves_to_start {
                start += 1;
            } else {
                end -= 1;
            }
        }
        steps
    }
}

/// A series at one length.
pub(super) struct Steps {
    pub at: Vec<u64>,
    /// Every step is below this.
    pub count: u64,
}

impl Series {
    /// Whether it is laid over the values as it is, with no band.
    pub fn is_exact(self) -> bool {
        matches!(self, Self::Colliding(_))
    }

    /// Whether every other list that follows it gets its complement.
    pub fn alternates(self) -> bool {
        self == Self::ThueMorse
    }

    /// `room` is the greatest step that the values allow. `length` is at least 1.
    pub fn steps(self, length: usize, room: u64, rng: &mut Rng) -> Steps {
        let all = length as u64;
        let by_position = |count: u64, step: &mut dyn FnMut(u64) -> u64| Steps {
            at: (0..all).map(step).collect(),
            count,
        };

        match self {
            Self::Random => by_position(all, &mut |_| rng.below(all)),
            Self::Constant => by_position(1, &mut |_| 0),
            Self::Rising => by_position(all, &mut |at| at),
            Self::Peak => by_position(all, &mut |at| (2 * at).min(2 * (all - at) - 1)),
            Self::Zigzag => {
                by_position(all, &mut |at| if at % 2 == 0 { at / 2 } else { all - 1 - at / 2 })
            }
            Self::Periodic(period) => by_position(period.into(), &mut |at| at % u64::from(period)),
            Self::Steps(runs) => by_position(runs.into(), &mut |at| at * u64::from(runs) / all),
            Self::Few(count) => by_position(count.into(), &mut |_| rng.below(count.into())),
            Self::NearlySorted => {
                let mut steps = by_position(all, &mut |at| at);
                for _ in 0..all.div_ceil(2 * SORTED_RUN) {
                    steps.at.swap(rng.below(all) as usize, rng.below(all) as usize);
                }
                steps
            }
            Self::OneOff(halves) => {
                by_position(2, &mut |at| u64::from(at == (all - 1) * u64::from(halves) / 2))
            }
            Self::AgainstPivot(pivot) => Steps { at: pivot.worst_order(length), count: all },
            Self::ThueMorse => by_position(2, &mut thue_morse),
            Self::Twins => twins(length, rng),
            Self::Fibonacci => {
                let floor = |at: u64| (at as f64 * (3.0 - 5_f64.sqrt()) / 2.0) as u64;
                by_position(2, &mut |at| floor(at + 2) - floor(at + 1))
            }
            Self::Colliding(table) => {
                Steps { at: table.keys(length, room), count: room.saturating_add(1) }
            }
        }
    }
}

fn thue_morse(at: u64) -> u64 {
    u64::from(at.count_ones() % 2)
}

/// The same random text lies around both blocks. So there is a collision at every length from a
/// block's up to a half's, which a binary search over lengths cannot step past.
fn twins(length: usize, rng: &mut Rng) -> Steps {
    let half = length.div_ceil(2);
    let block = COLLIDING_BLOCK.min(1 << half.ilog2());
    let start = (half - block) / 2;

    let mut at: Vec<u64> = (0..half).map(|_| rng.below(2)).collect();
    at.extend_from_within(..);
    for offset in 0..block {
        at[start + offset] = thue_morse(offset as u64);
        at[half + start + offset] = 1 - thue_morse(offset as u64);
    }

    at.truncate(length);
    Steps { at, count: 2 }
}

impl Band {
    /// The rank, from 0 to `last`, of one of `count` steps. `simplest` is a rank too.
    pub fn rank(self, step: u64, count: u64, simplest: u128, last: u128) -> u128 {
        let (step, top) = (u128::from(step), u128::from(count - 1));
        if top > last {
            return step * (last + 1) / (top + 1);
        }

        match self {
            Self::Whole if top == 0 => last / 2,
            Self::Whole => last / top * step + last % top * step / top,
            Self::Simplest => simplest.min(last - top) + step,
            Self::Low => step,
            Self::High => last - top + step,
        }
    }
}
