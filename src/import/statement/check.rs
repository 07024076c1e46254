//! Sets `[check]` from what a statement says about answers.

use super::phrases::{contains_any, has_word, sentences};
use super::tolerance::{self, Tolerance};
use crate::base::text;
use crate::import::imported::Import;
use crate::model::{Signature, Type};
use crate::workspace::Order;

const ANY_ANSWER: [&str; 3] = ["any valid answer", "multiple answers", "multiple solutions"];

/// Where the order is free, these may only mean the same answer in another order.
const ANOTHER_ANSWER: [&str; 7] = [
    "return any ",
    "return any.",
    "multiple valid",
    "also accepted",
    "also a valid",
    "also valid",
    "also be accepted",
];

pub fn read(prose: &str, signature: &Signature, import: &mut Import) {
    let answers: Vec<&Type> = match signature {
        Signature::Function(function) => vec![function.answer_type()],
        Signature::Class(class) => class.methods.iter().map(|method| &method.result).collect(),
    };

    if let Some(Type::Vec(item)) = answers.iter().find(|ty| matches!(ty, Type::Vec(_))) {
        read_order(prose, item, import);
    }
    if answers.iter().any(|ty| *ty.innermost() == Type::Float) {
        read_tolerance(prose, import);
    }

    let is_ordered = import.draft.order == Order::Exact;
    let has_choice = contains_any(prose, &ANY_ANSWER)
        || sentences(prose).any(takes_any_of_them)
        || is_ordered && contains_any(prose, &ANOTHER_ANSWER);
    let is_random = is_random(prose, signature);
    if is_random || has_choice || leaves_ties_open(prose, &answers) {
        import.draft.constraints.push("Any valid answer is accepted.".to_owned());
    }

    if is_random {
        import.warn_of_examples(
            "its answers may be random; without a `checker`, only the example's is accepted",
        );
    } else if has_choice {
        import.warn_of_examples(
            "the text allows several right answers; without a `checker`, only the example's is \
             accepted",
        );
    }
}

/// A story can have these words too, as in "knows none or any of them".
fn takes_any_of_them(sentence: &str) -> bool {
    const OF_ANSWERS: [&str; 9] = [
        "return",
        "output",
        "print",
        "answer",
        "accept",
        "multiple",
        "several",
        "many",
        "more than one",
    ];
    contains_any(sentence, &["any of them", "any one of them"])
        && contains_any(sentence, &OF_ANSWERS)
}

/// Whether it asks for a list of the k best of something, and says nothing of ties among them.
fn leaves_ties_open(prose: &str, answers: &[&Type]) -> bool {
    const BEST: [&str; 6] = ["smallest", "largest", "closest", "nearest", "most", "least"];
    const TIE_RULES: [&str; 7] =
        ["tie", "ties", "same", "equal", "unique", "closer", "lexicographical"];

    let asks_for_best = |sentence: &str| {
        sentence.split_once("return the k ").is_some_and(|(_, wanted)| has_word(wanted, &BEST))
    };
    let task = prose.split("example").next().unwrap_or_default();
    matches!(answers, [Type::Vec(_)])
        && sentences(task).any(asks_for_best)
        && !has_word(task, &TIE_RULES)
}

fn is_random(prose: &str, signature: &Signature) -> bool {
    let asks_for_it =
        |sentence: &str| sentence.contains("random") && contains_any(sentence, &["return", "pick"]);
    matches!(signature, Signature::Class(_)) && sentences(prose).any(asks_for_it)
}

/// For an answer that is a list of `item`.
fn read_order(prose: &str, item: &Type, import: &mut Import) {
    let Some(sentence) = sentences(prose).find(|sentence| frees_order(sentence)) else {
        if asks_for_all_in_no_order(prose) {
            import.draft.order = Order::Any;
            import.guess(
                "order = \"any\", since the text asks for all of something, and names no order",
            );
        }
        return;
    };
    let is_nested = matches!(item, Type::Vec(_));
    if is_doubtful(sentence, is_nested) {
        let sentence = text::clip(sentence.trim(), 120);
        import.warn(format!("what `order` means here, so it is left exact: \"{sentence}\""));
        return;
    }

    let order = if is_nested && asks_for_sets(prose) { Order::AnyNested } else { Order::Any };
    import.draft.order = order;
    import.guess(format!("order = \"{}\", since the text leaves the order free", order.name()));
}

fn asks_for_all_in_no_order(prose: &str) -> bool {
    let task = prose.split("example 1").next().unwrap_or_default();
    let names_order = contains_any(
        task,
        &["order", "sort", "lexicograph", "ascending", "increasing", "i^th", "ith "],
    );
    contains_any(task, &["return all ", "find all ", "return an array of all "]) && !names_order
}

fn frees_order(sentence: &str) -> bool {
    let is_about_answer = contains_any(sentence, &["return", "answer", "output", "result"]);
    let is_no_matter =
        contains_any(sentence, &["does not matter", "doesn't matter", "may be changed"]);
    sentence.contains("any order") && is_about_answer
        || sentence.contains("order of") && is_no_matter
}

/// Whether the sentence may free something else than the order of the answer's items.
fn is_doubtful(sentence: &str, is_nested: bool) -> bool {
    let is_denied = sentence.split_once("any order").is_some_and(|(before, _)| {
        let clause = before.rsplit([',', ';']).next().unwrap_or(before);
        contains_any(clause, &["not be", "not return", "not in"])
    });
    let is_about_other_order = contains_any(sentence, &["satisf", "lexicograph", "operations"]);
    let is_about_rows = contains_any(sentence, &[" in the lists", " in each ", "indices of"]);
    is_denied || is_about_other_order || is_nested && is_about_rows
}

/// Whether each row of the answer is a set, whose own order is free too.
fn asks_for_sets(prose: &str) -> bool {
    let task = prose.split("example").next().unwrap_or_default();
    contains_any(task, &["subsets", "combinations", "triplets", "quadruplets", "anagrams"])
        && !task.contains("permutation")
}

pub fn tolerance(prose: &str) -> Option<f64> {
    tolerance::find(sentences(prose), &["within", "error"]).map(Tolerance::amount)
}

fn read_tolerance(prose: &str, import: &mut Import) {
    if let Some(tolerance) = tolerance(prose) {
        import.draft.tolerance = Some(tolerance);
        import.guess(format!("tolerance = {tolerance:e}, from the text"));
    }
}
