//! Inputs of a chosen size, for seeing how time grows.

use super::InputSpace;
use super::maker::{Chooser, Maker};
use super::space::MOST_ITEMS;
use crate::base::rng::Rng;
use crate::base::{Error, Result, text};
use crate::constraints::{Id, Op, Range, Set};
use crate::model::{Type, Value};

/// One size that grows, with what grows along with it.
pub struct Growth<'a> {
    space: &'a InputSpace<'a>,
    grown: Id,
    /// The sizes that have the same bounds, and so take the same value.
    twins: Vec<Id>,
    /// The numbers that it bounds, which stay in the middle of their range.
    bounded: Vec<Id>,
    /// The space's bounds, with the pinned values.
    ranges: Vec<Range>,
}

struct Typical<'a> {
    growth: &'a Growth<'a>,
    rng: Rng,
    /// How many times every other length is halved, when at its greatest no input can be drawn.
    halvings: u32,
}

impl Chooser for Typical<'_> {
    fn number(&mut self, id: Id, set: &Set, range: Range, tries: u32) -> Option<i128> {
        let last = set.count(range).checked_sub(1)?;
        Some(set.nth(
            range,
            match tries {
                0 if self.growth.space.is_size[id] => last.min(MOST_ITEMS.into()) >> self.halvings,
                0 if self.growth.bounded.contains(&id) => last / 2,
                _ => self.rng.up_to(last),
            },
        ))
    }

    fn index(&mut self, count: usize) -> usize {
        self.rng.below(count as u64) as usize
    }

    fn has_node(&mut self, _: usize, _: usize) -> bool {
        self.rng.below(4) > 0
    }
}

impl<'a> Growth<'a> {
    pub fn new(space: &'a InputSpace<'a>, name: &str, pins: &[(String, i128)]) -> Result<Self> {
        let (shape, grown, mut ranges) = (space.shape(), find(space, name)?, space.bounds.clone());
        for (name, value) in pins {
            let id = find(space, name)?;
            let Range { low, high } = ranges[id];
            ranges[id] = space.rules[id].set.hull(ranges[id].meet(Range::point(*value)));
            if ranges[id].is_empty() || space.narrow(&mut ranges, 8, false).is_err() {
                return Err(Error::new(format!(
                    "the constraints do not allow `--set {name}={value}`"
                ))
                .help(format!("it lies from {low} to {high}")));
            }
        }
        if ranges[grown].is_point() {
            return Err(Error::new(format!(
                "`{name}` cannot grow: it is always {}",
                ranges[grown].low
            ))
            .help("grow another size, or leave out --grow"));
        }
        let is_linked = |id: Id| {
            space.links.iter().any(|link| {
                link.nodes.contains(&id)
                    && link
                        .nodes
                        .iter()
                        .any(|&other| other != id && (other == grown || space.is_size[other]))
            })
        };
        let open = (0..ranges.len())
            .filter(|&id| id != grown && space.is_drawn(id) && !ranges[id].is_point());
        let twins = open
            .clone()
            .filter(|&id| space.is_size[id] && space.bounds[id] == space.bounds[grown])
            .collect();
        let bounded = open
            .filter(|&id| shape[id].is_global() && !space.is_size[id] && is_linked(id))
            .collect();
        Ok(Self { space, grown, twins, bounded, ranges })
    }

    /// The ranges at one size, if that size is allowed. A twin that cannot have it is left free.
    fn at(&self, size: i128) -> Option<Vec<Range>> {
        let fix = |ranges: &[Range], id: Id| {
            let mut ranges = ranges.to_vec();
            ranges[id] = self.space.rules[id].set.hull(ranges[id].meet(Range::point(size)));
            (!ranges[id].is_empty() && self.space.narrow(&mut ranges, 8, false).is_ok())
                .then_some(ranges)
        };
        let ranges = fix(&self.ranges, self.grown)?;
        Some(self.twins.iter().fold(ranges, |ranges, &twin| fix(&ranges, twin).unwrap_or(ranges)))
    }

    /// The largest size that the constraints allow, which may be more than can be made.
    pub fn largest(&self) -> u64 {
        let high = self.ranges[self.grown].high;
        let is_capped = |&size: &u64| {
            self.twins.iter().any(|&twin| {
                self.at(size.into()).is_none_or(|ranges| ranges[twin].low != size.into())
            })
        };
        u64::try_from(high)
            .ok()
            .filter(|size| !is_capped(size))
            .or_else(|| self.sizes().pop())
            .unwrap_or(0)
    }

