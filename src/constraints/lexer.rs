//! Splits a constraint into words, numbers, quoted text and symbols, however it was typeset.

use crate::base::text::{is_invisible, is_word_char};

#[derive(Debug, Clone, PartialEq)]
pub enum Token {
    Word(String),
    Number(i128),
    Decimal(f64),
    Quoted(String),
    Symbol(String),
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

fn plain(line: &str) -> String {
    const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
    const LATEX: [(&str, &str); 9] = [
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
    let line =
        LATEX.iter().fold(line.to_owned(), |line, (typeset, typed)| line.replace(typeset, typed));
    let (mut plain, mut was_raised) = (String::new(), false);
    for c in line.chars() {
        let raised = RAISED
            .chars()
            .zip("0123456789-".chars())
            .find(|&(raised, _)| raised == c)
            .map(|(_, digit)| digit);
        plain += if raised.is_some() && !was_raised { "^" } else { "" };
        was_raised = raised.is_some();
        match c {
            '≤' | '⩽' | '≦' => plain += "<=",
            '≥' | '⩾' | '≧' => plain += ">=",
            '≠' => plain += "!=",
            '−' | '–' | '‑' => plain.push('-'),
            '×' | '·' | '⋅' | '∗' => plain.push('*'),
            '‘' | '’' | '′' => plain.push('\''),
            '“' | '”' => plain.push('"'),
            'ᵢ' => plain += "_i",
            'ⱼ' => plain += "_j",
            _ if c.is_whitespace() => plain.push(' '),
            _ if is_invisible(c) => {}
            _ => plain.push(raised.unwrap_or(c)),
        }
    }
    plain
}

pub fn tokens(line: &str) -> Vec<Token> {
    let line = plain(line);
    let mut rest =
        line.trim_start_matches([' ', '•']).trim_end().trim_end_matches(['.', ';', ',', '。']);
    let (mut tokens, mut depth) = (Vec::new(), 0);
    while let Some(first) = rest.chars().next() {
        let length;
        if first.is_ascii_digit() {
            length = number_length(rest, depth == 0);
            tokens.push(number(&rest[..length].replace([',', '_'], "")));
        } else if is_word_char(first) {
            length = word_length(rest);
            tokens.push(Token::Word(rest[..length].to_owned()));
        } else if let Some(end) =
            matches!(first, '\'' | '"').then(|| closing(rest, first)).flatten()
        {
            length = end + 1;
            tokens.push(Token::Quoted(rest[1..end].replace("\\\\", "\\")));
        } else {
            let long = ["<=", ">=", "==", "!=", "<<", "&&", "...", ".."]
                .into_iter()
                .find(|symbol| rest.starts_with(symbol));
            length = long.map_or(first.len_utf8(), str::len);
            depth += i32::from("[{(".contains(first)) - i32::from("]})".contains(first));
            tokens
                .extend((!" `$".contains(first)).then(|| Token::Symbol(rest[..length].to_owned())));
        }
        rest = &rest[length..];
    }
    tokens
}

/// A copy flattens the subscript of `start_{i+1}` into `starti+1`, which is one name and no sum.
fn word_length(text: &str) -> usize {
    let length = text.find(|c| !is_word_char(c)).unwrap_or(text.len());
    let (word, rest) = text.split_at(length);
    let is_subscript = length > 1
        && word.ends_with(['i', 'j'])
        && ["+1", "-1"].iter().any(|step| rest.starts_with(step));
    length + 2 * usize::from(is_subscript)
}

/// The position of the quote that closes the one that `text` starts with.
fn closing(text: &str, quote: char) -> Option<usize> {
    if text.starts_with("'''") { Some(2) } else { text[1..].find(quote).map(|at| at + 1) }
}

/// Outside brackets a comma before exactly three digits groups thousands.
fn number_length(text: &str, may_group: bool) -> usize {
    let digits = |from: usize| {
        text.get(from..).map_or(0, |rest| rest.bytes().take_while(u8::is_ascii_digit).count())
    };
    let mut length = digits(0);
    loop {
        let sign = usize::from(matches!(text.as_bytes().get(length + 1), Some(b'-' | b'+')));
        length += match text.as_bytes().get(length) {
            Some(b',') if may_group && digits(length + 1) == 3 => 4,
            Some(b'.' | b'_') if digits(length + 1) > 0 => 1 + digits(length + 1),
            Some(b'e' | b'E') if digits(length + 1 + sign) > 0 => {
                1 + sign + digits(length + 1 + sign)
            }
            _ => return length,
        };
    }
}

fn number(text: &str) -> Token {
    let power = || {
        let (digits, exponent) = text.split_once(['e', 'E'])?;
        digits.parse::<i128>().ok()?.checked_mul(10_i128.checked_pow(exponent.parse().ok()?)?)
    };
    match (text.parse().ok().or_else(power), text.parse::<f64>()) {
        (Some(whole), _) => Token::Number(whole.min(super::Range::FAR)),
        (None, Ok(decimal)) => Token::Decimal(decimal),
        (None, Err(_)) => Token::Symbol(text.to_owned()),
    }
}
