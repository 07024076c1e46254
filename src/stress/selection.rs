//! Which problems and variants `stress` can work on.

use crate::base::{Error, Result};
use crate::model::{Kind, Type};
use crate::workspace::Problem;

const GENERATOR: &str = "a program that is run as `gen SEED SIZE` and prints one input";

/// The variants that take part: those named, or else those not under `[expect]`. The reference
/// always does, and comes first.
pub fn participants(problem: &Problem, names: &[String]) -> Vec<usize> {
    let mut chosen = problem.select(names);
    if !problem.is_narrowed(names) {
        chosen.retain(|&at| problem.solutions[at].expect.is_empty());
    }

    if let Some(reference) = problem.reference
        && !chosen.is_empty()
    {
        chosen.retain(|&at| at != reference);
        chosen.insert(0, reference);
    }
    chosen
}

/// An error unless the problem has something to make inputs from.
pub fn require_inputs(problem: &Problem) -> Result<()> {
    let manifest = &problem.manifest;
    if manifest.generator.is_some() {
        return Ok(());
    }
    let lacks =
        |key: &str| Error::new(format!("`{}` has no `{key}` to make inputs from", problem.name));

    let Some(model) = problem.input_model() else {
        return Err(match problem.kind() {
            Kind::Interactive => lacks("generator").help(format!("set it to {GENERATOR}")),
            Kind::Call(_) => lacks("generator")
                .help(format!("no inputs of its types can be drawn, so set it to {GENERATOR}")),
            Kind::Stdio => lacks("format` or `generator").help(format!(
                "import its statement, write a `format` (see `gavel help formats`), or set \
                 `generator` to {GENERATOR}"
            )),
        });
    };

    let needs_bounds = model.schema.fields.iter().any(|field| field.ty != Type::Bool);
    if needs_bounds && manifest.constraints.is_empty() {
        let help = "copy them from the statement into problem.toml, or set `generator`";
        return Err(lacks("constraints").help(help));
    }
    Ok(())
}
