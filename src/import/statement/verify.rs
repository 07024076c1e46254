//! Holds constraints, and a format if there is one, against the samples.

use crate::base::error::Place;
use crate::base::{Blob, Located, text};
use crate::constraints::{self, Constraints};
use crate::generate::InputSpace;
use crate::import::imported::Import;
use crate::model::format::Format;
use crate::model::{InputCodec, InputSchema, Value};

/// Each round that finds a fault reads all the lines again.
const MOST_LINES: usize = 100;
/// How many characters of a line a warning quotes.
const LONGEST_QUOTE: usize = 100;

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
    let mut verified = Verified::untried(lines);

    // To take a line away can change what the others mean, and even the type of a name.
    loop {
        let enforced = verified.enforced();
        let typed = constraints::with_types(format, &enforced, &samples);
        let inputs = decode_all(&typed, &samples)?;

        if !verified.doubt_some(&typed.schema(), &inputs) {
            return Ok(verified);
        }
    }
}

/// For a function or a class, whose schema does not depend on the lines.
pub fn verify_calls(schema: &InputSchema, lines: &[String], inputs: &[Vec<Value>]) -> Verified {
    let mut verified = Verified::untried(lines);
    while verified.doubt_some(schema, inputs) {}
    verified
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
    fn untried(lines: &[String]) -> Self {
        Self { lines: distinct_lines(lines), is_broken_by_sample: false, obstacles: Vec::new() }
    }

    pub fn add_doubtful(&mut self, text: String, reason: String) {
        if self.lines.iter().all(|line| line.text != text) {
            self.lines.push(Line { text, doubt: Some(reason) });
        }
    }

    /// Makes the lines the problem's, with a `?` and a warning for each that is in doubt.
    pub fn write_to(self, import: &mut Import) {
        import.draft.constraints.clear();
        for line in self.lines {
            let Some(reason) = line.doubt else {
                import.draft.constraints.push(line.text);
                continue;
            };

            let quote = text::clip(&line.text, LONGEST_QUOTE);
            import.warn_of_input(format!("`{quote}` has a `?`, and is not enforced: {reason}"));
            import.draft.constraints.push(format!("? {}", line.text));
        }

        for obstacle in self.obstacles {
            import.warn_of_input(format!("`gavel stress` cannot make inputs yet: {obstacle}"));
        }
    }

    /// Marks some of the lines that cannot be enforced. False if there are none.
    fn doubt_some(&mut self, schema: &InputSchema, inputs: &[Vec<Value>]) -> bool {
        let faults = self.faults(schema, &self.enforced(), inputs);
        let has_faults = !faults.is_empty();
        for (place, reason) in faults {
            self.lines[place.line].doubt = Some(reason);
        }
        has_faults
    }

    /// The lines that are not in doubt. The `line` of each one's place is its position among all.
    pub fn enforced(&self) -> Vec<Located> {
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
