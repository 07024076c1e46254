//! Pack the grid into nine bits, one for each black cell. A square is then a mask of four bits, and
//! its black cells are one `count_ones`; any count but two will do.
//!
//! Nine reads, four masks, and no extra memory.

use gavel::Solver;

pub struct Bitmask;

impl Solver for Bitmask {
    type Input = Vec<Vec<char>>;
    type Output = bool;

    fn solve(grid: Self::Input) -> bool {
        const SQUARES: [u16; 4] = [0b110_110_000, 0b011_011_000, 0b000_110_110, 0b000_011_011];
        let black = grid.iter().flatten().fold(0, |bits, &cell| bits << 1 | u16::from(cell == 'B'));
        SQUARES.iter().any(|square| (black & square).count_ones() != 2)
    }
}
