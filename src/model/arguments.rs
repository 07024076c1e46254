//! Reads the arguments and the expected answer of a case, as its signature types them.

use super::typed::{Misfit, Syntax, Typed, coerce, unquote};
use super::{Class, Method, Signature, Type, Value, notation};
use crate::base::text::{self, same_name};

/// A value as it was written, with its parameter's name if that was written too.
pub type Given<'a> = (Option<&'a str>, Value);

/// In one case, after the constructor's.
const MOST_CALLS: usize = 4_000_000;

impl Signature {
    /// The arguments in a pasted input line.
    pub fn read_line(&self, line: &str) -> Typed<Vec<Value>> {
        let given = notation::parse_arguments(line).map_err(|message| {
            let help = format!("write the line as the site does: {}", self.input_pattern());
            Misfit::new(message).help(help)
        })?;
        self.read_arguments(given, Syntax::Notation)
    }

    pub fn read_arguments(&self, given: Vec<Given>, syntax: Syntax) -> Typed<Vec<Value>> {
        let (names, mut values): (Vec<_>, Vec<_>) =
            arrange(given, &self.input_names())?.into_iter().unzip();
        let blame = |at: usize| {
            let name = &names[at];
            move |misfit: Misfit| misfit.of(name)
        };

        match self {
            Self::Function(function) => {
                for (at, param) in function.method.params.iter().enumerate() {
                    coerce(&mut values[at], &param.ty, syntax).map_err(blame(at))?;
                }
                if let Some(harness) = &function.harness {
                    harness.require_legal(&values)?;
                }
            }
            Self::Class(class) => {
                coerce(&mut values[0], &Type::vec(Type::String), syntax).map_err(blame(0))?;
                let methods = called_methods(class, &values[0]).map_err(blame(0))?;
                coerce_per_call(&mut values[1], &methods, syntax, coerce_arguments)
                    .map_err(blame(1))?;
            }
        }
        Ok(values)
    }

    /// The expected answer to `input`.
    pub fn read_answer(&self, mut answer: Value, input: &[Value], syntax: Syntax) -> Typed<Value> {
        match self {
            Self::Function(function) => {
                coerce(&mut answer, function.answer_type(), syntax)?;
                function.answer_type().normalise(&mut answer);
            }
            Self::Class(class) => {
                let methods = called_methods(class, &input[0])?;
                coerce_per_call(&mut answer, &methods, syntax, coerce_result)?;
            }
        }
        Ok(answer)
    }
}

/// Puts named or unnamed arguments in the order of `names`, each with the name that it was given.
fn arrange(given: Vec<Given>, names: &[&str]) -> Typed<Vec<(String, Value)>> {
    let mut arranged = vec![None; names.len()];
    for (position, (name, value)) in given.into_iter().enumerate() {
        let at = match name {
            Some(name) => position_of(name, names)?,
            None if position < names.len() => position,
            None => {
                let parameters = text::count(names.len(), "parameter");
                return Err(Misfit::new(format!("too many values for {parameters}")));
            }
        };

        let name = name.unwrap_or(names[at]);
        if arranged[at].replace((name.to_owned(), value)).is_some() {
            return Err(Misfit::new("it is given twice").help("remove one").of(name));
        }
    }

    let missing = |name| {
        Misfit::new(format!("the parameter `{name}` is missing"))
            .help(format!("add `{name} = ...`"))
    };
    let named = arranged.into_iter().zip(names);
    named.map(|(value, name)| value.ok_or_else(|| missing(name))).collect()
}

fn position_of(name: &str, names: &[&str]) -> Typed<usize> {
    let exact = names.iter().position(|known| *known == name);
    let found = exact.or_else(|| names.iter().position(|known| same_name(known, name)));
    found.ok_or_else(|| {
        let help = text::suggest(name, names.iter().copied());
        Misfit::new("the signature has no such parameter").help(help).of(name)
    })
}

