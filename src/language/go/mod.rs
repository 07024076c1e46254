//! Go. Its runtime cannot fork, but it starts in about a millisecond. So a function's worker is a small
//! program of gavel's that starts the variant anew for each request, unless the variant can keep nothing.
//!
//! `driver/` has that program, the package that a variant is linked to, and one for debugging.

mod build;
mod confined;
mod debug;
mod glue;
mod imports;
mod outline;
mod stub;
mod supplied;
mod toolchain;
mod types;

use super::{
    Blocks, Bundle, CrashSigns, DebugRequest, Language, Launch, Program, StubRequest, StubSyntax,
    Target, TypeDetail, WorkerTraits, entry,
};
use crate::base::Result;
use crate::build::{Builder, Built};
use crate::model::declared::{Declared, Typing};
use crate::model::{Kind, Signature};

const KEY: &str = "go";

/// What Go prints as it exits with 2.
pub const PANIC: &str = "\n\ngoroutine ";

pub struct Go;

impl Language for Go {
    fn name(&self) -> &str {
        "Go"
    }

    fn key(&self) -> &str {
        KEY
    }

    fn extensions(&self) -> Vec<&str> {
        vec!["go"]
    }

    fn build(&self, builder: &Builder, target: Target, text: &[u8]) -> Built<Program> {
        build::build(builder, target, &String::from_utf8_lossy(text))
    }

    fn worker(&self) -> Option<WorkerTraits> {
        Some(WorkerTraits { starts_slowly: false, has_jit: false })
    }

    fn empty_program(&self) -> Option<&str> {
        Some("package main\nfunc main() {}")
    }

    fn stub(&self, request: &StubRequest) -> Option<String> {
        Some(stub::stub(request.kind))
    }

    fn launch(&self, request: &DebugRequest) -> Result<Launch> {
        debug::launch(request)
    }

    fn bundle(&self, _builder: &Builder, target: Target, text: &str) -> Built<Bundle> {
        let Kind::Call(signature) = target.kind else {
            return Ok(Bundle { text: text.to_owned(), warnings: Vec::new() });
        };
        let file = outline::read(text);
        let warning = entry::site_warning(&file.outline, signature, glue::CONVENTIONS);
        Ok(Bundle { text: file.for_site(text), warnings: Vec::from_iter(warning) })
    }

    fn syntax(&self) -> Option<StubSyntax> {
        Some(StubSyntax {
            starts_definition: |line| {
                line.starts_with("func ") && !line.contains("->")
                    || line.starts_with("type ") && line.contains(" struct")
            },
            blocks: Blocks::ConsecutiveBraces,
            outline: |code| Some(outline::read(code).outline),
            parse_type: types::parse,
            unit_type: "",
            constructor: glue::CONVENTIONS.constructor,
            type_detail: TypeDetail::Types,
        })
    }

    fn declared(&self, source: &str, signature: &Signature) -> Option<Declared> {
        let outline = outline::read(source).outline;
        let methods =
            entry::declared_methods(&outline, signature, glue::CONVENTIONS, types::parse)?;
        Some(Declared { typing: Typing::Widening, methods })
    }

    fn crash_signs(&self) -> CrashSigns {
        CrashSigns {
            out_of_memory: |line| {
                line.starts_with("fatal error: ")
                    && (line.ends_with("out of memory") || line.ends_with("stack overflow"))
            },
            uncaught_exception: None,
            trace_heading: Some("goroutine "),
        }
    }
}
