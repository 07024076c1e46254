//! The parts of a contest's statement that speak of its input, as paragraphs with their TeX.

use super::html::Style;
use super::labels::without_marks;
use super::page::Page;

/// No statement's section is longer, and what reads them may take more than linear time.
const MOST_PARAGRAPHS: usize = 300;
const LONGEST_HEADING: usize = 40;

#[derive(Debug, Default)]
pub struct Sections {
    /// The statement's body, above the others.
    pub task: Vec<Paragraph>,
    pub input: Vec<Paragraph>,
    pub constraints: Vec<Paragraph>,
    /// It may promise that there is an answer, which restricts the input.
    pub output: Vec<Paragraph>,
}

/// Formulas are between single `$` signs where the page marks them, and code is in backquotes.
#[derive(Debug, Clone, PartialEq)]
pub struct Paragraph {
    pub text: String,
    pub layout: Layout,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Layout {
    Prose,
    /// An item of a list, without its bullet.
    Item,
    /// Preformatted lines.
    Block,
}

#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Task,
    Input,
    Constraints,
    Output,
    /// The first of these ends what is said of the input.
    Samples,
    Other,
}

impl Sections {
    pub fn find(source: &str) -> Self {
        let page = Page::new(source, Style::Tex);
        let mut sections = Self::default();
        for (heading, paragraphs) in parts(&page) {
            match heading {
                Heading::Task => sections.task.extend(paragraphs),
                Heading::Input if sections.input.is_empty() => sections.input = paragraphs,
                Heading::Constraints => sections.constraints.extend(paragraphs),
                Heading::Output => sections.output.extend(paragraphs),
                _ => {}
            }
        }

        // Some archives repeat the later sections at the end of the first.
        let first = sections.input.first();
        if let Some(repeat) = sections.task.iter().rposition(|paragraph| Some(paragraph) == first) {
            sections.task.truncate(repeat);
        }

        sections.task.truncate(MOST_PARAGRAPHS);
        sections.output.truncate(MOST_PARAGRAPHS);
        if sections.input.len().max(sections.constraints.len()) > MOST_PARAGRAPHS {
            return Self::default();
        }
        sections
    }
}

/// The paragraphs under each heading, down to the samples.
fn parts(page: &Page) -> Vec<(Heading, Vec<Paragraph>)> {
    let mut parts = Vec::new();
    let (mut heading, mut start) = (Heading::Task, 0);
    let mut has_input = false;
    for (at, line) in page.lines.iter().enumerate().filter(|&(at, _)| !page.is_in_block(at)) {
        let Some(next) = heading_of(line) else { continue };
        parts.push((heading, paragraphs(page, start..at)));

        // The task may have an example of its own.
        has_input |= next == Heading::Input;
        if next == Heading::Samples && has_input {
            return parts;
        }
        (heading, start) = (next, at + 1);
    }

    parts.push((heading, paragraphs(page, start..page.lines.len())));
    parts
}

fn heading_of(line: &str) -> Option<Heading> {
    if line.trim().len() > LONGEST_HEADING || after_bullet(line.trim()).is_some() {
        return None;
    }

    let words = without_marks(line).to_lowercase();
    let words = words.trim_end_matches("copy");
    let words = words.trim_end_matches(|c: char| c.is_ascii_digit() || " :#*".contains(c));
    Some(match words {
        "problem statement" | "problem" | "statement" | "description" | "task" => Heading::Task,
        "input" | "inputs" | "input format" | "input specification" => Heading::Input,
        "constraints" | "constraint" | "limits" => Heading::Constraints,
        "sample input" | "example input" | "example" | "examples" | "sample" => Heading::Samples,
        "output" | "outputs" | "output format" | "output specification" => Heading::Output,
        "partial score" | "partial scores" | "partial points" | "subscores" => Heading::Other,
        "subtask" | "subtasks" | "scoring" | "note" | "notes" | "interaction" => Heading::Other,
        _ if line.starts_with("# ") => Heading::Task,
        _ if line.starts_with("##") => Heading::Other,
        _ => return None,
    })
}

fn paragraphs(page: &Page, lines: std::ops::Range<usize>) -> Vec<Paragraph> {
    let mut paragraphs: Vec<Paragraph> = Vec::new();
    let mut previous = None;
    for at in lines {
        let line = page.lines[at].trim();
        let (layout, text) = match after_bullet(line) {
            _ if page.is_in_block(at) => (Layout::Block, line),
            Some(item) => (Layout::Item, item),
            None => (Layout::Prose, line),
        };

        // Markdown wraps a paragraph's lines. HTML's have been joined already.
        let is_wrapped = |above: &Paragraph| {
            !page.is_html
                && !above.text.ends_with(['.', ':'])
                && text.starts_with(char::is_lowercase)
        };
        match (paragraphs.last_mut(), previous, layout) {
            (Some(above), Some(Layout::Block), Layout::Block) => above.text += &format!("\n{text}"),
            _ if text.is_empty() => {}
            (Some(above), Some(Layout::Prose | Layout::Item), Layout::Prose)
                if is_wrapped(above) =>
            {
                above.text += &format!(" {text}");
            }
            _ => paragraphs.push(Paragraph { text: text.to_owned(), layout }),
        }

        let is_gap = text.is_empty() && (layout, previous) != (Layout::Block, Some(Layout::Block));
        previous = (!is_gap).then_some(layout);
    }

    for paragraph in &mut paragraphs {
        paragraph.text = match paragraph.layout {
            Layout::Block => paragraph.text.trim().to_owned(),
            _ => tidy(&paragraph.text),
        };
    }
    paragraphs
}

fn after_bullet(line: &str) -> Option<&str> {
    if line == "•" {
        return Some("");
    }
    ["• ", "- ", "* ", "+ ", "◦ "].iter().find_map(|bullet| line.strip_prefix(bullet))
}

/// With single spaces, no bold, and one `$` for any of TeX's ways to start or end a formula.
fn tidy(text: &str) -> String {
    let mut tidied = String::new();
    for (at, part) in text.split('`').enumerate() {
        if at > 0 {
            tidied.push('`');
        }

        let mut part = part.to_owned();
        if at % 2 == 0 {
            for mark in ["\\(", "\\)", "\\[", "\\]", "$$$", "$$"] {
                part = part.replace(mark, "$");
            }
            part = part.replace("**", "");
        }
        tidied += &part;
    }
    tidied.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Splits after each full stop that is outside formulas, code and brackets.
pub fn sentences(text: &str) -> Vec<&str> {
    const ABBREVIATIONS: [&str; 9] = ["i.e", "e.g", "i. e", "e. g", " i", " e", "etc", "Mr", "."];

    let mut sentences = Vec::new();
    let mut start = 0;
    let mut quote = None;
    let mut depth = 0_usize;
    for (at, c) in text.char_indices() {
        match c {
            '$' | '`' if quote == Some(c) => quote = None,
            _ if quote.is_some() => {}
            '$' | '`' => quote = Some(c),
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            '.' | '!' | '?' if depth == 0 && text[at + 1..].starts_with(' ') => {
                let is_short = ABBREVIATIONS.iter().any(|short| text[..at].ends_with(short));
                if !is_short
                    || text[at + 2..].starts_with(char::is_uppercase) && !text[..at].ends_with("Mr")
                {
                    sentences.push(text[start..=at].trim());
                    start = at + 1;
                }
            }
            _ => {}
        }
    }

    sentences.push(text[start..].trim());
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}
