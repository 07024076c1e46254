//! Random inputs that favour what breaks solutions: bounds, zeros, repeats, order, and size.
//!
//! This file chooses sizes and shapes, and `style.rs` the values.
//!
//! The weights and thresholds here are matters of judgement. Any would give legal inputs, but a change
//! to one changes what every seed gives.

mod style;

use super::builder::InputBuilder;
use super::chooser::{ChildSlot, Chooser, Strategy};
use super::graph_style::GraphStyle;
use super::space::{InputSpace, MOST_ITEMS};
use crate::base::rng::Rng;
use crate::constraints::{Id, Op, Range, Set};
use crate::model::{Type, Value};
use style::Style;

/// The limit on lengths doubles after this many inputs. The last before each doubling is at the limit.
const INPUTS_PER_DOUBLING: u64 = 32;
/// By this many doublings the limit has passed [`MOST_ITEMS`].
const DOUBLINGS_TO_LARGEST: u64 = 24;
/// From then on, one input in this many is as large as can be.
const INPUTS_PER_LARGEST: u64 = 4096;
/// Lengths up to this cost nothing, so no limit goes below it. Numbers get their spread from it too.
const SMALL_LENGTH: u128 = 8;
/// An input of many small test cases may have this many, however small its size.
const MANY_TEST_CASES: u128 = 24;
/// A lone number can be a loop's length, so it starts small too. It may lie this many bits from zero
/// at first, and so many more at each doubling, until it is free.
const FIRST_BITS: u64 = 5;
const BITS_PER_DOUBLING: u64 = 3;
const DOUBLINGS_TO_FREE_NUMBERS: u64 = 9;
/// From then on, one input in this many follows a pattern, if it is not short.
const INPUTS_PER_PATTERN: u64 = 16;
/// How often an input is begun before it is given up.
const MOST_ATTEMPTS: u32 = 20;

impl InputSpace<'_> {
    /// Random input number `number` of `seed`, or `None` if none that meets the constraints was hit.
    ///
    /// Sizes double every 32 inputs until the largest has been tried. After that each doubling of the
    /// work is half as likely, so that small and large inputs share the time.
    pub fn random(&self, seed: u64, number: u64) -> Option<Vec<Value>> {
        let mut chooser = RandomChooser::new(self, seed, number);
        let is_patterned = number.is_multiple_of(INPUTS_PER_PATTERN)
            && chooser.reach.is_none()
            && chooser.length_cap >= SMALL_LENGTH;
        if is_patterned
            && let pattern = self.random_pattern(&mut chooser.rng)
            && let Some(input) = self.patterned(&pattern, chooser.size as u64)
        {
            return Some(input);
        }

        for attempt in 0..MOST_ATTEMPTS {
            chooser.forget_styles();
            if let Some(input) = InputBuilder::build(self, &self.bounds, &mut chooser) {
                return Some(input);
            }
            chooser.ease(attempt);
        }
        None
    }

    /// The greatest length of any sequence, or number of vertices.
    fn greatest_length(&self) -> u128 {
        let is_length = |&id: &Id| self.is_sequence(id) || self.counts_vertices(id);
        let lengths = self.ids().filter(is_length).filter(|&id| self.is_drawn(id));
        lengths.map(|id| self.bounds[id].high.min(MOST_ITEMS.into()) as u128).max().unwrap_or(0)
    }

    /// Whether there are rows that have one length and can be long, so that the work grows with the
    /// square of the size.
    fn has_grid(&self) -> bool {
        const SHORT_ROW: i128 = 16;
        let is_long_row = |&id: &Id| {
            self.is_count[id] && !self.shape()[id].is_global() && self.bounds[id].high > SHORT_ROW
        };
        let mut for_all_rows =
            self.equations().filter(|equation| self.count_and_row(equation).is_none());
        for_all_rows.any(|equation| equation.nodes.iter().any(is_long_row))
    }
}

struct RandomChooser<'a> {
    space: &'a InputSpace<'a>,
    rng: Rng,
    /// About how many items the input is to have.
    size: u128,
    /// Whether the input is one of those that are as large as can be so far.
    is_at_limit: bool,
    /// Whether it has many test cases, which are small.
    has_small_cases: bool,
    /// The length that no sequence passes unless it must.
    length_cap: u128,
    /// Whether lengths are as large as `length_cap` allows.
    is_full: bool,
    /// How far a lone number may lie from its simplest value, while that is limited.
    reach: Option<i128>,
    /// For each node that has been drawn, its style.
    styles: Vec<Option<Style>>,
    /// Decides what [`Style::Few`] draws from, and the shape of trees.
    salt: u64,
    /// The latest value of a global, like the `target` that two items should add up to.
    target: i128,
    /// The latest value of any node.
    previous: i128,
}

impl<'a> RandomChooser<'a> {
    fn new(space: &'a InputSpace<'a>, seed: u64, number: u64) -> Self {
        let mut rng = Rng::new(seed, number);
        let doublings = number / INPUTS_PER_DOUBLING;
        let limit = 1_u128 << (1 + doublings).min(DOUBLINGS_TO_LARGEST);
        let is_last_of = |period: u64| number % period == period - 1;
        let is_at_limit = is_last_of(INPUTS_PER_LARGEST)
            || is_last_of(INPUTS_PER_DOUBLING) && doublings < DOUBLINGS_TO_LARGEST;

        // The items to spend on this input: at least 4, and over x with a chance of 4 / x. A grid
        // spends them on both of its sides.
        let items = 4 * u128::from(u64::MAX / rng.next().max(1));
        let size = if is_at_limit {
            limit
        } else if space.has_grid() {
            limit.min(2 * items.isqrt())
        } else {
            limit.min(items)
        };

        Self {
            space,
            size,
            is_at_limit,
            has_small_cases: false,
            length_cap: size.min(space.greatest_length().max(SMALL_LENGTH)),
            is_full: is_at_limit || rng.below(4) == 0,
            reach: (doublings < DOUBLINGS_TO_FREE_NUMBERS)
                .then(|| 1 << (FIRST_BITS + BITS_PER_DOUBLING * doublings)),
            rng,
            styles: Vec::new(),
            salt: 0,
            target: 0,
            previous: 0,
        }
    }

