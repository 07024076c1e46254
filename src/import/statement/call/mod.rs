//! Makes the listed constraints of a function or a class into ones that `stress` can start on.
//!
//! Each step proposes changes, and the `draft` keeps those that help and that the examples allow.
//! `names`, `definitions`, `slips` and `legend` get more lines understood. `descriptions`, with its `cues`, and `guarantees`
//! add what only the statement's `body` says, and `guessed_bounds` makes up for what is still unbounded.

mod body;
mod cues;
mod definitions;
mod descriptions;
mod draft;
mod guarantees;
mod guessed_bounds;
mod legend;
mod names;
mod slips;

use super::page::Page;
use crate::import::imported::Import;
use crate::model::{Kind, Signature};
use body::Body;
use draft::Draft;

pub fn complete_constraints(page: &Page, signature: &Signature, import: &mut Import) {
    let kind = Kind::Call(signature.clone());
    let Some(mut model) = kind.input_model() else { return };
    model.mark_grids(import.cases.iter().map(|case| &case.input));

    let body = Body::of(page);
    let mut draft = Draft::new(model, import);
    if draft.is_too_long_to_mend() {
        return draft.finish(import);
    }

    // A line may need both a definition and another name.
    definitions::add_missing(&body, &mut draft);
    if names::substitute(&body, &mut draft) {
        definitions::add_missing(&body, &mut draft);
    }
    slips::mend(&body, &mut draft);
    legend::reword(&body, &mut draft);

    descriptions::add(&body, &mut draft);
    guarantees::add(&body, &mut draft);
    guessed_bounds::add(&mut draft);

    draft.finish(import);
}
