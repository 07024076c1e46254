//! Puts back the `$` signs of text that was copied from a browser, or typed without TeX.
//!
//! A copy flattens `a_i` to `ai` and `10^5` to `105`. By the browser and the site, it may also end
//! a line after each formula, or give each formula two or three times.

pub mod repeats;
mod scripts;

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use super::tex;

const RELATIONS: [char; 6] = ['≤', '≥', '≠', '<', '>', '='];
const OPERATORS: &str = "+-*⋅·×/|…^_∑";
const CELL_MARKS: [char; 5] = ['.', '#', '*', '?', '@'];
const SHORT_WORDS: &str =
    "a A I am an as at be by do if in is it no of on or so to up we and are for the all each";
/// After these, "a" is a name and no article.
const AFTER_NAME: &str = "and or of is are with consisting in to";

const COMMANDS: [(&str, &str); 13] = [
    ("\\,", ""),
    ("−", "-"),
    ("\\leq", "≤"),
    ("\\le ", "≤"),
    ("\\geq", "≥"),
    ("\\ge ", "≥"),
    ("\\neq", "≠"),
    ("\\ldots", "…"),
    ("\\cdots", "…"),
    ("\\dots", "…"),
    ("\\cdot", "⋅"),
    ("\\times", "×"),
    ("...", "…"),
];

/// What the whole of a statement shows of how it was copied.
pub struct Copy {
    /// How many times each formula is given.
    repeats: usize,
    /// The words that stand beside a relation, like `ai`.
    names: HashSet<String>,
    has_powers: bool,
}

impl Copy {
    /// `None` if `text` marks its formulas.
    pub fn of(text: &str) -> Option<Self> {
        if text.matches('$').count() > 1 {
            return None;
        }

        let text = joined(&plain(text));
        let mut copy = Self {
            repeats: repeats::count(&text),
            names: HashSet::new(),
            has_powers: text.contains('^'),
        };
        for aside in text.split(['(', ')', '\n']).filter(|part| part.contains(RELATIONS)) {
            let words = aside.split(|c: char| !c.is_ascii_alphabetic());
            let is_name =
                |word: &&str| scripts::may_be_flattened(word) && !is_one_of(word, SHORT_WORDS);
            copy.names.extend(words.filter(is_name).map(str::to_owned));
        }
        Some(copy)
    }

    pub fn restore(&self, text: &str) -> String {
        joined(&plain(text)).lines().map(|line| self.restore_line(line) + "\n").collect()
    }

    fn restore_line(&self, line: &str) -> String {
        let words: Vec<&str> = line.split_whitespace().collect();
        let mut parts = Vec::new();
        let mut run = Vec::new();
        for (at, &word) in words.iter().enumerate() {
            let (word, ordinal) = word.find("-th").map_or((word, ""), |end| word.split_at(end));
            let is_mathematics =
                self.is_mathematics(word, run.last().copied(), words.get(at + 1).copied());
            if is_mathematics {
                run.push(word);
            }

            let ends_run = !is_mathematics
                || !ordinal.is_empty()
                || word.ends_with(['.', ':'])
                || at + 1 == words.len();
            if ends_run && !run.is_empty() {
                let suffix = if is_mathematics { ordinal } else { "" };
                parts.push(self.marked(&std::mem::take(&mut run).join(" ")) + suffix);
            }
            if !is_mathematics {
                parts.push(with_mark_quoted(words[at]));
            }
        }
        parts.join(" ")
    }

    /// `previous` is the word before it, if that is mathematics.
    fn is_mathematics(&self, word: &str, previous: Option<&str>, next: Option<&str>) -> bool {
        let bare = word.trim_matches(['(', ')', ',', '.', ';', ':']);
        if word.contains(['\'', '"', '`', '«', '“', '’', '•'])
            || word.starts_with("i.e")
            || word.starts_with("e.g")
        {
            return false;
        }
        let is_range = bare.contains('–') || matches!(bare, "a-z" | "A-Z" | "0-9");
        if is_range
            || (previous.is_none()
                && word.starts_with(CELL_MARKS)
                && !word.contains(char::is_alphanumeric))
        {
            return false;
        }
        if bare.is_empty() || bare == "-" {
            return previous.is_some() && bare.is_empty()
                || self.is_minus(previous, next) && bare == "-"
                || word == "(";
        }
        if bare.contains(|c: char| {
            c.is_ascii_digit()
                || RELATIONS.contains(&c)
                || (OPERATORS.contains(c) && !"-/".contains(c))
        }) {
            return true;
        }

        let follows_operator = previous.is_some_and(|it| {
            it.trim_end_matches(',').ends_with(|c| RELATIONS.contains(&c) || OPERATORS.contains(c))
        });
        if is_one_of(bare, SHORT_WORDS) {
            let is_name = !word.ends_with(bare)
                || next.is_none_or(|next| {
                    is_one_of(next, AFTER_NAME)
                        || next.trim_end_matches([',', ')', '.']).len() == 1
                        || !next.starts_with(char::is_alphanumeric)
                });
            return (follows_operator && bare.len() < 3 && bare != "to")
                || (bare == "a" && is_name);
        }

        let is_name =
            |name: &str| name.len() == 1 || self.names.contains(name) || tex::is_function(name);
        let is_index = |name: &str| name.len() == 2 && name.ends_with('i') && name != "hi";
        let once = repeats::remove(bare, self.repeats);
        let mut names = once.split(|c: char| !c.is_alphabetic()).filter(|name| !name.is_empty());
        names.all(|name| is_name(name) || is_index(name) || (follows_operator && name.len() == 2))
            && once.contains(char::is_alphabetic)
    }

