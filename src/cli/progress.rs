//! The progress bar, which is drawn on stderr if that is a terminal.

use std::io::{self, IsTerminal};
use std::sync::Mutex;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::base::parallel::lock;
use crate::base::text;
use crate::execute::Progress;

const TEMPLATE: &str = "{prefix} [{bar:30}] {percent:>3}% {msg}";
const LABEL_WIDTH: usize = 40;
const DRAWS_PER_SECOND: u8 = 10;

#[derive(Default)]
pub struct ProgressDisplay {
    shown: Mutex<Option<StageBar>>,
}

struct StageBar {
    bar: ProgressBar,
    failures: usize,
}

impl ProgressDisplay {
    pub fn update(&self, progress: Progress) {
        let mut shown = lock(&self.shown);
        match (progress, shown.as_mut()) {
            (Progress::Stage(label, steps), previous) if io::stderr().is_terminal() => {
                if let Some(previous) = previous {
                    previous.bar.finish_and_clear();
                }
                *shown = Some(StageBar { bar: draw_bar(label, steps), failures: 0 });
            }
            (Progress::Steps(steps), Some(stage)) => stage.bar.inc(steps),
            (Progress::Failure, Some(stage)) => {
                stage.failures += 1;
                stage.bar.set_message(format!("{} failed", stage.failures));
            }
            _ => {}
        }
    }

    pub fn clear(&self) {
        if let Some(stage) = lock(&self.shown).take() {
            stage.bar.finish_and_clear();
        }
    }

    /// Takes the bar off the screen while `write` prints, so that the text lands above it.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        match &*lock(&self.shown) {
            Some(stage) => stage.bar.suspend(write),
            None => write(),
        }
    }
}

fn draw_bar(label: &str, steps: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template(TEMPLATE).unwrap_or_else(|_| ProgressStyle::default_bar());
    let target = ProgressDrawTarget::stderr_with_hz(DRAWS_PER_SECOND);
    let bar = ProgressBar::with_draw_target(Some(steps), target)
        .with_style(style.progress_chars("=> "))
        .with_prefix(text::clip(&text::visible(label), LABEL_WIDTH));
    bar.tick();
    bar
}
