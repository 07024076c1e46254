//! The arguments of the format's default output validator, as a `[check]`.

use crate::base::text::suggest;
use crate::base::{Error, Result};
use crate::workspace::Mode;
use crate::workspace::draft::Draft;

const FLAGS: [&str; 5] = [
    "case_sensitive",
    "space_change_sensitive",
    "float_tolerance",
    "float_absolute_tolerance",
    "float_relative_tolerance",
];

#[derive(Default, PartialEq)]
pub struct Comparison {
    is_case_sensitive: bool,
    is_space_sensitive: bool,
    absolute: Option<f64>,
    relative: Option<f64>,
}

impl Comparison {
    /// A later tolerance replaces an earlier one, so that a group's wins over the problem's.
    pub fn parse(arguments: &[String]) -> Result<Self> {
        let mut parsed = Self::default();
        let mut words = arguments.iter().flat_map(|argument| argument.split_whitespace());
        while let Some(flag) = words.next() {
            match flag {
                "case_sensitive" => parsed.is_case_sensitive = true,
                "space_change_sensitive" => parsed.is_space_sensitive = true,
                "float_absolute_tolerance" => parsed.absolute = Some(number(flag, words.next())?),
                "float_relative_tolerance" => parsed.relative = Some(number(flag, words.next())?),
                "float_tolerance" => {
                    parsed.absolute = Some(number(flag, words.next())?);
                    parsed.relative = parsed.absolute;
                }
                _ => {
                    let message = format!("the default output validator has no argument `{flag}`");
                    return Err(Error::new(message).help(suggest(flag, FLAGS)));
                }
            }
        }
        Ok(parsed)
    }

    pub fn apply(self, draft: &mut Draft) {
        draft.ignore_case = !self.is_case_sensitive;
        if self.is_space_sensitive {
            draft.mode = Mode::Exact;
        }

        if self.absolute == self.relative {
            draft.tolerance = self.absolute;
        } else {
            draft.absolute_tolerance = self.absolute;
            draft.relative_tolerance = self.relative;
        }
    }
}

fn number(flag: &str, word: Option<&str>) -> Result<f64> {
    let number = word.and_then(|word| word.parse().ok());
    number.filter(|number| (0.0..f64::INFINITY).contains(number)).ok_or_else(|| {
        Error::new(format!("the validator's argument `{flag}` has no number"))
            .help("put one after it, like 1e-6")
    })
}
