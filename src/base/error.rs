//! The one error type: what went wrong, where, and how to mend it.

use std::fmt;
use std::ops::Range;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A reason why gavel could not do its job. A solution's fault is a verdict, never an `Error`.
#[derive(Debug, Clone, PartialEq)]
pub struct Error {
    pub message: String,
    pub help: Option<String>,
    pub place: Option<Box<Place>>,
    cancelled: bool,
}

/// A spot in a user's file, with enough of its line to draw a snippet.
#[derive(Debug, Clone, PartialEq)]
pub struct Place {
    pub path: String,
    pub line: usize,
    pub excerpt: String,
    /// The offending bytes of `excerpt`.
    pub span: Range<usize>,
}

/// Text from a user's file that is checked later, and so must remember where it stands.
#[derive(Debug, Clone)]
pub struct Located {
    pub text: String,
    pub place: Place,
}

impl Place {
    /// A line may be 50 MB long, so only this much of it is kept on each side.
    const MARGIN: usize = 60;

    pub fn new(path: &str, text: &str, span: Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = text[start..].find(['\r', '\n']).map_or(text.len(), |at| start + at);
        let end = text.floor_char_boundary(span.end.clamp(start, line_end.min(start + 80)));
        let from = text.floor_char_boundary(start.saturating_sub(Self::MARGIN)).max(line_start);
        let to = text.floor_char_boundary(end + Self::MARGIN).min(line_end);
        let (lead, trail) = (from > line_start, to < line_end);
        let shift = if lead { 3 } else { 0 };
        let dots = |cut| if cut { "..." } else { "" };
        Self {
            path: path.to_owned(),
            line: text[..start].matches('\n').count() + 1,
            excerpt: format!("{}{}{}", dots(lead), &text[from..to], dots(trail)),
            span: start - from + shift..end - from + shift,
        }
    }
}

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None, place: None, cancelled: false }
    }

    /// Work was given up on request. This unwinds like an error but is never reported as one.
    pub fn cancelled() -> Self {
        Self { cancelled: true, ..Self::new("interrupted") }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn at(self, place: Place) -> Self {
        Self { place: Some(Box::new(place)), ..self }
    }

    /// Says what was being done when this went wrong.
    pub fn within(self, subject: impl fmt::Display) -> Self {
        Self { message: format!("{subject}: {}", self.message), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "{}:{}: ", place.path, place.line)?;
        }
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

/// Turns an operating-system error into one that says what was being attempted.
pub trait Context<T> {
    fn context(self, attempt: &str) -> Result<T>;
    fn on(self, verb: &str, path: &std::path::Path) -> Result<T>;
}

impl<T> Context<T> for std::io::Result<T> {
    fn context(self, attempt: &str) -> Result<T> {
        self.map_err(|error| Error::new(format!("cannot {attempt}: {error}")))
    }

    fn on(self, verb: &str, path: &std::path::Path) -> Result<T> {
        self.map_err(|error| Error::new(format!("cannot {verb} {}: {error}", path.display())))
    }
}
