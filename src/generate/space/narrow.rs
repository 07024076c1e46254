//! Works out what the range of one node means for the others: once `nums.length` is 5,
//! `k <= nums.length` leaves `k` at most 5.

use super::{Dependency, InputSpace};
use crate::constraints::{Id, Node, Range};

/// Narrowing stops after so many rounds, because some contradictions, like `a < b` and `b < a`,
/// close a range by only one step in each. Those show when no input can be drawn. The more often
/// it is done, the fewer rounds it gets.
const ROUNDS_FOR_BOUNDS: usize = 12;
const ROUNDS: usize = 8;
const ROUNDS_AFTER_DRAW: usize = 4;

/// Each of these fails with a node that is left with no value.
impl InputSpace<'_> {
    /// Narrows the space's own bounds.
    pub(super) fn narrow_bounds(&mut self) -> Result<(), Id> {
        let mut bounds = self.bounds.clone();
        Narrowing::new(self, &mut bounds, Scope::AllInputs).run(ROUNDS_FOR_BOUNDS)?;
        self.bounds = bounds;

        match self.ids().find(|&id| self.bounds[id].is_empty()) {
            Some(id) => Err(id),
            None => Ok(()),
        }
    }

    /// Narrows `ranges`, which are the bounds with some of them cut down.
    pub(in crate::generate) fn narrow(&self, ranges: &mut [Range]) -> Result<(), Id> {
        self.narrow_some(ranges, ROUNDS)
    }

    /// Like [`Self::narrow`], but quicker and less thorough.
    pub(in crate::generate) fn narrow_after_draw(&self, ranges: &mut [Range]) -> Result<(), Id> {
        self.narrow_some(ranges, ROUNDS_AFTER_DRAW)
    }

    /// Gives a node one number, and narrows the other ranges to suit.
    pub(in crate::generate) fn pin(
        &self,
        ranges: &mut [Range],
        id: Id,
        number: i128,
    ) -> Result<(), Id> {
        ranges[id] = self.domains[id].set.hull(ranges[id].meet(Range::point(number)));
        if ranges[id].is_empty() {
            return Err(id);
        }
        self.narrow(ranges)
    }

    fn narrow_some(&self, ranges: &mut [Range], rounds: usize) -> Result<(), Id> {
        if self.dependencies.is_empty() {
            return Ok(());
        }
        Narrowing::new(self, ranges, Scope::SomeInputs).run(rounds)
    }
}

/// Which inputs the ranges describe.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    /// Any node with no value is a contradiction in the constraints.
    AllInputs,
    /// An item with no value only means that its sequence is empty.
    SomeInputs,
}

struct Narrowing<'a> {
    space: &'a InputSpace<'a>,
    ranges: &'a mut [Range],
    scope: Scope,
    /// Whether this round has changed a range.
    has_changed: bool,
}

impl<'a> Narrowing<'a> {
    fn new(space: &'a InputSpace<'a>, ranges: &'a mut [Range], scope: Scope) -> Self {
        Self { space, ranges, scope, has_changed: false }
    }

    fn run(mut self, rounds: usize) -> Result<(), Id> {
        for _ in 0..rounds {
            self.has_changed = false;
            for dependency in &self.space.dependencies {
                self.apply(dependency)?;
            }
            for (id, node) in self.space.shape().nodes.iter().enumerate() {
                if self.scope == Scope::AllInputs {
                    self.update(id, self.space.domains[id].set.hull(self.ranges[id]))?;
                }
                if let Some(item) = node.item {
                    self.fit_sequence(id, item)?;
                }
            }
            if !self.has_changed {
                break;
            }
        }
        Ok(())
    }

    fn apply(&mut self, dependency: &Dependency) -> Result<(), Id> {
        for &id in &dependency.nodes {
            if self.binds(dependency, id) {
                self.update(id, dependency.relation.narrowed(id, self.ranges, &[]))?;
            }
        }

        if dependency.enclosing.is_empty() && !dependency.relation.may_hold(self.ranges, &[]) {
            return Err(dependency.nodes[0]);
        }
        Ok(())
    }

    /// Whether a dependency holds for every value of this node. `nums[i] < k` says nothing of `k`
    /// while `nums` may be empty.
    fn binds(&self, dependency: &Dependency, id: Id) -> bool {
        let shape = self.space.shape();
        if dependency.nodes.iter().any(|&id| self.ranges[id].is_empty()) {
            return false;
        }
        // A name has no bounds but those of what defines it, even if that is a row's length.
        if self.scope == Scope::AllInputs && shape[id].is_name() {
            return true;
        }
        if dependency.is_guarded && !shape.is_guarded(id) {
            return false;
        }

        let are_parallel =
            |a: &Node, b: &Node| a.count.is_some() && a.count == b.count && a.depth() == b.depth();
        let has_items = |&sequence: &Id| {
            let is_like = |own: Id| own == sequence || are_parallel(&shape[own], &shape[sequence]);
            self.ranges[sequence].low > 0 || shape.ancestors(id).any(is_like)
        };
        dependency.enclosing.iter().all(has_items)
    }

    /// Keeps the columns within the items' range, and the length within what the items can fill.
    fn fit_sequence(&mut self, sequence: Id, item: Id) -> Result<(), Id> {
        let space = self.space;
        for &(_, column) in &space.shape()[sequence].columns {
            self.update(column, self.ranges[column].meet(self.ranges[item]))?;
        }

        // Where the item has no value, another alternative can take its place.
        if space.shape()[item].guard.is_some() {
            return Ok(());
        }

        let domain = &space.domains[item];
        let uses_values_up = domain.unique_in == Some(sequence) && !space.is_sequence(item);
        if uses_values_up || self.ranges[item].is_empty() {
            let values = domain.set.count(self.ranges[item]).min(Range::FAR as u128) as i128;
            self.update(sequence, self.ranges[sequence].meet(Range::new(0, values)))?;
        }
        Ok(())
    }

    // It runs several times for each number that is drawn, and mostly changes nothing.
    #[inline(always)]
    fn update(&mut self, id: Id, range: Range) -> Result<(), Id> {
        if range != self.ranges[id] {
            self.ranges[id] = self.space.domains[id].set.hull(range);
            self.has_changed = true;
        }

        let needs_value = || self.scope == Scope::AllInputs || self.space.shape()[id].is_global();
        if self.ranges[id].is_empty() && needs_value() { Err(id) } else { Ok(()) }
    }
}
