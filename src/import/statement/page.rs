//! A statement as plain lines, and the labels that divide it.

use super::html;
use crate::base::text::{self, is_word_char};
use crate::language::{BUILT_IN, Syntax};
use crate::model::notation;

pub struct Page {
    pub lines: Vec<String>,
    /// The text before any code, in lower case and without emphasis, for finding phrases.
    pub prose: String,
    pub is_html: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Label {
    Example,
    Input,
    Output,
    Explanation,
    Constraints,
    /// Any other heading, or the start of code.
    Other,
}

impl Page {
    pub fn new(source: &str) -> Self {
        let source = source.replace("\r\n", "\n").replace('\r', "\n");
        let front = source.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n"));
        let source = front.map_or(&*source, |(_, body)| body);
        let mut text = String::new();
        // Odd parts are fenced code, in which nothing is markup.
        let parts: Vec<&str> = source.split("\n```").collect();
        let is_html = parts.iter().step_by(2).any(|part| html::looks_like(part));
        for (at, part) in parts.into_iter().enumerate() {
            let part =
                if at == 0 { part } else { part.split_once('\n').map_or("", |(_, rest)| rest) };
            text += &if is_html && at % 2 == 0 { html::to_text(part) } else { part.to_owned() };
            text.push('\n');
        }
        let plain = |c: char| match c {
            '\n' | '\t' => Some(c),
            _ if c.is_whitespace() => Some(' '),
            _ => (!text::is_invisible(c)).then_some(c),
        };
        let text: String = text.chars().filter_map(plain).collect();
        let unquoted = |line: &str| {
            line.strip_prefix("> ")
                .or(line.strip_prefix('>').filter(|rest| rest.is_empty()))
                .unwrap_or(line)
                .trim_end()
                .to_owned()
        };
        let lines: Vec<String> = text.lines().map(unquoted).collect();
        let first_example = lines
            .iter()
            .position(|line| matches!(label(line), Some((Label::Input, _))))
            .unwrap_or(0);
        let is_solution = |line: &String| {
            starts_code(line)
                || bare(line).to_lowercase().trim_end_matches(['s', ':']) == "solution"
        };
        let end = lines[first_example..]
            .iter()
            .position(is_solution)
            .map_or(lines.len(), |at| first_example + at);
        let prose =
            lines[..end].join("\n").to_lowercase().replace(['*', '`'], "").replace("  ", " ");
        Self { lines, prose, is_html }
    }

    /// The title, and the address that it links to. A copied page may begin with menus, so a line
    /// that is marked or numbered as a title is preferred to the first.
    pub fn title(&self) -> (Option<String>, Option<String>) {
        let lines = || self.lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty());
        let head = || {
            lines()
                .take_while(|line| {
                    line.starts_with("# ")
                        || label(line).is_none_or(|(label, _)| label == Label::Other)
                })
                .take(40)
        };
        fn unnumbered(line: &str) -> Option<&str> {
            line.split_once(". ")
                .filter(|(number, _)| number.parse::<u32>().is_ok())
                .map(|(_, title)| title)
        }
        let marked = head().find(|line| line.starts_with("# ")).or_else(|| {
            head().take(12).find(|line| unnumbered(line).is_some() && !line.ends_with('.'))
        });
        let Some(line) =
            marked.or(head().next().filter(|line| !line.ends_with(['.', ':']))).map(bare)
        else {
            return (None, None);
        };
        let link =
            line.strip_prefix('[').and_then(|link| link.strip_suffix(')')?.rsplit_once("]("));
        let title = link.map_or(line, |(title, _)| title);
        let title = unnumbered(title)
            .unwrap_or(title)
            .trim_end_matches(" - LeetCode")
            .trim_matches([' ', '🔒']);
        let url = link.map(|(_, url)| url.to_owned()).filter(|url| url.starts_with("http"));
        ((1..=120).contains(&title.chars().count()).then(|| title.to_owned()), url)
    }
}

/// A line without the marks of a heading, a bullet or emphasis around it.
pub fn bare(line: &str) -> &str {
    line.trim_start_matches([' ', '\t', '#', '*', '_', '-', '•', '>', '`'])
        .trim_end_matches([' ', '*', '`'])
}

pub fn starts_code(line: &str) -> bool {
    CodeLanguage::starting_at(line).is_some()
}

/// A language whose code can be read in a statement.
#[derive(Clone, Copy)]
pub struct CodeLanguage {
    pub name: &'static str,
    pub syntax: Syntax,
}

impl CodeLanguage {
    /// The language in which this line starts a class or a function, if it does and is no prose.
    pub fn starting_at(line: &str) -> Option<Self> {
        let line = line.trim();
        let is_code =
            line.contains(['(', '{']) || line.ends_with(':') || line.split(' ').count() == 2;
        let mut all = BUILT_IN.iter().filter_map(|language| {
            Some(Self { name: language.name(), syntax: language.syntax()? })
        });
        all.find(|one| is_code && (one.syntax.starts_definition)(line))
    }
}

/// The label that a line starts with, and the rest of the line.
pub fn label(line: &str) -> Option<(Label, &str)> {
    const WORDS: [(&str, Label); 13] = [
        ("example", Label::Example),
        ("examples", Label::Example),
        ("input", Label::Input),
        ("output", Label::Output),
        ("explanation", Label::Explanation),
        ("explaination", Label::Explanation),
        ("constraints", Label::Constraints),
        ("constraint", Label::Constraints),
        ("note", Label::Other),
        ("notes", Label::Other),
        ("follow", Label::Other),
        ("hint", Label::Other),
        ("solution", Label::Other),
    ];
    let start = line.trim_start_matches([' ', '\t', '#', '*', '_', '-', '•', '>']);
    let (word, rest) =
        start.split_at(start.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(start.len()));
    let heading = (line.starts_with("# ") || line.starts_with("##") || starts_code(line))
        .then_some((Label::Other, ""));
    let Some(&(_, label)) = WORDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(word)) else {
        return heading;
    };
    let rest = rest.trim_start_matches(['*', '_']);
    let numbered = rest.trim_start_matches(|c: char| c.is_ascii_digit() || " #*_".contains(c));
    let numbered = if word.eq_ignore_ascii_case("follow") {
        numbered.trim_start_matches(['-', 'u', 'U', 'p', ' ', '*'])
    } else {
        numbered
    };
    if let Some(after) = numbered.strip_prefix([':', '：']) {
        return Some((label, after.trim_start_matches(['*', '_']).trim()));
    }
    let (rest, is_capital) = (rest.trim(), word.starts_with(char::is_uppercase));
    let is_value = || {
        notation::parse(rest).is_ok()
            || rest.starts_with('[')
            || rest.trim_start_matches(is_word_char).trim_start().starts_with('=')
                && !rest.starts_with('=')
    };
    match label {
        Label::Input | Label::Output if is_capital && is_value() => Some((label, rest)),
        Label::Other if is_capital && word == "Follow" => Some((label, rest)),
        _ if numbered.is_empty() || numbered == "." => Some((label, "")),
        _ => heading,
    }
}
