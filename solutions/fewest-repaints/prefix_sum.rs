//! Let `black[r][c]` count the black cells above row `r` and left of column `c`. Four entries then
//! give the count of any square, by inclusion and exclusion, whatever k is.
//!
//! O(n²) time and memory.

use gavel::Solver;

pub struct PrefixSum;

impl Solver for PrefixSum {
    type Input = (Vec<Vec<char>>, i32);
    type Output = i32;

    fn solve((grid, k): Self::Input) -> i32 {
        let (n, area, k) = (grid.len(), k * k, k as usize);
        let mut black = vec![vec![0; n + 1]; n + 1];
        for (r, row) in grid.iter().enumerate() {
            let mut in_row = 0;
            for (c, &cell) in row.iter().enumerate() {
                in_row += i32::from(cell == 'B');
                black[r + 1][c + 1] = black[r][c + 1] + in_row;
            }
        }
        let mut fewest = area;
        for (above, below) in black.iter().zip(&black[k..]) {
            for c in k..=n {
                let count = below[c] - below[c - k] - above[c] + above[c - k];
                fewest = fewest.min(count).min(area - count);
            }
        }
        fewest
    }
}
