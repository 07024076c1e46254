//! Text into values. Its lines must be the format's, since a solution may read it line by line.
//! Further spaces and blank lines do not count.

use std::iter::Enumerate;
use std::str::{Chars, Lines, SplitAsciiWhitespace};

use super::{Element, Format, count_at};
use crate::base::text::{clip, grouped};
use crate::base::{Error, Result};
use crate::model::schema::MOST_PLACES;
use crate::model::{InputSchema, Length, Type, Value};

/// So many turns of repeats may read nothing, as the rows of a grid with no columns do.
const MOST_EMPTY_TURNS: usize = 4_000_000;
const LONGEST_QUOTE: usize = 30;

pub fn read(format: &Format, text: &str) -> Result<Vec<Value>> {
    let schema = &format.schema;
    let mut reader = Reader {
        schema,
        values: vec![Value::Null; schema.fields.len()],
        indices: Vec::new(),
        turns_left: text.len().saturating_mul(schema.fields.len()) + MOST_EMPTY_TURNS,
        places_left: MOST_PLACES.max(text.len()),
        lines: text.lines().enumerate(),
        line_number: 0,
        line: None,
        word: None,
    };
    reader.elements(&format.head)?;

    let Some(test_cases) = schema.test_cases else {
        reader.end()?;
        return Ok(reader.values);
    };

    let count = reader.count(&Length::Field(test_cases.count))?;
    if count == 0 {
        return Err(reader.error("there are no test cases".to_owned()));
    }
    let shared = reader.values.clone();
    let mut cases = Vec::new();
    for _ in 0..count {
        reader.elements(&format.case)?;
        cases.push(Value::List(std::mem::replace(&mut reader.values, shared.clone())));
    }
    reader.end()?;
    Ok(cases)
}

struct Reader<'a> {
    schema: &'a InputSchema,
    /// Each field's, as far as it has been read.
    values: Vec<Value>,
    /// The turn of each repeat that is under way.
    indices: Vec<usize>,
    turns_left: usize,
    places_left: usize,

    lines: Enumerate<Lines<'a>>,
    line_number: usize,
    /// What is left of the line, once a token has been taken from it.
    line: Option<SplitAsciiWhitespace<'a>>,
    /// What is left of a word, once a character has been taken from it.
    word: Option<Chars<'a>>,
}

impl<'a> Reader<'a> {
    fn elements(&mut self, elements: &[Element]) -> Result<()> {
        elements.iter().try_for_each(|element| self.element(element))
    }

    fn element(&mut self, element: &Element) -> Result<()> {
        match element {
            Element::Field(field) => self.field(*field),
            Element::Literal(literal) => match self.token() {
                Some(token) if token == literal => Ok(()),
                other => Err(self.unexpected(other, &format!("`{literal}`"))),
            },
            Element::Word(body) => {
                self.elements(body)?;
                match self.word.take().as_ref().map(Chars::as_str) {
                    None | Some("") => Ok(()),
                    rest => Err(self.unexpected(rest, "the end of the word")),
                }
            }
            Element::EndOfLine => match self.line.take().and_then(|mut line| line.next()) {
                None => Ok(()),
                extra => Err(self.unexpected(extra, "the end of the line")),
            },
            Element::Repeat { count, body, fields } => self.repeat(count, body, fields),
            Element::Choice { field, bodies } => {
                self.field(*field)?;
                let kinds = &self.schema.fields[*field].kinds;
                let kind = self.slot(*field);
                let Some(chosen) = kinds.iter().position(|own| own == kind) else {
                    let kind = kind.brief(LONGEST_QUOTE);
                    let name = &self.schema.fields[*field].name;
                    return Err(
                        self.error(format!("no alternative of `{name}` starts with {kind}"))
                    );
                };
                self.elements(&bodies[chosen])
            }
        }
    }

