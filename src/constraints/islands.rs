//! The islands of a grid: its cells of 1, joined along their sides.

use crate::model::Value;

pub fn is_land(cell: &Value) -> bool {
    matches!(cell, Value::Int(1) | Value::Char('1') | Value::Bool(true))
}

/// The row and the column of each island's cells.
pub fn islands(rows: &[Value]) -> Vec<Vec<(usize, usize)>> {
    let mut is_unseen: Vec<Vec<bool>> =
        rows.iter().map(|row| row.cells().iter().map(is_land).collect()).collect();

    let mut found = Vec::new();
    for row in 0..is_unseen.len() {
        for column in 0..is_unseen[row].len() {
            if is_unseen[row][column] {
                found.push(explore(&mut is_unseen, (row, column)));
            }
        }
    }
    found
}

fn explore(is_unseen: &mut [Vec<bool>], start: (usize, usize)) -> Vec<(usize, usize)> {
    let mut island = Vec::new();
    let mut waiting = vec![start];
    while let Some((row, column)) = waiting.pop() {
        let cell = is_unseen.get_mut(row).and_then(|cells| cells.get_mut(column));
        if cell.is_some_and(std::mem::take) {
            island.push((row, column));
            waiting.extend([(row + 1, column), (row.wrapping_sub(1), column)]);
            waiting.extend([(row, column + 1), (row, column.wrapping_sub(1))]);
        }
    }
    island
}
