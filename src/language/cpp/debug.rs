//! Where a debugger stops in C and C++.

use super::compiler::Dialect;
use super::glue::CONVENTIONS;
use super::outline;
use crate::base::Result;
use crate::language::debugging::{NativeDebugging, Stop};
use crate::language::{DebugRequest, Launch, entry};
use crate::model::Kind;
use crate::model::outline::{Declaration, Outline};

/// Without its spaces.
const PRAGMA: &[u8] = b"#pragmaGCCoptimize";

pub fn launch(request: &DebugRequest, dialect: &Dialect) -> Result<Launch> {
    let names = match request.target.kind {
        Kind::Call(signature) => {
            let outline = outline::outline(request.text);
            let functions = entry::find(&outline, signature, CONVENTIONS)
                .into_iter()
                .flat_map(|it| it.functions);
            let named = functions.filter(|function| !function.name.is_empty());
            named.map(|function| qualified(&outline, &function)).collect()
        }
        Kind::Stdio | Kind::Interactive => vec!["main".to_owned()],
    };

    let entries = names.into_iter().map(Stop::Function).collect();
    NativeDebugging { entries, ..NativeDebugging::default() }.launch(request, dialect.table)
}

/// A debugger knows an inherited method by its base, which is the first class to have it.
fn qualified(outline: &Outline, function: &Declaration) -> String {
    let is_it = |other: &&Declaration| other.name == function.name && other.body == function.body;
    match &outline.functions.iter().find(is_it).unwrap_or(function).owner {
        Some(owner) => format!("{owner}::{}", function.name),
        None => function.name.clone(),
    }
}

/// `#pragma GCC optimize` would overrule `-O0`. Every line keeps its number.
pub fn without_optimising_pragmas(source: &[u8]) -> Vec<u8> {
    let is_pragma = |line: &[u8]| {
        let marks = line.iter().filter(|byte| !byte.is_ascii_whitespace());
        marks.take(PRAGMA.len()).eq(PRAGMA)
    };
    let lines = source.split_inclusive(|&byte| byte == b'\n');
    lines
        .flat_map(|line| [if is_pragma(line) { &b"//"[..] } else { b"" }, line])
        .flatten()
        .copied()
        .collect()
}
