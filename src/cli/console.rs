//! The terminal, and the exit code that follows from what was said on it.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::base::parallel::lock;
use crate::base::{Error, Result, text};
use crate::execute::Progress;
use crate::process;
use crate::report::error;
use crate::report::json::Blamed;

/// Exit codes. Where several apply, the highest wins.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    AsExpected = 0,
    Failed = 1,
    Trouble = 2,
    Interrupted = 130,
}

#[derive(Default)]
pub struct Console {
    status: Mutex<Status>,
    errors: Mutex<Vec<Blamed>>,
    bar: Mutex<Option<(ProgressBar, usize)>>,
}

impl Console {
    pub fn status(&self) -> Status {
        if process::interrupted() { Status::Interrupted } else { *lock(&self.status) }
    }

    pub fn raise(&self, status: Status) {
        let mut highest = lock(&self.status);
        *highest = status.max(*highest);
    }

    pub fn errors(&self) -> Vec<Blamed> {
        lock(&self.errors).clone()
    }

    /// Prints styled results.
    pub fn print(&self, text: &str) {
        self.send(|| anstream::stdout().lock().write_all(text.as_bytes()));
    }

    pub fn print_raw(&self, text: &str) {
        self.send(|| io::stdout().lock().write_all(text.as_bytes()));
    }

    /// Prints a line that may hold a user's text.
    pub fn say(&self, line: &str) {
        self.print(&(text::visible(line) + "\n"));
    }

    fn send(&self, write: impl FnOnce() -> io::Result<()>) {
        // A reader that has seen enough, like `head`, changes nothing about the verdict.
        if let Err(error) = self.above_bar(|| write().and_then(|()| io::stdout().flush()))
            && error.kind() != io::ErrorKind::BrokenPipe
        {
            self.error(None, Error::new(format!("cannot write the results: {error}")));
        }
    }

    /// Prints to stderr.
    pub fn note(&self, text: &str) {
        let _ = self.above_bar(|| anstream::stderr().lock().write_all(text.as_bytes()));
    }

    pub fn warn(&self, message: &str) {
        self.note(&error::warning(message));
    }

    /// Reports an error. One that stops several problems, like a missing compiler, is printed once.
    pub fn error(&self, problem: Option<&str>, error: Error) {
        if error.is_cancelled() {
            return;
        }
        self.raise(Status::Trouble);
        let (blamed, mut errors) = ((problem.map(str::to_owned), error), lock(&self.errors));
        if errors.iter().all(|(_, other)| *other != blamed.1) {
            self.note(&error::error(&blamed.1));
        }
        if !errors.contains(&blamed) {
            errors.push(blamed);
        }
    }

    /// The value, or `None` once the error has been reported.
    pub fn settle<T>(&self, problem: Option<&str>, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.error(problem, error)).ok()
    }

    fn above_bar<T>(&self, write: impl FnOnce() -> T) -> T {
        match &*lock(&self.bar) {
            Some((bar, _)) => bar.suspend(write),
            None => write(),
        }
    }

    pub fn progress(&self, progress: Progress) {
        match (progress, &mut *lock(&self.bar)) {
            (Progress::Stage(label, steps), slot) if io::stderr().is_terminal() => {
                slot.take().inspect(|(bar, _)| bar.finish_and_clear());
                let style = ProgressStyle::with_template("{prefix} [{bar:30}] {percent:>3}% {msg}");
                let bar = ProgressBar::with_draw_target(
                    Some(steps),
                    ProgressDrawTarget::stderr_with_hz(10),
                )
                .with_style(
                    style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> "),
                )
                .with_prefix(text::clip(&text::visible(label), 40));
                bar.tick();
                *slot = Some((bar, 0));
            }
            (Progress::Steps(steps), Some((bar, _))) => bar.inc(steps),
            (Progress::Failure, Some((bar, failures))) => {
                *failures += 1;
                bar.set_message(format!("{failures} failed"));
            }
            _ => {}
        }
    }

    pub fn end_progress(&self) {
        lock(&self.bar).take().inspect(|(bar, _)| bar.finish_and_clear());
    }
}
