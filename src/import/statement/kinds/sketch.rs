//! A signature in the making, with its types as `problem.toml` will have them.

use super::statement::Statement;
use crate::base::Result;
use crate::base::text::snake_case;
use crate::import::statement::from_values;
use crate::model::harness::Extras;
use crate::model::outline::Declaration;
use crate::model::stub::identifier;
use crate::model::{Signature, Type};

pub struct Sketch {
    /// The name of the last kind that has added to it.
    pub kind: &'static str,
    /// Each with its name. They start as the examples' arguments. A type is empty until it is known.
    pub(super) params: Vec<(String, String)>,
    pub(super) result: String,
    pub(super) form: Form,
    /// The structs that the types speak of.
    pub(super) structs: String,
    pub(super) extras: Extras,
    /// Constraints that the statement has only in its story, or in words that are not understood.
    pub lines: Vec<String>,
    /// A listed constraint that is not understood, and has any of these words, is met by construction.
    pub covered: Vec<String>,
}

pub(super) enum Form {
    Function,
    /// The class, its two methods, and the type that goes from one to the other.
    RoundTrip([&'static str; 4]),
    /// The class, and its methods for the next item and for whether there is one.
    Iterator([String; 3]),
}

/// Lists and trees go by their short names, which sit better among the others.
pub(super) fn spelled(ty: &Type) -> String {
    ty.to_string()
        .replace(&Type::List.to_string(), "LinkedList")
        .replace(&Type::Tree.to_string(), "BinaryTree")
}

impl Sketch {
    pub(super) fn new(statement: &Statement) -> Self {
        let (params, result) = from_values::types(statement.page, statement.examples);
        let spell = |ty: Option<Type>| ty.as_ref().map(spelled).unwrap_or_default();
        Self {
            kind: "",
            params: params.into_iter().map(|(name, ty)| (name, spell(ty))).collect(),
            result: spell(Some(result)),
            form: Form::Function,
            structs: String::new(),
            extras: Extras::default(),
            lines: Vec::new(),
            covered: Vec::new(),
        }
    }

    pub(super) fn name(&self, at: usize) -> String {
        self.params[at].0.clone()
    }

    /// The positions of the parameters that have one of these types.
    pub(super) fn having(&self, types: &[&str]) -> Vec<usize> {
        (0..self.params.len()).filter(|&at| types.contains(&&*self.params[at].1)).collect()
    }

    pub(super) fn hide(&mut self, at: usize) {
        self.params[at].1 = format!("Hidden<{}>", self.params[at].1);
    }

    pub(super) fn cover(&mut self, words: &[&str]) {
        self.covered.extend(words.iter().map(|word| word.to_lowercase()));
    }

    /// A `stub` in the text gives the function its name, and an object of hidden functions its place.
    pub fn signature(
        &mut self,
        stub: Option<&Declaration>,
        guessed_name: &str,
    ) -> Result<Signature> {
        self.place_interface(stub);
        let params = self.params.iter().map(|(name, ty)| format!("{}: {ty}", identifier(name)));
        let params = Vec::from_iter(params).join(", ");
        let result = &self.result;

        let code = match &self.form {
            Form::Function => {
                let name = stub.map_or(guessed_name.to_owned(), |stub| snake_case(&stub.name));
                let arrow = if result.is_empty() { "" } else { " -> " };
                format!("fn {}({params}){arrow}{result}", identifier(&name))
            }
            Form::RoundTrip([class, encode, decode, code]) => format!(
                "impl {class} {{\n    fn new() -> Self;\n    fn {encode}(&mut self, {params}) -> {code};\n    \
                 fn {decode}(&mut self, data: {code}) -> {result};\n}}"
            ),
            Form::Iterator([class, next, has_next]) => format!(
                "impl {class} {{\n    fn new({params}) -> Self;\n    fn {next}(&mut self) -> {result};\n    \
                 fn {has_next}(&mut self) -> bool;\n}}"
            ),
        };

        let mut signature = Signature::parse_with(&(self.structs.clone() + &code), &self.extras)?;
        if stub.is_none() && matches!(self.form, Form::Function) {
            signature.mark_as_guess();
        }
        Ok(signature)
    }

    fn place_interface(&mut self, stub: Option<&Declaration>) {
        let is_first = |class: &str| {
            stub.is_none_or(|stub| stub.params.first().is_none_or(|it| it.ty.contains(class)))
        };
        let is_misplaced =
            |(_, ty): &(String, String)| ty.strip_prefix('&').is_some_and(|class| !is_first(class));
        if let Some(at) =
            self.params.iter().position(is_misplaced).filter(|_| self.extras.hidden.is_some())
        {
            self.params[at..].rotate_left(1);
        }
    }
}
