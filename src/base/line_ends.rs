//! CRLF line ends, which become LF as text is loaded, so that no other code need know of them.

use std::io::{self, Write};

/// The text with each CRLF as LF.
pub fn to_lf(text: String) -> String {
    if text.contains("\r\n") { text.replace("\r\n", "\n") } else { text }
}

/// For pasted prose that has been through [`to_lf`]: there a CR on its own ends a line too.
pub fn returns_to_lf(text: &str) -> String {
    text.replace('\r', "\n")
}

/// `saved` with insertions made, each at an offset into [`to_lf`] of it, in increasing order.
/// The line ends that it has stay, and inserted lines end as its first does.
pub fn insert(saved: &str, insertions: &[(usize, String)]) -> String {
    let first_line = saved.split_inclusive('\n').next().unwrap_or_default();
    let line_end = if first_line.ends_with("\r\n") { "\r\n" } else { "\n" };

    let mut crlfs = saved.match_indices("\r\n").map(|(at, _)| at).peekable();
    let mut dropped_returns = 0;
    let mut edited = String::with_capacity(saved.len());
    let mut copied = 0;
    for (offset, inserted) in insertions {
        while crlfs.next_if(|&at| at < offset + dropped_returns).is_some() {
            dropped_returns += 1;
        }
        let at = offset + dropped_returns;
        edited += &saved[copied..at];
        edited += &inserted.replace('\n', line_end);
        copied = at;
    }
    edited + &saved[copied..]
}

/// [`to_lf`] for a stream of any length. A final lone CR is written by `flush`.
pub struct LfWriter<W> {
    out: W,
    held_return: bool,
}

impl<W: Write> LfWriter<W> {
    pub fn new(out: W) -> Self {
        Self { out, held_return: false }
    }
}

impl<W: Write> Write for LfWriter<W> {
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::testing::seeded;

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn a_stream_is_converted_as_a_string_is(pieces in proptest::collection::vec("[a\r\n]{0,4}", 0..4)) {
            let mut converted = Vec::new();
            let mut writer = LfWriter::new(&mut converted);
            for piece in &pieces {
                writer.write_all(piece.as_bytes()).unwrap();
            }
            writer.flush().unwrap();
            prop_assert_eq!(converted, to_lf(pieces.concat()).into_bytes());
        }

        #[test]
        fn an_insertion_lands_in_its_place_and_changes_nothing_else(parts in ["(a|\n|\r\n){0,4}", "(a|\n|\r\n){0,4}", "(a|\n|\r\n){0,4}"]) {
            let end_of = |count: usize| to_lf(parts[..count].concat()).len();
            let insertions = [(end_of(1), "x".to_owned()), (end_of(2), "x".to_owned())];
            prop_assert_eq!(insert(&parts.concat(), &insertions), parts.join("x"));
        }
    }
}
