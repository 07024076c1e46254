//! Finds the C or C++ compiler, and works out its flags.

use std::path::Path;

use crate::base::Result;
use crate::build::Builder;
use crate::build::cache::Key;
use crate::build::tools::Tool;
use crate::language::{Profile, Target};
use crate::process::Command;

const CHECKED_FLAGS: &str =
    "-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS";
const SEARCH_PATHS: [&str; 4] = ["CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH", "LIBRARY_PATH"];

/// What tells C and C++ apart.
pub struct Dialect {
    /// As the compiler's `-x` takes it.
    pub name: &'static str,
    /// Its table in `gavel.toml`.
    pub table: &'static str,
    /// The environment variable that names its compiler.
    pub variable: &'static str,
    pub compilers: [&'static str; 3],
    /// Newest first.
    pub standards: &'static [&'static str],
    pub has_precompiled_header: bool,
}

/// A compiler, with the flags for one kind of build.
pub struct Compiler<'a> {
    pub builder: &'a Builder<'a>,
    pub dialect: &'a Dialect,
    pub is_clang: bool,
    /// The user's libraries, which must follow the source.
    pub libraries: Vec<String>,
    tool: Tool,
    flags: Vec<String>,
}

impl<'a> Compiler<'a> {
    pub fn find(builder: &'a Builder<'a>, dialect: &'a Dialect, target: Target) -> Result<Self> {
        let toolchain = builder.workspace.settings.toolchain(dialect.table);
        let (tool, mut flags) = choose(builder, dialect, toolchain.program.as_deref())?;

        let key = Key::new(dialect.name).with(&tool.identity).with_all(&flags);
        let command = tool.command().args(&flags);
        let probed = builder.fact(&key, || probe(builder, dialect, &command))?;
        let standard = probed.trim_end_matches(CLANG_MARK);

        let profile = match target.profile {
            Profile::Checked => CHECKED_FLAGS,
            _ if target.kind.is_call() => "-O2 -fwrapv",
            _ => "-O2",
        };
        let ours = format!("-std={standard} {profile} -DONLINE_JUDGE -w -pthread");
        flags.extend(ours.split(' ').map(str::to_owned));

        let (libraries, users): (Vec<_>, Vec<_>) =
            toolchain.flags.iter().cloned().partition(|flag| flag.starts_with("-l"));
        flags.extend(users);

        let is_clang = probed.ends_with(CLANG_MARK);
        Ok(Self { builder, dialect, is_clang, libraries, tool, flags })
    }

    pub fn command(&self) -> Command {
        self.tool.command().args(&self.flags).in_folder(self.builder.root())
    }

    /// `key`, with all about this compiler that can change what it makes.
    pub fn extend_key(&self, key: Key) -> Key {
        let path = |name| std::env::var_os(name).unwrap_or_default().into_encoded_bytes();
        key.with_all(SEARCH_PATHS.map(path))
            .with(self.dialect.name)
            .with(&self.tool.identity)
            .with_all(&self.flags)
    }

    /// Whether gold is installed, and the user has chosen no linker.
    pub fn may_use_gold(&self) -> bool {
        !self.flags.iter().any(|flag| flag.starts_with("-fuse-ld"))
            && self.tool.path.with_file_name("ld.gold").is_file()
    }
}

/// The compiler that the settings or the environment name, or else the usual one, with any arguments.
fn choose(
    builder: &Builder,
    dialect: &Dialect,
    setting: Option<&str>,
) -> Result<(Tool, Vec<String>)> {
    // The variable may hold arguments too, like `ccache g++` or `clang++ -stdlib=libc++`.
    let variable = std::env::var(dialect.variable).unwrap_or_default();
    let words: Vec<&str> = match setting {
        Some(program) => vec![program],
        None if Path::new(&variable).is_file() => vec![&variable],
        None => variable.split_whitespace().collect(),
    };

    let what = format!("the {} compiler", dialect.name.to_uppercase());
    let how_to_set = format!("{}, or `compiler` under [{}]", dialect.variable, dialect.table);
    let tool = builder.tool(&what, words.get(..1).unwrap_or(&dialect.compilers), &how_to_set)?;
    Ok((tool, words.iter().skip(1).map(|&word| word.to_owned()).collect()))
}

const CLANG_MARK: &str = " clang";

/// The newest standard that the compiler takes, followed by [`CLANG_MARK`] if it is clang.
fn probe(builder: &Builder, dialect: &Dialect, compiler: &Command) -> Result<String> {
    let try_standard = |standard: &str| {
        let command = compiler.clone().arg(format!("-std={standard}"));
        let macros = builder.ask(command.args(["-dM", "-E", "-x", dialect.name, "/dev/null"]))?;
        let mark = if macros.contains("__clang__") { CLANG_MARK } else { "" };
        Ok(format!("{standard}{mark}"))
    };

    let mut found = try_standard(dialect.standards[0]);
    for older in &dialect.standards[1..] {
        found = found.or_else(|_| try_standard(older));
    }
    found
}
