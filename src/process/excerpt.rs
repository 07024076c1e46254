//! Keeps both ends of a stream of any length.

use std::io::{self, Write};

use crate::base::{text, units};

#[derive(Default)]
pub struct Excerpt {
    head: Vec<u8>,
    tail: Vec<u8>,
    dropped: usize,
}

impl Excerpt {
    /// Bytes kept at each end: room for any compiler message or traceback worth reading.
    const END: usize = 8 << 10;

    fn trim_tail(&mut self) {
        let excess = self.tail.len().saturating_sub(Self::END);
        self.tail.drain(..excess);
        self.dropped += excess;
    }

    pub fn finish(mut self) -> String {
        self.trim_tail();
        if self.dropped > 0 {
            let gap = format!("\n[{} left out]\n", units::size(self.dropped as u64));
            self.head.extend(gap.bytes());
        }
        self.head.append(&mut self.tail);
        text::from_bytes(&self.head)
    }
}

impl Write for Excerpt {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (head, tail) = bytes.split_at(bytes.len().min(Self::END - self.head.len()));
        self.head.extend_from_slice(head);
        self.tail.extend_from_slice(tail);
        if self.tail.len() > 2 * Self::END {
            self.trim_tail();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
