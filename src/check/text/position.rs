//! Finds the line and the token that an offset in an output lies in.

use std::io::{self, BufRead, Read};

use crate::base::Blob;
use crate::check::Spot;
use crate::check::scanner::Scanner;
use crate::workspace::Mode;

pub const START: Spot = Spot { offset: 0, length: 0, line: 1, line_start: 0 };

/// The empty spot at `offset`. Lines are counted on from the `earlier` spot.
pub fn spot_at(blob: &Blob, earlier: Spot, offset: u64) -> io::Result<Spot> {
    let mut spot = Spot { length: 0, ..earlier };
    let mut reader = blob.read_from(earlier.offset)?.take(offset - earlier.offset);

    while let chunk @ [_, ..] = reader.fill_buf()? {
        let line_breaks = count_line_breaks(chunk);
        if line_breaks > 0
            && let Some(last) = chunk.iter().rposition(|&byte| byte == b'\n')
        {
            spot.line += line_breaks;
            spot.line_start = spot.offset + last as u64 + 1;
        }

        let size = chunk.len();
        spot.offset += size as u64;
        reader.consume(size);
    }
    Ok(spot)
}

fn count_line_breaks(bytes: &[u8]) -> u64 {
    // A sum that fits in a byte compiles to vector instructions.
    const BYTES_PER_SUM: usize = 224;

    let count = |part: &[u8]| part.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
    bytes.chunks(BYTES_PER_SUM).map(|part| u64::from(count(part))).sum()
}

pub struct TokenPosition {
    /// Among the tokens of its line, from 1.
    pub number: u64,
    /// The offset of its first byte.
    pub start: u64,
}

/// The token in which `spot` starts.
pub fn token_at(blob: &Blob, spot: Spot) -> io::Result<TokenPosition> {
    let line_so_far = blob.read_from(spot.line_start)?.take(spot.offset + 1 - spot.line_start);
    let mut scanner = Scanner::new(line_so_far, 0, Mode::Tokens);

    let mut last = TokenPosition { number: 0, start: spot.line_start };
    loop {
        scanner.advance()?;
        if scanner.token.is_empty() {
            return Ok(last);
        }
        if !scanner.is_joined() {
            last.number += 1;
            last.start = spot.line_start + scanner.token_start;
        }
    }
}
