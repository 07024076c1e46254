//! Rust: a copy of the source, with glue appended for a function problem, built by rustc.

mod build;
mod bundle;
mod call;
mod checked;
mod crates;
mod debug;
mod editor;
mod glue;
mod harnessed;
mod inputs;
mod items;
mod messages;
mod mirror;
mod outline;
mod rustc;
mod site_form;
mod stub;
mod supplied;

use super::{
    Blocks, Bundle, CrashSigns, DebugRequest, EditorFiles, FailedRun, Language, Launch, Program,
    Project, StubRequest, StubSyntax, Target, TypeDetail, WorkerTraits,
};
use crate::base::Result;
use crate::build::{Builder, Built};
use crate::model::declared::Declared;
use crate::model::{self, Signature, Type};
use crate::workspace::settings::ToolchainKeys;

const KEY: &str = "rust";

pub struct Rust;

impl Language for Rust {
    fn name(&self) -> &str {
        "Rust"
    }

    fn key(&self) -> &str {
        KEY
    }

    fn extensions(&self) -> Vec<&str> {
        vec!["rs"]
    }

    fn build(&self, builder: &Builder, target: Target, text: &[u8]) -> Built<Program> {
        build::build(builder, &target.toolchain(builder, self.key()), target, text)
    }

    fn toolchain_keys(&self) -> ToolchainKeys {
        ToolchainKeys {
            program: "compiler",
            dependencies: Some("crates"),
            debugger: Some("debugger"),
        }
    }

    fn worker(&self) -> Option<WorkerTraits> {
        Some(WorkerTraits { starts_slowly: false, has_jit: false })
    }

    fn can_solve(&self, signature: &Signature) -> bool {
        supplied::has_all_types(&signature.plan())
    }

    fn empty_program(&self) -> Option<&str> {
        Some("fn main() {}")
    }

    fn stub(&self, request: &StubRequest) -> Option<String> {
        Some(stub::stub(request))
    }

    fn launch(&self, request: &DebugRequest) -> Result<Launch> {
        debug::launch(request)
    }

    fn editor_files(&self, project: &Project, files: &mut EditorFiles) {
        editor::add(project, files);
    }

    fn bundle(&self, builder: &Builder, target: Target, text: &str) -> Built<Bundle> {
        Ok(bundle::bundle(builder, target, text)?)
    }

    fn syntax(&self) -> Option<StubSyntax> {
        Some(StubSyntax {
            starts_definition: |line| {
                ["impl ", "pub fn ", "fn "].iter().any(|start| line.starts_with(start))
            },
            blocks: Blocks::Braces,
            outline: model::stub::outline,
            parse_type: Type::parse,
            unit_type: "()",
            constructor: glue::CONVENTIONS.constructor,
            type_detail: TypeDetail::Complete,
        })
    }

    fn declared(&self, source: &str, signature: &Signature) -> Option<Declared> {
        outline::declared(source, signature)
    }

    fn crash_signs(&self) -> CrashSigns {
        let out_of_memory = |line: &str| {
            line.starts_with("memory allocation of ") && line.ends_with(" bytes failed")
        };
        CrashSigns { out_of_memory, ..CrashSigns::NONE }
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
