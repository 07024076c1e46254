//! gavel's own C++, built once for each compiler: a precompiled header, and the worker's objects.

use std::ffi::OsString;
use std::path::PathBuf;

use super::compiler::Compiler;
use crate::base::Result;
use crate::build::cache::Key;
use crate::build::{BuildFailure, Built, write};

const DRIVER: [(&str, &str); 4] = [
    ("driver.hpp", include_str!("driver.hpp")),
    ("worker.hpp", include_str!("worker.hpp")),
    ("worker.cpp", include_str!("worker.cpp")),
    ("heap.cpp", include_str!("heap.cpp")),
];

/// What decides the driver, and so every program that is built with it.
pub fn key(compiler: &Compiler) -> Key {
    compiler.extend_key(Key::of_files(&DRIVER))
}

/// Has `compile` run with the flags that bring in the standard library and the driver's templates.
pub fn with_header(compiler: &Compiler, compile: impl Fn(&[OsString]) -> Built<()>) -> Built<()> {
    let folder = precompiled_header(compiler)?;
    let flags = match compiler.is_clang {
        true => ["-include-pch".into(), folder.join("driver.hpp.gch").into()],
        false => ["-include".into(), folder.join("driver.hpp").into()],
    };

    match compile(&flags) {
        // The system's headers have changed since it was made, so it is of no use.
        Err(BuildFailure::Rejected(message))
            if message.contains("precompiled header") || message.contains("PCH") =>
        {
            let plain = compiler.builder.unpacked(&DRIVER)?.join("driver.hpp");
            compile(&["-include".into(), plain.into()])
        }
        result => result,
    }
}

fn precompiled_header(compiler: &Compiler) -> Result<PathBuf> {
    let builder = compiler.builder;
    let header = builder.unpacked(&DRIVER)?.join("driver.hpp");

    builder.shared("gavel's C++ header", &key(compiler).with("header"), |folders| {
        // gcc finds a precompiled header by looking beside the plain one.
        for (name, text) in DRIVER.iter().filter(|(name, _)| name.ends_with(".hpp")) {
            write(&folders.out.join(name), text)?;
        }

        let mut command = compiler.command();
        if compiler.is_clang {
            command =
                command.args(["-Xclang", "-fno-pch-timestamp", "-fpch-instantiate-templates"]);
        }
        let command = command.args(["-x", "c++-header"]).arg(&header);
        builder.compile_ours(command.arg("-o").arg(folders.out.join("driver.hpp.gch")), folders)?;
        Ok(Vec::new())
    })
}

/// The folder that holds `worker.o`, and `heap.o`, which counts allocations.
pub fn objects(compiler: &Compiler) -> Result<PathBuf> {
    let builder = compiler.builder;
    let sources = builder.unpacked(&DRIVER)?;

    builder.shared("gavel's C++ driver", &key(compiler).with("objects"), |folders| {
        for name in ["worker", "heap"] {
            let source = sources.join(name).with_extension("cpp");
            let object = folders.out.join(name).with_extension("o");
            builder.compile_ours(
                compiler.command().arg("-c").arg(source).arg("-o").arg(object),
                folders,
            )?;
        }
        Ok(Vec::new())
    })
}
