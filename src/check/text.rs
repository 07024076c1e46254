//! Compares two outputs of any size, by the judges' rules for tokens and floats.

use std::io::{self, BufRead, Read};

use super::scanner::{Scanner, is_space};
use super::values::is_close;
use super::{Location, Mismatch, Spot};
use crate::base::{Blob, text};
use crate::workspace::{Check, Mode};

impl Spot {
    /// The spot at `offset`, counting lines on from this one.
    fn forward(mut self, blob: &Blob, offset: u64, length: usize) -> io::Result<Self> {
        let mut reader = blob.read_from(self.offset)?.take(offset - self.offset);
        while let chunk @ [_, ..] = reader.fill_buf()? {
            // Short sums of bytes compile to vector instructions.
            let breaks = |part: &[u8]| part.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
            let count: u64 = chunk.chunks(224).map(|part| u64::from(breaks(part))).sum();
            if let Some(last) =
                (count > 0).then(|| chunk.iter().rposition(|&byte| byte == b'\n')).flatten()
            {
                self.line_start = self.offset + last as u64 + 1;
            }
            let size = chunk.len();
            (self.line, self.offset) = (self.line + count, self.offset + size as u64);
            reader.consume(size);
        }
        Ok(Self { length, ..self })
    }

    /// Which token of its line this is in, from 1, and where that token starts.
    fn token(self, blob: &Blob) -> io::Result<(u64, u64)> {
        let so_far = blob.read_from(self.line_start)?.take(self.offset + 1 - self.line_start);
        let mut scanner = Scanner::new(so_far, 0, Mode::Tokens);
        let (mut number, mut start) = (0, 0);
        loop {
            scanner.advance()?;
            if scanner.token.is_empty() {
                return Ok((number, self.line_start + start));
            } else if !scanner.is_joined() {
                (number, start) = (number + 1, scanner.token_start);
            }
        }
    }
}

pub fn compare(check: &Check, expected: &Blob, actual: &Blob) -> io::Result<Option<Mismatch>> {
    let Some(start) = last_common_token_end(expected, actual)? else { return Ok(None) };
    let mut due = Scanner::new(expected.read_from(start)?, start, check.mode);
    let mut given = Scanner::new(actual.read_from(start)?, start, check.mode);
    let same_token = loop {
        due.advance()?;
        given.advance()?;
        let same_token = due.is_piece == given.is_piece
            && due.is_joined() == given.is_joined()
            && is_same(check, &due.token, &given.token, due.is_piece);
        if !same_token || due.gap != given.gap {
            break same_token;
        } else if due.token.is_empty() {
            return Ok(None);
        }
    };
    describe(check, [(expected, &due), (actual, &given)], start, same_token).map(Some)
}

