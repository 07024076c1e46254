//! A class's input as a schema sees it: like a format's queries, in parallel lists.
//!
//! ```text
//! calls = ["Cache", "put", "get"]      capacity = 2    calls = ["put", "get"]
//! args  = [[2], [1, 7], [1]]           get's key   = [null, 1]
//!                                      put's key   = [1, null]
//!                                      put's value = [7, null]
//! ```

use super::schema::{Field, Guard, InputCodec, MOST_PLACES};
use super::{Class, InputSchema, Method, Type, Value, codec};
use crate::base::{Blob, Error, Result, text};

impl Class {
    pub fn input_schema(&self) -> InputSchema {
        let params = self.constructor.params.iter();
        let mut fields: Vec<Field> =
            params.map(|param| Field::new(param.name.clone(), param.ty.clone())).collect();

        let calls = fields.len();
        let list = |name: &str, ty: &Type| Field {
            is_written_bare: true,
            ..Field::new(name.to_owned(), Type::vec(ty.clone()))
        };
        let kinds = self.methods.iter().map(call_name).collect();
        fields.push(Field { kinds, ..list("calls", &Type::String) });

        for method in &self.methods {
            for param in &method.params {
                let guard = Some(Guard { field: calls, kinds: vec![call_name(method)] });
                fields.push(Field { guard, ..list(&param.name, &param.ty) });
            }
        }
        InputSchema { fields, calls: Some(calls), ..InputSchema::default() }
    }

    /// For each method, the position of the field of its first parameter.
    fn first_fields(&self) -> Vec<usize> {
        let mut next = self.constructor.params.len() + 1;
        let first_field = |method: &Method| {
            next += method.params.len();
            next - method.params.len()
        };
        self.methods.iter().map(first_field).collect()
    }
}

fn call_name(method: &Method) -> Value {
    Value::Str(text::camel_case(&method.name))
}

impl InputCodec for Class {
    fn encode(&self, input: &[Value]) -> Blob {
        let (own, lists) = input.split_at(self.constructor.params.len());
        let names: Vec<Value> = self.methods.iter().map(call_name).collect();
        let first_fields = self.first_fields();

        let mut out = Vec::with_capacity(64);
        codec::begin_calls(1 + lists[0].items().len(), &mut out);
        codec::encode_call(self, 0, own, &mut out);
        for (at, call) in lists[0].items().iter().enumerate() {
            let method = names.iter().position(|name| name == call).unwrap_or(0);
            let fields = &input[first_fields[method]..][..self.methods[method].params.len()];
            codec::encode_call(self, method + 1, fields.iter().map(|it| &it.items()[at]), &mut out);
        }
        out.into()
    }

    fn decode(&self, input: &Blob) -> Result<Vec<Value>> {
        let mut calls = codec::numbered_calls(self, input)?.into_iter();
        let Some((0, mut values)) = calls.next() else { return Err(misplaced_constructor()) };

        let own = values.len();
        let first_fields = self.first_fields();
        let argument_count: usize = self.methods.iter().map(|method| method.params.len()).sum();
        if calls.len().saturating_mul(1 + argument_count) > MOST_PLACES {
            let limit = text::grouped(MOST_PLACES as u64);
            let message = format!(
                "the calls, times the parameters of all methods, are past the limit of {limit}"
            );
            return Err(Error::new(message).help("make fewer calls"));
        }

        let mut lists = vec![vec![Value::Null; calls.len()]; 1 + argument_count];
        for (at, (number, arguments)) in calls.enumerate() {
            let method = number.checked_sub(1).ok_or_else(misplaced_constructor)?;
            lists[0][at] = call_name(&self.methods[method]);
            for (list, argument) in lists[first_fields[method] - own..].iter_mut().zip(arguments) {
                list[at] = argument;
            }
        }

        values.extend(lists.into_iter().map(Value::List));
        Ok(values)
    }
}

fn misplaced_constructor() -> Error {
    Error::new("the first call, and no other, must be the constructor's")
}
