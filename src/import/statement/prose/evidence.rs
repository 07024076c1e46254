//! What the samples show of a format's values.

use crate::base::error::Place;
use crate::base::{Blob, Located};
use crate::constraints::{Constraints, with_types};
use crate::model::InputCodec;
use crate::model::format::{Format, FormatText};

pub struct Evidence {
    format: Format,
    samples: Vec<Blob>,
    /// For each field, all that stands for it in the samples.
    words: Vec<(String, Vec<String>)>,
}

impl Evidence {
    /// `None` unless every sample has the format's shape.
    pub fn of(text: &FormatText, samples: &[&str]) -> Option<Self> {
        let format = Format::parse(text).ok()?;
        let mut words: Vec<_> =
            format.schema().fields.into_iter().map(|field| (field.name, Vec::new())).collect();
        for sample in samples {
            for ((_, all), own) in words.iter_mut().zip(format.tokens(sample).ok()?) {
                all.extend(own);
            }
        }

        let samples = samples.iter().map(|sample| sample.as_bytes().to_vec().into()).collect();
        Some(Self { format, samples, words })
    }

    pub fn words(&self, name: &str) -> &[String] {
        self.words.iter().find(|(own, _)| own == name).map_or(&[], |(_, words)| words)
    }

    /// Whether the samples meet `line`. `None` if it is not understood among the `known` lines.
    pub fn meets(&self, known: &[String], line: &str) -> Option<bool> {
        let locate =
            |text: &str| Located { text: text.to_owned(), place: Place::new("", "", 0..0) };
        let lines: Vec<Located> =
            known.iter().map(String::as_str).chain([line]).map(locate).collect();
        let is_it = |other: &Located| std::ptr::eq(other, &lines[known.len()]);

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
