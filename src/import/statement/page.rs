//! A statement as plain lines, whatever it was written in.

use super::html::{self, BLOCK_END, BLOCK_START, Style};
use super::labels::{Label, label_of, starts_code, without_marks};
use crate::base::{line_ends, text};

/// How many lines from the top a title may be: one marked with `#`, and one that is only numbered.
const MARKED_TITLE_WITHIN: usize = 40;
const NUMBERED_TITLE_WITHIN: usize = 12;
const LONGEST_TITLE: usize = 120;

pub struct Page {
    pub lines: Vec<String>,
    /// The text before any code, in lower case and without emphasis, for finding phrases.
    pub prose: String,
    pub is_html: bool,
    /// For each line, whether it is in a `<pre>` or between fences.
    in_block: Vec<bool>,
}

#[derive(Default)]
pub struct Title {
    pub text: Option<String>,
    /// The one that stood before it.
    pub number: Option<String>,
    /// The address that it links to.
    pub url: Option<String>,
}

impl Page {
    pub fn new(source: &str, style: Style) -> Self {
        let source = line_ends::returns_to_lf(source).replace([BLOCK_START, BLOCK_END], "");
        let parts = split_at_fences(without_front_matter(&source));
        let is_html = parts.iter().any(|part| !part.is_code && html::looks_like(part.whole));

        let mut text = String::new();
        for part in parts {
            if part.is_code {
                // An archive that names its fences cut their text out of the page's HTML.
                let heading = sample_heading(part.whole);
                let is_escaped = is_html && !heading.is_empty();
                let code = if is_escaped { &html::decode_entities(part.text) } else { part.text };
                text += &format!("{heading}{BLOCK_START}{code}{BLOCK_END}");
            } else if is_html {
                text += &html::to_text(part.text, style);
            } else {
                text += part.text;
            }
            text.push('\n');
        }

        let text: String = text.chars().filter_map(plain_char).collect();
        let (lines, in_block) = lines_and_blocks(&text);
        Self { prose: prose(&lines), lines, is_html, in_block }
    }

    pub fn is_in_block(&self, line: usize) -> bool {
        self.in_block.get(line) == Some(&true)
    }

    /// What comes before the examples, like [`Self::prose`] but with any code that it shows.
    pub fn task(&self) -> String {
        match self.introduction() {
            [] => self.prose.clone(),
            lines => searchable(lines),
        }
    }

    /// The lines above the first `Input`, or none if there is no such label.
    pub fn introduction(&self) -> &[String] {
        &self.lines[..first_input(&self.lines)]
    }

    pub fn title(&self) -> Title {
        let Some(line) = self.title_line() else { return Title::default() };
        let line = without_marks(line);

        let link =
            line.strip_prefix('[').and_then(|link| link.strip_suffix(')')?.rsplit_once("]("));
        let url = link.map(|(_, url)| url.to_owned()).filter(|url| url.starts_with("http"));

        let text = link.map_or(line, |(text, _)| text);
        let number = after_number(text).and(text.split('.').next()).map(str::to_owned);
        let text = after_number(text).unwrap_or(text);
        let text = text.trim_end_matches(" - LeetCode").trim_matches([' ', '🔒']);
        let has_good_length = (1..=LONGEST_TITLE).contains(&text.chars().count());
        Title { text: has_good_length.then(|| text.to_owned()), number, url }
    }

    /// A copied page may begin with menus, so a line that is marked or numbered as a title is
    /// preferred to the first.
    fn title_line(&self) -> Option<&str> {
        let is_marked = |line: &&str| line.starts_with("# ");
        let is_numbered = |line: &&str| after_number(line).is_some() && !line.ends_with('.');
        let is_above_examples =
            |line: &&str| is_marked(line) || matches!(label_of(line), None | Some(Label::Other));

        let lines = self.lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty());
        let top: Vec<&str> =
            lines.take_while(is_above_examples).take(MARKED_TITLE_WITHIN).collect();

        let marked = top.iter().copied().find(is_marked);
        let numbered = top.iter().copied().take(NUMBERED_TITLE_WITHIN).find(is_numbered);
        let first = top.first().copied().filter(|line| !line.ends_with(['.', ':']));
        marked.or(numbered).or(first).filter(|line| !opens_any_statement(line))
    }
}

/// A statement that was saved without its title starts with its score or its first heading.
fn opens_any_statement(line: &str) -> bool {
    const HEADINGS: [&str; 5] =
        ["description", "problem description", "problem statement", "statement", "problem"];

    let line = without_marks(line).to_lowercase();
    let is_score = line.contains("score") && line.contains(':') && line.contains("point");
    is_score || HEADINGS.contains(&line.as_str())
}

/// `Two Sum` for `1. Two Sum`.
fn after_number(line: &str) -> Option<&str> {
    let (number, rest) = line.split_once(". ")?;
    number.parse::<u32>().is_ok().then_some(rest)
}

fn without_front_matter(source: &str) -> &str {
    let front_matter = source.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n"));
    front_matter.map_or(source, |(_, body)| body)
}

/// What lies between two of Markdown's code fences.
struct Part<'a> {
    whole: &'a str,
    /// Less the rest of the fence's own line.
    text: &'a str,
    /// In code, nothing is markup.
    is_code: bool,
}

fn split_at_fences(source: &str) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    for (at, whole) in source.split("\n```").enumerate() {
        let text = if at == 0 { whole } else { whole.split_once('\n').unwrap_or_default().1 };
        parts.push(Part { whole, text, is_code: at % 2 == 1 });
    }
    parts
}

/// Some archives have no heading for a sample, but a fence like "```input1".
fn sample_heading(fenced: &str) -> &'static str {
    let is_named = |name: &str| {
        fenced.strip_prefix(name).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    if is_named("input") {
        "Sample Input\n"
    } else if is_named("output") {
        "Sample Output\n"
    } else {
        ""
    }
}

/// The lines without the marks of blocks, and whether each is in one.
fn lines_and_blocks(text: &str) -> (Vec<String>, Vec<bool>) {
    let mut is_open = false;
    let read = |line: &str| {
        let in_block = is_open || line.contains(BLOCK_START);
        is_open = in_block && !line.contains(BLOCK_END);

        let line = line.replace([BLOCK_START, BLOCK_END], "");
        (without_quote_mark(&line).trim_end().to_owned(), in_block)
    };
    text.lines().map(read).unzip()
}

/// A plain space for any odd one, and nothing for an invisible character.
fn plain_char(c: char) -> Option<char> {
    match c {
        '\n' | '\t' => Some(c),
        _ if c.is_whitespace() => Some(' '),
        _ if text::is_invisible(c) => None,
        _ => Some(c),
    }
}

fn without_quote_mark(line: &str) -> &str {
    if line == ">" { "" } else { line.strip_prefix("> ").unwrap_or(line) }
}

/// The index of the first `Input` label, or 0.
fn first_input(lines: &[String]) -> usize {
    lines.iter().position(|line| label_of(line) == Some(Label::Input)).unwrap_or(0)
}

/// A solution may follow the examples, and what it says is not the task.
fn prose(lines: &[String]) -> String {
    let starts_solution = |line: &str| {
        let heading = without_marks(line).to_lowercase();
        starts_code(line) || heading.trim_end_matches(['s', ':']) == "solution"
    };
    let solution = (first_input(lines)..lines.len()).find(|&at| starts_solution(&lines[at]));

    searchable(&lines[..solution.unwrap_or(lines.len())])
}

fn searchable(lines: &[String]) -> String {
    lines.join("\n").to_lowercase().replace(['*', '`'], "").replace("  ", " ")
}