    fn forget_styles(&mut self) {
        self.styles.clear();
        self.styles.resize(self.space.bounds.len(), None);
        self.salt = self.rng.next();
    }

    /// Most constraints are easier to meet with fewer items. `failures` is one less than there were.
    fn ease(&mut self, failures: u32) {
        if failures > 0 && self.length_cap > 4 {
            self.length_cap = self.length_cap * 2 / 3;
        }
        if failures >= 4 {
            self.is_full = false;
        }
    }

    /// The part of `range` that a number's first try keeps to.
    fn within_reach(&self, id: Id, set: &Set, range: Range) -> Range {
        let node = &self.space.shape()[id];
        let is_lone_integer = node.is_global() && matches!(node.ty, Type::Int(_));
        let Some(reach) = self.reach.filter(|_| is_lone_integer) else { return range };

        let start = set.nearest(range, 0).unwrap_or(0);
        range.meet(Range::new(start - reach, start + reach))
    }

    fn length(&mut self, id: Id, set: &Set, range: Range, tries: u32) -> i128 {
        // Rows that differ in length multiply the work, so they grow more slowly than their list.
        let is_row = !self.space.shape()[id].is_global();
        let size = if is_row {
            self.length_cap.isqrt().max(self.length_cap.min(SMALL_LENGTH))
        } else {
            self.length_cap
        };

        let longest = range.high.min((size + u128::from(tries)) as i128);
        let last = set.count(Range { high: longest, ..range }).saturating_sub(1);
        let rank = if self.is_full && tries == 0 { last } else { self.rng.up_to(last) };
        set.nth(range, rank)
    }
}

impl Chooser for RandomChooser<'_> {
    const STRATEGY: Strategy = Strategy::Drawing;

    fn number(&mut self, id: Id, set: &Set, range: Range, tries: u32) -> Option<i128> {
        if set.count(range) == 0 {
            return None;
        }
        if self.space.is_count[id] {
            return Some(self.length(id, set, range, tries));
        }

        let range = if tries == 0 { self.within_reach(id, set, range) } else { range };
        let number = self.styled_number(id, set, range, tries)?;
        self.previous = number;
        if self.space.shape()[id].is_global() {
            self.target = number;
        }
        Some(number)
    }

    fn index(&mut self, count: usize) -> usize {
        self.rng.below(count as u64) as usize
    }

    fn has_child(&mut self, slot: ChildSlot) -> bool {
        match self.salt % 8 {
            // A complete tree, a chain to the right, and a chain to the left.
            0 => true,
            1 => false,
            2 => slot.undecided == 2 && slot.branch == 0,
            _ => self.rng.below(3) > 0,
        }
    }

    fn graph_style(&mut self) -> GraphStyle {
        GraphStyle::any(|count| self.index(count))
    }

    /// In half of the inputs, one word is far more common than the others.
    fn word(&mut self, id: Id, count: usize) -> usize {
        let mut fixed = Rng::new(self.salt, id as u64);
        let has_favourite = fixed.below(2) == 0;
        if has_favourite && self.rng.below(2) == 0 {
            return fixed.below(count as u64) as usize;
        }
        self.index(count)
    }

    /// An input keeps to a few arguments, or to many, or repeats none on purpose.
    fn repeat(&mut self, earlier: usize) -> Option<usize> {
        let (tenths, among) = match self.salt / 8 % 6 {
            0 => return None,
            1 => (3, earlier),
            2 | 3 => (6, earlier),
            4 => (8, earlier.min(4)),
            _ => (8, earlier.min(12)),
        };
        (self.rng.below(10) < tenths).then(|| self.index(among))
    }

    fn shares_fairly(&mut self) -> bool {
        !self.salt.is_multiple_of(5)
    }

    /// One test case can be large, a few show what is not reset between them, and many small ones
    /// try the most for one start of a program.
    fn test_case_count(&mut self, _: Id, set: &Set, range: Range) -> Option<i128> {
        let ways = if self.is_at_limit { 4 } else { 7 };
        let wanted = match self.rng.below(ways) {
            0..2 => 1,
            2 => 2 + self.rng.up_to(2),
            _ if self.is_at_limit => self.size,
            _ => 2 + self.rng.up_to(self.size.max(MANY_TEST_CASES)),
        };

        let count = set.nearest(range, wanted as i128)?;
        self.has_small_cases = count > 4;
        Some(count)
    }

    fn begin_test_case(&mut self, tries: u32) {
        self.forget_styles();
        if self.has_small_cases {
            self.length_cap = 1 + self.rng.up_to(self.size.min(SMALL_LENGTH));
            self.is_full = self.rng.below(2) == 0;
        } else if tries > 0 {
            self.ease(tries - 1);
        }
    }

    fn order(&mut self) -> Option<Op> {
        match self.rng.below(12) {
            0 => Some(Op::AtMost),
            1 => Some(Op::AtLeast),
            _ => None,
        }
    }
}
