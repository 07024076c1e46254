//! Builds the input that a pattern describes, at a given size.

use super::lengths::FULL_SIZE;
use super::pattern::{Axis, Items, Level, Pattern, Rule, TreeForm};
use super::series::{Band, Series, Steps};
use crate::base::rng::Rng;
use crate::constraints::{Id, Range, Set};
use crate::generate::builder::InputBuilder;
use crate::generate::chooser::{ChildSlot, Chooser, Strategy};
use crate::generate::graph_style::GraphStyle;
use crate::generate::space::InputSpace;
use crate::model::Value;

/// How often an input is begun before it is given up. From the third time on it gets smaller.
const MOST_ATTEMPTS: u32 = 6;
/// A number with no more values than this may well be the length of a loop, so it keeps to the size.
const MOST_LOOP_STEPS: u128 = 1 << 24;
/// The items of a row that is no longer than this are fields, and each follows its series down the rows.
const MOST_FIELDS: usize = 4;
/// The size of each of many test cases.
const SMALL_CASE: u64 = 4;
/// No series is worked out for more positions than this.
const LONGEST_SERIES: usize = 4 * FULL_SIZE as usize;

impl InputSpace<'_> {
    /// The input whose lists have about `size` items, or as many as they may. `None` if the pattern
    /// led to no legal input.
    pub fn patterned(&self, pattern: &Pattern, size: u64) -> Option<Vec<Value>> {
        (0..MOST_ATTEMPTS).find_map(|attempt| {
            let size = (size >> attempt.saturating_sub(1)).max(1);
            let mut chooser = PatternChooser {
                space: self,
                pattern,
                size,
                room: self.room_for_lengths(pattern, size),
                rng: Rng::new(pattern.seed, attempt.into()),
                open: Vec::new(),
                next_length: 0,
                series: self.ids().map(|_| None).collect(),
            };
            InputBuilder::build(self, &self.bounds, &mut chooser)
        })
    }
}

/// A place in a sequence.
#[derive(Clone, Copy)]
struct Position {
    at: usize,
    length: usize,
}

struct PatternChooser<'a> {
    space: &'a InputSpace<'a>,
    pattern: &'a Pattern,
    size: u64,
    /// For each node that counts, the most that it may be.
    room: Vec<u64>,
    rng: Rng,
    /// The place in each sequence that is being built, outermost first.
    open: Vec<Position>,
    next_length: usize,
    /// For each node, its series at the length that it was last needed at.
    series: Vec<Option<Steps>>,
}

impl PatternChooser<'_> {
    fn scalar(&mut self, level: Level, id: Id, set: &Set, range: Range) -> Option<i128> {
        let last = set.count(range) - 1;
        let simplest = rank_of(set, range, self.space.simplest(id)).min(last);
        let top = match self.size < FULL_SIZE && last <= MOST_LOOP_STEPS {
            true => last.min(simplest + u128::from(self.size)),
            false => last,
        };

        let rank = match level {
            Level::High => top,
            Level::Low => 0,
            Level::Middle => simplest + (top - simplest) / 2,
            Level::Small => top.min(simplest + 1 + self.rng.up_to(2)),
            Level::Near(number) => return set.nearest(range, number),
            Level::Random => self.rng.up_to(top),
        };
        Some(set.nth(range, rank))
    }

    /// The rank of the item in hand among its values, from 0 to `last`. `simplest` is a rank too.
    fn item_rank(&mut self, id: Id, items: Items, simplest: u128, last: u128) -> u128 {
        let is_uniform = items.series == Series::Random && items.band == Band::Whole;
        let Some(Position { at, length }) = self.position(items.axis).filter(|_| !is_uniform)
        else {
            return self.rng.up_to(last);
        };

        // Random rows would all be alike if they shared their steps.
        let (mut step, count) = match items.series {
            Series::Random => (self.rng.below(length as u64), length as u64),
            Series::Few(count) => (self.rng.below(count.into()), count.into()),
            series => {
                let known = &mut self.series[id];
                known.take_if(|steps| steps.at.len() != length);
                let room = u64::try_from(last - simplest).unwrap_or(u64::MAX);
                let steps = known.get_or_insert_with(|| {
                    series.steps(length, room, &mut Rng::new(self.pattern.seed, 0))
                });
                (steps.at[at], steps.count)
            }
        };

        if items.series.is_exact() {
            // The keys count from zero, and the simplest value may lie above that.
            let first = self.space.simplest(id).clamp(0, 1) as u128;
            return (simplest + u128::from(step)).saturating_sub(first).min(last);
        }
        if items.is_inverted != (items.series.alternates() && self.is_in_odd_row()) {
            step = count - 1 - step;
        }
        items.band.rank(step, count, simplest, last)
    }

    /// Where the item in hand lies along an axis.
    fn position(&self, axis: Axis) -> Option<Position> {
        let (row, column) = match self.open[..] {
            [] => return None,
            [only] => return Some(only).filter(|only| only.at < only.length),
            [.., row, column] => (row, column),
        };

        let in_rows = |at: usize| (row.at * column.length + at, row.length * column.length);
        let (at, length) = match axis {
            Axis::Column if column.length > MOST_FIELDS => (column.at, column.length),
            Axis::Column | Axis::Row => (row.at, row.length),
            Axis::Diagonal => (row.at + column.at, (row.length + column.length).saturating_sub(1)),
            Axis::Snake if row.at % 2 == 1 => in_rows(column.length.checked_sub(column.at + 1)?),
            Axis::Reading | Axis::Snake => in_rows(column.at),
        };
        (at < length && length <= LONGEST_SERIES).then_some(Position { at, length })
    }

    fn is_in_odd_row(&self) -> bool {
        matches!(self.open[..], [.., row, _] if row.at % 2 == 1)
    }
}

