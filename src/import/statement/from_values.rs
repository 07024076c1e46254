//! A signature made from the values in a statement's examples, with hints from its words.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::check;
use super::example::{Example, ExampleArgument, call_names, calls_of};
use super::page::Page;
use super::phrases::{contains_any, has_word, sentences};
use crate::base::scan::words;
use crate::base::text::{same_name, snake_case};
use crate::base::{Error, Result};
use crate::model::{Class, Function, Int, Method, Param, Signature, Type, Value};

const MOST_METHODS: usize = 50;
const LONGEST_FUNCTION_NAME: usize = 49;

pub fn signature(page: &Page, examples: &[Example], title: &str) -> Result<Signature> {
    if examples.iter().any(|example| example.calls().is_some()) {
        return class(examples).map(Signature::Class).ok_or_else(|| no_signature(examples));
    }

    let params = params(&page.prose, examples).ok_or_else(|| no_signature(examples))?;
    let mut result = result_type(&page.prose, examples, &params);
    if matches!(result.innermost(), Type::Int(_)) && check::tolerance(&page.prose).is_some() {
        // The examples' answers only happen to be whole.
        result = result.with_innermost(Type::Float);
    }

    let mut method = Method { name: function_name(title), params, result, is_guess: true };
    mark_changed_argument(&mut method, page, examples);
    Function::new(method).map(Signature::Function)
}

fn no_signature(examples: &[Example]) -> Error {
    let unreadable = examples.iter().find_map(|example| example.input.as_ref().err());
    let reason = unreadable.map_or("their values have no one type", String::as_str);
    Error::new(format!("no signature can be made from its examples: {reason}"))
        .help("give a --signature, or mend the example")
}

/// The one type that all the values have. Where there is nothing to go by, numbers are assumed.
pub fn common_type(values: &[&Value]) -> Option<Type> {
    let all = |is_it: fn(&Value) -> bool| values.iter().all(|value| is_it(value));
    if all(|value| matches!(value, Value::Int(number) if Int::I32.holds(*number))) {
        Some(Type::I32)
    } else if all(|value| matches!(value, Value::Int(_))) {
        Some(Type::Int(Int::I64))
    } else if all(|value| matches!(value, Value::Int(_) | Value::Float(_))) {
        Some(Type::Float)
    } else if all(|value| matches!(value, Value::Bool(_))) {
        Some(Type::Bool)
    } else if all(|value| matches!(value, Value::Str(_))) {
        Some(Type::String)
    } else if all(|value| matches!(value, Value::Null)) {
        Some(Type::Unit)
    } else if all(|value| matches!(value, Value::List(_) | Value::Null)) {
        common_list_type(values)
    } else {
        None
    }
}

/// Only a tree is written with nulls.
fn common_list_type(lists: &[&Value]) -> Option<Type> {
    let items: Vec<&Value> = lists.iter().flat_map(|list| list.items()).collect();
    if items.contains(&&Value::Null) || lists.contains(&&Value::Null) {
        return Some(Type::Tree);
    }
    common_type(&items).map(Type::vec)
}

/// Trees and linked lists are written as this type is, so only words tell them from it.
fn is_int_vec(ty: &Type) -> bool {
    *ty == Type::vec(Type::I32)
}

fn unnamed_param(at: usize) -> String {
    format!("arg{}", at + 1)
}

/// A parameter for each argument of the first example that can be read.
fn params(prose: &str, examples: &[Example]) -> Option<Vec<Param>> {
    examples.iter().find_map(Example::arguments)?;
    let param = |(name, ty): (String, Option<Type>)| Some(Param { name, ty: ty?, mutable: false });
    named_types(prose, examples).into_iter().map(param).collect()
}

/// The name of each such argument, and its type if its values have one.
fn named_types(prose: &str, examples: &[Example]) -> Vec<(String, Option<Type>)> {
    let inputs: Vec<&[ExampleArgument]> = examples.iter().filter_map(Example::arguments).collect();

    let mut named = Vec::new();
    for (at, argument) in inputs.first().copied().unwrap_or_default().iter().enumerate() {
        let name = argument.name.as_deref();
        let values: Vec<&Value> =
            inputs.iter().filter_map(|input| find_argument(input, name, at)).collect();

        let name = name.map_or_else(|| unnamed_param(at), snake_case);
        let ty = common_type(&values).map(|ty| with_nodes(ty, &name, prose));
        named.push((name, ty));
    }
    named
}

/// As much as the values show of a function's parameters and of its result.
pub fn types(page: &Page, examples: &[Example]) -> (Vec<(String, Option<Type>)>, Type) {
    let params = params(&page.prose, examples).unwrap_or_default();
    (named_types(&page.prose, examples), result_type(&page.prose, examples, &params))
}

/// By its name where both sides have one, and otherwise by its position.
fn find_argument<'a>(
    input: &'a [ExampleArgument],
    name: Option<&str>,
    position: usize,
) -> Option<&'a Value> {
    let is_it = |(at, argument): &(usize, &ExampleArgument)| match (name, &argument.name) {
        (Some(name), Some(own)) => same_name(name, own),
        _ => *at == position,
    };
    input.iter().enumerate().find(is_it).map(|(_, argument)| &argument.value)
}

