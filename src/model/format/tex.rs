//! Takes TeX's dress off a line of a format, keeping where each character stood.

use std::ops::Range;

use crate::base::text::is_invisible;

/// Every way to write dots becomes this.
pub const DOTS: char = '…';

/// Each command with what it stands for. A command comes before any that is the start of it.
const COMMANDS: [(&str, Option<char>); 29] = [
    ("ldots", Some(DOTS)),
    ("cdots", Some(DOTS)),
    ("vdots", Some(DOTS)),
    ("ddots", Some(DOTS)),
    ("dotsb", Some(DOTS)),
    ("dotsc", Some(DOTS)),
    ("dots", Some(DOTS)),
    ("qquad", Some(' ')),
    ("quad", Some(' ')),
    ("space", Some(' ')),
    (" ", Some(' ')),
    (",", Some(' ')),
    (";", Some(' ')),
    (":", Some(' ')),
    ("\\", Some(' ')),
    ("times", Some('*')),
    ("cdot", Some('*')),
    ("ell", Some('l')),
    ("!", None),
    ("mathrm", None),
    ("mathit", None),
    ("mathtt", None),
    ("operatorname", None),
    ("textrm", None),
    ("textit", None),
    ("texttt", None),
    ("text", None),
    ("rm", None),
    ("it", None),
];

#[derive(Clone)]
pub struct Glyph {
    pub character: char,
    /// The bytes of the format's text that it comes from.
    pub span: Range<usize>,
}

/// `line` starts at the byte `offset` of its text. A command that is not known keeps its backslash.
pub fn glyphs(line: &str, offset: usize) -> Vec<Glyph> {
    let mut glyphs = Vec::new();
    let mut at = 0;
    while let Some(first) = line[at..].chars().next() {
        let (character, length) = first_glyph(&line[at..], first);
        if let Some(character) = character {
            glyphs.push(Glyph { character, span: offset + at..offset + at + length });
        }
        at += length;
    }
    glyphs
}

/// What the start of `text` stands for, and its length in bytes.
fn first_glyph(text: &str, first: char) -> (Option<char>, usize) {
    if text.starts_with("\\hspace") {
        return (Some(' '), text.find('}').map_or(text.len(), |end| end + 1));
    }
    if let Some(rest) = text.strip_prefix('\\')
        && let Some((name, meaning)) = COMMANDS.iter().find(|(name, _)| rest.starts_with(name))
    {
        return (*meaning, 1 + name.len());
    }

    let character = match first {
        '.' | ':' | '⋮' | '⋯' | '⋱' | '‥' | '：' | '・' => Some(DOTS),
        '−' | '–' => Some('-'),
        '×' | '·' | '⋅' => Some('*'),
        '~' => Some(' '),
        '$' | '`' => None,
        _ if first.is_whitespace() => Some(' '),
        _ if is_invisible(first) => None,
        _ => Some(first),
    };
    (character, first.len_utf8())
}
