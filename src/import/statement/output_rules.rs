//! Sets `[check]` from what a stdin/stdout statement says about its output.

use super::labels::split_label;
use super::page::Page;
use super::phrases::{contains_any, has_word, sentences};
use super::tolerance::{self, Tolerance};
use crate::base::scan::words;
use crate::base::text;
use crate::import::imported::Import;

/// `has_reals` is whether the samples' outputs have numbers with a decimal point.
pub fn read(page: &Page, has_reals: bool, import: &mut Import) {
    let text = running_text(&page.prose);
    let has_tolerance = read_tolerance(&text, has_reals, import);
    if sentences(&text).any(frees_case) {
        import.draft.ignore_case = true;
        import.guess("ignore_case = true, since the text allows any letter case");
    }

    // What "is also accepted" may be only another spelling.
    let is_exact = !has_tolerance && !import.draft.ignore_case;
    let frees = |sentence: &&str| frees_answer(sentence) || is_exact && accepts_another(sentence);
    if let Some(sentence) = sentences(&text).find(frees) {
        import.warn_of_examples(format!(
            "it needs a `checker`, since the text allows several right answers and only the \
             sample's is accepted: \"{}\"",
            text::clip(sentence, 120)
        ));
    }
}

/// The prose on one line. A copy breaks its lines at every formula, so only a heading's ends a sentence.
fn running_text(prose: &str) -> String {
    let is_heading = |line: &str| split_label(line).is_some_and(|(_, rest)| rest.is_empty());
    let lines = prose.lines().map(|line| if is_heading(line) { "." } else { line });
    lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

fn read_tolerance(text: &str, has_reals: bool, import: &mut Import) -> bool {
    const LOOSER_WORDS: [&str; 6] = ["precis", "accura", "differ", "within", "toleran", "deviat"];

    let is_about_output = |sentence: &&str| {
        contains_any(sentence, &["absolute", "relative", "answer", "output", "print", "accept"])
    };
    let about_output = || sentences(text).filter(is_about_output);
    let mut found = tolerance::find(about_output(), &["error"]);
    if has_reals {
        found = found
            .or_else(|| tolerance::find(sentences(text), &["error"]))
            .or_else(|| tolerance::find(about_output(), &LOOSER_WORDS));
    }

    let Some(found) = found else {
        if has_reals || contains_any(text, &["relative error", "absolute error"]) {
            import.warn(
                "the text gives no tolerance that gavel can read, so real numbers must match digit \
                 for digit; if they need not, set `tolerance` under [check]",
            );
        }
        return false;
    };

    let draft = &mut import.draft;
    let (key, field) = match found {
        Tolerance::Either(_) => ("tolerance", &mut draft.tolerance),
        Tolerance::Absolute(_) => ("absolute_tolerance", &mut draft.absolute_tolerance),
        Tolerance::Relative(_) => ("relative_tolerance", &mut draft.relative_tolerance),
    };
    *field = Some(found.amount());
    import.guess(format!("{key} = {:e}, from the text", found.amount()));
    true
}

fn is_about_printing(text: &str) -> bool {
    contains_any(text, &["print", "output", "answer", "checker"])
}

fn is_denied(before: &str) -> bool {
    const WORDS_READ: usize = 4;
    words(before)
        .rev()
        .take(WORDS_READ)
        .any(|word| matches!(word, "not" | "t" | "cannot" | "never"))
}

fn frees_case(sentence: &str) -> bool {
    const FREE: [&str; 8] = [
        "either upper- or lower",
        "in upper or lower",
        "in any case",
        "in arbitrary case",
        "in any letter case",
        "in any register",
        "in any capitali",
        "any combination of upper",
    ];
    const INSENSITIVE: [&str; 6] = [
        "case-insensitive",
        "case insensitive",
        "not case-sensitive",
        "not case sensitive",
        "case does not matter",
        "case doesn't matter",
    ];

    // "In any case" also means "whatever happens", and then it opens a clause or is denied.
    let is_free =
        FREE.iter().filter_map(|phrase| sentence.split_once(phrase)).any(|(before, after)| {
            let clause = before.rsplit([';', ':']).next().unwrap_or(before);
            let is_permitted = has_word(clause, &["can", "may", "allowed", "free"]);
            let is_about_letters = contains_any(sentence, &["letter", "upper", "yes"]);
            let opens_clause =
                after.starts_with(',') && (before.is_empty() || before.ends_with(", "));
            let is_meant = is_about_letters || is_permitted && is_about_printing(clause);
            let is_output = is_about_printing(sentence) || has_word(sentence, &["yes"]);
            let is_about_input = has_word(clause, &["input"]) && !is_about_printing(clause);
            is_meant && is_output && !is_about_input && !opens_clause && !is_denied(before)
        });

    // A task may well be about comparing names without regard to case.
    let is_insensitive =
        INSENSITIVE.iter().filter_map(|phrase| sentence.split_once(phrase)).any(|(before, _)| {
            let subject: Vec<&str> = words(before).rev().take(6).collect();
            let is_output = |word: &&str| {
                matches!(
                    *word,
                    "output" | "answer" | "answers" | "checker" | "judge" | "yes" | "no"
                )
            };
            subject.iter().any(is_output) && !is_denied(before)
        });
    is_free || is_insensitive
}

/// Whether it leaves a choice of answers, as "print any of them" and "in any order" do.
fn frees_answer(sentence: &str) -> bool {
    let words: Vec<&str> = words(sentence).collect();
    let is_verb = |word: &str| word.starts_with("print") || word.starts_with("output");

    (0..words.len()).filter(|&at| matches!(words[at], "any" | "arbitrary")).any(|at| {
        let before = &words[at.saturating_sub(4)..at];
        let after = &words[at + 1..words.len().min(at + 9)];
        let is_denial = |word: &&str| matches!(*word, "not" | "t" | "without" | "impossible");
        if before.iter().any(is_denial) && !before.contains(&"unique") {
            return false;
        }

        match after {
            ["case" | "extra" | "register" | "letter", ..] | ["number", "of", ..] => false,
            ["order", ..] => {
                words[..at].iter().rev().take(20).any(|word| is_verb(word))
                    && !contains_any(sentence, &["operation", "perform"])
            }
            _ if before.last().is_some_and(|word| is_verb(word)) => true,
            ["valid" | "correct" | "suitable" | "optimal", ..] | ["of", "the", "possible", ..] => {
                contains_any(
                    sentence,
                    &["print", "output", "should contain", "accepted", "can find"],
                )
            }
            ["of" | "one" | "such", ..] | [] if offers_choice(&words[..at]) => true,
            _ => after
                .windows(2)
                .any(|pair| matches!(pair, ["be" | "is", "accepted" | "acceptable" | "printed"])),
        }
    })
}

/// Whether the words say something like "if there are several".
fn offers_choice(words: &[&str]) -> bool {
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
    has(&["if", "case"])
        && has(&["multiple", "several", "many"])
        && has(&["print", "output", "find", "answers", "solutions"])
}

fn accepts_another(sentence: &str) -> bool {
    let is_accepted = contains_any(
        sentence,
        &["also be accepted", "also accepted", "also be considered correct", "also a correct"],
    );
    is_accepted && is_about_printing(sentence)
}
