//! The kinds of problem, and what the bytes of an input or an answer mean in each.

use super::harness::Harness;
use super::schema::{Field, InputCodec};
use super::{Answer, Function, InputModel, InputSchema, Signature, Type, Value};
use crate::base::{Blob, Context, Result, text};

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Kind {
    /// gavel calls the solution's function or class, with typed values.
    Call(Signature),
    /// The solution is a program that reads stdin and writes stdout.
    #[default]
    Stdio,
    /// The solution is a program that talks to the problem's interactor.
    Interactive,
}

/// An input, decoded for showing or saving.
pub enum Input<'a> {
    Arguments(Vec<Argument<'a>>),
    Text(&'a Blob),
}

pub struct Argument<'a> {
    pub name: &'a str,
    /// `None` for a class's lists of calls and arguments, which have no one type.
    pub ty: Option<&'a Type>,
    pub value: Value,
}

impl Kind {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Call(Signature::Function(_)) => "function",
            Self::Call(Signature::Class(_)) => "class",
            Self::Stdio => "stdin/stdout",
            Self::Interactive => "interactive",
        }
    }

    /// Whether a solution is called by a worker, rather than run as a whole program.
    pub fn is_call(&self) -> bool {
        matches!(self, Self::Call(_))
    }

    pub fn harness(&self) -> Option<&Harness> {
        if let Self::Call(signature) = self { signature.harness() } else { None }
    }

    /// `None` unless the kind itself gives the shape of the inputs, as a signature does.
    pub fn input_model(&self) -> Option<InputModel<'_>> {
        match self {
            Self::Call(Signature::Function(Function { harness: Some(harness), .. })) => {
                Some(InputModel { schema: harness.input_schema()?, codec: &**harness })
            }
            Self::Call(signature @ Signature::Function(function)) => {
                Some(InputModel { schema: function.input_schema(), codec: signature })
            }
            Self::Call(Signature::Class(class)) => {
                Some(InputModel { schema: class.input_schema(), codec: class })
            }
            Self::Stdio | Self::Interactive => None,
        }
    }

    pub fn decode_input<'a>(&'a self, input: &'a Blob) -> Result<Input<'a>> {
        let Self::Call(signature) = self else { return Ok(Input::Text(input)) };
        let type_at = |at: usize| match signature {
            Signature::Function(function) => Some(&function.method.params[at].ty),
            Signature::Class(_) => None,
        };

        let named = signature.input_names().into_iter().zip(signature.decode(input)?);
        let argument = |(at, (name, value))| Argument { name, ty: type_at(at), value };
        Ok(Input::Arguments(named.enumerate().map(argument).collect()))
    }

    /// The answer that a solution's bytes stand for. The inner error says why they are none.
    pub fn decode_answer(&self, bytes: &Blob) -> Result<Result<Answer, String>> {
        let Self::Call(signature) = self else { return Ok(Ok(Answer::Text(bytes.clone()))) };
        let decoded = signature.decode_answer(&bytes.read().context("read an answer")?);
        Ok(decoded.map(Answer::from).map_err(str::to_owned))
    }
}

impl Function {
    pub fn input_schema(&self) -> InputSchema {
        let params = self.method.params.iter();
        let fields = params.map(|param| Field::new(param.name.clone(), param.ty.clone()));
        InputSchema { fields: fields.collect(), ..InputSchema::default() }
    }
}

impl Input<'_> {
    /// An object by parameter name, or else the text.
    pub fn to_json(&self) -> Result<serde_json::Value> {
        Ok(match self {
            Self::Arguments(arguments) => {
                arguments.iter().map(|argument| (argument.name, argument.value.to_json())).collect()
            }
            Self::Text(blob) => text::from_bytes(&blob.read().context("read an input")?).into(),
        })
    }
}
