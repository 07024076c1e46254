//! The text of a statement above its examples.

use crate::base::scan::words;
use crate::base::text::same_name;
use crate::import::statement::bounds::without_markdown;
use crate::import::statement::page::Page;
use crate::import::statement::sections;

/// In bytes.
const LONGEST_BODY: usize = 20_000;
const LONGEST_SENTENCE: usize = 600;

pub struct Body {
    pub text: String,
    pub sentences: Vec<String>,
}

impl Body {
    pub fn of(page: &Page) -> Self {
        let mut text = String::new();
        for line in page.introduction() {
            let line = line.trim().trim_start_matches(['•', '◦', ' ']);
            // The title says what is asked, and not what is given.
            if line.starts_with('#') || text.len() + line.len() > LONGEST_BODY {
                continue;
            }

            // Markdown wraps a paragraph's lines.
            let is_wrapped = !page.is_html && line.starts_with(char::is_lowercase);
            text.push(if is_wrapped && !text.ends_with(['.', ':']) { ' ' } else { '\n' });
            text += &mend_subscripts(&without_markdown(line.trim_start_matches("- ")));
        }

        let sentences = text.lines().flat_map(sections::sentences);
        let sentences = sentences.filter(|sentence| sentence.len() <= LONGEST_SENTENCE);
        Self { sentences: sentences.map(str::to_owned).collect(), text }
    }

    /// A parameter's name as the text spells it, like `numRows` for `num_rows`.
    pub fn spelling<'a>(&'a self, name: &'a str) -> &'a str {
        let is_it = |word: &&str| same_name(word, name) && !word.starts_with(char::is_uppercase);
        words(&self.text).find(is_it).unwrap_or(name)
    }
}

/// A page's subscript may run on over what follows it, as in `u_(i,) v_i`.
pub fn mend_subscripts(line: &str) -> String {
    let mut mended = String::new();
    let mut rest = line;
    while let Some((before, after)) = rest.split_once("_(")
        && let Some((inside, after)) = after.split_once(')')
    {
        let subscript = inside.trim_end_matches([',', '<', '>', '=', ' ', ']']);
        if subscript.len() < inside.len() && subscript.chars().all(char::is_alphanumeric) {
            let space = if after.starts_with(char::is_alphanumeric) { " " } else { "" };
            mended += &format!("{before}_{inside}{space}");
        } else {
            mended += &format!("{before}_({inside})");
        }
        rest = after;
    }
    mended + rest
}