    /// A hyphen between spaces is a minus sign before a number or a name, and otherwise a dash.
    fn is_minus(&self, previous: Option<&str>, next: Option<&str>) -> bool {
        let is_operand = |next: &str| {
            next.starts_with(|c: char| c.is_ascii_digit())
                || (next != "a" && self.is_mathematics(next, None, None))
        };
        previous.is_some_and(|previous| !previous.ends_with(')')) && next.is_some_and(is_operand)
    }

    /// A run of mathematics with `$` around its formulas, and the prose's own punctuation outside.
    fn marked(&self, run: &str) -> String {
        let run = repeats::remove(run, self.repeats);
        let mut marked = String::new();
        let mut start = 0;
        for end in aside_parentheses(&run).into_iter().chain([run.len()]) {
            let part = &run[start..end];
            let formula = part.trim_matches([' ', ',', '.', ';', ':']);
            let restored = format!("${}$", scripts::restore(formula, self.has_powers));
            marked += &if formula.is_empty() {
                part.to_owned()
            } else {
                part.replacen(formula, &restored, 1)
            };

            start = (end + 1).min(run.len());
            marked += &run[end..start];
        }
        marked
    }
}

/// A copy loses the font that sets apart a grid's characters, as in "either . or #".
fn with_mark_quoted(word: &str) -> String {
    match word.strip_prefix(CELL_MARKS) {
        Some(rest @ ("" | "," | ".")) => format!("`{}`{rest}", &word[..1]),
        _ => word.to_owned(),
    }
}

fn is_one_of(word: &str, words: &str) -> bool {
    words.split(' ').any(|other| other == word)
}

/// Where the parentheses are that hold a relation, or whose fellow is outside the run.
fn aside_parentheses(run: &str) -> Vec<usize> {
    let (mut found, mut open) = (Vec::new(), Vec::new());
    for (at, c) in run.char_indices() {
        match (c, open.last()) {
            ('(', _) => open.push(at),
            (')', None) => found.push(at),
            (')', Some(&start)) => {
                open.pop();
                if run[start..at].contains(RELATIONS) {
                    found.extend([start, at]);
                }
            }
            _ => {}
        }
    }
    found.extend(open);
    found.sort_unstable();
    found
}

/// With plain letters for italic ones, and a symbol for each of TeX's commonest commands.
fn plain(text: &str) -> String {
    let is_italic = |c: char| matches!(c, '\u{1d400}'..='\u{1d7ff}' | 'ℎ');
    let upright = text.chars().map(|c| if is_italic(c) { c.nfkc().next().unwrap_or(c) } else { c });
    COMMANDS
        .iter()
        .fold(upright.collect(), |text: String, (command, symbol)| text.replace(command, symbol))
}

/// Without the line ends that a copy puts after a formula, or between its symbols.
fn joined(text: &str) -> String {
    let mut joined = String::new();
    for line in text.lines() {
        if joined.ends_with(['.', ':']) || !goes_on(line) {
            joined.push('\n');
        } else if !line.starts_with([')', ',', '.', '-']) {
            joined.push(' ');
        }
        joined += line;
    }
    joined
}

/// Whether a line is the rest of the sentence above it, and no item of a list.
fn goes_on(line: &str) -> bool {
    let is_symbol = |word: &str| word.chars().count() == 1 || tex::is_number(word);
    let is_word = |word: &str| {
        word.len() > 1 && word.trim_end_matches([',', '.']).chars().all(char::is_lowercase)
    };
    let is_bound = line.contains(RELATIONS) && !line.contains('(');

    line.starts_with([')', '(', ',', '.', ';', '—', '–', ':'])
        || line.starts_with(RELATIONS)
        || line.starts_with("-th")
        || line
            .split(' ')
            .find(|word| !is_symbol(word))
            .is_none_or(|word| is_word(word) && !is_bound)
}
