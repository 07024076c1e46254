//! What the samples show of a format's values.

use super::variables::{Sort, Variables};
use crate::base::error::Place;
use crate::base::{Blob, Located};
use crate::constraints::{Constraints, with_types};
use crate::model::InputCodec;
use crate::model::format::{Format, FormatText};

pub struct Evidence {
    format: Format,
    samples: Vec<Blob>,
}

impl Evidence {
    /// `None` unless every sample has the format's shape. Each variable is told what stands for it.
    pub fn of(text: &FormatText, samples: &[&str], variables: &mut Variables) -> Option<Self> {
        let format = Format::parse(text).ok()?;
        let fields = format.schema().fields;
        for sample in samples {
            for (field, words) in fields.iter().zip(format.tokens(sample).ok()?) {
                if let Some(variable) = variables.all.iter_mut().find(|it| it.name == field.name) {
                    variable.seen.extend(words);
                }
            }
        }

        for variable in variables.all.iter_mut().filter(|it| it.sort == Sort::Number) {
            if variable.seen.iter().any(|word| word.parse::<f64>().is_err()) {
                variable.sort = Sort::Text;
            } else if variable.seen.iter().any(|word| word.contains('.')) {
                variable.sort = Sort::Real;
            }
        }

        let samples = samples.iter().map(|sample| sample.as_bytes().to_vec().into()).collect();
        Some(Self { format, samples })
    }

    /// How many test cases the samples have in all.
    pub fn case_count(&self) -> usize {
        let count = |sample| match self.format.schema().test_cases {
            Some(_) => with_types(&self.format, &[], &self.samples)
                .decode(sample)
                .map_or(0, |cases| cases.len()),
            None => 1,
        };
        self.samples.iter().map(count).sum()
    }

    /// Whether the samples meet `line`. `None` if it is not understood beside the `known` lines.
    pub fn meets(&self, known: &[String], line: &str) -> Option<bool> {
        let locate =
            |text: &str| Located { text: text.to_owned(), place: Place::new("", "", 0..0) };
        let known = known.iter().map(String::as_str).filter(|other| !other.starts_with('?'));
        let lines: Vec<Located> = known.chain([line]).map(locate).collect();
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
}
