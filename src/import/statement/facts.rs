//! Reads a statement's constraints as `stress` will, to learn what they say and what they miss.

use super::page::Page;
use crate::base::error::Place;
use crate::base::{Located, text};
use crate::constraints::{Constraints, Fact};
use crate::import::imported::Import;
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

/// Warns of the lines that are not understood, and of what only the text demands of an input.
pub fn warn_of_unenforced(page: &Page, function: &Function, import: &mut Import) {
    let lines = import.draft.constraints.clone();
    if lines.is_empty() {
        return;
    }

    ask(function, &lines, |constraints| {
        for (line, _) in &constraints.unread {
            import.warn(format!("`stress` will not understand `{}`", text::clip(&line.text, 100)));
        }

        let about_input = page.prose.split("return").next().unwrap_or_default();
        let states =
            |is_it: fn(&Fact) -> bool| constraints.facts.iter().any(|(fact, _)| is_it(fact));
        let demands = [
            ("sorted", states(|fact| matches!(fact, Fact::Ordered(..)))),
            ("binary search tree", states(|fact| matches!(fact, Fact::SearchTree(_)))),
        ];
        for (phrase, is_stated) in demands {
            if about_input.contains(phrase) && !is_stated {
                import.warn(format!(
                    "the text says \"{phrase}\" and the constraints do not; add that before \
                     trusting `stress`"
                ));
            }
        }
    });
}
