//! Builds one Rust source file.

use std::ffi::OsString;
use std::path::PathBuf;

use super::glue::{self, Glue};
use super::outline::{self, SourceFile};
use super::rustc::{self, RUNTIME, joined};
use super::{crates, inputs, messages, mirror};
use crate::base::Error;
use crate::build::cache::{BuildFolders, Key};
use crate::build::tools::{Tool, native_processor};
use crate::build::{BuildFailure, Builder, Built, Inputs, write};
use crate::language::fork_server::ForkServer;
use crate::language::{Profile, Program, Target, debugging, entry, linking};
use crate::model::{Kind, Signature};
use crate::process::Command;
use crate::workspace::settings::Toolchain;

/// A static program starts and forks in half the time. Unless the last flag asks for it, it lacks
/// the part of glibc that drops the main thread's statics, such as a buffer that flushes then.
const STATIC: [&str; 3] = [
    "-Ctarget-feature=+crt-static",
    "-Crelocation-model=static",
    "-Clink-arg=-Wl,-u,__cxa_thread_atexit_impl",
];

/// Parts of the flags with which a program may be linked by other tools than the fork server was made
/// for, or may do something before the server would fork.
const UNFIT_FOR_SERVER: [&str; 4] = ["--target", "link", "sanitizer", "@"];

/// A file in a program's cache entry.
const WARNINGS: &str = "warnings";

pub fn build(
    builder: &Builder,
    toolchain: &Toolchain,
    target: Target,
    text: &[u8],
) -> Built<Program> {
    let rustc = &rustc::find(builder, toolchain)?;
    let mut flags = our_flags(target);
    flags.extend(crates::flags(builder, rustc, &toolchain.dependencies)?);
    flags.extend(toolchain.flags.iter().map(Into::into));

    let is_unfit = |flag: &String| UNFIT_FOR_SERVER.iter().any(|part| flag.contains(part));
    let is_debugged = target.profile == Profile::Debug;
    if is_debugged && !target.kind.is_call() {
        flags.push(joined("-Clink-arg=", &debugging::start_object(builder)?));
    }

    let may_serve =
        *target.kind == Kind::Stdio && !is_debugged && !toolchain.flags.iter().any(is_unfit);
    let server = if may_serve { ForkServer::build(builder)? } else { None };

    let path = target.path;
    let text = std::str::from_utf8(text).map_err(|_| {
        BuildFailure::Rejected(format!("{path} is not UTF-8 text; save it with that encoding"))
    })?;
    let key = Key::of_files(&RUNTIME)
        .with_all(glue::SOURCES)
        .with_all(STATIC)
        .with(&rustc.identity)
        .with_all(flags.iter().map(|flag| flag.as_encoded_bytes()))
        .with_all(server.iter().map(|server| server.folder.as_os_str().as_encoded_bytes()))
        .with(native_processor(&toolchain.flags))
        .with(format!("{:?} {:?}", target.profile, target.kind))
        .with_all(is_debugged.then(|| builder.root().as_os_str().as_encoded_bytes()))
        .with(path)
        .with(text);
    let entry = builder.cached(&key, |folders| {
        let has_flags = !toolchain.flags.is_empty();
        let root = mirror::lay_out(builder.root(), path, text, has_flags, &folders.work)?;
        if is_debugged {
            let mut flag = joined("--remap-path-prefix=", &root);
            flag.push(joined("=", builder.root()));
            flags.push(flag);
        }
        Build { builder, target, text, rustc, flags, server, folders, root }.make(&toolchain.flags)
    })?;

    // A backtrace tells nothing without line tables, and a worker takes its own.
    let wants_backtrace = target.profile == Profile::Checked && !target.kind.is_call();
    let command = Command::new(entry.folder.join("program"))
        .env(format!("RUST_BACKTRACE={}", u8::from(wants_backtrace)));
    let server = ForkServer::command(&entry.folder, &command);
    let compiler_warnings =
        std::fs::read_to_string(entry.folder.join(WARNINGS)).unwrap_or_default();
    Ok(Program { server, includes: entry.includes, compiler_warnings, ..command.into() })
}

