//! What a function or a class takes and gives, read from the Rust stub that types it.

use std::fmt;

use super::harness::{Extras, Harness};
use super::outline::Declaration;
use super::{Method, Type, Value, stub};
use crate::base::text::{is_word_char, same_name};
use crate::base::{Error, Result};

const LONGEST: usize = 64 << 10;
const FUNCTION_HELP: &str =
    "write the Rust stub, like `fn two_sum(nums: Vec<i32>, target: i32) -> Vec<i32>`";
const CLASS_HELP: &str = "keep one, or make all of them one class: \
                          `impl Name { fn new() -> Self; fn get(&mut self) -> i32; }`";

#[derive(Debug, Clone, PartialEq)]
pub enum Signature {
    Function(Function),
    Class(Class),
}

/// A case is one call.
#[derive(Debug, Clone, PartialEq)]
pub struct Function {
    pub method: Method,
    pub judged: Judged,
    /// Where a solution is not called with just what a case has. `method` is then what the cases see.
    pub harness: Option<Box<Harness>>,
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

/// A case makes one object and calls its methods. The answer is the list of their results.
#[derive(Debug, Clone, PartialEq)]
pub struct Class {
    /// It has the name of the class.
    pub constructor: Method,
    pub methods: Vec<Method>,
}

impl Signature {
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_with(text, &Extras::default())
    }

    pub fn parse_with(text: &str, extras: &Extras) -> Result<Self> {
        let refuse = |message: &str| Error::new(message).help(FUNCTION_HELP);
        if text.len() > LONGEST {
            return Err(refuse("the signature is longer than the limit of 64 KB"));
        }
        let outline =
            stub::outline(text).ok_or_else(|| refuse("the signature is not valid Rust"))?;

        let is_of_node = |function: &Declaration| {
            matches!(function.owner.as_deref(), Some("ListNode" | "TreeNode"))
        };
        let functions = outline.functions.iter().filter(|function| !is_of_node(function));
        let (constructors, others): (Vec<_>, Vec<_>) =
            functions.partition(|function| function.name == "new" && function.owner.is_some());

        let is_plain = |function: &Declaration| {
            let mut types = function.params.iter().map(|param| &param.ty).chain([&function.result]);
            *extras == Extras::default() && types.all(|ty| Type::parse(ty).is_some())
        };
        match (&constructors[..], &others[..]) {
            (_, []) => Err(refuse("the signature has no function")),
            ([], [function]) if !is_plain(function) => Harness::of_function(text, function, extras),
            ([], [function]) => {
                let method = Method::from_declaration(function, Type::parse)?;
                Function::new(method).map(Self::Function)
            }
            ([new], methods) if methods.iter().all(|method| method.owner == new.owner) => {
                let name = Class::name_of(new)?;
                if *extras == Extras::default() {
                    Class::from_declarations(name, new, methods).map(Self::Class)
                } else {
                    Harness::of_class(text, (&name, new), methods, extras)
                }
            }
            _ => Err(Error::new("the signature has several functions").help(CLASS_HELP)),
        }
    }

    pub fn harness(&self) -> Option<&Harness> {
        match self {
            Self::Function(function) => function.harness.as_deref(),
            Self::Class(_) => None,
        }
    }

    /// What a solution defines.
    pub fn called(&self) -> &Self {
        self.harness().map_or(self, |harness| &harness.called)
    }

    pub fn extras(&self) -> Extras {
        self.harness().map(|harness| harness.extras.clone()).unwrap_or_default()
    }

    /// The function alone; or the constructor, and then the methods.
    pub fn all_methods(&self) -> impl Iterator<Item = &Method> {
        let (first, rest) = match self {
            Self::Function(function) => (&function.method, &[][..]),
            Self::Class(class) => (&class.constructor, &class.methods[..]),
        };
        std::iter::once(first).chain(rest)
    }

    pub fn all_methods_mut(&mut self) -> impl Iterator<Item = &mut Method> {
        let (first, rest) = match self {
            Self::Function(function) => (&mut function.method, &mut [][..]),
            Self::Class(class) => (&mut class.constructor, &mut class.methods[..]),
        };
        std::iter::once(first).chain(rest)
    }

    pub fn is_guess(&self) -> bool {
        self.all_methods().any(|method| method.is_guess)
    }

    pub fn mark_as_guess(&mut self) {
        for method in self.all_methods_mut() {
            method.is_guess = true;
        }
        if let Self::Function(Function { harness: Some(harness), .. }) = self {
            harness.mark_as_guess();
        }
    }

