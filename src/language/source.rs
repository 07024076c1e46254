//! Builds a source file in whichever language it is in.

use super::{BUILT_IN, Language, Program, Target};
use crate::base::units::MIB;
use crate::base::{Error, files, text};
use crate::build::{BuildFailure, Builder, Built};
use crate::model::Kind;

const LARGEST_SOURCE: u64 = 16 * MIB;

pub fn build(language: &dyn Language, builder: &Builder, target: Target) -> Built<Program> {
    // Read once, so that the key and the build see the same text whenever the file is saved.
    let text = files::read_source(&builder.root().join(target.path), target.path, LARGEST_SOURCE)?;
    if target.kind.is_call() && language.worker().is_none() {
        return Err(cannot_be_called(target.path).into());
    }

    match language.build(builder, target, &text) {
        Err(BuildFailure::Rejected(message))
            if flags_explain(&message, language, builder, target) =>
        {
            let error = Error::new(format!("the compiler rejects its flags:\n{message}"));
            Err(error.help("mend `flags` in gavel.toml").into())
        }
        built => built,
    }
}

fn cannot_be_called(path: &str) -> Error {
    let with_workers = BUILT_IN.iter().filter(|language| language.worker().is_some());
    let names: Vec<&str> = with_workers.map(|language| language.name()).collect();
    Error::new(format!("{path} is in a language for stdin/stdout problems only"))
        .help(format!("solve a function problem in {}", text::or_list(&names)))
}

/// Whether the user's flags get a program that does nothing rejected in the same words.
fn flags_explain(
    message: &str,
    language: &dyn Language,
    builder: &Builder,
    target: Target,
) -> bool {
    let Some(empty) = language.empty_program() else { return false };
    let has_flags = !builder.workspace.settings.toolchain(language.key()).flags.is_empty();
    if !has_flags || message.contains(target.path) {
        return false;
    }

    match language.build(builder, Target { kind: &Kind::Stdio, ..target }, empty.as_bytes()) {
        Err(BuildFailure::Rejected(again)) => again.lines().next() == message.lines().next(),
        _ => false,
    }
}
