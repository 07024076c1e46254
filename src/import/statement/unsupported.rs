//! Refuses the problems that gavel cannot judge, by name.

use super::labels::{Label, label_of, without_marks};
use super::page::Page;
use super::phrases::contains_any;
use crate::base::{Error, Result};

pub fn refusal(kind: &str) -> Error {
    Error::new(format!("gavel cannot judge {kind}, and this reads as one")).help(
        "`gavel help nodes` lists such kinds; to import its examples as a plain function's all \
         the same, give a --signature",
    )
}

/// An interactive problem's samples are one side of a dialogue each, and no test.
pub fn refuse_interactive(page: &Page) -> Result<()> {
    let has_section = page
        .lines
        .iter()
        .any(|line| matches!(without_marks(line), "Interaction" | "Interaction Protocol"));
    if !has_section && !says_interactive(&page.prose) {
        return Ok(());
    }
    Err(Error::new("it is interactive, and gavel cannot judge it without an interactor")
        .help("start with `gavel new PROBLEM`, and write one: see `gavel help contest`"))
}

/// Whether the page describes a program's input above its samples, or calls them samples.
pub fn is_plainly_contest(page: &Page) -> bool {
    let labels = page.lines.iter().filter_map(|line| label_of(line));
    let mut labels = labels.filter(|label| matches!(label, Label::Example | Label::Input));
    labels.next() != Some(Label::Example) || page.prose.contains("sample input")
}

pub fn says_interactive(text: &str) -> bool {
    contains_any(
        text,
        &[
            "is an interactive problem",
            "is an interactive task",
            "this problem is interactive",
            "this task is interactive",
        ],
    )
}
