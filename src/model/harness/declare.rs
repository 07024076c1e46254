//! Reads a harness from a problem's `signature` and the keys beside it.

use super::hidden::{self, HiddenFunction};
use super::role::{self, Parameter, Role};
use super::structure::{Layout, Structure};
use super::{Harness, Outcome, Routine};
use crate::base::scan::{bracketed, split_list};
use crate::base::text::{self, is_word_char};
use crate::base::{Error, Result};
use crate::model::method::{self, MOST_PARAMETERS};
use crate::model::outline::Declaration;
use crate::model::types::MOST_DEPTH;
use crate::model::{Class, Function, Judged, Method, Param, Signature, Type};

/// The keys of `problem.toml` that go with `signature`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Extras {
    /// How a class is used, if not by a list of calls.
    pub routine: Option<Routine>,
    /// The hidden functions, in Rust.
    pub hidden: Option<String>,
    /// How often a solution may call those that take arguments.
    pub most_calls: Option<u32>,
}

impl Extras {
    pub const ROUTINES: [(&str, Routine); 3] = [
        ("round-trip", Routine::RoundTrip { shares_object: false }),
        ("round-trip-in-one-object", Routine::RoundTrip { shares_object: true }),
        ("iterator", Routine::Iterate),
    ];
}

/// What the types of a signature are read by.
struct Scope<'a> {
    /// The whole signature, which may declare structs.
    text: &'a str,
    interfaces: Vec<String>,
    parameters: Vec<Parameter>,
}

impl Harness {
    pub(in crate::model) fn of_function(
        text: &str,
        function: &Declaration,
        extras: &Extras,
    ) -> Result<Signature> {
        if extras.routine.is_some() {
            return Err(Error::new("`calls` is for a class, and the signature is a function")
                .help("remove it"));
        }

        let mut scope = Scope::new(text, function, extras)?;
        let changed = scope.parameters.iter().position(|parameter| parameter.is_changed);
        let outcome = match (scope.role(&function.result, 0)?, changed) {
            (Role::Plain(Type::Unit), Some(at)) => Outcome::Parameter(at),
            (Role::Plain(Type::Unit), None) => {
                return Err(Function::gives_no_answer(&function.name));
            }
            (result, None) => Outcome::Result(result),
            (_, Some(_)) => {
                return Err(Error::new("with these types, a function cannot both change an argument and return a value")
                    .help("remove the `&mut`, or the result"));
            }
        };
        if let Outcome::Result(Role::CopyOf(of, _)) = outcome {
            scope.parameters[of].must_stay = true;
        }

        let result = match &outcome {
            Outcome::Result(role) => role.driver_type(&scope.parameters),
            Outcome::Parameter(_) => None,
        };
        let method = scope.method(&function.name, result.unwrap_or(Type::Unit));
        let called =
            Signature::Function(Function { method, judged: Judged::Result, harness: None });
        scope.finish(called, Routine::Call, outcome, extras)
    }

    pub(in crate::model) fn of_class(
        text: &str,
        (name, new): (&str, &Declaration),
        methods: &[&Declaration],
        extras: &Extras,
    ) -> Result<Signature> {
        match (extras.routine, methods) {
            (Some(routine @ Routine::RoundTrip { .. }), [encode, decode])
                if new.params.is_empty() && encode.params.len() == 1 && decode.params.len() == 1 =>
            {
                round_trip(Scope::new(text, encode, extras)?, name, [encode, decode], routine, extras)
            }
            (Some(Routine::RoundTrip { .. }), _) => Err(Error::new("the class is not one for a round trip").help(
                "give it a `new` with no parameters, and two methods with one: the first encodes, and the second decodes",
            )),
            (Some(_), &[one, other]) if one.params.is_empty() && other.params.is_empty() => {
                let methods = if other.result == "bool" { [one, other] } else { [other, one] };
                iterator(Scope::new(text, new, extras)?, name, methods, extras)
            }
            (Some(_), _) => Err(no_iterator()),
            (None, _) => Err(Error::new("a class that is given a list of calls can have no hidden functions")
                .help("remove `hidden`")),
        }
    }
}

