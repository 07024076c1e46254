//! Every input, smallest first.
//!
//! The inputs come in levels of growing size. An input's size is its greatest length, or its number
//! of test cases if that is greater. Where no length can vary, it is how far any of its integers lies from the simplest.

use super::builder::InputBuilder;
use super::chooser::{Chooser, Strategy};
use super::space::InputSpace;
use crate::base::rng::Rng;
use crate::constraints::{Id, Range, Set};
use crate::model::{Type, Value};

/// Up to this size there is a level for each. Beyond it, each level doubles the size.
const LAST_SINGLE_STEP: i128 = 16;
/// The most that the length of one input adds to the work.
const MOST_WORK_FOR_LENGTH: i128 = 1 << 20;
/// Counting gives up when dead ends make it cost more than this for each input that it may find.
const MOST_WORK_PER_INPUT: u64 = 200;
/// An estimate that reaches this is as good as infinite.
const COUNTLESS: f64 = 1e15;

/// How much of the space an enumeration has been through.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Coverage {
    Nothing,
    /// All inputs with no sequence longer than this.
    Lengths(u64),
    /// With no lengths to choose: all inputs with no number further than this from its simplest.
    Numbers(u64),
    Everything,
}

pub struct Enumerator<'a> {
    space: &'a InputSpace<'a>,
    chooser: ExhaustiveChooser,
    /// Whether size is measured on lengths, rather than on integers.
    is_by_length: bool,
    /// The greatest size in this level.
    level_size: i128,
    /// The space's bounds, cut down to this level.
    ranges: Vec<Range>,
    is_level_finished: bool,
    /// An input that has been found but not yet given.
    pending: Option<Vec<Value>>,
    /// Choices made so far, in dead ends too.
    pub work: u64,
}

/// What came of one step of an enumeration.
enum Step {
    Input(Vec<Value>),
    /// The choices led to no new input, or a level began.
    Nothing,
    Finished,
}

impl<'a> Enumerator<'a> {
    pub fn new(space: &'a InputSpace<'a>) -> Self {
        let can_vary = |id: Id| space.is_drawn(id) && !space.bounds[id].is_point();
        let is_by_length = space.ids().any(|id| can_vary(id) && space.is_sequence(id));

        let mut size_zero = vec![None; space.bounds.len()];
        let mut level_size = 0;
        for id in space.ids().filter(|&id| can_vary(id)) {
            if space.is_sequence(id) || is_by_length && space.test_case_count() == Some(id) {
                size_zero[id] = Some(0);
                level_size = space.bounds[id].low.max(level_size);
            } else if !is_by_length && matches!(space.shape()[id].ty, Type::Int(_)) {
                size_zero[id] = Some(space.simplest(id));
            }
        }

        let mut enumerator = Self {
            space,
            chooser: ExhaustiveChooser { size_zero, ..ExhaustiveChooser::default() },
            is_by_length,
            level_size,
            ranges: Vec::new(),
            is_level_finished: false,
            pending: None,
            work: 0,
        };
        enumerator.begin_level();
        enumerator
    }

    pub fn is_finished(&self) -> bool {
        self.pending.is_none() && self.is_level_finished && self.is_last_level()
    }

    /// The next input if it `is_wanted`, and if it is found before the work reaches `limit`. Either
    /// way it is looked for, so that `covered` hears of each level as soon as all of it is given.
    pub fn next_until(
        &mut self,
        limit: u64,
        is_wanted: bool,
        covered: &mut dyn FnMut(Coverage),
    ) -> Option<Vec<Value>> {
        while self.pending.is_none() && self.work < limit {
            if self.is_level_finished {
                covered(self.coverage_of_level());
            }
            match self.step() {
                Step::Input(input) => self.pending = Some(input),
                Step::Nothing => {}
                Step::Finished => return None,
            }
        }
        if is_wanted { self.pending.take() } else { None }
    }

    /// The number of inputs in the levels that fit within `most` of them, and what those cover.
    pub fn count(space: &'a InputSpace<'a>, most: u64) -> (u64, Coverage) {
        let mut enumerator = Self::new(space);
        let mut count = 0;
        let mut whole_levels = (0, Coverage::Nothing);

        while count <= most && enumerator.work < most.saturating_mul(MOST_WORK_PER_INPUT) {
            match enumerator.step() {
                Step::Input(_) => count += 1,
                Step::Nothing => {}
                Step::Finished => break,
            }
            if enumerator.is_level_finished && count <= most {
                whole_levels = (count, enumerator.coverage_of_level());
            }
        }
        whole_levels
    }

    /// Roughly how many inputs there are, by Knuth's method: the mean, over random walks through the
    /// choices, of the product of their numbers of options.
    pub fn estimate(space: &InputSpace) -> f64 {
        const WALKS: u64 = 500;
        if space.has_floats() {
            return f64::INFINITY;
        }

        let mut total = 0.0;
        for number in 0..WALKS {
            let mut walk = RandomWalk { rng: Rng::new(0, number), product: 1.0 };
            let input = InputBuilder::build(space, &space.bounds, &mut walk);
            if walk.product >= COUNTLESS {
                return f64::INFINITY;
            }
            if input.is_some() {
                total += walk.product;
            }
        }
        if total > 0.0 { total / WALKS as f64 } else { f64::INFINITY }
    }

