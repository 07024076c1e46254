//! Values and cases as TOML, in the forms that read most easily.

use toml_writer::{ToTomlKey, ToTomlValue, TomlKeyBuilder, TomlStringBuilder};

use super::Case;
use crate::base::text::is_invisible;
use crate::base::{Blob, Context, Error, Result};
use crate::model::{Answer, Argument, Input, Kind, Signature, Type, Value};

/// Text on one line: in double quotes, or in single quotes where they save escapes.
pub fn string(text: &str) -> String {
    // toml_writer escapes only ASCII's control characters. The notation of values, which TOML reads
    // too, escapes all that is invisible.
    if text.contains(|c| is_invisible(c) && !matches!(c, '\n' | '\r' | '\t')) {
        return Value::Str(text.to_owned()).to_string();
    }

    let builder = TomlStringBuilder::new(text);
    match builder.as_literal() {
        // Single quotes would hold a tab as it is.
        Some(literal) if text.contains(['"', '\\']) && !text.contains('\t') => {
            literal.to_toml_value()
        }
        _ => builder.as_basic().to_toml_value(),
    }
}

/// Like [`string`], but text of several lines keeps them.
pub fn block(text: &str) -> String {
    let has_several_lines = text.trim_end().contains('\n');
    let is_legible = !text.ends_with('\'') && !text.contains(|c| c != '\n' && is_invisible(c));
    match TomlStringBuilder::new(text).as_ml_literal() {
        Some(literal) if has_several_lines && is_legible => literal.to_toml_value(),
        _ => string(text),
    }
}

/// A key, in quotes only if it needs them.
pub fn key(name: &str) -> String {
    match TomlKeyBuilder::new(name).as_unquoted() {
        Some(bare) => bare.to_toml_key(),
        None => string(name),
    }
}

/// Whether TOML has a type of its own for the value.
fn is_native(value: &Value) -> bool {
    match value {
        Value::Null | Value::LevelEnd | Value::Huge(_) => false,
        Value::Int(number) => i64::try_from(*number).is_ok(),
        Value::Float(number) => number.is_finite(),
        Value::List(items) => items.iter().all(is_native),
        _ => true,
    }
}

fn native(value: &Value, ty: Option<&Type>) -> String {
    match value {
        Value::Str(text) => string(text),
        Value::List(items) if ty.is_some_and(Type::is_text) => native(&Value::string(items), None),
        Value::List(items) => {
            let item_type = ty.and_then(Type::item);
            let items: Vec<String> = items.iter().map(|item| native(item, item_type)).collect();
            format!("[{}]", items.join(", "))
        }
        _ => value.to_string(),
    }
}

/// A value as itself where TOML can hold it, and in the site's notation otherwise.
pub fn value(value: &Value, ty: Option<&Type>) -> String {
    if is_native(value) { native(value, ty) } else { string(&value.to_string()) }
}

/// A type that is only guessed must not shape what is written: `"ab"` would not be read as a list
/// of strings, should the guess of characters give way to that.
fn settled<'a>(ty: Option<&'a Type>, kind: &Kind) -> Option<&'a Type> {
    ty.filter(|_| !matches!(kind, Kind::Call(signature) if signature.is_guess()))
}

fn text(blob: &Blob) -> Result<String> {
    let bytes = blob.slice(0, u64::MAX).context("read a case's text")?;
    let text = String::from_utf8(bytes)
        .map_err(|_| Error::new("the text to be saved is not UTF-8, so TOML cannot hold it"))?;
    Ok(block(&text))
}

fn input(input: &Blob, kind: &Kind) -> Result<String> {
    let arguments = match kind.decode_input(input)? {
        Input::Arguments(arguments) => arguments,
        Input::Text(blob) => return text(blob),
    };

    let field = |argument: &Argument| {
        format!("{} = {}", key(argument.name), value(&argument.value, settled(argument.ty, kind)))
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
        Answer::Value(answer) => Ok(value(answer, settled(ty, kind))),
        Answer::Text(blob) => text(blob),
    }
}

/// A whole `[[case]]`, under the last part of its name.
pub fn case(case: &Case, kind: &Kind) -> Result<String> {
    let name = case.name.rsplit('/').next().unwrap_or_default();
    let mut table =
        format!("[[case]]\nname = {}\ninput = {}\n", string(name), input(&case.input, kind)?);
    if let Some(expected) = &case.answer() {
        table += &format!("expected = {}\n", answer(expected, kind)?);
    }
    if let Some(note) = &case.note {
        table += &format!("note = {}\n", block(note));
    }
    Ok(table)
}
