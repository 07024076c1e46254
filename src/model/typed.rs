//! Gives declared types to values as they were written, or says exactly which part does not fit.

use super::{Int, Method, Signature, Type, Value, notation};
use crate::base::text::{self, same_name};

/// A part of a value that does not fit its type.
#[derive(Debug)]
pub struct Misfit {
    /// Indices from the outermost list inwards.
    pub path: Vec<usize>,
    pub message: String,
    pub help: Option<String>,
    /// The argument that holds the part, by the name that it was given.
    pub argument: Option<String>,
}

impl Misfit {
    pub fn new(message: impl Into<String>) -> Self {
        Self { path: Vec::new(), message: message.into(), help: None, argument: None }
    }

    fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    fn under(mut self, index: usize) -> Self {
        self.path.insert(0, index);
        self
    }

    fn of(self, argument: &str) -> Self {
        Self { argument: Some(argument.to_owned()), ..self }
    }

    /// The error, which calls the whole value `subject` unless an argument is to blame.
    pub fn to_error(&self, subject: &str) -> crate::base::Error {
        let indices: String = self.path.iter().map(|index| format!("[{index}]")).collect();
        let subject = self.argument.as_deref().unwrap_or(subject);
        let error = crate::base::Error::new(format!("`{subject}{indices}`: {}", self.message));
        self.help.iter().fold(error, |error, help| error.help(help))
    }
}

type Fit<T = ()> = Result<T, Misfit>;

/// Where a value was written, which decides what a string in it means.
#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    /// A string may hold the site's notation for something else.
    Toml,
    Notation,
}

/// Reads the notation in a TOML string. Gives the syntax that the value is then in.
fn unquote(value: &mut Value, syntax: Syntax) -> Fit<Syntax> {
    let (Value::Str(text), Syntax::Toml) = (&value, syntax) else { return Ok(syntax) };
    *value = notation::parse(text).map_err(Misfit::new)?;
    Ok(Syntax::Notation)
}

pub fn coerce(value: &mut Value, ty: &Type, syntax: Syntax) -> Fit {
    let syntax = match ty.is_text() {
        true => syntax,
        false => unquote(value, syntax).map_err(|misfit| misfit.help(example(ty)))?,
    };
    match (ty, &mut *value) {
        (Type::Unit, Value::Null)
        | (Type::Bool, Value::Bool(_))
        | (Type::String, Value::Str(_)) => {}
        (Type::Float, Value::Float(_)) | (Type::Char, Value::Char(_)) => {}
        (Type::Int(int), Value::Int(number)) if int.holds(*number) => {}
        (Type::Int(int), Value::Huge(number)) if *number <= int.max() => {}
        (Type::Int(int), Value::Int(_) | Value::Huge(_)) => return Err(out_of_range(value, *int)),
        (Type::Float, Value::Int(number)) => *value = Value::Float(*number as f64),
        (Type::Float, Value::Huge(number)) => *value = Value::Float(*number as f64),
        (Type::Char, Value::Str(text)) if text.chars().count() == 1 => {
            *value = text.chars().next().map_or(Value::Null, Value::Char);
        }
        (Type::Vec(_), Value::Str(text)) if ty.is_text() => {
            *value = Value::List(text.chars().map(Value::Char).collect());
        }
        (Type::List | Type::Tree, Value::Null) => *value = Value::List(Vec::new()),
        (Type::Vec(item), Value::List(items)) => coerce_items(items, item, syntax)?,
        (Type::List, Value::List(items)) => coerce_items(items, &Type::I32, syntax)?,
        (Type::Tree, Value::List(slots)) => coerce_tree(slots, syntax)?,
        _ => {
            let message = format!("expected {ty}, found {}", value.brief(30));
            return Err(Misfit::new(message).help(example(ty)));
        }
    }
    Ok(())
}

fn coerce_items(items: &mut [Value], ty: &Type, syntax: Syntax) -> Fit {
    let each = |(at, item)| coerce(item, ty, syntax).map_err(|misfit| misfit.under(at));
    items.iter_mut().enumerate().try_for_each(each)
}

fn coerce_tree(slots: &mut Vec<Value>, syntax: Syntax) -> Fit {
    let mut open = 1_usize;
    for (at, slot) in slots.iter_mut().enumerate() {
        let syntax = unquote(slot, syntax).map_err(|misfit| misfit.under(at))?;
        if *slot == Value::Null {
            open = open.saturating_sub(1);
        } else if open == 0 {
            let help = "in level order a null has no slots for children";
            return Err(Misfit::new("this node has no parent").help(help).under(at));
        } else {
            coerce(slot, &Type::I32, syntax).map_err(|misfit| misfit.under(at))?;
            open += 1;
        }
    }
    while slots.pop_if(|slot| *slot == Value::Null).is_some() {}
    Ok(())
}

fn out_of_range(value: &Value, int: Int) -> Misfit {
    let help = format!("use {} to {}, or a wider type in the signature", int.min(), int.max());
    Misfit::new(format!("{value} is out of range for {}", int.name)).help(help)
}

fn example(ty: &Type) -> &'static str {
    match ty {
        Type::Unit => "write null",
        Type::Bool => "write true or false",
        Type::Int(_) => "write a whole number, like 7",
        Type::Float => "write a number, like 2.5",
        Type::Char => "write one character in quotes, like \"a\"",
        Type::String => "write text in quotes, like \"abc\"",
        Type::Vec(_) | Type::List => "write a list in square brackets",
        Type::Tree => "write the tree in level order, in quotes, like \"[1,null,2]\"",
    }
}

