//! Which of a solution's functions call which, as far as their text shows.
//!
//! Functions are known by name alone, so overloads count as one.

use std::collections::HashSet;

use crate::base::text::is_word_char;
use crate::model::outline::{Declaration, Outline};

/// With more than this many, comparing each with each would take too long.
const MOST_CANDIDATES: usize = 100;

/// What may stand before `.`, `::` or `->` where a solution names a function of its own.
const OWN_QUALIFIERS: [&str; 7] = ["self", "Self", "Solution", "this", "cls", "crate", "super"];

#[derive(Clone, Copy, PartialEq)]
enum Use {
    /// The name is followed by arguments.
    Call,
    /// The name appears, perhaps as an argument to `map`, but perhaps as a variable's.
    Mention,
}

/// Leaves the candidates that no other calls. Two that call each other both stay.
pub fn remove_helpers(candidates: &mut Vec<&Declaration>, outline: &Outline) {
    for usage in [Use::Call, Use::Mention] {
        if !(2..=MOST_CANDIDATES).contains(&candidates.len()) {
            return;
        }

        let reach = |function: &&'_ Declaration| {
            (function.name.clone(), reached_from(&function.name, outline, usage))
        };
        let reaches: Vec<_> = candidates.iter().map(reach).collect();
        let is_helper = |(name, own_reach): &(String, HashSet<&str>)| {
            (reaches.iter())
                .any(|(caller, reach)| reach.contains(&**name) && !own_reach.contains(&**caller))
        };

        let mut helpers = reaches.iter().map(is_helper);
        candidates.retain(|_| helpers.next() == Some(false));
    }
}

/// Whether `caller` calls `function`, which does not call it back.
pub fn is_helper_of(function: &Declaration, caller: &Declaration, outline: &Outline) -> bool {
    let calls = |from: &Declaration, to: &Declaration| {
        reached_from(&from.name, outline, Use::Call).contains(&*to.name)
    };
    calls(caller, function) && !calls(function, caller)
}

/// The names that a function uses, itself or through others.
fn reached_from<'a>(name: &str, outline: &'a Outline, usage: Use) -> HashSet<&'a str> {
    let defined: HashSet<&str> = outline.functions.iter().map(|function| &*function.name).collect();

    let mut reached = HashSet::new();
    let mut unread = vec![name];
    while let Some(name) = unread.pop() {
        for function in outline.functions.iter().filter(|function| function.name == name) {
            for used in used_names(&function.body, usage) {
                if defined.contains(used) && reached.insert(used) {
                    unread.push(used);
                }
            }
        }
    }
    reached
}

/// The words in `body` that may name one of the solution's own functions.
fn used_names(body: &str, usage: Use) -> Vec<&str> {
    let mut names = Vec::new();
    let mut rest = body;
    while let Some(start) = rest.find(is_word_char) {
        let before = &body[..body.len() - rest.len() + start];
        let word;
        (word, rest) = split_word(&rest[start..]);

        let is_used = usage == Use::Mention || rest.trim_start().starts_with('(');
        if is_used && !is_member_of_other(before) {
            names.push(word);
        }
    }
    names
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c| !is_word_char(c)).unwrap_or(text.len()))
}

/// Whether what follows `before` belongs to something else, like `count` in `nums.count(x)`.
fn is_member_of_other(before: &str) -> bool {
    let before = before.trim_end();
    let is_range = before.ends_with("..");
    let owner = [".", "::", "->"].iter().find_map(|mark| before.strip_suffix(mark));
    owner.is_some_and(|owner| {
        let owner = owner.trim_end().trim_end_matches("()");
        let last_word = &owner[owner.trim_end_matches(is_word_char).len()..];
        !is_range && !OWN_QUALIFIERS.contains(&last_word)
    })
}

#[test]
fn members_of_other_things_are_no_calls() {
    let body =
        "self.a(x); v.b(); Self ::c (); std::d(); this->e(); p->f(); 0..g(); h; Solution().i()";
    assert_eq!(used_names(body, Use::Call), ["a", "c", "e", "g", "Solution", "i"]);
    assert_eq!(used_names("map(self.a, v.b)", Use::Mention), ["map", "self", "a", "v"]);
}
