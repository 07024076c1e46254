//! What the constraints say of the answer. No input can be made to suit that, so it is for whoever
//! runs the solutions to see to.

use super::english;
use super::range::Range;
use crate::base::Located;

/// What one line says.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum AnswerRule {
    Within(Range),
    NoLongerThan(i128),
    Unique,
    Many,
}

/// What all the lines say, those that start with `?` too.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct AnswerRules {
    /// Every integer in the answer to a legal input lies in this.
    pub range: Option<Range>,
    /// The most items that the answer to a legal input has.
    pub longest: Option<i128>,
    /// Whether an input with several right answers is illegal.
    pub is_unique: bool,
    /// Whether a legal input may have several right answers.
    pub has_many: bool,
}

impl AnswerRules {
    pub fn read(lines: &[Located]) -> Self {
        let mut rules = Self::default();
        for line in lines {
            match english::answer_rule(line.text.trim_start_matches('?')) {
                Some(AnswerRule::Within(range)) => {
                    rules.range = Some(rules.range.unwrap_or(Range::ALL).meet(range));
                }
                Some(AnswerRule::NoLongerThan(length)) => {
                    rules.longest = Some(rules.longest.unwrap_or(length).min(length));
                }
                Some(AnswerRule::Unique) => rules.is_unique = true,
                Some(AnswerRule::Many) => rules.has_many = true,
                None => {}
            }
        }
        rules
    }
}
