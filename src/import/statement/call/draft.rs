//! The constraints so far, and what would come of changing them.

use super::body::mend_subscripts;
use crate::constraints::{Constraints, Shape};
use crate::generate::InputSpace;
use crate::import::imported::Import;
use crate::import::statement::verify::{Verified, verify_calls};
use crate::model::schema::Field;
use crate::model::{InputModel, InputSchema, Value};

/// How many inputs are drawn to see what some lines allow. The first so many are all small.
const DRAWS: u64 = 100;
/// Each trial reads all the lines, so a statement gets no more than this many.
const MOST_TRIALS: usize = 1000;
/// No larger example is held against the lines, in bytes.
const LARGEST_EXAMPLE: u64 = 1 << 16;
const MOST_EXAMPLES: usize = 20;
/// With more lines or bytes than this, the list is taken as it stands.
const MOST_LINES_MENDED: usize = 60;
const MOST_BYTES_MENDED: usize = 10_000;

pub struct Draft {
    pub schema: InputSchema,
    pub examples: Vec<Vec<Value>>,
    pub lines: Vec<String>,
    /// What was changed or added, to tell the user.
    pub guesses: Vec<String>,
    /// Lines that start with `?`, each with the reason.
    unenforced: Vec<(String, String)>,
    trials: std::cell::Cell<usize>,
}

/// How far some lines are from serving `stress`. Less is better.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub struct Shortfall {
    /// The lines that cannot be enforced.
    pub doubts: usize,
    /// The parts of the input that have no bounds.
    pub obstacles: usize,
}

/// What would come of adding a line.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Effect {
    /// It is not understood, an example breaks it, or no input could be made with it.
    Refused,
    /// The others already see to it.
    Nothing,
    Restricts,
}

impl Draft {
    pub fn new(model: InputModel, import: &Import) -> Self {
        let inputs = import.cases.iter().map(|case| &case.input);
        let inputs = inputs.filter(|input| input.size() <= LARGEST_EXAMPLE).take(MOST_EXAMPLES);
        let lines = &import.draft.constraints;
        Self {
            examples: inputs.filter_map(|input| model.codec.decode(input).ok()).collect(),
            schema: model.schema,
            lines: lines.iter().map(|line| mend_subscripts(line)).collect(),
            guesses: Vec::new(),
            unenforced: Vec::new(),
            trials: 0.into(),
        }
    }

    pub fn is_too_long_to_mend(&self) -> bool {
        let bytes: usize = self.lines.iter().map(String::len).sum();
        self.lines.len() > MOST_LINES_MENDED || bytes > MOST_BYTES_MENDED
    }

    /// The parameters, with the type that a constraint takes each to have.
    pub fn params(&self) -> Vec<Field> {
        let mut params = Vec::<Field>::new();
        for field in &self.schema.fields {
            let is_repeat = params.iter().any(|other| other.name == field.name);
            // The list of a class's calls is no parameter.
            if field.kinds.is_empty() && !is_repeat {
                let ty = field.ty.item().filter(|_| field.is_written_bare).unwrap_or(&field.ty);
                params.push(Field::new(field.name.clone(), ty.clone()));
            }
        }
        params
    }

    fn verify(&self, lines: &[String]) -> Verified {
        verify_calls(&self.schema, lines, &self.examples)
    }

    /// Once the trials are used up, no change looks better than any other.
    pub fn shortfall_of(&self, lines: &[String]) -> Shortfall {
        if self.trials.replace(self.trials.get() + 1) >= MOST_TRIALS {
            return Shortfall { doubts: usize::MAX, obstacles: usize::MAX };
        }
        let verified = self.verify(lines);
        let doubts = verified.lines.iter().filter(|line| line.doubt.is_some()).count();
        Shortfall { doubts, obstacles: verified.obstacles.len() }
    }

    pub fn shortfall(&self) -> Shortfall {
        self.shortfall_of(&self.lines)
    }

    pub fn doubtful_lines(&self) -> Vec<String> {
        let lines = self.verify(&self.lines).lines.into_iter();
        lines.filter(|line| line.doubt.is_some()).map(|line| line.text).collect()
    }

