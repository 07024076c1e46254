//! Errors and warnings, with a snippet where they have a place.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::style::{BOLD, CYAN, RED, YELLOW, paint};
use crate::base::Error;
use crate::base::text::{visible, visible_lines};

pub fn error(error: &Error) -> String {
    let message = visible_lines(&error.message);
    let help = error.help.as_deref().map(visible_lines);
    let Some(place) = &error.place else {
        let (first, rest) = message
            .split_once('\n')
            .map_or((&*message, String::new()), |(first, rest)| (first, format!("{rest}\n")));
        let help = help
            .map_or_else(String::new, |help| format!("  {} {help}\n", paint(CYAN.bold(), "help:")));
        return format!("{} {}\n{rest}{help}", paint(RED.bold(), "error:"), paint(BOLD, first));
    };
    let shown = |end: usize| visible(&place.excerpt[..end].replace('\t', "    "));
    let (line, path) = (shown(place.excerpt.len()), visible(&place.path));
    let span =
        AnnotationKind::Primary.span(shown(place.span.start).len()..shown(place.span.end).len());
    let snippet = Snippet::source(&line).line_start(place.line).path(&path).annotation(span);
    let group = Level::ERROR
        .primary_title(&message)
        .element(snippet)
        .elements(help.as_deref().map(|help| Level::HELP.message(help)));
    Renderer::styled().render(&[group]) + "\n"
}

pub fn warning(message: &str) -> String {
    format!("{} {}\n", paint(YELLOW.bold(), "warning:"), visible_lines(message))
}
