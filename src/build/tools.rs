//! Finds compilers and interpreters, and knows when they have changed.

use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use super::cache::Key;
use super::{Builder, Inputs, write};
use crate::base::{Context, Error, Result};
use crate::process::{Command, Grant, Limits, processor_features};

const WRAPPERS: [&str; 6] = ["ccache", "sccache", "distcc", "icecc", "env", "nice"];

#[derive(Clone)]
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
        Command::new(&self.path).grant([self.grant()])
    }

    /// For a command that starts it in turn.
    pub fn grant(&self) -> Grant {
        Grant::Tool(self.path.clone())
    }

    /// Whether it only starts another tool, as a script does, or `ccache` and its kin.
    pub fn is_wrapper(&self) -> bool {
        let mut start = [0; 2];
        let read = std::fs::File::open(&self.path).and_then(|mut file| file.read_exact(&mut start));
        let real_path = self.path.canonicalize().unwrap_or_default();
        let real_name = real_path.file_name().unwrap_or_default().to_string_lossy();

        read.is_ok() && start == *b"#!" || WRAPPERS.contains(&&*real_name)
    }

    /// Whether it is a version manager's stand-in, which picks the real tool anew at every start.
    fn is_shim(&self, manager: &VersionManager) -> bool {
        let inode = |path: &Path| path.metadata().ok().map(|metadata| metadata.ino());
        let is_link_to = |name: &str| inode(&self.path.with_file_name(name)) == inode(&self.path);
        manager.multi_call_binary.is_some_and(is_link_to)
            || self.path.parent().is_some_and(|folder| folder.ends_with("shims"))
    }
}

/// What this machine's processor can do, if `flags` build for that. Machines can share a cache.
pub fn native_processor(flags: &[String]) -> String {
    let is_native = flags.iter().any(|flag| flag.ends_with("=native"));
    if is_native { processor_features() } else { String::new() }
}

/// How a language's own version manager picks a tool. Those that serve any language are known here.
pub struct VersionManager<'a> {
    /// The arguments that make the tool print a path.
    pub question: &'a [&'a str],
    /// What leads from that path to the real tool.
    pub rest_of_path: &'a str,
    /// The manager's own program, if its shims are links to that.
    pub multi_call_binary: Option<&'a str>,
    /// The beginnings of the names of the variables that it reads.
    pub variables: &'a [&'a str],
    /// The files that it looks for in a folder and above.
    pub local_files: &'a [&'a str],
    pub global_file: PathBuf,
    /// Whether the text of `global_file` picks tools by the folder that they are run in.
    pub picks_by_folder: fn(&str) -> bool,
}

impl Builder<'_> {
    /// The first of `names` that is installed. `setting` says where the user can name another.
    pub fn tool(&self, what: &str, names: &[&str], setting: &str) -> Result<Tool> {
        names.iter().find_map(|name| self.installed(name)).ok_or_else(|| {
            Error::new(format!("{what} `{}` was not found", names[0]))
                .help(format!("install it, or set {setting} in gavel.toml"))
        })
    }

    /// A name with a slash is a path from the workspace's root. Any other is looked for on `PATH`.
    pub fn installed(&self, name: &str) -> Option<Tool> {
        if name.contains('/') {
            return Tool::at(self.root().join(name));
        }

        let folders = std::env::var_os("PATH").unwrap_or_default();
        std::env::split_paths(&folders)
            .find_map(|folder| Tool::at(std::path::absolute(folder.join(name)).ok()?))
    }

    /// A wrapper's own file stays the same when the compiler behind it changes. So that compiler's
    /// version is asked for once in each run, and is made part of the tool's identity.
    pub fn behind_wrapper(&self, mut tool: Tool, arguments: &[String]) -> Tool {
        if tool.is_wrapper() {
            let command = tool.command().args(arguments).arg("--version");
            let key = Key::new("version").with(&tool.identity).with_all(arguments);
            tool.identity += &self.once(&key, || self.ask(command)).unwrap_or_default();
        }
        tool
    }

    /// The tool that a shim would start: asking costs tens of milliseconds, so the answer is kept
    /// until something changes that version managers go by.
    pub fn behind_shim(&self, shim: Tool, manager: &VersionManager) -> Result<Tool> {
        if !shim.is_shim(manager) {
            return Ok(shim);
        }

        let ask = || self.ask(shim.command().args(manager.question));
        let real =
            |answer: String| Tool::at(format!("{}{}", answer.trim(), manager.rest_of_path).into());
        match real(self.fact(&self.choice_key(&shim, manager), ask)?) {
            Some(tool) => Ok(tool),
            None => Ok(real(ask()?).unwrap_or(shim)),
        }
    }

    /// All that decides which tool a shim starts.
    fn choice_key(&self, shim: &Tool, manager: &VersionManager) -> Key {
        let local_names =
            [manager.local_files, &[".tool-versions", "mise.toml", ".mise.toml"]].concat();
        let mut files = vec![
            manager.global_file.clone(),
            std::env::home_dir().unwrap_or_default().join(".config/mise/config.toml"),
        ];
        for folder in self.root().ancestors() {
            files.extend(local_names.iter().map(|name| folder.join(name)));
        }
        let contents = files.iter().filter_map(|file| std::fs::read(file).ok());

        let prefixes = [manager.variables, &["ASDF_", "MISE_"]].concat();
        let variables = std::env::vars_os()
            .map(|(name, value)| format!("{}={}", name.display(), value.display()))
            .filter(|entry| prefixes.iter().any(|prefix| entry.starts_with(prefix)));

        let key = Key::new("shim").with(&shim.identity).with_all(contents).with_all(variables);
        let global = std::fs::read_to_string(&manager.global_file).unwrap_or_default();
        if (manager.picks_by_folder)(&global) {
            key.with(self.root().as_os_str().as_encoded_bytes())
        } else {
            key
        }
    }

    /// What a tool prints. It must run none of the user's code, since a sandbox lets it read anything.
    pub fn ask(&self, command: Command) -> Result<String> {
        self.output_of(command.grant([Grant::Everything]))
    }

    /// What a command prints that is run in the workspace's root, and must succeed.
    pub fn output_of(&self, command: Command) -> Result<String> {
        let command = command.in_folder(self.root());
        let limits = Limits::for_compiler(self.workspace.settings.build_time);
        let finished = self.supervisor.run(&command, None, &limits)?;
        if !finished.ending.is_success() {
            let tool = command.argv[0].display();
            let ending = finished.ending.describe(&limits);
            return Err(Error::new(format!("{tool} {ending}\n{}", finished.prints).trim_end()));
        }

        let output = finished.output.read().context("read a tool's output")?;
        Ok(String::from_utf8_lossy(&output).into_owned())
    }

    /// Something about a tool that is slow to find out.
    pub fn fact(&self, key: &Key, find_out: impl FnOnce() -> Result<String>) -> Result<String> {
        let folder = self.shared("a probe", key, |folders| {
            Ok(write(&folders.out.join("fact"), find_out()?).map(|()| Inputs::default())?)
        })?;
        std::fs::read_to_string(folder.join("fact")).on("read", &folder)
    }
}
