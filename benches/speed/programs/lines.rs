//! Prints 50 MB: 6,250,000 lines of seven digits.

use std::io::{BufWriter, Write};

fn main() {
    let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    (1_000_000..7_250_000).for_each(|number| writeln!(out, "{number}").unwrap());
}
