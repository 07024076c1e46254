//! Grids that are the same when their rows and columns are swapped.

use crate::constraints::Id;
use crate::generate::builder::InputBuilder;
use crate::generate::chooser::{Chooser, Strategy};
use crate::model::Value;

impl<C: Chooser> InputBuilder<'_, C> {
    pub(super) fn symmetric_grid(&mut self, id: Id, length: usize) -> Option<Vec<Value>> {
        let rows = self.items(id, length, None)?;
        // Mirroring would give one grid for many choices. The check of the input picks them out.
        if C::STRATEGY == Strategy::Enumerating {
            return Some(rows);
        }

        let cells: Vec<Vec<Value>> = rows.iter().map(cells_of).collect();
        if cells.iter().any(|row| row.len() != length) {
            return None;
        }

        let mirrored = |(at, row): (usize, &Value)| {
            let cell = |column: usize| cells[at.min(column)][at.max(column)].clone();
            let cells: Vec<Value> = (0..length).map(cell).collect();
            if matches!(row, Value::Str(_)) { Value::string(&cells) } else { Value::List(cells) }
        };
        Some(rows.iter().enumerate().map(mirrored).collect())
    }
}

fn cells_of(row: &Value) -> Vec<Value> {
    match row {
        Value::Str(text) => text.chars().map(Value::Char).collect(),
        _ => row.items().to_vec(),
    }
}
