//! What gavel asks of a language.

use super::{Bundle, DebugRequest, EditorFiles, Launch, Program, Project, Target};
use crate::base::{Error, Result};
use crate::build::{Builder, Built};
use crate::model::declared::Declared;
use crate::model::outline::Outline;
use crate::model::{Kind, Signature, Type, Verdict};
use crate::workspace::settings::ToolchainKeys;

/// The first four methods are enough for stdin/stdout problems. Each of the others adds something.
pub trait Language: Sync {
    /// As people write it, like `C++`.
    fn name(&self) -> &str;

    /// Its table in `gavel.toml`, and its value for `--lang`.
    fn key(&self) -> &str;

    /// Without the dot. A new variant gets the first.
    fn extensions(&self) -> Vec<&str>;

    /// Builds `text`, the contents of the target's file, and says how to start the result.
    fn build(&self, builder: &Builder, target: Target, text: &[u8]) -> Built<Program>;

    fn toolchain_keys(&self) -> ToolchainKeys {
        ToolchainKeys { program: "compiler", dependencies: None, debugger: Some("debugger") }
    }

    /// `None` if it has no worker, and so cannot solve function and class problems.
    fn worker(&self) -> Option<WorkerTraits> {
        None
    }

    /// Whether it has the types that a solution would need, given that it has a worker.
    fn can_solve(&self, _signature: &Signature) -> bool {
        true
    }

    /// A program that does nothing. If that is rejected too, the user's flags are at fault.
    fn empty_program(&self) -> Option<&str> {
        None
    }

    /// The first text of a new variant, which builds as it is and fails when it is run.
    fn stub(&self, _request: &StubRequest) -> Option<String> {
        None
    }

    /// Readies a program that was built for debugging.
    fn launch(&self, _request: &DebugRequest) -> Result<Launch> {
        Err(Error::new(format!("gavel knows no debugger for {}", self.name())))
    }

    /// Adds what its editors need in order to resolve every name in the project's files.
    fn editor_files(&self, _project: &Project, _files: &mut EditorFiles) {}

    /// The one file to submit, for a source that builds.
    fn bundle(&self, _builder: &Builder, _target: Target, text: &str) -> Built<Bundle> {
        Ok(Bundle { text: text.to_owned(), ..Bundle::default() })
    }

    /// How to read its code where a statement shows some.
    fn syntax(&self) -> Option<StubSyntax> {
        None
    }

    /// The types that a solution declares for what `signature` would call, to which a guess gives way.
    fn declared(&self, _source: &str, _signature: &Signature) -> Option<Declared> {
        None
    }

    /// The names of the file that a program of several files starts from.
    fn main_files(&self) -> &[&str] {
        &[]
    }

    /// Whether a file that starts with this line is in a version that gavel cannot run.
    fn is_unsupported_version(&self, _first_line: &str) -> bool {
        false
    }

    fn crash_signs(&self) -> CrashSigns {
        CrashSigns::NONE
    }

    /// Whether running a failed case again in a checked build could say where it goes wrong.
    fn checked_build_may_explain(&self, _failure: &FailedRun) -> bool {
        false
    }

    /// About how many times the usual time and memory a site gives it, where the site states no limits.
    fn allowance(&self) -> u32 {
        1
    }

    /// Whether its integers grow as they must, so that an answer cannot have wrapped round.
    fn has_unbounded_integers(&self) -> bool {
        false
    }

    /// Whether a checked build that `said` this as it crashed was stopped by an integer's overflow.
    fn says_overflow(&self, _said: &str) -> bool {
        false
    }

    /// A hint for `failure`, from what the checked build `said` as it crashed.
    fn explain_checked_crash(&self, _failure: &FailedRun, _said: &str) -> Option<String> {
        None
    }
}

/// How a language's worker behaves. `runtime/protocol.rs` has what it must speak.
#[derive(Debug, Clone, Copy)]
pub struct WorkerTraits {
    /// Whether it takes so long to start that `compare` should restart it only now and then.
    pub starts_slowly: bool,
    /// Whether calls get quicker as they are repeated, so that `compare` must warm it, and keep it.
    pub has_jit: bool,
}

pub struct StubRequest<'a> {
    pub kind: &'a Kind,
    /// The variant's name, less any extension.
    pub name: &'a str,
    /// Whether the site's form is wanted, in a language that has another too.
    pub site_form: bool,
}

#[derive(Clone, Copy)]
pub struct StubSyntax {
    /// Whether a line, less its indentation, has the keyword that starts a class or a function.
    pub starts_definition: fn(&str) -> bool,
    pub blocks: Blocks,
    /// Reads a definition, which may be unfinished. `None` if it is not in this language after all.
    pub outline: fn(&str) -> Option<Outline>,
    pub parse_type: fn(&str) -> Option<Type>,
    /// How it writes the result of a function that returns nothing.
    pub unit_type: &'static str,
    /// The name of the constructor of a class with the given name.
    pub constructor: fn(&str) -> &str,
    pub type_detail: TypeDetail,
}

/// What marks the end of a definition.
#[derive(Clone, Copy, PartialEq)]
pub enum Blocks {
    Braces,
    Indentation,
    /// Braces, but a type's methods are definitions of their own, which follow it.
    ConsecutiveBraces,
}

/// How much a language's declarations say about a signature. The one that says most comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum TypeDetail {
    /// Every type, and which arguments are changed.
    Complete,
    /// Every type.
    Types,
    /// The types that this phrase lists each stand for several of ours.
    Loose(&'static str),
}

/// How one runtime words its failures.
#[derive(Clone, Copy)]
pub struct CrashSigns {
    /// Whether a line says that an allocation was refused.
    pub out_of_memory: fn(&str) -> bool,
    /// What it prints for an uncaught exception, if its exit code may then be 0 or 1.
    pub uncaught_exception: Option<&'static str>,
    /// The start of a line that only introduces a stack trace.
    pub trace_heading: Option<&'static str>,
}

impl CrashSigns {
    pub const NONE: Self =
        Self { out_of_memory: |_| false, uncaught_exception: None, trace_heading: None };
}

/// A solution's failure on one input.
pub struct FailedRun<'a> {
    /// The solution's file, from the workspace's root.
    pub path: &'a str,
    pub verdict: Verdict,
    /// The verdict's message, and what the solution printed.
    pub said: &'a str,
}
