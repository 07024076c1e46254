//! No text makes the readers of blocks and copies panic.

use proptest::prelude::*;
use proptest::{collection, sample};

use crate::base::testing::seeded;
use crate::import::statement::sections::Sections;
use crate::import::statement::stacked;

const PIECES: [&str; 44] = [
    "\n",
    "\n",
    "\n",
    " ",
    " ",
    " \n",
    "\n ",
    "\u{200b}",
    "\u{e020}",
    "𝑁",
    "N",
    "NNN",
    "é",
    "A",
    "A1",
    "Aé",
    "AN",
    "A_1",
    "A_N",
    "A1,1",
    "i",
    "1",
    "230",
    "105",
    "…",
    ":",
    ".",
    ",",
    "≤",
    "<",
    "=",
    "_",
    "{",
    "}",
    "(",
    ")",
    "`",
    "query_1",
    "query_N",
    "1st query",
    "1 x",
    " consists of ",
    "It is guaranteed that ",
    " a permutation ",
];

fn text() -> impl Strategy<Value = String> {
    collection::vec(sample::select(&PIECES[..]), 0..14).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_copy_is_read_or_refused(task in text(), constraints in text(), block in text()) {
        let samples = "\nSample Input 1\n2 \n1 2\n";
        let page = format!(
            "Problem Statement\n{task}\nConstraints\n{constraints}\nInput\n\
             It comes from Standard Input in this format:\nN\nA1 … AN{block}\nOutput{samples}"
        );
        let tidied = stacked::tidy(&page).unwrap_or(page);
        prop_assert!(tidied.ends_with(samples));

        for reading in super::readings(&Sections::find(&tidied), &["2\n1 2\n"]) {
            prop_assert!(reading.constraints.iter().all(|line| !line.contains('\n')));
        }
    }
}