fn round_trip(
    mut scope: Scope,
    name: &str,
    [encode, decode]: [&Declaration; 2],
    routine: Routine,
    extras: &Extras,
) -> Result<Signature> {
    let code = scope.role(&encode.result, 0)?;
    let original = scope.parameters[0].role.clone();
    if scope.role(&decode.params[0].ty, 0)? != code || scope.role(&decode.result, 0)? != original {
        return Err(Error::new(format!("`{}` does not undo `{}`", decode.name, encode.name))
            .help("have it take the other's result, and return what the other takes"));
    }

    // A tree that was merely kept, and handed back, has not been decoded.
    if original == Role::Plain(Type::Tree) {
        scope.require_nodes(0)?;
    }
    let result = match scope.parameters[0].role.clone() {
        Role::Structure(structure) => Role::CopyOf(0, structure),
        other => other,
    };

    let driver_type = |role: &Role| role.driver_type(&scope.parameters).unwrap_or(Type::Unit);
    let taken =
        Param { name: decode.params[0].name.clone(), ty: driver_type(&code), mutable: false };
    let methods = vec![
        scope.method(&encode.name, driver_type(&code)),
        Method { params: vec![taken], ..scope.method(&decode.name, driver_type(&result)) },
    ];
    let constructor = Method { params: Vec::new(), ..scope.method(name, Type::Unit) };
    scope.finish(
        Signature::Class(Class { constructor, methods }),
        routine,
        Outcome::Result(result),
        extras,
    )
}

fn iterator(
    mut scope: Scope,
    name: &str,
    [next, has_next]: [&Declaration; 2],
    extras: &Extras,
) -> Result<Signature> {
    let item = scope.role(&next.result, 0)?;
    let (Role::Plain(item), "bool") = (item, has_next.result.as_str()) else {
        return Err(no_iterator());
    };
    if item == Type::Unit {
        return Err(no_iterator());
    }

    let method = |name: &str, result| Method { params: Vec::new(), ..scope.method(name, result) };
    let methods = vec![method(&next.name, item.clone()), method(&has_next.name, Type::Bool)];
    let called = Signature::Class(Class { constructor: scope.method(name, Type::Unit), methods });
    scope.finish(called, Routine::Iterate, Outcome::Result(Role::Plain(Type::vec(item))), extras)
}

fn no_iterator() -> Error {
    Error::new("the class is not an iterator")
        .help("give it two methods with no parameters: one that returns an item, and one that returns a bool")
}

impl<'a> Scope<'a> {
    /// With the parameters of `taker`, which is given a case's input.
    fn new(text: &'a str, taker: &Declaration, extras: &Extras) -> Result<Self> {
        if taker.params.len() > MOST_PARAMETERS {
            return Err(method::too_many_parameters(&taker.name));
        }

        let interfaces = hidden::classes(extras.hidden.as_deref().unwrap_or_default());
        let mut scope = Self { text, interfaces, parameters: Vec::new() };
        for param in &taker.params {
            if param.name.is_empty() || scope.position(&param.name).is_ok() {
                return Err(method::unnamed_parameter(&taker.name));
            }
            scope.parameters.push(Parameter {
                name: param.name.clone(),
                role: Role::Plain(Type::Unit),
                is_hidden: false,
                is_changed: param.ty.starts_with("&mut "),
                must_stay: false,
            });
        }

        // One may name another that comes after it, so those that name none are read first.
        let names_other =
            |&at: &usize| ["Of<", "At<"].iter().any(|mark| taker.params[at].ty.contains(mark));
        let (later, first): (Vec<_>, Vec<_>) = (0..taker.params.len()).partition(names_other);
        for at in first.into_iter().chain(later) {
            scope.read_parameter(at, &taker.params[at].ty)?;
            if scope.parameters[at].role == Role::Plain(Type::Unit) {
                return Err(method::unnamed_parameter(&taker.name));
            }
        }
        Ok(scope)
    }

