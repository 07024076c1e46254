//! No text makes the reader panic, and what it gives always fits the sample.

use proptest::prelude::*;
use proptest::{collection, sample};

use super::reading;
use crate::base::testing::seeded;
use crate::import::statement::sections::Sections;
use crate::model::format::{Format, FormatText};

/// Sentences and parts of sentences, set apart by `¦`.
const PIECES: &str = r#"The first line contains an integer $n$ ($1 \le n \le 10^5$).¦The first line of each test case contains
¦The second line contains $n$ integers $a_1, a_2, \ldots, a_n$¦Each of the next $n-1$ lines contains¦Then $n$ lines follow.
¦two integers $u$ and $v$¦a string $s$¦$n$ characters¦the number of test cases¦It is guaranteed that¦the sum of¦is a tree
¦does not exceed¦consisting of¦lowercase¦and¦or¦of length¦distinct¦permutation¦no two¦all¦these three¦exactly one¦digits¦from¦to
¦• $1$ $x$¦either "1 k" or "2 a b"¦1≤ai≤109¦1≤n≤1051≤n≤105¦a1,a2,…,an¦ai,j¦𝑛¦nn¦i-th¦é¦'¦"¦`¦`#`¦«¦$¦$$$¦(¦)¦[¦]¦{¦}¦_¦^¦\¦,¦.¦:¦-¦—¦…¦≤¦=¦|
¦$\frac{n}{¦$\sum_{¦$a[i][¦$x_{i,¦$\in \{¦$(x, y)$¦$1.5 \cdot 10^¦$a_1 + \dots +$¦$p'_é$¦0¦1¦2¦$n$¦$a_i$¦$99999999999999999999$¦
"#;

const SAMPLES: [&str; 5] = ["3\n", "2\n1 2\n", "3\n1 2\n2 3\n", "2\nab\n#.\n", "1\n2\n5 6\n"];

fn text(most: usize) -> impl Strategy<Value = String> {
    let pieces = sample::select(PIECES.split('¦').collect::<Vec<_>>());
    let spaced = (pieces, sample::select(&[" ", " ", " ", ""][..]))
        .prop_map(|(piece, space)| format!("{piece}{space}"));
    collection::vec(spaced, 0..most).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_prose_gives_no_reading_or_one_that_fits(
        task in text(10),
        input in text(25),
        sample in sample::select(&SAMPLES[..]),
        is_copy: bool,
    ) {
        let first = PIECES.split('¦').next().unwrap();
        let statement = format!("{task}\n\nInput\n{first} {input}\n\nOutput\n");
        let statement = if is_copy { statement.replace('$', "") } else { statement };

        if let Some(reading) = reading(&Sections::find(&statement), &[sample]) {
            let format = Format::parse(&FormatText { input: reading.input, blocks: reading.blocks });
            prop_assert!(format.unwrap().tokens(sample).is_ok());
        }
    }
}
