//! Keeps both ends of a stream of any length.

use std::io::{self, Write};

use crate::base::{text, units};

pub struct HeadAndTail {
    head: Vec<u8>,
    tail: Vec<u8>,
    kept_tail: usize,
    dropped: usize,
}

impl HeadAndTail {
    /// Room for any compiler message or traceback worth reading.
    const KEPT_HEAD: usize = 8 << 10;

    pub fn new(kept_tail: usize) -> Self {
        Self { head: Vec::new(), tail: Vec::new(), kept_tail, dropped: 0 }
    }

    fn trim_tail(&mut self) {
        let excess = self.tail.len().saturating_sub(self.kept_tail);
        self.tail.drain(..excess);
        self.dropped += excess;
    }

    /// Both ends as text, with a line between them that says how much is missing.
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

impl Write for HeadAndTail {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (head, tail) = bytes.split_at(bytes.len().min(Self::KEPT_HEAD - self.head.len()));
        self.head.extend_from_slice(head);
        self.tail.extend_from_slice(tail);

        // Trimming moves the whole tail, so it waits until there is as much again to drop.
        if self.tail.len() > 2 * self.kept_tail {
            self.trim_tail();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
