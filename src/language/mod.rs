//! Turns source files into programs that can be started, by way of the cache.

mod added;
mod cache;
mod cpp;
mod entry;
mod prune;
mod python;
mod rust;
mod stamp;
pub mod stub;
mod tools;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

pub use cache::Cache;
use cache::Key;

use crate::base::parallel::lock;
use crate::base::units::{self, MIB};
use crate::base::{Context, Error, Result, files, text};
use crate::problem::{Language, Signature, Source, Workspace};
use crate::process::{Command, Ending, Finished, Limit, Limits, Supervisor};

const LARGEST_SOURCE: u64 = 16 * MIB;

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub enum Profile {
    /// As the site builds it.
    #[default]
    Plain,
    /// With overflow checks, assertions and sanitizers.
    Checked,
    /// Plain, and able to time and weigh its calls.
    Measure,
}

/// What to build.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub source: &'a Source,
    /// `None` for a program with a `main` of its own.
    pub signature: Option<&'a Signature>,
    pub profile: Profile,
    /// The memory limit that it will run under.
    pub memory: u64,
}

#[derive(Debug, Clone, Default)]
pub struct Program {
    /// Starts the program; for a function, its worker.
    pub command: Command,
    /// Starts a worker that runs the program in forks, where that saves an interpreter's start.
    pub server: Option<Command>,
    /// Whether its checks make it much slower and larger than it would be on the site.
    pub sanitized: bool,
    /// The user's other files that went into it.
    pub includes: Vec<PathBuf>,
}

impl From<Command> for Program {
    fn from(command: Command) -> Self {
        Self { command, ..Self::default() }
    }
}

/// Why there is no program.
#[derive(Debug, Clone)]
pub enum Unbuilt {
    /// The source is at fault, as this message says.
    Rejected(String),
    Failed(Error),
}

impl From<Error> for Unbuilt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl Unbuilt {
    /// The error, where the source was not a solution's and so gets no verdict.
    pub fn blame(self, subject: &str) -> Error {
        match self {
            Self::Rejected(message) => Error::new(format!("{subject} does not build:\n{message}")),
            Self::Failed(error) => error,
        }
    }
}

pub type Built<T = Program> = Result<T, Unbuilt>;

/// One language's way to build and start a program.
trait Recipe {
    fn build(&self, builder: &Builder, target: Target, text: &[u8]) -> Built;
}

pub struct Builder<'a> {
    workspace: &'a Workspace,
    cache: &'a Cache,
    supervisor: &'a Supervisor,
    /// What many builds share, by its key.
    shared: Mutex<HashMap<String, Arc<OnceLock<Built<PathBuf>>>>>,
}

impl<'a> Builder<'a> {
    pub fn new(workspace: &'a Workspace, cache: &'a Cache, supervisor: &'a Supervisor) -> Self {
        Self { workspace, cache, supervisor, shared: Mutex::default() }
    }

    pub fn build(&self, target: Target) -> Built {
        let Source { path, language } = target.source;
        // Read once, so that the key and the build see the same text whenever the file is saved.
        let (text, _) = files::read_decoded(&self.root().join(path), path, LARGEST_SOURCE)?;
        let recipe: &dyn Recipe = match language {
            Language::Rust => &rust::Rust,
            Language::Cpp => &cpp::Cpp,
            Language::Python => &python::Python,
            _ if target.signature.is_some() => {
                let error =
                    Error::new(format!("{path} is in a language for stdin/stdout problems only"));
                return Err(error.help("solve a function problem in Rust, Python or C++").into());
            }
            Language::C => &cpp::C,
            Language::Added(at) => &self.workspace.settings.languages[*at],
        };
        match recipe.build(self, target, &text) {
            Err(Unbuilt::Rejected(message)) if self.flags_explain(&message, recipe, target) => {
                let error = Error::new(format!("the compiler rejects its flags:\n{message}"));
                Err(error.help("mend `flags` in gavel.toml").into())
            }
            built => built,
        }
    }

