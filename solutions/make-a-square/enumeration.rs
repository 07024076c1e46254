//! A square is at most one repaint from a single colour unless it is split two and two. So count
//! the black cells in each of the four squares.
//!
//! Sixteen reads, and no extra memory.

use gavel::Solver;

pub struct Enumeration;

impl Solver for Enumeration {
    type Input = Vec<Vec<char>>;
    type Output = bool;

    fn solve(grid: Self::Input) -> bool {
        const CORNERS: [(usize, usize); 4] = [(0, 0), (0, 1), (1, 0), (1, 1)];
        CORNERS.iter().any(|(top, left)| {
            let black =
                CORNERS.iter().filter(|(row, column)| grid[top + row][left + column] == 'B');
            black.count() != 2
        })
    }
}
