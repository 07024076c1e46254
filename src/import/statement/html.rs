//! HTML to plain lines.
//!
//! A statement is often Markdown with some HTML, in which a browser would lose `a<b`, `vector<int>`
//! and `&timestamp`. So the tokenizer is shown one possible tag or entity at a time, and the text
//! stays as it is unless that is a known tag or a whole entity.

use html5gum::{DefaultEmitter, Token, Tokenizer};

use super::phrases::contains_any;
use super::tex_marks::TexMarks;
use crate::base::text::is_invisible;

/// The tags that start and end a line.
const BLOCK_TAGS: &str = "p div pre br hr ul ol li h1 h2 h3 h4 h5 h6 tr table section article \
                          blockquote title header footer";
const INLINE_TAGS: &str = "a b i u s em strong code span font sup sub var tt kbd samp small img \
                           meta link html head body main nav td th thead tbody script style \
                           center mark strike del ins label button figure figcaption video source \
                           details summary";
const LONGEST_ENTITY_NAME: usize = 32;

/// These stand for the start and the end of preformatted text. Unicode keeps them for a program's own use.
pub const BLOCK_START: char = '\u{fdd0}';
pub const BLOCK_END: char = '\u{fdd1}';

pub fn looks_like(text: &str) -> bool {
    const SIGNS: [&str; 12] = [
        "</p>",
        "</pre>",
        "</li>",
        "</code>",
        "</strong>",
        "</div>",
        "</sup>",
        "</b>",
        "<br",
        "</h1>",
        "</P>",
        "</PRE>",
    ];
    contains_any(text, &SIGNS)
}

/// How much of the markup within a line is kept.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Style {
    /// Only powers and subscripts, as in `10^5` and `a_(i + 1)`.
    #[default]
    Plain,
    /// As Markdown with TeX has it: `$a_{i + 1}$`, code in backquotes, and a paragraph on one line.
    Tex,
}

pub fn to_text(mut html: &str, style: Style) -> String {
    let mut plain = PlainText { style, ..PlainText::default() };
    while let Some(at) = html.find(['<', '&']) {
        plain.push(&html[..at]);
        html = &html[at..];

        if let Some((decoded, rest)) = entity(html) {
            plain.text += &decoded;
            html = rest;
        } else if let Some(comment) = html.strip_prefix("<!--") {
            html = comment.split_once("-->").map_or("", |(_, rest)| rest);
        } else if let Some((tag, rest)) = known_tag(html) {
            plain.apply(&tag);
            html = skip_unseen(&tag, rest);
        } else {
            plain.text += &html[..1];
            html = &html[1..];
        }
    }
    plain.text + html
}

/// Text that has no tags, like a sample that was cut out of a page, without its entities.
pub fn decode_entities(mut html: &str) -> String {
    let mut text = String::new();
    while let Some(at) = html.find('&') {
        let (decoded, rest) = entity(&html[at..]).unwrap_or(("&".to_owned(), &html[at + 1..]));
        text += &html[..at];
        text += &decoded;
        html = rest;
    }
    text + html
}

fn tokens(html: &str) -> impl Iterator<Item = Token<usize>> {
    Tokenizer::new_with_emitter(html, DefaultEmitter::new_with_span()).flatten()
}

/// The text of the entity that `html` starts with, and what follows it.
fn entity(html: &str) -> Option<(String, &str)> {
    let name = html.strip_prefix('&')?.bytes().take(LONGEST_ENTITY_NAME);
    let name_length = name.take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'#').count();
    let rest = html[1 + name_length..].strip_prefix(';')?;

    let mut decoded = String::new();
    for token in tokens(&html[..html.len() - rest.len()]) {
        match token {
            Token::String(text) => decoded += &String::from_utf8_lossy(&text),
            // It took only the start of the name, like `&times` from `&timestamp;`.
            Token::Error(error)
                if *error == html5gum::Error::MissingSemicolonAfterCharacterReference =>
            {
                return None;
            }
            _ => {}
        }
    }
    Some((decoded, rest))
}

pub enum Tag {
    /// With its classes.
    Start(&'static str, String),
    End(&'static str),
    Doctype,
}

/// The tag that `html` starts with, and what follows it. A tag must close before the next `<`.
fn known_tag(html: &str) -> Option<(Tag, &str)> {
    let before_next = html.strip_prefix('<')?.split('<').next()?;
    let candidate = &html[..=1 + before_next.rfind('>')?];

    let token = tokens(candidate).find(|token| !matches!(token, Token::Error(_)))?;
    let (tag, span) = match token {
        Token::StartTag(tag) => {
            let classes = tag.attributes.get(&b"class"[..]);
            let classes = classes.map(|classes| String::from_utf8_lossy(classes).into_owned());
            (Tag::Start(known_name(&tag.name)?, classes.unwrap_or_default()), tag.span)
        }
        Token::EndTag(tag) => (Tag::End(known_name(&tag.name)?), tag.span),
        Token::Doctype(doctype) => (Tag::Doctype, doctype.span),
        _ => return None,
    };
    Some((tag, html.get(span.end..)?))
}

fn known_name(name: &[u8]) -> Option<&'static str> {
    BLOCK_TAGS.split(' ').chain(INLINE_TAGS.split(' ')).find(|known| known.as_bytes() == name)
}

fn is_block(name: &str) -> bool {
    BLOCK_TAGS.split(' ').any(|block| block == name)
}

/// What follows `tag`, less the script or the style sheet that it starts, or a block's first line end.
fn skip_unseen<'a>(tag: &Tag, rest: &'a str) -> &'a str {
    match tag {
        Tag::Start(name @ ("script" | "style"), _) => {
            rest.find(&format!("</{name}")).map_or("", |end| &rest[end..])
        }
        Tag::Start("pre", _) => rest.strip_prefix('\n').unwrap_or(rest),
        _ => rest,
    }
}

