//! Asks a compiler about itself. The answers are cached.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::compiler::Dialect;
use super::flags::{self, Flags};
use crate::base::{Context, Error, Result};
use crate::build::cache::Key;
use crate::build::tools::Tool;
use crate::build::{BuildFailure, Builder, Inputs, write};
use crate::process::Command;

/// The variables that add to the folders in which headers are looked for.
pub const HEADER_PATHS: [&str; 3] = ["CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"];

/// What holds for a compiler whatever its flags.
#[derive(Serialize, Deserialize)]
pub struct Identity {
    /// The newest that it takes.
    pub standard: String,
    /// `None` for any other compiler.
    pub clang_version: Option<u32>,
}

/// Where a compiler looks for things under given flags. Some of the folders may not exist.
#[derive(Default, Serialize, Deserialize)]
pub struct Search {
    /// The header folders that come with it.
    pub installed_folders: Vec<PathBuf>,
    /// Those that the user has added.
    pub users_folders: Vec<PathBuf>,
    /// Whether its linker can list the files that it reads.
    pub linker_lists_inputs: bool,
}

impl Search {
    /// Notes what would change if a library of headers were installed, or another version of one.
    pub fn add_to(&self, inputs: &mut Inputs) {
        for folder in &self.installed_folders {
            inputs.add_installed(folder);
            inputs.add_installed(folder.join("c++"));
        }
    }
}

/// `arguments` are those that are part of the compiler's name, as in `ccache g++`.
pub fn identity(
    builder: &Builder,
    dialect: &Dialect,
    tool: &Tool,
    arguments: &[String],
) -> Result<Identity> {
    let try_standard = |standard: &str| {
        let command = tool.command().args(arguments).arg(format!("-std={standard}"));
        let macros = builder.ask(command.args(["-dM", "-E", "-x", dialect.name, "/dev/null"]))?;
        let version = macros.lines().find_map(|line| line.strip_prefix("#define __clang_major__ "));
        let clang_version = version.and_then(|version| version.parse().ok());
        Ok(to_json(&Identity { standard: standard.to_owned(), clang_version }))
    };
    let find_out = || {
        let older = dialect.standards[1..].iter();
        older.fold(try_standard(dialect.standards[0]), |found: Result<_>, older| {
            found.or_else(|_| try_standard(older))
        })
    };

    let key = Key::new("identity").with(dialect.name).with(&tool.identity).with_all(arguments);
    from_json(&builder.fact(&key, find_out)?)
}

/// `compiler` has the common flags already. `key` stands for it and for the rest of the `flags`.
pub fn search(
    builder: &Builder,
    dialect: &Dialect,
    compiler: &Command,
    flags: &Flags,
    key: &Key,
) -> Result<Search> {
    const FILE: &str = "search";
    let folder = builder.try_shared(&key.clone().with(FILE), |folders| {
        let command =
            compiler.clone().args(["-w", "-E", "-Wp,-v", "-x", dialect.name, "/dev/null"]);
        let mut search = read_folders(&builder.compile(command, folders)?.prints, flags);

        let linker = flags.link.iter().filter(|word| flags::is_choice_of_linker(word));
        let help = builder.ask(compiler.clone().args(linker).args(["-w", "-Wl,--help"]));
        search.linker_lists_inputs = help.is_ok_and(|help| help.contains("--dependency-file"));

        let mut inputs = Inputs::default();
        search.add_to(&mut inputs);
        write(&folders.out.join(FILE), to_json(&search))?;
        Ok(inputs)
    });

    let folder = folder.map_err(|failure| match failure {
        BuildFailure::Rejected(message) => {
            Error::new(format!("the compiler rejects its flags:\n{message}"))
                .help(format!("mend `flags` under [{}] in gavel.toml", dialect.table))
        }
        BuildFailure::Failed(error) => error,
    })?;
    from_json(&std::fs::read_to_string(folder.join(FILE)).on("read", &folder)?)
}

/// Reads the folders from what the preprocessor prints under `-v`.
fn read_folders(printed: &str, flags: &Flags) -> Search {
    let ignored = printed.lines().filter_map(|line| {
        line.strip_prefix("ignoring nonexistent directory \"")?.strip_suffix('"')
    });
    let list = printed.lines().skip_while(|line| !line.ends_with("search starts here:"));
    let searched = list.filter_map(|line| line.strip_prefix(' '));

    let variables = HEADER_PATHS.map(|name| std::env::var(name).unwrap_or_default());
    let mut search = Search::default();
    for folder in ignored.chain(searched) {
        let is_named = flags.common.iter().chain(&variables).any(|text| text.contains(folder));
        if is_named || Path::new(folder).is_relative() {
            search.users_folders.push(folder.into());
            continue;
        }

        // A compiler may list a header by either path.
        let real_path = Path::new(folder).canonicalize().ok();
        search.installed_folders.extend(real_path.filter(|path| path != folder));
        search.installed_folders.push(folder.into());
    }
    search
}

fn to_json(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).unwrap_or_default()
}

fn from_json<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(std::io::Error::from).context("read what a compiler said")
}
