//! Bounds on a sum, or on how often a value occurs, and what follows from them for the lengths.

use super::{Domain, InputSpace, Structure};
use crate::constraints::{Count, Expr, Id, Op, Operator, Range, Relation, Sum};

/// A bound on a total over all the values of an item, which is kept while they are drawn.
pub struct Quota {
    pub item: Id,
    /// The value whose occurrences are counted. `None` if the values are added up.
    pub counted: Option<i128>,
    pub op: Op,
    pub limit: Expr,
}

/// An upper bound on a sum over all the test cases.
pub struct Budget {
    pub term: Expr,
    pub limit: i128,
    /// The least that one test case can spend.
    pub least: i128,
    /// A name of its own, for what the test case in hand may spend.
    pub allowance: Id,
}

impl InputSpace<'_> {
    pub(super) fn add_sum(&mut self, sum: Sum) {
        let Sum { term, op, limit, is_over_cases } = sum;
        if !is_over_cases {
            return self.add_sum_in_case(term, op, limit);
        }

        // Any other sum over the test cases is left to the check of the whole input.
        let allowed = op.allows(limit.range(&self.bounds, &[]));
        if matches!(op, Op::Less | Op::AtMost) && allowed.high < Range::FAR {
            self.add_budget(term, allowed.high);
        }
    }

    pub(super) fn add_count(&mut self, count: Count) {
        let Count { item, value, op, limit } = count;
        if matches!(op, Op::Equal | Op::AtLeast | Op::Greater)
            && let Some(list) = self.only_list_of(item)
        {
            let op = if op == Op::Equal { Op::AtLeast } else { op };
            self.add_relation(Relation { left: Expr::Node(list), op, right: limit.clone() });
        }
        self.quotas.push(Quota { item, counted: Some(value), op, limit });
    }

    /// Whether `item` is a term of a bounded sum that has more terms as `size` grows.
    pub(in crate::generate) fn is_in_bounded_sum(&self, item: Id, size: Id) -> bool {
        let is_summed = |quota: &Quota| quota.item == item && quota.counted.is_none();
        let is_budgeted = |budget: &Budget| budget.term.nodes().contains(&item);

        self.quotas.iter().any(is_summed)
            || self.test_case_count() == Some(size) && self.budgets.iter().any(is_budgeted)
    }

    fn add_budget(&mut self, term: Expr, limit: i128) {
        let each = term.range(&self.bounds, &[]);
        let Some(test_cases) = self.test_case_count().filter(|_| each.low >= 0) else { return };

        let terms = match self.items_of(&term).first() {
            Some(&item) => self.only_list_of(item).map_or(0, |list| self.bounds[list].low),
            None => 1,
        };
        let least = each.low.saturating_mul(terms);
        if least > 0 {
            self.bounds[test_cases] = self.bounds[test_cases].meet(Range::new(0, limit / least));
        }

        let name = "the sum over the test cases";
        let allowance = self.constraints.shape.new_name(name);
        self.domains.push(Domain::of(Structure::Scalar));
        self.bounds.push(Range::new(0, limit));

        self.add_sum_in_case(term.clone(), Op::AtMost, Expr::Node(allowance));
        self.budgets.push(Budget { term, limit, least, allowance });
    }

    fn add_sum_in_case(&mut self, term: Expr, op: Op, limit: Expr) {
        if self.items_of(&term).is_empty() {
            return self.add_relation(Relation { left: term, op, right: limit });
        }
        self.needs_check = true;

        let each = term.range(&self.bounds, &[]);
        let is_capped = matches!(op, Op::Less | Op::AtMost | Op::Equal);
        if is_capped && each.low >= 0 {
            self.add_relation(Relation {
                left: term.clone(),
                op: Op::AtMost,
                right: limit.clone(),
            });
        }

        let Some(item) = term.as_node() else { return };
        if let Some(list) = self.only_list_of(item) {
            let times = |number: i128| {
                Expr::binary(Operator::Multiply, Expr::Node(list), Expr::Number(number))
            };
            if is_capped && each.low > 0 {
                let left = times(each.low);
                self.add_relation(Relation { left, op: Op::AtMost, right: limit.clone() });
            }
            if matches!(op, Op::Equal | Op::AtLeast | Op::Greater) && each.high < Range::FAR {
                let left = times(each.high);
                self.add_relation(Relation { left, op: Op::AtLeast, right: limit.clone() });
            }
        }
        self.quotas.push(Quota { item, counted: None, op, limit });
    }

    fn items_of(&self, term: &Expr) -> Vec<Id> {
        let mut nodes = term.nodes();
        nodes.retain(|&id| !self.shape()[id].is_global());
        nodes
    }

    /// The list whose length says how many values an item has, if there is one.
    fn only_list_of(&self, item: Id) -> Option<Id> {
        let shape = self.shape();
        let list = shape[item].parent?;
        let is_all = shape[list].is_global() && shape[list].item == Some(item);
        (is_all && shape[item].guard.is_none()).then_some(list)
    }
}
