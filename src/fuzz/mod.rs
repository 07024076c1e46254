//! Feeds each parser mutations of good input, and checks what must hold for any input at all.
//! `GAVEL_FUZZ_ROUNDS` makes a longer run.

mod formats;
mod functions;
mod imports;
mod nodes;

use crate::base::Located;
use crate::base::error::Place;
use crate::base::rng::Rng;

const PIECES: [&str; 38] = [
    "$",
    "_",
    "#",
    "|",
    "...",
    "\\frac{",
    "\\left(",
    "\n\n",
    "[",
    "]",
    "(",
    ")",
    "{",
    "}",
    "<",
    ">",
    "\"",
    "'",
    "\\",
    ",",
    "\n",
    "\r\n",
    " ",
    "-",
    "^",
    "*",
    "/",
    "%",
    "0",
    "é",
    "“",
    "\u{200b}",
    "99999999999999999999999999999999999999999",
    "null",
    "[i]",
    ".length",
    "\\u",
    "\0",
];

fn fuzz(seeds: &[&[u8]], check: impl Fn(&[u8])) {
    let rounds = std::env::var("GAVEL_FUZZ_ROUNDS").map_or(2000, |rounds| rounds.parse().unwrap());
    for round in 0..rounds {
        let mut rng = Rng::new(0, round);
        let mut below = |bound: usize| rng.below(bound as u64) as usize;
        let mut bytes = seeds[below(seeds.len())].to_vec();
        for _ in 0..below(5) {
            let (at, other) = (below(bytes.len() + 1), seeds[below(seeds.len())]);
            let (end, from) = ((at + below(2) * below(9)).min(bytes.len()), below(other.len()));
            let piece = match below(4) {
                0 => vec![below(256) as u8],
                1 => other[from..(from + below(30)).min(other.len())].to_vec(),
                _ => PIECES[below(PIECES.len())]
                    .repeat([0, 1, 1, 1, 1, 1, 2, 300][below(8)])
                    .into_bytes(),
            };
            bytes.splice(at..end, piece);
        }
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(&bytes)));
        assert!(outcome.is_ok(), "round {round}: {:?}", String::from_utf8_lossy(&bytes));
    }
}

fn fuzz_text(seeds: &[&str], check: impl Fn(&str)) {
    fuzz(&seeds.iter().map(|seed| seed.as_bytes()).collect::<Vec<_>>(), |bytes| {
        check(&String::from_utf8_lossy(bytes))
    });
}

fn locate(line: &str) -> Located {
    Located { text: line.to_owned(), place: Place::new("", "", 0..0) }
}
