//! The outline of C++ source.

use super::{Declaration, Outline, Parameter, after_quoted, bracketed, split_list};
use crate::base::text::is_word_char;
use crate::model::types::MOST_DEPTH;
use crate::model::{Int, Type};

pub fn cpp(source: &str) -> Outline {
    let mut outline = Outline::default();
    scope(&code_only(source), None, true, &mut outline);
    outline
}

/// Whether the first thing in the source is to include the whole standard library.
pub fn cpp_starts_with_all_headers(source: &str) -> bool {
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

/// The source without comments, quoted text and preprocessor lines.
fn code_only(mut rest: &str) -> String {
    let mut code = String::new();
    while let Some(c) = rest.chars().next() {
        let after = &rest[c.len_utf8()..];
        let past = |end: &str| after.split_once(end).map_or("", |(_, rest)| rest);
        rest = match c {
            '/' if after.starts_with('/') => past("\n"),
            '/' if after.starts_with('*') => {
                after[1..].split_once("*/").map_or("", |(_, rest)| rest)
            }
            '#' => {
                let mut ends = after.match_indices('\n').map(|(at, _)| at);
                ends.find(|&at| !after[..at].trim_end_matches('\r').ends_with('\\'))
                    .map_or("", |at| &after[at..])
            }
            '"' if code.ends_with('R') => {
                past(&format!("){}\"", after.split('(').next().unwrap_or_default()))
            }
            '"' => after_quoted(after, "\""),
            // After a digit it only groups the digits.
            '\'' if !code.ends_with(|c: char| c.is_ascii_digit()) => after_quoted(after, "'"),
            _ => {
                code.push(c);
                rest = after;
                continue;
            }
        };
        code.push(' ');
    }
    code
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c| !is_word_char(c)).filter(|word| !word.is_empty())
}

fn scope(mut code: &str, owner: Option<&str>, mut public: bool, outline: &mut Outline) {
    while let Some(at) = code.find([';', '{']) {
        let mut head = code[..at].trim_matches(|c: char| c == '}' || c.is_whitespace());
        while let Some((label, rest)) = head.split_once(':')
            && matches!(label.trim(), "public" | "private" | "protected")
        {
            (public, head) = (label.trim() == "public", rest.trim());
        }
        if code[at..].starts_with(';') {
            // A method may be declared here and defined below the class.
            outline.functions.extend(owner.and_then(|_| function(head, owner, public)));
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
                    outline.start_class(name, head);
                    scope(body, Some(name), keyword == "struct", outline);
                }
            }
            _ => outline.functions.extend(function(head, owner, public)),
        }
    }
}

fn split_name(declaration: &str) -> (&str, &str) {
    let before = declaration.trim_end().trim_end_matches(is_word_char);
    (before.trim(), declaration[before.len()..].trim())
}

fn function(head: &str, owner: Option<&str>, public: bool) -> Option<Declaration> {
    let open = head.find('(')?;
    let (result, name) = split_name(&head[..open]);
    if name.is_empty()
        || result.contains(['=', '~'])
        || result.starts_with([',', ':'])
        || result.ends_with("::")
    {
        return None;
    }
    let parameter = |text: &str| {
        let (declaration, default) =
            text.split_once('=').map_or((text, false), |(left, _)| (left, true));
        let (ty, name) = split_name(declaration);
        let (ty, name) = if ty.is_empty() { (name, "") } else { (ty, name) };
        Parameter { name: name.to_owned(), ty: ty.to_owned(), optional: default }
    };
    let list = split_list(bracketed(&head[open..], ['(', ')']).0);
    Some(Declaration {
        owner: owner.map(str::to_owned),
        name: name.to_owned(),
        public,
        receiver: owner.is_some(),
        params: list.into_iter().filter(|param| *param != "void").map(parameter).collect(),
        result: result.to_owned(),
    })
}

/// The type that a C++ declaration stands for, if it is one of ours.
pub fn cpp_type(text: &str) -> Option<Type> {
    let noise = ["const", "std", "static", "inline", "constexpr", "virtual", "explicit", "struct"];
    let words: Vec<&str> = words(text).filter(|word| !noise.contains(word)).collect();
    let depth = words.iter().take_while(|&&word| word == "vector").count();
    let int = |name| Int::named(name).map(Type::Int);
    let inner = match (words[depth..].join(" ").as_str(), text.matches('*').count()) {
        _ if depth > MOST_DEPTH => return None,
        ("void" | "", 0) if depth == 0 => Type::Unit,
        ("bool", 0) => Type::Bool,
        ("int" | "int32_t" | "signed" | "signed int", 0) => Type::I32,
        ("long long" | "long" | "long long int" | "int64_t", 0) => int("i64")?,
        ("unsigned" | "unsigned int" | "uint32_t", 0) => int("u32")?,
        ("unsigned long long" | "uint64_t" | "size_t", 0) => int("u64")?,
        ("short" | "int16_t", 0) => int("i16")?,
        ("double" | "float", 0) => Type::Float,
        ("char", 0) => Type::Char,
        ("string", 0) => Type::String,
        ("ListNode", 1) => Type::List,
        ("TreeNode", 1) => Type::Tree,
        _ => return None,
    };
    Some((0..depth).fold(inner, |item, _| Type::vec(item)))
}
