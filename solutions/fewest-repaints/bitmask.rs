//! Pack each row into 64-bit words, one bit for each black cell. The columns of a square are a mask
//! over those words, so `count_ones` counts 64 of its cells at a time.
//!
//! O((n - k + 1)² k ⌈k / 64⌉) time after packing, and n² / 8 bytes.

use gavel::Solver;

pub struct Bitmask;

impl Solver for Bitmask {
    type Input = (Vec<Vec<char>>, i32);
    type Output = i32;

    fn solve((grid, k): Self::Input) -> i32 {
        let (n, k) = (grid.len(), k as usize);
        let pack = |cells: &[char]| {
            cells.iter().rfold(0, |word, &cell| word << 1 | u64::from(cell == 'B'))
        };
        // Word by word, so that the rows of a square lie side by side.
        let words: Vec<u64> = (0..n)
            .step_by(64)
            .flat_map(|from| grid.iter().map(move |row| pack(&row[from..n.min(from + 64)])))
            .collect();
        let mut fewest = k * k;
        for (top, left) in (0..=n - k).flat_map(|top| (0..=n - k).map(move |left| (top, left))) {
            let mut black = 0;
            for word in left / 64..(left + k).div_ceil(64) {
                let (from, to) = (left.saturating_sub(64 * word), (left + k - 64 * word).min(64));
                let mask = (u64::MAX << from) & (u64::MAX >> (64 - to));
                let rows = &words[word * n + top..][..k];
                black += rows.iter().map(|row| (row & mask).count_ones() as usize).sum::<usize>();
            }
            fewest = fewest.min(black).min(k * k - black);
        }
        fewest as i32
    }
}
