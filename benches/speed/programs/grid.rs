//! Prints a random 3×3 grid.

use std::hash::{BuildHasher, RandomState};

fn main() {
    let bits = RandomState::new().hash_one(0);
    for row in 0..3 {
        println!(
            "{}",
            (0..3)
                .map(|column| ['B', 'W'][(bits >> (3 * row + column) & 1) as usize])
                .collect::<String>()
        );
    }
}