    fn step(&mut self) -> Step {
        if self.is_level_finished {
            if self.is_last_level() {
                return Step::Finished;
            }
            self.chooser.size_done = Some(self.level_size);
            self.level_size += if self.level_size < LAST_SINGLE_STEP { 1 } else { self.level_size };
            self.begin_level();
            return Step::Nothing;
        }

        self.chooser.asked = 0;
        self.chooser.size = 0;
        let input = InputBuilder::build(self.space, &self.ranges, &mut self.chooser);

        self.work += 1 + self.chooser.asked as u64;
        if self.is_by_length {
            self.work += self.chooser.size.min(MOST_WORK_FOR_LENGTH) as u64;
        }
        self.is_level_finished = !self.chooser.advance();

        let is_new = self.chooser.size_done.is_none_or(|done| self.chooser.size > done);
        match input {
            Some(input) if is_new => Step::Input(input),
            _ => Step::Nothing,
        }
    }

    fn begin_level(&mut self) {
        self.ranges.clone_from(&self.space.bounds);
        for (range, zero) in self.ranges.iter_mut().zip(&self.chooser.size_zero) {
            if let Some(zero) = zero {
                *range = range.meet(Range::new(zero - self.level_size, zero + self.level_size));
            }
        }
        self.is_level_finished = self.space.narrow(&mut self.ranges).is_err();
    }

    fn is_last_level(&self) -> bool {
        !self.chooser.can_exceed(&self.space.bounds, self.level_size)
    }

    /// What the inputs cover, up to the end of this level.
    fn coverage_of_level(&self) -> Coverage {
        // Floats are drawn from a grid, and there are always more between its points.
        if self.space.has_floats() {
            Coverage::Nothing
        } else if self.is_last_level() {
            Coverage::Everything
        } else if self.is_by_length {
            Coverage::Lengths(self.level_size as u64)
        } else {
            Coverage::Numbers(self.level_size as u64)
        }
    }
}

/// Goes through every series of choices, depth first: one series for each input that is built.
#[derive(Default)]
struct ExhaustiveChooser {
    /// The current series, without the questions that have only one answer.
    choices: Vec<Choice>,
    /// How many of those the input in hand has asked for.
    asked: usize,
    /// For each node that size is measured on, the number that is of size zero.
    size_zero: Vec<Option<i128>>,
    /// The size of the input in hand.
    size: i128,
    /// The earlier levels have given all inputs up to this size.
    size_done: Option<i128>,
}

struct Choice {
    chosen: u128,
    options: u128,
}

impl ExhaustiveChooser {
    /// The next choice of the current series. One that the series lacks starts at its first option.
    fn choose(&mut self, options: u128) -> u128 {
        if options <= 1 {
            return 0;
        }
        if self.asked == self.choices.len() {
            self.choices.push(Choice { chosen: 0, options });
        }
        self.asked += 1;
        self.choices[self.asked - 1].chosen
    }

    /// Moves to the next series. Says whether there is one.
    fn advance(&mut self) -> bool {
        while let Some(last) = self.choices.last_mut() {
            last.chosen += 1;
            if last.chosen < last.options {
                return true;
            }
            self.choices.pop();
        }
        false
    }

    /// Whether these ranges leave room for an input that is larger than `size`.
    fn can_exceed(&self, ranges: &[Range], size: i128) -> bool {
        ranges.iter().zip(&self.size_zero).any(|(range, zero)| {
            zero.is_some_and(|zero| range.high - zero > size || zero - range.low > size)
        })
    }
}

impl Chooser for ExhaustiveChooser {
    const STRATEGY: Strategy = Strategy::Enumerating;

    fn number(&mut self, id: Id, set: &Set, range: Range, _: u32) -> Option<i128> {
        let number = set.nth(range, self.choose(set.count(range)));
        if let Some(zero) = self.size_zero[id] {
            self.size = self.size.max((number - zero).abs());
        }
        Some(number)
    }

    fn index(&mut self, count: usize) -> usize {
        self.choose(count as u128) as usize
    }

    fn accepts(&mut self, ranges: &[Range]) -> bool {
        self.size_done.is_none_or(|done| self.can_exceed(ranges, done))
    }
}

/// Takes one of the series that [`ExhaustiveChooser`] goes through, at random.
struct RandomWalk {
    rng: Rng,
    /// The product of the numbers of options so far.
    product: f64,
}

impl Chooser for RandomWalk {
    const STRATEGY: Strategy = Strategy::Enumerating;

    fn number(&mut self, _: Id, set: &Set, range: Range, _: u32) -> Option<i128> {
        let options = set.count(range);
        self.product *= options as f64;
        if self.product >= COUNTLESS {
            return None;
        }
        Some(set.nth(range, self.rng.up_to(options.saturating_sub(1))))
    }

    fn index(&mut self, count: usize) -> usize {
        self.product *= count as f64;
        self.rng.below(count as u64) as usize
    }
}
