//! Builds one C or C++ source file.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::compiler::{Compiler, Dialect};
use super::glue::{self, Glue};
use super::{driver, outline};
use crate::build::cache::BuildFolders;
use crate::build::{BuildFailure, Builder, Built, prerequisites, write};
use crate::language::{Profile, Program, Target, entry};
use crate::model::{Kind, Signature};
use crate::process::Command;

pub fn build(builder: &Builder, dialect: &Dialect, target: Target, bytes: &[u8]) -> Built<Program> {
    let compiler = &Compiler::find(builder, dialect, target)?;
    let text = &String::from_utf8_lossy(bytes);

    let key = driver::key(compiler)
        .with_all(glue::SOURCES)
        .with_all(&compiler.libraries)
        .with(format!("{:?} {:?}", target.profile, target.kind))
        .with_all(included_neighbours(&builder.root().join(target.path), text))
        .with(target.path)
        .with(bytes);
    let entry =
        builder.cached(&key, |folders| Build { compiler, target, bytes, text, folders }.make())?;

    let command = Command::new(entry.folder.join("program"))
        .env("ASAN_OPTIONS=detect_leaks=0:print_legend=0");
    let sanitized = target.profile == Profile::Checked;
    Ok(Program { includes: entry.includes, sanitized, ..command.into() })
}

/// The files beside `source` that it names. A new one can hide a header that was found further away.
fn included_neighbours(source: &Path, text: &str) -> Vec<String> {
    let entries = source.with_file_name("").read_dir().into_iter().flatten().flatten();
    let mut names: Vec<String> = entries
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .filter(|name| text.contains(&format!("\"{name}")))
        .collect();
    names.sort();
    names
}

struct Build<'a> {
    compiler: &'a Compiler<'a>,
    target: Target<'a>,
    /// The source as it is compiled, and as text to be searched.
    bytes: &'a [u8],
    text: &'a str,
    folders: &'a BuildFolders,
}

impl Build<'_> {
    /// Gives the user's other files that went in.
    fn make(&self) -> Built<Vec<PathBuf>> {
        let can_use_header = self.compiler.dialect.has_precompiled_header;
        match self.target.kind {
            Kind::Call(signature) => self.make_worker(signature)?,
            _ if can_use_header && outline::starts_with_all_headers(self.text) => {
                self.compile_with_header("", "", &self.link_flags())?;
            }
            _ => self.compile(&[], "", "", &self.link_flags())?,
        }

        let mut includes = prerequisites(&self.dependency_file())?;
        let cache = self.compiler.builder.cache;
        includes.retain(|file| {
            !cache.holds(file) && !is_system_header(file) && file != self.target.path
        });
        Ok(includes)
    }

    fn make_worker(&self, signature: &Signature) -> Built<()> {
        let objects = driver::objects(self.compiler)?;
        let mut link = self.link_flags();
        link.push(objects.join("worker.o").into());
        if self.target.profile == Profile::Measure {
            link.push(objects.join("heap.o").into());
        }

        let outline = outline::outline(self.text);
        let mut glue = Glue::new(&outline, signature, self.target.profile);
        let mismatch = loop {
            let after = match glue.after() {
                Ok(after) => after,
                Err(reason) => break reason,
            };
            match self.compile_with_header(&glue.before(), &after, &link) {
                Err(BuildFailure::Rejected(message)) if glue.learn(&message, self.text) => {}
                Err(BuildFailure::Rejected(message)) if message.contains(glue::FILE) => {
                    break glue.declared();
                }
                built => return built,
            }
        };

        // An error in the user's own code comes before one about how it is called.
        self.compile_with_header(&glue.before(), "", &["-fsyntax-only".into()])?;
        Err(BuildFailure::Rejected(entry::mismatch(self.target.path, signature, &mismatch)))
    }

    fn link_flags(&self) -> Vec<OsString> {
        let program = self.folders.out.join("program");
        let mut flags: Vec<OsString> =
            vec!["-x".into(), "none".into(), "-o".into(), program.into()];
        flags.extend(self.compiler.libraries.iter().map(Into::into));
        flags.push("-lm".into());

        // The default linker takes a sixth of a small build, and gold a third of that.
        if self.target.profile != Profile::Checked && self.compiler.may_use_gold() {
            flags.push("-fuse-ld=gold".into());
        }
        flags
    }

    fn compile_with_header(&self, before: &str, after: &str, last_flags: &[OsString]) -> Built<()> {
        // The header leaves out <filesystem>, which slows every build that has it.
        let may_need_it = self.text.contains("filesystem") || self.text.contains("#include \"");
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
    ) -> Built<()> {
        let copy = self.folders.work.join("source");
        let head = format!("{before}#line 1 {}\n", string_literal(self.target.path));
        write(&copy, [head.as_bytes(), self.bytes, b"\n\n", after.as_bytes()].concat())?;

        let own_folder = Path::new(self.target.path).parent().unwrap_or(".".as_ref());
        let command = self.compiler.command().args(header_flags).arg("-iquote").arg(own_folder);
        let command = command.args(["-MD", "-MT", "x", "-MF"]).arg(self.dependency_file());
        let command = command.args(["-x", self.compiler.dialect.name]).arg(&copy).args(last_flags);
        self.compiler.builder.compile(command, self.folders).map(drop)
    }

    fn dependency_file(&self) -> PathBuf {
        self.folders.work.join("includes")
    }
}

/// The system's own headers change with the compiler, and are too many to read at every run.
fn is_system_header(file: &Path) -> bool {
    let is_in_toolchain = file.iter().any(|part| part == "sysroot")
        || file.to_string_lossy().contains("/include/c++/");
    ["/usr/include", "/usr/lib", "/usr/bin"].iter().any(|folder| file.starts_with(folder))
        || file.is_absolute() && is_in_toolchain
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
