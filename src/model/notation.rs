//! Reads the site's notation: JSON without objects, and lines like `nums = [2,7], target = 9`.
//! It also takes what people paste: Python's `True` and `None`, single or curly quotes, odd spaces.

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
    let mut arguments = Vec::new();
    cursor.skip_space();
    while !cursor.0.is_empty() {
        let name = cursor.name();
        arguments.push((name, cursor.value(0)?));
        // Statements put commas, line breaks or just a space between arguments.
        let _ = cursor.eat(',') || cursor.eat(';');
        cursor.skip_space();
        if name.is_some() && !cursor.0.is_empty() && Cursor(cursor.0).name().is_none() {
            return Err(cursor.unexpected("the next `name = value`"));
        }
    }
    Ok(arguments)
}

struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    fn skip_space(&mut self) {
        if !self.0.as_bytes().first().is_some_and(u8::is_ascii_graphic) {
            self.0 = self.0.trim_start_matches(|c: char| {
                c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
            });
        }
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.skip_space();
        self.0.strip_prefix(wanted).map(|rest| self.0 = rest).is_some()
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
        (!name.is_empty() && ahead.eat('=')).then(|| {
            self.0 = ahead.0;
            name
        })
    }

    fn value(&mut self, depth: usize) -> Parsed<Value> {
        self.skip_space();
        match self.0.chars().next() {
            Some('[') if depth > MOST_DEPTH + 2 => {
                Err(format!("lists nest deeper than the limit of {MOST_DEPTH}"))
            }
            Some('[') => self.list(depth),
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
            let mut rest = self.0.chars();
            match (rest.next(), rest.as_str()) {
                (None, _) => return Err(format!("a string lacks its closing {close}")),
                (Some('\\'), rest) => {
                    self.0 = rest;
                    string.push(
                        self.escape()
                            .ok_or("a string has a bad escape; write a backslash as \\\\")?,
                    );
                }
                (_, rest) => {
                    self.0 = rest;
                    return Ok(Value::Str(string));
                }
            }
        }
    }

    fn escape(&mut self) -> Option<char> {
        let letter = self.0.chars().next()?;
        self.0 = &self.0[letter.len_utf8()..];
        if letter != 'u' {
            let known = "nrtbf0\"'\\/".find(letter)?;
            return "\n\r\t\u{8}\u{c}\0\"'\\/".chars().nth(known);
        }
        let mut units = vec![self.code_unit()?];
        if (0xd800..0xdc00).contains(&units[0]) {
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
    if let Ok(number) = word.parse() {
        return Some(Value::Int(number));
    }
    let word = word.to_lowercase().replace('−', "-");
    Some(match word.as_str() {
        "true" | "false" => Value::Bool(word == "true"),
        "null" | "none" => Value::Null,
        _ => (word.parse().map(Value::Int).or_else(|_| word.parse().map(Value::Huge)).ok())
            .or_else(|| word.parse().map(Value::Float).ok())?,
    })
}
