//! Every input, smallest first.

use super::InputSpace;
use super::maker::{Chooser, Maker};
use crate::base::rng::Rng;
use crate::constraints::{Id, Range, Set};
use crate::model::{Type, Value};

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

/// Counts through the choices like an odometer, one level of size at a time.
pub struct Enumerator<'a> {
    space: &'a InputSpace<'a>,
    /// The nodes that size is measured on, each with the number that is of size zero.
    measured: Vec<(Id, i128)>,
    by_length: bool,
    /// This level holds the inputs that are larger than `done` and no larger than `size`.
    done: Option<i128>,
    size: i128,
    ranges: Vec<Range>,
    odometer: Odometer,
    /// Whether this level has no more choices.
    is_spent: bool,
    ahead: Option<Vec<Value>>,
    /// Choices made so far, in dead ends too.
    pub work: u64,
}

#[derive(Default)]
struct Odometer {
    /// Each choice, and how many there were to choose from.
    digits: Vec<(u128, u128)>,
    at: usize,
    /// For each node that size is measured on, the number that is of size zero.
    origins: Vec<Option<i128>>,
    /// The size of the input in hand.
    largest: i128,
    /// The size of the last level.
    must_pass: Option<i128>,
}

impl Odometer {
    fn digit(&mut self, count: u128) -> u128 {
        if count > 1 && self.at == self.digits.len() {
            self.digits.push((0, count));
        }
        self.at += usize::from(count > 1);
        if count > 1 { self.digits[self.at - 1].0 } else { 0 }
    }

    /// Moves to the next choices, if there are any.
    fn turn(&mut self) -> bool {
        while self.digits.pop_if(|(digit, count)| *digit + 1 == *count).is_some() {}
        self.digits.last_mut().map(|(digit, _)| *digit += 1).is_some()
    }
}

impl Chooser for Odometer {
    const RETRIES: bool = false;

    fn number(&mut self, id: Id, set: &Set, range: Range, _: u32) -> Option<i128> {
        let number = set.nth(range, self.digit(set.count(range)));
        self.largest =
            self.largest.max(self.origins[id].map_or(0, |origin| (number - origin).abs()));
        Some(number)
    }

    fn index(&mut self, count: usize) -> usize {
        self.digit(count as u128) as usize
    }

    fn accepts(&mut self, ranges: &[Range]) -> bool {
        let reach = |(range, origin): (&Range, &Option<i128>)| {
            origin.map(|origin| (range.high - origin).max(origin - range.low))
        };
        self.must_pass.is_none_or(|done| {
            ranges.iter().zip(&self.origins).filter_map(reach).any(|size| size > done)
        })
    }
}

impl<'a> Enumerator<'a> {
    pub fn new(space: &'a InputSpace<'a>) -> Self {
        let (shape, all) = (space.shape(), 0..space.bounds.len());
        let open = |id: &Id| space.is_drawn(*id) && !space.bounds[*id].is_point();
        let mut measured: Vec<(Id, i128)> = all
            .clone()
            .filter(open)
            .filter(|&id| shape[id].item.is_some())
            .map(|id| (id, 0))
            .collect();
        let by_length = !measured.is_empty();
        if !by_length {
            measured = all
                .clone()
                .filter(open)
                .filter(|&id| matches!(shape[id].ty, Type::Int(_)))
                .map(|id| (id, space.simplest(id)))
                .collect();
        }
        let origins = all
            .map(|id| measured.iter().find(|(own, _)| *own == id).map(|&(_, origin)| origin))
            .collect();
        let size = measured
            .iter()
            .filter(|_| by_length)
            .map(|&(id, _)| space.bounds[id].low)
            .max()
            .unwrap_or(0);
        let odometer = Odometer { origins, ..Odometer::default() };
        let mut every = Self {
            space,
            measured,
            by_length,
            done: None,
            size,
            ranges: Vec::new(),
            odometer,
            is_spent: false,
            ahead: None,
            work: 0,
        };
        every.begin_level();
        every
    }

    fn begin_level(&mut self) {
        self.ranges.clone_from(&self.space.bounds);
        for &(id, origin) in &self.measured {
            self.ranges[id] =
                self.ranges[id].meet(Range::new(origin - self.size, origin + self.size));
        }
        self.odometer.must_pass = self.done;
        self.is_spent = self.space.narrow(&mut self.ranges, 8, false).is_err();
    }

