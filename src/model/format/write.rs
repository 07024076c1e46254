//! Values into the text that a strict validator accepts: single spaces, LF, a final newline.

use std::fmt::Write;

use super::{Element, Format, count_at, item_at};
use crate::model::schema::each_case;
use crate::model::{InputSchema, Value};

pub fn write(format: &Format, input: &[Value]) -> String {
    let mut writer = Writer {
        schema: &format.schema,
        text: String::new(),
        indices: Vec::new(),
        needs_space: false,
        is_in_word: false,
    };

    let cases = each_case(format.schema.test_cases, input);
    if let Some(first) = cases.first() {
        writer.elements(&format.head, first);
    }
    for case in cases {
        writer.elements(&format.case, case);
    }
    writer.text
}

struct Writer<'a> {
    schema: &'a InputSchema,
    text: String,
    /// The turn of each repeat that is under way.
    indices: Vec<usize>,
    needs_space: bool,
    is_in_word: bool,
}

impl Writer<'_> {
    fn elements(&mut self, elements: &[Element], values: &[Value]) {
        for element in elements {
            self.element(element, values);
        }
    }

    fn element(&mut self, element: &Element, values: &[Value]) {
        match element {
            Element::Field(field) => {
                self.field(*field, values);
            }
            Element::Literal(literal) => self.token(literal),
            Element::Word(body) => {
                let start = self.text.len();
                self.is_in_word = true;
                self.elements(body, values);
                self.is_in_word = false;
                self.needs_space |= self.text.len() > start;
            }
            Element::EndOfLine => {
                self.text.push('\n');
                self.needs_space = false;
            }
            Element::Repeat { count, body, .. } => {
                for turn in 0..count_at(self.schema, values, count, &self.indices).unwrap_or(0) {
                    self.indices.push(turn as usize);
                    self.elements(body, values);
                    self.indices.pop();
                }
            }
            Element::Choice { field, bodies } => {
                let kind = self.field(*field, values);
                let kinds = &self.schema.fields[*field].kinds;
                if let Some(chosen) = kinds.iter().position(|own| Some(own) == kind) {
                    self.elements(&bodies[chosen], values);
                }
            }
        }
    }

    fn field<'v>(&mut self, field: usize, values: &'v [Value]) -> Option<&'v Value> {
        let value = item_at(self.schema, values, field, &self.indices)?;
        match value {
            // Most numbers fit, and the narrower type prints several times as fast.
            Value::Int(number) if *number == i128::from(*number as i64) => {
                self.token(*number as i64)
            }
            Value::Float(number) => self.token(number),
            Value::Char(character) => self.token(character),
            Value::Str(word) => self.token(word),
            _ => self.token(value),
        }
        Some(value)
    }

    fn token(&mut self, token: impl std::fmt::Display) {
        if self.needs_space {
            self.text.push(' ');
        }
        self.needs_space = !self.is_in_word;
        // Writing to a string cannot fail.
        let _ = write!(self.text, "{token}");
    }
}
