//! Turns source files into programs that can be started, by way of the cache.

mod added;
mod cpp;
mod entry;
mod python;
mod rust;
pub mod stub;

use std::path::PathBuf;

use crate::base::units::MIB;
use crate::base::{Error, files};
use crate::build::{BuildFailure, Builder, Built};
use crate::model::Signature;
use crate::process::Command;
use crate::workspace::{Language, Source};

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

/// One language's way to build and start a program.
trait Recipe {
    fn build(&self, builder: &Builder, target: Target, text: &[u8]) -> Built<Program>;
}

impl Builder<'_> {
    pub fn build(&self, target: Target) -> Built<Program> {
        let Source { path, language } = target.source;
        // Read once, so that the key and the build see the same text whenever the file is saved.
        let text = files::read_source(&self.root().join(path), path, LARGEST_SOURCE)?;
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
            Err(BuildFailure::Rejected(message))
                if self.flags_explain(&message, recipe, target) =>
            {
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
                Err(BuildFailure::Rejected(same)) if same.lines().next() == message.lines().next()
            )
    }
}
