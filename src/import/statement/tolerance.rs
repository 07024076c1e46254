//! The error that a statement allows in a real number.

use super::phrases::contains_any;
use super::powers::lowered;

/// No judge asks for more digits than an `f64` has.
const MOST_DIGITS: u32 = 18;
/// How far the number may be from the word that says what it is, in bytes.
const NEARBY: usize = 160;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tolerance {
    Either(f64),
    Absolute(f64),
    Relative(f64),
}

impl Tolerance {
    pub fn amount(self) -> f64 {
        let (Self::Either(amount) | Self::Absolute(amount) | Self::Relative(amount)) = self;
        amount
    }
}

/// The first small number that shares a sentence with one of `words`, like "error".
pub fn find<'a>(sentences: impl IntoIterator<Item = &'a str>, words: &[&str]) -> Option<Tolerance> {
    sentences.into_iter().find_map(|sentence| {
        let at = words.iter().filter_map(|word| sentence.find(word)).min()?;
        let before = &sentence[sentence.floor_char_boundary(at.saturating_sub(NEARBY))..at];
        let after = &sentence[at..sentence.floor_char_boundary(at + NEARBY)];
        let amount = small_number(after).or_else(|| small_number(before))?;

        // A formula for the error divides by `max(1, |b|)`, which makes it either kind.
        Some(match (sentence.contains("absolute"), contains_any(sentence, &["relative", "max"])) {
            (true, false) => Tolerance::Absolute(amount),
            (false, true) if !sentence.contains("max") => Tolerance::Relative(amount),
            _ => Tolerance::Either(amount),
        })
    })
}

/// The first number below 1 that is written like 10^{-5}, 10-5, 10⁻⁵, 5 × 10^-6, 1e-5 or 0.00001.
fn small_number(text: &str) -> Option<f64> {
    let text = text.replace("\\times", "×").replace("\\cdot", "×").replace(['·', '⋅'], "×");
    let flat: String = text.chars().filter(|&c| !"^{}($\\ ".contains(c)).map(lowered).collect();

    let is_numeric = |c: char| c.is_ascii_digit() || c == '.';
    let starts_number = |&(at, _): &(usize, &str)| !flat[..at].ends_with(is_numeric);
    let mut starts = flat.match_indices(|c: char| c.is_ascii_digit()).filter(starts_number);
    starts.find_map(|(at, _)| {
        let (digits, rest) = split_while(&flat[at..], is_numeric);
        let number = if let Some(rest) = rest.strip_prefix("e-").or(rest.strip_prefix("×10-")) {
            format!("{digits}e-{}", exponent(rest)?)
        } else if let (Some(rest), "10") = (rest.strip_prefix('-'), digits) {
            format!("1e-{}", exponent(rest)?)
        } else {
            digits.trim_end_matches('.').to_owned()
        };
        number.parse().ok().filter(|number| 0.0 < *number && *number < 1.0)
    })
}

/// A copied page may have a formula twice, so that 10⁻⁶ reads `10-610-6`.
fn exponent(text: &str) -> Option<u32> {
    let (digits, rest) = split_while(text, |c| c.is_ascii_digit());
    let once = digits.strip_suffix("10").filter(|once| !once.is_empty() && rest.starts_with('-'));
    once.unwrap_or(digits).parse().ok().filter(|exponent| *exponent <= MOST_DIGITS)
}

fn split_while(text: &str, is_kept: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !is_kept(c)).unwrap_or(text.len()))
}

#[test]
fn every_spelling_of_every_power_is_read() {
    for n in 1..=MOST_DIGITS {
        let zeros = "0".repeat(n as usize - 1);
        for written in [
            format!("$10^{{-{n}}}$"),
            format!("10^( - {n})"),
            format!("10 −{n} ."),
            format!("10−{n}10^{{-{n}}}"),
            format!("1.0e-{n},"),
            format!("1 \\cdot 10^-{n}"),
            format!("0.{zeros}1."),
        ] {
            let found = small_number(&format!("in 2 of 10 ways, at most {written}"));
            assert_eq!(found, format!("1e-{n}").parse().ok(), "{written}");
        }
    }
    assert_eq!(small_number("10^6, 1.5, 110-3 or 0"), None);
}
