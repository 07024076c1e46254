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

use super::kinds::Sketch;
use super::page::Page;
use crate::import::imported::Import;
use crate::model::harness::Harness;
use crate::model::{Kind, Signature};
use body::Body;
use draft::{Draft, Effect};

pub fn complete_constraints(
    page: &Page,
    signature: &Signature,
    sketch: Option<&Sketch>,
    import: &mut Import,
) {
    let kind = Kind::Call(signature.clone());
    let Some(mut model) = kind.input_model() else { return };
    model.mark_grids(import.cases.iter().map(|case| &case.input));

    // These are added whenever the problem is loaded, so they are not written.
    let implied = signature.harness().map(Harness::implied_constraints).unwrap_or_default();
    import.draft.constraints.extend_from_slice(&implied);

    let mut draft = Draft::new(model, import);
    if !draft.is_too_long_to_mend() {
        let (lines, covered) = sketch.map_or((&[][..], &[][..]), |it| (&it.lines, &it.covered));
        add_sketched(lines, &mut draft);
        draft.drop_doubtful_with(covered);
        mend(&Body::of(page), &mut draft);
        draft.drop_doubtful_with(covered);
    }

    // Nor is anything said of the fields that only they speak of.
    let own_names = signature.input_names();
    let fields = draft.schema.fields.iter().map(|field| field.name.clone());
    let helpers: Vec<String> =
        fields.filter(|name| !implied.is_empty() && !own_names.contains(&&**name)).collect();
    let is_written =
        |line: &String| !implied.contains(line) && !helpers.iter().any(|name| line.contains(name));

    draft.finish(import);
    import.draft.constraints.retain(is_written);
    import.guesses.retain(is_written);
}

fn add_sketched(lines: &[String], draft: &mut Draft) {
    for line in lines {
        match line.strip_prefix("? ") {
            Some(line) => draft.add_unenforced(line, "no input can be made to meet it"),
            None if draft.effect_of(line) == Effect::Restricts => draft.lines.push(line.clone()),
            None => {}
        }
    }
}

fn mend(body: &Body, draft: &mut Draft) {
    // A line may need both a definition and another name.
    definitions::add_missing(body, draft);
    if names::substitute(body, draft) {
        definitions::add_missing(body, draft);
    }
    slips::mend(body, draft);
    legend::reword(body, draft);

    descriptions::add(body, draft);
    guarantees::add(body, draft);
    guessed_bounds::add(draft);
}