/// A tree or linked lists in place of `Vec`s, where the parameter's name and the text suggest them.
fn with_nodes(ty: Type, name: &str, prose: &str) -> Type {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let names_tree = stem.contains("root") || matches!(stem, "tree" | "p" | "q");
    let names_list = stem.contains("head") || matches!(stem, "l" | "list");

    match &ty {
        _ if is_int_vec(&ty) && names_tree && prose.contains("tree") => Type::Tree,
        _ if is_int_vec(&ty) && names_list && prose.contains("linked") => Type::List,
        Type::Vec(item) if is_int_vec(item) && stem == "lists" && prose.contains("linked") => {
            Type::vec(Type::List)
        }
        _ => ty,
    }
}

fn result_type(prose: &str, examples: &[Example], params: &[Param]) -> Type {
    let outputs: Vec<&Value> =
        examples.iter().filter_map(|example| example.output.as_ref()).collect();
    let ty = common_type(&outputs).unwrap_or(Type::I32);
    if !is_int_vec(&ty) {
        return ty;
    }

    let takes_list = params.iter().any(|param| *param.ty.innermost() == Type::List);
    if takes_list && !says_to_return(prose, &["array"]) {
        return Type::List;
    }

    let returns_tree = prose.contains("tree")
        && says_to_return(prose, &["root", "tree"])
        && !says_to_return(prose, &["values", "traversal", "array", "list"]);
    if returns_tree { Type::Tree } else { ty }
}

/// Whether a word that starts with one of `starts` comes soon after an early "return".
pub fn says_to_return(prose: &str, starts: &[&str]) -> bool {
    const RETURNS_READ: usize = 3;
    const WORDS_READ: usize = 6;

    let after_returns = prose.split("return").skip(1).take(RETURNS_READ);
    let mut words = after_returns.flat_map(|rest| rest.split(' ').take(WORDS_READ));
    words.any(|word| starts.iter().any(|start| word.starts_with(start)))
}

/// Makes a parameter `&mut`, if the answer is to be left in it.
fn mark_changed_argument(method: &mut Method, page: &Page, examples: &[Example]) {
    if examples.iter().any(Example::shows_prefix) {
        if let Some(list) = method.params.iter_mut().find(|param| matches!(param.ty, Type::Vec(_)))
        {
            list.mutable = true;
        }
        return;
    }

    let can_hold_answer = |param: &&mut Param| {
        param.ty == method.result && matches!(param.ty, Type::Vec(_) | Type::List | Type::Tree)
    };
    if let Some(changed) = method.params.iter_mut().find(can_hold_answer)
        && is_in_place(page)
    {
        changed.mutable = true;
        method.result = Type::Unit;
    }
}

fn is_in_place(page: &Page) -> bool {
    const RETURNS_NOTHING: [&str; 7] = [
        "not return anything",
        "n't return anything",
        "need to return anything",
        "have to return anything",
        "return nothing",
        "returns nothing",
        "not be returned",
    ];
    let says_in_place = |text: &str| {
        contains_any(&text.replace("in place of", ""), &["in-place", "in place", "inplace"])
    };

    // "Do not return anything else" is about what is returned.
    let returns_nothing = contains_any(&page.prose.replace("anything else", ""), &RETURNS_NOTHING);

    let task = page.task();
    let orders_change = sentences(&task).any(|sentence| {
        matches!(words(sentence).next(), Some("fill" | "overwrite" | "modify" | "update"))
    });
    let asks_for_result = has_word(&task, &["return", "returns"]);
    returns_nothing || (says_in_place(&page.prose) || orders_change) && !asks_for_result
}

pub fn function_name(title: &str) -> String {
    let title: String = title.nfd().filter(|&c| !is_combining_mark(c)).collect();
    let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("_").to_lowercase();

    let is_usable = name.starts_with(char::is_alphabetic) && name.len() <= LONGEST_FUNCTION_NAME;
    if is_usable { name } else { "solve".to_owned() }
}

/// The first call is the constructor's.
fn class(examples: &[Example]) -> Option<Class> {
    let mut methods: Vec<Method> = Vec::new();
    for name in call_names(examples) {
        let Value::Str(name) = name else { return None };
        let is_known = methods.iter().any(|method| same_name(&method.name, name));
        if is_known || methods.len() > MOST_METHODS {
            continue;
        }

        let mut method = method(examples, name)?;
        if !methods.is_empty() {
            method.name = snake_case(name);
        }
        methods.push(method);
    }

    if methods.len() < 2 {
        return None;
    }
    let constructor = methods.remove(0);
    Some(Class { constructor, methods })
}

fn method(examples: &[Example], name: &str) -> Option<Method> {
    let calls = calls_of(examples, name);

    let mut params = Vec::new();
    for at in 0..calls.first()?.arguments.len() {
        let values: Vec<&Value> = calls.iter().filter_map(|call| call.arguments.get(at)).collect();
        params.push(Param { name: unnamed_param(at), ty: common_type(&values)?, mutable: false });
    }

    let results: Vec<&Value> = calls.iter().filter_map(|call| call.result).collect();
    let result = if results.is_empty() { Type::Unit } else { common_type(&results)? };
    Some(Method { name: name.to_owned(), params, result, is_guess: true })
}
