//! Finds what C++ source declares, without compiling it.
//!
//! It reads only the outermost levels and never fails on what it does not know, so it works on stubs
//! and drafts. Whatever it misses, the compiler reports.

use super::glue::CONVENTIONS;
use super::pieces::{Piece, pieces};
use super::types;
use crate::base::scan::{bracketed, split_list, words};
use crate::base::text::is_word_char;
use crate::language::entry::{self, add_class};
use crate::model::Signature;
use crate::model::declared::{Declared, Typing};
use crate::model::outline::{Declaration, Outline, Parameter};

pub fn outline(source: &str) -> Outline {
    let mut outline = Outline::default();
    read_scope(&code_only(source), None, true, &mut outline);
    outline
}

pub fn declared(source: &str, signature: &Signature) -> Option<Declared> {
    let methods = entry::declared_methods(&outline(source), signature, CONVENTIONS, types::parse)?;
    Some(Declared { typing: Typing::Widening, methods })
}

/// Whether the first thing in the source is to include the whole standard library.
pub fn starts_with_all_headers(source: &str) -> bool {
    let mut rest = source.trim_start();
    while let Some((_, after)) = [("//", "\n"), ("/*", "*/")]
        .iter()
        .find_map(|(open, close)| rest.strip_prefix(open)?.split_once(close))
    {
        rest = after.trim_start();
    }
    let first: String = rest.lines().next().unwrap_or_default().split_whitespace().collect();
    first.starts_with("#include<bits/stdc++.h>") || first.starts_with("#include\"bits/stdc++.h\"")
}

/// The source without comments, quoted text and preprocessor lines, each of which becomes one space.
fn code_only(source: &str) -> String {
    pieces(source).map(|(piece, text)| if piece == Piece::Code { text } else { " " }).collect()
}

/// Reads the top level, or the body of the class `owner`, whose members start out `public` or not.
fn read_scope(mut code: &str, owner: Option<&str>, mut public: bool, outline: &mut Outline) {
    while let Some(at) = code.find([';', '{']) {
        let mut head = code[..at].trim_matches(|c: char| c == '}' || c.is_whitespace());
        while let Some((label, rest)) = head.split_once(':')
            && matches!(label.trim(), "public" | "private" | "protected")
        {
            public = label.trim() == "public";
            head = rest.trim();
        }

        if code[at..].starts_with(';') {
            // A method may be declared here and defined below the class.
            if owner.is_some() {
                outline.functions.extend(function(head, "", owner, public));
            }
            code = &code[at + 1..];
            continue;
        }
        if words(head).next() == Some("namespace") {
            // Read on inside it. Its closing brace is trimmed from the next head.
            code = &code[at + 1..];
            continue;
        }

        let body;
        (body, code) = bracketed(&code[at..], ['{', '}']);
        match (words(head).next(), words(head).nth(1)) {
            (Some(keyword @ ("class" | "struct")), Some(name)) if !head.contains('(') => {
                if owner.is_none() {
                    add_class(outline, name, head);
                    read_scope(body, Some(name), keyword == "struct", outline);
                }
            }
            _ => match function(head, body, owner, public) {
                Some(function) => outline.functions.push(function),
                None => complete_method(head, body, outline),
            },
        }
    }
}

/// Gives a method its body, if `head` defines one below its class, like `int Solution::f(int n)`.
fn complete_method(head: &str, body: &str, outline: &mut Outline) {
    let (before, name) = split_name(head.split('(').next().unwrap_or(head));
    let Some(qualified) = before.strip_suffix("::") else { return };
    let owner = split_name(qualified).1;

    let is_it = |method: &&mut Declaration| {
        method.body.is_empty() && method.name == name && method.owner.as_deref() == Some(owner)
    };
    if let Some(method) = outline.functions.iter_mut().find(is_it) {
        method.body = body.into();
    }
}

/// The type in a declaration, and the name at its end.
fn split_name(declaration: &str) -> (&str, &str) {
    let before = declaration.trim_end().trim_end_matches(is_word_char);
    (before.trim(), declaration[before.len()..].trim())
}

/// `head` is all that comes before a function's body or semicolon.
fn function(head: &str, body: &str, owner: Option<&str>, public: bool) -> Option<Declaration> {
    let open = head.find('(')?;
    let (result, name) = split_name(&head[..open]);
    let is_initialiser = result.contains('=') || result.starts_with([',', ':']);
    let is_destructor = result.contains('~');
    let is_outside_its_class = result.ends_with("::");
    if name.is_empty() || is_initialiser || is_destructor || is_outside_its_class {
        return None;
    }

    let (list, after) = bracketed(&head[open..], ['(', ')']);
    let list = split_list(list);
    Some(Declaration {
        owner: owner.map(str::to_owned),
        name: name.to_owned(),
        public,
        receiver: owner.is_some(),
        params: list.into_iter().filter(|param| *param != "void").map(parameter).collect(),
        result: trailing_result(result, after).to_owned(),
        body: body.into(),
    })
}

/// The result's type, which in `auto f() -> int` comes `after` the parameters.
fn trailing_result<'a>(before: &'a str, after: &'a str) -> &'a str {
    match after.split_once("->") {
        Some((_, result)) if before.ends_with("auto") => result.trim(),
        _ => before,
    }
}

fn parameter(text: &str) -> Parameter {
    let declaration = text.split('=').next().unwrap_or(text);
    let (ty, name) = match split_name(declaration) {
        ("", unnamed) => (unnamed, ""),
        named => named,
    };
    Parameter { name: name.to_owned(), ty: ty.to_owned(), optional: text.contains('=') }
}
