//! Splits a constraint into words, numbers, quoted text and symbols, however it was typeset.

use crate::base::text::{is_invisible, is_word_char};
use crate::constraints::range::Range;

/// A command comes before any that is the start of it.
const SPELLINGS: [(&str, &str); 15] = [
    ("It's ", "It is "),
    ("it's ", "it is "),
    ("won't ", "will not "),
    ("can't ", "can not "),
    ("n't ", " not "),
    ("cannot ", "can not "),
    ("\\leq", "<="),
    ("\\le", "<="),
    ("\\geq", ">="),
    ("\\ge", ">="),
    ("\\neq", "!="),
    ("\\ne", "!="),
    ("\\times", "*"),
    ("\\cdot", "*"),
    ("**", "^"),
];
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
const SUPERSCRIPTS_LOWERED: &str = "0123456789-";

/// The symbols of more than one character. Each comes before any that is the start of it.
const LONG_SYMBOLS: [&str; 8] = ["<=", ">=", "==", "!=", "<<", "&&", "...", ".."];
/// Spaces, and the marks that Markdown and TeX put around a formula.
const IGNORED: [char; 3] = [' ', '`', '$'];

#[derive(Debug, Clone, PartialEq)]
pub enum Token {
    Word(String),
    Number(i128),
    Decimal(f64),
    Quoted(String),
    Symbol(String),
}

impl Token {
    pub fn is_quoted(&self) -> bool {
        matches!(self, Self::Quoted(_))
    }

    /// Whether it is this text in quotes, in any letter case.
    pub fn is_quote_of(&self, text: &str) -> bool {
        matches!(self, Self::Quoted(own) if own.eq_ignore_ascii_case(text))
    }
}

impl std::fmt::Display for Token {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Word(text) | Self::Symbol(text) => f.write_str(text),
            Self::Number(number) => write!(f, "{number}"),
            Self::Decimal(number) => write!(f, "{number}"),
            Self::Quoted(text) => write!(f, "'{text}'"),
        }
    }
}

pub fn tokens(line: &str) -> Vec<Token> {
    // A page's subscript may have swallowed the comma after it.
    let line = as_typed(line).replace("_(i,)", "_i, ").replace("_(j,)", "_j, ");
    let mut rest =
        line.trim_start_matches([' ', '•']).trim_end().trim_end_matches(['.', ';', ',', '。']);

    let mut tokens = Vec::new();
    let mut open_brackets = 0;
    let mut follows_word = false;
    while let Some(first) = rest.chars().next() {
        match first {
            '[' | '{' | '(' => open_brackets += 1,
            ']' | '}' | ')' => open_brackets -= 1,
            _ => {}
        }

        // In brackets, `[1,100]` is two numbers.
        let (mut token, mut length) = first_token(rest, first, open_brackets == 0);
        // The apostrophe of `0's` or `node's` opens no quotation.
        if follows_word
            && rest.starts_with("'s")
            && !rest[2..].starts_with(is_word_char)
            && !rest[2..].starts_with('\'')
        {
            (token, length) = (Token::Symbol("'".to_owned()), 1);
        }

        follows_word = is_word_char(first);
        if !IGNORED.contains(&first) {
            tokens.push(token);
        }
        rest = &rest[length..];
    }
    tokens
}

/// The line as a keyboard would type it: `≤` and `\le` become `<=`, and `10⁵` becomes `10^5`.
pub fn as_typed(line: &str) -> String {
    let mut line = line.to_owned();
    for (spelling, typed) in SPELLINGS {
        line = line.replace(spelling, typed);
    }

    let mut typed = String::new();
    let mut is_in_exponent = false;
    for c in line.chars() {
        let lowered = lower_superscript(c);
        if lowered.is_some() && !is_in_exponent {
            typed.push('^');
        }
        is_in_exponent = lowered.is_some();

        match c {
            '≤' | '⩽' | '≦' => typed += "<=",
            '≥' | '⩾' | '≧' => typed += ">=",
            '≠' => typed += "!=",
            '−' | '–' | '‑' => typed.push('-'),
            '×' | '·' | '⋅' | '∗' => typed.push('*'),
            '‘' | '’' | '′' => typed.push('\''),
            '“' | '”' => typed.push('"'),
            'ᵢ' => typed += "_i",
            'ⱼ' => typed += "_j",
            _ if c.is_whitespace() => typed.push(' '),
            _ if is_invisible(c) => {}
            _ => typed.push(lowered.unwrap_or(c)),
        }
    }
    typed
}

