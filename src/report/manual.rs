//! The manual for the terminal. Its pages are built in, since an installed gavel has no `docs/`.

use super::style::{BOLD, paint};

pub struct Topic {
    pub name: &'static str,
    pub summary: &'static str,
    page: &'static str,
    /// The heading of the one section to show, if not the whole page.
    section: Option<&'static str>,
}

macro_rules! topic {
    ($name:literal, $summary:literal) => {
        topic!($name, $name, None, $summary)
    };
    ($name:literal, $page:literal, $section:expr, $summary:literal) => {
        Topic {
            name: $name,
            summary: $summary,
            page: include_str!(concat!("../../docs/", $page, ".md")),
            section: $section,
        }
    };
}

pub const TOPICS: [Topic; 18] = [
    topic!("daily", "Short names, templates, the debugger, editors, the file to submit"),
    topic!("cases", "The workspace, problem.toml, values, limits, when two answers are equal"),
    topic!("commands", "Flags, verdicts, exit codes, JSON, the cache"),
    topic!("languages", "The forms of a variant, gavel.toml, more languages"),
    topic!("nodes", "Graphs and other nodes, codecs, hidden functions, what is unsupported"),
    topic!("contest", "Stdin/stdout cases, checkers, interactors"),
    topic!("checkers", "contest", Some("Checkers"), "Programs that say whether an answer is right"),
    topic!("formats", "The shape of a stdin/stdout input, and its constraints"),
    topic!("stress", "How inputs are searched and shrunk"),
    topic!("constraints", "The lines that say which inputs are legal: bounds, structures, classes"),
    topic!("generators", "stress", Some("Generators"), "Programs that make inputs"),
    topic!("guarantees", "Validators, lines with `?`, and lines about the answer"),
    topic!("slow", "Slow inputs, traps and checked builds: stress --worst"),
    topic!("compare", "How time, memory and growth are measured"),
    topic!("import", "Statements, folders of cases, the listener"),
    topic!("packages", "What is taken from an ICPC problem package"),
    topic!("sandbox", "Judging code that you do not trust"),
    topic!("systems", "Linux, macOS and WSL; the portable back end"),
];

pub fn topic(name: &str) -> Option<&'static Topic> {
    TOPICS.iter().find(|topic| topic.name.eq_ignore_ascii_case(name))
}

/// The list that ends `gavel help`.
pub fn contents() -> String {
    let mut out = format!("{}\n", paint(BOLD.underline(), "Manual (gavel help TOPIC):"));
    for Topic { name, summary, .. } in &TOPICS {
        out += &format!("  {}  {summary}\n", paint(BOLD, format!("{name:11}")));
    }
    out
}

impl Topic {
    pub fn render(&self) -> String {
        let mut out = String::new();
        // Every second part is a fenced block, whose first line names its language.
        for (at, part) in self.markdown().split("```").enumerate() {
            if at % 2 == 0 {
                out += &prose(part.strip_prefix('\n').unwrap_or(part));
            } else {
                out.extend(part.lines().skip(1).map(|line| indented(4, line)));
            }
        }
        out.trim_end().to_owned() + "\n"
    }

    fn markdown(&self) -> &'static str {
        let Some(heading) = self.section else { return self.page };
        let section = &self.page[self.page.find(&format!("## {heading}\n")).unwrap_or(0)..];
        &section[..section.find("\n## ").unwrap_or(section.len())]
    }
}

fn indented(spaces: usize, line: &str) -> String {
    format!("{:spaces$}{line}", "").trim_end().to_owned() + "\n"
}

/// Markdown with no fenced block in it.
fn prose(markdown: &str) -> String {
    let mut out = String::new();
    let mut columns: Option<Vec<String>> = None;
    for line in markdown.lines() {
        let line = with_links_as_commands(&line.replace("**", ""));
        if !line.starts_with('|') {
            columns = None;
            match line.strip_prefix('#') {
                Some(heading) => out += &paint(BOLD, heading.trim_start_matches(['#', ' '])),
                None => out += &line,
            }
            out.push('\n');
        } else if let Some(headings) = &columns {
            out += &table_row(headings, &cells(&line));
        } else {
            columns = Some(cells(&line));
        }
    }
    out
}

fn cells(row: &str) -> Vec<String> {
    let inside = row.trim_matches(['|', ' ']);
    inside.split(" | ").map(|cell| cell.replace("\\|", "|")).collect()
}

/// The manual's tables are too wide for a terminal, so a row is shown as an item of a list.
fn table_row(headings: &[String], cells: &[String]) -> String {
    if cells[0] == "---" {
        return String::new();
    }

    let mut out = indented(2, &paint(BOLD, &cells[0]));
    for (heading, cell) in headings.iter().zip(cells).skip(1) {
        let label = if headings.len() > 2 { format!("{heading}: ") } else { String::new() };
        for example in cell.split(" · ") {
            out += &indented(6, &format!("{label}{example}"));
        }
    }
    out
}

/// A link to another page becomes its text and the command that shows that page.
fn with_links_as_commands(mut rest: &str) -> String {
    let mut out = String::new();
    while let Some((before, after)) = rest.split_once("](")
        && let Some((before, text)) = before.rsplit_once('[')
        && let Some((target, after)) = after.split_once(')')
    {
        out += before;
        out += text;

        let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
        let page = file.strip_suffix(".md").and_then(topic);
        if let Some(page) = page {
            let section = topic(anchor).filter(|topic| topic.section.is_some());
            out += &format!(" (`gavel help {}`)", section.unwrap_or(page).name);
        }
        rest = after;
    }
    out + rest
}
