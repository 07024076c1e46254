//! `gavel run --bless`

use super::console::Console;
use crate::base::{Error, Result, text};
use crate::judge::ProblemReport;
use crate::model::Kind;
use crate::report::status::ExitStatus;
use crate::workspace::{Workspace, edit};

/// Saves the reference's answers to the cases that have none.
pub fn bless(workspace: &Workspace, report: &ProblemReport, console: &Console) -> Result<()> {
    let problem = report.plan.problem;
    let name = &problem.name;

    // An interactor may need no answer.
    let is_interactive = *problem.kind() == Kind::Interactive;
    let missing = if is_interactive { 0 } else { report.plan.unanswered().count() };
    if missing > 0 && problem.reference.is_none() {
        let message = format!("`{name}` has no reference to take answers from");
        let help =
            format!("set `reference` in cases/{name}/problem.toml to the variant that you trust");
        return Err(Error::new(message).help(help));
    }

    // One that fails where it can be checked is not to be trusted where it cannot.
    if let Some((case, verdict)) = report.reference_failure
        && report.plan.unanswered().next().is_some()
    {
        let case = &problem.cases[case].name;
        console.raise(ExitStatus::Failed);
        console.warn(&format!(
            "nothing was blessed for `{name}`: the reference is {verdict} on {case}; mend it or \
             that case, or choose other cases with -c"
        ));
        return Ok(());
    }

    let answers: Vec<_> =
        report.reference_answers.iter().map(|(case, answer)| (*case, answer)).collect();
    for (file, written) in edit::bless(&workspace.root, problem, &answers)? {
        if let Some(count) = console.report_if_error(Some(name), written) {
            let count = text::count(count, "answer");
            console.note(&format!("wrote {count} to {}\n", text::visible(&file)));
        }
    }

    if missing > answers.len() {
        let cases = text::count(missing - answers.len(), "case");
        console.raise(ExitStatus::Failed);
        console.warn(&format!("the reference gave no answer to {cases}"));
    }
    Ok(())
}
