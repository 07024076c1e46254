//! Builds an input from a record, which may have been edited.

use super::builder::{Earlier, InputBuilder};
use super::chooser::{ChildSlot, Chooser, Strategy};
use super::record::Record;
use super::space::InputSpace;
use crate::constraints::{Id, Range, Set};
use crate::model::Value;

impl InputSpace<'_> {
    /// The input or test case with the record's lengths, and with the allowed numbers that are nearest to the
    /// record's. `None` if those do not make a legal input.
    pub(super) fn replay(&self, mut record: Record) -> Option<Vec<Value>> {
        self.match_counts_to_rows(&mut record);
        let record = &record;

        let ranges = self.ranges_for_lengths(record)?;
        let mut chooser =
            ReplayChooser { space: self, record, open: vec![record.params()], current: None };
        Some(InputBuilder::build_case(self, &ranges, &mut chooser, Earlier::NOTHING)?.input)
    }

    /// Lets a number like the `K_i` of `K_i A_{i,1} ... A_{i,K_i}` follow its row.
    fn match_counts_to_rows(&self, record: &mut Record) {
        let mut ranges = self.bounds.clone();
        for equation in self.equations() {
            let Some((count, row)) = self.count_and_row(equation) else { continue };
            let counts = record.positions(|span| span.node == count);
            let rows = record.positions(|span| span.node == row);

            for (count_span, row_span) in counts.into_iter().zip(rows) {
                ranges[row] = Range::point(record.items(row_span).len() as i128);
                let wanted = equation.relation.narrowed(count, &ranges, &[]);
                if wanted.is_point() {
                    record.set_number(count_span, wanted.low);
                }
            }
        }
    }

    /// Pins the lengths before anything is drawn, so that a number like the `n` of `n == a.length`
    /// follows its list, and not the list its number. Rows are pinned if they have one length.
    fn ranges_for_lengths(&self, record: &Record) -> Option<Vec<Range>> {
        let mut lengths: Vec<Option<Range>> = vec![None; self.bounds.len()];
        for sequence in record.positions(|span| span.is_sequence) {
            let length = record.items(sequence).len() as i128;
            let seen = lengths[record[sequence].node].get_or_insert(Range::point(length));
            *seen = Range::new(seen.low.min(length), seen.high.max(length));
        }

        let mut ranges = self.bounds.clone();
        for (id, lengths) in lengths.into_iter().enumerate() {
            if let Some(lengths) = lengths
                && lengths.is_point()
            {
                self.pin(&mut ranges, id, lengths.low).ok()?;
            }
        }
        Some(ranges)
    }
}

struct ReplayChooser<'a> {
    space: &'a InputSpace<'a>,
    record: &'a Record,
    /// The spans of the parameters, and then of the items of each sequence that is being built.
    open: Vec<Vec<usize>>,
    /// The span of the value that is being built, if the record has one.
    current: Option<usize>,
}

impl ReplayChooser<'_> {
    /// The span at a position in the innermost open sequence.
    fn item(&self, position: usize) -> Option<usize> {
        self.open.last()?.get(position).copied()
    }
}

impl Chooser for ReplayChooser<'_> {
    const STRATEGY: Strategy = Strategy::Replaying;

    fn number(&mut self, id: Id, set: &Set, range: Range, _: u32) -> Option<i128> {
        // Globals are drawn ahead of their turn. One that is only a name has no span.
        let node = &self.space.shape()[id];
        let span =
            if node.is_global() { node.param.map(|at| self.open[0][at]) } else { self.current };

        let wanted = match span {
            Some(span) if self.record[span].is_sequence => self.record.items(span).len() as i128,
            Some(span) => self.record[span].number,
            None => self.space.simplest(id),
        };
        set.nearest(range, wanted)
    }

    fn index(&mut self, count: usize) -> usize {
        let wanted = self.current.map_or(0, |span| self.record[span].number);
        wanted.clamp(0, count as i128 - 1) as usize
    }

    fn has_child(&mut self, slot: ChildSlot) -> bool {
        let Some(parent) = self.item(slot.parent) else { return false };
        self.record.children(parent).any(|child| self.record[child].branch == slot.branch)
    }

    fn move_to(&mut self, position: usize) {
        self.current = self.item(position);
    }

    fn open_sequence(&mut self) {
        let items = self.current.map(|sequence| self.record.items(sequence));
        self.open.push(items.unwrap_or_default());
    }

    fn close_sequence(&mut self) {
        self.open.pop();
    }
}
