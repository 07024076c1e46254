//! Builds one C or C++ source file.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::compiler::{Compiler, Dialect};
use super::driver::{self, ALL_HEADERS};
use super::glue::{self, Glue};
use super::inputs::InputFinder;
use super::link::Link;
use super::{checked, choice, debug, messages, outline};
use crate::base::Result;
use crate::build::cache::{BuildFolders, CacheEntry};
use crate::build::{BuildFailure, Builder, Built, Inputs, write};
use crate::language::fork_server::ForkServer;
use crate::language::{Profile, Program, Target, debugging, entry, linking};
use crate::model::{Kind, Signature};
use crate::process::Finished;

/// A file in a program's cache entry, with a line for each warning.
const WARNINGS: &str = "warnings";
/// Another, with what the compiler said.
const COMPILER_WARNINGS: &str = "compiler-warnings";
const OBJECT: &str = "object.o";

pub fn build(builder: &Builder, dialect: &Dialect, target: Target, bytes: &[u8]) -> Built<Program> {
    let compiler = &choice::choose(builder, dialect, target)?;
    let is_debugged = target.profile == Profile::Debug;
    let unoptimised = is_debugged.then(|| debug::without_optimising_pragmas(bytes));
    let bytes = unoptimised.as_deref().unwrap_or(bytes);
    let text = &String::from_utf8_lossy(bytes);

    let mut includes = Vec::new();
    let mut objects = Vec::new();
    for source in &compiler.flags.sources {
        let entry = build_object(compiler, source)?;
        objects.push(entry.folder.join(OBJECT));
        includes.extend(entry.includes);
    }

    if is_debugged && !target.kind.is_call() {
        objects.push(debugging::start_object(builder)?);
    }

    let may_serve =
        *target.kind == Kind::Stdio && !is_debugged && compiler.flags.suit_fork_server();
    let server = if may_serve { ForkServer::build(builder)? } else { None };

    // An object's path holds a hash of all that went into it.
    let key = driver::key(compiler)
        .with_all(glue::SOURCES)
        .with_all(&compiler.flags.forced_includes)
        .with_all(&compiler.flags.link)
        .with_all(objects.iter().map(|object| object.as_os_str().as_encoded_bytes()))
        .with_all(server.iter().map(|server| server.folder.as_os_str().as_encoded_bytes()))
        .with(format!("{:?} {:?}", target.profile, target.kind))
        .with_all(is_debugged.then(|| builder.root().as_os_str().as_encoded_bytes()))
        .with(target.path)
        .with(bytes);
    let entry = builder.cached(&key, |folders| {
        Build { compiler, target, bytes, text, objects, server, folders }.make()
    })?;
    includes.extend(entry.includes);

    let command = checked::command(compiler, &entry.folder.join("program"));
    let read = |name| std::fs::read_to_string(entry.folder.join(name)).unwrap_or_default();
    let warnings = read(WARNINGS).lines().map(str::to_owned).collect();
    let compiler_warnings = read(COMPILER_WARNINGS);
    let sanitized = target.profile == Profile::Checked;
    let server = ForkServer::command(&entry.folder, &command);
    Ok(Program { server, includes, sanitized, warnings, compiler_warnings, ..command.into() })
}

/// Builds a further source that the user's flags name. An error in it is no variant's fault.
fn build_object(compiler: &Compiler, source: &str) -> Result<CacheEntry> {
    let builder = compiler.builder;
    let key = driver::key(compiler).with_all(&compiler.flags.forced_includes).with(source);

    let built = builder.cached(&key, |folders| {
        let listed = folders.work.join("includes");
        let command = driver::command(compiler)?.args(&compiler.flags.forced_includes);
        let command = command.args(["-MD", "-MT", "x", "-MF"]).arg(&listed);
        let command = command.args(["-c", source, "-o"]).arg(folders.out.join(OBJECT));
        let compiled = builder.compile(command, folders);

        let mut finder = InputFinder::new(compiler);
        finder.add_users_file(source.into());
        if let Err(failure) = compiled {
            builder.note_failure(&finder.finish());
            return Err(failure);
        }

        // Plain assembly includes nothing, and gets no list.
        if listed.exists() {
            finder.add_listed_headers(&listed)?;
        }
        Ok(finder.finish())
    });
    built.map_err(|failure| failure.blame(&format!("{source}, which the flags name,")))
}