/// The method that each of `calls` names.
fn called_methods<'a>(class: &'a Class, calls: &Value) -> Typed<Vec<&'a Method>> {
    let rule = format!("the first call, and no other, is the constructor \"{}\"", class.name());
    if calls.items().is_empty() {
        return Err(Misfit::new("there are no calls").help(rule));
    }

    if calls.items().len() > 1 + MOST_CALLS {
        let message =
            format!("the calls are past the limit of {}", text::grouped(MOST_CALLS as u64));
        return Err(Misfit::new(message).help("share them out among several cases"));
    }

    let mut methods = Vec::with_capacity(calls.items().len());
    for (at, call) in calls.items().iter().enumerate() {
        let Some(number) = class.method_number(call) else {
            let name = call.brief(60);
            let known = class.all_methods().map(|method| method.name.as_str());
            let help = text::suggest(name.trim_matches('"'), known);
            return Err(Misfit::new(format!("there is no method {name}")).help(help).under(at));
        };
        if (number == 0) != (at == 0) {
            return Err(Misfit::new(format!("{call} is out of place")).help(rule).under(at));
        }
        methods.push(class.method(number));
    }
    Ok(methods)
}

/// Types a list that has one item for each call.
fn coerce_per_call(
    list: &mut Value,
    methods: &[&Method],
    syntax: Syntax,
    coerce_item: fn(&mut Value, &Method, Syntax) -> Typed,
) -> Typed {
    let syntax = unquote(list, syntax)?;
    let Some(items) = items_if_counting(list, methods.len()) else {
        let wanted = text::count(methods.len(), "item");
        return Err(Misfit::new(format!("expected a list of {wanted}, one for each call")));
    };

    for (at, (item, method)) in items.iter_mut().zip(methods).enumerate() {
        coerce_item(item, method, syntax).map_err(|misfit| misfit.under(at))?;
    }
    Ok(())
}

fn coerce_result(result: &mut Value, method: &Method, syntax: Syntax) -> Typed {
    coerce(result, &method.result, syntax)
}

fn coerce_arguments(arguments: &mut Value, method: &Method, syntax: Syntax) -> Typed {
    let syntax = unquote(arguments, syntax)?;
    // Some statements write [null] for no arguments.
    if method.params.is_empty() && arguments.items() == [Value::Null] {
        *arguments = Value::List(Vec::new());
    }

    let Some(items) = items_if_counting(arguments, method.params.len()) else {
        let wanted = text::count(method.params.len(), "argument");
        return Err(Misfit::new(format!("`{}` takes a list of {wanted}", method.name)));
    };
    for (at, (item, param)) in items.iter_mut().zip(&method.params).enumerate() {
        coerce(item, &param.ty, syntax).map_err(|misfit| misfit.under(at))?;
    }
    Ok(())
}

/// The items of a list that has exactly `count` of them.
fn items_if_counting(list: &mut Value, count: usize) -> Option<&mut [Value]> {
    match list {
        Value::List(items) if items.len() == count => Some(items),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::InputCodec;

    fn class(methods: usize) -> Class {
        let methods: String = (0..methods).map(|at| format!("fn m{at}(&self, x: i32);")).collect();
        match Signature::parse(&format!("impl A {{ fn new() -> Self; {methods} }}")).unwrap() {
            Signature::Class(class) => class,
            Signature::Function(_) => unreachable!(),
        }
    }

    #[test]
    fn too_many_calls_are_refused_before_any_is_looked_at() {
        let calls = Value::List(vec![Value::Null; MOST_CALLS + 2]);
        let refusal = called_methods(&class(1), &calls).unwrap_err();
        assert_eq!(refusal.message, "the calls are past the limit of 4,000,000");
    }

    #[test]
    fn calls_to_a_wide_class_are_not_spread_over_all_its_parameters() {
        let class = class(800);
        let signature = Signature::Class(class.clone());
        let decode = |calls: usize| {
            let line = format!("[\"A\"{}]\n[[]{}]", ",\"m0\"".repeat(calls), ",[1]".repeat(calls));
            class.decode(&signature.encode(&signature.read_line(&line).unwrap()))
        };
        assert!(decode(100).is_ok());
        assert!(decode(20_000).unwrap_err().message.contains("limit of 16,000,000"));
    }
}