    fn is_last_level(&self) -> bool {
        let is_within = |&(id, origin): &(Id, i128)| {
            (self.space.bounds[id].high - origin).max(origin - self.space.bounds[id].low)
                <= self.size
        };
        self.measured.iter().all(is_within)
    }

    /// What the inputs given so far cover.
    fn coverage(&self) -> Coverage {
        let has_floats = self.space.shape().nodes.iter().any(|node| node.ty == Type::Float);
        match if self.is_spent { Some(self.size) } else { self.done } {
            _ if has_floats => Coverage::Nothing,
            _ if self.is_spent && self.is_last_level() => Coverage::Everything,
            Some(size) if self.by_length => Coverage::Lengths(size as u64),
            Some(size) => Coverage::Numbers(size as u64),
            None => Coverage::Nothing,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.ahead.is_none() && self.is_spent && self.is_last_level()
    }

    /// The next input if it `is_wanted`, and if it is found before the work reaches `limit`. Either
    /// way it is looked for, so that `covered` hears of each level as soon as all of it is given.
    pub fn next_until(
        &mut self,
        limit: u64,
        is_wanted: bool,
        covered: &mut dyn FnMut(Coverage),
    ) -> Option<Vec<Value>> {
        while self.ahead.is_none() && self.work < limit {
            if self.is_spent {
                covered(self.coverage());
            }
            self.ahead = self.step()?;
        }
        self.ahead.take_if(|_| is_wanted)
    }

    /// One try: an input, or `Some(None)` for a dead end. `None` once all have been given.
    fn step(&mut self) -> Option<Option<Vec<Value>>> {
        if self.is_spent {
            (!self.is_last_level()).then_some(())?;
            (self.done, self.size) =
                (Some(self.size), if self.size < 16 { self.size + 1 } else { 2 * self.size });
            self.begin_level();
            return Some(None);
        }
        (self.odometer.at, self.odometer.largest) = (0, 0);
        let input = Maker::make(self.space, &self.ranges, &mut self.odometer);
        self.work += 1
            + self.odometer.at as u64
            + self.odometer.largest.min(1 << 20) as u64 * u64::from(self.by_length);
        self.is_spent = !self.odometer.turn();
        Some(input.filter(|_| self.done.is_none_or(|done| self.odometer.largest > done)))
    }

    /// The number of inputs in the levels that fit within `most` of them, and what those cover.
    pub fn count(space: &'a InputSpace<'a>, most: u64) -> (u64, Coverage) {
        let (mut every, mut count, mut whole) = (Self::new(space), 0, (0, Coverage::Nothing));
        while count <= most
            && every.work < most.saturating_mul(200)
            && let Some(input) = every.step()
        {
            count += u64::from(input.is_some());
            whole = if every.is_spent && count <= most { (count, every.coverage()) } else { whole };
        }
        whole
    }

    /// Roughly how many inputs there are, by Knuth's method: the mean, over random walks through the
    /// choices, of the product of their numbers of options.
    pub fn estimate(space: &InputSpace) -> f64 {
        struct Walk(Rng, f64);
        impl Chooser for Walk {
            const RETRIES: bool = false;

            fn number(&mut self, _: Id, set: &Set, range: Range, _: u32) -> Option<i128> {
                self.1 *= set.count(range) as f64;
                (self.1 < 1e15).then(|| set.nth(range, self.0.up_to(set.count(range).max(1) - 1)))
            }

            fn index(&mut self, count: usize) -> usize {
                self.1 *= count as f64;
                self.0.below(count as u64) as usize
            }
        }
        const WALKS: u64 = 500;
        let mut total = 0.0;
        for number in 0..WALKS {
            let mut walk = Walk(Rng::new(0, number), 1.0);
            let input = Maker::make(space, &space.bounds, &mut walk);
            if walk.1 >= 1e15 || space.shape().nodes.iter().any(|node| node.ty == Type::Float) {
                return f64::INFINITY;
            }
            total += input.map_or(0.0, |_| walk.1);
        }
        if total > 0.0 { total / WALKS as f64 } else { f64::INFINITY }
    }
}