struct Build<'a> {
    compiler: &'a Compiler<'a>,
    target: Target<'a>,
    /// The source as it is compiled, and as text to be searched.
    bytes: &'a [u8],
    text: &'a str,
    /// Those of the further sources.
    objects: Vec<PathBuf>,
    server: Option<ForkServer>,
    folders: &'a BuildFolders,
}

impl Build<'_> {
    fn make(&self) -> Built<Inputs> {
        let built = match self.target.kind {
            Kind::Call(signature) => self.make_worker(signature),
            Kind::Stdio | Kind::Interactive => self.make_whole_program(),
        };

        let mut finder = InputFinder::new(self.compiler);
        finder.add_source(self.target.path.as_ref(), self.text);
        finder.add_libraries();
        let finished = match built {
            Ok(finished) => finished,
            Err(failure) => {
                // With what it has listed, if it got as far.
                let _ = finder.add_listed_headers(&self.header_list());
                self.compiler.builder.note_failure(&finder.finish());
                return Err(failure);
            }
        };

        finder.add_listed_headers(&self.header_list())?;
        if self.compiler.search.linker_lists_inputs {
            finder.add_listed_libraries(&self.library_list())?;
        }

        write(&self.folders.out.join(COMPILER_WARNINGS), messages::warnings(&finished.prints))?;
        if self.stands_in_for_clang() {
            let warnings = messages::order_warnings(&finished.prints, self.target.path);
            write(&self.folders.out.join(WARNINGS), warnings.join("\n"))?;
        }
        Ok(finder.finish())
    }

    /// Gives what the compiler said. The link is a step of its own, since it may take several attempts.
    fn make_whole_program(&self) -> Built<Finished> {
        let Self { compiler, folders, .. } = *self;
        let object = folders.work.join(OBJECT);
        let to_object = ["-pipe".into(), "-c".into(), "-o".into(), object.clone().into()];
        let compiled = match self.can_use_header() {
            true => self.compile_with_header("", "", &to_object)?,
            false => self.compile(&[], "", "", &to_object)?,
        };

        let own = [object];
        let objects = &[&own, &self.objects[..]].concat();
        let link = Link { compiler, folders, objects, flags: &self.link_flags(&own) };
        match link.run(self.server.as_ref()) {
            Ok(true) => ForkServer::mark_linked(folders)?,
            Ok(false) => {}
            Err(BuildFailure::Rejected(message)) => return Err(self.rejection(&message)),
            Err(failure) => return Err(failure),
        }
        Ok(compiled)
    }

    /// Whether a whole program means the same with the precompiled header put before it.
    fn can_use_header(&self) -> bool {
        let beside_source = self.compiler.builder.root().join(self.own_folder()).join(ALL_HEADERS);
        self.compiler.dialect.has_precompiled_header
            && outline::starts_with_all_headers(self.text)
            && self.compiler.flags.forced_includes.is_empty()
            && !driver::is_all_headers_replaced(self.compiler)
            && !beside_source.exists()
    }

    fn stands_in_for_clang(&self) -> bool {
        self.target.kind.is_call() && !self.compiler.is_clang()
    }

    fn make_worker(&self, signature: &Signature) -> Built<Finished> {
        let objects = driver::objects(self.compiler)?;
        let mut ours = vec![objects.join("worker.o")];
        if self.target.profile == Profile::Measure {
            ours.push(objects.join("heap.o"));
        }
        let link = self.link_flags(&ours);

        let outline = outline::outline(self.text);
        let mut glue = Glue::new(&outline, signature, self.target.profile);
        let mismatch = loop {
            let after = match glue.after() {
                Ok(after) => self.as_header(glue::FILE, &after)?,
                Err(reason) => break reason,
            };
            match self.compile_with_header(&self.before(&glue)?, &after, &link) {
                Err(BuildFailure::Rejected(message)) if glue.learn(&message, self.text) => {}
                Err(BuildFailure::Rejected(message)) if message.contains(glue::FILE) => {
                    break glue.declared();
                }
                built => return built,
            }
        };

        // An error in the user's own code comes before one about how it is called.
        self.compile_with_header(&self.before(&glue)?, "", &["-fsyntax-only".into()])?;
        Err(BuildFailure::Rejected(entry::mismatch(self.target.path, signature, &mismatch)))
    }

    /// What a function's file may take for granted.
    fn before(&self, glue: &Glue) -> Result<String> {
        let mut before = self.as_header("gavel-site", &glue.before())?;
        if driver::is_all_headers_replaced(self.compiler) && !self.text.contains(ALL_HEADERS) {
            before += &format!("#include <{ALL_HEADERS}>\n");
        }
        Ok(before)
    }

    /// The line that includes generated `code` as a system header, which the user's flags for
    /// warnings do not reach.
    fn as_header(&self, name: &str, code: &str) -> Result<String> {
        write(&self.folders.work.join(name), format!("#pragma GCC system_header\n{code}"))?;
        Ok(format!("#include \"{name}\"\n"))
    }

    fn link_flags(&self, our_objects: &[PathBuf]) -> Vec<OsString> {
        let program = self.folders.out.join("program");
        let mut flags: Vec<OsString> =
            vec!["-x".into(), "none".into(), "-o".into(), program.into()];
        flags.extend(our_objects.iter().chain(&self.objects).map(Into::into));
        flags.extend(self.compiler.flags.link.iter().map(Into::into));
        flags.push("-lm".into());

        if self.compiler.search.linker_lists_inputs {
            let mut list = OsString::from("--dependency-file=");
            list.push(self.library_list());
            flags.extend(["-Xlinker".into(), list]);
        }
        flags
    }

    fn compile_with_header(
        &self,
        before: &str,
        after: &str,
        last_flags: &[OsString],
    ) -> Built<Finished> {
        // The header leaves out <filesystem>, which slows every build that has it.
        let may_need_it = self.text.contains("filesystem")
            || self.text.contains("#include \"")
            || !self.compiler.search.users_folders.is_empty();
        let filesystem =
            if may_need_it { "#undef _GLIBCXX_FILESYSTEM\n#include <filesystem>\n" } else { "" };

        let before = format!("{filesystem}{before}");
        driver::with_header(self.compiler, |header| {
            self.compile(header, &before, after, last_flags)
        })
    }

    /// Compiles a copy of the source between `before` and `after`, under the original's name.
    fn compile(
        &self,
        header_flags: &[OsString],
        before: &str,
        after: &str,
        last_flags: &[OsString],
    ) -> Built<Finished> {
        let copy = self.folders.work.join("source");
        let head = format!("{before}#line 1 {}\n", string_literal(self.target.path));
        write(&copy, [head.as_bytes(), self.bytes, b"\n\n", after.as_bytes()].concat())?;

        let mut command = driver::command(self.compiler)?.args(header_flags);
        if !self.compiler.flags.choose_warnings() {
            command = command.args(messages::WARNING_FLAGS);
        }
        if self.stands_in_for_clang() {
            command = command.args(messages::ORDER_FLAGS);
        }
        let command = command.args(&self.compiler.flags.forced_includes);
        let command = command.arg("-iquote").arg(self.own_folder());
        let command = command.args(["-MD", "-MT", "x", "-MF"]).arg(self.header_list());
        let source = ["-x".into(), self.compiler.dialect.name.into(), copy.into_os_string()];
        // The worker must fork before any initialiser of the source's.
        let command = match linking::IS_MACOS {
            true => command.args(last_flags).args(source),
            false => command.args(source).args(last_flags),
        };

        match self.compiler.builder.compile(command, self.folders) {
            Err(BuildFailure::Rejected(message)) => Err(self.rejection(&message)),
            built => built,
        }
    }

    fn rejection(&self, message: &str) -> BuildFailure {
        let mut message = messages::without_warnings(message);
        if self.stands_in_for_clang() {
            message = messages::with_clang_note(message, self.text);
        }
        BuildFailure::Rejected(message)
    }

    fn own_folder(&self) -> &Path {
        Path::new(self.target.path).parent().filter(|&folder| folder != "").unwrap_or(".".as_ref())
    }

    fn header_list(&self) -> PathBuf {
        self.folders.work.join("includes")
    }

    fn library_list(&self) -> PathBuf {
        self.folders.work.join("libraries")
    }
}

fn string_literal(text: &str) -> String {
    let escape = |c: char| {
        if c.is_ascii_control() || "\"\\?".contains(c) {
            format!("\\{:03o}", c as u8)
        } else {
            c.into()
        }
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