/// Tells of the difference at which two scanners have stopped. Up to `start` the bytes are the same.
fn describe<R: BufRead>(
    check: &Check,
    sides: [(&Blob, &Scanner<R>); 2],
    start: u64,
    same_token: bool,
) -> io::Result<Mismatch> {
    const SHOWN: usize = 40;
    let [(expected, due), (actual, given)] = sides;
    // A token on the wrong line is better told as a missing or an extra line break.
    let ended = due.token.is_empty() || given.token.is_empty();
    let is_split =
        due.gap.line_breaks != given.gap.line_breaks || due.is_joined() != given.is_joined();
    let in_gap = same_token || !ended && is_split;
    // Long tokens that begin alike are shown from where they part.
    let same = |a: &u8, b: &u8| a == b || check.ignore_case && a.eq_ignore_ascii_case(b);
    let alike = due.token.iter().zip(&given.token).take_while(|(a, b)| same(a, b)).count();
    let is_long =
        due.is_joined() || alike > SHOWN / 2 && due.token.len().max(given.token.len()) > SHOWN;
    let starts_character = |at: &usize| due.token.get(*at).is_none_or(|byte| byte & 0xc0 != 0x80);
    let skip = (0..=alike).rev().find(starts_character).filter(|_| is_long).unwrap_or(0);
    let common = Spot { line: 1, ..Spot::default() }.forward(expected, start, 0)?;
    let locate = |(blob, scanner): (&Blob, &Scanner<R>)| -> io::Result<(Spot, String)> {
        let (offset, length) = match &scanner.token[..] {
            _ if in_gap => (scanner.gap_start, (scanner.token_start - scanner.gap_start) as usize),
            [] => (scanner.gap_start, 0),
            token => (scanner.token_start + skip as u64, token.len() - skip),
        };
        let bytes = blob.slice(offset, length.min(200) as u64)?;
        let shown = text::visible(&text::clip(&text::from_bytes(&bytes), SHOWN));
        let name = match length {
            0 if scanner.token.is_empty() => "the end of the output".to_owned(),
            0 if in_gap => "no white space".to_owned(),
            0 => "the end of the token".to_owned(),
            _ if in_gap => format!("the white space \"{shown}\""),
            _ => format!("`{shown}`"),
        };
        Ok((common.forward(blob, offset, length)?, name))
    };
    let ((due_spot, due_name), (spot, name)) = (locate(sides[0])?, locate(sides[1])?);
    let (told, blob) =
        if given.token.is_empty() && !in_gap { (due_spot, expected) } else { (spot, actual) };
    let mut place = format!("line {}", told.line);
    if !in_gap {
        let (number, token_start) = told.token(blob)?;
        place += &format!(", token {number}");
        if told.offset > token_start {
            place += &format!(", byte {}", told.offset - token_start + 1);
        }
    }
    let message = format!("{place}: expected {due_name}, got {name}");
    let hint = if in_gap || due.is_piece { None } else { hint(check, &due.token, &given.token) };
    Ok(Mismatch { message, at: Location::Text { expected: due_spot, actual: spot }, hint })
}

/// Where the careful comparison must begin, or `None` if the outputs are the same bytes.
fn last_common_token_end(expected: &Blob, actual: &Blob) -> io::Result<Option<u64>> {
    let (mut first, mut second) = (expected.read_from(0)?, actual.read_from(0)?);
    let (mut offset, mut end) = (0, 0);
    loop {
        let (a, b) = (first.fill_buf()?, second.fill_buf()?);
        let length = a.len().min(b.len());
        let common = if a[..length] == b[..length] {
            length
        } else {
            a.iter().zip(b).take_while(|(a, b)| a == b).count()
        };
        if let Some(last) =
            a[..common].windows(2).rposition(|pair| !is_space(pair[0]) && is_space(pair[1]))
        {
            end = offset + last as u64 + 1;
        }
        if common == 0 {
            return Ok((!a.is_empty() || !b.is_empty()).then_some(end));
        }
        offset += common as u64;
        first.consume(common);
        second.consume(common);
    }
}

fn is_same(check: &Check, expected: &[u8], actual: &[u8], is_piece: bool) -> bool {
    expected == actual
        || check.ignore_case && expected.eq_ignore_ascii_case(actual)
        || check
            .tolerance
            .is_some_and(|tolerance| !is_piece && floats_are_close(expected, actual, tolerance))
}

fn floats_are_close(expected: &[u8], actual: &[u8], tolerance: f64) -> bool {
    float(expected)
        .zip(float(actual))
        .is_some_and(|(expected, actual)| is_close(expected, actual, tolerance))
}

/// Rust's grammar for floats is the judges', once the words `inf` and `nan` are ruled out.
fn float(token: &[u8]) -> Option<f64> {
    std::str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

fn hint(check: &Check, expected: &[u8], actual: &[u8]) -> Option<String> {
    let has_fraction = expected.contains(&b'.') || actual.contains(&b'.');
    let (what, setting) = if expected.eq_ignore_ascii_case(actual) {
        ("only the letter case differs", "ignore_case = true")
    } else if check.tolerance.is_none() && has_fraction && floats_are_close(expected, actual, 1e-4)
    {
        ("the numbers are close, but are compared as text", "tolerance")
    } else {
        return None;
    };
    Some(format!("{what}; if that is allowed, set `{setting}` under [check]"))
}
