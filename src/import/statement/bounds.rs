//! The statement's list of constraints.

use super::labels::{Label, label_of, split_label, without_marks};
use super::page::Page;
use super::powers;
use crate::base::text::{self, is_word_char};
use crate::import::imported::Import;

const MOST_HEADINGS: usize = 20;
const MOST_LINES: usize = 500;
const LONGEST_BOUND: usize = 99;

/// What follows the statement in a copy of LeetCode's page.
const PAGE_FOOTERS: [&str; 5] =
    ["Seen this question", "Accepted", "Submissions", "Acceptance Rate", "Discussion ("];

/// The items under a heading.
#[derive(Default)]
struct ItemList<'a> {
    items: Vec<String>,
    /// The line that ended it.
    next_line: Option<&'a str>,
}

pub fn find(page: &Page, import: &mut Import) -> Vec<String> {
    let ItemList { mut items, next_line } = choose_list(page);
    if let Some(line) = next_line
        && may_be_constraint(line, &items)
    {
        let line = text::clip(line, 100);
        import.warn(format!("`{line}` follows the constraints, and is not taken for one"));
    }

    let kept_powers =
        page.is_html || items.iter().any(|item| has_comparison(item) && powers::has_power(item));
    if !kept_powers {
        for item in &mut items {
            *item = restore_powers(item, import);
        }
    }
    items
}

fn has_comparison(line: &str) -> bool {
    line.contains(['<', '>', '=', '≤', '≥']) || line.contains("\\le")
}

fn is_bound(line: &str) -> bool {
    has_comparison(line) && line.len() <= LONGEST_BOUND
}

fn is_note(line: &str) -> bool {
    without_marks(line).starts_with("Note")
}

/// The first list with a comparison in it, since a table of contents has the heading too. Older
/// statements list their bounds under "Note".
fn choose_list(page: &Page) -> ItemList<'_> {
    let constraints = || lists_under(page, |label, _| label == Label::Constraints);
    let notes = lists_under(page, |_, line| is_note(line));

    let mut lists = constraints().chain(notes);
    let with_bounds = lists.find(|list| list.items.iter().any(|item| has_comparison(item)));
    with_bounds.or_else(|| constraints().last()).unwrap_or_default()
}

fn lists_under(
    page: &Page,
    is_heading: fn(Label, &str) -> bool,
) -> impl Iterator<Item = ItemList<'_>> {
    let lists = page.lines.iter().enumerate().filter_map(move |(at, line)| {
        let (label, rest) = split_label(line)?;
        is_heading(label, line).then(|| read_list(rest, &page.lines[at + 1..]))
    });
    lists.take(MOST_HEADINGS)
}

/// `beside_heading` is the rest of the heading's line, and `lines` are those below it.
fn read_list<'a>(beside_heading: &str, lines: &'a [String]) -> ItemList<'a> {
    let mut items = Vec::new();
    if !beside_heading.is_empty() {
        items.push(beside_heading.to_owned());
    }

    let mut layout = ListLayout { after_blank: true, has_bullets: false, is_double_spaced: true };
    for (at, line) in lines.iter().enumerate().take(MOST_LINES) {
        let line = line.trim();
        if line.is_empty() {
            layout.after_blank = true;
            continue;
        }

        let after_bullet = after_bullet(line);
        let is_item = after_bullet.is_some()
            || !starts_other_part(line)
                && (items.is_empty() || layout.continues_with(line, lines.get(at + 2)));
        if !is_item {
            return ItemList { items, next_line: Some(line) };
        }

        layout.is_double_spaced &= layout.after_blank;
        layout.has_bullets |= after_bullet.is_some();
        layout.after_blank = false;

        let item = without_markdown(after_bullet.unwrap_or(line));
        if !item.is_empty() {
            items.push(item);
        }
    }
    ItemList { items, next_line: None }
}

/// How the lines of a list have been laid out so far.
struct ListLayout {
    after_blank: bool,
    has_bullets: bool,
    /// Some copies put a blank line between all items, and then a blank line does not end the list.
    is_double_spaced: bool,
}

impl ListLayout {
    /// Whether a line with no bullet is one more item. `two_below` would be the item after it.
    fn continues_with(&self, line: &str, two_below: Option<&String>) -> bool {
        if !self.after_blank {
            return true;
        }

        let is_above_bound = two_below.is_some_and(|below| is_bound(below));
        let is_sentence = line.ends_with('.') || line.split(' ').count() > 2 && is_above_bound;
        !self.has_bullets && (is_bound(line) || self.is_double_spaced && is_sentence)
    }
}

fn after_bullet(line: &str) -> Option<&str> {
    if line == "•" {
        return Some("");
    }
    ["• ", "- ", "* ", "+ ", "◦ "].iter().find_map(|bullet| line.strip_prefix(bullet))
}

fn starts_other_part(line: &str) -> bool {
    label_of(line).is_some() || PAGE_FOOTERS.iter().any(|footer| line.starts_with(footer))
}

/// Whether `line` is a note or a loose sentence that names a list of which `bounds` speak.
fn may_be_constraint(line: &str, bounds: &[String]) -> bool {
    const WORDS_READ: usize = 50;

    let is_list = |word: &str| {
        let forms = [format!("{word}["), format!("{word}.length")];
        bounds.iter().any(|bound| forms.iter().any(|form| bound.contains(form)))
    };
    let mut words = line.split(|c| !is_word_char(c)).take(WORDS_READ);
    (label_of(line).is_none() || is_note(line)) && words.any(|word| word.len() > 1 && is_list(word))
}

/// Without Markdown's marks. Between digits `**` is a power, and in quotes a backtick is itself.
pub fn without_markdown(line: &str) -> String {
    let mut plain = String::new();
    for part in line.split("**") {
        let is_power = part.trim_start().starts_with(|c: char| c.is_ascii_digit())
            && plain.trim_end().ends_with(|c: char| c.is_ascii_digit());
        if is_power {
            plain.push('^');
        }
        plain += part;
    }

    for mark in ["[", "]", "_", "*", "<", ">"] {
        plain = plain.replace(&format!("\\{mark}"), mark);
    }
    if !plain.contains("'`'") {
        plain = plain.replace('`', "");
    }

    plain.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Restores the powers that a copy flattened, and tells the user what was done and what was not.
fn restore_powers(line: &str, import: &mut Import) -> String {
    let restored = powers::restore(line);
    if restored != line {
        import.guess(format!("`{line}` lost its powers in the copy, and means `{restored}`"));
    }
    if let Some(number) = powers::doubtful_number(&restored) {
        import.warn(format!(
            "in `{restored}`, {number} is kept as it is, but may be a power that the copy flattened"
        ));
    }
    restored
}
