//! The terminal, and the exit code that follows from what was said on it.

use std::io::{self, Write};
use std::sync::Mutex;

use super::progress::ProgressDisplay;
use crate::base::parallel::lock;
use crate::base::{Error, Result, text};
use crate::process::Cancel;
use crate::report::run::Printout;
use crate::report::status::{ExitStatus, ReportedError};
use crate::{process, report};

#[derive(Default)]
pub struct Console {
    pub progress: ProgressDisplay,
    status: Mutex<ExitStatus>,
    errors: Mutex<Vec<ReportedError>>,
}

impl Console {
    pub fn status(&self) -> ExitStatus {
        if process::interrupted() { ExitStatus::Interrupted } else { *lock(&self.status) }
    }

    /// Makes the exit code at least this high.
    pub fn raise(&self, status: ExitStatus) {
        let mut highest = lock(&self.status);
        *highest = status.max(*highest);
    }

    /// Whether `--watch` has cancelled a run because a file changed. Such a run says no more, while
    /// one that Ctrl-C cancelled still reports what it has.
    pub fn is_stale(&self, cancel: &Cancel) -> bool {
        cancel.is_set() && self.status() != ExitStatus::Interrupted
    }

    pub fn errors(&self) -> Vec<ReportedError> {
        lock(&self.errors).clone()
    }

    /// Prints styled results.
    pub fn print(&self, text: &str) {
        self.write_results(|| anstream::stdout().lock().write_all(text.as_bytes()));
    }

    /// Prints results for a program to read, with nothing stripped.
    pub fn print_raw(&self, text: &str) {
        self.write_results(|| io::stdout().lock().write_all(text.as_bytes()));
    }

    /// Prints a line that may hold a user's text.
    pub fn say(&self, line: &str) {
        self.print(&(text::visible(line) + "\n"));
    }

    pub fn emit(&self, printout: Printout) {
        match printout {
            Printout::Nothing => {}
            Printout::Styled(text) => self.print(&text),
            Printout::Raw(text) => self.print_raw(&text),
        }
    }

    /// Prints to stderr.
    pub fn note(&self, text: &str) {
        let _ = self.progress.suspend(|| anstream::stderr().lock().write_all(text.as_bytes()));
    }

    pub fn warn(&self, message: &str) {
        self.note(&report::error::warning(message));
    }

    pub fn warn_of_all(&self, messages: &[String]) {
        for message in messages {
            self.warn(message);
        }
    }

    /// Reports an error. One that stops several problems, like a missing compiler, is printed once.
    pub fn error(&self, problem: Option<&str>, error: Error) {
        if error.is_cancelled() {
            return;
        }
        self.raise(ExitStatus::Trouble);

        let mut errors = lock(&self.errors);
        if errors.iter().all(|earlier| earlier.error != error) {
            self.note(&report::error::error(&error));
        }

        let reported = ReportedError { problem: problem.map(str::to_owned), error };
        if !errors.contains(&reported) {
            errors.push(reported);
        }
    }

    pub fn problem_errors(&self, problem: &str, errors: &[Error]) {
        for error in errors {
            self.error(Some(problem), error.clone());
        }
    }

    /// The value, or `None` once the error has been reported.
    pub fn report_if_error<T>(&self, problem: Option<&str>, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.error(problem, error)).ok()
    }

    fn write_results(&self, write: impl FnOnce() -> io::Result<()>) {
        let written = self.progress.suspend(|| write().and_then(|()| io::stdout().flush()));

        // A reader that has seen enough, like `head`, changes nothing about the verdict.
        if let Err(error) = written
            && error.kind() != io::ErrorKind::BrokenPipe
        {
            self.error(None, Error::new(format!("cannot write the results: {error}")));
        }
    }
}
