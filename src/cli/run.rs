//! `gavel run`

use std::path::Path;

use super::console::Console;
pub use super::run_args::Args;
use super::single_run::SingleRun;
use super::{given_input, watch};
use crate::base::Result;
use crate::process::Cancel;

pub fn run(args: &Args, start: &Path, console: &Console) -> Result<()> {
    let input = args.input.as_deref().map(given_input::read).transpose()?;
    if args.watch {
        return watch::watch(&args.selection, start, None, |turn| {
            for args in &watch::narrow::runs(args, turn) {
                let (input, cancel, console) = (input.as_ref(), turn.cancel, turn.console);
                let run = SingleRun { args, start, input, cancel, console };
                run.judge_and_report(|report| {
                    turn.depend_on(report.plan.problem, &report.includes)
                });
            }
        });
    }

    let run = SingleRun { args, start, input: input.as_ref(), cancel: &Cancel::default(), console };
    run.judge_and_report(|_| ());
    Ok(())
}
