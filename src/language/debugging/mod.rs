//! Starts a program under a debugger. Native languages share gdb and lldb.

use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::{Program, Target};
use crate::base::{Context, Result, files};
use crate::build::cache::Key;
use crate::build::tools::Tool;
use crate::build::{Builder, Inputs, write};
use crate::process::{Command, Grant};

const START: &str = include_str!("start.c");

pub struct DebugRequest<'a> {
    pub builder: &'a Builder<'a>,
    pub target: Target<'a>,
    pub text: &'a str,
    pub program: &'a Program,
    /// Where to leave the program. Its path is the same each time, so that an editor can be told of it.
    pub folder: &'a Path,
    /// The file that holds the case. `None` leaves the standard input to the user.
    pub input: Option<&'a Path>,
    /// For the debugger.
    pub arguments: &'a [OsString],
}

pub struct Launch {
    /// Runs the solution on the case, with no debugger.
    pub program: Command,
    /// An error if there is none, which does not matter to an editor that brings its own.
    pub debugger: Result<Command>,
}

/// Where a native debugger stops.
pub enum Stop {
    Function(String),
    /// In the variant's own file.
    Line(usize),
}

/// What a language tells gdb or lldb.
#[derive(Default)]
pub struct NativeDebugging {
    /// Each only the first time that it is reached.
    pub entries: Vec<Stop>,
    /// A function that is called on the way to a crash, while the stack is still whole.
    pub crash: Option<&'static str>,
    /// Whether the arguments may have been taken apart into local variables.
    pub shows_locals: bool,
    /// How the paths start of scripts that wrap a debugger, and teach it the language's types.
    pub wrapper: Option<PathBuf>,
}

impl NativeDebugging {
    pub fn launch(&self, request: &DebugRequest, key: &str) -> Result<Launch> {
        let program = copy_program(request)?;
        let debugger =
            find(request.builder, key).map(|tool| self.command(&tool, request, &program));
        Ok(Launch { program, debugger })
    }

    fn command(&self, tool: &Tool, request: &DebugRequest, program: &Command) -> Command {
        let is_lldb = tool.path.file_name().is_some_and(|it| it.to_string_lossy().contains("lldb"));
        let (name, variable) = if is_lldb { ("lldb", "RUST_LLDB=") } else { ("gdb", "RUST_GDB=") };
        let wrapper = self.wrapper.as_ref().map(|start| format!("{}{name}", start.display()));

        let command = match wrapper
            .filter(|path| Path::new(path).is_file() && tool.path.ends_with(name))
        {
            Some(wrapper) => Command::new(&wrapper)
                .grant([tool.grant(), Grant::Tool(wrapper.into())])
                .env([variable.as_ref(), tool.path.as_os_str()].into_iter().collect::<OsString>()),
            None => tool.command(),
        };
        let file = request.target.path.rsplit('/').next().unwrap_or_default();
        let (flag, steps, separator) = match is_lldb {
            true => ("-o", self.lldb_steps(file), "--"),
            false => ("-ex", self.gdb_steps(file), "--args"),
        };

        let command = command.args((!is_lldb).then_some("-quiet"));
        let command = command.args(steps.iter().flat_map(|step| [flag, step]));
        command.args(request.arguments).arg(separator).args(&program.argv)
    }

    fn gdb_steps(&self, file: &str) -> Vec<String> {
        let stop = |stop: &Stop| match stop {
            Stop::Function(name) => format!("tbreak -qualified {name}"),
            Stop::Line(line) => format!("tbreak -source {} -line {line}", quoted(file)),
        };

        let mut steps: Vec<String> = self.entries.iter().map(stop).collect();
        steps.extend(self.crash.map(|name| format!("break {name}")));
        steps.extend(["run", "info args"].map(str::to_owned));
        steps.extend(self.shows_locals.then(|| "info locals".to_owned()));
        steps
    }

    fn lldb_steps(&self, file: &str) -> Vec<String> {
        let stop = |stop: &Stop| match stop {
            Stop::Function(name) => format!("breakpoint set --one-shot true --name {name}"),
            Stop::Line(line) => {
                format!("breakpoint set --one-shot true --file {} --line {line}", quoted(file))
            }
        };

        let mut steps: Vec<String> = self.entries.iter().map(stop).collect();
        steps.extend(self.crash.map(|name| format!("breakpoint set --name {name}")));
        steps.push("run".to_owned());
        steps
            .push(format!("frame variable{}", if self.shows_locals { "" } else { " --no-locals" }));
        steps
    }
}

/// Leaves an executable where an editor can be told of it, and gives the command that runs it on the case.
pub fn copy_program(request: &DebugRequest) -> Result<Command> {
    let path = request.folder.join("program");
    let built = Path::new(&request.program.command.argv[0]);
    files::replace(&path, &std::fs::read(built).on("read", built)?)?;
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).on("write", &path)?;
    Ok(Command::new(path).args(request.input))
}

fn find(builder: &Builder, key: &str) -> Result<Tool> {
    let chosen = builder.workspace.settings.toolchain(key).debugger.as_deref();
    let names = chosen.map_or(vec!["gdb", "lldb"], |name| vec![name]);
    builder.tool("the debugger", &names, &format!("`debugger` under [{key}]"))
}

/// A file's name as one word of a debugger's command. Neither debugger has escapes that the other knows.
fn quoted(file: &str) -> String {
    let file: String = file.chars().filter(|&c| !c.is_control() && c != '`').collect();
    if file.contains('\'') { format!("\"{}\"", file.replace('"', "")) } else { format!("'{file}'") }
}

/// The object of `start.c`, for a stdin/stdout program.
pub fn start_object(builder: &Builder) -> Result<PathBuf> {
    let compiler = builder.tool("the C compiler", &["cc", "gcc", "clang"], "nothing")?;
    let key = Key::new("start").with(START).with(&compiler.identity);

    let folder = builder.shared("gavel's start of a debugged program", &key, |folders| {
        let source = folders.work.join("start.c");
        write(&source, START)?;
        let command = compiler.command().args(["-c", "-fPIC"]).arg(source).arg("-o");
        builder.compile_ours(command.arg(folders.out.join("start.o")), folders)?;
        Ok(Inputs::default())
    })?;
    Ok(folder.join("start.o"))
}
