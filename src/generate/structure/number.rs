//! One number: a scalar's value or a sequence's length. It may depend on other items, as in
//! `start[i] < end[i]`, or on its position, as in `nums[i] <= i`.

use crate::constraints::{Id, InputView, Range};
use crate::generate::builder::InputBuilder;
use crate::generate::chooser::{Chooser, Strategy};
use crate::generate::space::Dependency;

impl<C: Chooser> InputBuilder<'_, C> {
    /// `first_try` counts how often the item that this number is for has been turned down already.
    /// The tries here count on from it, so that the chooser varies its answers ever more.
    #[inline]
    pub(super) fn number(&mut self, id: Id, mut range: Range, first_try: u32) -> Option<i128> {
        let space = self.space;
        // A column, like `edges[i][0]`, must also meet the facts about `edges[i][j]`.
        let any_item = space.shape()[id].parent.and_then(|list| space.shape()[list].item);
        let nodes: &[Id] = match any_item {
            Some(item) if item != id => &[id, item],
            _ => &[id],
        };

        if space.needs_check {
            range = self.planned_end(id).map_or(range, Range::point);
            range = self.narrowed_by_other_items(nodes, range);
        }
        let mut excluded = Vec::new();
        if !space.quotas.is_empty() {
            range = self.narrowed_by_quotas(nodes, range, &mut excluded);
        }

        // A column draws from the smaller of its two sets. The check of the finished input covers the other.
        let mut set = &space.domains[id].set;
        if let [_, item] = *nodes
            && space.domains[item].set.count(range) <= set.count(range)
        {
            set = &space.domains[item].set;
        }
        if set.count(range) == 0 {
            return None;
        }

        // An enumeration measures an input's size by its answers, so it is asked even with no choice.
        let is_forced = range.is_point() && C::STRATEGY != Strategy::Enumerating;
        for tries in first_try..first_try + C::STRATEGY.most_tries() {
            let number =
                if is_forced { range.low } else { self.chooser.number(id, set, range, tries)? };
            if !space.needs_check {
                return Some(number);
            }

            if let Some(number) =
                Self::prime_if_needed(space, nodes[nodes.len() - 1], number, range)
                && !excluded.contains(&number)
                && self.try_number(nodes, number)
            {
                self.spend(nodes, number);
                return Some(number);
            }
        }
        None
    }

    /// The part of `range` that the dependencies of `nodes` leave at the current indices.
    fn narrowed_by_other_items(&mut self, nodes: &[Id], mut range: Range) -> Range {
        let space = self.space;
        for &id in nodes {
            for &at in &space.domains[id].item_dependencies {
                let dependency = &space.dependencies[at];
                self.look_up_other_params(id, dependency);
                self.ranges_here[id] = range;
                range = dependency.relation.narrowed(id, &self.ranges_here, &self.indices);
            }
        }
        range
    }

    /// Notes what the items that a dependency names in other parameters are at the current indices.
    fn look_up_other_params(&mut self, id: Id, dependency: &Dependency) {
        let shape = self.space.shape();
        let finished = InputView { shape, input: &self.input };
        for &other in &dependency.nodes {
            let node = &shape[other];
            if node.is_global() || node.param == shape[id].param {
                continue;
            }

            let is_built_later = node.param > shape[id].param;
            self.ranges_here[other] = match finished.at(other, &self.indices) {
                Some(value) => Range::point(node.measure(value)),
                None if is_built_later => self.ranges[other],
                // An earlier sequence that ends before this position sets no limit.
                None => Range::ALL,
            };
        }
    }

    /// Gives `nodes` this number at the current indices. Says whether their dependencies can hold.
    fn try_number(&mut self, nodes: &[Id], number: i128) -> bool {
        for &id in nodes {
            self.ranges_here[id] = Range::point(number);
        }

        let space = self.space;
        let may_hold = |&at: &usize| {
            space.dependencies[at].relation.may_hold(&self.ranges_here, &self.indices)
        };
        nodes.iter().all(|&id| space.domains[id].item_dependencies.iter().all(may_hold))
    }
}
