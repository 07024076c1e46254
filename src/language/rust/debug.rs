//! Where a debugger stops in a Rust variant. A method's name there depends on where its type is defined,
//! so it goes by the line.

use super::glue::CONVENTIONS;
use super::items::{self, Item};
use super::{KEY, outline, rustc};
use crate::base::Result;
use crate::language::debugging::{NativeDebugging, Stop};
use crate::language::{DebugRequest, Launch, entry};
use crate::model::Kind;

/// What starts an item inside a function, which has no code that the function runs.
const ITEM_KEYWORDS: [&str; 11] = [
    "const",
    "enum",
    "fn",
    "impl",
    "macro_rules",
    "mod",
    "static",
    "struct",
    "trait",
    "type",
    "use",
];

/// A function's name, and the name of the type or the trait that it is a member of.
type Entry = (String, Option<String>);

pub fn launch(request: &DebugRequest) -> Result<Launch> {
    let entries = entries(request)?;
    let lines = items::with_tokens(request.text, |tokens| {
        let top_level = items::items(tokens);
        entries.iter().filter_map(|entry| first_line(&top_level, entry)).collect::<Vec<_>>()
    })?;

    let rustc = rustc::find(request.builder, &request.target.toolchain(request.builder, KEY))?;
    let debugging = NativeDebugging {
        entries: lines.into_iter().map(Stop::Line).collect(),
        crash: Some("rust_panic"),
        shows_locals: request.target.kind.is_call(),
        wrapper: Some(rustc.path.with_file_name("rust-")),
    };
    debugging.launch(request, KEY)
}

fn entries(request: &DebugRequest) -> Result<Vec<Entry>> {
    let Kind::Call(signature) = request.target.kind else {
        return Ok(vec![("main".to_owned(), None)]);
    };
    let file = outline::read(request.text)?.unwrap_or_default();
    if !file.solvers.is_empty() {
        return Ok(vec![("solve".to_owned(), Some("Solver".to_owned()))]);
    }

    let functions =
        entry::find(&file.outline, signature, CONVENTIONS).into_iter().flat_map(|it| it.functions);
    Ok(functions.map(|function| (function.name, function.owner)).collect())
}

/// That of the entry's first statement, by which the patterns of its parameters have been taken apart.
fn first_line(items: &[Item], entry: &Entry) -> Option<usize> {
    let (name, owner) = entry;
    items.iter().find_map(|item| match owner {
        None if item.is("fn") && item.name() == *name => {
            let is_code = |member: &Item| {
                !member.tokens.is_empty() && !ITEM_KEYWORDS.iter().any(|it| member.is(it))
            };
            let first = item.members().into_iter().find(is_code);
            Some(first.as_ref().unwrap_or(item).tokens[0].span().start().line)
        }
        Some(owner)
            if item.is("impl") && item.tokens.iter().any(|token| items::is(token, owner)) =>
        {
            first_line(&item.members(), &(name.clone(), None))
        }
        Some(_) if item.is("mod") => first_line(&item.members(), entry),
        _ => None,
    })
}
