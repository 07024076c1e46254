//! What a problem guarantees that its inputs cannot be made to meet: the lines with `?`, and those
//! about the answer. The variants' replies then have to tell whether an input is legal.

use super::Discard;
use crate::base::{Blob, Context, Result};
use crate::constraints::{self, AnswerRules};
use crate::execute::{Fault, Reply};
use crate::language::crash;
use crate::model::{Answer, Value};
use crate::process::Limit;
use crate::workspace::Problem;

/// What one variant's reply suggests about its input.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Sign {
    /// An answer that keeps to the rules.
    Fits,
    /// An answer that does not. It comes with the integer that is out of range, if that is known.
    Breaks(Option<i128>),
    /// A crash, or a result that is no answer at all.
    Crash,
    /// Any other fault, like a time-out.
    Other,
}

pub struct Guarantees<'a> {
    pub problem: &'a Problem,
    pub rules: AnswerRules,
    has_unenforced_lines: bool,
}

/// The lines that an input may break. A validator is taken to see to them all.
pub fn unenforced(problem: &Problem) -> Vec<&str> {
    match problem.manifest.validator {
        Some(_) => Vec::new(),
        None => constraints::unenforced(&problem.manifest.constraints),
    }
}

impl<'a> Guarantees<'a> {
    pub fn of(problem: &'a Problem) -> Self {
        let rules = AnswerRules::read(&problem.manifest.constraints);
        Self { problem, rules, has_unenforced_lines: !unenforced(problem).is_empty() }
    }

    /// Whether replies can rule any input out.
    pub fn can_discard(&self) -> bool {
        self.has_unenforced_lines || self.bounds_answer()
    }

    pub fn bounds_answer(&self) -> bool {
        self.rules.range.is_some() || self.rules.longest.is_some()
    }

    /// Whether two answers to an input may differ and both be right, with nothing to say so.
    pub fn allows_several_answers(&self) -> bool {
        let manifest = &self.problem.manifest;
        let may_have_several =
            self.rules.has_many || self.rules.is_unique && manifest.validator.is_none();
        may_have_several && manifest.check.checker.is_none() && manifest.check.interactor.is_none()
    }

    /// Why an input is left out, given the sign of the reference, or else those of all variants.
    pub fn discard(&self, signs: &[Sign]) -> Option<Discard> {
        if !signs.iter().all(|sign| matches!(sign, Sign::Breaks(_) | Sign::Crash)) {
            None
        } else if signs.iter().any(|sign| matches!(sign, Sign::Breaks(_))) {
            Some(Discard::Answer)
        } else {
            self.has_unenforced_lines.then_some(Discard::Crash)
        }
    }

    pub fn sign_of(&self, reply: &Reply) -> Result<Sign> {
        match reply {
            Reply::Output(output) if self.bounds_answer() => self.sign_of_output(output),
            Reply::Fault(fault) => Ok(self.sign_of_fault(fault)),
            _ => Ok(Sign::Fits),
        }
    }

    pub fn sign_of_fault(&self, fault: &Fault) -> Sign {
        match fault {
            Fault::InvalidAnswer(reason) => match crash::oversized_integer(reason) {
                Some(digits) => self.sign_of_oversized(digits.parse().ok()),
                None => Sign::Crash,
            },
            Fault::Crashed(_) | Fault::Died(_) | Fault::NoAnswer => Sign::Crash,
            Fault::Exceeded(Limit::Stack, _) => Sign::Crash,
            _ => Sign::Other,
        }
    }

    /// For an integer that the result's type cannot hold. The range may be wider than that type.
    fn sign_of_oversized(&self, number: Option<i128>) -> Sign {
        match self.rules.range {
            Some(range) if !number.is_some_and(|it| range.contains(it)) => Sign::Breaks(number),
            _ => Sign::Crash,
        }
    }

    fn sign_of_output(&self, output: &Blob) -> Result<Sign> {
        let Ok(answer) = self.problem.kind().decode_answer(output)? else { return Ok(Sign::Crash) };

        if let (Some(longest), Answer::Value(value)) = (self.rules.longest, &answer)
            && length(value) as i128 > longest
        {
            return Ok(Sign::Breaks(None));
        }
        let Some(range) = self.rules.range else { return Ok(Sign::Fits) };
        let outlier = find_integer(&answer, &|number| !range.contains(number))?;
        Ok(outlier.map_or(Sign::Fits, |number| Sign::Breaks(Some(number))))
    }
}

fn length(value: &Value) -> usize {
    match value {
        Value::Str(text) => text.chars().count(),
        other => other.items().len(),
    }
}

/// The first integer anywhere in an answer that is `wanted`.
pub fn find_integer(answer: &Answer, wanted: &dyn Fn(i128) -> bool) -> Result<Option<i128>> {
    fn in_value(value: &Value, wanted: &dyn Fn(i128) -> bool) -> Option<i128> {
        match value {
            Value::Int(number) => Some(*number).filter(|&number| wanted(number)),
            other => other.items().iter().find_map(|item| in_value(item, wanted)),
        }
    }

    Ok(match answer {
        Answer::Value(value) => in_value(value, wanted),
        Answer::Text(text) => {
            let text = text.read().context("read an answer")?;
            let tokens = text.split(u8::is_ascii_whitespace);
            let mut numbers = tokens.filter_map(|token| str::from_utf8(token).ok()?.parse().ok());
            numbers.find(|&number| wanted(number))
        }
    })
}
