//! C++ and C. A function's variant is compiled with glue appended, against a precompiled header,
//! and linked to a driver that is built once.

mod glue;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use super::{Profile, Program, Recipe, Target, entry};
use crate::base::Result;
use crate::build::cache::{BuildFolders, Key};
use crate::build::tools::Tool;
use crate::build::{BuildFailure, Builder, Built, prerequisites, write};
use crate::model::outline;
use crate::process::Command;
use crate::workspace::settings::Toolchain;

pub use glue::spell;

const DRIVER: [(&str, &str); 4] = [
    ("driver.hpp", include_str!("driver.hpp")),
    ("worker.hpp", include_str!("worker.hpp")),
    ("worker.cpp", include_str!("worker.cpp")),
    ("scales.cpp", include_str!("scales.cpp")),
];

pub struct Cpp;
pub struct C;

/// What tells the two languages apart.
struct Dialect {
    name: &'static str,
    table: &'static str,
    variable: &'static str,
    compilers: [&'static str; 3],
    /// Newest first.
    standards: &'static [&'static str],
}

impl Recipe for Cpp {
    fn build(&self, builder: &Builder, target: Target, text: &[u8]) -> Built<Program> {
        let standards = &["gnu++26", "gnu++23", "gnu++2b", "gnu++20", "gnu++2a", "gnu++17"];
        let dialect = Dialect {
            name: "c++",
            table: "cpp",
            variable: "CXX",
            compilers: ["g++", "clang++", "c++"],
            standards,
        };
        Build::new(builder, target, text, dialect, &builder.workspace.settings.cpp)?.finish()
    }
}

impl Recipe for C {
    fn build(&self, builder: &Builder, target: Target, text: &[u8]) -> Built<Program> {
        let dialect = Dialect {
            name: "c",
            table: "c",
            variable: "CC",
            compilers: ["gcc", "clang", "cc"],
            standards: &["gnu17", "gnu11"],
        };
        Build::new(builder, target, text, dialect, &builder.workspace.settings.c)?.finish()
    }
}

struct Build<'a> {
    builder: &'a Builder<'a>,
    target: Target<'a>,
    text: &'a [u8],
    language: &'static str,
    compiler: Tool,
    is_clang: bool,
    flags: Vec<String>,
    /// The user's libraries, which must follow the source.
    libraries: Vec<String>,
}

impl<'a> Build<'a> {
    fn new(
        builder: &'a Builder<'a>,
        target: Target<'a>,
        text: &'a [u8],
        dialect: Dialect,
        settings: &Toolchain,
    ) -> Result<Self> {
        // The variable may hold arguments too, like `ccache g++` or `clang++ -stdlib=libc++`.
        let variable = std::env::var(dialect.variable).unwrap_or_default();
        let chosen: Vec<&str> = match &settings.program {
            Some(program) => vec![program],
            None if std::path::Path::new(&variable).is_file() => vec![&variable],
            None => variable.split_whitespace().collect(),
        };
        let what = format!("the {} compiler", dialect.name.to_uppercase());
        let setting = format!("{}, or `compiler` under [{}]", dialect.variable, dialect.table);
        let compiler =
            builder.tool(&what, chosen.get(..1).unwrap_or(&dialect.compilers), &setting)?;
        let mut flags: Vec<String> = chosen.iter().skip(1).map(|&word| word.to_owned()).collect();
        let probe = builder.fact(
            &Key::new(dialect.name).with(&compiler.identity).with_all(&flags),
            || {
                let attempt = |standard: &&str| {
                    let command = compiler.command().args(&flags).arg(format!("-std={standard}"));
                    let macros = builder.ask(command.args([
                        "-dM",
                        "-E",
                        "-x",
                        dialect.name,
                        "/dev/null",
                    ]))?;
                    Ok(format!(
                        "{standard}{}",
                        if macros.contains("__clang__") { " clang" } else { "" }
                    ))
                };
                dialect.standards[1..]
                    .iter()
                    .fold(attempt(&dialect.standards[0]), |found, older| {
                        found.or_else(|_| attempt(older))
                    })
            },
        )?;
        let profile = match target.profile {
            Profile::Checked => {
                "-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
            }
            _ if target.signature.is_some() => "-O2 -fwrapv",
            _ => "-O2",
        };
        let standard = probe.trim_end_matches(" clang");
        flags.extend(
            format!("-std={standard} {profile} -DONLINE_JUDGE -w -pthread")
                .split(' ')
                .map(str::to_owned),
        );
        let (libraries, own) =
            settings.flags.iter().cloned().partition::<Vec<_>, _>(|flag| flag.starts_with("-l"));
        flags.extend(own);
        Ok(Self {
            builder,
            target,
            text,
            language: dialect.name,
            compiler,
            is_clang: probe.ends_with("clang"),
            flags,
            libraries,
        })
    }

