//! The command that reports offer for running a case again.

use std::path::Path;

use super::session::SandboxFlag;
use crate::base::text;

/// `gavel run`, as it must be typed to find the same workspace and to judge in the same way.
pub fn command(
    start: &Path,
    checked: bool,
    sandbox: SandboxFlag,
    reference: Option<&str>,
) -> String {
    let mut command = String::from("gavel");
    if start != Path::new(".") {
        command += &format!(" -C {}", text::shell_word(&start.to_string_lossy()));
    }
    command += " run";
    if checked {
        command += " --checked";
    }
    if sandbox.is_set() {
        command += " --sandbox";
    }
    if let Some(name) = reference {
        command += &format!(" --reference {}", text::shell_word(name));
    }
    command
}