fn our_flags(target: Target) -> Vec<OsString> {
    let always = "--crate-name=solution --cfg=ONLINE_JUDGE --cap-lints=deny -Ccodegen-units=1 \
                  -Adead_code -Aunused_imports -Aunused_macros -Anonstandard_style -Aunexpected_cfgs";
    let level = match target.profile {
        Profile::Debug => "-Copt-level=0",
        _ if target.kind.is_call() => "-Copt-level=2",
        _ => "-Copt-level=3",
    };
    let profile = match target.profile {
        Profile::Checked => "-Cdebug-assertions -Coverflow-checks -Cdebuginfo=line-tables-only",
        // It must wrap where the build that was judged does.
        Profile::Debug => "-Cdebuginfo=2 -Cdebug-assertions=off",
        Profile::Plain | Profile::Measure => "-Cstrip=symbols",
    };
    let stack = linking::stack_flag(target.memory).map(|flag| format!("-Clink-arg={flag}"));
    let flags = [always, level, profile].into_iter().flat_map(|flags| flags.split(' '));
    flags.chain(stack.as_deref()).map(Into::into).collect()
}

struct Build<'a> {
    builder: &'a Builder<'a>,
    target: Target<'a>,
    text: &'a str,
    rustc: &'a Tool,
    flags: Vec<OsString>,
    server: Option<ForkServer>,
    folders: &'a BuildFolders,
    /// The stand-in for the workspace's root, in which the copy is compiled.
    root: PathBuf,
}

#[derive(Clone, Copy)]
enum Goal {
    Executable,
    /// Only to see whether the code is valid.
    Check,
}

