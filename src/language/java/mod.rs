//! Java. A function's worker is one JVM, which loads the variant's classes anew for each case. A whole
//! program gets a JVM of its own each time, and is not charged for starting it.
//!
//! `driver/` has the worker, a launcher for programs, and the classes that the site supplies.

mod build;
mod debug;
mod glue;
mod jdk;
mod outline;
mod stub;
mod supplied;
mod types;

use super::{
    Blocks, Bundle, CrashSigns, DebugRequest, Language, Launch, Program, StubRequest, StubSyntax,
    Target, TypeDetail, WorkerTraits, entry,
};
use crate::base::Result;
use crate::build::{Builder, Built};
use crate::model::declared::{Declared, Typing};
use crate::model::{Kind, Signature};

const KEY: &str = "java";

pub struct Java;

impl Language for Java {
    fn name(&self) -> &str {
        "Java"
    }

    fn key(&self) -> &str {
        KEY
    }

    fn extensions(&self) -> Vec<&str> {
        vec!["java"]
    }

    fn build(&self, builder: &Builder, target: Target, text: &[u8]) -> Built<Program> {
        build::build(builder, target, &String::from_utf8_lossy(text))
    }

    fn worker(&self) -> Option<WorkerTraits> {
        Some(WorkerTraits { starts_slowly: true, has_jit: true })
    }

    fn empty_program(&self) -> Option<&str> {
        Some("class Main { public static void main(String[] arguments) {} }")
    }

    fn stub(&self, request: &StubRequest) -> Option<String> {
        Some(stub::stub(request.kind))
    }

    fn launch(&self, request: &DebugRequest) -> Result<Launch> {
        debug::launch(request)
    }

    fn bundle(&self, _builder: &Builder, target: Target, text: &str) -> Built<Bundle> {
        let file = outline::read(text);
        let warning = match target.kind {
            Kind::Call(signature) => entry::site_warning(&file.outline, signature, glue::CONVENTIONS),
            Kind::Stdio | Kind::Interactive => file.main_class().filter(|&name| name != "Main").map(|name| {
                format!("many sites start a program from a class `Main`, and the bundle has `{name}`")
            }),
        };
        Ok(Bundle {
            text: file.without_package(text).trim_start().to_owned(),
            warnings: Vec::from_iter(warning),
        })
    }

    fn syntax(&self) -> Option<StubSyntax> {
        Some(StubSyntax {
            starts_definition: |line| {
                line.trim_start_matches("public ").starts_with("class ") && !line.ends_with(':')
            },
            blocks: Blocks::Braces,
            outline: outline::of_stub,
            parse_type: types::parse,
            unit_type: "void",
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

    fn allowance(&self) -> u32 {
        2
    }

    fn crash_signs(&self) -> CrashSigns {
        CrashSigns {
            // The second is what the driver's `Crashes` says.
            out_of_memory: |line| {
                line.contains("java.lang.OutOfMemoryError")
                    || line.contains("the stack has reached the memory limit")
            },
            uncaught_exception: Some("Exception in thread \""),
            trace_heading: None,
        }
    }
}
