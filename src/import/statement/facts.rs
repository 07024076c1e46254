//! Reads a statement's constraints as `stress` will, to learn what they say.

use crate::base::Located;
use crate::base::error::Place;
use crate::constraints::Constraints;
use crate::model::Function;

/// Reads `lines` as the constraints of `function`, and asks something about them.
pub fn ask<T>(
    function: &Function,
    lines: &[String],
    question: impl FnOnce(&Constraints) -> T,
) -> T {
    let located = |text: &String| Located { text: text.clone(), place: Place::new("", text, 0..0) };
    let lines: Vec<Located> = lines.iter().map(located).collect();
    question(&Constraints::read(&function.input_schema(), &lines))
}

/// How many of the lines are not understood.
pub fn count_unread(function: &Function, lines: &[String]) -> usize {
    ask(function, lines, |constraints| constraints.unread.len())
}
