//! Compares two outputs of any size, by the judges' rules for tokens and floats.

mod describe;
mod floats;
mod position;

use std::io::{self, BufRead};

use super::Mismatch;
use super::scanner::{Scanner, is_space};
use crate::base::Blob;
use crate::process;
use crate::workspace::Check;
use describe::{ScannedOutput, TextDifference};

pub fn compare(check: &Check, expected: &Blob, actual: &Blob) -> io::Result<Option<Mismatch>> {
    let Some(start) = last_common_token_end(expected, actual)? else { return Ok(None) };
    let mut expected_scanner = Scanner::new(expected.read_from(start)?, start, check.mode);
    let mut actual_scanner = Scanner::new(actual.read_from(start)?, start, check.mode);

    let tokens_match = loop {
        if process::interrupted() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        expected_scanner.advance()?;
        actual_scanner.advance()?;

        let tokens_match = tokens_match(check, &expected_scanner, &actual_scanner);
        if !tokens_match || expected_scanner.gap != actual_scanner.gap {
            break tokens_match;
        }
        if expected_scanner.token.is_empty() {
            return Ok(None);
        }
    };

    let difference = TextDifference {
        check,
        expected: ScannedOutput { blob: expected, scanner: &expected_scanner },
        actual: ScannedOutput { blob: actual, scanner: &actual_scanner },
        common_bytes: start,
        tokens_match,
    };
    difference.describe().map(Some)
}

/// Comparing bytes is far quicker than comparing tokens, so the outputs' common start is skipped.
/// This is the offset from which tokens must be compared, or `None` if all the bytes are the same.
fn last_common_token_end(expected: &Blob, actual: &Blob) -> io::Result<Option<u64>> {
    let mut expected = expected.read_from(0)?;
    let mut actual = actual.read_from(0)?;
    let mut offset = 0;
    let mut token_end = 0;

    loop {
        let expected_bytes = expected.fill_buf()?;
        let actual_bytes = actual.fill_buf()?;
        if expected_bytes.is_empty() && actual_bytes.is_empty() {
            return Ok(None);
        }

        let common = common_prefix_length(expected_bytes, actual_bytes);
        if common == 0 {
            return Ok(Some(token_end));
        }

        let ends_token = |pair: &[u8]| !is_space(pair[0]) && is_space(pair[1]);
        if let Some(last) = expected_bytes[..common].windows(2).rposition(ends_token) {
            token_end = offset + last as u64 + 1;
        }

        offset += common as u64;
        expected.consume(common);
        actual.consume(common);
    }
}

fn common_prefix_length(a: &[u8], b: &[u8]) -> usize {
    // Whole slices compare many bytes at a time, and they are usually equal.
    let length = a.len().min(b.len());
    if a[..length] == b[..length] {
        return length;
    }
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

fn tokens_match<R: BufRead>(check: &Check, expected: &Scanner<R>, actual: &Scanner<R>) -> bool {
    if expected.is_piece != actual.is_piece || expected.is_joined() != actual.is_joined() {
        return false;
    }
    if expected.token == actual.token {
        return true;
    }
    if check.ignore_case && expected.token.eq_ignore_ascii_case(&actual.token) {
        return true;
    }

    let Some(tolerance) = check.tolerance else { return false };
    !expected.is_piece && floats::are_close(&expected.token, &actual.token, tolerance)
}
