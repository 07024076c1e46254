//! Finds the interpreter, and makes sure that it works.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use crate::base::{Error, Result};
use crate::build::Builder;
use crate::build::cache::Key;
use crate::build::tools::{Tool, VersionManager};
use crate::process::{Command, Grant};
use crate::workspace::settings::Toolchain;

const SETTING: &str = "`interpreter` under [python]";
const OLDEST: (u32, u32) = (3, 9);

/// Prints its version as two numbers, and then all that tells it from another. Python 2 can run it.
const INTRODUCE: &str = "import sys; sys.stdout.write('\\nPython %d %d %r\\n' % \
    (sys.version_info[:2] + ((sys.version, sys.executable, sys.prefix, sys.flags, sys.warnoptions),)))";

/// Prints the folder of the user's own packages, the interpreter, and all that it finds modules by,
/// each after a NUL. `site` is loaded already, so no file of the user's can stand in for it.
const LIST_LIBRARIES: &str = "import sys; base = getattr(sys.modules.get('site'), 'USER_BASE', '') or ''; \
    sys.stdout.write('\\0'.join(['', base, sys.executable, sys.prefix + '/pyvenv.cfg'] + sys.path + ['']))";

pub struct Interpreter {
    /// Starts it, with the user's flags.
    pub command: Command,
    /// Covers all that decides what it makes of a source.
    pub key: Key,
}

impl Interpreter {
    pub fn find(builder: &Builder, toolchain: &Toolchain) -> Result<Self> {
        let tool = locate(builder, toolchain)?;
        let command = tool.command().arg("-B").args(&toolchain.flags);
        let command = variables().into_iter().fold(command, Command::env);

        let help = format!("mend it or its `flags`, or set {SETTING} in gavel.toml");
        // A cached answer would not show that it has since broken, or that a wrapper starts another.
        let ask = || builder.ask(command.clone().args(["-c", INTRODUCE]));
        let answer = builder.once(&Key::new("python").with(&tool.identity), ask);
        let answer = answer.map_err(|error| error.help(&help))?;

        let path = tool.path.display();
        match version_in(&answer) {
            None => return Err(Error::new(format!("{path} does not run Python code")).help(help)),
            Some((major, minor)) if (major, minor) < OLDEST => {
                let message = format!("{path} is Python {major}.{minor}; gavel needs 3.9 or later");
                return Err(Error::new(message).help(format!("set {SETTING} in gavel.toml")));
            }
            Some(_) => {}
        }

        let command =
            if builder.is_confined() { with_libraries(builder, &tool, command)? } else { command };

        let mut settings: Vec<_> = env::vars_os()
            .filter(|(name, _)| name.as_encoded_bytes().starts_with(b"PYTHON"))
            .map(|(name, value)| [name, value].join("=".as_ref()).into_encoded_bytes())
            .collect();
        settings.sort();
        let key = Key::new("python").with(&tool.identity).with(answer);
        Ok(Self { command, key: key.with_all(&toolchain.flags).with_all(settings) })
    }
}

/// Lets a confined interpreter find and read all that it would import from outside.
fn with_libraries(builder: &Builder, tool: &Tool, command: Command) -> Result<Command> {
    let ask = || builder.ask(command.clone().args(["-c", LIST_LIBRARIES]));
    let answer = builder.once(&Key::new("python libraries").with(&tool.identity), ask)?;
    let mut lines = answer.split('\0').skip(1);

    let user_base = format!("PYTHONUSERBASE={}", lines.next().unwrap_or_default());
    let command = command.env(user_base).grant(lines.next().map(|real| Grant::Tool(real.into())));
    let folders = lines.filter(|folder| !folder.is_empty());
    let command = command.grant(folders.map(|folder| Grant::Library(folder.into())));
    Ok(command.grant(["PYTHONHOME", "PYTHONPATH"].map(Grant::Variable)))
}

fn version_in(answer: &str) -> Option<(u32, u32)> {
    let mut words = answer.lines().rev().find_map(|line| line.strip_prefix("Python "))?.split(' ');
    Some((words.next()?.parse().ok()?, words.next()?.parse().ok()?))
}

/// What gavel sets in the interpreter's environment.
fn variables() -> Vec<OsString> {
    let mut variables: Vec<OsString> = vec![
        // A fixed seed orders sets alike in every run, so that a verdict can be repeated.
        "PYTHONHASHSEED=0".into(),
        "PYTHONUTF8=1".into(),
        // These are for a person at a terminal, and no judge has them.
        "PYTHONUNBUFFERED=".into(),
        "PYTHONINSPECT=".into(),
    ];

    // A solution runs in an empty folder, from which a relative path would lead nowhere.
    if let Some(search_path) = env::var_os("PYTHONPATH").filter(|path| !path.is_empty())
        && let Ok(here) = env::current_dir()
        && let Ok(absolute) =
            env::join_paths(env::split_paths(&search_path).map(|it| here.join(it)))
    {
        variables.push(["PYTHONPATH".into(), absolute].join("=".as_ref()));
    }
    variables
}

fn locate(builder: &Builder, toolchain: &Toolchain) -> Result<Tool> {
    let names = toolchain.program.as_deref().map_or(vec!["python3", "python"], |name| vec![name]);
    let mut python = builder.tool("the Python interpreter", &names, SETTING)?;

    let pyenv_root = python.path.ancestors().nth(2).unwrap_or(Path::new("/"));
    // To pyenv, `3.12` means the latest 3.12 that is installed, and `system` whatever is on `PATH`.
    if let Ok(changed) = pyenv_root.join("versions").metadata().and_then(|it| it.modified()) {
        python.identity += &format!(" {changed:?}");
    }
    let pyenv = VersionManager {
        question: &["-c", "import sys; print(sys.executable)"],
        rest_of_path: "",
        multi_call_binary: None,
        variables: &["PYENV_", "VIRTUAL_ENV", "PATH="],
        local_files: &[".python-version"],
        global_file: pyenv_root.join("version"),
        picks_by_folder: |_| false,
    };
    builder.behind_shim(python, &pyenv)
}
