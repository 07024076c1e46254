//! Applies one problem's `[check]`.

use super::{CheckResult, HelperProgram, Mismatch, text, values};
use crate::base::{Blob, Context, Error, Result};
use crate::model::{Answer, Kind};
use crate::process;
use crate::workspace::Manifest;

pub struct Checker<'a> {
    pub manifest: &'a Manifest,
    /// The problem's own checker, which takes the place of gavel's comparison.
    pub program: Option<HelperProgram<'a>>,
    pub interactor: Option<HelperProgram<'a>>,
}

impl Checker<'_> {
    /// The answer that a solution's output stands for. The inner error says why it is none.
    pub fn decode(&self, output: &Blob) -> Result<Result<Answer, String>> {
        self.manifest.kind.decode_answer(output)
    }

    pub fn check(&self, input: &Blob, expected: &Answer, output: &Blob) -> Result<CheckResult> {
        let actual = match self.decode(output)? {
            Ok(actual) => actual,
            Err(reason) => return Ok(CheckResult::Wrong(Mismatch::unlocated(reason))),
        };
        let Manifest { kind, check, .. } = self.manifest;
        if let Some(program) = &self.program {
            let (result, _) = program.ask(self.manifest, input, expected, &actual)?;
            return Ok(result);
        }

        let mismatch = match (kind, expected, &actual) {
            (Kind::Call(signature), Answer::Value(expected), Answer::Value(actual)) => {
                values::compare(signature, check, input, expected, actual)
            }
            (_, Answer::Text(expected), _) => {
                text::compare(check, expected, output).context("compare two outputs")
            }
            _ => Ok(Some(Mismatch::unlocated("the answer is of the wrong kind".to_owned()))),
        };

        // A long comparison gives up on Ctrl-C, and what it has found by then means nothing.
        if process::interrupted() {
            return Err(Error::cancelled());
        }
        Ok(mismatch?.map_or(CheckResult::Accepted, CheckResult::Wrong))
    }

    /// A testlib interactor may accept the dialogue, and leave the answers in a file for a checker.
    /// With no checker, that file is compared with the expected answer if both have anything in them.
    pub fn check_output_file(
        &self,
        input: &Blob,
        expected: Option<&Blob>,
        file: &Blob,
    ) -> Result<CheckResult> {
        let expected = expected.cloned().unwrap_or_else(|| Vec::new().into());
        if self.program.is_none() && (expected.is_blank() || file.is_blank()) {
            return Ok(CheckResult::Accepted);
        }

        Ok(match self.check(input, &Answer::Text(expected), file)? {
            CheckResult::Wrong(mismatch) => {
                let message = format!("in the interactor's output file, {}", mismatch.message);
                CheckResult::Wrong(Mismatch::unlocated(message))
            }
            result => result,
        })
    }
}
