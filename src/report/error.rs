//! Errors and warnings, with a snippet where they have a place.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::style::{BOLD, CYAN, RED, YELLOW, paint};
use crate::base::Error;
use crate::base::error::Place;
use crate::base::text::{visible, visible_lines};

pub fn error(error: &Error) -> String {
    let message = visible_lines(&error.message);
    let help = error.help.as_deref().map(visible_lines);
    match &error.place {
        Some(place) => with_snippet(&message, help.as_deref(), place),
        None => without_snippet(&message, help.as_deref()),
    }
}

pub fn warning(message: &str) -> String {
    format!("{} {}\n", paint(YELLOW.bold(), "warning:"), visible_lines(message))
}

fn without_snippet(message: &str, help: Option<&str>) -> String {
    let label = paint(RED.bold(), "error:");
    let mut out = match message.split_once('\n') {
        Some((first, rest)) => format!("{label} {}\n{rest}\n", paint(BOLD, first)),
        None => format!("{label} {}\n", paint(BOLD, message)),
    };
    if let Some(help) = help {
        out += &format!("  {} {help}\n", paint(CYAN.bold(), "help:"));
    }
    out
}

fn with_snippet(message: &str, help: Option<&str>, place: &Place) -> String {
    // Escapes are longer than what they stand for, so the span is measured on the text as shown.
    let shown_up_to = |end: usize| visible(&place.excerpt[..end].replace('\t', "    "));
    let line = shown_up_to(place.excerpt.len());
    let span = shown_up_to(place.span.start).len()..shown_up_to(place.span.end).len();

    let path = visible(&place.path);
    let snippet = Snippet::source(&line)
        .line_start(place.line)
        .path(&path)
        .annotation(AnnotationKind::Primary.span(span));
    let group = Level::ERROR
        .primary_title(message)
        .element(snippet)
        .elements(help.map(|help| Level::HELP.message(help)));
    Renderer::styled().render(&[group]) + "\n"
}
