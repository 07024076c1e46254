//! Symmetric and sorted grids, islands, and rows that follow on from each other.

use super::lists::make_strict;
use super::set_cells;
use crate::constraints::islands::{is_land, islands};
use crate::constraints::property::{Property, row_sum};
use crate::constraints::{Fact, Id, Op, Range};
use crate::generate::builder::InputBuilder;
use crate::generate::chooser::{Chooser, Strategy};
use crate::generate::space::Structure;
use crate::model::Value;

fn cells_of(rows: &[Value]) -> Vec<Vec<Value>> {
    rows.iter().map(|row| row.cells().into_owned()).collect()
}

fn set_rows(rows: &mut [Value], cells: Vec<Vec<Value>>) {
    rows.iter_mut().zip(cells).for_each(|(row, cells)| set_cells(row, cells));
}

/// Copies the upper half of a square grid into the lower.
pub fn mirror(rows: &mut [Value]) {
    let cells = cells_of(rows);
    let side = cells.len();
    if cells.iter().all(|row| row.len() == side) {
        let row = |i: usize| (0..side).map(|j| cells[i.min(j)][i.max(j)].clone()).collect();
        set_rows(rows, (0..side).map(row).collect());
    }
}

impl<C: Chooser> InputBuilder<'_, C> {
    /// Rows that are sorted stay so.
    pub(super) fn sort_columns(rows: &mut [Value], op: Op) {
        let mut cells = cells_of(rows);
        for column in 0..cells.iter().map(Vec::len).min().unwrap_or(0) {
            let mut values: Vec<Value> = cells.iter().map(|row| row[column].clone()).collect();
            Self::sort(&mut values, op);
            cells.iter_mut().zip(values).for_each(|(row, value)| row[column] = value);
        }
        set_rows(rows, cells);
    }

    pub(super) fn sort_cells(&self, id: Id, rows: &mut [Value]) {
        let mut cells = cells_of(rows);
        let mut values = cells.concat();
        Self::sort(&mut values, Op::AtMost);
        make_strict(&mut values, self.ranges[self.space.shape().leaf(id)]);

        cells.iter_mut().flatten().zip(values).for_each(|(cell, value)| *cell = value);
        set_rows(rows, cells);
    }

    pub(super) fn part_neighbours(&self, id: Id, rows: &mut [Value]) {
        let mut cells = cells_of(rows);
        for row in 0..cells.len() {
            for column in 0..cells[row].len() {
                let left = cells[row].get(column.wrapping_sub(1));
                let above = cells.get(row.wrapping_sub(1)).and_then(|above| above.get(column));
                let is_taken = |value: &Value| [left, above].contains(&Some(value));
                if is_taken(&cells[row][column])
                    && let Some(other) = self.value_besides(id, is_taken)
                {
                    cells[row][column] = other;
                }
            }
        }
        set_rows(rows, cells);
    }

    /// Moves each row's sum to the nearest to the first row's that all of them can reach.
    pub(super) fn level_sums(&self, id: Id, rows: &mut [Value]) {
        let range = self.ranges[self.space.shape().leaf(id)];
        let reach = |row: &Value| range.times(Range::point(row.items().len() as i128));
        let common = rows.iter().map(reach).fold(Range::ALL, Range::meet);
        let wanted = rows.first().map_or(0, row_sum).min(common.high).max(common.low);

        for row in rows {
            let mut more = wanted.saturating_sub(row_sum(row));
            let Value::List(cells) = row else { continue };
            for cell in cells.iter_mut().rev() {
                let Value::Int(old) = *cell else { continue };
                let new = old.saturating_add(more).min(range.high).max(range.low);
                (*cell, more) = (Value::Int(new), more - (new - old));
            }
        }
    }

    /// Floods all but the largest islands. Where there are too few, it raises one in a corner.
    pub(super) fn set_islands(&self, id: Id, rows: &mut [Value], count: usize) {
        let land = self.value_besides(id, |value| !is_land(value));
        let Some((land, water)) = land.zip(self.value_besides(id, is_land)) else { return };
        let mut cells = cells_of(rows);

        let mut found = islands(rows);
        found.sort_by_key(|island| std::cmp::Reverse(island.len()));
        for &(row, column) in found.iter().skip(count).flatten() {
            cells[row][column] = water.clone();
        }

        if found.len() < count {
            for (row, column, value) in [(0, 0, &land), (0, 1, &water), (1, 0, &water)] {
                if let Some(cell) = cells.get_mut(row).and_then(|row| row.get_mut(column)) {
                    *cell = value.clone();
                }
            }
        }
        set_rows(rows, cells);
    }

    pub(super) fn part_intervals(&mut self, id: Id, rows: &mut [Value]) {
        self.chain_rows(id, rows, [1, 0], Op::Less);

        // A list that must be sorted has that as a fact of its own.
        let has_order =
            |fact: &Fact| matches!(fact, Fact::Has(own, Property::RowsFollow(..)) if *own == id);
        if C::STRATEGY == Strategy::Drawing
            && matches!(self.space.domains[id].structure, Structure::List)
            && !self.space.arrangements.iter().any(has_order)
        {
            self.shuffle(rows);
        }
    }

    /// Sorts the rows by one column. With two, as in `end_i < start_(i+1)`, it sorts the cells of both
    /// and deals them out again.
    pub(super) fn chain_rows(
        &mut self,
        id: Id,
        rows: &mut [Value],
        [earlier, later]: [usize; 2],
        op: Op,
    ) {
        let space = self.space;
        let Some(node) = space.shape()[id].item.and_then(|row| space.item_at(row, later)) else {
            return;
        };
        let mut cells = cells_of(rows);
        if cells.iter().any(|row| row.len() <= earlier.max(later)) {
            return;
        }

        cells.sort_by(|a, b| a[later].order(&b[later]));
        let columns = if earlier == later { vec![later] } else { vec![later, earlier] };
        let mut values: Vec<Value> =
            cells.iter().flat_map(|row| columns.iter().map(|&at| row[at].clone())).collect();
        Self::sort(&mut values, Op::AtMost);
        if matches!(op, Op::Less | Op::Greater) || earlier != later {
            make_strict(&mut values, self.ranges[node]);
        }
        if matches!(op, Op::Greater | Op::AtLeast) {
            cells.reverse();
            values.reverse();
        }

        for (row, values) in cells.iter_mut().zip(values.chunks(columns.len())) {
            columns.iter().zip(values).for_each(|(&at, value)| row[at] = value.clone());
        }
        set_rows(rows, cells);
    }
}
