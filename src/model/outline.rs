//! The functions and types that some source code declares, with their types as they are written.

use std::sync::Arc;

#[derive(Debug, Default)]
pub struct Outline {
    pub functions: Vec<Declaration>,
    /// The names of its structs and classes.
    pub types: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Declaration {
    /// The type or class that it belongs to.
    pub owner: Option<String>,
    pub name: String,
    pub public: bool,
    /// Whether it takes `self`, which is not among `params`.
    pub receiver: bool,
    pub params: Vec<Parameter>,
    /// The result's type as written, or nothing.
    pub result: String,
    /// Its code, less comments and quoted text, if that was read. Subclasses share it.
    pub body: Arc<str>,
}

#[derive(Debug, Clone)]
pub struct Parameter {
    pub name: String,
    /// The type as written, or nothing.
    pub ty: String,
    /// Whether a call may leave it out.
    pub optional: bool,
}

impl Outline {
    pub fn has_type(&self, name: &str) -> bool {
        self.types.iter().any(|own| own == name)
    }

    /// The functions that belong to a type or a class.
    pub fn members(&self, owner: &str) -> Vec<&Declaration> {
        self.functions.iter().filter(|function| function.owner.as_deref() == Some(owner)).collect()
    }

    /// Takes the public methods that an inner module gives `Solution`, unless it has its own.
    pub fn add_module(&mut self, module: Self) {
        if !module.has_type("Solution") {
            let methods = module.members("Solution").into_iter();
            self.functions.extend(methods.filter(|method| method.public).cloned());
        }
    }
}

impl Declaration {
    /// Whether it can be called with `count` arguments.
    pub fn takes(&self, count: usize) -> bool {
        let required = self.params.iter().filter(|param| !param.optional).count();
        (required..=self.params.len()).contains(&count)
    }
}
