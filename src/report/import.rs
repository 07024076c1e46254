//! What an import made, what it guessed, and what it could not read.

use super::style::{BOLD, DIM, GREEN, YELLOW, hang, indent, name, paint};
use crate::base::text::{self, count};
use crate::import::{Import, Saved, WarningKind};
use crate::workspace::names::is_passed_over;

pub fn human(import: &Import, saved: &Saved) -> String {
    if saved.is_new { new_problem(import, saved) } else { added_cases(import, saved) }
}

fn new_problem(import: &Import, saved: &Saved) -> String {
    let mut body = String::new();
    if let Some(signature) = &import.draft.signature {
        body += &text::visible_lines(&signature.to_string());
        body.push('\n');
    }
    for guess in &import.guesses {
        body += &remark("guessed:", guess);
    }
    for warning in &import.warnings {
        body += &remark("not read:", &warning.text);
    }
    for case in &saved.conflicts {
        body += &remark("not read:", &conflict(case));
    }
    body += &format!("{} {}\n", paint(DIM, "next:"), text::visible(&next_command(import, saved)));

    let made = paint(GREEN.bold(), "made");
    let contents = contents(import, saved);
    format!("{made} {} from {}: {contents}\n{}", folder(saved), import.source, indent(&body))
}

/// Like "3 cases, its checker and 2 variants".
fn contents(import: &Import, saved: &Saved) -> String {
    let mut parts = vec![count(saved.added, "case") + &known_cases(saved, "repeated")];
    if import.draft.signature.is_some() {
        parts.push(count(import.draft.constraints.len(), "constraint"));
    }
    if let Some((role, _)) = import.draft.helper {
        parts.push(format!("its {}", role.name()));
    }
    if variants(import) > 0 {
        parts.push(count(variants(import), "variant"));
    }
    text::and_list(&parts)
}

/// Headers lie among them, and do not count.
fn variants(import: &Import) -> usize {
    import.solutions.iter().filter(|(name, _)| !is_passed_over(name)).count()
}

fn next_command(import: &Import, saved: &Saved) -> String {
    let problem = text::shell_word(&saved.name);
    if variants(import) == 0 {
        format!("gavel new {problem} VARIANT")
    } else {
        format!("gavel run {problem}")
    }
}

/// A second import adds only cases, so it does not warn of the rest of the problem again.
fn added_cases(import: &Import, saved: &Saved) -> String {
    let mut body = String::new();
    for warning in &import.warnings {
        if warning.kind == WarningKind::Examples {
            body += &remark("left out:", &warning.text);
        }
    }
    for case in &saved.conflicts {
        body += &remark("left out:", &conflict(case));
    }
    if variants(import) > 0 {
        body += &remark("left out:", "the submissions, since a second import adds only cases");
    }

    let added = paint(GREEN.bold(), format!("added {}", count(saved.added, "new case")));
    let known = known_cases(saved, "already there");
    format!("{added} to {} from {}{known}\n{}", folder(saved), import.source, indent(&body))
}

fn folder(saved: &Saved) -> String {
    name(BOLD, &format!("cases/{}", saved.name))
}

fn known_cases(saved: &Saved, description: &str) -> String {
    if saved.known > 0 { format!(" ({} {description})", saved.known) } else { String::new() }
}

fn conflict(case: &str) -> String {
    format!("another answer for the input of {case}, whose own is kept")
}

fn remark(label: &str, line: &str) -> String {
    hang(&format!("{} ", paint(YELLOW, label)), &text::visible(line))
}
