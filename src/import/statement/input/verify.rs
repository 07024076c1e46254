//! Holds a format and its constraints against the samples.

use crate::base::error::Place;
use crate::base::{Blob, Located};
use crate::constraints::{self, Constraints};
use crate::generate::InputSpace;
use crate::model::format::Format;
use crate::model::{InputCodec, InputSchema, Value};

/// Each round that finds a fault reads all the lines again.
const MOST_LINES: usize = 100;

pub struct Verified {
    pub lines: Vec<Line>,
    pub is_broken_by_sample: bool,
    /// What else keeps inputs from being made, like a name with no bounds.
    pub obstacles: Vec<String>,
}

pub struct Line {
    pub text: String,
    /// Why it cannot be enforced.
    pub doubt: Option<String>,
}

/// Fails unless the format reads each sample to its last token.
pub fn verify(format: &Format, lines: &[String], samples: &[&str]) -> Result<Verified, String> {
    let samples: Vec<Blob> = samples.iter().map(|text| text.as_bytes().to_vec().into()).collect();
    let mut verified = Verified {
        lines: distinct_lines(lines),
        is_broken_by_sample: false,
        obstacles: Vec::new(),
    };

    // To take a line away can change what the others mean, and even the type of a name.
    loop {
        let enforced = verified.enforced();
        let typed = constraints::with_types(format, &enforced, &samples);
        let inputs = decode_all(&typed, &samples)?;

        let faults = verified.faults(&typed.schema(), &enforced, &inputs);
        if faults.is_empty() {
            return Ok(verified);
        }
        for (place, reason) in faults {
            verified.lines[place.line].doubt = Some(reason);
        }
    }
}

fn distinct_lines(texts: &[String]) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    let mut seen = std::collections::HashSet::new();
    for text in texts {
        let own_words = text.trim_start_matches('?').trim();
        if own_words.is_empty() || !seen.insert(own_words) {
            continue;
        }

        let doubt = if text.starts_with('?') {
            Some("it is not understood".to_owned())
        } else {
            (lines.len() >= MOST_LINES).then(|| format!("only {MOST_LINES} lines are read"))
        };
        lines.push(Line { text: own_words.to_owned(), doubt });
    }
    lines
}

fn decode_all(format: &Format, samples: &[Blob]) -> Result<Vec<Vec<Value>>, String> {
    let decode = |(sample, number): (&Blob, usize)| {
        format.decode(sample).map_err(|error| {
            format!("example {number} does not fit what the statement gives: {}", error.message)
        })
    };
    samples.iter().zip(1..).map(decode).collect()
}

impl Verified {
    /// The lines that are not in doubt. The `line` of each one's place is its position among all.
    fn enforced(&self) -> Vec<Located> {
        let locate = |(position, line): (usize, &Line)| Located {
            text: line.text.clone(),
            place: Place { line: position, ..Place::new("", "", 0..0) },
        };
        self.lines.iter().enumerate().filter(|(_, line)| line.doubt.is_none()).map(locate).collect()
    }

    /// Some of the lines that cannot be enforced, each with the reason. None if all can.
    fn faults(
        &mut self,
        schema: &InputSchema,
        lines: &[Located],
        inputs: &[Vec<Value>],
    ) -> Vec<(Place, String)> {
        let constraints = Constraints::read(schema, lines);
        if !constraints.unread.is_empty() {
            let unread = constraints.unread.into_iter();
            return unread.map(|(line, reason)| (line.place.clone(), reason)).collect();
        }

        for (input, number) in inputs.iter().zip(1..) {
            if let Some(line) = constraints.broken_by(input) {
                self.is_broken_by_sample = true;
                return vec![(line.place.clone(), format!("example {number} breaks it"))];
            }
        }

        let mut faults = Vec::new();
        self.obstacles.clear();
        for error in InputSpace::new(schema, lines).err().unwrap_or_default() {
            match error.place {
                Some(place) => faults.push((*place, error.message)),
                None => self.obstacles.push(error.message),
            }
        }
        faults
    }
}
