//! The inputs that some constraints allow, in the form in which they are drawn.
//!
//! The constraints see an input as *nodes*, which have nothing to do with a tree's. A node stands for
//! one number: the length of a sequence, or else the value. All of them together are the *shape*.
//!
//! | Node | Is |
//! | --- | --- |
//! | `edges` | a parameter, and *global*: an input has exactly one of it |
//! | `edges[i]`, `edges[i][j]` | *items*: each stands for all the items of its sequence |
//! | `edges[i][0]` | a *column*: the item at one position, where that has facts of its own |
//! | `n`, in `n == edges.length` | a *name*: a global that is no parameter, and that an equation defines |
//! | `sum(nums)` | a *derived* number: a global that is worked out from the input, and never drawn |

mod counts;
mod facts;
mod graphs;
mod implied;
mod narrow;
mod totals;

use crate::constraints::{Constraints, Fact, Id, Op, Range, Relation, Set, Shape};
use crate::model::Type;
pub(super) use graphs::GraphPlan;
pub(super) use totals::{Budget, Quota};

/// No input has more items than this, whatever the constraints allow.
pub const MOST_ITEMS: u64 = 4_000_000;

pub struct InputSpace<'a> {
    pub constraints: Constraints<'a>,
    /// For each node, what its values may be.
    pub(super) domains: Vec<Domain>,
    /// For each node, its range over all inputs.
    pub(super) bounds: Vec<Range>,
    /// For each node, whether it counts items: a length, a name, a number that an equation ties to
    /// one of those, or the number of test cases or of vertices.
    pub(super) is_count: Vec<bool>,
    pub(super) dependencies: Vec<Dependency>,
    pub(super) quotas: Vec<Quota>,
    pub(super) budgets: Vec<Budget>,
    pub(super) graphs: Vec<GraphPlan>,
    /// The facts that are met by rearranging what has been drawn.
    pub(super) arrangements: Vec<Fact>,
    /// Groups of parallel lists' items that do not repeat together, in the order of their lists.
    pub(super) distinct_rows: Vec<Vec<Id>>,
    /// The global nodes in the order in which they are drawn: sizes first.
    pub(super) globals: Vec<Id>,
    /// Whether drawing within the ranges is not enough to meet every fact.
    pub(super) needs_check: bool,
}

/// What the values of one node may be, apart from their range.
pub(super) struct Domain {
    pub structure: Structure,
    /// Its number is one of these.
    pub set: Set,
    /// The sequence within which its values differ.
    pub unique_in: Option<Id>,
    /// The dependencies that are looked at for each item, because one range for all the items
    /// cannot express them. They are positions in [`InputSpace::dependencies`].
    pub item_dependencies: Vec<usize>,
    pub is_prime: bool,
}

impl Domain {
    fn of(structure: Structure) -> Self {
        Self {
            structure,
            set: Set::of([Range::ALL]),
            unique_in: None,
            item_dependencies: Vec::new(),
            is_prime: false,
        }
    }
}

/// How a node's values are built. Each has its file in `structure/`.
pub(super) enum Structure {
    /// A number, a character or a boolean.
    Scalar,
    /// A string that is one of these. The shortest come first.
    Word(Vec<String>),
    /// A vector, a string or a linked list.
    List,
    /// A list in which each item stands in this relation to the next.
    Ordered(Op),
    Tree,
    SearchTree,
}

/// A relation that is more than a fixed bound, like `k <= nums.length` or `start[i] < end[i]`.
pub(super) struct Dependency {
    pub relation: Relation,
    pub nodes: Vec<Id>,
    /// The sequences around its nodes. It says nothing of an input in which one of them is empty.
    enclosing: Vec<Id>,
    /// Whether it speaks of an item that only some alternatives of a format have.
    is_guarded: bool,
}

impl InputSpace<'_> {
    pub(super) fn shape(&self) -> &Shape {
        &self.constraints.shape
    }

    pub(super) fn ids(&self) -> std::ops::Range<Id> {
        0..self.bounds.len()
    }

    /// The node that says how many test cases there are.
    pub(super) fn test_case_count(&self) -> Option<Id> {
        self.shape().test_cases.map(|test_cases| self.shape().params[test_cases.count])
    }

    /// Whether the node has items, so that its number is a length.
    pub(super) fn is_sequence(&self, id: Id) -> bool {
        self.shape()[id].item.is_some()
    }

    fn is_word(&self, id: Id) -> bool {
        matches!(self.domains[id].structure, Structure::Word(_))
    }

    pub(super) fn has_floats(&self) -> bool {
        self.shape().nodes.iter().any(|node| node.ty == Type::Float)
    }

    /// The dependencies that are equations.
    pub(super) fn equations(&self) -> impl Iterator<Item = &Dependency> {
        self.dependencies.iter().filter(|dependency| dependency.relation.op == Op::Equal)
    }

    /// Whether a number is drawn for this node in any input.
    pub(super) fn is_drawn(&self, id: Id) -> bool {
        let node = &self.shape()[id];
        let is_undefined = node.is_undefined_name() || node.derived.is_some();
        let is_replaced =
            |list: Id| self.shape()[list].item == Some(id) && self.is_all_columns(list);
        let draws_no_items = |list: Id| self.is_word(list) || self.bounds[list].high == 0;

        !is_undefined
            && !self.is_word(id)
            && !node.parent.is_some_and(is_replaced)
            && !self.shape().ancestors(id).any(draws_no_items)
    }

    /// Whether each position that a list can have is a column, as in `edges[i] = [u, v]`.
    fn is_all_columns(&self, list: Id) -> bool {
        let columns = &self.shape()[list].columns;
        (0..self.bounds[list].high).all(|at| columns.iter().any(|&(own, _)| own as i128 == at))
    }

    /// Whether a list's items stay legal in any order.
    pub(super) fn can_reorder(&self, list: Id) -> bool {
        let node = &self.shape()[list];
        let is_free = |item: Id| {
            self.domains[item].item_dependencies.is_empty()
                && self.shape()[item].guard.is_none()
                && !self.distinct_rows.iter().any(|items| items.contains(&item))
        };
        node.columns.is_empty() && node.item.is_some_and(is_free)
    }

    /// The node of a sequence's item at one position: its column if it has one.
    pub(super) fn item_at(&self, sequence: Id, at: usize) -> Option<Id> {
        let node = &self.shape()[sequence];
        let column = node.columns.iter().find(|&&(position, _)| position == at);
        column.map(|&(_, column)| column).or(node.item)
    }

    /// The number that a node's values are shrunk towards: the nearest to zero, the letter `a`, or the
    /// position of the first word.
    pub(super) fn simplest(&self, id: Id) -> i128 {
        const LETTER_A: i128 = b'a' as i128;
        if self.is_word(id) {
            return 0;
        }

        let set = &self.domains[id].set;
        let is_letter = self.shape()[id].ty == Type::Char && set.contains(LETTER_A);
        set.nearest(self.bounds[id], if is_letter { LETTER_A } else { 0 }).unwrap_or(0)
    }

    /// The number nearest to `number` that the node has in any input.
    pub(super) fn nearest(&self, id: Id, number: i128) -> i128 {
        self.domains[id].set.nearest(self.bounds[id], number).unwrap_or(number)
    }
}
