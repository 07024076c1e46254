//! Starts a variant under delve, stopped at its entry.

use super::{KEY, glue, outline};
use crate::base::{Result, files};
use crate::language::debugging::copy_program;
use crate::language::{DebugRequest, Launch, entry};
use crate::model::Kind;

pub fn launch(request: &DebugRequest) -> Result<Launch> {
    let program = copy_program(request)?;
    let stops: String =
        entries(request).iter().map(|name| format!("break main.{name}\n")).collect();
    let commands = request.folder.join("commands");
    files::replace(&commands, format!("{stops}continue\nargs\n").as_bytes())?;

    let builder = request.builder;
    let chosen = builder.workspace.settings.toolchain(KEY).debugger.as_deref();
    let debugger = builder
        .tool("the debugger", &[chosen.unwrap_or("dlv")], "`debugger` under [go]")
        .map(|delve| {
            let delve = delve.command().args([
                "exec",
                "--check-go-version=false",
                "--allow-non-terminal-interactive",
            ]);
            let delve = delve.arg("--init").arg(&commands).args(request.arguments);
            delve.arg(&program.argv[0]).arg("--").args(&program.argv[1..])
        });
    Ok(Launch { program, debugger })
}

fn entries(request: &DebugRequest) -> Vec<String> {
    let Kind::Call(signature) = request.target.kind else { return vec!["main".to_owned()] };
    let found = entry::find(&outline::read(request.text).outline, signature, glue::CONVENTIONS);

    let functions = found.into_iter().flat_map(|entry| entry.functions);
    let named = functions.filter(|function| !function.name.is_empty());
    named
        .map(|function| match function.owner.filter(|_| function.receiver) {
            Some(owner) => format!("{owner}.{}", function.name),
            None => function.name,
        })
        .collect()
}
