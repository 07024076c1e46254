//! The frame of every section that is about one case.

use crate::report::input;
use crate::report::style::{BOLD, DIM, indent, labelled, name};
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
