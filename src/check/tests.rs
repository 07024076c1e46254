//! The streaming comparisons against plain ones that hold everything in memory.

use proptest::prelude::*;

use super::{matching, text};
use crate::base::Blob;
use crate::base::testing::seeded;
use crate::workspace::{Check, Mode};

fn accepts(mode: Mode, expected: &str, actual: &str) -> bool {
    let blob =
        |text: &str| Blob::from(text.as_bytes().to_vec()).on_disk(&std::env::temp_dir()).unwrap();
    text::compare(&Check { mode, ..Check::default() }, &blob(expected), &blob(actual))
        .unwrap()
        .is_none()
}

fn plain(mode: Mode, text: &str) -> Vec<String> {
    const SPACE: [char; 6] = [' ', '\t', '\n', '\x0b', '\x0c', '\r'];
    match mode {
        Mode::Tokens => {
            text.split(SPACE).filter(|token| !token.is_empty()).map(str::to_owned).collect()
        }
        Mode::Lines => text
            .trim_end_matches(SPACE)
            .split('\n')
            .map(|line| line.trim_end_matches(SPACE).to_owned())
            .collect(),
        Mode::Exact => vec![text.replace("\r\n", "\n")],
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn each_mode_is_what_it_says(start in "[ab \n\r]{0,4}", ends in ["[a \n\r\x0b]{0,3}", "[a \n\r\x0b]{0,3}"], rest in "[a \n]{0,2}") {
        let [expected, actual] = ends.map(|end| format!("{start}{end}{rest}"));
        for mode in [Mode::Tokens, Mode::Lines, Mode::Exact] {
            prop_assert_eq!(accepts(mode, &expected, &actual), plain(mode, &expected) == plain(mode, &actual), "{:?}", mode);
        }
    }

    #[test]
    fn a_matching_is_found_if_any_order_fits(fits in any::<[[bool; 4]; 4]>()) {
        let is_one = |order: usize| {
            let right = [0, 1, 2, 3].map(|left| order >> (2 * left) & 3);
            (0..4).all(|left| right.contains(&left) && fits[left][right[left]])
        };
        prop_assert_eq!(matching::is_perfect(4, |left, right| fits[left][right]), (0..256).any(is_one));
    }
}

#[test]
fn tokens_and_gaps_longer_than_a_buffer_are_compared_whole() {
    for length in [65_535, 65_536, 65_537, 131_072] {
        let (long, gap) = ("x".repeat(length), " ".repeat(length));
        assert!(accepts(Mode::Tokens, &format!(" {long} a"), &format!("{long}{gap}a\n")));
        assert!(!accepts(Mode::Tokens, &format!(" {long} a"), &format!("{long}a")));
        assert!(!accepts(Mode::Tokens, &format!(" {long} {long}"), &format!("{long}{long}")));
        assert!(accepts(Mode::Exact, &format!("\r\n{gap}\r\n"), &format!("\n{gap}\n")));
        assert!(!accepts(Mode::Exact, &format!("\t{gap}{gap}"), &format!(" {gap}{gap}")));
    }
}

#[test]
fn long_tokens_are_shown_from_where_they_part() {
    for length in [100, 65_536, 100_000] {
        let (long, byte) = ("x".repeat(length), length + 1);
        let said = |expected: &str, actual: &str| {
            let [expected, actual] =
                [expected, actual].map(|end| Blob::from(format!("1 {long}{end}").into_bytes()));
            text::compare(&Check::default(), &expected, &actual).unwrap().unwrap().message
        };
        assert_eq!(
            said("éa", "èa"),
            format!("line 1, token 2, byte {byte}: expected `éa`, got `èa`")
        );
        assert_eq!(
            said("ab c", "a c"),
            format!("line 1, token 2, byte {}: expected `b`, got the end of the token", byte + 1)
        );
        assert!(!said(" b", "b").contains("expected `b`, got `b`"));
    }
}
