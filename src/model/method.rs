//! One typed function: the entry of a function problem, or a member of a class.

use super::outline::Declaration;
use super::{Type, stub};
use crate::base::{Error, Result, text};

/// The runtime passes arguments as a tuple, of at most this many.
pub const MOST_PARAMETERS: usize = 12;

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
    /// Whether its name and types were only guessed, so that solutions may declare others.
    pub is_guess: bool,
}

impl Method {
    /// Types a function found in source code, reading each type with `parse_type`.
    pub fn from_declaration(
        declaration: &Declaration,
        parse_type: impl Fn(&str) -> Option<Type>,
    ) -> Result<Self> {
        let name = &declaration.name;
        let read_type = |written: &str| parse_type(written).ok_or_else(|| unsupported(written));
        if declaration.params.len() > MOST_PARAMETERS {
            return Err(too_many_parameters(name));
        }

        let mut params: Vec<Param> = Vec::new();
        for param in &declaration.params {
            let ty = read_type(&param.ty)?;
            let is_repeat = params.iter().any(|other| other.name == param.name);
            if param.name.is_empty() || ty == Type::Unit || is_repeat {
                return Err(unnamed_parameter(name));
            }

            let mutable = param.ty.starts_with("&mut ");
            params.push(Param { name: param.name.clone(), ty, mutable });
        }

        let result = read_type(&declaration.result)?;
        Ok(Self { name: name.clone(), params, result, is_guess: false })
    }

    /// Whether any parameter or the result is `ty`, or `Vec`s of it.
    pub fn uses(&self, ty: &Type) -> bool {
        self.types().any(|own| own.innermost() == ty)
    }

    /// Those of the parameters and the result.
    pub fn types(&self) -> impl Iterator<Item = &Type> {
        self.params.iter().map(|param| &param.ty).chain([&self.result])
    }

    /// The method as a signature writes it, with `receiver` as its first parameter if there is one.
    pub fn declaration(&self, receiver: Option<&str>) -> String {
        let mut params: Vec<String> = receiver.map(str::to_owned).into_iter().collect();
        for Param { name, ty, mutable } in &self.params {
            let borrow = if *mutable { "&mut " } else { "" };
            params.push(format!("{}: {borrow}{ty}", stub::identifier(name)));
        }

        let result = match &self.result {
            Type::Unit => String::new(),
            result => format!(" -> {result}"),
        };
        format!("fn {}({}){result}", stub::identifier(&self.name), params.join(", "))
    }

    /// The method as a signature writes a constructor.
    pub fn constructor_declaration(&self) -> String {
        Self { name: "new".to_owned(), ..self.clone() }.declaration(None) + " -> Self"
    }
}

pub(super) fn too_many_parameters(function: &str) -> Error {
    Error::new(format!("`{function}` has more than {MOST_PARAMETERS} parameters"))
        .help("pass some of them in a Vec")
}

pub(super) fn unnamed_parameter(function: &str) -> Error {
    Error::new(format!("each parameter of `{function}` needs a name of its own and a type"))
        .help("write each as `name: Type`")
}

pub(super) fn unsupported(written: &str) -> Error {
    let help = "gavel has integers, f64, bool, char, String, Vecs of them up to 32 deep, \
                linked lists (ListNode) and binary trees (TreeNode); for a function, `gavel help \
                nodes` has more";
    Error::new(format!("the type `{}` is not supported", text::clip(written, 80))).help(help)
}
