//! Reads the site's notation: JSON without objects, and lines like `nums = [2,7], target = 9`.
//! It also takes what people paste: `True` and `None`, single or curly quotes, odd spaces.

use super::Value;
use super::types::MOST_DEPTH;
use crate::base::text::{self, is_word_char};

type Parsed<T> = Result<T, String>;

/// One value, and nothing after it.
pub fn parse(text: &str) -> Parsed<Value> {
    match parse_start(text)? {
        (value, "") => Ok(value),
        (_, rest) => Err(Cursor(rest).unexpected("the end of the value")),
    }
}

/// The value that `text` starts with, and the rest.
pub fn parse_start(text: &str) -> Parsed<(Value, &str)> {
    let mut cursor = Cursor(text);
    let value = cursor.value(0)?;
    cursor.skip_space();
    Ok((value, cursor.0))
}

/// The arguments of an input line, each with its name if it has one.
pub fn parse_arguments(text: &str) -> Parsed<Vec<(Option<&str>, Value)>> {
    let mut cursor = Cursor(text);
    cursor.skip_space();

    let mut arguments = Vec::new();
    while !cursor.0.is_empty() {
        let name = cursor.name();
        arguments.push((name, cursor.value(0)?));

        // Statements put commas, semicolons, line breaks or just a space between arguments.
        if !cursor.eat(',') {
            cursor.eat(';');
        }
        cursor.skip_space();
        if name.is_some() && !cursor.0.is_empty() && Cursor(cursor.0).name().is_none() {
            return Err(cursor.unexpected("the next `name = value`"));
        }
    }
    Ok(arguments)
}

/// The text that is still to be read.
struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    fn skip_space(&mut self) {
        // Large values seldom have other spaces, and one byte shows that more quickly than a search.
        self.0 = self.0.trim_ascii_start();
        if !self.0.as_bytes().first().is_some_and(u8::is_ascii_graphic) {
            self.0 = self.0.trim_start_matches(|c: char| {
                c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
            });
        }
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.skip_space();
        let Some(rest) = self.0.strip_prefix(wanted) else { return false };
        self.0 = rest;
        true
    }

    fn next_char(&mut self) -> Option<char> {
        let next = self.0.chars().next()?;
        self.0 = &self.0[next.len_utf8()..];
        Some(next)
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.0.split_at(self.0.find(|c| !keep(c)).unwrap_or(self.0.len()));
        self.0 = rest;
        taken
    }

    fn unexpected(&self, wanted: &str) -> String {
        match self.0 {
            "" => format!("the text ends where {wanted} should be"),
            rest => format!("found `{}` where {wanted} should be", text::clip(rest, 20).trim_end()),
        }
    }

    /// Takes `name =`, or nothing.
    fn name(&mut self) -> Option<&'a str> {
        let mut ahead = Cursor(self.0);
        let name = ahead.take_while(is_word_char);
        if name.is_empty() || !ahead.eat('=') {
            return None;
        }
        self.0 = ahead.0;
        Some(name)
    }

    fn value(&mut self, depth: usize) -> Parsed<Value> {
        self.skip_space();
        match self.0.chars().next() {
            // A class's arguments stand inside two more lists than their types have.
            Some('[') if depth > MOST_DEPTH + 2 => {
                Err(format!("lists nest deeper than the limit of {MOST_DEPTH}"))
            }
            Some('[') => self.list(depth),
            Some('#') if depth > 0 && self.eat('#') => Ok(Value::LevelEnd),
            Some(quote @ ('"' | '\'')) => self.string(quote, quote),
            Some('“') => self.string('“', '”'),
            Some('‘') => self.string('‘', '’'),
            _ => {
                let before = Cursor(self.0);
                let word =
                    self.take_while(|c| is_word_char(c) || matches!(c, '-' | '+' | '.' | '−'));
                scalar(word).ok_or_else(|| before.unexpected("a value"))
            }
        }
    }

    fn list(&mut self, depth: usize) -> Parsed<Value> {
        self.eat('[');
        let mut items = Vec::new();
        while !self.eat(']') {
            items.push(self.value(depth + 1)?);
            if !self.eat(',') && !self.0.starts_with(']') {
                return Err(self.unexpected("`,` or `]`"));
            }
        }
        items.shrink_to_fit();
        Ok(Value::List(items))
    }

    fn string(&mut self, open: char, close: char) -> Parsed<Value> {
        self.eat(open);
        let mut string = String::new();
        loop {
            string.push_str(self.take_while(|c| c != close && c != '\\'));
            match self.next_char() {
                Some('\\') => match self.escape() {
                    Some(escaped) => string.push(escaped),
                    None => {
                        return Err(r"a string has a bad escape; write a backslash as \\".into());
                    }
                },
                Some(_) => return Ok(Value::Str(string)),
                None => return Err(format!("a string lacks its closing {close}")),
            }
        }
    }

    /// Takes what follows a backslash, and gives the character that it stands for.
    fn escape(&mut self) -> Option<char> {
        match self.next_char()? {
            'n' => Some('\n'),
            'r' => Some('\r'),
            't' => Some('\t'),
            'b' => Some('\u{8}'),
            'f' => Some('\u{c}'),
            '0' => Some('\0'),
            'u' => self.unicode_escape(),
            itself @ ('"' | '\'' | '\\' | '/') => Some(itself),
            _ => None,
        }
    }

    /// As in JSON, a character past U+FFFF is written as two escapes.
    fn unicode_escape(&mut self) -> Option<char> {
        const HIGH_SURROGATES: std::ops::Range<u16> = 0xd800..0xdc00;

        let mut units = vec![self.code_unit()?];
        if HIGH_SURROGATES.contains(&units[0]) {
            self.0 = self.0.strip_prefix("\\u")?;
            units.push(self.code_unit()?);
        }
        char::decode_utf16(units).next()?.ok()
    }

    fn code_unit(&mut self) -> Option<u16> {
        let (digits, rest) = self.0.split_at_checked(4)?;
        self.0 = rest;
        u16::from_str_radix(digits, 16).ok()
    }
}

fn scalar(word: &str) -> Option<Value> {
    // Nearly every number fits in 64 bits, where it is quicker to read.
    if let Ok(number) = word.parse::<i64>().map(i128::from).or_else(|_| word.parse()) {
        return Some(Value::Int(number));
    }

    match word.to_lowercase().replace('−', "-").as_str() {
        "true" => Some(Value::Bool(true)),
        "false" => Some(Value::Bool(false)),
        "null" | "none" => Some(Value::Null),
        word => number(word),
    }
}

/// The first of `Int`, `Huge` and `Float` that can hold it.
fn number(word: &str) -> Option<Value> {
    if let Ok(number) = word.parse() {
        Some(Value::Int(number))
    } else if let Ok(number) = word.parse() {
        Some(Value::Huge(number))
    } else {
        word.parse().ok().map(Value::Float)
    }
}
