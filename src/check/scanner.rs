//! Reads an output as tokens and the gaps between them, in bounded memory.

use std::io::{self, BufRead};

use crate::workspace::Mode;

/// The judges' white space. Rust's own leaves out the vertical tab.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | 9..=13)
}

/// A longer token is read in pieces, and compared as text.
const PIECE: usize = 64 << 10;

/// What a mode keeps of a stretch of white space.
#[derive(Default, PartialEq)]
pub struct Gap {
    pub line_breaks: u64,
    /// The bytes that count; a long stretch is folded into its hash.
    bytes: Vec<u8>,
}

impl Gap {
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

    /// Whether the token carries on from the last one.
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
        loop {
            let buffer = self.reader.fill_buf()?;
            let end = buffer.iter().position(|&byte| !is_space(byte));
            let taken = end.unwrap_or(buffer.len());
            for &byte in buffer[..taken].iter().filter(|_| self.mode != Mode::Tokens) {
                if std::mem::replace(&mut held_return, byte == b'\r') && byte != b'\n' {
                    self.gap.push(b'\r');
                }
                self.gap.line_breaks += u64::from(byte == b'\n');
                match byte {
                    b'\n' if self.mode == Mode::Lines => self.gap.bytes.clear(),
                    b'\r' => {}
                    _ => self.gap.push(byte),
                }
            }
            self.consume(taken);
            if end.is_some() || taken == 0 {
                if held_return {
                    self.gap.push(b'\r');
                }
                if end.is_none() && self.mode == Mode::Lines {
                    self.gap = Gap::default();
                }
                return Ok(());
            }
        }
    }
}
