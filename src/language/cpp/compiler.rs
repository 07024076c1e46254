//! A C or C++ compiler, with the flags for one kind of build.

use std::path::Path;

use super::flags::Flags;
use super::probe::{self, HEADER_PATHS, Search};
use crate::base::Result;
use crate::build::Builder;
use crate::build::cache::Key;
use crate::build::tools::{Tool, native_processor};
use crate::language::{Profile, Target, linking};
use crate::process::{Command, Grant};

/// DWARF 4 is what every symboliser reads. The two macros make an index out of range abort, in
/// libstdc++ and in libc++.
const CHECKED_FLAGS: &str = "-O1 -gdwarf-4 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all \
     -D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG";

pub const LIBRARY_PATH: &str = "LIBRARY_PATH";
/// The other variables that change what a compiler makes.
const VARIABLES: [&str; 5] =
    [LIBRARY_PATH, "COMPILER_PATH", "GCC_EXEC_PREFIX", "LD_RUN_PATH", "CCC_OVERRIDE_OPTIONS"];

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
    /// The one for an editor, under a name that an old clangd knows too.
    pub editors_standard: &'static str,
    pub has_precompiled_header: bool,
}

pub struct Compiler<'a> {
    pub builder: &'a Builder<'a>,
    pub dialect: &'a Dialect,
    /// `None` for any other compiler.
    pub clang_version: Option<u32>,
    /// gavel's own and the user's.
    pub flags: Flags,
    pub search: Search,
    /// All about it that can change the code that it compiles.
    pub key: Key,
    tool: Tool,
    /// What it reads in a sandbox, and what its programs load.
    pub grants: Vec<Grant>,
}

impl<'a> Compiler<'a> {
    /// `arguments` are those that came with the tool's name, as in `clang++ -stdlib=libc++`.
    pub fn new(
        builder: &'a Builder<'a>,
        dialect: &'a Dialect,
        tool: Tool,
        arguments: &[String],
        target: Target,
    ) -> Result<Self> {
        let mut flags = Flags::default();
        flags.add(builder.root(), arguments)?;
        let tool = builder.behind_wrapper(tool, &flags.common);
        let identity = probe::identity(builder, dialect, &tool, &flags.common)?;

        let profile = match target.profile {
            Profile::Checked => CHECKED_FLAGS,
            Profile::Debug if target.kind.is_call() => "-g -fwrapv",
            Profile::Debug => "-g",
            _ if target.kind.is_call() => "-O2 -fwrapv",
            _ => "-O2",
        };
        let ours = format!("-std={} {profile} -DONLINE_JUDGE -pthread", identity.standard);
        flags.common.extend(ours.split(' ').map(str::to_owned));
        flags.add(builder.root(), &target.toolchain(builder, dialect.table).flags)?;
        if target.profile == Profile::Debug {
            flags.common.push("-O0".to_owned());
            flags.link.retain(|flag| flag != "-s");
        }

        flags.link.extend(linking::stack_flag(target.memory));

        // The default linker takes a sixth of a small build, and gold a third of that.
        let has_gold = tool.path.with_file_name("ld.gold").is_file();
        if has_gold && !flags.chooses_linker() && target.profile != Profile::Checked {
            flags.link.push("-fuse-ld=gold".to_owned());
        }

        let value = |name| std::env::var_os(name).unwrap_or_default().into_encoded_bytes();
        let key = Key::new(dialect.name)
            .with(&tool.identity)
            .with_all(HEADER_PATHS.into_iter().chain(VARIABLES).map(value))
            .with_all(&flags.common)
            .with(native_processor(&flags.common));

        let named = [&flags.common, &flags.forced_includes, &flags.sources, &flags.link];
        let mut grants = builder.files_named_in(named.into_iter().flatten());
        grants.extend(HEADER_PATHS.into_iter().chain(VARIABLES).map(Grant::Variable));
        grants.push(tool.grant());
        // A wrapper's argument may be the real compiler.
        grants.extend(arguments.iter().filter_map(|name| Some(builder.installed(name)?.grant())));

        let command = command(&tool, &flags, builder.root()).grant(grants.clone());
        let search =
            probe::search(builder, dialect, &command, &flags, &key.clone().with_all(&flags.link))?;

        grants.extend(search.installed_folders.iter().cloned().map(Grant::Library));
        let clang_version = identity.clang_version;
        Ok(Self { builder, dialect, clang_version, flags, search, key, tool, grants })
    }

    pub fn is_clang(&self) -> bool {
        self.clang_version.is_some()
    }

    /// With the flags that are common to all code.
    pub fn command(&self) -> Command {
        command(&self.tool, &self.flags, self.builder.root()).grant(self.grants.clone())
    }
}

fn command(tool: &Tool, flags: &Flags, root: &Path) -> Command {
    tool.command().args(&flags.common).in_folder(root)
}
