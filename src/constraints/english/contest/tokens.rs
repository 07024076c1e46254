//! Splits a contest's constraint into tokens. Every subscript comes out as `_ { .. }`, with commas
//! between its parts, unless it is part of a name like `x_1`.

use crate::constraints::english::lexer::{Token, as_typed, first_token};
use crate::constraints::range::Range;
use crate::constraints::shape::Shape;
use crate::constraints::tex::typed;
use crate::model::Type;

/// Subscripts that lie deeper than this in each other are not read.
const MOST_DEPTH: usize = 4;

pub fn tokens(shape: &Shape, line: &str) -> Vec<Token> {
    let line = typed(line).replace("\\sum", " Σ").replace("\\Sigma", " Σ").replace('∑', " Σ");
    let line = as_typed(&line.replace("{ Σ}", " Σ")).replace("! =", "!=");

    let mut tokens = Vec::new();
    split(shape, line.trim_start_matches([' ', '•']), 0, &mut tokens);
    shorten_runs(&mut tokens);
    tokens
}

pub fn symbol(text: &str) -> Token {
    Token::Symbol(text.to_owned())
}

pub fn is_symbol(token: &Token, text: &str) -> bool {
    matches!(token, Token::Symbol(own) if own == text)
}

fn split(shape: &Shape, text: &str, depth: usize, tokens: &mut Vec<Token>) {
    let mut rest = text;
    let mut open_brackets = depth as i32;
    while let Some(first) = rest.chars().next() {
        open_brackets += i32::from("([{".contains(first)) - i32::from(")]}".contains(first));

        let length = match first {
            ' ' | '$' | '~' => 1,
            '`' => code(rest, tokens),
            '.' if rest.starts_with("..") => {
                tokens.push(symbol("..."));
                rest.len() - rest.trim_start_matches('.').len()
            }
            '0'..='9' => number(rest, open_brackets == 0, tokens),
            _ if first.is_alphabetic() => name(shape, rest, depth, tokens),
            _ => {
                let (token, length) = first_token(rest, first, false);
                tokens.push(token);
                length
            }
        };
        rest = &rest[length..];
    }
}

/// Text in backquotes is quoted, but Markdown also puts them around formulas. Like the other
/// readers of a token, it gives the number of bytes that it took.
fn code(text: &str, tokens: &mut Vec<Token>) -> usize {
    let Some((inner, _)) = text[1..].split_once('`') else { return 1 };
    if inner.len() > 3 && inner.contains(['<', '>']) && inner.contains(char::is_alphabetic) {
        return 1;
    }

    let unquoted =
        ['"', '\''].iter().find_map(|&quote| inner.strip_prefix(quote)?.strip_suffix(quote));
    tokens.push(Token::Quoted(unquoted.unwrap_or(inner).to_owned()));
    inner.len() + 2
}

/// Its thousands may be set apart by spaces or commas. In brackets, `(1,100)` is two numbers.
fn number(text: &str, is_outside_brackets: bool, tokens: &mut Vec<Token>) -> usize {
    let (mut token, mut length) = first_token(text, '0', false);
    while let Token::Number(so_far) = token {
        let rest = &text[length..];
        let Some(separator) = [" ", ",", "{,}"].into_iter().find(|it| rest.starts_with(it)) else {
            break;
        };

        let group = &rest[separator.len()..];
        let digits = group.bytes().take_while(u8::is_ascii_digit).count();
        let is_list = separator == "," && !is_outside_brackets && !group.starts_with('0');
        let Some(group) = group[..digits].parse().ok().filter(|_| digits == 3 && !is_list) else {
            break;
        };
        token = Token::Number(so_far.saturating_mul(1000).saturating_add(group).min(Range::FAR));
        length += separator.len() + digits;
    }
    tokens.push(token);
    length
}

/// A word, with its subscript if it has one.
fn name(shape: &Shape, text: &str, depth: usize, tokens: &mut Vec<Token>) -> usize {
    let length = match text.strip_prefix('Σ') {
        Some(_) => 'Σ'.len_utf8(),
        None => text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len()),
    };
    let word = &text[..length];
    let Some((inner, taken)) = subscript(&text[length..]).filter(|_| depth < MOST_DEPTH) else {
        tokens.push(Token::Word(word.to_owned()));
        return length;
    };

    let whole = format!("{word}_{}", inner.replace(' ', "").replace(',', "_"));
    if shape.param(&whole).is_some() {
        tokens.push(Token::Word(whole));
    } else {
        tokens.extend([Token::Word(word.to_owned()), symbol("_"), symbol("{")]);
        split(shape, &with_comma(shape, word, inner), depth + 1, tokens);
        tokens.push(symbol("}"));
    }
    length + taken
}

/// What is in the subscript that `text` starts with, and the length of it all.
fn subscript(text: &str) -> Option<(&str, usize)> {
    if let Some(inner) = text.strip_prefix('[') {
        return inner.find(']').map(|end| (&inner[..end], end + 2));
    }

    let rest = text.strip_prefix('_')?;
    if let Some(inner) = rest.strip_prefix('{') {
        let mut depth = 1;
        let end = inner.find(|c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 0
        })?;
        return Some((inner[..end].trim(), end + 3));
    }

    // In `a_ib_i` the subscript ends where the next name starts.
    let mut end = rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len());
    if end > 1 && rest[end..].starts_with('_') {
        end -= 1;
    }
    (end > 0).then_some((&rest[..end], end + 1))
}

/// `i,j` for the `ij` or the `(i,j)` of a grid.
fn with_comma(shape: &Shape, name: &str, inner: &str) -> String {
    if inner.contains(',') {
        let unbracketed = inner.strip_prefix('(').and_then(|inner| inner.strip_suffix(')'));
        return unbracketed.unwrap_or(inner).to_owned();
    }

    let row = shape.find(name).first().and_then(|&id| shape[id].item).map(|row| &shape[row].ty);
    let is_pair = match (row, inner.as_bytes()) {
        (Some(Type::Vec(_)), [first, second, ..])
        | (Some(Type::String), [first @ b'A'..=b'z', second, ..]) => {
            first.is_ascii_alphanumeric()
                && (second.is_ascii_alphanumeric() || *second == b' ' && inner.len() == 3)
        }
        _ => false,
    };
    if is_pair { format!("{},{}", &inner[..1], &inner[1..]) } else { inner.to_owned() }
}

/// Turns "`a`, `b`, ..., `z`" into "`a` to `z`".
fn shorten_runs(tokens: &mut Vec<Token>) {
    let code = |token: &Token| match token {
        Token::Quoted(text) => text.parse::<char>().ok().map(u32::from),
        _ => None,
    };

    for dots in (0..tokens.len()).rev() {
        if !tokens.get(dots).is_some_and(|token| is_symbol(token, "...")) {
            continue;
        }
        let is_no_comma = |token: &Token| !is_symbol(token, ",");
        let Some(mut first) = tokens[..dots].iter().rposition(is_no_comma) else { continue };
        let Some(after) = tokens[dots + 1..].iter().position(is_no_comma) else { continue };
        let last = dots + 1 + after;
        if code(&tokens[first]).is_none() || code(&tokens[last]).is_none() {
            continue;
        }

        while first >= 2
            && code(&tokens[first - 2]).is_some_and(|it| Some(it + 1) == code(&tokens[first]))
        {
            first -= 2;
        }
        tokens.splice(first + 1..last, [Token::Word("to".to_owned())]);
    }
}
