//! Reads an output as tokens and the gaps between them, in bounded memory.

use std::io::{self, BufRead};

use crate::workspace::Mode;

/// The judges' white space. Rust's own leaves out the vertical tab.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | 9..=13)
}

/// A token of more bytes than this is read in pieces, and compared as text.
const PIECE: usize = 64 << 10;

/// The white space between two tokens, reduced to what counts in the mode of comparison.
#[derive(Default, PartialEq)]
pub struct Gap {
    pub line_breaks: u64,
    /// The bytes that count; a long stretch is folded into its hash.
    bytes: Vec<u8>,
}

impl Gap {
    /// Adds the next bytes of white space. A carriage return counts only if no line feed follows
    /// it, so `held_return` carries one over until the next byte is known.
    #[inline]
    fn extend(&mut self, spaces: &[u8], mode: Mode, held_return: &mut bool) {
        for &byte in spaces {
            if *held_return && byte != b'\n' {
                self.push(b'\r');
            }
            *held_return = byte == b'\r';

            self.line_breaks += u64::from(byte == b'\n');
            match byte {
                // White space at the end of a line does not count.
                b'\n' if mode == Mode::Lines => self.bytes.clear(),
                b'\r' => {}
                _ => self.push(byte),
            }
        }
    }

    fn push(&mut self, byte: u8) {
        if self.bytes.len() == PIECE {
            self.bytes = blake3::hash(&self.bytes).as_bytes().into();
        }
        self.bytes.push(byte);
    }
}

pub struct Scanner<R> {
    reader: R,
    mode: Mode,
    offset: u64,
    pub gap_start: u64,
    pub gap: Gap,
    pub token_start: u64,
    /// Empty at the end of the output.
    pub token: Vec<u8>,
    /// Whether `token` is only a part of one.
    pub is_piece: bool,
}

impl<R: BufRead> Scanner<R> {
    /// `reader` is at `offset`, which is the start of the output or the end of a token.
    pub fn new(reader: R, offset: u64, mode: Mode) -> Self {
        Self {
            reader,
            mode,
            offset,
            gap_start: offset,
            gap: Gap::default(),
            token_start: offset,
            token: Vec::new(),
            is_piece: false,
        }
    }

    /// Reads the next gap and token.
    pub fn advance(&mut self) -> io::Result<()> {
        self.gap_start = self.offset;
        self.read_gap()?;

        self.token_start = self.offset;
        let continues = self.token.len() == PIECE && self.gap_start == self.token_start;
        self.token.clear();
        loop {
            let buffer = self.reader.fill_buf()?;
            let buffer = &buffer[..buffer.len().min(PIECE - self.token.len())];
            let end = buffer.iter().position(|&byte| is_space(byte));
            let taken = end.unwrap_or(buffer.len());
            self.token.extend_from_slice(&buffer[..taken]);
            self.consume(taken);

            if end.is_some() || taken == 0 {
                self.is_piece = continues || self.token.len() == PIECE;
                return Ok(());
            }
        }
    }

    /// Whether `token` is a later piece of a long token.
    pub fn is_joined(&self) -> bool {
        self.is_piece && self.gap_start == self.token_start && self.token_start > 0
    }

    fn consume(&mut self, count: usize) {
        self.reader.consume(count);
        self.offset += count as u64;
    }

    fn read_gap(&mut self) -> io::Result<()> {
        self.gap.line_breaks = 0;
        self.gap.bytes.clear();

        let mut held_return = false;
        let is_at_end = loop {
            let buffer = self.reader.fill_buf()?;
            let end = buffer.iter().position(|&byte| !is_space(byte));
            let taken = end.unwrap_or(buffer.len());
            if self.mode != Mode::Tokens {
                self.gap.extend(&buffer[..taken], self.mode, &mut held_return);
            }
            self.consume(taken);

            if end.is_some() || taken == 0 {
                break end.is_none();
            }
        };

        if held_return {
            self.gap.push(b'\r');
        }
        // When comparing by lines, blank lines at the end of the output do not count.
        if is_at_end && self.mode == Mode::Lines {
            self.gap = Gap::default();
        }
        Ok(())
    }
}
