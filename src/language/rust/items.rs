//! The items of a source, each with its place in the text. They are told apart by their tokens alone, so
//! that any edition's syntax will do.

use std::ops::Range;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

use crate::base::{Error, Result, parallel};

/// A stream of tokens is dropped by recursion, once for each level of brackets.
const STACK: usize = 64 << 20;
/// Items that start with one of these end with `;`, even after braces.
const ENDED_BY_SEMICOLON: [&str; 4] = ["use", "static", "type", "let"];
const QUALIFIERS: [&str; 4] = ["pub", "unsafe", "async", "default"];

pub struct Item {
    /// Its outer attributes and doc comments, by what is in their brackets.
    pub attributes: Vec<Group>,
    /// Whether it is itself an attribute or a doc comment of what it is in, like `#![deny(unused)]`.
    pub is_inner_attribute: bool,
    /// From its keyword on.
    pub tokens: Vec<TokenTree>,
    /// In bytes, with its attributes.
    pub span: Range<usize>,
}

/// Has `work` done with the tokens of `text`. They cannot leave its thread.
pub fn with_tokens<T: Send>(text: &str, work: impl FnOnce(TokenStream) -> T + Send) -> Result<T> {
    // A first line like `#!/usr/bin/env` is no token, and is made a comment of the same length.
    let is_shebang = text.starts_with("#!") && !text[2..].trim_start().starts_with('[');
    let text = if is_shebang { format!("//{}", &text[2..]) } else { text.to_owned() };

    parallel::with_stack(STACK, || match text.parse() {
        Ok(tokens) => Ok(work(tokens)),
        Err(error) => Err(Error::new(format!("its brackets or quotes do not pair up: {error}"))),
    })?
}

pub fn items(tokens: TokenStream) -> Vec<Item> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut rest = &tokens[..];
    let mut found = Vec::new();
    while !rest.is_empty() {
        found.push(Item::take(&mut rest));
    }
    found
}

impl Item {
    fn take(rest: &mut &[TokenTree]) -> Self {
        let all = *rest;
        let mut item = Self {
            attributes: Vec::new(),
            is_inner_attribute: false,
            tokens: Vec::new(),
            span: 0..0,
        };

        while let [first, after @ ..] = *rest {
            *rest = after;
            match after {
                _ if !item.tokens.is_empty() => item.tokens.push(first.clone()),
                [mark, _, after @ ..] if is(first, "#") && is(mark, "!") => {
                    (*rest, item.is_inner_attribute) = (after, true);
                }
                [TokenTree::Group(attribute), after @ ..] if is(first, "#") => {
                    item.attributes.push(attribute.clone());
                    *rest = after;
                }
                [TokenTree::Group(_), after @ ..] if is(first, "pub") => *rest = after,
                [TokenTree::Ident(_), ..] if QUALIFIERS.iter().any(|word| is(first, word)) => {}
                [next, ..] if is(first, "const") && is(next, "fn") => {}
                _ => item.tokens.push(first.clone()),
            }
            if item.is_inner_attribute || item.is_complete() {
                break;
            }
        }

        let taken = &all[..all.len() - rest.len()];
        let end = taken.iter().map(|token| token.span().byte_range().end).max();
        item.span = all[0].span().byte_range().start..end.unwrap_or_default();
        item
    }

    fn is_complete(&self) -> bool {
        let needs_semicolon =
            self.is("const") || ENDED_BY_SEMICOLON.iter().any(|word| self.is(word));
        self.tokens.last().is_some_and(|last| is(last, ";"))
            || self.body().is_some() && !needs_semicolon
    }

    /// Whether it starts with these tokens, which are set apart by spaces.
    pub fn is(&self, start: &str) -> bool {
        let mut tokens = self.tokens.iter();
        start.split(' ').all(|word| tokens.next().is_some_and(|token| is(token, word)))
    }

    /// The word after its keyword.
    pub fn name(&self) -> String {
        self.tokens.get(1).map(|name| name.to_string().replace("r#", "")).unwrap_or_default()
    }

    /// The braces that it ends with.
    pub fn body(&self) -> Option<&Group> {
        match self.tokens.last()? {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => Some(group),
            _ => None,
        }
    }

    /// The items, or the statements, in those.
    pub fn members(&self) -> Vec<Self> {
        self.body().map(|body| items(body.stream())).unwrap_or_default()
    }
}

/// Whether a token is this word or mark.
pub fn is(token: &TokenTree, text: &str) -> bool {
    match token {
        TokenTree::Ident(word) => word == text,
        TokenTree::Punct(mark) => text.chars().eq([mark.as_char()]),
        TokenTree::Group(_) | TokenTree::Literal(_) => false,
    }
}

/// Calls `visit` for each token at any depth, with those that follow it in its brackets.
pub fn walk(tokens: TokenStream, visit: &mut impl FnMut(&[TokenTree])) {
    let mut waiting = vec![tokens];
    while let Some(stream) = waiting.pop() {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        for (at, token) in tokens.iter().enumerate() {
            visit(&tokens[at..]);
            if let TokenTree::Group(group) = token {
                waiting.push(group.stream());
            }
        }
    }
}

/// Those of `names` that the code uses, and neither defines nor imports at its top level.
pub fn undefined<'a>(tokens: &TokenStream, names: &[&'a str]) -> Vec<&'a str> {
    let mentions = |tokens: TokenStream, name: &str| {
        let mut is_there = false;
        walk(tokens, &mut |rest| is_there |= is(&rest[0], name));
        is_there
    };
    let top_level = items(tokens.clone());
    let defines = |item: &Item, name: &str| match item.is("use") {
        true => {
            !item.is("use super")
                && !item.is("use crate")
                && mentions(item.tokens.iter().cloned().collect(), name)
        }
        false => ["struct", "enum", "type"].iter().any(|word| item.is(word)) && item.name() == name,
    };

    let mut names = names.to_vec();
    names.retain(|name| {
        mentions(tokens.clone(), name) && !top_level.iter().any(|it| defines(it, name))
    });
    names
}

/// Text to put in the place of some bytes of a source.
pub type Edit = (Range<usize>, String);

/// An edit that lies within an earlier one is dropped.
pub fn edited(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));
    let mut out = String::new();
    let mut done = 0;
    for (span, new) in edits {
        if span.start >= done {
            out += &text[done..span.start];
            out += &new;
            done = span.end;
        }
    }
    out + &text[done..]
}

#[test]
fn items_are_cut_at_their_ends_with_their_attributes() {
    let text =
        "//! é\n#[a] pub(crate) struct A;\n/// b\nconst B: A = A {};\nuse c::{d};const fn e() {}";
    let pieces = with_tokens(text, |tokens| {
        items(tokens).into_iter().map(|item| &text[item.span]).collect::<Vec<_>>()
    });
    let expected = [
        "//! é",
        "#[a] pub(crate) struct A;",
        "/// b\nconst B: A = A {};",
        "use c::{d};",
        "const fn e() {}",
    ];
    assert_eq!(pieces.unwrap(), expected);
}
