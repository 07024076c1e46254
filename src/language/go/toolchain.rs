//! The `go` command, and the module in which it builds a variant beside gavel's driver.

use std::path::{Path, PathBuf};

use super::{KEY, confined};
use crate::base::{Error, Result};
use crate::build::cache::{BuildFolders, Key};
use crate::build::{Builder, Inputs, write};
use crate::process::Command;

const DRIVER: [(&str, &str); 9] = [
    ("gavel/linked.go", include_str!("driver/gavel/linked.go")),
    ("gavel/measure.go", include_str!("driver/gavel/measure.go")),
    ("gavel/nodes.go", include_str!("driver/gavel/nodes.go")),
    ("gavel/numbers.go", include_str!("driver/gavel/numbers.go")),
    ("gavel/plan.go", include_str!("driver/gavel/plan.go")),
    ("gavel/serve.go", include_str!("driver/gavel/serve.go")),
    ("gavel/wire.go", include_str!("driver/gavel/wire.go")),
    ("redirect/redirect.go", include_str!("driver/redirect/redirect.go")),
    ("starter/starter.go", include_str!("driver/starter/starter.go")),
];

/// The name of the module, with which the paths of the driver's packages start.
pub const MODULE: &str = "gavel.invalid";

/// The first that has `min` and `max`.
const OLDEST_MINOR: u32 = 21;

/// A build fetches nothing, and is the same whatever the user's own projects need.
const ENVIRONMENT: [&str; 7] = [
    "GOFLAGS=",
    "GOTOOLCHAIN=local",
    "GOPROXY=off",
    "GO111MODULE=on",
    "CGO_ENABLED=0",
    "GOOS=",
    "GOARCH=",
];

/// Built with the driver, so that no variant's `build_time` has to cover them.
const USUAL_PACKAGES: [&str; 5] = ["bufio", "container/heap", "math/big", "math/rand", "regexp"];

pub const RELEASE_FLAGS: [&str; 2] = ["-trimpath", "-ldflags=-s -w"];

pub struct GoCommand {
    command: Command,
    /// Like `1.26.3`.
    version: String,
    /// Covers the toolchain and the driver.
    pub key: Key,
    /// The program that starts a function's variant for each request.
    pub starter: PathBuf,
}

impl GoCommand {
    pub fn find(builder: &Builder) -> Result<Self> {
        const SETTING: &str = "`compiler` under [go]";
        let chosen = builder.workspace.settings.toolchain(KEY).program.as_deref();
        let tool = builder.tool("the Go compiler", &[chosen.unwrap_or("go")], SETTING)?;

        let key = Key::new("go version").with(&tool.identity);
        let mut command = ENVIRONMENT.iter().fold(tool.command(), Command::env);
        let ask = || builder.ask(command.clone().arg("version"));
        let said =
            if tool.is_wrapper() { builder.once(&key, ask)? } else { builder.fact(&key, ask)? };
        let version =
            said.split_whitespace().find_map(|word| word.strip_prefix("go1.")).unwrap_or_default();
        let version =
            version.split(|c: char| !c.is_ascii_digit() && c != '.').next().unwrap_or_default();

        let minor = version.split('.').next().and_then(|minor| minor.parse().ok()).unwrap_or(0);
        if minor < OLDEST_MINOR {
            let message = format!(
                "{} is `{}`, and gavel needs Go 1.{OLDEST_MINOR} or later",
                tool.path.display(),
                said.trim()
            );
            return Err(Error::new(message)
                .help(format!("install a newer one, or set {SETTING} in gavel.toml")));
        }

        if builder.is_confined() {
            let ask = || builder.ask(command.clone().args(["env", "GOROOT", "GOMODCACHE"]));
            let folders = builder.once(&key.with("folders"), ask)?;
            command = confined::with_folders(command, &folders, builder.root());
        }

        let key = Key::of_files(&DRIVER).with(&tool.identity).with(&said);
        let mut go =
            Self { command, version: format!("1.{version}"), key, starter: PathBuf::new() };
        let folder = builder.shared("gavel's Go driver", &go.key, |folders| {
            let build = go.build(&go.write_module(folders)?, None).args(RELEASE_FLAGS);
            let starter = build.clone().arg("-o").arg(&folders.out).arg("./starter");
            builder.compile_ours(go.with_cache(builder, starter, folders)?, folders)?;
            if !builder.is_confined() {
                builder.compile_ours(build.arg("./gavel").args(USUAL_PACKAGES), folders)?;
            }
            Ok(Inputs::default())
        })?;
        go.starter = folder.join("starter");
        Ok(go)
    }

    /// Outside a sandbox, Go's own cache serves.
    pub fn with_cache(
        &self,
        builder: &Builder,
        go_build: Command,
        folders: &BuildFolders,
    ) -> Result<Command> {
        if !builder.is_confined() {
            return Ok(go_build);
        }

        let shared = builder.shared(
            "Go's standard packages",
            &self.key.clone().with("packages"),
            |folders| {
                let build = self.build(&self.write_module(folders)?, None).args(RELEASE_FLAGS);
                let build = confined::with_cache(build, &folders.out);
                builder.compile_ours(build.arg("./gavel").args(USUAL_PACKAGES), folders)?;
                Ok(Inputs::default())
            },
        )?;
        confined::with_own_cache(go_build, &shared, folders)
    }

    /// Gives its folder. Go would pay no heed to a module in the temporary folder itself.
    pub fn write_module(&self, folders: &BuildFolders) -> Result<PathBuf> {
        let folder = folders.work.join("module");
        DRIVER.iter().try_for_each(|(name, text)| write(&folder.join(name), text))?;
        write(&folder.join("go.mod"), format!("module {MODULE}\n\ngo {}\n", self.version))?;
        Ok(folder)
    }

    /// Lets the module in `folder` import from the `other`, and from what that requires. Gives the file that says so.
    pub fn join_modules(&self, folder: &Path, other: &Path) -> Result<PathBuf> {
        let file = folder.join("go.work");
        let other = serde_json::json!(other.to_string_lossy());
        write(&file, format!("go {}\n\nuse .\nuse {other}\n", self.version))?;
        Ok(file)
    }

    /// `go build` in `folder`, with the modules that `joined` lists, if any.
    pub fn build(&self, folder: &Path, joined: Option<&Path>) -> Command {
        let work = format!("GOWORK={}", joined.unwrap_or("off".as_ref()).display());
        self.command.clone().env(work).args(["build", "-buildvcs=false"]).in_folder(folder)
    }
}
