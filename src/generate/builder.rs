//! Builds one input that meets the constraints, leaving each open choice to a [`Chooser`].
//!
//! This file has the steps that are taken once for an input. The values are built in `structure/`.

use std::collections::HashSet;

use super::chooser::{Chooser, Strategy};
use super::space::{InputSpace, MOST_ITEMS};
use crate::constraints::{Id, InputView, Range};
use crate::model::Value;

pub(super) struct InputBuilder<'a, C> {
    pub space: &'a InputSpace<'a>,
    pub chooser: &'a mut C,
    /// Each node's range in this input. For a global it is one number.
    pub ranges: Vec<Range>,
    /// The parameters that are finished.
    pub input: Vec<Value>,
    /// How many more items the input may have.
    pub items_left: u64,

    // The rest is kept only where items depend on each other or on their position.
    /// The position of the item in hand within each sequence around it, outermost first.
    pub indices: Vec<usize>,
    /// Like `ranges`, but one number for each node that has been drawn at these indices.
    pub ranges_here: Vec<Range>,
    /// For each node whose values are unique, the encodings of those that are taken.
    pub taken: Vec<HashSet<Vec<u8>>>,
}

impl<'a, C: Chooser> InputBuilder<'a, C> {
    /// `ranges` are the space's bounds, or narrower. `None` if the choices led to no legal input.
    pub fn build(
        space: &'a InputSpace<'a>,
        ranges: &[Range],
        chooser: &'a mut C,
    ) -> Option<Vec<Value>> {
        let mut ranges = ranges.to_vec();
        for &id in &space.globals {
            Self::draw_global(space, id, &mut ranges, chooser)?;
        }
        if !chooser.accepts(&ranges) {
            return None;
        }

        let params = &space.shape().params;
        let mut builder = Self {
            space,
            chooser,
            ranges,
            input: Vec::with_capacity(params.len()),
            items_left: MOST_ITEMS,
            indices: Vec::new(),
            ranges_here: Vec::new(),
            taken: Vec::new(),
        };
        if space.needs_check {
            builder.ranges_here = builder.ranges.clone();
            builder.taken = vec![HashSet::new(); builder.ranges.len()];
        }

        for (position, &param) in params.iter().enumerate() {
            builder.chooser.move_to(position);
            let value = builder.value(param, builder.ranges[param], 0)?;
            builder.input.push(value);
        }

        if C::STRATEGY == Strategy::Enumerating && builder.is_duplicate() {
            return None;
        }
        if space.needs_check && space.constraints.broken_by(&builder.input).is_some() {
            return None;
        }
        Some(builder.input)
    }

    /// Settles a global's number, and narrows the other ranges to suit.
    fn draw_global(
        space: &InputSpace,
        id: Id,
        ranges: &mut [Range],
        chooser: &mut C,
    ) -> Option<()> {
        if ranges[id].is_point() {
            return Some(());
        }

        let before = ranges.to_vec();
        let set = &space.domains[id].set;
        for tries in 0..C::STRATEGY.most_tries() {
            let Some(number) = chooser.number(id, set, before[id], tries) else { continue };
            ranges[id] = Range::point(number);
            if space.narrow_after_draw(ranges).is_ok() {
                return Some(());
            }
            ranges.copy_from_slice(&before);
        }
        None
    }

    /// Whether other choices lead to this same input. Under `n == grid[i].length`, every `n` gives
    /// `grid = []`. So a name that cannot be read back from the input counts only at its least value.
    fn is_duplicate(&self) -> bool {
        let shape = self.space.shape();
        let has_empty_sequence = || self.ranges.iter().any(|range| range.high == 0);
        let can_be_read_back =
            |name: Id| InputView { shape, input: &self.input }.globals()[name].is_point();

        shape.names.iter().any(|&name| {
            let is_least = self.ranges[name].low == self.space.bounds[name].low;
            !is_least && has_empty_sequence() && !can_be_read_back(name)
        })
    }
}
