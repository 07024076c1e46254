//! The last lines that a solution and an interactor said to each other.

use std::collections::VecDeque;

use crate::base::text;

const MOST_LINES: usize = 12;
const LONGEST_LINE: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Speaker {
    Solution,
    Interactor,
}

#[derive(Default)]
pub struct Transcript(VecDeque<SpokenLine>);

struct SpokenLine {
    speaker: Speaker,
    bytes: Vec<u8>,
    is_complete: bool,
}

impl Transcript {
    /// `bytes` may begin or end in the middle of a line.
    pub fn record(&mut self, speaker: Speaker, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let line = self.open_line(speaker);
            let room = LONGEST_LINE - line.bytes.len();
            line.bytes.extend(piece.iter().take(room));
            line.is_complete = piece.ends_with(b"\n");
        }
    }

    /// The line that `speaker` is in the middle of, or else a new one.
    fn open_line(&mut self, speaker: Speaker) -> &mut SpokenLine {
        let continues =
            self.0.back().is_some_and(|last| last.speaker == speaker && !last.is_complete);
        if !continues {
            if self.0.len() == MOST_LINES {
                self.0.pop_front();
            }
            self.0.push_back(SpokenLine { speaker, bytes: Vec::new(), is_complete: false });
        }

        let last = self.0.len() - 1;
        &mut self.0[last]
    }

    pub fn finish(self) -> Vec<(Speaker, String)> {
        let as_text =
            |line: SpokenLine| (line.speaker, text::from_bytes(line.bytes.trim_ascii_end()));
        self.0.into_iter().map(as_text).collect()
    }
}
