//! What the task and the Output section say outright of the input.
//!
//! A guarantee there is read like one in the Input section. Any other claim may be about something
//! that only shares a name with the input, so it is kept only if the samples bear it out.

use super::context::Context;
use super::outline::Role;
use super::pattern::contains;
use super::{cues, restrictions, tex};

/// Each is held against the samples, which takes time.
const MOST_CLAIMS: usize = 20;

/// A guarantee that is about the answer's form, and holds for any input.
const OF_ANSWER: &str = "can be shown|proved|proven / can be represented|expressed";

pub fn read(context: &Context, lines: &mut Vec<String>) {
    let variables = context.variables;
    let role = Role { line: variables.line, ..Role::default() };
    let is_of_input = |line: &String| {
        let is_known = |name: &tex::Name| {
            name.is_index() || variables.all.iter().any(|it| it.name == name.base)
        };
        line.ends_with('.') || tex::names(line).iter().all(|(name, _)| is_known(name))
    };

    let mut claims = Vec::new();
    for sentence in context.task.iter().chain(context.output) {
        let is_guarantee = contains("@guaranteed", &sentence.tokens)
            || cues::tells("@designed", &sentence.tokens)
            || sentence.asides.iter().any(|aside| contains("@guaranteed", &aside.tokens));
        if is_guarantee && !contains(OF_ANSWER, &sentence.tokens) {
            lines.extend(restrictions::of_sentence(sentence, &role, variables));
        }
    }
    for sentence in context.task.iter().filter(|sentence| cues::is_fact(&sentence.tokens)) {
        claims.extend(restrictions::named_in(sentence, variables).into_iter().filter(is_of_input));
    }

    for claim in claims.into_iter().take(MOST_CLAIMS) {
        if !lines.contains(&claim) && context.holds(lines, &claim) {
            lines.push(claim);
        }
    }
}