/// How many members of `set` in `range` lie below `number`.
fn rank_of(set: &Set, range: Range, number: i128) -> u128 {
    set.count(Range { high: range.high.min(number - 1), ..range })
}

impl Chooser for PatternChooser<'_> {
    const STRATEGY: Strategy = Strategy::Drawing;

    fn number(&mut self, id: Id, set: &Set, range: Range, tries: u32) -> Option<i128> {
        let last = set.count(range).checked_sub(1)?;
        let rank = match self.pattern.rules[id] {
            Rule::Count(share) => {
                let room = range.high.clamp(0, self.room[id].into()) as u64;
                let wanted = rank_of(set, range, i128::from(share.of(room)) + 1).saturating_sub(1);
                if tries == 0 {
                    wanted
                } else {
                    self.rng.up_to(last.min(wanted + u128::from(tries)))
                }
            }
            Rule::Scalar(level) if tries == 0 => return self.scalar(level, id, set, range),
            Rule::Items(items) if tries == 0 => {
                let simplest = rank_of(set, range, self.space.simplest(id)).min(last);
                self.item_rank(id, items, simplest, last)
            }
            _ => self.rng.up_to(last),
        };
        Some(set.nth(range, rank))
    }

    fn index(&mut self, count: usize) -> usize {
        self.rng.below(count as u64) as usize
    }

    fn word(&mut self, id: Id, count: usize) -> usize {
        match self.pattern.rules[id] {
            Rule::Items(items) => self.item_rank(id, items, 0, count as u128 - 1) as usize,
            _ => self.index(count),
        }
    }

    fn repeat(&mut self, earlier: usize) -> Option<usize> {
        (self.pattern.repeats_arguments && self.rng.below(2) == 0).then(|| self.index(earlier))
    }

    fn has_child(&mut self, slot: ChildSlot) -> bool {
        // The last undecided slot is never asked about, so a refusal sends a chain to the right.
        let goes_left = slot.undecided == 2 && slot.branch == 0;
        match self.pattern.tree {
            TreeForm::Random => self.rng.below(4) > 0,
            TreeForm::Complete => true,
            TreeForm::LeftChain => goes_left,
            TreeForm::RightChain => false,
            TreeForm::Zigzag => goes_left && slot.parent.is_multiple_of(2),
        }
    }

    fn graph_style(&mut self) -> GraphStyle {
        self.pattern.graph
    }

    fn test_case_count(&mut self, _: Id, set: &Set, range: Range) -> Option<i128> {
        let wanted = if self.pattern.has_many_cases { self.size / SMALL_CASE } else { 1 };
        let count = set.nearest(range, wanted.into())?;

        self.size = (self.size / count as u64).max(1);
        self.room = self.space.room_for_lengths(self.pattern, self.size);
        Some(count)
    }

    fn begin_test_case(&mut self, tries: u32) {
        if tries > 1 {
            self.room.iter_mut().for_each(|room| *room = room.div_ceil(2));
        }
    }

    fn orders_unique_items(&mut self, item: Id) -> bool {
        matches!(self.pattern.rules[item], Rule::Items(items) if items.series != Series::Random)
    }

    fn note_length(&mut self, length: usize) {
        self.next_length = length;
    }

    fn move_to(&mut self, position: usize) {
        if let Some(innermost) = self.open.last_mut() {
            innermost.at = position;
        }
    }

    fn open_sequence(&mut self) {
        self.open.push(Position { at: 0, length: self.next_length });
    }

    fn close_sequence(&mut self) {
        self.open.pop();
    }
}
