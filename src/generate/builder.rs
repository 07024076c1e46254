//! Builds one input, or one of its test cases, leaving each open choice to a [`Chooser`].
//!
//! This file has the steps that are taken once for each. The values are built in `structure/`.

use std::collections::{HashMap, HashSet};

use super::chooser::{Chooser, Strategy};
use super::space::{InputSpace, MOST_ITEMS};
use super::structure::EarlierArguments;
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
    /// The lengths of those sequences.
    pub lengths: Vec<usize>,
    /// Like `ranges`, but one number for each node that has been drawn at these indices.
    pub ranges_here: Vec<Range>,
    /// For each node whose values are unique, those that are taken.
    pub taken: Vec<HashSet<Taken>>,
    /// For a unique node that uses up most of its values, the ranks of those that are left.
    pub unused_ranks: HashMap<Id, Vec<u128>>,
    /// For each group of distinct rows, how many rows have begun in each way.
    pub row_beginnings: Vec<HashMap<Vec<u8>, u128>>,
    /// For each quota, the total so far.
    pub spent: Vec<i128>,
    /// Parameters that were built ahead of their turn, each with its node.
    pub built_ahead: Vec<(Id, Value)>,
    /// The columns that are the ends of edges, and their values in each row that is still to be built.
    pub planned_edges: Option<([Id; 2], Vec<[i128; 2]>)>,
    pub arguments: EarlierArguments,
}

/// What a test case takes over from those before it.
pub(super) struct Earlier<'a> {
    /// The values of the first parameters.
    pub shared: &'a [Value],
    pub items_left: u64,
}

impl Earlier<'_> {
    pub const NOTHING: Self = Self { shared: &[], items_left: MOST_ITEMS };
}

impl<'a, C: Chooser> InputBuilder<'a, C> {
    /// A whole input. `ranges` are the space's bounds, or narrower. `None` if the choices led to no
    /// legal input.
    pub fn build(
        space: &'a InputSpace<'a>,
        ranges: &[Range],
        chooser: &'a mut C,
    ) -> Option<Vec<Value>> {
        match space.shape().test_cases {
            Some(test_cases) => super::test_cases::build(space, test_cases, ranges, chooser),
            None => Some(Self::build_case(space, ranges, chooser, Earlier::NOTHING)?.input),
        }
    }

    /// One test case, or an input that has none. It is the `input` of the builder that is returned.
    pub fn build_case(
        space: &'a InputSpace<'a>,
        ranges: &[Range],
        chooser: &'a mut C,
        earlier: Earlier,
    ) -> Option<Self> {
        let mut ranges = ranges.to_vec();
        for &id in &space.globals {
            Self::draw_global(space, id, &mut ranges, chooser)?;
        }
        // One test case does not tell how large the input is.
        if space.shape().test_cases.is_none() && !chooser.accepts(&ranges) {
            return None;
        }

        let mut builder = Self::new(space, ranges, chooser, &earlier);
        for (position, &param) in space.shape().params.iter().enumerate() {
            if position >= earlier.shared.len() {
                builder.chooser.move_to(position);
                let value = builder.param(param)?;
                builder.input.push(value);
                builder.offer_items_of(param);
            }
        }
        builder.arrange();

        if C::STRATEGY == Strategy::Enumerating && builder.is_duplicate() {
            return None;
        }
        if space.needs_check && !space.constraints.allows_case(&builder.input) {
            return None;
        }
        Some(builder)
    }

    fn new(
        space: &'a InputSpace<'a>,
        ranges: Vec<Range>,
        chooser: &'a mut C,
        earlier: &Earlier,
    ) -> Self {
        let mut builder = Self {
            space,
            chooser,
            ranges,
            input: Vec::with_capacity(space.shape().params.len()),
            items_left: earlier.items_left,
            indices: Vec::new(),
            lengths: Vec::new(),
            ranges_here: Vec::new(),
            taken: Vec::new(),
            unused_ranks: HashMap::new(),
            row_beginnings: vec![HashMap::new(); space.distinct_rows.len()],
            spent: vec![0; space.quotas.len()],
            built_ahead: Vec::new(),
            planned_edges: None,
            arguments: EarlierArguments::default(),
        };
        builder.input.extend_from_slice(earlier.shared);

        if space.needs_check {
            builder.ranges_here = builder.ranges.clone();
            builder.taken = vec![HashSet::new(); builder.ranges.len()];
        }
        builder
    }

    fn param(&mut self, id: Id) -> Option<Value> {
        self.draw_graph_in(id)?;

        match self.built_ahead.iter().position(|&(own, _)| own == id) {
            Some(at) => Some(self.built_ahead.swap_remove(at).1),
            None => self.value(id, self.ranges[id], 0),
        }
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
            let Some(number) = Self::prime_if_needed(space, id, number, before[id]) else {
                continue;
            };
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

/// A value that may not be drawn again. A number needs no allocation, which keeps a long list quick.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Taken {
    Number(i128),
    Encoded(Vec<u8>),
}