    /// Whether the user's flags get a program that does nothing rejected in the same words.
    fn flags_explain(&self, message: &str, recipe: &dyn Recipe, target: Target) -> bool {
        let settings = &self.workspace.settings;
        let (toolchain, empty) = match target.source.language {
            Language::Rust => (&settings.rust, "fn main() {}"),
            Language::Cpp => (&settings.cpp, "int main() {}"),
            Language::C => (&settings.c, "int main(void) {}"),
            Language::Python | Language::Added(_) => return false,
        };
        !toolchain.flags.is_empty()
            && !message.contains(&target.source.path)
            && matches!(
                recipe.build(self, Target { signature: None, ..target }, empty.as_bytes()),
                Err(Unbuilt::Rejected(same)) if same.lines().next() == message.lines().next()
            )
    }

    fn root(&self) -> &Path {
        &self.workspace.root
    }

    fn cached(
        &self,
        key: &Key,
        make: impl FnOnce(&cache::Site) -> Built<Vec<PathBuf>>,
    ) -> Built<cache::Entry> {
        self.cache.entry(key, self.root(), &self.supervisor.cancel, make)
    }

    /// The folder of something that is gavel's own and that many builds use.
    fn shared(
        &self,
        what: &str,
        key: &Key,
        make: impl FnOnce(&cache::Site) -> Built<Vec<PathBuf>>,
    ) -> Result<PathBuf> {
        let slot = lock(&self.shared).entry(key.name()).or_default().clone();
        let folder = slot.get_or_init(|| self.cached(key, make).map(|entry| entry.folder));
        folder.clone().map_err(|unbuilt| unbuilt.blame(what))
    }

    /// A folder that holds these embedded files.
    fn unpacked(&self, sources: &[(&str, &str)]) -> Result<PathBuf> {
        self.shared("a driver", &Key::of_files(sources), |site| {
            sources.iter().try_for_each(|(name, text)| write(&site.out.join(name), text))?;
            Ok(Vec::new())
        })
    }

    fn compile(&self, command: Command, site: &cache::Site) -> Built<Finished> {
        self.compile_within(command, site, self.workspace.settings.build_time)
    }

    /// Runs a compiler. Only what the source can have caused is a rejection.
    fn compile_within(
        &self,
        command: Command,
        site: &cache::Site,
        time: std::time::Duration,
    ) -> Built<Finished> {
        const NOT_THE_SOURCE: [&str; 6] = [
            "No space left on device",
            "Disk quota exceeded",
            "File size limit exceeded",
            "Killed signal terminated",
            "error: linker `",
            "cannot execute '",
        ];
        let mut temporary = std::ffi::OsString::from("TMPDIR=");
        temporary.push(&site.work);
        let (command, limits) = (command.env(temporary), Limits::for_tool(time));
        let finished = self.supervisor.run(&command, None, &limits)?;
        if finished.ending.is_success() {
            return Ok(finished);
        }
        let said = finished.output.slice(0, 8 << 10).context("read a compiler's output")?;
        let message = (text::from_bytes(&said) + &finished.prints).trim_end().to_owned();
        let (tool, ending) = (command.argv[0].display(), finished.ending.describe(&limits));
        match finished.ending {
            Ending::Passed(Limit::Time | Limit::Wall) => Err(Unbuilt::Rejected(format!(
                "the build exceeded its time limit of {}; `build_time` under [limits] in gavel.toml sets it",
                units::time(time)
            ))),
            Ending::Passed(_) => Err(Unbuilt::Rejected(format!("the compiler {ending}"))),
            Ending::Exited(_) if !NOT_THE_SOURCE.iter().any(|sign| message.contains(sign)) => {
                // A full disk makes linkers fail in ways that do not name it.
                write(&site.work.join("room"), vec![0; 2 << 20])?;
                Err(Unbuilt::Rejected(if message.is_empty() {
                    format!("{tool} {ending}")
                } else {
                    message
                }))
            }
            _ => Err(Error::new(format!("{tool} {ending}\n{message}").trim_end()).into()),
        }
    }
}

fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let written =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, content));
    written.on("write", path)
}

/// What the first rule of a Makefile depends on, as compilers write it.
fn prerequisites(makefile: &Path) -> Result<Vec<PathBuf>> {
    let text = fs::read(makefile).on("read", makefile)?;
    let text = String::from_utf8_lossy(&text).replace("\\\n", " ").replace("\\ ", "\0");
    let rule = text.lines().next().and_then(|rule| rule.split_once(": ")).unwrap_or_default().1;
    let unescape =
        |word: &str| word.replace('\0', " ").replace("\\#", "#").replace("$$", "$").into();
    Ok(rule.split(' ').filter(|word| !word.is_empty()).map(unescape).collect())
}
