//! Where the choices behind an input come from.

use super::graph_style::GraphStyle;
use crate::constraints::{Id, Op, Range, Set};

/// The sort of chooser. It tells the builder what to do when choices break a constraint, as by
/// repeating a unique value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strategy {
    /// Give the input up. No two series of choices may lead to one input, so nothing is sorted.
    Enumerating,
    /// Ask again, or rearrange what was chosen.
    Drawing,
    /// Stay as near to the choices as the constraints allow. Asking again would change nothing.
    Replaying,
}

impl Strategy {
    /// How often one choice is asked for before the input is given up.
    pub const fn most_tries(self) -> u32 {
        match self {
            Self::Drawing => 30,
            Self::Enumerating | Self::Replaying => 1,
        }
    }
}

/// A place where a tree may have a tree node.
#[derive(Clone, Copy)]
pub(super) struct ChildSlot {
    /// The position of the parent among the tree's items.
    pub parent: usize,
    /// Which of the parent's children it is, from the left.
    pub branch: u8,
    /// How many slots are still undecided, this one among them.
    pub undecided: usize,
}

/// Answers each question that the constraints leave open while an input is built.
pub(super) trait Chooser {
    const STRATEGY: Strategy;

    /// A value or a length for a node: one of the members of `set` in `range`. `tries` counts the
    /// answers for this same place that have been turned down. `None` gives the input up.
    fn number(&mut self, id: Id, set: &Set, range: Range, tries: u32) -> Option<i128>;

    /// A number below `count`.
    fn index(&mut self, count: usize) -> usize;

    /// Whether a slot holds a tree node, where both are possible.
    fn has_child(&mut self, _slot: ChildSlot) -> bool {
        self.index(2) == 1
    }

    /// An order for a list that need have none.
    fn order(&mut self) -> Option<Op> {
        None
    }

    fn graph_style(&mut self) -> GraphStyle {
        GraphStyle::TYPICAL
    }

    /// Which of a node's `count` words comes next, such as the method of a class's next call.
    fn word(&mut self, _id: Id, count: usize) -> usize {
        self.index(count)
    }

    /// Which of so many `earlier` arguments of a class's calls the next one repeats, if any.
    fn repeat(&mut self, _earlier: usize) -> Option<usize> {
        None
    }

    /// Whether the terms of a bounded sum keep near their fair share, so that the first do not use
    /// all of it up.
    fn shares_fairly(&mut self) -> bool {
        Self::STRATEGY == Strategy::Drawing
    }

    /// How many test cases the input has. The arguments are as for [`Self::number`].
    fn test_case_count(&mut self, id: Id, set: &Set, range: Range) -> Option<i128> {
        self.number(id, set, range, 0)
    }

    /// Hears that a test case is begun, after `tries` at it have led nowhere.
    fn begin_test_case(&mut self, _tries: u32) {}

    /// Whether to go on, once the globals are drawn and have left these ranges.
    fn accepts(&mut self, _ranges: &[Range]) -> bool {
        true
    }

    /// Whether unique items are to follow the order of its [`Self::number`]s, which are then moved
    /// apart. Otherwise they are picked from those that are left, by [`Self::index`].
    fn orders_unique_items(&mut self, _item: Id) -> bool {
        false
    }

    /// Hears how long the sequence is that is about to be opened.
    fn note_length(&mut self, _length: usize) {}

    /// Hears that the questions are about the parameter, or the innermost open sequence's item, at
    /// this position. Only a chooser that follows a record or a pattern needs this and the next two.
    fn move_to(&mut self, _position: usize) {}

    /// Hears that the items of the sequence at the current position come next.
    fn open_sequence(&mut self) {}

    fn close_sequence(&mut self) {}
}
