//! The quick comparisons against plain ones, which hold everything in memory and try every pair.

use proptest::prelude::*;

use super::float_rows::FloatRows;
use super::{matching, text};
use crate::base::testing::seeded;
use crate::base::{Blob, Tolerance};
use crate::model::Value;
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
        prop_assert_eq!(matching::is_perfect(&[const { Vec::new() }; 4], &[const { Vec::new() }; 4], |left, right| fits[left][right]), (0..256).any(is_one));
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

/// Kuhn's algorithm, over every pair.
fn can_pair_plainly(count: usize, fits: &dyn Fn(usize, usize) -> bool) -> bool {
    fn place(
        left: usize,
        fits: &dyn Fn(usize, usize) -> bool,
        left_of: &mut [Option<usize>],
        seen: &mut [bool],
    ) -> bool {
        (0..left_of.len()).any(|right| {
            let is_won = fits(left, right)
                && !std::mem::replace(&mut seen[right], true)
                && left_of[right].is_none_or(|other| place(other, fits, left_of, seen));
            if is_won {
                left_of[right] = Some(left);
            }
            is_won
        })
    }

    let mut left_of = vec![None; count];
    (0..count).all(|left| place(left, fits, &mut left_of, &mut vec![false; count]))
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn rows_are_paired_exactly_when_trying_every_pair_does_it(
        rows in prop::collection::vec(([-4..8, -4..8], [-1..=1, -1..=1]), 0..40),
        slip in 0..4,
        relative in prop::sample::select(vec![0.0, 0.25, 1.5]),
        is_ordered: bool,
    ) {
        let number = |n: i32| match n {
            -4 => f64::NAN,
            -3 => f64::INFINITY,
            n => f64::from(n) / 10.0,
        };
        let moved = |n: i32, by: i32| if n > -2 { number(n + by) } else { number(n) };
        let expected: Vec<[f64; 2]> = rows.iter().map(|(row, _)| row.map(number)).collect();
        let mut actual: Vec<[f64; 2]> =
            rows.iter().rev().map(|&([x, y], [dx, dy])| [moved(x, dx), moved(y, dy)]).collect();
        if let Some(first) = actual.first_mut() {
            first[0] += f64::from(slip) / 10.0;
        }

        let tolerance = Tolerance { absolute: 0.1 + 1e-16, relative };
        let close = |a: f64, b: f64| tolerance.admits(a, b) || a.is_nan() && b.is_nan();
        let fits = |left: usize, right: usize| {
            let ([a, b], [x, y]) = (expected[left], actual[right]);
            close(a, x) && close(b, y) || !is_ordered && close(a, y) && close(b, x)
        };
        let values = |rows: &[[f64; 2]]| -> Vec<Value> {
            rows.iter().map(|row| Value::List(row.map(Value::Float).into())).collect()
        };

        let found = FloatRows { tolerance, is_ordered }.can_pair(&values(&expected), &values(&actual), fits);
        prop_assert_eq!(found, can_pair_plainly(rows.len(), &fits));
    }
}

#[test]
fn repeated_rows_are_not_tried_pair_by_pair() {
    const ROWS: usize = 20_000;
    let tolerance = Tolerance::both(1e-5);

    for (clusters, noise) in [(1, 0.0), (2, 0.0), (2, 1e-11), (100, 1e-11), (ROWS, 0.0)] {
        let row = |at: usize| [1.0 + noise * at as f64, (at % clusters) as f64];
        let expected: Vec<[f64; 2]> = (0..ROWS).map(row).collect();
        let mut actual = expected.clone();
        actual[ROWS / 2][0] = 0.5;

        let tries = std::cell::Cell::new(0);
        let fits = |left: usize, right: usize| {
            tries.set(tries.get() + 1);
            (0..2).all(|axis| tolerance.admits(expected[left][axis], actual[right][axis]))
        };
        let [expected, actual] = [&expected, &actual].map(|rows| {
            rows.iter().map(|row| Value::List(row.map(Value::Float).into())).collect::<Vec<_>>()
        });

        assert!(!FloatRows { tolerance, is_ordered: true }.can_pair(&expected, &actual, fits));
        assert!(tries.get() < 50 * ROWS, "{} tries for {clusters} clusters", tries.get());
    }
}
