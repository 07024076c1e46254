//! The signature that a stub or a solution in the statement gives.

use super::examples::Example;
use super::page::{CodeLanguage, Page, starts_code};
use crate::base::text::{same_name, snake_case};
use crate::base::{Error, Result};
use crate::language::{Blocks, TypeDetail};
use crate::model::outline::{Declaration, Outline};
use crate::model::{Class, Function, Method, Signature, Type, Value};

const MOST_STUBS: usize = 100;
const LONGEST: usize = 64 << 10;

/// Each piece of code that starts a class or a function, with its language.
fn outlines(page: &Page) -> Vec<(CodeLanguage, Outline)> {
    let (mut found, mut rest) = (Vec::new(), &page.lines[..]);
    while let Some(start) =
        rest.iter().position(|line| starts_code(line)).filter(|_| found.len() < MOST_STUBS)
    {
        let indent = rest[start].len() - rest[start].trim_start().len();
        let Some(language) = CodeLanguage::starting_at(&rest[start]) else { break };
        let (mut code, mut depth) = (String::new(), 0);
        rest = &rest[start..];
        while let Some((line, later)) = rest.split_first() {
            let line = line
                .get(indent..)
                .filter(|_| line.chars().take(indent).all(char::is_whitespace))
                .unwrap_or(line);
            let is_over = match language.syntax.blocks {
                _ if code.is_empty() => false,
                Blocks::Indentation => !line.is_empty() && !line.starts_with([' ', '\t', ')', '#']),
                Blocks::Braces => depth <= 0 && !line.starts_with('{') || code.len() > LONGEST,
            };
            if is_over {
                break;
            }
            depth +=
                line.matches(['{', '(']).count() as i64 - line.matches(['}', ')']).count() as i64;
            code.extend([line, "\n"]);
            rest = later;
        }
        found.extend((language.syntax.outline)(&code).map(|outline| (language, outline)));
    }
    found.sort_by_key(|(language, _)| language.syntax.type_detail);
    found
}

fn method(function: &Declaration, language: CodeLanguage) -> Result<Method> {
    let mut method = Method::from_declaration(function, language.syntax.parse_type)?;
    method.name = snake_case(&method.name);
    method.params.iter_mut().for_each(|param| param.name = snake_case(&param.name));
    Ok(method)
}

fn function(
    function: &Declaration,
    language: CodeLanguage,
    example: &Example,
) -> Result<Signature> {
    let mut entry = method(function, language)?;
    let is_in_place = entry.result == Type::Unit || example.shows_prefix();
    if let Some(first) = entry
        .params
        .iter_mut()
        .find(|param| param.ty.item().is_some())
        .filter(|_| is_in_place && language.syntax.type_detail != TypeDetail::Complete)
    {
        first.mutable = true;
    }
    // The constraints use the statement's names.
    let names: Vec<String> = example
        .input
        .iter()
        .flatten()
        .filter_map(|(name, _)| Some(snake_case(name.as_ref()?)))
        .collect();
    let is_moved = |(at, param): (usize, &crate::model::Param)| {
        names.iter().position(|name| same_name(name, &param.name)).is_some_and(|own| own != at)
    };
    if names.len() == entry.params.len() && !entry.params.iter().enumerate().any(is_moved) {
        entry.params.iter_mut().zip(names).for_each(|(param, name)| param.name = name);
    }
    Function::new(entry).map(Signature::Function)
}

fn class(
    outline: &Outline,
    language: CodeLanguage,
    name: &str,
    examples: &[Example],
) -> Option<Result<Signature>> {
    let members: Vec<&Declaration> = outline
        .functions
        .iter()
        .filter(|function| function.owner.as_deref() == Some(name))
        .collect();
    let is_constructor =
        |function: &&Declaration| function.name == (language.syntax.constructor)(name);
    let constructor = members.iter().copied().find(is_constructor).cloned().unwrap_or_default();
    let constructor = Declaration { result: language.syntax.unit_type.to_owned(), ..constructor };
    let called = || examples.iter().filter_map(Example::calls).flat_map(|(calls, _)| calls);
    let is_called = |function: &Declaration| {
        called().any(|call| matches!(call, Value::Str(call) if same_name(call, &function.name)))
    };
    // A solution's helpers can be public too, but a stub has none.
    let is_wanted = |function: &&&Declaration| !is_constructor(function) && is_called(function);
    let methods: Result<Vec<Method>> =
        members.iter().filter(is_wanted).map(|function| method(function, language)).collect();
    let signature = |constructor: Method| {
        Ok(Signature::Class(Class {
            constructor: Method { name: name.to_owned(), ..constructor },
            methods: methods?,
        }))
    };
    members
        .iter()
        .any(|function| is_wanted(&function))
        .then(|| method(&constructor, language).and_then(signature))
}

/// Every reading of the code in the statement, best first.
pub fn candidates(page: &Page, examples: &[Example]) -> Vec<(CodeLanguage, Result<Signature>)> {
    let Some((example, given)) =
        examples.iter().find_map(|example| Some((example, example.input.as_ref().ok()?)))
    else {
        return Vec::new();
    };
    let mut found = Vec::new();
    for (language, outline) in outlines(page) {
        if let Some((Some(Value::Str(name)), _)) =
            example.calls().map(|(calls, lists)| (calls.first(), lists))
        {
            found.extend(
                class(&outline, language, name, examples).map(|signature| (0, language, signature)),
            );
            continue;
        }
        for one in outline.functions.iter().filter(|it| {
            it.owner.as_deref().is_none_or(|owner| owner == "Solution") && it.name != "main"
        }) {
            let is_named = |(name, _): &&(Option<String>, Value)| {
                one.params
                    .iter()
                    .any(|param| name.as_ref().is_some_and(|name| same_name(name, &param.name)))
            };
            let doubt = 4 * usize::from(one.owner.is_none())
                + 2 * usize::from(!one.public)
                + usize::from(given.iter().filter(is_named).count() < given.len());
            let miscount = || {
                Error::new(format!(
                    "`{}` does not take the examples' {} arguments",
                    one.name,
                    given.len()
                ))
            };
            let signature = if one.params.len() == given.len() {
                function(one, language, example)
            } else {
                Err(miscount())
            };
            found.push((doubt, language, signature));
        }
    }
    found.sort_by_key(|(doubt, _, signature)| (*doubt, signature.is_err()));
    found.into_iter().map(|(_, language, signature)| (language, signature)).collect()
}
