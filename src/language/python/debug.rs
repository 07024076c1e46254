//! A script that starts the driver, for pdb or for an editor's own debugger.

use crate::base::{Result, files};
use crate::language::{DebugRequest, Launch};
use crate::process::Command;

pub fn launch(request: &DebugRequest) -> Result<Launch> {
    // The driver is started as `python FLAGS -c CODE ARGUMENTS`.
    let driver = &request.program.command;
    let code_at = driver.argv.iter().rposition(|word| word == "-c").unwrap_or_default();
    let words: Vec<_> =
        driver.argv[code_at + 1..].iter().map(|word| word.to_string_lossy()).collect();

    // JSON's strings are Python's too.
    let arguments = serde_json::json!(words[1..]);
    let script = request.folder.join("program.py");
    files::replace(
        &script,
        format!("import sys\nsys.argv[1:1] = {arguments}\n{}\n", words[0]).as_bytes(),
    )?;

    let interpreter = Command { argv: driver.argv[..code_at].to_vec(), ..driver.clone() };
    let program = interpreter.arg(script).args(request.input);
    let debugger = Ok(program.clone().arg("--pdb").args(request.arguments));
    Ok(Launch { program, debugger })
}
