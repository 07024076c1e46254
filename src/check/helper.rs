//! A problem's own programs. Checkers and interactors speak the testlib or the ICPC protocol.

use std::ffi::OsString;

use tempfile::TempDir;

use super::protocol::Decision;
use super::{CheckResult, Mismatch};
use crate::base::{Blob, Context, Result, text};
use crate::model::{Answer, Input};
use crate::process::{Command, Dialogue, Ending, Finished, Grant, Limits, Supervisor};
use crate::workspace::{Manifest, Protocol, Role};

/// A problem's own program, built.
pub struct HelperProgram<'a> {
    pub role: Role,
    pub command: Command,
    pub protocol: Protocol,
    pub limits: Limits,
    pub supervisor: &'a Supervisor,
}

/// What came of a solution's talking to an interactor.
pub struct Interaction {
    pub dialogue: Dialogue,
    /// What the interactor made of the dialogue.
    pub result: CheckResult,
    /// What a testlib interactor wrote for a checker to read.
    pub output_file: Blob,
}

impl HelperProgram<'_> {
    pub fn run(
        &self,
        arguments: impl IntoIterator<Item: Into<OsString>>,
        stdin: Option<&Blob>,
    ) -> Result<Finished> {
        self.supervisor.run(&self.command.clone().args(arguments), stdin, &self.limits)
    }

    /// Asks this checker about an answer, and also says how it ended. It is given a function's values
    /// as JSON.
    pub(super) fn ask(
        &self,
        manifest: &Manifest,
        input: &Blob,
        expected: &Answer,
        actual: &Answer,
    ) -> Result<(CheckResult, Ending)> {
        let json = |value: serde_json::Value| Blob::from(format!("{value}\n").into_bytes());
        let answer_file = |answer: &Answer| match answer {
            Answer::Value(value) => self.file(&json(value.to_json())),
            Answer::Text(text) => self.file(text),
        };
        let input = match manifest.kind.decode_input(input)? {
            Input::Text(text) => self.file(text)?,
            arguments => self.file(&json(arguments.to_json()?))?,
        };
        let expected = answer_file(expected)?;
        let actual = answer_file(actual)?;

        let feedback = self.feedback_folder()?;
        let files = [&input, &expected, &actual].map(|file| Grant::read(path(file)));
        let command = self.command.clone().grant(files).grant([Grant::write(feedback.path())]);
        let (command, stdin) = match self.protocol {
            Protocol::Testlib => {
                (command.args([path(&input), path(&actual), path(&expected)]), None)
            }
            Protocol::Icpc => {
                let folder = feedback.path().join("").into();
                let command = command.args([path(&input), path(&expected), folder]);
                (command.args(&manifest.check.arguments), Some(&actual))
            }
        };
        let finished = self.supervisor.run(&command, stdin, &self.limits)?;
        Ok((self.result(&finished, &feedback), finished.ending))
    }

    /// Lets a solution talk to this interactor, which gets `arguments` after its protocol's own.
    pub fn interact(
        &self,
        solution: (&Command, &Limits),
        arguments: &[String],
        input: &Blob,
        expected: Option<&Blob>,
    ) -> Result<Interaction> {
        let empty = Blob::from(Vec::new());
        let input = self.file(input)?;
        let answer = self.file(expected.unwrap_or(&empty))?;
        let output_file = self.file(&empty)?;
        let feedback = self.feedback_folder()?;

        let command = self.command.clone().arg(path(&input));
        let command = command.grant([&input, &answer].map(|file| Grant::read(path(file))));
        let command =
            command.grant([Grant::write(path(&output_file)), Grant::write(feedback.path())]);
        let command = match self.protocol {
            Protocol::Testlib => {
                command.arg(path(&output_file)).args(expected.map(|_| path(&answer)))
            }
            Protocol::Icpc => {
                command.arg(path(&answer)).arg(feedback.path().join("")).args(arguments)
            }
        };
        let accepts = |ending| Decision::of_ending(self.protocol, ending) == Decision::Accept;
        let dialogue = self.supervisor.converse(solution, (&command, &self.limits), accepts)?;

        let result = self.result(&dialogue.interactor, &feedback);
        Ok(Interaction { dialogue, result, output_file })
    }

    fn file(&self, blob: &Blob) -> Result<Blob> {
        blob.on_disk(&self.supervisor.scratch).context("write a checker's files")
    }

    fn feedback_folder(&self) -> Result<TempDir> {
        TempDir::new_in(&self.supervisor.scratch).context("make a checker's folder")
    }

    fn result(&self, finished: &Finished, feedback: &TempDir) -> CheckResult {
        let role = self.role.name();
        let said = all_that_it_said(finished, feedback);
        let rejection = |message| CheckResult::Wrong(Mismatch::unlocated(message));

        match Decision::read(self.protocol, finished.ending, &finished.prints) {
            Decision::Accept => CheckResult::Accepted,
            Decision::Reject if said.is_empty() => rejection(format!("the {role} rejected it")),
            Decision::Reject => rejection(format!("{role}: {said}")),
            Decision::None { remark } => {
                let ending = finished.ending.describe(&self.limits);
                let message = format!("the {role} {ending}{remark}\n{said}");
                CheckResult::CheckerFailed(message.trim_end().to_owned())
            }
        }
    }
}

/// The start of each place where a checker or an interactor can leave a message.
fn all_that_it_said(finished: &Finished, feedback: &TempDir) -> String {
    let start_of = |blob: &Blob| text::from_bytes(&blob.slice(0, 4 << 10).unwrap_or_default());
    let file = |name: &str| start_of(&Blob::File(feedback.path().join(name)));
    let parts = [
        file("judgemessage.txt"),
        file("judgeerror.txt"),
        start_of(&finished.output),
        finished.prints.clone(),
    ];
    text::join_lines(&parts)
}

fn path(blob: &Blob) -> OsString {
    blob.path().map(Into::into).unwrap_or_default()
}
