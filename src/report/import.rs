//! What an import made, what it guessed, and what it could not read.

use super::style::{BOLD, DIM, GREEN, YELLOW, hang, indent, name, paint};
use crate::base::text::{self, count};
use crate::import::{Import, Saved, WarningKind};
use crate::workspace::edit::Completed;
use crate::workspace::names::is_passed_over;

pub fn human(import: &Import, saved: &Saved) -> String {
    if saved.is_new { new_problem(import, saved) } else { added_cases(import, saved) }
}

/// The last line, which says what to type.
pub fn next(command: &str) -> String {
    indent(&format!("{} {}\n", paint(DIM, "next:"), text::visible(command)))
}

fn new_problem(import: &Import, saved: &Saved) -> String {
    let mut body = String::new();
    if let Some(signature) = &import.draft.signature {
        body += &text::visible_lines(&signature.to_string());
        body.push('\n');
    }
    for (verb, file) in
        [("reads", &import.draft.files.input), ("writes", &import.draft.files.output)]
    {
        if let Some(file) = file {
            body += &format!("a solution {verb} the file {}\n", text::visible(file));
        }
    }
    body += &format_lines(import);
    for guess in &import.guesses {
        body += &remark("guessed:", guess);
    }
    for warning in &import.warnings {
        body += &remark("not read:", &warning.text);
    }
    for case in &saved.conflicts {
        body += &remark("not read:", &conflict(case));
    }

    let made = paint(GREEN.bold(), "made");
    let contents = contents(import, saved);
    format!("{made} {} from {}: {contents}\n{}", folder(saved), import.source, indent(&body))
}

/// The format, with each block below its name.
fn format_lines(import: &Import) -> String {
    let Some(format) = &import.draft.format else { return String::new() };

    let mut lines = text::visible_lines(format.input.trim_end()) + "\n";
    for (name, texts) in &format.blocks {
        let label = format!("{} ", paint(DIM, format!("{}:", text::visible(name))));
        let texts: Vec<&str> = texts.iter().map(|text| text.trim_end()).collect();
        lines += &hang(&label, &text::visible_lines(&texts.join(" | ")));
    }
    lines
}

/// Like "3 cases, its checker and 2 variants".
fn contents(import: &Import, saved: &Saved) -> String {
    let mut parts = vec![count(saved.added, "case") + &known_cases(saved, "repeated")];
    if import.draft.format.is_some() {
        parts.push("its format".to_owned());
    }
    if import.draft.signature.is_some() || import.draft.format.is_some() {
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

/// A second import warns only of the parts that it adds.
fn added_cases(import: &Import, saved: &Saved) -> String {
    let Completed { format, constraints, sketch } = saved.completed;
    let mut parts = vec![count(saved.added, "new case")];
    let mut body = String::new();
    if format {
        parts.push("its format".to_owned());
        body += &format_lines(import);
    }
    if constraints {
        parts.push(count(import.draft.constraints.len(), "constraint"));
    }

    for warning in &import.warnings {
        match warning.kind {
            WarningKind::Examples => body += &remark("left out:", &warning.text),
            WarningKind::Input if constraints || sketch => {
                body += &remark("not read:", &warning.text);
            }
            _ => {}
        }
    }
    for case in &saved.conflicts {
        body += &remark("left out:", &conflict(case));
    }
    if variants(import) > 0 {
        body += &remark("left out:", "the submissions, since a second import adds only cases");
    }

    let added = paint(GREEN.bold(), format!("added {}", text::and_list(&parts)));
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
