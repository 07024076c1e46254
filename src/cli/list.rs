//! `gavel list`

use std::path::Path;

use super::console::Console;
use crate::base::{Result, text};
use crate::report::style::{BOLD, name};
use crate::report::table::table;
use crate::workspace::{Problem, Solution};

pub fn list(start: &Path, console: &Console) -> Result<()> {
    let workspace = super::open(start)?;
    let names = workspace.problem_names()?;
    let (errors, mut warnings) = workspace.strays(&names)?;
    errors.into_iter().for_each(|(name, error)| console.error(Some(&name), error));
    let mut rows = Vec::new();
    for mut problem in
        names.iter().filter_map(|name| console.settle(Some(name), workspace.load(name)))
    {
        warnings.append(&mut problem.warnings);
        rows.push(row(&problem));
    }
    warnings.iter().for_each(|warning| console.warn(warning));
    match names.is_empty() {
        true => console.say("there are no problems; add one with `gavel new` or `gavel import`"),
        false => console.print(&table(&["problem", "kind", ">cases", "variants"], &rows)),
    }
    Ok(())
}

fn row(problem: &Problem) -> Vec<String> {
    let variant = |(at, solution): (usize, &Solution)| {
        let declared = solution.expect.iter().map(|verdict| verdict.name());
        let marks: Vec<&str> = (problem.reference == Some(at))
            .then_some("reference")
            .into_iter()
            .chain(declared)
            .collect();
        text::visible(&solution.name)
            + &if marks.is_empty() { String::new() } else { format!(" ({})", marks.join(", ")) }
    };
    let variants: Vec<String> = problem.solutions.iter().enumerate().map(variant).collect();
    vec![
        name(BOLD, &problem.name),
        problem.kind().name().to_owned(),
        text::grouped(problem.cases.len() as u64),
        variants.join(", "),
    ]
}
