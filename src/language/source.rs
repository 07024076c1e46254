//! Builds a source file in whichever language it is in.

use super::{Language, Program, Target};
use crate::base::text::same_name;
use crate::base::units::MIB;
use crate::base::{Error, Result, files};
use crate::build::{BuildFailure, Builder, Built, is_linkers_own_failure};
use crate::model::Kind;
use crate::model::harness::hidden::HiddenFunction;
use crate::model::outline::Declaration;
use crate::process::Grant;

const LARGEST_SOURCE: u64 = 16 * MIB;

pub fn build(language: &dyn Language, builder: &Builder, target: Target) -> Built<Program> {
    // Read once, so that the key and the build see the same text whenever the file is saved.
    let text = read(builder, target)?;
    if !super::suits(language, target.kind) {
        return Err(cannot_be_called(language, target).into());
    }

    let builder = &builder.granting(grants(language, builder, target)?);
    match language.build(builder, target, &text) {
        Err(BuildFailure::Rejected(message)) => {
            blame_toolchain(&message, language, builder, target)?;
            Err(BuildFailure::Rejected(message))
        }
        Ok(mut program) => {
            program.warnings.extend(replaced_hidden_function(language, target, &text));
            program.command = builder.equip(program.command);
            program.server = program.server.map(|command| builder.equip(command));
            program.without_jit = program.without_jit.map(|command| builder.equip(command));
            Ok(program)
        }
        failed => failed,
    }
}

/// What of the user's files it may read in a sandbox, as it is built and as it runs.
fn grants(language: &dyn Language, builder: &Builder, target: Target) -> Result<Vec<Grant>> {
    let own = match target.is_helper {
        true => builder.files_of_helper(target.path),
        false => builder.files_of_solution(target.path)?,
    };
    let named = builder.files_named_in(&target.toolchain(builder, language.key()).flags);
    Ok([own, named].concat())
}

/// A warning of a stand-in that was written for a trial by hand, and would give wrong answers here.
fn replaced_hidden_function(
    language: &dyn Language,
    target: Target,
    text: &[u8],
) -> Option<String> {
    let Kind::Call(signature) = target.kind else { return None };
    let hidden = Some(signature.plan().hidden).filter(|hidden| !hidden.is_empty())?;
    let outline = (language.syntax()?.outline)(&String::from_utf8_lossy(text))?;

    let replaces = |own: &Declaration, hidden: &HiddenFunction| {
        same_name(&own.name, &hidden.method.name)
            && (hidden.owner.is_none() || own.owner == hidden.owner)
    };
    let mut defined = outline.functions.iter().filter(|own| !own.body.trim().is_empty());
    let own = defined.find(|own| hidden.iter().any(|hidden| replaces(own, hidden)))?;
    Some(format!(
        "{} defines `{}`, in the place of the problem's hidden function; remove that",
        target.path, own.name
    ))
}

pub fn read(builder: &Builder, target: Target) -> Result<Vec<u8>> {
    files::read_source(&builder.root().join(target.path), target.path, LARGEST_SOURCE)
}

fn cannot_be_called(language: &dyn Language, target: Target) -> Error {
    let reason = match language.worker() {
        Some(_) => format!("{}, which has no type for this problem's nodes", language.name()),
        None => "a language for stdin/stdout problems only".to_owned(),
    };
    Error::new(format!("{} is in {reason}", target.path)).help(super::choose_another(target.kind))
}

/// An error if it is not the source that the compiler's `message` shows to be at fault.
fn blame_toolchain(
    message: &str,
    language: &dyn Language,
    builder: &Builder,
    target: Target,
) -> Result<()> {
    let has_flags = !target.toolchain(builder, language.key()).flags.is_empty();
    let advice = match has_flags {
        true => "mend `flags` in gavel.toml, or the compiler's installation",
        false => "mend the compiler's installation, or choose another in gavel.toml",
    };
    if is_linkers_own_failure(message) {
        return Err(Error::new(format!("the linker failed:\n{message}")).help(advice));
    }

    let Some(empty) = language.empty_program() else { return Ok(()) };
    let empty_target = Target { kind: &Kind::Stdio, ..target };
    let again = match language.build(builder, empty_target, empty.as_bytes()) {
        Err(BuildFailure::Rejected(again)) => again,
        Err(BuildFailure::Failed(error)) if error.is_cancelled() => return Err(error),
        // Any other failure is that of a tool which the solution's own build did not need.
        Ok(_) | Err(BuildFailure::Failed(_)) => return Ok(()),
    };

    // Flags can name code that needs something of a solution, which an empty program lacks.
    if has_flags && again.lines().next() != message.lines().next() {
        return Ok(());
    }
    let what = if has_flags { "its flags" } else { "even an empty program" };
    Err(Error::new(format!("the compiler rejects {what}:\n{again}")).help(advice))
}
