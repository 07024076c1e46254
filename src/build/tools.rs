//! Finds compilers and interpreters, and knows when they have changed.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use super::cache::Key;
use super::{Builder, write};
use crate::base::{Context, Error, Result};
use crate::process::{Command, Limits};

pub struct Tool {
    pub path: PathBuf,
    /// Changes whenever the tool's file does.
    pub identity: String,
}

impl Tool {
    fn at(path: PathBuf) -> Option<Self> {
        let file =
            path.metadata().ok().filter(|file| file.is_file() && file.mode() & 0o111 != 0)?;
        let identity =
            format!("{} {} {}.{}", path.display(), file.len(), file.mtime(), file.mtime_nsec());
        Some(Self { path, identity })
    }

    pub fn command(&self) -> Command {
        Command::new(&self.path)
    }

    /// Whether it is a version manager's stand-in, which picks the real tool anew at every start.
    fn is_shim(&self) -> bool {
        let same_file =
            |other: PathBuf| Some(other.metadata().ok()?.ino() == self.path.metadata().ok()?.ino());
        same_file(self.path.with_file_name("rustup")) == Some(true)
            || self.path.parent().is_some_and(|folder| folder.ends_with("shims"))
    }
}

impl Builder<'_> {
    /// The first of `names` that is installed. `setting` says where the user can name another.
    pub fn tool(&self, what: &str, names: &[&str], setting: &str) -> Result<Tool> {
        let folders = std::env::var_os("PATH").unwrap_or_default();
        let find = |name: &&str| match name.contains('/') {
            true => Tool::at(self.root().join(name)),
            false => std::env::split_paths(&folders)
                .find_map(|folder| Tool::at(std::path::absolute(folder.join(name)).ok()?)),
        };
        names.iter().find_map(find).ok_or_else(|| {
            Error::new(format!("{what} `{}` was not found", names[0]))
                .help(format!("install it, or set {setting} in gavel.toml"))
        })
    }

    /// The tool that a shim would start: asking costs tens of milliseconds, so the answer is kept
    /// until something changes that version managers go by. Run with `question`, the tool prints a
    /// path, to which `rest` is added.
    pub fn behind_shim(&self, shim: Tool, question: &[&str], rest: &str) -> Result<Tool> {
        const VARIABLES: [&str; 5] = ["RUSTUP_", "PYENV_", "ASDF_", "MISE_", "VIRTUAL_ENV"];
        const FILES: [&str; 6] = [
            "rust-toolchain",
            "rust-toolchain.toml",
            ".python-version",
            ".tool-versions",
            "mise.toml",
            ".mise.toml",
        ];
        if !shim.is_shim() {
            return Ok(shim);
        }
        let home = std::env::home_dir().unwrap_or_default();
        let rustup = std::env::var_os("RUSTUP_HOME").map_or(home.join(".rustup"), PathBuf::from);
        let pyenv = shim.path.ancestors().nth(2).unwrap_or(Path::new("/"));
        let global = [
            rustup.join("settings.toml"),
            pyenv.join("version"),
            home.join(".config/mise/config.toml"),
        ];
        let local = self.root().ancestors().flat_map(|folder| FILES.map(|name| folder.join(name)));
        let choices: Vec<_> =
            local.chain(global).filter_map(|file| std::fs::read(file).ok()).collect();
        // rustup can tie a toolchain to a folder.
        let by_folder = choices
            .iter()
            .any(|choice| String::from_utf8_lossy(choice).contains("[overrides]\n\""));
        let variables = std::env::vars_os()
            .map(|(name, value)| format!("{}={}", name.display(), value.display()));
        let key = (Key::new("shim").with(&shim.identity).with_all(choices))
            .with_all(
                variables.filter(|entry| VARIABLES.iter().any(|start| entry.starts_with(start))),
            )
            .with_all(by_folder.then(|| self.root().as_os_str().as_encoded_bytes()));
        let ask = || self.ask(shim.command().args(question));
        let real = |answer: String| Tool::at(format!("{}{rest}", answer.trim()).into());
        match real(self.fact(&key, ask)?) {
            Some(tool) => Ok(tool),
            None => Ok(real(ask()?).unwrap_or(shim)),
        }
    }

    /// What a tool prints.
    pub fn ask(&self, command: Command) -> Result<String> {
        let (command, limits) =
            (command.in_folder(self.root()), Limits::for_tool(self.workspace.settings.build_time));
        let finished = self.supervisor.run(&command, None, &limits)?;
        if !finished.ending.is_success() {
            let (tool, ending) = (command.argv[0].display(), finished.ending.describe(&limits));
            return Err(Error::new(format!("{tool} {ending}\n{}", finished.prints).trim_end()));
        }
        Ok(String::from_utf8_lossy(
            &finished.output.slice(0, u64::MAX).context("read a tool's output")?,
        )
        .into_owned())
    }

    /// Something about a tool that is slow to find out.
    pub fn fact(&self, key: &Key, find_out: impl FnOnce() -> Result<String>) -> Result<String> {
        let folder = self.shared("a probe", key, |site| {
            Ok(write(&site.out.join("fact"), find_out()?).map(|()| Vec::new())?)
        })?;
        std::fs::read_to_string(folder.join("fact")).on("read", &folder)
    }
}
