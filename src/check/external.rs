//! Checkers and interactors, in the testlib and the ICPC protocol.

use std::ffi::OsString;

use tempfile::TempDir;

use super::{Mismatch, Ruling};
use crate::base::{Blob, Context, Result, text};
use crate::language::crash;
use crate::model::{Answer, Input, Kind};
use crate::process::{Command, Dialogue, Ending, Finished, Limits, Supervisor};
use crate::workspace::Protocol;

/// A problem's own program, built.
pub struct Helper<'a> {
    /// `checker` or `interactor`.
    pub role: &'static str,
    pub command: Command,
    pub protocol: Protocol,
    pub limits: Limits,
    pub supervisor: &'a Supervisor,
}

impl Helper<'_> {
    pub(super) fn check(
        &self,
        kind: &Kind,
        input: &Blob,
        expected: &Answer,
        actual: &Answer,
    ) -> Result<Ruling> {
        let json = |value: serde_json::Value| Blob::from(format!("{value}\n").into_bytes());
        let bytes = |answer: &Answer| match answer {
            Answer::Value(value) => json(value.to_json()),
            Answer::Text(text) => text.clone(),
        };
        let input = match kind.decode_input(input)? {
            Input::Text(text) => text.clone(),
            arguments => json(arguments.to_json()?),
        };
        let (input, expected, actual) =
            (self.file(&input)?, self.file(&bytes(expected))?, self.file(&bytes(actual))?);
        let feedback = self.feedback_folder()?;
        let (arguments, stdin) = match self.protocol {
            Protocol::Testlib => ([path(&input), path(&actual), path(&expected)], None),
            Protocol::Icpc => {
                ([path(&input), path(&expected), feedback.path().join("").into()], Some(&actual))
            }
        };
        let finished =
            self.supervisor.run(&self.command.clone().args(arguments), stdin, &self.limits)?;
        Ok(self.rule(&finished, &feedback))
    }

    /// Lets a solution talk to this interactor, and gives the interactor's own ruling and output file.
    pub fn interact(
        &self,
        solution: (&Command, &Limits),
        input: &Blob,
        expected: Option<&Blob>,
    ) -> Result<(Dialogue, Ruling, Blob)> {
        let (input, feedback) = (self.file(input)?, self.feedback_folder()?);
        let answer = self.file(expected.unwrap_or(&Vec::new().into()))?;
        let notes = self.file(&Vec::new().into())?;
        let mut command = self.command.clone().arg(path(&input));
        command = match self.protocol {
            Protocol::Testlib => command.arg(path(&notes)).args(expected.map(|_| path(&answer))),
            Protocol::Icpc => command.arg(path(&answer)).arg(feedback.path().join("")),
        };
        let accepts = |ending| self.accepts(ending) == Some(true);
        let dialogue = self.supervisor.converse(solution, (&command, &self.limits), accepts)?;
        let ruling = self.rule(&dialogue.interactor, &feedback);
        Ok((dialogue, ruling, notes))
    }

    fn file(&self, blob: &Blob) -> Result<Blob> {
        blob.on_disk(&self.supervisor.scratch).context("write a checker's files")
    }

    fn feedback_folder(&self) -> Result<TempDir> {
        TempDir::new_in(&self.supervisor.scratch).context("make a checker's folder")
    }

    /// `None` for an ending that is no verdict.
    fn accepts(&self, ending: Ending) -> Option<bool> {
        match (self.protocol, ending) {
            (Protocol::Testlib, Ending::Exited(0)) | (Protocol::Icpc, Ending::Exited(42)) => {
                Some(true)
            }
            (Protocol::Testlib, Ending::Exited(1 | 2 | 4 | 8))
            | (Protocol::Icpc, Ending::Exited(43)) => Some(false),
            _ => None,
        }
    }

    fn rule(&self, finished: &Finished, feedback: &TempDir) -> Ruling {
        let read = |blob: &Blob| text::from_bytes(&blob.slice(0, 4 << 10).unwrap_or_default());
        let file = |name: &str| read(&Blob::File(feedback.path().join(name)));
        let parts = [
            file("judgemessage.txt"),
            file("judgeerror.txt"),
            read(&finished.output),
            finished.prints.clone(),
        ];
        let said = parts
            .iter()
            .map(|part| part.trim())
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join("\n");
        let role = self.role;
        // Some runtimes exit with 1 on an uncaught exception, which is also testlib's code for WA.
        // If it was in a thread, they even exit with 0.
        let crashed = crash::shows_uncaught_exception(&finished.prints);
        match self.accepts(finished.ending) {
            Some(true) if !crashed => Ruling::Right,
            Some(false) if !crashed => Ruling::Wrong(Mismatch::said(match said.as_str() {
                "" => format!("the {role} rejected it"),
                said => format!("{role}: {said}"),
            })),
            verdict => {
                let why = match (self.protocol, finished.ending) {
                    _ if verdict.is_some() => " after crashing",
                    (Protocol::Testlib, Ending::Exited(3)) => {
                        ", which reports a failure of its own"
                    }
                    (Protocol::Testlib, Ending::Exited(7)) => {
                        ", which awards points; gavel has no partial scores"
                    }
                    (Protocol::Testlib, Ending::Exited(42 | 43)) => {
                        "; set `protocol = \"icpc\"` under [check]"
                    }
                    (Protocol::Testlib, Ending::Exited(_)) => "; 0 accepts and 1 rejects",
                    (Protocol::Icpc, Ending::Exited(_)) => "; 42 accepts and 43 rejects",
                    _ => "",
                };
                Ruling::Broken(
                    format!("the {role} {}{why}\n{said}", finished.ending.describe(&self.limits))
                        .trim_end()
                        .to_owned(),
                )
            }
        }
    }
}

fn path(blob: &Blob) -> OsString {
    blob.path().map(Into::into).unwrap_or_default()
}
