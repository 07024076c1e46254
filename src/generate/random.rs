//! Random inputs that favour what breaks solutions: bounds, zeros, repeats, order, and size.

use super::InputSpace;
use super::maker::{Chooser, Maker};
use crate::base::rng::Rng;
use crate::constraints::{Id, Op, Range, Set};
use crate::model::Value;

/// How the values of one node are drawn throughout one input.
#[derive(Clone, Copy)]
enum Style {
    Uniform,
    /// Within this many steps of zero.
    Small(u128),
    /// Within this many steps of either bound, or of both.
    Low(u128),
    High(u128),
    Negative,
    Positive,
    /// Every order of magnitude is as likely as any other.
    Scattered,
    /// Bounds, zero and their neighbours.
    Edges,
    /// One of this many values, which are the same for every node.
    Few(u64),
    /// Often the last number that is a parameter, or what the last value lacks to make that.
    Aimed,
    /// Any of the above, anew for each value.
    Mixed,
}

struct Random<'a> {
    space: &'a InputSpace<'a>,
    rng: Rng,
    /// The length that no sequence passes unless it must.
    size: u128,
    /// Whether lengths are as large as `size` allows.
    is_full: bool,
    styles: Vec<Option<Style>>,
    /// Decides what `Few` draws from, and the shape of trees.
    salt: u64,
    target: i128,
    last: i128,
}

impl Random<'_> {
    fn style(&mut self) -> Style {
        let steps = 1 + self.rng.up_to(2 * self.size);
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

    /// A rank up to `last`, where `zero` is that of the value nearest zero.
    fn rank(&mut self, style: Style, last: u128, zero: u128) -> u128 {
        let between = |rng: &mut Rng, low: u128, high: u128| low + rng.up_to(high.min(last) - low);
        match style {
            Style::Uniform | Style::Aimed => self.rng.up_to(last),
            Style::Small(steps) => between(&mut self.rng, zero.saturating_sub(steps), zero + steps),
            Style::Low(steps) => between(&mut self.rng, 0, steps),
            Style::High(steps) => between(&mut self.rng, last.saturating_sub(steps), last),
            Style::Negative if zero > 0 => between(&mut self.rng, 0, zero - 1),
            Style::Positive if zero < last => between(&mut self.rng, zero + 1, last),
            Style::Negative | Style::Positive | Style::Scattered => {
                let steps = 1 << self.rng.below(u64::from(128 - last.leading_zeros()).max(1));
                self.rank(Style::Small(2 * steps), last, zero)
            }
            Style::Edges => [
                0,
                0,
                1,
                zero.saturating_sub(1),
                zero,
                zero,
                zero + 1,
                last.saturating_sub(1),
                last,
                last,
            ][self.rng.below(10) as usize]
                .min(last),
            Style::Few(count) => {
                let fixed = Rng::new(self.salt, self.rng.below(count));
                let own = std::mem::replace(&mut self.rng, fixed);
                let style =
                    [Style::Edges, Style::Uniform, Style::Scattered][self.rng.below(3) as usize];
                let rank = self.rank(style, last, zero);
                self.rng = own;
                rank
            }
            Style::Mixed => {
                let style = self.style();
                self.rank(style, last, zero)
            }
        }
    }
}

impl Chooser for Random<'_> {
    fn number(&mut self, id: Id, set: &Set, range: Range, tries: u32) -> Option<i128> {
        let last = set.count(range).checked_sub(1)?;
        if self.space.is_size[id] {
            // Rows that differ in length multiply the work, so they grow more slowly than their list.
            let is_row = !self.space.shape()[id].is_global();
            let size = if is_row { self.size.isqrt().max(self.size.min(8)) } else { self.size }
                + u128::from(tries);
            let last = set
                .count(Range { high: (size as i128).min(range.high), ..range })
                .saturating_sub(1);
            return Some(
                set.nth(
                    range,
                    if self.is_full && tries == 0 { last } else { self.rng.up_to(last) },
                ),
            );
        }
        let style = match self.styles[id] {
            _ if tries > 3 => Style::Uniform,
            Some(style) if tries == 0 => style,
            _ => self.style(),
        };
        self.styles[id].get_or_insert(style);
        let zero = if range.low >= 0 {
            0
        } else {
            set.count(Range { high: range.high.min(-1), ..range }).min(last)
        };
        self.last = match matches!(style, Style::Aimed).then(|| self.rng.below(4)) {
            Some(0) => set.nearest(range, self.target)?,
            Some(1) => set.nearest(range, self.target - self.last)?,
            _ => set.nth(range, self.rank(style, last, zero)),
        };
        self.target = if self.space.shape()[id].is_global() { self.last } else { self.target };
        Some(self.last)
    }

    fn index(&mut self, count: usize) -> usize {
        self.rng.below(count as u64) as usize
    }

    fn has_node(&mut self, slot: usize, open: usize) -> bool {
        match self.salt % 8 {
            0 => true,
            1 => false,
            2 => open == 2 && slot % 2 == 1,
            _ => self.rng.below(3) > 0,
        }
    }

    fn order(&mut self) -> Option<Op> {
        [Op::AtMost, Op::AtLeast].get(self.rng.below(12) as usize).copied()
    }
}

impl InputSpace<'_> {
    /// The greatest length of any sequence.
    pub fn largest_size(&self) -> u64 {
        let lengths = self
            .shape()
            .all(|node| node.item.is_some())
            .into_iter()
            .filter(|&id| self.is_drawn(id));
        lengths
            .map(|id| self.bounds[id].high.min(super::space::MOST_ITEMS.into()) as u64)
            .max()
            .unwrap_or(0)
    }

    /// Random input number `number` of `seed`, or `None` if none that meets the constraints was hit.
    ///
    /// Sizes double every 32 inputs until the largest has been tried. After that each doubling of the
    /// work is half as likely, so that small and large inputs share the time.
    pub fn random(&self, seed: u64, number: u64) -> Option<Vec<Value>> {
        let mut rng = Rng::new(seed, number);
        let is_row = |id: usize| {
            self.is_size[id] && !self.shape()[id].is_global() && self.bounds[id].high > 16
        };
        let is_grid = self
            .links
            .iter()
            .any(|link| link.relation.op == Op::Equal && link.nodes.iter().any(|&id| is_row(id)));
        let ceiling = 1_u128 << (1 + number / 32).min(40);
        let is_probe = number % 32 == 31 && number < 32 * 24 || number % 4096 == 4095;
        let rare = 4 * u128::from(u64::MAX / rng.next().max(1));
        let mut size = if is_probe {
            ceiling
        } else {
            ceiling.min(if is_grid { 2 * rare.isqrt() } else { rare })
        };
        size = size.min(self.largest_size().max(8).into());
        let mut random = Random {
            space: self,
            is_full: is_probe || rng.below(4) == 0,
            rng,
            size,
            styles: Vec::new(),
            salt: 0,
            target: 0,
            last: 0,
        };
        (0..20).find_map(|attempt| {
            (random.styles, random.salt) = (vec![None; self.bounds.len()], random.rng.next());
            let input = Maker::make(self, &self.bounds, &mut random);
            random.size =
                if attempt > 0 && random.size > 4 { random.size * 2 / 3 } else { random.size };
            random.is_full &= attempt < 4;
            input
        })
    }
}
