//! The choices behind one input, as nested spans.
//!
//! There is a span for each number and each sequence. A sequence's span encloses those of its items,
//! so its length is no number of its own: to delete an item's span is to choose a shorter length.
//! Items may enclose further items of the same sequence, as a tree's nodes do.
//!
//! ```text
//! grid = [[1, 2], [3]], k = 7     grid( grid[i]( 1 2 ) grid[i]( 3 ) ) 7
//! root = [4, 5, 6, null, 7]       root( 4( 5( 7 ) 6 ) )
//! ```

use crate::constraints::Id;

/// The spans lie in one vector, each before those that it encloses, and are known by their
/// positions in it.
#[derive(Clone, Default, PartialEq, Hash)]
pub(super) struct Record {
    spans: Vec<Span>,
}

#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) struct Span {
    pub node: Id,
    pub is_sequence: bool,
    /// The number that was chosen. It is 0 for a sequence.
    pub number: i128,
    /// For an item within another item, which of that one's children it is.
    pub branch: u8,
    /// The position after the last span that it encloses.
    end: usize,
}

impl std::ops::Index<usize> for Record {
    type Output = Span;

    fn index(&self, span: usize) -> &Span {
        &self.spans[span]
    }
}

/// Writing.
impl Record {
    pub fn push_number(&mut self, node: Id, number: i128) {
        self.open_number(node, number, 0);
    }

    /// Adds a span, which will enclose all that is added until it is closed.
    pub fn open_number(&mut self, node: Id, number: i128, branch: u8) -> usize {
        let span = self.spans.len();
        self.spans.push(Span { node, is_sequence: false, number, branch, end: span + 1 });
        span
    }

    pub fn open_sequence(&mut self, node: Id) -> usize {
        let span = self.open_number(node, 0, 0);
        self.spans[span].is_sequence = true;
        span
    }

    pub fn close(&mut self, span: usize) {
        self.spans[span].end = self.spans.len();
    }
}

/// Reading.
impl Record {
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// The positions of the spans that pass a test.
    pub fn positions(&self, test: impl Fn(&Span) -> bool) -> Vec<usize> {
        (0..self.spans.len()).filter(|&span| test(&self.spans[span])).collect()
    }

    /// The positions of the spans that hold a number.
    pub fn numbers(&self) -> Vec<usize> {
        self.positions(|span| !span.is_sequence)
    }

    /// The outermost spans: one for each parameter.
    pub fn params(&self) -> Vec<usize> {
        self.siblings(0, self.spans.len()).collect()
    }

    /// The spans directly within one.
    pub fn children(&self, span: usize) -> impl Iterator<Item = usize> {
        self.siblings(span + 1, self.spans[span].end)
    }

    /// A sequence's items in the order in which they are built, which for nested ones is level order.
    pub fn items(&self, sequence: usize) -> Vec<usize> {
        let mut items: Vec<usize> = self.children(sequence).collect();
        let mut visited = 0;
        while let Some(&item) = items.get(visited) {
            if !self.spans[item].is_sequence {
                items.extend(self.children(item));
            }
            visited += 1;
        }
        items
    }

    fn siblings(&self, first: usize, end: usize) -> impl Iterator<Item = usize> {
        let following = |&span: &usize| self.spans.get(span).map(|span| span.end);
        std::iter::successors(Some(first), following).take_while(move |&span| span < end)
    }
}

/// Editing. The result need not be legal: a replay makes it so, or turns it down.
impl Record {
    pub fn set_number(&mut self, span: usize, number: i128) {
        self.spans[span].number = number;
    }

    /// Deletes some spans, with all that they enclose.
    pub fn delete(&mut self, spans: &[usize]) {
        let mut is_kept = vec![true; self.spans.len()];
        for &span in spans {
            if is_kept[span] {
                is_kept[span..self.spans[span].end].fill(false);
            }
        }
        self.retain(&is_kept);
    }

    /// Lets a span take the place of one that encloses it.
    pub fn hoist(&mut self, inner: usize, outer: usize) {
        self.spans[inner].branch = self.spans[outer].branch;

        let mut is_kept = vec![true; self.spans.len()];
        is_kept[outer..self.spans[outer].end].fill(false);
        is_kept[inner..self.spans[inner].end].fill(true);
        self.retain(&is_kept);
    }

    fn retain(&mut self, is_kept: &[bool]) {
        let mut new_positions = Vec::with_capacity(is_kept.len() + 1);
        let mut kept = 0;
        for (span, &is_kept) in is_kept.iter().enumerate() {
            new_positions.push(kept);
            if is_kept {
                self.spans[kept] = self.spans[span];
                kept += 1;
            }
        }
        new_positions.push(kept);

        self.spans.truncate(kept);
        for span in &mut self.spans {
            span.end = new_positions[span.end];
        }
    }
}