    fn read_parameter(&mut self, at: usize, written: &str) -> Result<()> {
        let bare = without_borrow(written);
        let hidden = generic(bare).filter(|(name, _)| *name == "Hidden").map(|(_, inner)| inner);
        self.parameters[at].is_hidden = hidden.is_some();
        self.parameters[at].role = self.role(hidden.unwrap_or(bare), 0)?;

        let is_linked = matches!(
            self.parameters[at].role,
            Role::Structure(_) | Role::Plain(Type::List | Type::Tree)
        );
        if is_linked && written.starts_with('&') && !self.parameters[at].is_changed {
            self.require_nodes(at)?;
            self.parameters[at].must_stay = true;
        }
        Ok(())
    }

    fn position(&self, name: &str) -> Result<usize> {
        self.parameters.iter().position(|parameter| parameter.name == name).ok_or_else(|| {
            let known = self.parameters.iter().map(|parameter| parameter.name.as_str());
            Error::new(format!("there is no parameter `{}`", text::clip(name, 80)))
                .help(text::suggest(name, known))
        })
    }

    /// The structure of a parameter, whose nodes a driver must from now on tell apart.
    fn require_nodes(&mut self, at: usize) -> Result<Structure> {
        let Parameter { name, role, .. } = &mut self.parameters[at];
        let plain = match role {
            Role::Plain(Type::List) => Structure::named("LinkedList"),
            Role::Plain(Type::Tree) => Structure::named("BinaryTree"),
            _ => None,
        };
        if let Some(structure) = plain {
            *role = Role::Structure(structure);
        }

        let structure = role.structure().filter(|it| it.layout != Layout::Record).cloned();
        structure.ok_or_else(|| {
            Error::new(format!("`{name}` has no nodes")).help("name a list, a tree or a graph")
        })
    }

    fn role(&mut self, written: &str, depth: usize) -> Result<Role> {
        let written = without_borrow(written);
        if let Some(ty) = Type::parse(written) {
            return Ok(Role::Plain(ty));
        }

        let (name, inner) = generic(written).unwrap_or((written, ""));
        if let Some(structure) = Structure::named(name) {
            return Ok(Role::Structure(with_class(structure, inner)?));
        }
        match name {
            "NestedInteger" => Ok(Role::Plain(Type::Nested)),
            "MeetingValue" => Ok(Role::MeetingValue),
            "Vec" if depth < MOST_DEPTH => match self.role(inner, depth + 1)? {
                Role::Plain(Type::Unit) => Err(method::unsupported(written)),
                Role::Plain(item) => Ok(Role::Plain(Type::vec(item))),
                item @ (Role::Structure(_) | Role::Vec(_) | Role::NodeOf(_)) => {
                    Ok(Role::Vec(item.into()))
                }
                _ => Err(method::unsupported(written)),
            },
            "NodeOf" | "NodeAt" | "CopyOf" | "CycleAt" | "MeetAt" | "LengthOf" => {
                self.about_other(name, inner)
            }
            _ if self.interfaces.iter().any(|known| known == written) => {
                Ok(Role::Interface(Structure::record(written, Vec::new())))
            }
            _ => self
                .record(written)
                .map(Role::Structure)
                .ok_or_else(|| method::unsupported(written)),
        }
    }

    /// A type like `NodeOf<root>`.
    fn about_other(&mut self, kind: &str, inner: &str) -> Result<Role> {
        let (name, class) =
            inner.split_once(',').filter(|_| kind == "CopyOf").unwrap_or((inner, ""));
        let of = self.position(name.trim())?;
        let unfit = |wanted: &str| {
            Error::new(format!("`{kind}` is for {wanted}, and `{name}` is none")).help("name one")
        };
        if kind == "LengthOf" {
            let is_list = matches!(self.parameters[of].role, Role::Plain(Type::Vec(_)));
            return if is_list { Ok(Role::LengthOf(of)) } else { Err(unfit("a Vec")) };
        }

        let structure = self.require_nodes(of)?;
        let is_copy = matches!(self.parameters[of].role, Role::CopyOf(..));
        match kind {
            "NodeOf" | "NodeAt" if structure.layout == Layout::QuadTree => {
                Err(unfit("nodes that hold numbers"))
            }
            "NodeOf" => Ok(Role::NodeOf(of)),
            "NodeAt" => Ok(Role::NodeAt(of)),
            _ if is_copy => Err(unfit("a parameter that cases give")),
            "CopyOf" => Ok(Role::CopyOf(of, with_class(structure, class.trim())?)),
            _ if structure.layout != Layout::List => Err(unfit("a linked list")),
            "CycleAt" => Ok(Role::CycleAt(of)),
            _ => Ok(Role::MeetAt(of)),
        }
    }