impl Build<'_> {
    fn make(mut self, users_flags: &[String]) -> Built<Inputs> {
        let built = match self.target.kind {
            Kind::Call(signature) => {
                self.flags.push(rustc::runtime_flag(self.builder, self.rustc)?);
                self.make_worker(signature)
            }
            Kind::Stdio | Kind::Interactive => self.compile(self.text, Goal::Executable),
        };

        let root = self.builder.root();
        let mut inputs = Inputs::default();
        inputs::add_named_in_flags(&mut inputs, root, users_flags);
        let listed =
            inputs::add_listed(&mut inputs, root, &self.dependency_file(), self.target.path);

        if let Err(BuildFailure::Rejected(message)) = &built {
            inputs::add_named_in_message(&mut inputs, root, message, self.target.path);
            self.builder.note_failure(&inputs);
        }
        built?;
        listed?;
        Ok(inputs)
    }

    fn make_worker(&self, signature: &Signature) -> Built<()> {
        let path = self.target.path;
        let file = match outline::read(self.text)? {
            Ok(file) => file,
            Err(reason) => {
                // rustc explains a syntax error best. If it finds none, the fault is ours.
                self.check_alone(&Glue::new(
                    self.target,
                    signature,
                    self.text,
                    &SourceFile::default(),
                ))?;
                return Err(
                    Error::new(format!("cannot find what to call in {path}: {reason}")).into()
                );
            }
        };

        let mut glue = Glue::new(self.target, signature, self.text, &file);
        let mismatch = loop {
            let program = match glue.program() {
                Ok(program) => program,
                Err(reason) => break reason,
            };
            match self.compile(&program, Goal::Executable) {
                Err(BuildFailure::Rejected(message)) if glue.learn(&message) => {}
                Err(BuildFailure::Rejected(message)) if self.reaches_into_glue(&message) => {
                    break glue.declared();
                }
                built => return built,
            }
        };

        // An error in the user's own code comes before one about how it is called.
        self.check_alone(&glue)?;
        Err(BuildFailure::Rejected(entry::mismatch(path, signature, &mismatch)))
    }

    /// Checks the variant with what the site supplies, but with no call to it.
    fn check_alone(&self, glue: &Glue) -> Built<()> {
        let checked = self.compile(&glue.alone(), Goal::Check);
        if let Err(BuildFailure::Rejected(message)) = &checked
            && self.reaches_into_glue(message)
        {
            // An unfinished last item runs on into the glue, so the message is clearer without it.
            self.compile(self.text, Goal::Check)?;
        }
        checked
    }

    /// Whether a message quotes a line that the user did not write.
    fn reaches_into_glue(&self, message: &str) -> bool {
        messages::quotes_beyond(message, self.text.lines().count())
    }

    /// Compiles `code` in place of the user's file: in the current edition, and failing that in the
    /// one that older solutions need.
    fn compile(&self, code: &str, goal: Goal) -> Built<()> {
        write(&self.root.join(self.target.path), code)?;
        let command = self.command(goal);
        if self.flags.iter().any(|flag| flag.as_encoded_bytes().starts_with(b"--edition")) {
            return self.run_rustc(command);
        }

        let current = match self.run_rustc(command.clone().arg("--edition=2024")) {
            Err(BuildFailure::Rejected(message)) if message.starts_with("error") => message,
            result => return result,
        };
        match self.run_rustc(command.arg("--edition=2021")) {
            Err(BuildFailure::Rejected(older))
                if count_errors(&older) >= count_errors(&current) =>
            {
                Err(BuildFailure::Rejected(current))
            }
            result => result,
        }
    }

    fn command(&self, goal: Goal) -> Command {
        let command =
            self.rustc.command().arg(self.target.path).args(&self.flags).in_folder(&self.root);
        let command = command.grant(rustc::linker(self.builder));
        match goal {
            Goal::Executable => command
                .arg(joined("--emit=link,dep-info=", &self.dependency_file()))
                .arg("-o")
                .arg(self.folders.out.join("program")),
            Goal::Check => command
                .arg("--crate-type=lib")
                .arg(joined("--emit=metadata=", &self.folders.work.join("checked"))),
        }
    }

    /// Links with the fork server if there is one, and without it if that fails.
    fn run_rustc(&self, command: Command) -> Built<()> {
        if let Some(server) = &self.server {
            let flags = server.link_flags().map(|flag| joined("-Clink-arg=", flag.as_ref()));
            match self.run_static_if_possible(command.clone().args(flags)) {
                Ok(()) => return Ok(ForkServer::mark_linked(self.folders)?),
                Err(failure) if is_from_linker(&failure) => {}
                Err(failure) => return Err(failure),
            }
        }
        self.run_static_if_possible(command)
    }

    /// Not every system has a static C library.
    fn run_static_if_possible(&self, command: Command) -> Built<()> {
        let flags = if linking::IS_MACOS { &[][..] } else { &STATIC };
        let built = match self.builder.compile(command.clone().args(flags), self.folders) {
            Err(failure) if is_from_linker(&failure) => self.builder.compile(command, self.folders),
            built => built,
        };

        match built {
            Ok(finished) => {
                let warnings = messages::warnings(&finished.prints, self.text.lines().count());
                Ok(write(&self.folders.out.join(WARNINGS), warnings)?)
            }
            Err(BuildFailure::Rejected(message)) => {
                Err(BuildFailure::Rejected(messages::without_warnings(&message)))
            }
            Err(failure) => Err(failure),
        }
    }

    fn dependency_file(&self) -> PathBuf {
        self.folders.work.join("includes")
    }
}

fn is_from_linker(failure: &BuildFailure) -> bool {
    matches!(failure, BuildFailure::Rejected(message) if message.contains("error: linking with"))
}

fn count_errors(message: &str) -> usize {
    message.lines().filter(|line| line.starts_with("error")).count()
}
