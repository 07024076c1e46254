//! Puts the first difference between two outputs into words.

use std::io::{self, BufRead};

use super::{floats, position};
use crate::base::{Blob, Tolerance, text};
use crate::check::scanner::Scanner;
use crate::check::{Location, Mismatch, Spot};
use crate::workspace::Check;

/// Characters that a message shows of a token or of white space.
const SHOWN: usize = 40;
/// Enough bytes for more than `SHOWN` characters of any size.
const READ_BYTES: usize = 200;
/// Numbers that are this close get a hint about `tolerance`.
const HINT_TOLERANCE: Tolerance = Tolerance::both(1e-4);

/// Two scanners that have stopped where their tokens differ, or the gaps before those.
pub struct TextDifference<'a, R> {
    pub check: &'a Check,
    pub expected: ScannedOutput<'a, R>,
    pub actual: ScannedOutput<'a, R>,
    /// The outputs are the same up to this offset.
    pub common_bytes: u64,
    pub tokens_match: bool,
}

pub struct ScannedOutput<'a, R> {
    pub blob: &'a Blob,
    pub scanner: &'a Scanner<R>,
}

/// What the message points at.
#[derive(Clone, Copy, PartialEq)]
enum Focus {
    Gap,
    /// The token, without its first `skipped` bytes.
    Token {
        skipped: usize,
    },
}

impl<R: BufRead> TextDifference<'_, R> {
    pub fn describe(&self) -> io::Result<Mismatch> {
        let focus = self.focus();

        // The lines of the common start are counted once for both outputs.
        let common = position::spot_at(self.expected.blob, position::START, self.common_bytes)?;
        let expected_spot = self.expected.spot(focus, common)?;
        let actual_spot = self.actual.spot(focus, common)?;

        // An output that has ended has no token to point at.
        let place = if focus != Focus::Gap && self.actual.has_ended() {
            self.expected.place(focus, expected_spot)?
        } else {
            self.actual.place(focus, actual_spot)?
        };
        let expected = self.expected.quote(focus, expected_spot)?;
        let actual = self.actual.quote(focus, actual_spot)?;

        Ok(Mismatch {
            message: format!("{place}: expected {expected}, got {actual}"),
            at: Location::Text { expected: expected_spot, actual: actual_spot },
            hint: self.hint(focus),
        })
    }

    fn focus(&self) -> Focus {
        let expected = self.expected.scanner;
        let actual = self.actual.scanner;

        // A token on the wrong line is better told as a missing or an extra line break.
        let is_split_differently = expected.gap.line_breaks != actual.gap.line_breaks
            || expected.is_joined() != actual.is_joined();
        let both_have_tokens = !self.expected.has_ended() && !self.actual.has_ended();
        if self.tokens_match || both_have_tokens && is_split_differently {
            Focus::Gap
        } else {
            Focus::Token { skipped: self.bytes_to_skip() }
        }
    }

    /// Long tokens that begin alike are shown from the character at which they differ.
    fn bytes_to_skip(&self) -> usize {
        let expected = &self.expected.scanner.token;
        let actual = &self.actual.scanner.token;
        let same = |a: &u8, b: &u8| a == b || self.check.ignore_case && a.eq_ignore_ascii_case(b);
        let alike = expected.iter().zip(actual).take_while(|(a, b)| same(a, b)).count();

        let is_long = alike > SHOWN / 2 && expected.len().max(actual.len()) > SHOWN;
        if !is_long && !self.expected.scanner.is_joined() {
            return 0;
        }

        let starts_character = |&at: &usize| !expected.get(at).is_some_and(is_utf8_continuation);
        (0..=alike).rev().find(starts_character).unwrap_or(0)
    }

    /// Advice for tokens that a setting under `[check]` would make equal.
    fn hint(&self, focus: Focus) -> Option<String> {
        if focus == Focus::Gap || self.expected.scanner.is_piece {
            return None;
        }

        let expected = &self.expected.scanner.token;
        let actual = &self.actual.scanner.token;
        let has_fraction = expected.contains(&b'.') || actual.contains(&b'.');
        let (reason, setting) = if expected.eq_ignore_ascii_case(actual) {
            ("only the letter case differs", "ignore_case = true")
        } else if self.check.tolerance.is_none()
            && has_fraction
            && floats::are_close(expected, actual, HINT_TOLERANCE)
        {
            ("the numbers are close, but are compared as text", "tolerance")
        } else {
            return None;
        };
        Some(format!("{reason}; if that is allowed, set `{setting}` under [check]"))
    }
}

impl<R> ScannedOutput<'_, R> {
    fn has_ended(&self) -> bool {
        self.scanner.token.is_empty()
    }

    /// The bytes in focus. `earlier` is any spot before them.
    fn spot(&self, focus: Focus, earlier: Spot) -> io::Result<Spot> {
        let Scanner { gap_start, token_start, ref token, .. } = *self.scanner;
        let (offset, length) = match focus {
            Focus::Gap => (gap_start, (token_start - gap_start) as usize),
            Focus::Token { .. } if self.has_ended() => (gap_start, 0),
            Focus::Token { skipped } => (token_start + skipped as u64, token.len() - skipped),
        };
        Ok(Spot { length, ..position::spot_at(self.blob, earlier, offset)? })
    }

    /// Where `spot` is, like `line 2, token 3`.
    fn place(&self, focus: Focus, spot: Spot) -> io::Result<String> {
        let mut place = format!("line {}", spot.line);
        if focus == Focus::Gap {
            return Ok(place);
        }

        let token = position::token_at(self.blob, spot)?;
        place += &format!(", token {}", token.number);
        if spot.offset > token.start {
            place += &format!(", byte {}", spot.offset - token.start + 1);
        }
        Ok(place)
    }

    /// What is at `spot`, in words that can follow "expected" or "got".
    fn quote(&self, focus: Focus, spot: Spot) -> io::Result<String> {
        let bytes = self.blob.slice(spot.offset, spot.length.min(READ_BYTES) as u64)?;
        let shown = text::visible(&text::clip(&text::from_bytes(&bytes), SHOWN));

        let is_empty = spot.length == 0;
        Ok(match focus {
            _ if is_empty && self.has_ended() => "the end of the output".to_owned(),
            Focus::Gap if is_empty => "no white space".to_owned(),
            Focus::Gap => format!("the white space \"{shown}\""),
            Focus::Token { .. } if is_empty => "the end of the token".to_owned(),
            Focus::Token { .. } => format!("`{shown}`"),
        })
    }
}

fn is_utf8_continuation(byte: &u8) -> bool {
    byte & 0b1100_0000 == 0b1000_0000
}