    /// A struct that the signature declares, if its fields are plain.
    fn record(&self, name: &str) -> Option<Structure> {
        let declaration = self.text.split("struct").skip(1).find_map(|rest| {
            let body = rest.trim_start().strip_prefix(name)?.trim_start();
            body.starts_with('{').then(|| bracketed(body, ['{', '}']).0)
        })?;

        let field = |field: &str| {
            let (name, ty) = field.trim_start_matches("pub ").split_once(':')?;
            let is_plain =
                |ty: &Type| !matches!(ty.innermost(), Type::Unit | Type::List | Type::Tree);
            Some((plain_name(name.trim())?.to_owned(), Type::parse(ty).filter(is_plain)?))
        };
        let fields: Vec<_> =
            split_list(declaration).into_iter().map(field).collect::<Option<_>>()?;
        (!fields.is_empty()).then_some(Structure::record(plain_name(name)?, fields))
    }

    fn method(&self, name: &str, result: Type) -> Method {
        Method {
            name: name.to_owned(),
            params: role::arguments(&self.parameters),
            result,
            is_guess: false,
        }
    }

    fn finish(
        self,
        called: Signature,
        routine: Routine,
        outcome: Outcome,
        extras: &Extras,
    ) -> Result<Signature> {
        let meetings = self.parameters.iter().filter(|it| matches!(it.role, Role::MeetAt(_)));
        if !matches!(meetings.count(), 0 | 2) {
            return Err(
                Error::new("`MeetAt` is for two lists that meet").help("give each of the two one")
            );
        }

        let hidden: Vec<HiddenFunction> = match &extras.hidden {
            Some(text) => hidden::parse(text, &self.parameters)?,
            None => Vec::new(),
        };
        let name = called.all_methods().next().map(|first| first.name.clone()).unwrap_or_default();
        let cases = self.case_function(name, &outcome)?;

        let (text, extras) = (self.text.trim().to_owned(), extras.clone());
        let harness = Harness {
            text,
            extras,
            called,
            routine,
            parameters: self.parameters,
            outcome,
            hidden,
            cases,
        };
        Ok(harness.into_signature())
    }

    fn case_function(&self, name: String, outcome: &Outcome) -> Result<Function> {
        let answer = match outcome {
            Outcome::Result(role) => role,
            Outcome::Parameter(at) => &self.parameters[*at].role,
        };
        let result = answer.answer_type().ok_or_else(|| {
            Error::new(format!("`{name}` has an answer of a type that only a parameter can have"))
                .help("`gavel help nodes` lists the types")
        })?;

        let param = |parameter: &Parameter| {
            Some(Param {
                name: parameter.name.clone(),
                ty: parameter.role.input_type()?,
                mutable: false,
            })
        };
        let params = self.parameters.iter().filter_map(param).collect();
        Ok(Function {
            method: Method { name, params, result, is_guess: false },
            judged: Judged::Result,
            harness: None,
        })
    }
}

fn without_borrow(written: &str) -> &str {
    written.trim().trim_start_matches("&mut ").trim_start_matches('&')
}

/// `Vec` and `i32`, for `Vec<i32>`.
fn generic(written: &str) -> Option<(&str, &str)> {
    written.strip_suffix('>')?.split_once('<')
}

/// It goes into code in every language as it is.
fn plain_name(name: &str) -> Option<&str> {
    let is_plain =
        name.is_ascii() && name.chars().all(is_word_char) && name.starts_with(char::is_alphabetic);
    is_plain.then_some(name)
}

fn with_class(structure: Structure, class: &str) -> Result<Structure> {
    if class.is_empty() {
        return Ok(structure);
    }
    plain_name(class).map(|name| structure.of_class(name)).ok_or_else(|| {
        Error::new(format!("`{}` is no name for a class of nodes", text::clip(class, 80)))
            .help("write one like `Node`")
    })
}
