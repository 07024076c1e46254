//! Gives declared types to values as they were written, or says exactly which part does not fit.

use super::{Int, Type, Value, notation};
use crate::base::Error;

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

    pub(super) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Says that the part is inside item `index` of a list.
    pub(super) fn under(mut self, index: usize) -> Self {
        self.path.insert(0, index);
        self
    }

    /// Says which argument holds the part.
    pub(super) fn of(self, argument: &str) -> Self {
        Self { argument: Some(argument.to_owned()), ..self }
    }

    /// The error, which calls the whole value `subject` unless an argument is to blame.
    pub fn to_error(&self, subject: &str) -> Error {
        let indices: String = self.path.iter().map(|index| format!("[{index}]")).collect();
        let subject = self.argument.as_deref().unwrap_or(subject);
        let error = Error::new(format!("`{subject}{indices}`: {}", self.message));
        match &self.help {
            Some(help) => error.help(help),
            None => error,
        }
    }
}

pub(super) type Typed<T = ()> = Result<T, Misfit>;

/// Where a value was written, which decides what a string in it means.
#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    /// A string may hold the site's notation for something else.
    Toml,
    Notation,
}

/// Reads the notation in a TOML string. Gives the syntax that the value is then in.
pub(super) fn unquote(value: &mut Value, syntax: Syntax) -> Typed<Syntax> {
    let (Value::Str(text), Syntax::Toml) = (&value, syntax) else { return Ok(syntax) };
    *value = notation::parse(text).map_err(Misfit::new)?;
    Ok(Syntax::Notation)
}

/// Turns a value as it was written into a value of `ty`, in place.
pub fn coerce(value: &mut Value, ty: &Type, mut syntax: Syntax) -> Typed {
    if !ty.is_text() {
        syntax = unquote(value, syntax).map_err(|misfit| misfit.help(how_to_write(ty)))?;
    }

    match (ty, &mut *value) {
        (Type::Unit, Value::Null)
        | (Type::Bool, Value::Bool(_))
        | (Type::String, Value::Str(_))
        | (Type::Float, Value::Float(_))
        | (Type::Char, Value::Char(_)) => {}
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
        (Type::Tree, Value::List(slots)) => {
            coerce_slots(slots, 2, syntax, |val| coerce(val, &Type::I32, syntax))?;
        }
        (Type::Nested, Value::List(items)) => coerce_items(items, ty, syntax)?,
        (Type::Nested, _) => coerce(value, &Type::I32, syntax)?,
        (Type::Written(notation), _) => notation.coerce(value, syntax)?,
        _ => {
            let message = format!("expected {ty}, found {}", value.brief(30));
            return Err(Misfit::new(message).help(how_to_write(ty)));
        }
    }
    Ok(())
}

fn coerce_items(items: &mut [Value], ty: &Type, syntax: Syntax) -> Typed {
    for (at, item) in items.iter_mut().enumerate() {
        coerce(item, ty, syntax).map_err(|misfit| misfit.under(at))?;
    }
    Ok(())
}

/// Checks a tree in level order, whose nodes have `arity` children, and drops the nulls at its end.
pub(super) fn coerce_slots(
    slots: &mut Vec<Value>,
    arity: usize,
    syntax: Syntax,
    coerce_node: impl Fn(&mut Value) -> Typed,
) -> Typed {
    // The root has a slot. Each item fills one, and a node adds those of its children.
    let mut free_slots = 1_usize;
    for (at, slot) in slots.iter_mut().enumerate() {
        unquote(slot, syntax).map_err(|misfit| misfit.under(at))?;
        if *slot == Value::Null {
            free_slots = free_slots.saturating_sub(1);
        } else if free_slots == 0 {
            let help = "in level order a null has no slots for children";
            return Err(Misfit::new("this node has no parent").help(help).under(at));
        } else {
            coerce_node(slot).map_err(|misfit| misfit.under(at))?;
            free_slots += arity - 1;
        }
    }

    while slots.last() == Some(&Value::Null) {
        slots.pop();
    }
    Ok(())
}

fn out_of_range(value: &Value, int: Int) -> Misfit {
    let help = format!("use {} to {}, or a wider type in the signature", int.min(), int.max());
    Misfit::new(format!("{value} is out of range for {}", int.name)).help(help)
}

fn how_to_write(ty: &Type) -> &'static str {
    match ty {
        Type::Unit | Type::Node(_) => "write null",
        Type::Nested => "write a whole number, or a list of more such",
        Type::Written(notation) => notation.how_to_write(),
        Type::Bool => "write true or false",
        Type::Int(_) => "write a whole number, like 7",
        Type::Float => "write a number, like 2.5",
        Type::Char => "write one character in quotes, like \"a\"",
        Type::String => "write text in quotes, like \"abc\"",
        Type::Vec(_) | Type::List => "write a list in square brackets",
        Type::Tree => "write the tree in level order, in quotes, like \"[1,null,2]\"",
    }
}
