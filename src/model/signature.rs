//! What a function or class problem takes and gives, read from its Rust stub.

use std::fmt;

use super::outline::{self, Function};
use super::{Type, Value};
use crate::base::text::{is_word_char, same_name};
use crate::base::{Error, Result};

/// The runtime passes arguments as a tuple, of at most this many.
pub const MOST_PARAMETERS: usize = 12;
const LONGEST: usize = 64 << 10;

#[derive(Debug, Clone, PartialEq)]
pub struct Param {
    pub name: String,
    pub ty: Type,
    /// Whether it is passed as `&mut`.
    pub mutable: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Method {
    pub name: String,
    pub params: Vec<Param>,
    pub result: Type,
}

/// Where the answer of a call is found.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Judged {
    Result,
    /// This argument, as changed.
    Argument(usize),
    /// The first k items of this argument, k being the result.
    Prefix(usize),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Signature {
    /// The function; or the constructor, under the name of the class.
    pub entry: Method,
    /// A class's other methods. A function has none.
    pub methods: Vec<Method>,
    pub judged: Judged,
}

impl Signature {
    pub fn parse(text: &str) -> Result<Self> {
        const HELP: &str =
            "write the Rust stub, like `fn two_sum(nums: Vec<i32>, target: i32) -> Vec<i32>`";
        const CLASS: &str = "impl Name { fn new() -> Self; fn get(&mut self) -> i32; }";
        if text.len() > LONGEST {
            return Err(Error::new("the signature is longer than the limit of 64 KB").help(HELP));
        }
        let outline = outline::rust(text);
        let outline =
            outline.ok_or_else(|| Error::new("the signature is not valid Rust").help(HELP))?;
        let is_node = |owner: &str| matches!(owner, "ListNode" | "TreeNode");
        let functions = outline
            .functions
            .iter()
            .filter(|function| !function.owner.as_deref().is_some_and(is_node));
        let (constructors, others): (Vec<_>, Vec<_>) =
            functions.partition(|function| function.name == "new" && function.owner.is_some());
        let method = |function: &&Function| Method::from_outline(function, Type::parse);
        match (&constructors[..], &others[..]) {
            ([], [function]) => Self::function(method(function)?),
            ([new], [_, ..]) if others.iter().all(|other| other.owner == new.owner) => {
                let is_plain = |name: &String| {
                    name.chars().all(is_word_char) && name.starts_with(char::is_alphabetic)
                };
                let name = new.owner.clone().filter(is_plain).ok_or_else(|| {
                    Error::new("the class has no plain name").help("write `impl Name { ... }`")
                })?;
                let constructor = Function { name, result: String::new(), ..(*new).clone() };
                let methods = others.iter().map(method).collect::<Result<_>>()?;
                Ok(Self::class(method(&&constructor)?, methods))
            }
            (_, []) => Err(Error::new("the signature has no function").help(HELP)),
            _ => Err(Error::new("the signature has several functions")
                .help(format!("keep one, or make all of them one class: `{CLASS}`"))),
        }
    }

    pub fn function(entry: Method) -> Result<Self> {
        let judged = match (&entry.result, entry.params.iter().position(|param| param.mutable)) {
            (Type::Unit, Some(argument)) => Judged::Argument(argument),
            (Type::Unit, None) => {
                return Err(Error::new(format!("`{}` gives no answer", entry.name))
                    .help("add a return type, or make the parameter that it changes `&mut`"));
            }
            _ => Judged::Result,
        };
        Ok(Self { entry, methods: Vec::new(), judged })
    }

    pub fn class(constructor: Method, methods: Vec<Method>) -> Self {
        Self { entry: constructor, methods, judged: Judged::Result }
    }

    pub fn is_class(&self) -> bool {
        !self.methods.is_empty()
    }

    /// Whether it both changes an argument and returns a value, so that `prefix` must be set.
    pub fn needs_prefix(&self) -> bool {
        let changes = self.entry.params.iter().any(|param| param.mutable);
        changes && self.entry.result != Type::Unit && !self.is_class()
    }

    /// The keys of a case's `input`.
    pub fn input_names(&self) -> Vec<&str> {
        match self.is_class() {
            true => vec!["calls", "args"],
            false => self.entry.params.iter().map(|param| param.name.as_str()).collect(),
        }
    }

