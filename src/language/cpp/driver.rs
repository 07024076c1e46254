//! gavel's own C++, built once for each compiler: a precompiled header, and the worker's objects.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::checked;
use super::compiler::Compiler;
use super::inputs::InputFinder;
use crate::base::{Context, Result};
use crate::build::cache::{BuildFolders, Key};
use crate::build::{BuildFailure, Built, Inputs, write};
use crate::process::{Command, Grant};

pub const ALL_HEADERS: &str = "bits/stdc++.h";

/// The folder that holds these is the last in which headers are sought. So it supplies
/// [`ALL_HEADERS`] to a library that has none, and no warning is given about what is in it.
const DRIVER: [(&str, &str); 8] = [
    (ALL_HEADERS, "#include <gavel-driver/standard.hpp>\n"),
    ("gavel-driver/standard.hpp", include_str!("standard.hpp")),
    ("gavel-driver/driver.hpp", include_str!("driver.hpp")),
    ("gavel-driver/linked.hpp", include_str!("linked.hpp")),
    ("gavel-driver/worker.hpp", include_str!("worker.hpp")),
    ("gavel-driver/worker.cpp", include_str!("worker.cpp")),
    ("gavel-driver/heap.cpp", include_str!("heap.cpp")),
    ("gavel-driver/trial.cpp", include_str!("trial.cpp")),
];

const HEADER: &str = "all.hpp";
/// gcc finds this by looking beside [`HEADER`].
const PRECOMPILED: &str = "all.hpp.gch";

/// What decides the driver, and so every program that is built with it.
pub fn key(compiler: &Compiler) -> Key {
    Key::of_files(&DRIVER).with(compiler.key.name()).with(header_text(compiler))
}

/// The compiler, with the driver's headers at hand.
pub fn command(compiler: &Compiler) -> Result<Command> {
    let command = compiler.command();
    // A precompiled header leads to the one that it was made from.
    let is_read = compiler.builder.is_confined() && compiler.dialect.has_precompiled_header;
    let command =
        command.grant(is_read.then(|| plain_header(compiler)).transpose()?.map(Grant::read));
    Ok(command.arg("-idirafter").arg(compiler.builder.unpacked(&DRIVER)?))
}

/// Whether a header of the user's stands in for [`ALL_HEADERS`]. It may hold anything, and may have
/// no guard, so it is never precompiled.
pub fn is_all_headers_replaced(compiler: &Compiler) -> bool {
    let root = compiler.builder.root();
    compiler.search.users_folders.iter().any(|folder| root.join(folder).join(ALL_HEADERS).is_file())
}

/// Even precompiled, `<filesystem>` takes a quarter of every build. Its guard keeps it out, and a
/// build lifts that for a source that could want it.
fn header_text(compiler: &Compiler) -> String {
    let standard =
        if is_all_headers_replaced(compiler) { "gavel-driver/standard.hpp" } else { ALL_HEADERS };
    format!(
        "#define _GLIBCXX_FILESYSTEM 1
        #include <{standard}>
        #if __cplusplus >= 201703L
        #include <gavel-driver/linked.hpp>
        #endif\n"
    )
}

/// Has `compile` run with the flags that bring in the standard library and the driver's templates.
pub fn with_header<T>(compiler: &Compiler, compile: impl Fn(&[OsString]) -> Built<T>) -> Built<T> {
    let folder =
        precompiled_header(compiler).map_err(|failure| failure.blame("gavel's C++ header"))?;
    let flags = match compiler.is_clang() {
        true => vec!["-include-pch".into(), folder.join(PRECOMPILED).into()],
        false => vec!["-fpch-deps".into(), "-include".into(), folder.join(HEADER).into()],
    };

    match compile(&flags) {
        // The compiler finds it unfit for some reason of its own, so it is of no use.
        Err(BuildFailure::Rejected(message))
            if message.contains("precompiled header") || message.contains("PCH") =>
        {
            compile(&["-include".into(), plain_header(compiler)?.into()])
        }
        result => result,
    }
}

fn plain_header(compiler: &Compiler) -> Result<PathBuf> {
    Ok(compiler.builder.unpacked(&[(HEADER, &header_text(compiler))])?.join(HEADER))
}

fn precompiled_header(compiler: &Compiler) -> Built<PathBuf> {
    let header = plain_header(compiler)?;
    compiler.builder.try_shared(&key(compiler).with("header"), |folders| {
        write(&folders.out.join(HEADER), header_text(compiler))?;

        let mut command = command(compiler)?;
        if compiler.is_clang() {
            command =
                command.args(["-Xclang", "-fno-pch-timestamp", "-fpch-instantiate-templates"]);
        }
        let command = command.args(["-x", "c++-header"]).arg(&header);

        let mut finder = InputFinder::new(compiler);
        compile(compiler, command, &folders.out.join(PRECOMPILED), folders, &mut finder)?;
        Ok(finder.finish())
    })
}

/// The folder that holds `worker.o`, and `heap.o`, which counts allocations.
pub fn objects(compiler: &Compiler) -> Result<PathBuf> {
    let builder = compiler.builder;
    let sources = builder.unpacked(&DRIVER)?.join("gavel-driver");

    builder.shared("gavel's C++ driver", &key(compiler).with("objects"), |folders| {
        let mut finder = InputFinder::new(compiler);
        for name in ["worker", "heap"] {
            let command =
                compiler.command().arg("-c").arg(sources.join(name).with_extension("cpp"));
            let object = folders.out.join(name).with_extension("o");
            compile(compiler, command, &object, folders, &mut finder)?;
        }
        Ok(finder.finish())
    })
}

/// The user's flags for warnings are not meant for gavel's code.
fn compile(
    compiler: &Compiler,
    command: Command,
    output: &Path,
    folders: &BuildFolders,
    finder: &mut InputFinder,
) -> Built<()> {
    let listed = folders.work.join("includes");
    let command = command.args(["-w", "-MD", "-MT", "x", "-MF"]).arg(&listed).arg("-o").arg(output);
    compiler.builder.compile_ours(command, folders)?;
    Ok(finder.add_listed_headers(&listed)?)
}

/// Whether the compiler makes a program that runs, from the standard library and the user's flags.
pub fn works(compiler: &Compiler) -> Result<bool> {
    const VERDICT: &str = "works";
    let key = key(compiler).with_all(&compiler.flags.link).with(VERDICT);

    let folder = compiler.builder.shared("a trial of the compiler", &key, |folders| {
        let mut inputs = Inputs::default();
        compiler.search.add_to(&mut inputs);

        match run_trial(compiler, folders) {
            Ok(()) => write(&folders.out.join(VERDICT), "")?,
            // A library that is missing may be installed anywhere, so a failure to link is not kept.
            Err(BuildFailure::Rejected(message)) if message.contains("linker") => {
                inputs.add_unknown()
            }
            Err(BuildFailure::Rejected(_)) => {}
            Err(failure) => return Err(failure),
        }
        Ok(inputs)
    })?;
    folder.join(VERDICT).try_exists().on("read", &folder)
}

fn run_trial(compiler: &Compiler, folders: &BuildFolders) -> Built<()> {
    let builder = compiler.builder;
    precompiled_header(compiler)?;

    let source = builder.unpacked(&DRIVER)?.join("gavel-driver/trial.cpp");
    let program = folders.work.join("trial");
    with_header(compiler, |header| {
        let command = command(compiler)?.args(header).arg(&source).arg("-o").arg(&program);
        builder.compile_ours(command.args(&compiler.flags.link), folders)
    })?;
    builder.compile_ours(checked::command(compiler, &program), folders)
}
