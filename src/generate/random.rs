//! Random inputs that favour what breaks solutions: bounds, zeros, repeats, order, and size.
//!
//! The weights and thresholds here are matters of judgement. Any would give legal inputs, but a change
//! to one changes what every seed gives.

use super::builder::InputBuilder;
use super::chooser::{ChildSlot, Chooser, GraphStyle, Strategy, TreeShape};
use super::space::{InputSpace, MOST_ITEMS};
use crate::base::rng::Rng;
use crate::constraints::{Id, Op, Range, Set};
use crate::model::Value;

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
/// How often an input is begun before it is given up.
const MOST_ATTEMPTS: u32 = 20;
/// A number that has been turned down more often than this is drawn uniformly.
const MOST_STYLED_TRIES: u32 = 3;

impl InputSpace<'_> {
    /// Random input number `number` of `seed`, or `None` if none that meets the constraints was hit.
    ///
    /// Sizes double every 32 inputs until the largest has been tried. After that each doubling of the
    /// work is half as likely, so that small and large inputs share the time.
    pub fn random(&self, seed: u64, number: u64) -> Option<Vec<Value>> {
        let mut chooser = RandomChooser::new(self, seed, number);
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

/// How the values of one node are drawn throughout one input.
#[derive(Clone, Copy)]
enum Style {
    Uniform,
    /// Within this many steps of zero.
    Small(u128),
    /// Within this many steps of the lower bound.
    Low(u128),
    /// Within this many steps of the upper bound.
    High(u128),
    Negative,
    Positive,
    /// Every order of magnitude is as likely as any other.
    Scattered,
    /// Bounds, zero and their neighbours.
    Edges,
    /// One of this many values, which are the same for every node.
    Few(u64),
    /// Often the target, or what the previous value lacks to make the target.
    Aimed,
    /// Any of the above, anew for each value.
    Mixed,
}

/// The values that a node can have, by their positions in increasing order from 0.
#[derive(Clone, Copy)]
struct Ranks {
    last: u128,
    /// That of zero, or of the value that takes its place.
    zero: u128,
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

    /// A node keeps its first style, but a number that was turned down gets another.
    fn style_of(&mut self, id: Id, tries: u32) -> Style {
        let style = match self.styles[id] {
            _ if tries > MOST_STYLED_TRIES => Style::Uniform,
            Some(style) if tries == 0 => style,
            _ => self.new_style(),
        };
        self.styles[id].get_or_insert(style);
        style
    }

    fn new_style(&mut self) -> Style {
        let steps = 1 + self.rng.up_to(2 * self.length_cap);
        match self.rng.below(24) {
            0..3 => Style::Uniform,
            3..6 => Style::Small(steps),
            6 => Style::Small(2),
            7 => Style::Low(steps - 1),
            8 => Style::High(steps - 1),
            9 => Style::Negative,
            10 => Style::Positive,
            11..13 => Style::Scattered,
            13 => Style::Edges,
            14 => Style::Few(1),
            15..17 => Style::Few(2 + self.rng.below(3)),
            17 => Style::Low(0),
            18 => Style::High(0),
            19..21 => Style::Aimed,
            _ => Style::Mixed,
        }
    }

    fn rank(&mut self, style: Style, ranks: Ranks) -> u128 {
        let Ranks { last, zero } = ranks;
        let mut between = |low: u128, high: u128| low + self.rng.up_to(high.min(last) - low);
        match style {
            Style::Uniform | Style::Aimed => between(0, last),
            Style::Small(steps) => between(zero.saturating_sub(steps), zero + steps),
            Style::Low(steps) => between(0, steps),
            Style::High(steps) => between(last.saturating_sub(steps), last),
            Style::Negative if zero > 0 => between(0, zero - 1),
            Style::Positive if zero < last => between(zero + 1, last),
            Style::Negative | Style::Positive | Style::Scattered => {
                let bits = u64::from(u128::BITS - last.leading_zeros());
                let steps = 2 << self.rng.below(bits.max(1));
                self.rank(Style::Small(steps), ranks)
            }
            Style::Edges => {
                let below_zero = zero.saturating_sub(1);
                let below_last = last.saturating_sub(1);
                let edges = [0, 0, 1, below_zero, zero, zero, zero + 1, below_last, last, last];
                edges[self.index(edges.len())].min(last)
            }
            Style::Few(count) => self.one_of_few(count, ranks),
            Style::Mixed => {
                let style = self.new_style();
                self.rank(style, ranks)
            }
        }
    }

    /// Draws from the start of one of `count` fixed streams, so the same few ranks keep coming.
    fn one_of_few(&mut self, count: u64, ranks: Ranks) -> u128 {
        const STYLES: [Style; 3] = [Style::Edges, Style::Uniform, Style::Scattered];
        let fixed = Rng::new(self.salt, self.rng.below(count));
        let own = std::mem::replace(&mut self.rng, fixed);

        let style = STYLES[self.index(STYLES.len())];
        let rank = self.rank(style, ranks);

        self.rng = own;
        rank
    }

    /// The number that [`Style::Aimed`] wants, half of the time.
    fn aim(&mut self) -> Option<i128> {
        match self.rng.below(4) {
            0 => Some(self.target),
            1 => Some(self.target - self.previous),
            _ => None,
        }
    }
}

impl Chooser for RandomChooser<'_> {
    const STRATEGY: Strategy = Strategy::Drawing;

    fn number(&mut self, id: Id, set: &Set, range: Range, tries: u32) -> Option<i128> {
        let last = set.count(range).checked_sub(1)?;
        if self.space.is_count[id] {
            return Some(self.length(id, set, range, tries));
        }

        let style = self.style_of(id, tries);
        let number = if matches!(style, Style::Aimed)
            && let Some(aim) = self.aim()
        {
            set.nearest(range, aim)?
        } else {
            let negatives = Range { high: range.high.min(-1), ..range };
            let zero = if range.low >= 0 { 0 } else { set.count(negatives).min(last) };
            set.nth(range, self.rank(style, Ranks { last, zero }))
        };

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
        use TreeShape::{Binary, Caterpillar, Deep, Path, Shallow, Star};
        const TREES: [TreeShape; 8] =
            [Path, Star, Caterpillar, Binary, Deep, Deep, Shallow, Shallow];
        GraphStyle {
            tree: TREES[self.index(TREES.len())],
            prefers_connected: self.rng.below(2) == 0,
            is_shuffled: self.rng.below(4) > 0,
        }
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