    pub fn has_doubts(&self) -> bool {
        !self.unenforced.is_empty() || !self.doubtful_lines().is_empty()
    }

    /// The nodes, as the lines that can be enforced have them.
    pub fn shape(&self) -> Shape {
        Constraints::read(&self.schema, &self.verify(&self.lines).enforced()).shape
    }

    pub fn with_line(&self, line: &str) -> Vec<String> {
        [&self.lines[..], &[line.to_owned()]].concat()
    }

    pub fn effect_of(&self, line: &str) -> Effect {
        let extended = self.with_line(line);
        let (before, after) = (self.shortfall(), self.shortfall_of(&extended));
        if after.doubts > before.doubts || after.doubts == usize::MAX {
            return Effect::Refused;
        }
        if self.draw(&extended).is_some_and(|inputs| inputs.is_empty()) {
            return Effect::Refused;
        }

        let enforced = self.verify(&extended).enforced();
        let constraints = Constraints::read(&self.schema, &enforced);
        let is_met = |input: &Vec<Value>| constraints.broken_by(input).is_none();
        match self.draw(&self.lines) {
            Some(inputs) if !inputs.is_empty() && inputs.iter().all(is_met) => Effect::Nothing,
            _ => Effect::Restricts,
        }
    }

    /// Puts `wordings` in the place of a line that is in doubt, if they can all be enforced.
    pub fn reword(&mut self, line: &str, wordings: &[String]) -> bool {
        let mut lines = self.lines.clone();
        lines.retain(|own| own != line);
        let doubts = self.shortfall_of(&lines).doubts;
        lines.extend_from_slice(wordings);

        let has_no_inputs = || self.draw(&lines).is_some_and(|inputs| inputs.is_empty());
        if doubts == usize::MAX || self.shortfall_of(&lines).doubts > doubts || has_no_inputs() {
            return false;
        }
        self.guesses.push(format!("`{line}` means `{}`", wordings.join("` and `")));
        self.lines = lines;
        true
    }

    /// Some inputs that the lines allow. `None` if something has no bounds.
    fn draw(&self, lines: &[String]) -> Option<Vec<Vec<Value>>> {
        let enforced = self.verify(lines).enforced();
        let space = InputSpace::new(&self.schema, &enforced).ok()?;
        Some((0..DRAWS).filter_map(|number| space.random(0, number)).collect())
    }

    /// Drops the lines that cannot be enforced and have any of these words, which are in lower case.
    pub fn drop_doubtful_with(&mut self, words: &[String]) {
        if words.is_empty() {
            return;
        }

        let has_any = |line: &str| words.iter().any(|words| line.to_lowercase().contains(words));
        let doubtful = self.doubtful_lines();
        self.lines.retain(|line| !doubtful.contains(line) || !has_any(line));
        self.unenforced.retain(|(line, _)| !has_any(line));
    }

    pub fn add_unenforced(&mut self, line: &str, reason: &str) {
        self.unenforced.push((line.to_owned(), reason.to_owned()));
    }

    /// Where the lines can each be enforced and yet give no input, leaves out the last that is to blame.
    fn free_from_dead_end(&mut self) {
        let has_inputs = |lines: &[String]| self.draw(lines).map(|inputs| !inputs.is_empty());
        if self.is_too_long_to_mend() || has_inputs(&self.lines) != Some(false) {
            return;
        }

        let without = |at: usize| [&self.lines[..at], &self.lines[at + 1..]].concat();
        if let Some(at) = (0..self.lines.len()).rfind(|&at| has_inputs(&without(at)) == Some(true))
        {
            let line = self.lines.remove(at);
            self.add_unenforced(&line, "no input could be made with it");
        }
    }

    pub fn finish(mut self, import: &mut Import) {
        self.free_from_dead_end();

        let mut verified = self.verify(&self.lines);
        for (text, reason) in self.unenforced {
            verified.add_doubtful(text, reason);
        }
        verified.write_to(import);
        import.guesses.extend(self.guesses);
    }
}
