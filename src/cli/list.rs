//! `gavel list`

use std::path::Path;

use super::console::Console;
use super::start::open_workspace;
use crate::base::Result;
use crate::report::list::ProblemTable;

pub fn list(start: &Path, console: &Console) -> Result<()> {
    let workspace = open_workspace(start)?;
    let names = workspace.problem_names()?;
    let (errors, mut warnings) = workspace.strays(&names)?;
    for (name, error) in errors {
        console.error(Some(&name), error);
    }

    let mut table = ProblemTable::default();
    for name in &names {
        if let Some(problem) = console.report_if_error(Some(name), workspace.load(name)) {
            table.add(&problem);
            warnings.extend(problem.warnings);
        }
    }

    console.warn_of_all(&warnings);
    if names.is_empty() {
        console.say("there are no problems; add one with `gavel new` or `gavel import`");
    } else {
        console.print(&table.human());
    }
    Ok(())
}
