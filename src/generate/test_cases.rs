//! Builds an input of several test cases, which share the bounds on their sums.

use super::builder::{Earlier, InputBuilder};
use super::chooser::Chooser;
use super::space::{Budget, InputSpace, MOST_ITEMS};
use super::structure::fair_share;
use crate::constraints::{InputView, Range};
use crate::model::Value;
use crate::model::schema::TestCases;

/// The test cases so far, and what they leave for the others.
struct Batch<'a> {
    space: &'a InputSpace<'a>,
    shared: usize,
    /// The ranges that every test case starts from.
    ranges: Vec<Range>,
    cases: Vec<Vec<Value>>,
    /// For each budget, how much of it is left.
    budgets_left: Vec<i128>,
    items_left: u64,
}

/// The arguments are as for [`InputBuilder::build`].
pub(super) fn build<C: Chooser>(
    space: &InputSpace,
    test_cases: TestCases,
    ranges: &[Range],
    chooser: &mut C,
) -> Option<Vec<Value>> {
    let id = space.test_case_count()?;
    let possible = ranges[id].meet(Range::new(1, MOST_ITEMS.into()));
    let count = chooser.test_case_count(id, &space.domains[id].set, possible)?;
    let mut ranges = ranges.to_vec();
    space.pin(&mut ranges, id, count).ok()?;

    let mut batch = Batch {
        space,
        shared: test_cases.shared,
        ranges,
        cases: Vec::new(),
        budgets_left: space.budgets.iter().map(|budget| budget.limit).collect(),
        items_left: MOST_ITEMS,
    };
    for later in (0..count).rev() {
        (0..C::STRATEGY.most_tries()).find_map(|tries| {
            chooser.begin_test_case(tries);
            batch.add_case(later, tries, chooser)
        })?;
    }

    let input = test_cases.join(batch.cases);
    space.constraints.allows_sums_over_cases(&input).then_some(input)
}

impl Batch<'_> {
    /// Adds a test case that leaves enough for so many `later` ones.
    fn add_case(&mut self, later: i128, tries: u32, chooser: &mut impl Chooser) -> Option<()> {
        let space = self.space;
        let mut ranges = self.ranges.clone();
        let is_fair = tries == 0 && chooser.shares_fairly();
        for (&Budget { least, allowance, .. }, &left) in
            space.budgets.iter().zip(&self.budgets_left)
        {
            ranges[allowance].high = match is_fair {
                true => fair_share(left, least, later + 1),
                false => left - least * later,
            };
        }
        space.narrow(&mut ranges).ok()?;

        let shared = self.cases.first().map_or(&[][..], |first| &first[..self.shared]);
        let earlier = Earlier { shared, items_left: self.items_left };
        let built = InputBuilder::build_case(space, &ranges, chooser, earlier)?;

        if self.cases.is_empty() {
            for &param in &space.shape().params[..self.shared] {
                self.ranges[param] = built.ranges[param];
            }
        }
        self.items_left = built.items_left;
        self.spend(&built.input);
        self.cases.push(built.input);
        Some(())
    }

    fn spend(&mut self, case: &[Value]) {
        let view = InputView { shape: self.space.shape(), input: case };
        for (budget, left) in self.space.budgets.iter().zip(&mut self.budgets_left) {
            *left = left.saturating_sub(view.sum(&budget.term, &mut view.globals()));
        }
    }
}
