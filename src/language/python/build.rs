//! To build is to check the syntax and keep a copy. The driver then runs the copy under the
//! original's name.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::outline::outline;
use crate::base::{Result, text};
use crate::build::cache::{BuildFolders, Key};
use crate::build::tools::{Tool, VersionManager};
use crate::build::{BuildFailure, Builder, Built, write};
use crate::language::entry::{self, Conventions, EntryPoint};
use crate::language::{Program, Target};
use crate::model::outline::Declaration;
use crate::model::{Judged, Kind, Method, Signature};
use crate::process::Command;
use crate::workspace::settings::Toolchain;

const DRIVER: [(&str, &str); 6] = [
    ("gavel_function.py", include_str!("gavel_function.py")),
    ("gavel_measure.py", include_str!("gavel_measure.py")),
    ("gavel_script.py", include_str!("gavel_script.py")),
    ("gavel_source.py", include_str!("gavel_source.py")),
    ("gavel_wire.py", include_str!("gavel_wire.py")),
    ("gavel_worker.py", include_str!("gavel_worker.py")),
];

const COPY: &str = "source.py";

pub const CONVENTIONS: Conventions = Conventions {
    constructor: |_| "__init__",
    site_name: text::camel_case,
    types_fit: |_, _| true,
};

pub fn build(
    builder: &Builder,
    toolchain: &Toolchain,
    target: Target,
    text: &[u8],
) -> Built<Program> {
    let driver = Driver {
        builder,
        python: find_interpreter(builder, toolchain)?,
        flags: &toolchain.flags,
        folder: builder.unpacked(&DRIVER)?,
        path: target.path,
    };
    let key = Key::new("python").with(&driver.python.identity).with_all(driver.flags).with(text);
    let copy = builder.cached(&key, |folders| driver.check_and_keep(text, folders))?;

    let Kind::Call(signature) = target.kind else {
        let command = driver.command("import gavel_script", &copy.folder);
        let server = Some(command.clone().arg("serve"));
        return Ok(Program { server, ..command.arg("once").into() });
    };

    let outline = outline(&String::from_utf8_lossy(text));
    let entry = entry::find(&outline, signature, CONVENTIONS).map_err(|reason| {
        BuildFailure::Rejected(entry::mismatch(target.path, signature, &reason))
    })?;
    Ok(driver.command("import gavel_function", &copy.folder).arg(plan(signature, &entry)).into())
}

fn find_interpreter(builder: &Builder, toolchain: &Toolchain) -> Result<Tool> {
    let names = toolchain.program.as_deref().map_or(vec!["python3", "python"], |name| vec![name]);
    let python = builder.tool("the Python interpreter", &names, "`interpreter` under [python]")?;

    let pyenv_root = python.path.ancestors().nth(2).unwrap_or(Path::new("/"));
    let pyenv = VersionManager {
        question: &["-c", "import sys; print(sys.executable)"],
        rest_of_path: "",
        multi_call_binary: None,
        variables: &["PYENV_", "VIRTUAL_ENV"],
        local_files: &[".python-version"],
        global_file: pyenv_root.join("version"),
        picks_by_folder: |_| false,
    };
    builder.behind_shim(python, &pyenv)
}

/// gavel's own Python modules, unpacked, and what it takes to run them on one source file.
struct Driver<'a> {
    builder: &'a Builder<'a>,
    python: Tool,
    flags: &'a [String],
    folder: PathBuf,
    /// The user's file.
    path: &'a str,
}

impl Driver<'_> {
    /// Runs `code`, which imports a module of the driver, on the copy in `copy_folder`.
    fn command(&self, code: &str, copy_folder: &Path) -> Command {
        // Unlike a script's folder, this is on the path whatever the user's flags are.
        let code = format!("import sys; sys.path.insert(0, sys.argv.pop(1)); {code}");
        let command = self.python.command().arg("-B").args(self.flags).arg("-c").arg(code);
        let command = command.arg(&self.folder).arg(copy_folder.join(COPY));
        let command = command.arg(self.path).arg(self.builder.root());

        // A fixed seed orders sets alike in every run, so that a verdict can be repeated.
        command.env("PYTHONHASHSEED=0").env("PYTHONUTF8=1").env("PYTHONUNBUFFERED=")
    }

    fn check_and_keep(&self, text: &[u8], folders: &BuildFolders) -> Built<Vec<PathBuf>> {
        write(&folders.out.join(COPY), text)?;

        let check = self.command("import gavel_source; gavel_source.check_syntax()", &folders.out);
        if let Err(failure) = self.builder.compile(check, folders) {
            // It is not the source's fault if the interpreter can run nothing at all.
            self.builder.ask(self.python.command().args(self.flags).args(["-c", ""]))?;
            return Err(failure);
        }
        Ok(Vec::new())
    }
}

/// Tells the driver what to call, and with which types.
fn plan(signature: &Signature, entry: &EntryPoint) -> String {
    let method = |(method, function): (&Method, &Declaration)| {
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
