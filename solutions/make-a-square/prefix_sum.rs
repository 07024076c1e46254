//! Let `black[r][c]` count the black cells above row `r` and left of column `c`. Four entries then
//! give the count of any square, by inclusion and exclusion; any count but two will do.
//!
//! Nine steps to fill a 4×4 table, then constant time for each square.

use gavel::Solver;

pub struct PrefixSum;

impl Solver for PrefixSum {
    type Input = Vec<Vec<char>>;
    type Output = bool;

    fn solve(grid: Self::Input) -> bool {
        let mut black = [[0; 4]; 4];
        for r in 0..3 {
            for c in 0..3 {
                let cell = i32::from(grid[r][c] == 'B');
                black[r + 1][c + 1] = cell + black[r][c + 1] + black[r + 1][c] - black[r][c];
            }
        }
        let square = |r: usize, c: usize| {
            black[r + 2][c + 2] - black[r][c + 2] - black[r + 2][c] + black[r][c]
        };
        (0..2).any(|r| (0..2).any(|c| square(r, c) != 2))
    }
}
