//! Bounds that follow from facts which are no bounds themselves.

use super::InputSpace;
use crate::constraints::derived::Derived;
use crate::constraints::link::{Link, LinkKind};
use crate::constraints::property::{Occurrences, Property};
use crate::constraints::{CallRule, Expr, Fact, Id, Op, Operator, Range, Relation, Set};

impl InputSpace<'_> {
    /// Notes a fact that is met by rearranging, with what it means for the lengths and the items.
    pub(super) fn add_arrangement(&mut self, fact: Fact) {
        match fact {
            Fact::Link(Link { part, kind, whole })
                if !matches!(kind, LinkKind::Stranger | LinkKind::Shared) =>
            {
                self.inherit(part, whole, kind)
            }
            Fact::Has(id, Property::Occurrences(occurrences)) => self.bound_length(id, occurrences),
            Fact::Has(id, Property::Mountain) => {
                // Each slope needs a value of its own for each item.
                let values = self.bounds[self.shape().leaf(id)];
                self.bounds[id] = self.bounds[id].meet(Range::new(
                    0,
                    (values.high - values.low).saturating_mul(2).saturating_add(1),
                ));
            }
            Fact::Has(id, Property::Adjacency(_) | Property::Mutual) => {
                let neighbour = self.shape().leaf(id);
                self.relate(neighbour, Op::AtLeast, Expr::Number(0));
                self.relate(neighbour, Op::Less, Expr::Node(id));
            }
            Fact::Has(id, Property::Parents(parents)) => {
                let last = Expr::binary(
                    Operator::Add,
                    Expr::Node(id),
                    Expr::Number(parents.first_vertex - 1),
                );
                let item = self.shape().leaf(id);
                self.relate(item, Op::AtLeast, Expr::Number(parents.first_vertex - 1));
                self.relate(item, Op::AtMost, last);
            }
            Fact::Has(id, Property::Full) if self.bounds[id].low > 0 => {
                self.restrict(id, &Set::strided(2, 1))
            }
            _ => {}
        }

        // An edge that is added for another fact must get its reverse too.
        let is_last = |fact: &Fact| matches!(fact, Fact::Has(_, Property::Mutual) | Fact::Link(_));
        self.arrangements.push(fact);
        self.arrangements.sort_by_key(is_last);
    }

    fn relate(&mut self, id: Id, op: Op, right: Expr) {
        self.add_relation(Relation { left: Expr::Node(id), op, right });
    }

    /// Gives a part that is made from a whole the bounds and the alphabet of that.
    fn inherit(&mut self, part: Id, whole: Id, kind: LinkKind) {
        if kind != LinkKind::Subsequence {
            self.bounds[part] = self.bounds[part].meet(self.bounds[whole]);
            self.restrict(part, &self.domains[whole].set.clone());
        }
        if let Some((part, whole)) = self.shape()[part].item.zip(self.shape()[whole].item) {
            self.inherit(part, whole, LinkKind::Member);
        }
    }

    fn bound_length(&mut self, list: Id, Occurrences { usual, exceptions, unusual }: Occurrences) {
        let in_exceptions = unusual.low.saturating_mul(exceptions as i128);
        self.relate(list, Op::AtLeast, Expr::Number(in_exceptions));
        if usual.is_point() && unusual.is_point() && usual.low > 1 {
            self.restrict(list, &Set::strided(usual.low, in_exceptions % usual.low));
        }
    }

    /// Where only the calls of each method are bounded, there are as many in all as those add up to.
    pub(super) fn bound_calls(&mut self) {
        let Some(calls) =
            self.shape().calls.filter(|&calls| self.bounds[calls].high > Range::FAR / 2)
        else {
            return;
        };

        let mut unbounded = self.shape().methods.clone();
        let mut most = 0_i128;
        for fact in &self.arrangements {
            if let Fact::Calls(CallRule::AtMost(methods, limit)) = fact {
                unbounded.retain(|method| !methods.contains(method));
                most = most.saturating_add(limit.range(&self.bounds, &[]).high);
            }
        }
        if unbounded.is_empty() {
            self.bounds[calls] = Range::new(0, most);
        }
    }

    /// Bounds each derived number by what it is worked out from.
    pub(super) fn bound_derived_numbers(&mut self) {
        for id in self.ids() {
            let Some(derived) = self.shape()[id].derived.clone() else { continue };
            self.needs_check = true;

            let source = derived.source();
            let (each, count) = (self.bounds[source], self.count_of_values(source));
            let times = |number: i128| {
                Expr::binary(Operator::Multiply, count.clone(), Expr::Number(number))
            };
            let (low, high) = match derived {
                Derived::Sum(_) => (times(each.low.min(0)), times(each.high.max(0))),
                Derived::Largest(_) | Derived::Smallest(_) => {
                    (Expr::Number(each.low), Expr::Number(each.high))
                }
                Derived::Count(..) | Derived::Distinct(_) | Derived::Commonest(_) => {
                    (Expr::Number(0), count)
                }
                Derived::Words(_) => (Expr::Number(0), half_of(source)),
                Derived::Depth(_) => {
                    let full = Expr::binary(Operator::Power, Expr::Number(2), Expr::Node(id));
                    self.relate(source, Op::Less, full);
                    (Expr::Number(0), Expr::Node(source))
                }
                Derived::Cell(..) => {
                    self.inherit(id, self.shape().leaf(source), LinkKind::Member);
                    continue;
                }
                Derived::Numeral(_) => continue,
            };
            self.relate(id, Op::AtLeast, low);
            self.relate(id, Op::AtMost, high);
        }
    }

    /// At most how many values an item has.
    fn count_of_values(&self, item: Id) -> Expr {
        let length = |list: Id| match self.shape()[list].is_global() {
            true => Expr::Node(list),
            false => Expr::Number(self.bounds[list].high),
        };
        let lengths = self.shape().ancestors(item).map(length);
        lengths.reduce(|a, b| Expr::binary(Operator::Multiply, a, b)).unwrap_or(Expr::Number(1))
    }
}

/// The most words that fit in a string.
fn half_of(string: Id) -> Expr {
    let with_last_space = Expr::binary(Operator::Add, Expr::Node(string), Expr::Number(1));
    Expr::binary(Operator::Divide, with_last_space, Expr::Number(2))
}
