//! The frame of every section that is about one case.

use crate::report::input;
use crate::report::style::{BOLD, DIM, hang, indent, labelled, name};
use crate::workspace::{Case, Problem};

const NOTE_LINES: usize = 8;

/// A heading of `label` and the case's name. Under it go the case's input and note, then `body`.
pub fn section(label: &str, problem: &Problem, case: &Case, body: &str) -> String {
    let mut heading = format!("{label} {}", name(BOLD, &case.name));
    if is_saved(case) {
        heading += &format!("  {}", name(DIM, &case.location()));
    }

    let input = input::input(&case.input, problem.kind());
    let note = labelled("note", case.note.as_deref().unwrap_or_default(), NOTE_LINES);
    format!("{heading}\n{}", indent(&format!("{input}{note}{body}")))
}

/// False for the case that `--input` makes.
pub fn is_saved(case: &Case) -> bool {
    !case.file.is_empty()
}

/// A case with its expected answer, before it is run.
pub fn preview(label: &str, problem: &Problem, case: &Case) -> String {
    let expected = case.answer().map(|answer| hang("expected: ", &input::answer(&answer)));
    section(&name(DIM, label), problem, case, &expected.unwrap_or_default())
}
