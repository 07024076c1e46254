//! Everything that is particular to a programming language, behind the [`Language`] trait.
//!
//! Each language has a folder here and a line in [`BUILT_IN`]. No other module names one.

mod added;
mod c;
mod call_graph;
mod cpp;
pub mod crash;
mod debugging;
mod editing;
mod entry;
pub mod foreign;
mod fork_server;
mod go;
mod interface;
mod java;
mod linking;
mod masking;
pub mod package_codes;
mod program;
mod python;
mod rust;
mod source;

pub use call_graph::remove_helpers;
pub use debugging::{DebugRequest, Launch};
pub use editing::{EditorFiles, Project, ProjectFile};
pub use interface::{
    Blocks, CrashSigns, FailedRun, Language, StubRequest, StubSyntax, TypeDetail, WorkerTraits,
};
pub use program::{Bundle, Profile, Program, Target};
pub use source::{build, read};

use crate::base::{Error, Result, text};
use crate::model::Kind;
use crate::workspace::Settings;
use crate::workspace::settings::{FileLanguage, KnownLanguage};

/// The registry. The first is the default for a new variant.
pub static BUILT_IN: &[&dyn Language] =
    &[&rust::Rust, &python::Python, &cpp::Cpp, &c::C, &java::Java, &go::Go];

/// The built-in languages, as a workspace must be told of them.
pub fn known() -> Vec<KnownLanguage> {
    let describe = |&language: &&'static dyn Language| KnownLanguage {
        key: language.key(),
        extensions: language.extensions(),
        solves_calls_as: language.worker().map(|_| language.name()),
        toolchain_keys: language.toolchain_keys(),
        declared: Box::new(move |source, signature| language.declared(source, signature)),
    };
    BUILT_IN.iter().map(describe).collect()
}

/// The language of a file, by its extension.
pub fn of<'a>(settings: &'a Settings, file: &str) -> Option<&'a dyn Language> {
    Some(match settings.language_of(file)? {
        FileLanguage::Known(at) => BUILT_IN[at],
        FileLanguage::Added(added) => added,
    })
}

/// The language whose table in `gavel.toml` has this name. An added one wins.
pub fn by_key<'a>(settings: &'a Settings, key: &str) -> Option<&'a dyn Language> {
    let added = settings.added_languages().iter().map(|added| added as &dyn Language);
    added.chain(BUILT_IN.iter().copied()).find(|language| language.key() == key)
}

/// Whether a solution of such a problem can be written in this language.
pub fn suits(language: &dyn Language, kind: &Kind) -> bool {
    let Kind::Call(signature) = kind else { return true };
    language.worker().is_some() && language.can_solve(signature)
}

/// Advice for one who has chosen a language that does not suit a function or a class.
pub fn choose_another(kind: &Kind) -> String {
    let suitable = BUILT_IN.iter().filter(|language| suits(**language, kind));
    let names: Vec<&str> = suitable.map(|language| language.name()).collect();
    format!(
        "solve {} in {}",
        if kind.harness().is_some() { "this problem" } else { "a function problem" },
        text::or_list(&names)
    )
}

pub fn require<'a>(settings: &'a Settings, path: &str) -> Result<&'a dyn Language> {
    of(settings, path)
        .ok_or_else(|| Error::new(format!("{path} is in no language that gavel knows")))
}
