//! Sorts rustc's messages into errors and warnings.

/// Each starts at the margin with its level, and has its notes below it.
fn diagnostics(printed: &str) -> Vec<String> {
    let mut all: Vec<String> = Vec::new();
    for line in printed.split_inclusive('\n') {
        let starts_one =
            ["error", "warning", "For more", "Some errors"].iter().any(|it| line.starts_with(it));
        match all.last_mut().filter(|_| !starts_one) {
            Some(last) => *last += line,
            None => all.push(line.to_owned()),
        }
    }
    all
}

pub fn without_warnings(message: &str) -> String {
    let mut kept = diagnostics(message);
    kept.retain(|diagnostic| !diagnostic.starts_with("warning"));
    kept.concat().trim_end().to_owned()
}

/// Those about a source of so many lines, and not about the glue below it.
pub fn warnings(printed: &str, lines: usize) -> String {
    let mut kept = String::new();
    for diagnostic in diagnostics(printed) {
        if diagnostic.contains("--> ") && !quotes_beyond(&diagnostic, lines) {
            // What follows the quoted code is about the lint's settings.
            let shown =
                diagnostic.lines().take_while(|line| !line.trim_start().starts_with("= note"));
            kept.extend(
                shown
                    .filter(|line| !matches!(line.trim(), "|" | ""))
                    .map(|line| format!("{line}\n")),
            );
        }
    }
    kept
}

/// Whether a message quotes a line after the `last`.
pub fn quotes_beyond(message: &str, last: usize) -> bool {
    let mut quoted =
        message.lines().filter_map(|line| line.split_once(" |")?.0.trim().parse::<usize>().ok());
    quoted.any(|line| line > last)
}