/// Puts named or unnamed arguments in the order of `names`, each with the name that it was given.
fn arrange(given: Vec<(Option<&str>, Value)>, names: &[&str]) -> Fit<Vec<(String, Value)>> {
    let mut arranged = vec![None; names.len()];
    for (position, (name, value)) in given.into_iter().enumerate() {
        let at = match name {
            None if position < names.len() => position,
            None => {
                let message =
                    format!("too many values for {}", text::count(names.len(), "parameter"));
                return Err(Misfit::new(message));
            }
            Some(name) => (names.iter().position(|known| *known == name))
                .or_else(|| names.iter().position(|known| same_name(known, name)))
                .ok_or_else(|| {
                    let help = text::suggest(name, names.iter().copied());
                    Misfit::new("the signature has no such parameter").help(help).of(name)
                })?,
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
    arranged
        .into_iter()
        .zip(names)
        .map(|(value, name)| value.ok_or_else(|| missing(name)))
        .collect()
}

impl Signature {
    /// The arguments in a pasted input line.
    pub fn read_line(&self, line: &str) -> Fit<Vec<Value>> {
        let given = notation::parse_arguments(line).map_err(|message| {
            let form: Vec<_> =
                self.input_names().iter().map(|name| format!("{name} = ...")).collect();
            Misfit::new(message)
                .help(format!("write the line as the site does: {}", form.join(", ")))
        })?;
        self.read_arguments(given, Syntax::Notation)
    }

    pub fn read_arguments(
        &self,
        given: Vec<(Option<&str>, Value)>,
        syntax: Syntax,
    ) -> Fit<Vec<Value>> {
        let (names, mut values): (Vec<_>, Vec<_>) =
            arrange(given, &self.input_names())?.into_iter().unzip();
        if let ([calls, arguments], true) = (&mut values[..], self.is_class()) {
            coerce(calls, &Type::vec(Type::String), syntax)
                .map_err(|misfit| misfit.of(&names[0]))?;
            let methods = self.methods_of(calls).map_err(|misfit| misfit.of(&names[0]))?;
            per_call(arguments, &methods, syntax, coerce_call)
                .map_err(|misfit| misfit.of(&names[1]))?;
            return Ok(values);
        }
        for ((value, param), name) in values.iter_mut().zip(&self.entry.params).zip(&names) {
            coerce(value, &param.ty, syntax).map_err(|misfit| misfit.of(name))?;
        }
        Ok(values)
    }

    /// The expected answer to `input`.
    pub fn read_answer(&self, mut answer: Value, input: &[Value], syntax: Syntax) -> Fit<Value> {
        match input.first().filter(|_| self.is_class()) {
            Some(calls) => {
                per_call(&mut answer, &self.methods_of(calls)?, syntax, |reply, method, syntax| {
                    coerce(reply, &method.result, syntax)
                })?
            }
            None => coerce(&mut answer, self.answer_type(), syntax)?,
        }
        Ok(answer)
    }

    fn methods_of(&self, calls: &Value) -> Fit<Vec<&Method>> {
        let first =
            format!("the first call, and no other, is the constructor \"{}\"", self.entry.name);
        if calls.items().is_empty() {
            return Err(Misfit::new("there are no calls").help(first));
        }
        let method = |(at, call): (usize, &Value)| match self.method_number(call) {
            Some(number) if (number == 0) == (at == 0) => Ok(self.method(number)),
            Some(_) => Err(Misfit::new(format!("{call} is out of place")).help(&first).under(at)),
            None => {
                let known = self.all_methods().map(|method| method.name.as_str());
                let help = text::suggest(call.brief(60).trim_matches('"'), known);
                Err(Misfit::new(format!("there is no method {}", call.brief(60)))
                    .help(help)
                    .under(at))
            }
        };
        calls.items().iter().enumerate().map(method).collect()
    }
}

/// Types a list that has one item for each call.
fn per_call(
    list: &mut Value,
    methods: &[&Method],
    syntax: Syntax,
    each: impl Fn(&mut Value, &Method, Syntax) -> Fit,
) -> Fit {
    let syntax = unquote(list, syntax)?;
    match list {
        Value::List(items) if items.len() == methods.len() => {
            (items.iter_mut().zip(methods).enumerate()).try_for_each(|(at, (item, method))| {
                each(item, method, syntax).map_err(|misfit| misfit.under(at))
            })
        }
        _ => Err(Misfit::new(format!(
            "expected a list of {}, one for each call",
            text::count(methods.len(), "item")
        ))),
    }
}

fn coerce_call(arguments: &mut Value, method: &Method, syntax: Syntax) -> Fit {
    let syntax = unquote(arguments, syntax)?;
    // Some statements write [null] for no arguments.
    if method.params.is_empty() && arguments.items() == [Value::Null] {
        *arguments = Value::List(Vec::new());
    }
    match arguments {
        Value::List(items) if items.len() == method.params.len() => {
            (items.iter_mut().zip(&method.params).enumerate()).try_for_each(
                |(at, (item, param))| {
                    coerce(item, &param.ty, syntax).map_err(|misfit| misfit.under(at))
                },
            )
        }
        _ => {
            let wanted = text::count(method.params.len(), "argument");
            Err(Misfit::new(format!("`{}` takes a list of {wanted}", method.name)))
        }
    }
}
