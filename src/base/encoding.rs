//! Text as editors save it: with a byte-order mark, or as UTF-16.

use std::io::{self, BufRead, Write};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Encoding {
    Plain,
    Utf8Marked,
    Utf16 { big_endian: bool, marked: bool },
}

impl Encoding {
    /// Tells the encoding from a file's first bytes. Binary data can begin like UTF-16's mark, so
    /// the text must also look the part: a line break, or mostly ASCII.
    pub fn of(head: &[u8]) -> Self {
        if head.starts_with(b"\xef\xbb\xbf") {
            return Self::Utf8Marked;
        }
        for big_endian in [false, true] {
            let units = || head.as_chunks().0.iter().take(2048).map(|&pair| unit(pair, big_endian));
            let ascii = units().filter(|unit| matches!(unit, 9 | 10 | 13 | 32..127)).count();
            let (marked, total) = (units().next() == Some(0xfeff), units().count());
            let has_break = units().any(|unit| unit == 10);
            let plausible = match marked {
                true => has_break || 2 * ascii + 1 >= total,
                false => has_break && total >= 16 && 10 * ascii >= 9 * total,
            };
            if plausible && head.len().is_multiple_of(2) {
                return Self::Utf16 { big_endian, marked };
            }
        }
        Self::Plain
    }

    /// Copies text in this encoding to `out` as UTF-8 without a mark.
    pub fn decode(self, mut text: impl BufRead, out: &mut impl Write) -> io::Result<()> {
        let Self::Utf16 { big_endian, marked } = self else {
            text.read_exact(&mut [0; 3][..if self == Self::Plain { 0 } else { 3 }])?;
            return io::copy(&mut text, out).map(drop);
        };
        let mut failure = Ok(());
        let units = std::iter::from_fn(|| {
            let mut pair = [0; 2];
            match text.read_exact(&mut pair) {
                Ok(()) => return Some(unit(pair, big_endian)),
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {}
                Err(error) => failure = Err(error),
            }
            None
        });
        for c in char::decode_utf16(units.skip(marked.into())) {
            let c = c.map_err(|_| io::Error::other("it is damaged UTF-16; save it as UTF-8"))?;
            out.write_all(c.encode_utf8(&mut [0; 4]).as_bytes())?;
        }
        failure
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Plain => text.into(),
            Self::Utf8Marked => format!("\u{feff}{text}").into(),
            Self::Utf16 { big_endian, marked } => (marked.then_some(0xfeff).into_iter())
                .chain(text.encode_utf16())
                .flat_map(if big_endian { u16::to_be_bytes } else { u16::to_le_bytes })
                .collect(),
        }
    }
}

fn unit(pair: [u8; 2], big_endian: bool) -> u16 {
    if big_endian { u16::from_be_bytes(pair) } else { u16::from_le_bytes(pair) }
}

/// Passes bytes on with each CRLF as LF. A final lone CR is written by `flush`.
pub struct UnixLines<W> {
    out: W,
    held_return: bool,
}

impl<W: Write> UnixLines<W> {
    pub fn new(out: W) -> Self {
        Self { out, held_return: false }
    }
}

impl<W: Write> Write for UnixLines<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for piece in bytes.split_inclusive(|&byte| byte == b'\r') {
            if self.held_return && piece[0] != b'\n' {
                self.out.write_all(b"\r")?;
            }
            let body = piece.strip_suffix(b"\r");
            self.held_return = body.is_some();
            self.out.write_all(body.unwrap_or(piece))?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.held_return) {
            self.out.write_all(b"\r")?;
        }
        self.out.flush()
    }
}
