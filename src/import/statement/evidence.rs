//! Whether a statement's samples bear out a constraint.

use crate::base::error::Place;
use crate::base::{Blob, Located};
use crate::constraints::{Constraints, Fact, Id, with_types};
use crate::model::format::{Format, FormatText};
use crate::model::{InputCodec, Type};

/// Each line that is tried reads the samples again, so larger ones are left to the last check.
const LARGEST_SAMPLE: usize = 64 * 1024;

pub struct Evidence {
    pub format: Format,
    samples: Vec<Blob>,
}

impl Evidence {
    /// `None` unless every sample has the format's shape.
    pub fn new(text: &FormatText, samples: &[&str]) -> Option<Self> {
        let format = Format::parse(text).ok()?;
        samples.iter().all(|sample| format.tokens(sample).is_ok()).then_some(())?;

        let small = samples.iter().filter(|sample| sample.len() <= LARGEST_SAMPLE);
        let samples = small.map(|sample| sample.as_bytes().to_vec().into()).collect();
        Some(Self { format, samples })
    }

    /// How many test cases the samples have in all.
    pub fn case_count(&self) -> usize {
        if self.format.schema().test_cases.is_none() {
            return self.samples.len();
        }
        let format = with_types(&self.format, &[], &self.samples);
        self.samples.iter().map(|sample| format.decode(sample).map_or(0, |cases| cases.len())).sum()
    }

    /// Whether the samples meet `line`. `None` if it is not understood beside the `known` lines.
    pub fn meets(&self, known: &[String], line: &str) -> Option<bool> {
        let mut lines = enforced(known);
        lines.push(located(line));
        let is_it = |other: &Located| std::ptr::eq(other, &lines[lines.len() - 1]);

        let format = with_types(&self.format, &lines, &self.samples);
        let mut constraints = Constraints::read(&format.schema(), &lines);
        if constraints.unread.iter().any(|(other, _)| is_it(other)) {
            return None;
        }

        constraints.facts.retain(|(_, other)| is_it(other));
        let is_met = |sample| {
            format.decode(sample).is_ok_and(|input| constraints.broken_by(&input).is_none())
        };
        Some(self.samples.iter().all(is_met))
    }

    /// Whether a name is a string, or a list of them.
    pub fn is_string(&self, known: &[String], name: &str) -> bool {
        let fields = with_types(&self.format, &enforced(known), &self.samples).schema().fields;
        fields.iter().any(|field| field.name == name && *field.ty.innermost() == Type::String)
    }

    /// The lists of which the `known` lines say how their items differ.
    pub fn arranged(&self, known: &[String]) -> Vec<String> {
        let lines = enforced(known);
        let schema = with_types(&self.format, &lines, &self.samples).schema();
        let Constraints { shape, facts, .. } = Constraints::read(&schema, &lines);

        let arranges = |fact: &&Fact| {
            matches!(
                fact,
                Fact::Unique(..) | Fact::Ordered(..) | Fact::DistinctRows(_) | Fact::Graph(_)
            )
        };
        let name = |id: Id| Some(schema.fields[shape[id].param?].name.clone());
        let facts = facts.iter().map(|(fact, _)| fact).filter(arranges);
        facts.flat_map(Fact::nodes).filter_map(name).collect()
    }

    /// Whether `line` is understood, and every sample meets it.
    pub fn holds(&self, known: &[String], line: &str) -> bool {
        self.meets(known, line) == Some(true)
    }
}

fn enforced(lines: &[String]) -> Vec<Located> {
    lines.iter().filter(|line| !line.starts_with('?')).map(|line| located(line)).collect()
}

fn located(text: &str) -> Located {
    Located { text: text.to_owned(), place: Place::new("", "", 0..0) }
}