/// The text so far, with headings and bullets marked as in Markdown.
#[derive(Default)]
struct PlainText {
    text: String,
    /// Where the text of an open `<sup>` or `<sub>` starts.
    index_start: Option<usize>,
    is_preformatted: bool,
    style: Style,
    marks: TexMarks,
}

impl PlainText {
    fn push(&mut self, text: &str) {
        if self.marks.is_in_paragraph && !self.is_preformatted {
            self.text += &text.replace('\n', " ");
        } else {
            self.text += text;
        }
    }

    fn apply(&mut self, tag: &Tag) {
        if self.style == Style::Tex && self.marks.apply(tag, self.is_preformatted, &mut self.text) {
            return;
        }

        match tag {
            Tag::Start("sup" | "sub", _) => self.index_start = Some(self.text.len()),
            Tag::End("sup") => self.close_index('^'),
            Tag::End("sub") => self.close_index('_'),
            Tag::Start("h1" | "title", _) => self.text += "\n# ",
            Tag::Start("h2" | "h3" | "h4", _) => self.text += "\n## ",
            Tag::Start("li", _) => self.text += "\n• ",
            Tag::End("li") => {}
            Tag::Start("pre", _) => {
                self.text.extend(['\n', BLOCK_START]);
                self.is_preformatted = true;
            }
            Tag::End("pre") => {
                self.text.extend([BLOCK_END, '\n']);
                self.is_preformatted = false;
            }
            // Some sites put each line of a sample in a `div`.
            Tag::Start("div", _) if self.is_preformatted => {}
            Tag::Start("p" | "div", _) if self.ends_with_bullet() => self.stay_beside_bullet(),
            Tag::Start(name, _) | Tag::End(name) if is_block(name) => self.text.push('\n'),
            _ => {}
        }
    }

    fn ends_with_bullet(&self) -> bool {
        // Looking back over any amount of white space would take quadratic time.
        const LOOK_BACK: usize = 20;
        let start = self.text.floor_char_boundary(self.text.len().saturating_sub(LOOK_BACK));
        self.text[start..].trim_end().ends_with('•')
    }

    /// The first paragraph of a list's item goes on the bullet's line.
    fn stay_beside_bullet(&mut self) {
        self.text.truncate(self.text.trim_end().len());
        self.text.push(' ');
        self.index_start = self.index_start.filter(|&start| self.text.is_char_boundary(start));
    }

    /// Rewrites an exponent or a subscript with its mark, as in `10^5` or `a_(i + 1)`.
    fn close_index(&mut self, mark: char) {
        let Some(start) = self.index_start.take() else { return };
        let written = self.text.split_off(start);

        let index = written.trim_matches(|c: char| c.is_whitespace() || is_invisible(c));
        if matches!(index, "" | "th" | "st" | "nd" | "rd") {
            self.text += &written;
        } else if index.trim_start_matches('-').chars().all(char::is_alphanumeric) {
            self.text += written.replacen(index, &format!("{mark}{index}"), 1).trim_start();
        } else {
            self.text += &format!("{mark}({index})");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Style;

    fn to_text(html: &str) -> String {
        super::to_text(html, Style::Plain)
    }

    #[test]
    fn code_and_comparisons_are_not_markup() {
        for text in [
            "a < b",
            "a<b",
            "i<n and j>0",
            "a<b and c<d",
            "vector<int>",
            "x && y",
            "&timestamp",
            "p = &timestamp;",
            "&head;",
            "a<b s=\"x>",
        ] {
            assert_eq!(to_text(&format!("<em>{text}</em>")), text);
        }
    }

    #[test]
    fn entities_are_decoded_once() {
        assert_eq!(to_text("&lt;b&gt; &amp;lt; &#39;&#x41; &oplus;&semi;"), "<b> &lt; 'A ⊕;");
    }

    #[test]
    fn tags_become_lines_and_marks() {
        let html = "<!DOCTYPE html><style>p>a{}</style><!-- <p> --><LI> <p class='a>b'>10<sup>5</sup> \
                    a<sub>i + 1</sub> k<sup>th</sup></p >é";
        assert_eq!(to_text(html), "\n• 10^5 a_(i + 1) kth\né");
    }
}