    /// The signature on one line, for a message.
    pub fn one_line(&self) -> String {
        self.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Whether any parameter or result is `ty`, or `Vec`s of it.
    pub fn uses(&self, ty: &Type) -> bool {
        self.all_methods().any(|method| method.uses(ty))
    }

    /// The keys of a case's `input`.
    pub fn input_names(&self) -> Vec<&str> {
        match self {
            Self::Function(function) => {
                function.method.params.iter().map(|param| param.name.as_str()).collect()
            }
            Self::Class(_) => vec!["calls", "args"],
        }
    }

    /// An input with its values left out, like `nums = ..., k = ...`.
    pub fn input_pattern(&self) -> String {
        let fields: Vec<_> =
            self.input_names().iter().map(|name| format!("{name} = ...")).collect();
        fields.join(", ")
    }
}

impl Function {
    /// A function that returns nothing is judged by the first argument that it can change.
    pub fn new(method: Method) -> Result<Self> {
        let changed = method.params.iter().position(|param| param.mutable);
        let judged = match (&method.result, changed) {
            (Type::Unit, Some(argument)) => Judged::Argument(argument),
            (Type::Unit, None) => return Err(Self::gives_no_answer(&method.name)),
            _ => Judged::Result,
        };
        Ok(Self { method, judged, harness: None })
    }

    pub(super) fn gives_no_answer(name: &str) -> Error {
        Error::new(format!("`{name}` gives no answer"))
            .help("add a return type, or make the parameter that it changes `&mut`")
    }

    pub fn answer_type(&self) -> &Type {
        match self.judged {
            Judged::Result => &self.method.result,
            Judged::Argument(at) | Judged::Prefix(at) => &self.method.params[at].ty,
        }
    }

    /// Whether it both changes an argument and returns a value, so that `prefix` must be set.
    pub fn needs_prefix(&self) -> bool {
        self.method.params.iter().any(|param| param.mutable) && self.method.result != Type::Unit
    }

    /// The position of the parameter whose first k items could be the answer.
    pub fn prefix_candidate(&self) -> Option<usize> {
        let returns_k = matches!(self.method.result, Type::Int(_));
        let mut params = self.method.params.iter();
        params.position(|param| returns_k && param.mutable && matches!(param.ty, Type::Vec(_)))
    }

    /// A `Solver`'s `Input`: the one parameter, or a tuple of them.
    pub fn solver_input(&self) -> String {
        tuple(self.method.params.iter().map(|param| param.ty.to_string()).collect())
    }
}

/// Some items as one value: a lone one as it is, and any other number as a tuple.
pub fn tuple(items: Vec<String>) -> String {
    if items.len() == 1 { items.concat() } else { format!("({})", items.join(", ")) }
}

impl Class {
    fn name_of(new: &Declaration) -> Result<String> {
        let is_plain =
            |name: &String| name.chars().all(is_word_char) && name.starts_with(char::is_alphabetic);
        let no_name =
            || Error::new("the class has no plain name").help("write `impl Name { ... }`");
        new.owner.clone().filter(is_plain).ok_or_else(no_name)
    }

    fn from_declarations(
        name: String,
        new: &Declaration,
        methods: &[&Declaration],
    ) -> Result<Self> {
        let read = |declaration: &Declaration| Method::from_declaration(declaration, Type::parse);
        let methods = methods.iter().copied().map(read).collect::<Result<_>>()?;
        let constructor = read(&Declaration { name, result: String::new(), ..new.clone() })?;
        Ok(Self { constructor, methods })
    }

    pub fn name(&self) -> &str {
        &self.constructor.name
    }

    /// The constructor, which is number 0, and then the methods.
    pub fn all_methods(&self) -> impl Iterator<Item = &Method> {
        std::iter::once(&self.constructor).chain(&self.methods)
    }

    pub fn method(&self, number: usize) -> &Method {
        number.checked_sub(1).map_or(&self.constructor, |at| &self.methods[at])
    }

    /// The number of the method that an item of a case's `calls` names.
    pub fn method_number(&self, call: &Value) -> Option<usize> {
        let Value::Str(name) = call else { return None };
        let exact = self.all_methods().position(|method| method.name == *name);
        exact.or_else(|| self.all_methods().position(|method| same_name(&method.name, name)))
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let class = match self {
            Self::Function(Function { harness: Some(harness), .. }) => {
                return f.write_str(&harness.text);
            }
            Self::Function(function) => return f.write_str(&function.method.declaration(None)),
            Self::Class(class) => class,
        };

        writeln!(f, "impl {} {{", class.name())?;
        writeln!(f, "    {};", class.constructor.constructor_declaration())?;
        for method in &class.methods {
            writeln!(f, "    {};", method.declaration(Some("&mut self")))?;
        }
        f.write_str("}")
    }
}
