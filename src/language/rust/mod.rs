//! Rust: a copy of the source, with glue appended for a function problem, built by rustc.

mod crates;
mod glue;
mod mirror;

use std::ffi::OsString;
use std::path::PathBuf;

use super::{Profile, Program, Recipe, Target, entry};
use crate::base::Result;
use crate::build::cache::{BuildFolders, Key};
use crate::build::tools::Tool;
use crate::build::{BuildFailure, Builder, Built, prerequisites, write};
use crate::model::outline;
use crate::process::Command;

/// The `gavel` crate that variants link to.
const RUNTIME: [(&str, &str); 7] = [
    ("lib.rs", CRATE_ROOT),
    ("runtime/mod.rs", include_str!("../../runtime/mod.rs")),
    ("runtime/measure.rs", include_str!("../../runtime/measure.rs")),
    ("runtime/nodes.rs", include_str!("../../runtime/nodes.rs")),
    ("runtime/protocol.rs", include_str!("../../runtime/protocol.rs")),
    ("runtime/wire.rs", include_str!("../../runtime/wire.rs")),
    ("runtime/worker.rs", include_str!("../../runtime/worker.rs")),
];

/// The macro starts a program whose file has a `main` of its own. Coming from another crate, it is
/// out of the reach of that file's `#![forbid(unsafe_code)]`.
const CRATE_ROOT: &str = r#"pub mod runtime;
pub use runtime::{ListNode, Solver, TreeNode};
#[macro_export]
macro_rules! gavel_main {
    ($serve:expr) => { #[unsafe(no_mangle)] extern "C" fn main() -> i32 { $serve } };
}
"#;

/// A static program starts and forks in half the time.
const STATIC: [&str; 2] = ["-Ctarget-feature=+crt-static", "-Crelocation-model=static"];

pub struct Rust;

impl Recipe for Rust {
    fn build(&self, builder: &Builder, target: Target, text: &[u8]) -> Built<Program> {
        let settings = &builder.workspace.settings.rust;
        let name = settings.program.as_deref().unwrap_or("rustc");
        let rustc = builder.tool("the Rust compiler", &[name], "`compiler` under [rust]")?;
        let rustc = builder.behind_shim(rustc, &["--print", "sysroot"], "/bin/rustc")?;
        let level = if target.signature.is_some() { "-Copt-level=2" } else { "-Copt-level=3" };
        let profile: &[&str] = match target.profile {
            Profile::Checked => {
                &["-Cdebug-assertions", "-Coverflow-checks", "-Cdebuginfo=line-tables-only"]
            }
            Profile::Plain | Profile::Measure => &["-Cstrip=symbols"],
        };
        let own = [
            "--crate-name=solution",
            "--cfg=ONLINE_JUDGE",
            "--cap-lints=deny",
            "-Awarnings",
            "-Ccodegen-units=1",
            level,
        ];
        let mut flags: Vec<OsString> = own.iter().chain(profile).map(Into::into).collect();
        flags.extend(crates::flags(builder, &rustc)?);
        flags.extend(settings.flags.iter().map(Into::into));

        let path = &target.source.path;
        let text = std::str::from_utf8(text).map_err(|_| {
            BuildFailure::Rejected(format!("{path} is not UTF-8 text; save it with that encoding"))
        })?;
        let build = Build { builder, target, text, rustc, flags };
        let key = (Key::of_files(&RUNTIME).with_all(glue::SOURCES).with(&build.rustc.identity))
            .with_all(build.flags.iter().map(|flag| flag.as_encoded_bytes()))
            .with(format!("{:?} {:?}", target.profile, target.signature))
            .with(path)
            .with(text);
        let entry = builder.cached(&key, |site| build.make(site))?;
        // A trace tells nothing without line tables, and a worker takes its own.
        let traces = target.profile == Profile::Checked && target.signature.is_none();
        let command = Command::new(entry.folder.join("program"))
            .env(format!("RUST_BACKTRACE={}", u8::from(traces)));
        Ok(Program { includes: entry.includes, ..command.into() })
    }
}

struct Build<'a> {
    builder: &'a Builder<'a>,
    target: Target<'a>,
    text: &'a str,
    rustc: Tool,
    flags: Vec<OsString>,
}