    fn repeat(&mut self, count: &Length, body: &[Element], fields: &[usize]) -> Result<()> {
        let count = self.count(count)?;
        for &field in fields {
            *self.slot(field) = Value::List(Vec::new());
        }

        for turn in 0..count {
            let Some(turns_left) = self.turns_left.checked_sub(1) else {
                return Err(self.error("there are too many empty rows".to_owned()));
            };
            let Some(places_left) = self.places_left.checked_sub(fields.len()) else {
                let limit = grouped(MOST_PLACES as u64);
                return Err(self
                    .error(format!("the rows, times their names, are past the limit of {limit}")));
            };
            (self.turns_left, self.places_left) = (turns_left, places_left);

            for &field in fields {
                if let Value::List(items) = self.slot(field) {
                    items.push(Value::Null);
                }
            }
            self.indices.push(turn);
            self.elements(body)?;
            self.indices.pop();
        }
        Ok(())
    }

    fn count(&self, count: &Length) -> Result<usize> {
        match count_at(self.schema, &self.values, count, &self.indices) {
            Some(count @ 0..) => Ok(usize::try_from(count).unwrap_or(usize::MAX)),
            Some(count) => Err(self.error(format!("a list would have {count} items"))),
            None => Err(self.error("the length of a list is out of range".to_owned())),
        }
    }

    /// A field's place at the indices in hand.
    fn slot(&mut self, field: usize) -> &mut Value {
        let mut slot = &mut self.values[field];
        for &at in &self.indices {
            slot = match slot {
                Value::List(items) => &mut items[at],
                other => other,
            };
        }
        slot
    }

    fn field(&mut self, field: usize) -> Result<()> {
        let ty = self.schema.fields[field].ty.innermost();
        if *ty == Type::Char {
            if self.word.is_none() {
                self.word = self.token().map(str::chars);
            }
            let character = self.word.as_mut().and_then(Iterator::next);
            let character =
                character.ok_or_else(|| self.unexpected(None, &self.describe(field)))?;
            *self.slot(field) = Value::Char(character);
            return Ok(());
        }

        let token = self.token();
        let value = token.and_then(|token| match ty {
            Type::String => Some(Value::Str(token.to_owned())),
            Type::Float => {
                token.parse().ok().filter(|number: &f64| number.is_finite()).map(Value::Float)
            }
            _ => token.parse().ok().map(Value::Int),
        });
        *self.slot(field) = value.ok_or_else(|| self.unexpected(token, &self.describe(field)))?;
        Ok(())
    }

    /// The next token of this line, or the first of the next line if this one is done with.
    fn token(&mut self) -> Option<&'a str> {
        if self.line.is_none() {
            let (at, line) = self.lines.find(|(_, line)| !line.trim_ascii().is_empty())?;
            self.line_number = at + 1;
            self.line = Some(line.split_ascii_whitespace());
        }
        self.line.as_mut()?.next()
    }

    fn end(&mut self) -> Result<()> {
        match self.token() {
            None => Ok(()),
            extra => Err(self.unexpected(extra, "the end of the input")),
        }
    }

    /// "the integer `A_3`"
    fn describe(&self, field: usize) -> String {
        let field = &self.schema.fields[field];
        let noun = match field.ty.innermost() {
            Type::Char => "character",
            Type::String => "string",
            Type::Float => "number",
            _ => "integer",
        };

        let firsts = field.dimensions.iter().map(|dimension| dimension.first_index.unwrap_or(1));
        let subscripts: Vec<String> = firsts
            .zip(&self.indices)
            .map(|(first, &at)| (first + at as i128).to_string())
            .collect();
        match &subscripts[..] {
            [] => format!("the {noun} `{}`", field.name),
            [only] => format!("the {noun} `{}_{only}`", field.name),
            _ => format!("the {noun} `{}_{{{}}}`", field.name, subscripts.join(",")),
        }
    }

    fn unexpected(&self, found: Option<&str>, wanted: &str) -> Error {
        match found {
            Some(found) => {
                self.error(format!("expected {wanted}, found `{}`", clip(found, LONGEST_QUOTE)))
            }
            None if self.line.is_some() => self.error(format!("{wanted} is missing")),
            None => Error::new(format!("it ends before {wanted}")),
        }
    }

    fn error(&self, message: String) -> Error {
        Error::new(format!("on line {}, {message}", self.line_number))
    }
}
