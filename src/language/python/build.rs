//! To build is to check the syntax and keep a copy. The driver then runs the copy under the
//! original's name. The user's other modules are no part of a build: they are read as it runs.

use std::fs;
use std::path::{Path, PathBuf};

use super::interpreter::Interpreter;
use super::outline::outline;
use super::plan::plan;
use super::shadowed;
use crate::base::{Context, Result, text};
use crate::build::cache::{BuildFolders, Key};
use crate::build::{BuildFailure, Builder, Built, write};
use crate::language::entry::{self, Conventions};
use crate::language::{Bundle, Profile, Program, Target};
use crate::model::Kind;
use crate::process::{Command, Grant};
use crate::workspace::settings::Toolchain;

const DRIVER: [(&str, &str); 16] = [
    ("gavel_bundle.py", include_str!("gavel_bundle.py")),
    ("gavel_chance.py", include_str!("gavel_chance.py")),
    ("gavel_check.py", include_str!("gavel_check.py")),
    ("gavel_debug.py", include_str!("gavel_debug.py")),
    ("gavel_exit.py", include_str!("gavel_exit.py")),
    ("gavel_function.py", include_str!("gavel_function.py")),
    ("gavel_imports.py", include_str!("gavel_imports.py")),
    ("gavel_measure.py", include_str!("gavel_measure.py")),
    ("gavel_nodes.py", include_str!("gavel_nodes.py")),
    ("gavel_routines.py", include_str!("gavel_routines.py")),
    ("gavel_recursion.py", include_str!("gavel_recursion.py")),
    ("gavel_script.py", include_str!("gavel_script.py")),
    ("gavel_sharing.py", include_str!("gavel_sharing.py")),
    ("gavel_source.py", include_str!("gavel_source.py")),
    ("gavel_wire.py", include_str!("gavel_wire.py")),
    ("gavel_worker.py", include_str!("gavel_worker.py")),
];

/// Compiles the folder that it is given, so that no later start has to.
const PRECOMPILE: &str = "import compileall, py_compile, sys; sys.pycache_prefix = None; \
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH; \
    sys.exit(not compileall.compile_dir(sys.argv[1], quiet=1, invalidation_mode=mode))";

const COPY: &str = "source.py";
const WARNINGS: &str = "warnings";
/// Stands in that file for the source's path, since files of the same text share a build.
const PATH_MARK: &str = "\0";

pub const CONVENTIONS: Conventions = Conventions {
    constructor: |_| "__init__",
    site_name: text::camel_case,
    types_fit: |_, _| true,
    has_bare_functions: false,
};

pub fn build(
    builder: &Builder,
    toolchain: &Toolchain,
    target: Target,
    text: &[u8],
) -> Built<Program> {
    let mut driver = Driver::new(builder, toolchain, target.path)?;
    let built = driver.build(text)?;
    let is_debugged = target.profile == Profile::Debug;
    if is_debugged {
        // It runs after gavel, and gavel's scratch folder, have gone.
        driver.scratch = builder.root().join(".gavel/debug/notes");
    }

    if builder.is_confined() {
        fs::create_dir_all(&driver.scratch).on("make", &driver.scratch)?;
        driver.python.grants.push(Grant::write(&driver.scratch));
    }

    let compiler_warnings = fs::read_to_string(built.join(WARNINGS)).on("read", &built)?;
    let compiler_warnings = compiler_warnings.replace(PATH_MARK, target.path);
    let load_log = Some(driver.scratch.join("loaded"));
    let program = Program { load_log, compiler_warnings, ..Program::default() };

    let Kind::Call(signature) = target.kind else {
        if is_debugged {
            return Ok(Program {
                command: driver.command("gavel_debug", &built).arg(""),
                ..program
            });
        }
        let command = driver.command("gavel_script", &built);
        let server = Some(command.clone().arg("serve"));
        return Ok(Program { command: command.arg("once"), server, ..program });
    };

    let outline = outline(&String::from_utf8_lossy(text));
    let entry = entry::find(&outline, signature, CONVENTIONS).map_err(|reason| {
        BuildFailure::Rejected(entry::mismatch(target.path, signature, &reason))
    })?;
    let definitions = fs::read_to_string(built.join("definitions")).on("read", &built)?;
    let warnings = shadowed::warnings(target.path, &definitions, &entry);

    let module = if is_debugged { "gavel_debug" } else { "gavel_function" };
    let command = driver.command(module, &built).arg(plan(signature, &entry));
    Ok(Program { command, warnings, ..program })
}

pub fn bundle(
    builder: &Builder,
    toolchain: &Toolchain,
    target: Target,
    text: &str,
) -> Built<Bundle> {
    let driver = Driver::new(builder, toolchain, target.path)?;
    let built = driver.build(text.as_bytes())?;
    let warning = match target.kind {
        Kind::Call(signature) => entry::site_warning(&outline(text), signature, CONVENTIONS),
        Kind::Stdio | Kind::Interactive => None,
    };
    // It runs the statements of the user's that change where modules are found.
    let command =
        driver.command("gavel_bundle", &built).grant(builder.files_of_solution(target.path)?);
    let text = builder.output_of(builder.equip(command))?;
    Ok(Bundle { text, warnings: Vec::from_iter(warning) })
}

/// gavel's own Python modules, unpacked, and what it takes to run them on one source file.
struct Driver<'a> {
    builder: &'a Builder<'a>,
    /// Starts the interpreter.
    python: Command,
    /// Covers the interpreter and the modules.
    key: Key,
    folder: PathBuf,
    /// The user's file.
    path: &'a str,
    /// Where the runs of that file keep notes. They make the folder if they need it.
    scratch: PathBuf,
}

impl<'a> Driver<'a> {
    fn new(builder: &'a Builder, toolchain: &Toolchain, path: &'a str) -> Result<Self> {
        let Interpreter { command: python, key } = Interpreter::find(builder, toolchain)?;
        let key = key.with(Key::of_files(&DRIVER).name());

        let folder = builder.shared("gavel's Python driver", &key, |folders| {
            DRIVER.iter().try_for_each(|(name, text)| write(&folders.out.join(name), text))?;
            let precompile = python.clone().args(["-c", PRECOMPILE]).arg(&folders.out);
            builder.compile_ours(precompile, folders)?;
            Ok(Vec::new())
        })?;

        let scratch = builder.cache.scratch().join(Key::new("python").with(path).name());
        Ok(Self { builder, python, key, folder, path, scratch })
    }

    /// The folder of a copy that has been checked.
    fn build(&self, text: &[u8]) -> Built<PathBuf> {
        let key = self.key.clone().with(text);
        Ok(self.builder.cached(&key, |folders| self.check_and_keep(text, folders))?.folder)
    }

    /// Runs a module of the driver on the copy in `copy_folder`.
    fn command(&self, module: &str, copy_folder: &Path) -> Command {
        // Unlike a script's folder, this is on the path whatever the user's flags are.
        let code = format!(
            "import sys; sys.path.insert(0, sys.argv.pop(1)); import {module}; {module}.main()"
        );
        let command = self.python.clone().arg("-c").arg(code).arg(&self.folder);
        command
            .arg(copy_folder.join(COPY))
            .arg(self.path)
            .arg(self.builder.root())
            .arg(&self.scratch)
    }

    fn check_and_keep(&self, text: &[u8], folders: &BuildFolders) -> Built<Vec<PathBuf>> {
        write(&folders.out.join(COPY), text)?;
        self.builder.compile(self.command("gavel_check", &folders.out), folders)?;
        Ok(Vec::new())
    }
}