impl Build<'_> {
    fn make(&self, site: &BuildFolders) -> Built<Vec<PathBuf>> {
        let path = &self.target.source.path;
        let root = mirror::lay_out(self.builder.root(), path, self.text, &site.work)?;
        let compile = |text: &str, extra: &[OsString]| {
            write(&root.join(path), text)?;
            self.compile(
                self.rustc.command().arg(path).args(&self.flags).args(extra).in_folder(&root),
                site,
            )
        };
        let list = site.work.join("includes");
        let link =
            [joined("--emit=link,dep-info=", &list), "-o".into(), site.out.join("program").into()];
        match self.target.signature {
            None => compile(self.text, &link)?,
            Some(signature) => {
                let runtime = [joined("--extern=gavel=", &self.runtime()?)];
                let check = [
                    "--crate-type=lib".into(),
                    joined("--emit=metadata=", &site.work.join("checked")),
                ];
                let (link, check) =
                    ([&link[..], &runtime].concat(), [&check[..], &runtime].concat());
                let Some(outline) = outline::rust(self.text) else {
                    compile(self.text, &check)?;
                    return Err(BuildFailure::Rejected(format!(
                        "{path} has brackets or quotes that do not pair up"
                    )));
                };
                let mut glue = glue::Glue::new(self.target, signature, self.text, &outline);
                let mut built = glue.program().map(|program| compile(&program, &link));
                if let Ok(Err(BuildFailure::Rejected(message))) = &built
                    && message.contains("is ambiguous")
                {
                    glue.complaint.clone_from(message);
                    built = glue.program().map(|program| compile(&program, &link));
                }
                let reason = match built {
                    Ok(Ok(())) => None,
                    Ok(Err(BuildFailure::Rejected(message)))
                        if self.reaches_into_glue(&message) =>
                    {
                        Some(glue.declared())
                    }
                    Ok(Err(unbuilt)) => return Err(unbuilt),
                    Err(reason) => Some(reason),
                };
                if let Some(reason) = reason {
                    match compile(&glue.alone(), &check) {
                        // An unfinished last item runs on into the glue.
                        Err(BuildFailure::Rejected(message))
                            if self.reaches_into_glue(&message) =>
                        {
                            compile(self.text, &check).and(Err(BuildFailure::Rejected(message)))
                        }
                        alone => alone,
                    }?;
                    return Err(BuildFailure::Rejected(entry::mismatch(path, signature, &reason)));
                }
            }
        }
        Ok(prerequisites(&list)?.into_iter().filter(|file| file != path).collect())
    }

    /// Tries the current edition, and then the one that older solutions need.
    fn compile(&self, command: Command, site: &BuildFolders) -> Built<()> {
        let attempt = |edition: &[&str]| {
            let command = command.clone().args(edition);
            match self.builder.compile(command.clone().args(STATIC), site) {
                // Not every system has a static C library.
                Err(BuildFailure::Rejected(message)) if message.contains("error: linking with") => {
                    self.builder.compile(command, site)
                }
                result => result,
            }
            .map(drop)
        };
        if self.flags.iter().any(|flag| flag.as_encoded_bytes().starts_with(b"--edition")) {
            return attempt(&[]);
        }
        match attempt(&["--edition=2024"]) {
            Err(BuildFailure::Rejected(message)) if message.starts_with("error") => {
                match attempt(&["--edition=2021"]) {
                    Err(BuildFailure::Rejected(older)) => {
                        let errors = |message: &str| {
                            message.lines().filter(|line| line.starts_with("error")).count()
                        };
                        Err(BuildFailure::Rejected(if errors(&older) < errors(&message) {
                            older
                        } else {
                            message
                        }))
                    }
                    result => result,
                }
            }
            result => result,
        }
    }

    /// Whether a message quotes a line that the user did not write.
    fn reaches_into_glue(&self, message: &str) -> bool {
        let last = self.text.lines().count();
        let quoted = message
            .lines()
            .filter_map(|line| line.split_once(" |")?.0.trim().parse::<usize>().ok());
        quoted.max().is_some_and(|line| line > last)
    }

    fn runtime(&self) -> Result<PathBuf> {
        let key = Key::of_files(&RUNTIME).with(&self.rustc.identity);
        let folder = self.builder.shared(
            "gavel's runtime, which needs Rust 1.91 or later,",
            &key,
            |site| {
                RUNTIME.iter().try_for_each(|(name, text)| write(&site.work.join(name), text))?;
                let flags = [
                    "lib.rs",
                    "--crate-name=gavel",
                    "--crate-type=rlib",
                    "--edition=2024",
                    "-O",
                    "--cap-lints=allow",
                ];
                let command = self
                    .rustc
                    .command()
                    .args(flags)
                    .arg("--out-dir")
                    .arg(&site.out)
                    .in_folder(&site.work);
                // The user's limit is for the user's code.
                self.builder
                    .compile_within(command, site, std::time::Duration::from_secs(600))
                    .map(|_| Vec::new())
            },
        )?;
        Ok(folder.join("libgavel.rlib"))
    }
}

fn joined(start: &str, path: &std::path::Path) -> OsString {
    [start.as_ref(), path.as_os_str()].into_iter().collect()
}
