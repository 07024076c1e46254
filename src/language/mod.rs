//! Everything that is particular to a programming language, behind the [`Language`] trait.
//!
//! Each language has a folder here and a line in [`BUILT_IN`]. No other module names one.

mod added;
mod c;
mod call_graph;
mod cpp;
pub mod crash;
mod entry;
pub mod foreign;
mod fork_server;
mod interface;
pub mod package_codes;
mod program;
mod python;
mod rust;
mod source;

pub use interface::{
    Blocks, CrashSigns, FailedRun, Language, StubRequest, StubSyntax, TypeDetail, WorkerTraits,
};
pub use program::{Profile, Program, Target};
pub use source::build;

use crate::workspace::Settings;
use crate::workspace::settings::{FileLanguage, KnownLanguage};

/// The registry. The first is the default for a new variant.
pub static BUILT_IN: &[&dyn Language] = &[&rust::Rust, &python::Python, &cpp::Cpp, &c::C];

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