    /// The allowed sizes, each about twice the last, up to the largest.
    pub fn sizes(&self) -> Vec<u64> {
        let range = self.ranges[self.grown].meet(Range::new(1, u64::MAX.into()));
        // Under `m * n <= 10^5`, twins grow together only as far as both can.
        let twins_keep_up = |size: i128| {
            let mut ranges = self.ranges.clone();
            [self.grown]
                .iter()
                .chain(&self.twins)
                .for_each(|&id| ranges[id].low = size.max(ranges[id].low));
            self.space.narrow(&mut ranges, 8, false).is_ok()
        };
        let (mut fits, mut top) = (
            range.low,
            range.high.min(if self.space.is_size[self.grown] {
                MOST_ITEMS.into()
            } else {
                range.high
            }),
        );
        while fits < top {
            let middle = top - (top - fits) / 2;
            (fits, top) = if twins_keep_up(middle) { (middle, top) } else { (fits, middle - 1) };
        }
        let ratio = (top as f64 / range.low as f64)
            .powf(1.0 / 9.0)
            .clamp(1.1, 2.0)
            .max((top as f64).powf(1.0 / 24.0));
        let wanted = std::iter::successors(Some(top as f64), |size| Some(size / ratio))
            .take_while(|&size| size.round() >= range.low as f64)
            .take(64);
        let allowed = |size: f64| {
            (0..8)
                .map(|less| (size.round() as i128).min(top) - less)
                .find(|&size| size >= range.low && self.at(size).is_some())
        };
        let mut sizes: Vec<u64> = wanted.filter_map(allowed).map(|size| size as u64).collect();
        sizes.reverse();
        sizes.dedup();
        sizes
    }

    /// Input `number` of one size, with uniformly random values.
    pub fn input(&self, size: u64, number: u64) -> Option<Vec<Value>> {
        let ranges = self.at(size.into())?;
        let mut typical = Typical { growth: self, rng: Rng::new(size, number), halvings: 0 };
        (0..24).find_map(|attempt| {
            typical.halvings = attempt / 2;
            Maker::make(self.space, &ranges, &mut typical)
        })
    }

    /// The sizes and numbers of an input besides the grown one, like `k = 500`.
    pub fn describe(&self, input: &[Value]) -> Vec<String> {
        let shape = self.space.shape();
        let is_same = |id: Id| {
            self.space.links.iter().any(|link| {
                link.relation.op == Op::Equal
                    && link.nodes == [id.min(self.grown), id.max(self.grown)]
            })
        };
        let others = shape.params.iter().zip(input).filter(|&(&id, _)| {
            id != self.grown
                && !is_same(id)
                && (self.space.is_size[id]
                    || self.bounded.contains(&id)
                    || self.ranges[id].is_point())
        });
        others
            .map(|(&id, value)| format!("{} = {}", shape[id].quantity(), shape[id].measure(value)))
            .collect()
    }
}

/// A size or a number by the name that the constraints give it.
fn find(space: &InputSpace, name: &str) -> Result<Id> {
    let shape = space.shape();
    let is_number = |&id: &Id| {
        space.is_drawn(id)
            && (shape[id].item.is_some()
                || shape[id].is_global() && matches!(shape[id].ty, Type::Int(_)))
    };
    let known: Vec<(Id, String)> =
        (0..shape.nodes.len()).filter(is_number).map(|id| (id, shape[id].quantity())).collect();
    let wanted: String = name.split_whitespace().collect();
    let is_it = |(id, quantity): &&(Id, String)| {
        [quantity, &shape[*id].name, &format!("{}.length", shape[*id].name)]
            .iter()
            .any(|own| text::same_name(own, &wanted))
    };
    known.iter().find(is_it).map(|&(id, _)| id).ok_or_else(|| {
        let names: Vec<&str> = known
            .iter()
            .map(|(id, quantity)| if quantity.contains(' ') { &*shape[*id].name } else { quantity })
            .collect();
        Error::new(format!("the constraints have no size or number called `{name}`"))
            .help(text::suggest(name, names))
    })
}
