//! C, for whole programs only. It is built as C++ is, by a compiler of its own.

use super::cpp::{self, Dialect, checked};
use super::{Bundle, DebugRequest, FailedRun, Language, Launch, Program, Target};
use crate::base::Result;
use crate::build::{Builder, Built};

pub const DIALECT: Dialect = Dialect {
    name: "c",
    table: "c",
    variable: "CC",
    compilers: ["gcc", "clang", "cc"],
    standards: &["gnu17", "gnu11"],
    editors_standard: "gnu17",
    has_precompiled_header: false,
};

pub struct C;

impl Language for C {
    fn name(&self) -> &str {
        "C"
    }

    fn key(&self) -> &str {
        DIALECT.table
    }

    fn extensions(&self) -> Vec<&str> {
        vec!["c"]
    }

    fn build(&self, builder: &Builder, target: Target, text: &[u8]) -> Built<Program> {
        cpp::build(builder, &DIALECT, target, text)
    }

    fn empty_program(&self) -> Option<&str> {
        Some("#include <stdio.h>\nint main(void) {}")
    }

    fn launch(&self, request: &DebugRequest) -> Result<Launch> {
        cpp::launch(request, &DIALECT)
    }

    fn bundle(&self, builder: &Builder, target: Target, text: &str) -> Built<Bundle> {
        Ok(cpp::bundle(builder, &DIALECT, target, text)?)
    }

    fn checked_build_may_explain(&self, failure: &FailedRun) -> bool {
        checked::may_explain(failure)
    }

    fn explain_checked_crash(&self, failure: &FailedRun, said: &str) -> Option<String> {
        checked::explain(failure, said)
    }
}
