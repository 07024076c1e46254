//! Typed values to and from the wire format of [`crate::runtime::wire`].

use super::{Int, Type, Value, packed};
use crate::runtime::protocol::NO_NODE;

/// The error says why the bytes are no value.
pub(super) type Decoded<T> = Result<T, &'static str>;

pub(super) const MALFORMED: &str = "its answer arrived damaged; did it write out of bounds?";

const MOST_NESTED_DEPTH: usize = 1000;

pub(super) fn encode_length(length: usize, out: &mut Vec<u8>) {
    out.extend((length as u32).to_le_bytes());
}

/// Appends `value`, which has been [coerced](super::typed::coerce) to `ty`.
pub fn encode(value: &Value, ty: &Type, out: &mut Vec<u8>) {
    match (value, ty) {
        (_, Type::Written(_)) => packed::pack(value, out),
        // A byte says whether it is a list.
        (Value::List(items), Type::Nested) => {
            out.push(1);
            encode_length(items.len(), out);
            items.iter().for_each(|item| encode(item, ty, out));
        }
        (_, Type::Nested) => {
            out.push(0);
            encode(value, &Type::I32, out);
        }
        // The commonest type has an arm of its own, since a copy of a known size is faster.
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
            for slot in slots {
                let number = if let Value::Int(number) = slot { *number as i64 } else { NO_NODE };
                out.extend(number.to_le_bytes());
            }
        }
        (Value::List(items), _) => {
            encode_length(items.len(), out);
            let item_type = ty.item().unwrap_or(ty);
            for item in items {
                encode(item, item_type, out);
            }
        }
        (Value::Null | Value::LevelEnd | Value::Int(_), _) => {}
    }
}

/// The bytes that are still to be decoded. They may come from a solution, so any can be wrong.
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

    pub(super) fn sequence<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Decoded<T>,
    ) -> Decoded<Vec<T>> {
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
            Type::Int(int) => self.integer(*int)?,
            Type::Float => Value::Float(f64::from_le_bytes(self.array()?)),
            Type::Char => Value::Char(self.character()?),
            Type::String => Value::Str(self.string()?),
            Type::Vec(item) => Value::List(self.sequence(|decoder| decoder.value(item))?),
            Type::List => Value::List(self.sequence(|decoder| decoder.value(&Type::I32))?),
            Type::Tree => Value::List(self.sequence(Self::tree_slot)?),
            Type::Nested => self.nested(0)?,
            // Such bytes are gavel's own: no driver writes them.
            Type::Written(_) => packed::unpack(&mut self.0),
            Type::Node(_) => return Err(MALFORMED),
        })
    }

    fn nested(&mut self, depth: usize) -> Decoded<Value> {
        match self.array()? {
            [0] => self.value(&Type::I32),
            _ if depth >= MOST_NESTED_DEPTH => {
                Err("it returned lists that nest more than 1,000 deep")
            }
            _ => self.sequence(|decoder| decoder.nested(depth + 1)).map(Value::List),
        }
    }

    fn integer(&mut self, int: Int) -> Decoded<Value> {
        let bytes = self.take(int.bytes)?;
        let is_negative = int.is_signed() && bytes[int.bytes - 1] >= 0x80;

        let mut sign_extended = [if is_negative { 0xff } else { 0 }; 16];
        sign_extended[..int.bytes].copy_from_slice(bytes);
        let bits = u128::from_le_bytes(sign_extended);
        Ok(if is_negative { Value::Int(bits as i128) } else { Value::unsigned(bits) })
    }

    fn character(&mut self) -> Decoded<char> {
        let code = u32::from_le_bytes(self.array()?);
        char::from_u32(code).ok_or("it returned a char that is not Unicode")
    }

    fn string(&mut self) -> Decoded<String> {
        let length = self.number()?;
        let text = std::str::from_utf8(self.take(length)?);
        text.map(str::to_owned).map_err(|_| "it returned a string that is not UTF-8")
    }

    fn tree_slot(&mut self) -> Decoded<Value> {
        let slot = i64::from_le_bytes(self.array()?);
        Ok(if slot == NO_NODE { Value::Null } else { Value::Int(slot.into()) })
    }

    /// Gives `value` back if no bytes are left over.
    pub(super) fn end<T>(self, value: T) -> Decoded<T> {
        if self.0.is_empty() { Ok(value) } else { Err(MALFORMED) }
    }
}
