//! Runs a solution against an interactor. Whichever side fails first decides the reply.

use super::{Fault, Reply, Run};
use crate::base::{Blob, Result};
use crate::check::{CheckResult, Checker, HelperProgram, Interaction};
use crate::process::{Command, Ending, Limit, Limits};

pub fn run(
    solution: (&Command, &Limits),
    interactor: &HelperProgram,
    checker: &Checker,
    input: &Blob,
    expected: Option<&Blob>,
) -> Result<Run> {
    let Interaction { dialogue, mut result, output_file } =
        interactor.interact(solution, &checker.manifest.check.arguments, input, expected)?;
    let in_solution = match Fault::of_ending(&dialogue.solution, None, solution.1) {
        Some(Fault::Exceeded(Limit::Wall, limits)) => Some(Fault::Stalled(limits)),
        other => other,
    };

    if in_solution.is_none() && matches!(result, CheckResult::Accepted) {
        result = checker.check_output_file(input, expected, &output_file)?;
    }
    let from_interactor = match result {
        CheckResult::Accepted => None,
        CheckResult::Wrong(mismatch) => Some(Fault::Rejected(mismatch.message)),
        CheckResult::CheckerFailed(message) => Some(Fault::CheckerFailed(message)),
    };

    let interactor_ran_out = matches!(dialogue.interactor.ending, Ending::Exceeded(_));
    let fault = if dialogue.interactor_first || interactor_ran_out {
        from_interactor.or(in_solution)
    } else {
        in_solution.or(from_interactor)
    };

    let was_file_checked = expected.is_some() || checker.program.is_some();
    let reply = match fault {
        Some(fault) => Reply::Fault(fault),
        None if was_file_checked || output_file.is_blank() => Reply::Approved,
        None => Reply::ApprovedWithFile(output_file),
    };
    Ok(Run { transcript: dialogue.transcript, ..Run::of_process(reply, dialogue.solution) })
}