fn lower_superscript(c: char) -> Option<char> {
    let position = SUPERSCRIPTS.chars().position(|superscript| superscript == c)?;
    SUPERSCRIPTS_LOWERED.chars().nth(position)
}

/// The token at the start of `text`, whose first character is `first`, and its length in bytes.
pub fn first_token(text: &str, first: char, allows_thousands: bool) -> (Token, usize) {
    if first.is_ascii_digit() {
        let length = number_length(text, allows_thousands);
        return (number(&text[..length].replace([',', '_'], "")), length);
    }
    if is_word_char(first) {
        let length = word_length(text);
        return (Token::Word(text[..length].to_owned()), length);
    }
    if matches!(first, '\'' | '"')
        && let Some(end) = closing_quote(text, first)
    {
        return (Token::Quoted(unescaped(&text[1..end])), end + 1);
    }

    let long_symbol = LONG_SYMBOLS.into_iter().find(|symbol| text.starts_with(symbol));
    let length = long_symbol.map_or(first.len_utf8(), str::len);
    (Token::Symbol(text[..length].to_owned()), length)
}

fn unescaped(quoted: &str) -> String {
    match quoted {
        "\\n" => "\n".to_owned(),
        "\\t" => "\t".to_owned(),
        "\\\"" => "\"".to_owned(),
        _ => quoted.replace("\\\\", "\\"),
    }
}

/// Copying a statement flattens `start_{i+1}` into `starti+1`. That is taken as one unknown word,
/// so that the line is refused and not misread as a sum.
fn word_length(text: &str) -> usize {
    let length = text.find(|c| !is_word_char(c)).unwrap_or(text.len());
    let (word, rest) = text.split_at(length);

    let ends_in_subscript = length > 1 && word.ends_with(['i', 'j']);
    match ["+1", "-1"].into_iter().find(|offset| rest.starts_with(offset)) {
        Some(offset) if ends_in_subscript => length + offset.len(),
        _ => length,
    }
}

/// The position of the quote that closes the one that `text` starts with. Three single quotes in a
/// row are an apostrophe in quotes.
fn closing_quote(text: &str, quote: char) -> Option<usize> {
    if text.starts_with("'''") { Some(2) } else { text[1..].find(quote).map(|at| at + 1) }
}

/// The length of a number like `12`, `1,000`, `1_000`, `0.5` or `1e-5`.
fn number_length(text: &str, allows_thousands: bool) -> usize {
    let digits = |bytes: &[u8]| bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();

    let mut length = digits(text.as_bytes());
    loop {
        let rest = &text.as_bytes()[length..];
        let separator = match rest {
            [b',', group @ ..] if allows_thousands && digits(group) == 3 => 1,
            [b'e' | b'E', b'-' | b'+', ..] => 2,
            [b'.' | b'_' | b'e' | b'E', ..] => 1,
            _ => return length,
        };
        match digits(&rest[separator..]) {
            0 => return length,
            more => length += separator + more,
        }
    }
}

fn number(text: &str) -> Token {
    if let Some(whole) = whole_number(text) {
        return Token::Number(whole.min(Range::FAR));
    }
    match text.parse() {
        Ok(decimal) => Token::Decimal(decimal),
        Err(_) => Token::Symbol(text.to_owned()),
    }
}

/// Reads `1000` or `1e3` exactly, which a float would not do for large numbers.
fn whole_number(text: &str) -> Option<i128> {
    let Some((digits, exponent)) = text.split_once(['e', 'E']) else { return text.parse().ok() };
    let scale = 10_i128.checked_pow(exponent.parse().ok()?)?;
    digits.parse::<i128>().ok()?.checked_mul(scale)
}
