//! Tells a sample's output from what is said about it, where a copy has nothing between the two.

use super::phrases::contains_any;
use crate::base::scan::words;
use crate::base::text;

/// Words that English has and outputs seldom do.
const COMMON_WORDS: &str = "after all an and are as at be both by can cannot each for from has have \
                            here if in is it let note of on only or print see since so than that \
                            the then there these this to we when which will with you";
/// In bytes. Each line that reads as a sentence is looked for in this much text.
const LONGEST_SEARCHED: usize = 64 << 10;
const MOST_LINES_SEARCHED: usize = 2000;

/// Where an output's own sentences would come from.
pub struct Dictation<'a> {
    /// The text above the samples.
    pub description: &'a str,
    pub input: &'a str,
}

impl Dictation<'_> {
    /// Whether the input has the line's wording, or the description gives it as something to print.
    fn has(&self, line: &str) -> bool {
        let parts = line.split(|c: char| c.is_ascii_digit()).map(str::trim);
        let wording = parts.max_by_key(|part| part.len()).unwrap_or(line);
        let [description, input] = [self.description, self.input]
            .map(|text| &text[..text.floor_char_boundary(LONGEST_SEARCHED)]);

        let is_given = |(at, _): (usize, &str)| {
            let (before, after) = (&description[..at], &description[at + wording.len()..]);
            let is_quoted = before.ends_with(['"', '“', '`', '\'', '«']);
            let is_printed =
                ["print ", "Print ", "output "].iter().any(|verb| before.ends_with(verb));
            is_quoted && !after.starts_with(char::is_alphabetic)
                || is_printed && wording.starts_with(char::is_uppercase)
        };
        input.lines().any(|own| own == line)
            || wording.contains(char::is_alphabetic)
                && description.match_indices(wording).any(is_given)
    }
}

/// The first line of prose that follows a blank one.
pub fn after_blank(lines: &[String]) -> Option<usize> {
    (1..lines.len()).find(|&at| lines[at - 1].is_empty() && is_prose(&lines[at]))
}

/// The first line of what is said about an output. It is never the output's own first line.
pub fn start(lines: &[String], dictation: &Dictation) -> Option<usize> {
    let first = lines.first()?;
    let prints_sentences = is_sentence(first);
    let starts_note = |&at: &usize| {
        let line = &lines[at];
        let follows_blank = lines[at - 1].is_empty();
        let is_said = is_sentence(line) || follows_blank && is_prose(line);

        // Where the output is made of sentences, only a gap and a new wording can end it.
        let is_like_first = words(line).next() == words(first).next();
        let may_be_output = prints_sentences && (is_like_first || !follows_blank);
        is_said && !may_be_output && !dictation.has(line)
    };
    let mut start = (1..lines.len().min(MOST_LINES_SEARCHED)).find(starts_note)?;

    // A copy breaks a sentence at each formula, and its first pieces may not read as one.
    while start > 1
        && runs_on(&lines[start - 1], &lines[start])
        && !dictation.has(&lines[start - 1])
    {
        start -= 1;
    }
    Some(start)
}

/// A remark on an output that ends like an explanation, though it was not taken for one.
pub fn doubt(lines: &[String], dictation: &Dictation) -> Option<String> {
    let last = lines.iter().rfind(|line| !line.is_empty())?;
    let is_lone_equation = last.contains('=') && !lines[0].contains('=');
    let is_doubtful =
        if lines.len() > 1 { is_prose(last) || is_lone_equation } else { is_sentence(last) };
    (is_doubtful && !dictation.has(last)).then(|| {
        format!("`{}` is kept in its output, but may be an explanation", text::clip(last, 60))
    })
}

/// Whether `line` looks like the part of a sentence that comes before `next`.
fn runs_on(line: &str, next: &str) -> bool {
    let is_answer = ["yes", "no"].iter().any(|word| word.eq_ignore_ascii_case(line));
    let has_opening = line.starts_with(char::is_uppercase) && line.contains(char::is_lowercase);
    let is_continued = !next.starts_with(char::is_uppercase);
    // What follows a formula starts with the space or the mark that followed it.
    let follows_formula = next.starts_with([',', '.'])
        || next.strip_prefix(' ').is_some_and(|rest| rest.starts_with(char::is_lowercase));
    let is_between_formulas = line.starts_with(' ') && words(line).any(is_common);

    line.ends_with(',')
        || follows_formula
        || is_between_formulas
        || is_continued && has_opening && !is_answer
}

fn is_common(word: &str) -> bool {
    COMMON_WORDS.split(' ').any(|common| common.eq_ignore_ascii_case(word))
}

fn is_prose(line: &str) -> bool {
    let is_word = |word: &&str| word.len() > 1 && word.starts_with(char::is_alphabetic);
    let words = line.split(' ').filter(is_word).count();
    words > 3 || words > 0 && line.ends_with('.') || !line.is_ascii()
}

/// Whether a line reads as a sentence, or as a piece of one.
fn is_sentence(line: &str) -> bool {
    let is_word = |word: &&str| word.len() > 1 && word.chars().skip(1).all(char::is_lowercase);
    let count = words(line).filter(is_word).count();
    let has_common_word = words(line).filter(is_word).any(is_common);

    let is_capitalised = line.trim_start().starts_with(char::is_uppercase);
    let is_punctuated = line.ends_with(['.', ':']) || line.contains(", ");
    let has_numbers = line.contains(|c: char| c.is_ascii_digit());
    let is_formula = has_numbers
        && (contains_any(line, &["×", "≤", "≥", "→", "−"])
            || line.contains('=') && line.ends_with('.'));

    has_common_word && (is_capitalised || is_punctuated || has_numbers || count > 2)
        || is_punctuated && line.contains(' ') && count > 1
        || is_formula
        || line.contains(['。', '、'])
}
