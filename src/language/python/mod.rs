//! Python. To build is to check the syntax and keep a copy; a driver then runs the copy under the
//! original's name.

use serde_json::json;

use super::{Program, Recipe, Target, entry};
use crate::build::cache::Key;
use crate::build::{BuildFailure, Builder, Built, write};
use crate::model::{Judged, Method, Signature, outline};

const DRIVER: [(&str, &str); 6] = [
    ("gavel_function.py", include_str!("gavel_function.py")),
    ("gavel_measure.py", include_str!("gavel_measure.py")),
    ("gavel_script.py", include_str!("gavel_script.py")),
    ("gavel_source.py", include_str!("gavel_source.py")),
    ("gavel_wire.py", include_str!("gavel_wire.py")),
    ("gavel_worker.py", include_str!("gavel_worker.py")),
];

pub struct Python;

impl Recipe for Python {
    fn build(&self, builder: &Builder, target: Target, text: &[u8]) -> Built<Program> {
        let (settings, path) = (&builder.workspace.settings.python, &target.source.path);
        let names =
            settings.program.as_deref().map_or(vec!["python3", "python"], |name| vec![name]);
        let python =
            builder.tool("the Python interpreter", &names, "`interpreter` under [python]")?;
        let python =
            builder.behind_shim(python, &["-c", "import sys; print(sys.executable)"], "")?;
        let driver = builder.unpacked(&DRIVER)?;
        let start = |code: &str, copy: &std::path::Path| {
            // Unlike a script's folder, this is on the path whatever the user's flags are.
            let code = format!("import sys; sys.path.insert(0, sys.argv.pop(1)); {code}");
            let command =
                python.command().arg("-B").args(&settings.flags).arg("-c").arg(code).arg(&driver);
            let command = command.arg(copy.join("source.py")).arg(path).arg(builder.root());
            // A fixed seed orders sets alike in every run, so that a verdict can be repeated.
            command.env("PYTHONHASHSEED=0").env("PYTHONUTF8=1").env("PYTHONUNBUFFERED=")
        };
        let key = Key::new("python").with(&python.identity).with_all(&settings.flags).with(text);
        let copy = builder.cached(&key, |site| {
            write(&site.out.join("source.py"), text)?;
            let checked = builder.compile(
                start("import gavel_source; gavel_source.check_syntax()", &site.out),
                site,
            );
            if checked.is_err() {
                // It is not the source's fault if the interpreter can run nothing at all.
                builder.ask(python.command().args(&settings.flags).args(["-c", ""]))?;
            }
            checked.map(|_| Vec::new())
        })?;
        let Some(signature) = target.signature else {
            let command = start("import gavel_script", &copy.folder);
            return Ok(Program {
                server: Some(command.clone().arg("serve")),
                ..command.arg("once").into()
            });
        };
        let found = entry::find(
            &outline::python(&String::from_utf8_lossy(text)),
            signature,
            entry::Style {
                constructor: |_| "__init__",
                spelling: crate::base::text::camel_case,
                fits: |_, _| true,
            },
        );
        let found = found
            .map_err(|reason| BuildFailure::Rejected(entry::mismatch(path, signature, &reason)))?;
        Ok(start("import gavel_function", &copy.folder).arg(plan(signature, &found)).into())
    }
}

/// Tells the driver what to call, and with which types.
fn plan(signature: &Signature, entry: &entry::Entry) -> String {
    let method = |(method, function): (&Method, &outline::Declaration)| {
        let params: Vec<String> = method.params.iter().map(|param| param.ty.to_string()).collect();
        json!({"name": function.name, "params": params, "result": method.result.to_string()})
    };
    let (judged, argument) = match signature {
        Signature::Class(_) => ("calls", 0),
        Signature::Function(function) => match function.judged {
            Judged::Result => ("result", 0),
            Judged::Argument(at) => ("argument", at),
            Judged::Prefix(at) => ("prefix", at),
        },
    };
    let methods: Vec<_> = signature.all_methods().zip(&entry.functions).map(method).collect();
    json!({"owner": entry.owner, "methods": methods, "judged": judged, "argument": argument})
        .to_string()
}
