//! Turns gavel into another program, which keeps the terminal.

use std::os::unix::process::CommandExt;
use std::path::Path;

use super::command::split_entry;
use super::os::{self, Jail};
use super::{Command, Limits, Sandbox};
use crate::base::Error;

const STANDARD_STREAMS: u32 = 3;

/// It returns only if that fails. Nothing holds the program to its time or its memory. A sandbox comes
/// with the folder in which the program may write.
pub fn hand_over(command: &Command, limits: &Limits, sandbox: Option<(&Sandbox, &Path)>) -> Error {
    let failed = |error| Error::new(format!("cannot start {}: {error}", command.argv[0].display()));

    let mut program = std::process::Command::new(&command.argv[0]);
    program.args(&command.argv[1..]).envs(command.variables());
    if let Some(folder) = &command.folder {
        program.current_dir(folder);
    }
    os::set_stack_limit(limits.stack_bytes());

    if let Some((sandbox, folder)) = sandbox {
        let confinement = sandbox.confine(command, folder, limits);
        program.env_clear().envs(confinement.env.iter().map(|entry| split_entry(entry)));
        if let Err(error) =
            Jail::new(&confinement.permits).and_then(|jail| jail.enter(STANDARD_STREAMS))
        {
            return failed(error);
        }
    }
    failed(program.exec())
}
