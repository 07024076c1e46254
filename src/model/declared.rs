//! The types that a solution declares, and how a guessed signature can give way to them.
//!
//! A guess is made from values as the site writes them, so it can be wrong only where two types are
//! written alike: `7` for any number, `"a"` for a character or a string, `[1,2]` for a `Vec`, a linked
//! list or a tree, and an output for a result or for a changed argument.

use super::{Function, Judged, Method, Signature, Type};
use crate::base::scan::split_list;

#[derive(Debug, Clone, PartialEq)]
pub struct Declared {
    pub typing: Typing,
    /// One for each of [`Signature::all_methods`].
    pub methods: Vec<DeclaredMethod>,
}

/// `None` stands for whatever the solution leaves open, or writes in a way that gavel cannot read.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct DeclaredMethod {
    pub params: Vec<Option<Type>>,
    /// The first parameter that is marked as one to be changed.
    pub changed: Option<usize>,
    pub returns_value: Option<bool>,
    pub result: Option<Type>,
}

/// How closely a language's declarations must match a signature.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Typing {
    /// Exactly, but that a result which is one integer may be narrower.
    Exact,
    /// Integers may be wider as parameters, and narrower as results.
    Widening,
    /// Integers have no width, characters are strings, and an annotation may be untrue.
    Loose,
}

impl Declared {
    /// By a `Solver`'s `Input` and `Output`. It returns its answer, whether or not the site's form
    /// would leave that in an argument.
    pub fn of_solver(input: &str, output: &str, guess: &Function) -> Self {
        let params = match input.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
            Some(tuple) => split_list(tuple),
            None => vec![input],
        };
        let method = DeclaredMethod {
            params: params.into_iter().map(Type::parse).collect(),
            result: Type::parse(output).filter(|_| guess.judged == Judged::Result),
            ..DeclaredMethod::default()
        };
        Self { typing: Typing::Exact, methods: vec![method] }
    }

    /// `guess`, with the solution's own types wherever they are written as the guessed ones are.
    pub fn adopted_by(&self, guess: &Signature) -> Signature {
        let mut signature = guess.clone();
        for (method, own) in signature.all_methods_mut().zip(&self.methods) {
            for (param, own) in method.params.iter_mut().zip(&own.params) {
                self.typing.adopt(&mut param.ty, own.as_ref());
            }
        }

        if let Signature::Function(function) = &mut signature {
            adopt_judged(function, &self.methods[0]);
        }
        for (method, own) in signature.all_methods_mut().zip(&self.methods) {
            self.typing.adopt(&mut method.result, own.result.as_ref());
        }
        signature
    }

    /// Whether the solution can be judged by `signature`, with none of its answers cut short.
    pub fn fits(&self, signature: &Signature) -> bool {
        let is_function = matches!(signature, Signature::Function(_));
        signature.all_methods().zip(&self.methods).all(|(method, own)| {
            let returns_value = method.result != Type::Unit;
            let returns_alike = own.returns_value.is_none_or(|own| own == returns_value);
            (returns_alike || !is_function) && self.types_fit(method, own)
        })
    }

    fn types_fit(&self, method: &Method, own: &DeclaredMethod) -> bool {
        let params_fit = method.params.iter().zip(&own.params).all(|(param, own)| {
            own.as_ref().is_none_or(|own| self.typing.can_take(&param.ty, own))
        });
        let result = own.result.as_ref().filter(|_| method.result != Type::Unit);
        params_fit && result.is_none_or(|own| self.typing.can_give(&method.result, own))
    }
}

impl Typing {
    fn adopt(self, guess: &mut Type, own: Option<&Type>) {
        if let Some(adopted) = own.and_then(|own| self.reread(guess, own)) {
            *guess = adopted;
        }
    }

    /// What a value that was guessed to be a `guess` is, given the solution's `own` type for it.
    /// `None` if it cannot be one of those.
    fn reread(self, guess: &Type, own: &Type) -> Option<Type> {
        use Type::{Char, Float, List, String, Tree, Vec};
        let is_numbers = |item: &Type| matches!(item, Type::Int(_));

        match (guess, own) {
            (Type::Int(_), Type::Int(_)) | (Char, String) if self == Self::Loose => {
                Some(guess.clone())
            }
            (Type::Int(_) | Float, Type::Int(_) | Float)
            | (Char | String, Char | String)
            | (List | Tree, List | Tree) => Some(own.clone()),
            (Vec(item), List | Tree) | (List | Tree, Vec(item)) if is_numbers(item) => {
                Some(own.clone())
            }
            (Vec(guess), Vec(own)) => {
                // Numbers are also what is guessed for a list that was only ever shown empty.
                let unseen = is_numbers(guess).then(|| (**own).clone());
                self.reread(guess, own).or(unseen).map(Type::vec)
            }
            _ => (guess == own).then(|| own.clone()),
        }
    }

    fn can_take(self, given: &Type, own: &Type) -> bool {
        match self {
            Self::Exact => given == own,
            Self::Widening => holds(own, given),
            Self::Loose => self.reread(given, own).is_none_or(|reread| reread == *given),
        }
    }

    fn can_give(self, wanted: &Type, own: &Type) -> bool {
        match self {
            Self::Exact if matches!(wanted, Type::Vec(_)) => wanted == own,
            Self::Exact | Self::Widening => holds(wanted, own),
            Self::Loose => self.can_take(wanted, own),
        }
    }
}

/// Moves the answer from the result into an argument, or back, as the solution has it.
fn adopt_judged(function: &mut Function, own: &DeclaredMethod) {
    let answer = function.answer_type().clone();
    let method = &mut function.method;
    match (function.judged, own.returns_value) {
        (Judged::Argument(at), Some(true)) => {
            method.params[at].mutable = false;
            method.result = answer;
            function.judged = Judged::Result;
        }
        (Judged::Result | Judged::Argument(_), Some(false)) => {
            let can_hold = |&at: &usize| {
                let ty = method.params.get(at).map(|param| &param.ty);
                ty.is_some_and(|ty| can_be_changed_into(ty, &answer))
            };
            let guessed = method.params.iter().position(|param| param.mutable);
            let mut choices = own.changed.into_iter().chain(guessed).chain(0..method.params.len());
            let Some(changed) = choices.find(can_hold) else { return };

            for (at, param) in method.params.iter_mut().enumerate() {
                param.mutable = at == changed;
            }
            method.result = Type::Unit;
            function.judged = Judged::Argument(changed);
        }
        _ => {}
    }
}

/// Whether an argument of type `ty`, once it has been changed, is written as `answer` is.
fn can_be_changed_into(ty: &Type, answer: &Type) -> bool {
    matches!(ty, Type::Vec(_) | Type::List | Type::Tree)
        && Typing::Exact.reread(answer, ty).is_some()
}

/// Whether every value of `narrow` is one of `wide`.
fn holds(wide: &Type, narrow: &Type) -> bool {
    match (wide, narrow) {
        (Type::Int(wide), Type::Int(narrow)) => {
            wide.min() <= narrow.min() && wide.max() >= narrow.max()
        }
        (Type::Vec(wide), Type::Vec(narrow)) => holds(wide, narrow),
        _ => wide == narrow,
    }
}
