//! A square with `b` black cells takes `b` repaints to turn white, or `k² - b` to turn black. So
//! count the black cells of every square, and keep the best.
//!
//! O((n - k + 1)² k²) time, which is O(n⁴) when k is about n / 2. No extra memory.

use gavel::Solver;

pub struct Enumeration;

impl Solver for Enumeration {
    type Input = (Vec<Vec<char>>, i32);
    type Output = i32;

    fn solve((grid, k): Self::Input) -> i32 {
        let (n, k) = (grid.len(), k as usize);
        let mut fewest = k * k;
        for rows in grid.windows(k) {
            for left in 0..=n - k {
                let cells = rows.iter().flat_map(|row| &row[left..left + k]);
                let black = cells.filter(|&&cell| cell == 'B').count();
                fewest = fewest.min(black).min(k * k - black);
            }
        }
        fewest as i32
    }
}
