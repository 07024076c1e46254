//! Python, through a driver that starts the interpreter once and forks for each case.
//!
//! The driver starts from `gavel_script.py` for a program, `gavel_function.py` for the site's form,
//! `gavel_check.py` for a build, and `gavel_debug.py` and `gavel_bundle.py` for those commands. Most of the
//! rest makes a fork pass for a fresh process.

mod build;
mod debug;
mod editor;
mod interpreter;
mod outline;
mod plan;
mod shadowed;
mod stub;
mod supplied;

use super::{
    Blocks, Bundle, CrashSigns, DebugRequest, EditorFiles, Language, Launch, Program, Project,
    StubRequest, StubSyntax, Target, TypeDetail, WorkerTraits,
};
use crate::base::Result;
use crate::build::{Builder, Built};
use crate::model::Signature;
use crate::model::declared::Declared;
use crate::workspace::settings::ToolchainKeys;

pub struct Python;

impl Language for Python {
    fn name(&self) -> &str {
        "Python"
    }

    fn key(&self) -> &str {
        "python"
    }

    fn extensions(&self) -> Vec<&str> {
        vec!["py"]
    }

    fn build(&self, builder: &Builder, target: Target, text: &[u8]) -> Built<Program> {
        build::build(builder, &target.toolchain(builder, self.key()), target, text)
    }

    fn toolchain_keys(&self) -> ToolchainKeys {
        ToolchainKeys { program: "interpreter", dependencies: None, debugger: None }
    }

    fn worker(&self) -> Option<WorkerTraits> {
        Some(WorkerTraits { starts_slowly: true, has_jit: false })
    }

    fn stub(&self, request: &StubRequest) -> Option<String> {
        Some(stub::stub(request.kind))
    }

    fn launch(&self, request: &DebugRequest) -> Result<Launch> {
        debug::launch(request)
    }

    fn editor_files(&self, project: &Project, files: &mut EditorFiles) {
        editor::add(project, self.key(), files);
    }

    fn bundle(&self, builder: &Builder, target: Target, text: &str) -> Built<Bundle> {
        build::bundle(builder, &target.toolchain(builder, self.key()), target, text)
    }

    fn syntax(&self) -> Option<StubSyntax> {
        Some(StubSyntax {
            starts_definition: |line| {
                line.starts_with("def ") || line.starts_with("class ") && line.ends_with(':')
            },
            blocks: Blocks::Indentation,
            outline: |code| Some(outline::outline(code)),
            parse_type: outline::parse_type,
            unit_type: "None",
            constructor: build::CONVENTIONS.constructor,
            type_detail: TypeDetail::Loose("`str` and `int`"),
        })
    }

    fn main_files(&self) -> &[&str] {
        &["main.py", "__main__.py"]
    }

    fn is_unsupported_version(&self, first_line: &str) -> bool {
        first_line.starts_with("#!") && first_line.contains("python2")
    }

    fn declared(&self, source: &str, signature: &Signature) -> Option<Declared> {
        outline::declared(source, signature)
    }

    fn allowance(&self) -> u32 {
        5
    }

    fn has_unbounded_integers(&self) -> bool {
        true
    }

    fn crash_signs(&self) -> CrashSigns {
        CrashSigns {
            out_of_memory: |line| line.starts_with("MemoryError"),
            uncaught_exception: Some("Traceback (most recent call last):\n  File "),
            trace_heading: Some("Traceback"),
        }
    }
}
