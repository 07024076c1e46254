//! The inputs and answers of functions and classes, as they travel to a worker and back.
//!
//! A function's input is its arguments, one after another. A class's input is a count of calls, and
//! then for each call the method's number and its arguments; its answer has results in their place.

use super::schema::InputCodec;
use super::wire::{self, Decoded, Decoder, MALFORMED};
use super::{Class, Method, Signature, Value};
use crate::base::{Blob, Context, Error, Result, text};

impl InputCodec for Signature {
    fn encode(&self, input: &[Value]) -> Blob {
        let mut out = Vec::with_capacity(64);
        match self {
            Self::Function(function) => encode_arguments(&function.method, input, &mut out),
            Self::Class(class) => encode_calls(class, input[0].items(), input[1].items(), &mut out),
        }
        out.into()
    }

    fn decode(&self, input: &Blob) -> Result<Vec<Value>> {
        let bytes = input.read().context("read an input")?;
        let mut decoder = Decoder(&bytes);
        let decoded = match self {
            Self::Function(function) => decode_arguments(&function.method, &mut decoder),
            Self::Class(class) => decode_calls(class, &mut decoder),
        };
        decoded.map_err(|_| Error::new("an input does not fit its signature"))
    }
}

impl Signature {
    pub fn decode_answer(&self, bytes: &[u8]) -> Decoded<Value> {
        let mut decoder = Decoder(bytes);
        let answer = match self {
            Self::Function(function) => decoder.value(function.answer_type())?,
            Self::Class(class) => Value::List(decoder.sequence(|decoder| {
                let method = decode_method(class, decoder)?;
                decoder.value(&method.result)
            })?),
        };
        decoder.end(answer)
    }
}

fn encode_arguments<'a>(
    method: &Method,
    arguments: impl IntoIterator<Item = &'a Value>,
    out: &mut Vec<u8>,
) {
    for (argument, param) in arguments.into_iter().zip(&method.params) {
        wire::encode(argument, &param.ty, out);
    }
}

fn encode_calls(class: &Class, calls: &[Value], argument_lists: &[Value], out: &mut Vec<u8>) {
    begin_calls(calls.len(), out);
    for (call, arguments) in calls.iter().zip(argument_lists) {
        encode_call(class, class.method_number(call).unwrap_or(0), arguments.items(), out);
    }
}

pub(super) fn begin_calls(count: usize, out: &mut Vec<u8>) {
    wire::encode_length(count, out);
}

pub(super) fn encode_call<'a>(
    class: &Class,
    number: usize,
    arguments: impl IntoIterator<Item = &'a Value>,
    out: &mut Vec<u8>,
) {
    wire::encode_length(number, out);
    encode_arguments(class.method(number), arguments, out);
}

/// The number of each call's method, and its arguments.
pub(super) fn numbered_calls(class: &Class, input: &Blob) -> Result<Vec<(usize, Vec<Value>)>> {
    let bytes = input.read().context("read an input")?;
    let calls = Decoder(&bytes).sequence(|decoder| {
        let number = decoder.number()?;
        let method = class.all_methods().nth(number).ok_or(MALFORMED)?;
        Ok((number, decode_arguments(method, decoder)?))
    });
    calls.map_err(|_| Error::new("an input does not fit its signature"))
}

fn decode_arguments(method: &Method, decoder: &mut Decoder) -> Decoded<Vec<Value>> {
    method.params.iter().map(|param| decoder.value(&param.ty)).collect()
}

/// The list of the calls' names, as the site writes them, and the list of their arguments.
fn decode_calls(class: &Class, decoder: &mut Decoder) -> Decoded<Vec<Value>> {
    let calls = decoder.sequence(|decoder| {
        let method = decode_method(class, decoder)?;
        let name = Value::Str(text::camel_case(&method.name));
        Ok((name, Value::List(decode_arguments(method, decoder)?)))
    })?;

    let (names, argument_lists) = calls.into_iter().unzip();
    Ok(vec![Value::List(names), Value::List(argument_lists)])
}

fn decode_method<'a>(class: &'a Class, decoder: &mut Decoder) -> Decoded<&'a Method> {
    let number = decoder.number()?;
    class.all_methods().nth(number).ok_or(MALFORMED)
}
