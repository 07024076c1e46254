//! A range's sum is the difference of two prefix sums. O(n + q) time.

use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut numbers = input.split_ascii_whitespace().map(|word| word.parse::<i64>().unwrap());
    let mut next = || numbers.next().unwrap();
    let (n, q) = (next() as usize, next());
    let mut prefix = vec![0; n + 1];
    for at in 0..n {
        prefix[at + 1] = prefix[at] + next();
    }
    let mut out = BufWriter::new(io::stdout().lock());
    for _ in 0..q {
        let (left, right) = (next() as usize, next() as usize);
        writeln!(out, "{}", prefix[right] - prefix[left - 1])?;
    }
    out.flush()
}