    fn key(&self) -> Key {
        let paths = ["CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH", "LIBRARY_PATH"]
            .map(|name| std::env::var_os(name).unwrap_or_default().into_encoded_bytes());
        Key::of_files(&DRIVER)
            .with_all(paths)
            .with(self.language)
            .with(&self.compiler.identity)
            .with_all(&self.flags)
    }

    fn command(&self) -> Command {
        self.compiler.command().args(&self.flags).in_folder(self.builder.root())
    }

    fn finish(&self) -> Built<Program> {
        let Target { source, signature, profile, .. } = self.target;
        let key = self
            .key()
            .with_all(glue::SOURCES)
            .with_all(&self.libraries)
            .with(format!("{profile:?} {signature:?}"));
        // A new file beside the source can hide a header that was found further away.
        let folder = self.builder.root().join(&source.path).with_file_name("");
        let neighbours = folder
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.file_name().to_string_lossy().into_owned());
        let text = String::from_utf8_lossy(self.text);
        let mut named: Vec<String> =
            neighbours.filter(|name| text.contains(&format!("\"{name}"))).collect();
        named.sort();
        let key = key.with_all(named);
        let entry =
            self.builder.cached(&key.with(&source.path).with(self.text), |site| self.make(site))?;
        let command = Command::new(entry.folder.join("program"))
            .env("ASAN_OPTIONS=detect_leaks=0:print_legend=0");
        Ok(Program {
            includes: entry.includes,
            sanitized: profile == Profile::Checked,
            ..command.into()
        })
    }

    fn make(&self, site: &BuildFolders) -> Built<Vec<PathBuf>> {
        let path = &self.target.source.path;
        let (copy, list) = (site.work.join("source"), site.work.join("includes"));
        let folder = std::path::Path::new(path).parent().unwrap_or(".".as_ref());
        let text = String::from_utf8_lossy(self.text);
        let wants_files = text.contains("filesystem") || text.contains("#include \"");
        let compile = |before: &str, after: &str, header: &[OsString], rest: &[OsString]| {
            let files = if wants_files && !header.is_empty() {
                "#undef _GLIBCXX_FILESYSTEM\n#include <filesystem>\n"
            } else {
                ""
            };
            let line = format!("{files}{before}#line 1 {}\n", glue::quoted(path));
            write(&copy, [line.as_bytes(), self.text, b"\n\n", after.as_bytes()].concat())?;
            let command = self
                .command()
                .args(header)
                .arg("-iquote")
                .arg(folder)
                .args(["-MD", "-MT", "x", "-MF"])
                .arg(&list);
            self.builder
                .compile(command.args(["-x", self.language]).arg(&copy).args(rest), site)
                .map(drop)
        };
        let mut link: Vec<OsString> =
            vec!["-x".into(), "none".into(), "-o".into(), site.out.join("program").into()];
        link.extend(self.libraries.iter().map(Into::into).chain(["-lm".into()]));
        // The default linker takes a sixth of a small build, and gold a third of that.
        let is_free = self.target.profile != Profile::Checked
            && !self.flags.iter().any(|flag| flag.starts_with("-fuse-ld"));
        let has_gold = self.compiler.path.with_file_name("ld.gold").is_file();
        link.extend((is_free && has_gold).then(|| "-fuse-ld=gold".into()));
        match self.target.signature {
            None if self.language == "c++" && outline::cpp_starts_with_all_headers(&text) => {
                self.with_header(|header| compile("", "", header, &link))?;
            }
            None => compile("", "", &[], &link)?,
            Some(signature) => {
                let outline = outline::cpp(&text);
                let (mut glue, objects) =
                    (glue::Glue::new(&outline, signature, self.target.profile), self.objects()?);
                link.push(objects.join("worker.o").into());
                link.extend(
                    (self.target.profile == Profile::Measure)
                        .then(|| objects.join("scales.o").into()),
                );
                let built = loop {
                    match glue.after().map(|after| {
                        self.with_header(|header| compile(&glue.before(), &after, header, &link))
                    }) {
                        Ok(Err(BuildFailure::Rejected(message))) if glue.learn(&message, &text) => {
                        }
                        built => break built,
                    }
                };
                let reason = match built {
                    Ok(Ok(())) => None,
                    Ok(Err(BuildFailure::Rejected(message))) if message.contains(glue::FILE) => {
                        Some(glue::declared(&outline, signature))
                    }
                    Ok(Err(unbuilt)) => return Err(unbuilt),
                    Err(reason) => Some(reason),
                };
                if let Some(reason) = reason {
                    self.with_header(|header| {
                        compile(&glue.before(), "", header, &["-fsyntax-only".into()])
                    })?;
                    return Err(BuildFailure::Rejected(entry::mismatch(path, signature, &reason)));
                }
            }
        }
        // The system's own headers change with the compiler, and are too many to read at every run.
        let is_systems = |file: &PathBuf| {
            let is_toolchains = file.iter().any(|part| part == "sysroot")
                || file.to_string_lossy().contains("/include/c++/");
            ["/usr/include", "/usr/lib", "/usr/bin"].iter().any(|folder| file.starts_with(folder))
                || file.is_absolute() && is_toolchains
        };
        let is_users =
            |file: &PathBuf| !self.builder.cache.holds(file) && !is_systems(file) && file != path;
        Ok(prerequisites(&list)?.into_iter().filter(is_users).collect())
    }

    /// Compiles with the flags that bring in the standard library and the driver's templates.
    fn with_header(&self, compile: impl Fn(&[OsString]) -> Built<()>) -> Built<()> {
        let header = self.builder.unpacked(&DRIVER)?.join("driver.hpp");
        let folder =
            self.builder.shared("gavel's C++ header", &self.key().with("header"), |site| {
                // gcc finds a precompiled header by looking beside the plain one.
                DRIVER[..2]
                    .iter()
                    .try_for_each(|(name, text)| write(&site.out.join(name), text))?;
                let clang = ["-Xclang", "-fno-pch-timestamp", "-fpch-instantiate-templates"];
                let command = self
                    .command()
                    .args(clang.iter().filter(|_| self.is_clang))
                    .args(["-x", "c++-header"]);
                self.compile_ours(
                    command.arg(&header).arg("-o").arg(site.out.join("driver.hpp.gch")),
                    site,
                )
            })?;
        let (flag, file) = if self.is_clang {
            ("-include-pch", "driver.hpp.gch")
        } else {
            ("-include", "driver.hpp")
        };
        match compile(&[flag.into(), folder.join(file).into()]) {
            // The system's headers have changed under it.
            Err(BuildFailure::Rejected(message))
                if message.contains("precompiled header") || message.contains("PCH") =>
            {
                compile(&["-include".into(), header.into()])
            }
            result => result,
        }
    }

    fn objects(&self) -> Result<PathBuf> {
        let sources = self.builder.unpacked(&DRIVER)?;
        self.builder.shared("gavel's C++ driver", &self.key().with("objects"), |site| {
            for name in ["worker", "scales"] {
                let command =
                    self.command().arg("-c").arg(sources.join(name).with_extension("cpp"));
                self.compile_ours(
                    command.arg("-o").arg(site.out.join(name).with_extension("o")),
                    site,
                )?;
            }
            Ok(Vec::new())
        })
    }

    fn compile_ours(&self, command: Command, site: &BuildFolders) -> Built<Vec<PathBuf>> {
        self.builder.compile_within(command, site, Duration::from_secs(600)).map(|_| Vec::new())
    }
}
