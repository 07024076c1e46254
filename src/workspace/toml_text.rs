//! Values and cases as TOML, in the forms that read most easily.

use crate::base::text::is_invisible;
use crate::base::{Blob, Context, Error, Result};
use crate::model::value::write_quoted;
use crate::model::{Answer, Argument, Input, Kind, Signature, Type, Value};

pub fn string(text: &str) -> String {
    if text.contains(['"', '\\']) && !text.contains(|c| c == '\'' || is_invisible(c)) {
        return format!("'{text}'");
    }
    let mut quoted = String::new();
    let _ = write_quoted(&mut quoted, text);
    quoted
}

/// Like [`string`], but text of several lines keeps them.
pub fn block(text: &str) -> String {
    let awkward = text.contains("'''")
        || text.ends_with('\'')
        || text.contains(|c| c != '\n' && is_invisible(c));
    if awkward || !text.trim_end().contains('\n') {
        string(text)
    } else {
        format!("'''\n{text}'''")
    }
}

fn is_native(value: &Value) -> bool {
    match value {
        Value::Null | Value::Huge(_) => false,
        Value::Int(number) => i64::try_from(*number).is_ok(),
        Value::Float(number) => number.is_finite(),
        Value::List(items) => items.iter().all(is_native),
        _ => true,
    }
}

/// A value as itself where TOML can hold it, and in the site's notation otherwise.
pub fn value(value: &Value, ty: Option<&Type>) -> String {
    fn native(value: &Value, ty: Option<&Type>) -> String {
        match value {
            Value::Str(text) => string(text),
            Value::List(items) if ty.is_some_and(Type::is_text) => {
                native(&Value::string(items), None)
            }
            Value::List(items) => {
                let items: Vec<String> =
                    items.iter().map(|item| native(item, ty.and_then(Type::item))).collect();
                format!("[{}]", items.join(", "))
            }
            _ => value.to_string(),
        }
    }
    if is_native(value) { native(value, ty) } else { string(&value.to_string()) }
}

fn text(blob: &Blob) -> Result<String> {
    let bytes = blob.slice(0, u64::MAX).context("read a case's text")?;
    let text = String::from_utf8(bytes).map_err(|_| {
        Error::new("the text to be saved is not UTF-8, so TOML cannot hold it")
            .help("make the case a .in file")
    })?;
    Ok(block(&text))
}

fn input(input: &Blob, kind: &Kind) -> Result<String> {
    let arguments = match kind.decode_input(input)? {
        Input::Arguments(arguments) => arguments,
        Input::Text(blob) => return text(blob),
    };

    let field = |argument: &Argument| {
        let name = argument.name;
        let key = if name.is_ascii() { name.to_owned() } else { string(name) };
        format!("{key} = {}", value(&argument.value, argument.ty))
    };
    let fields: Vec<String> = arguments.iter().map(field).collect();
    Ok(format!("{{ {} }}", fields.join(", ")))
}

pub fn answer(answer: &Answer, kind: &Kind) -> Result<String> {
    let ty = match kind {
        Kind::Call(Signature::Function(function)) => Some(function.answer_type()),
        _ => None,
    };
    match answer {
        Answer::Value(answer) => Ok(value(answer, ty)),
        Answer::Text(blob) => text(blob),
    }
}

/// A whole `[[case]]`, under the last part of its name.
pub fn case(case: &super::Case, kind: &Kind) -> Result<String> {
    let name = case.name.rsplit('/').next().unwrap_or_default();
    let mut table =
        format!("[[case]]\nname = {}\ninput = {}\n", string(name), input(&case.input, kind)?);
    if let Some(expected) = &case.expected {
        table += &format!("expected = {}\n", answer(expected, kind)?);
    }
    if let Some(note) = &case.note {
        table += &format!("note = {}\n", block(note));
    }
    Ok(table)
}