    /// The type of a function's answer.
    pub fn answer_type(&self) -> &Type {
        match self.judged {
            Judged::Result => &self.entry.result,
            Judged::Argument(at) | Judged::Prefix(at) => &self.entry.params[at].ty,
        }
    }

    /// The entry, which is number 0, and then the methods.
    pub fn all_methods(&self) -> impl Iterator<Item = &Method> {
        std::iter::once(&self.entry).chain(&self.methods)
    }

    /// Whether any parameter or result is `ty`, or `Vec`s of it.
    pub fn uses(&self, ty: &Type) -> bool {
        let has = |method: &Method| {
            method
                .params
                .iter()
                .map(|param| &param.ty)
                .chain([&method.result])
                .any(|own| own.innermost() == ty)
        };
        self.all_methods().any(has)
    }

    pub fn method(&self, number: usize) -> &Method {
        number.checked_sub(1).map_or(&self.entry, |at| &self.methods[at])
    }

    pub fn method_number(&self, call: &Value) -> Option<usize> {
        let Value::Str(name) = call else { return None };
        let exact = self.all_methods().position(|method| method.name == *name);
        exact.or_else(|| self.all_methods().position(|method| same_name(&method.name, name)))
    }

    /// A `Solver`'s `Input`: the one parameter, or a tuple of them.
    pub fn solver_input(&self) -> String {
        tuple(self.entry.params.iter().map(|param| param.ty.to_string()).collect())
    }

    /// An input as an object by parameter name.
    pub fn input_json(&self, input: &[Value]) -> serde_json::Value {
        self.input_names().into_iter().zip(input.iter().map(Value::to_json)).collect()
    }
}

/// Rust's spelling of some items as one value.
pub fn tuple(items: Vec<String>) -> String {
    if items.len() == 1 { items.concat() } else { format!("({})", items.join(", ")) }
}

impl Method {
    /// Types a function found in source code, reading each type with `parse`.
    pub fn from_outline(function: &Function, parse: impl Fn(&str) -> Option<Type>) -> Result<Self> {
        let typed = |text: &str| {
            parse(text).ok_or_else(|| {
                Error::new(format!(
                    "the type `{}` is not supported",
                    crate::base::text::clip(text, 80)
                ))
                .help(
                    "gavel has integers, f64, bool, char, String, Vecs of them up to 32 deep, \
                     linked lists (ListNode) and binary trees (TreeNode)",
                )
            })
        };
        if function.params.len() > MOST_PARAMETERS {
            let message = format!("`{}` has more than {MOST_PARAMETERS} parameters", function.name);
            return Err(Error::new(message).help("pass some of them in a Vec"));
        }
        let mut params: Vec<Param> = Vec::new();
        for param in &function.params {
            let (name, ty) = (param.name.clone(), typed(&param.ty)?);
            if name.is_empty() || ty == Type::Unit || params.iter().any(|other| other.name == name)
            {
                let message = format!(
                    "each parameter of `{}` needs a name of its own and a type",
                    function.name
                );
                return Err(Error::new(message).help("write each as `name: Type`"));
            }
            params.push(Param { name, ty, mutable: param.ty.starts_with("&mut ") });
        }
        Ok(Self { name: function.name.clone(), params, result: typed(&function.result)? })
    }

    /// The Rust declaration, after `receiver` if there is one.
    pub fn declaration(&self, receiver: Option<&str>) -> String {
        let params = self.params.iter().map(|Param { name, ty, mutable }| {
            format!(
                "{}: {}{ty}",
                outline::rust_identifier(name),
                if *mutable { "&mut " } else { "" }
            )
        });
        let params: Vec<String> = receiver.map(str::to_owned).into_iter().chain(params).collect();
        let result =
            if self.result == Type::Unit { String::new() } else { format!(" -> {}", self.result) };
        format!("fn {}({}){result}", outline::rust_identifier(&self.name), params.join(", "))
    }

    /// The Rust declaration of a constructor.
    pub fn constructor(&self) -> String {
        Self { name: "new".to_owned(), ..self.clone() }.declaration(None) + " -> Self"
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_class() {
            return f.write_str(&self.entry.declaration(None));
        }
        writeln!(f, "impl {} {{\n    {};", self.entry.name, self.entry.constructor())?;
        for method in &self.methods {
            writeln!(f, "    {};", method.declaration(Some("&mut self")))?;
        }
        f.write_str("}")
    }
}
