//! C++. A function's variant is compiled with glue appended, against a precompiled header, and
//! linked to a driver that is built once.
//!
//! `choice` finds the `compiler`, whose `flags` are sorted by the step that they are for, and whose
//! folders a `probe` learns. `build` runs it, with `link` for a whole program's last step, and `inputs`
//! says what the result depends on.

mod build;
mod bundle;
mod call;
pub mod checked;
mod choice;
mod compiler;
mod debug;
mod directives;
mod driver;
mod editor;
mod flags;
mod glue;
mod harnessed;
mod inputs;
mod link;
mod messages;
mod outline;
mod pieces;
mod probe;
mod stub;
mod supplied;
mod types;

pub use build::build;
pub use bundle::bundle;
pub use compiler::Dialect;
pub use debug::launch;

use super::{
    Blocks, Bundle, CrashSigns, DebugRequest, EditorFiles, FailedRun, Language, Launch, Program,
    Project, StubRequest, StubSyntax, Target, TypeDetail, WorkerTraits,
};
use crate::base::Result;
use crate::build::{Builder, Built};
use crate::model::Signature;
use crate::model::declared::Declared;

const DIALECT: Dialect = Dialect {
    name: "c++",
    table: "cpp",
    variable: "CXX",
    compilers: ["g++", "clang++", "c++"],
    standards: &["gnu++26", "gnu++23", "gnu++2b", "gnu++20", "gnu++2a", "gnu++17"],
    editors_standard: "gnu++2b",
    has_precompiled_header: true,
};

pub struct Cpp;

impl Language for Cpp {
    fn name(&self) -> &str {
        "C++"
    }

    fn key(&self) -> &str {
        DIALECT.table
    }

    fn extensions(&self) -> Vec<&str> {
        vec!["cpp", "cc", "cxx", "c++"]
    }

    fn build(&self, builder: &Builder, target: Target, text: &[u8]) -> Built<Program> {
        build(builder, &DIALECT, target, text)
    }

    fn worker(&self) -> Option<WorkerTraits> {
        Some(WorkerTraits { starts_slowly: false, has_jit: false })
    }

    fn empty_program(&self) -> Option<&str> {
        Some("#include <cstdio>\nint main() {}")
    }

    fn stub(&self, request: &StubRequest) -> Option<String> {
        Some(stub::stub(request.kind))
    }

    fn launch(&self, request: &DebugRequest) -> Result<Launch> {
        launch(request, &DIALECT)
    }

    fn editor_files(&self, project: &Project, files: &mut EditorFiles) {
        editor::add(project, &[&DIALECT, &super::c::DIALECT], files);
    }

    fn bundle(&self, builder: &Builder, target: Target, text: &str) -> Built<Bundle> {
        Ok(bundle(builder, &DIALECT, target, text)?)
    }

    fn syntax(&self) -> Option<StubSyntax> {
        Some(StubSyntax {
            starts_definition: |line| line.starts_with("class ") && !line.ends_with(':'),
            blocks: Blocks::Braces,
            // Java and its kin start a class in the same way.
            outline: |code| code.contains("public:").then(|| outline::outline(code)),
            parse_type: types::parse,
            unit_type: "void",
            constructor: glue::CONVENTIONS.constructor,
            type_detail: TypeDetail::Types,
        })
    }

    fn declared(&self, source: &str, signature: &Signature) -> Option<Declared> {
        outline::declared(source, signature)
    }

    fn crash_signs(&self) -> CrashSigns {
        CrashSigns { out_of_memory: |line| line.ends_with(" std::bad_alloc"), ..CrashSigns::NONE }
    }

    fn checked_build_may_explain(&self, failure: &FailedRun) -> bool {
        checked::may_explain(failure)
    }

    fn says_overflow(&self, said: &str) -> bool {
        said.contains(checked::OVERFLOW)
    }

    fn explain_checked_crash(&self, failure: &FailedRun, said: &str) -> Option<String> {
        checked::explain(failure, said)
    }
}
