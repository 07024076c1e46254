//! Typed values to and from the wire format of [`crate::runtime::wire`].
//!
//! The calls of a class problem, and the replies to them, are each a count and then, for each call,
//! the method's number followed by its arguments or its result.

use super::{Signature, Type, Value};
use crate::runtime::protocol::NO_NODE;

type Decoded<T> = Result<T, &'static str>;

const MALFORMED: &str = "its answer arrived damaged; did it write out of bounds?";

fn encode_length(length: usize, out: &mut Vec<u8>) {
    out.extend((length as u32).to_le_bytes());
}

/// Appends `value`, which has been [coerced](super::typed::coerce) to `ty`.
pub fn encode(value: &Value, ty: &Type, out: &mut Vec<u8>) {
    match (value, ty) {
        (Value::Int(number), Type::Int(int)) if int.bytes == 4 => {
            out.extend((*number as i32).to_le_bytes())
        }
        (Value::Int(number), Type::Int(int)) => out.extend(&number.to_le_bytes()[..int.bytes]),
        (Value::Huge(number), _) => out.extend(number.to_le_bytes()),
        (Value::Bool(truth), _) => out.push((*truth).into()),
        (Value::Float(number), _) => out.extend(number.to_le_bytes()),
        (Value::Char(c), _) => out.extend(u32::from(*c).to_le_bytes()),
        (Value::Str(text), _) => {
            encode_length(text.len(), out);
            out.extend(text.as_bytes());
        }
        (Value::List(slots), Type::Tree) => {
            encode_length(slots.len(), out);
            let slot =
                |slot: &Value| if let Value::Int(val) = slot { *val as i64 } else { NO_NODE };
            out.extend(slots.iter().map(slot).flat_map(i64::to_le_bytes));
        }
        (Value::List(items), _) => {
            encode_length(items.len(), out);
            let item_type = ty.item().unwrap_or(ty);
            items.iter().for_each(|item| encode(item, item_type, out));
        }
        (Value::Null | Value::Int(_), _) => {}
    }
}

/// Bytes from a solution's process, which nothing vouches for.
pub struct Decoder<'a>(pub &'a [u8]);

impl<'a> Decoder<'a> {
    pub fn take(&mut self, count: usize) -> Decoded<&'a [u8]> {
        self.0.split_off(..count).ok_or(MALFORMED)
    }

    pub fn array<const N: usize>(&mut self) -> Decoded<[u8; N]> {
        self.take(N)?.try_into().map_err(|_| MALFORMED)
    }

    pub fn number(&mut self) -> Decoded<usize> {
        Ok(u32::from_le_bytes(self.array()?) as usize)
    }

    fn sequence<T>(&mut self, mut item: impl FnMut(&mut Self) -> Decoded<T>) -> Decoded<Vec<T>> {
        let length = self.number()?;
        // Every item takes a byte at least, so a false length cannot claim much memory.
        let mut items = Vec::with_capacity(length.min(self.0.len()));
        for _ in 0..length {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn value(&mut self, ty: &Type) -> Decoded<Value> {
        Ok(match ty {
            Type::Unit => Value::Null,
            Type::Bool => Value::Bool(self.array::<1>()? != [0]),
            Type::Int(int) => {
                let bytes = self.take(int.bytes)?;
                let negative = int.is_signed() && bytes[int.bytes - 1] >= 0x80;
                let mut wide = [if negative { 0xff } else { 0 }; 16];
                wide[..int.bytes].copy_from_slice(bytes);
                let bits = u128::from_le_bytes(wide);
                if negative { Value::Int(bits as i128) } else { Value::unsigned(bits) }
            }
            Type::Float => Value::Float(f64::from_le_bytes(self.array()?)),
            Type::Char => Value::Char(
                char::from_u32(self.number()? as u32)
                    .ok_or("it returned a char that is not Unicode")?,
            ),
            Type::String => {
                let length = self.number()?;
                let text = std::str::from_utf8(self.take(length)?);
                Value::Str(text.map_err(|_| "it returned a string that is not UTF-8")?.to_owned())
            }
            Type::Vec(item) => Value::List(self.sequence(|decoder| decoder.value(item))?),
            Type::List => Value::List(self.sequence(|decoder| decoder.value(&Type::I32))?),
            Type::Tree => Value::List(self.sequence(|decoder| {
                let slot = i64::from_le_bytes(decoder.array()?);
                Ok(if slot == NO_NODE { Value::Null } else { Value::Int(slot.into()) })
            })?),
        })
    }

    fn end<T>(self, value: T) -> Decoded<T> {
        if self.0.is_empty() { Ok(value) } else { Err(MALFORMED) }
    }
}

impl Signature {
    pub fn encode_input(&self, input: &[Value]) -> Vec<u8> {
        let mut out = Vec::with_capacity(64);
        let arguments = |number, values: &[Value], out: &mut Vec<u8>| {
            let params = &self.method(number).params;
            values.iter().zip(params).for_each(|(value, param)| encode(value, &param.ty, out));
        };
        match input {
            [calls, lists] if self.is_class() => {
                encode_length(calls.items().len(), &mut out);
                for (call, list) in calls.items().iter().zip(lists.items()) {
                    let number = self.method_number(call).unwrap_or(0);
                    encode_length(number, &mut out);
                    arguments(number, list.items(), &mut out);
                }
            }
            _ => arguments(0, input, &mut out),
        }
        out
    }

    /// The reverse of [`Self::encode_input`], for showing an input.
    pub fn decode_input(&self, bytes: &[u8]) -> Vec<Value> {
        let arguments = |decoder: &mut Decoder, number| -> Decoded<Vec<Value>> {
            self.method(number).params.iter().map(|param| decoder.value(&param.ty)).collect()
        };
        let mut decoder = Decoder(bytes);
        if !self.is_class() {
            return arguments(&mut decoder, 0).unwrap_or_default();
        }
        let calls = decoder.sequence(|decoder| {
            let number = self.decode_method(decoder)?;
            let name = crate::base::text::camel_case(&self.method(number).name);
            Ok((Value::Str(name), Value::List(arguments(decoder, number)?)))
        });
        let (names, lists) = calls.unwrap_or_default().into_iter().unzip();
        vec![Value::List(names), Value::List(lists)]
    }

    pub fn decode_answer(&self, bytes: &[u8]) -> Decoded<Value> {
        let mut decoder = Decoder(bytes);
        let answer = match self.is_class() {
            true => Value::List(decoder.sequence(|decoder| {
                let number = self.decode_method(decoder)?;
                decoder.value(&self.method(number).result)
            })?),
            false => decoder.value(self.answer_type())?,
        };
        decoder.end(answer)
    }

    fn decode_method(&self, decoder: &mut Decoder) -> Decoded<usize> {
        Some(decoder.number()?).filter(|&number| number <= self.methods.len()).ok_or(MALFORMED)
    }
}
