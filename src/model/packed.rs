//! A value in about as many bytes as it takes to write, where a [`Value`] takes 32 for each item.
//!
//! Each value is a tag and a number, of seven bits to a byte. A string's bytes, or a list's items,
//! follow their count. No type is needed to read it back.

use super::Value;

const NULL: u8 = 0;
const BOOL: u8 = 1;
const NOT_NEGATIVE: u8 = 2;
const NEGATIVE: u8 = 3;
const FLOAT: u8 = 4;
const CHAR: u8 = 5;
const STR: u8 = 6;
const LIST: u8 = 7;
const LEVEL_END: u8 = 8;

/// Marks a byte that is not a number's last.
const MORE: u8 = 0x80;

pub fn pack(value: &Value, out: &mut Vec<u8>) {
    let (tag, mut number) = match *value {
        Value::Null => (NULL, 0),
        Value::LevelEnd => (LEVEL_END, 0),
        Value::Bool(truth) => (BOOL, truth.into()),
        Value::Int(number @ 0..) => (NOT_NEGATIVE, number as u128),
        Value::Int(number) => (NEGATIVE, !number as u128),
        Value::Huge(number) => (NOT_NEGATIVE, number),
        // A round number ends in zeros, which this puts where they take no room.
        Value::Float(number) => (FLOAT, number.to_bits().reverse_bits().into()),
        Value::Char(c) => (CHAR, u32::from(c).into()),
        Value::Str(ref text) => (STR, text.len() as u128),
        Value::List(ref items) => (LIST, items.len() as u128),
    };

    out.push(tag);
    while number >= MORE.into() {
        out.push(number as u8 | MORE);
        number >>= 7;
    }
    out.push(number as u8);

    match value {
        Value::Str(text) => out.extend(text.as_bytes()),
        Value::List(items) => items.iter().for_each(|item| pack(item, out)),
        _ => {}
    }
}

/// Takes a value from the start of `bytes`, which [`pack`] must have made.
pub fn unpack(bytes: &mut &[u8]) -> Value {
    let tag = bytes[0];
    let length = 1 + bytes[1..].iter().take_while(|&&byte| byte & MORE != 0).count();
    let digits = bytes[1..=length].iter().rev();
    let number = digits.fold(0, |number: u128, byte| number << 7 | u128::from(byte & !MORE));
    *bytes = &bytes[1 + length..];

    match tag {
        BOOL => Value::Bool(number != 0),
        NOT_NEGATIVE => Value::unsigned(number),
        NEGATIVE => Value::Int(!(number as i128)),
        FLOAT => Value::Float(f64::from_bits((number as u64).reverse_bits())),
        CHAR => Value::Char(char::from_u32(number as u32).unwrap_or_default()),
        STR => {
            let text;
            (text, *bytes) = bytes.split_at(number as usize);
            Value::Str(String::from_utf8_lossy(text).into_owned())
        }
        LIST => Value::List((0..number).map(|_| unpack(bytes)).collect()),
        LEVEL_END => Value::LevelEnd,
        _ => Value::Null,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::testing::seeded;

    fn values() -> impl Strategy<Value = Value> {
        let leaf = prop_oneof![
            Just(Value::Null),
            any::<bool>().prop_map(Value::Bool),
            (any::<i128>(), 0..128).prop_map(|(number, shift)| Value::Int(number >> shift)),
            prop::sample::select(&[i128::MIN, i128::MAX, 127, 128][..]).prop_map(Value::Int),
            any::<u128>().prop_map(Value::unsigned),
            any::<f64>().prop_map(Value::Float),
            any::<char>().prop_map(Value::Char),
            ".*".prop_map(Value::Str),
        ];
        leaf.prop_recursive(3, 30, 6, |item| {
            prop::collection::vec(item, 0..6).prop_map(Value::List)
        })
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn a_packed_value_reads_back(value in values()) {
            let mut packed = Vec::new();
            pack(&value, &mut packed);

            let mut rest = &packed[..];
            prop_assert_eq!(unpack(&mut rest), value);
            prop_assert!(rest.is_empty());
        }
    }
}
