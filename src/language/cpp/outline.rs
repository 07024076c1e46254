//! Finds what C++ source declares, without compiling it.
//!
//! It reads only the outermost levels and never fails on what it does not know, so it works on stubs
//! and drafts. Whatever it misses, the compiler reports.

use crate::base::scan::{after_quoted, bracketed, split_list, words};
use crate::base::text::is_word_char;
use crate::language::entry::add_class;
use crate::model::outline::{Declaration, Outline, Parameter};

pub fn outline(source: &str) -> Outline {
    let mut outline = Outline::default();
    read_scope(&code_only(source), None, true, &mut outline);
    outline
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

/// The source without comments, quoted text and preprocessor lines.
fn code_only(mut rest: &str) -> String {
    let mut code = String::new();
    while let Some(c) = rest.chars().next() {
        let after = &rest[c.len_utf8()..];
        let past = |end: &str| after.split_once(end).map_or("", |(_, rest)| rest);
        // What is left out is replaced by one space.
        rest = match c {
            '/' if after.starts_with('/') => past("\n"),
            '/' if after.starts_with('*') => {
                after[1..].split_once("*/").map_or("", |(_, rest)| rest)
            }
            '#' => after_directive(after),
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

/// What follows a preprocessor line, which a backslash continues on the next.
fn after_directive(text: &str) -> &str {
    let is_continued = |end: usize| text[..end].trim_end_matches('\r').ends_with('\\');
    let mut line_ends = text.match_indices('\n').map(|(at, _)| at);
    line_ends.find(|&end| !is_continued(end)).map_or("", |end| &text[end..])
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
                outline.functions.extend(function(head, owner, public));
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
            _ => outline.functions.extend(function(head, owner, public)),
        }
    }
}

/// The type in a declaration, and the name at its end.
fn split_name(declaration: &str) -> (&str, &str) {
    let before = declaration.trim_end().trim_end_matches(is_word_char);
    (before.trim(), declaration[before.len()..].trim())
}

/// `head` is all that comes before a function's body or semicolon.
fn function(head: &str, owner: Option<&str>, public: bool) -> Option<Declaration> {
    let open = head.find('(')?;
    let (result, name) = split_name(&head[..open]);
    let is_initialiser = result.contains('=') || result.starts_with([',', ':']);
    let is_destructor = result.contains('~');
    let is_outside_its_class = result.ends_with("::");
    if name.is_empty() || is_initialiser || is_destructor || is_outside_its_class {
        return None;
    }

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

fn parameter(text: &str) -> Parameter {
    let declaration = text.split('=').next().unwrap_or(text);
    let (ty, name) = match split_name(declaration) {
        ("", unnamed) => (unnamed, ""),
        named => named,
    };
    Parameter { name: name.to_owned(), ty: ty.to_owned(), optional: text.contains('=') }
}
