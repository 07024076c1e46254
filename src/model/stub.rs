//! Reads the Rust stub that a signature is written as.
//!
//! It walks token trees rather than a syntax tree, because a stub on the site is not valid Rust: it
//! may lack bodies, semicolons or both.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::outline::{Declaration, Outline, Parameter};
use crate::base::scan::{bracketed, split_list};
use crate::base::text::is_word_char;

const ITEM_KEYWORDS: [&str; 9] =
    ["fn", "impl", "struct", "enum", "type", "use", "mod", "trait", "static"];

/// `None` if the brackets or quotes do not pair up.
pub fn outline(source: &str) -> Option<Outline> {
    let mut outline = Outline::default();
    for body in read_items(source.parse().ok()?, None, &mut outline) {
        let mut module = Outline::default();
        read_items(body, None, &mut module);
        outline.add_module(module);
    }
    Some(outline)
}

/// A name as a signature must write it.
pub fn identifier(name: &str) -> String {
    const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum extern \
        false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return static \
        struct trait true try type typeof unsafe unsized use virtual where while yield";
    if KEYWORDS.split(' ').any(|keyword| keyword == name) {
        format!("r#{name}")
    } else {
        name.to_owned()
    }
}

fn is_word(token: &TokenTree, words: &[&str]) -> bool {
    matches!(token, TokenTree::Ident(ident) if words.iter().any(|word| ident == word))
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

fn inside(token: &TokenTree, delimiter: Delimiter) -> Option<TokenStream> {
    match token {
        TokenTree::Group(group) if group.delimiter() == delimiter => Some(group.stream()),
        _ => None,
    }
}

/// Tokens as text, with a space only between words, after a comma and after `&mut`.
pub fn spell(tokens: impl IntoIterator<Item = TokenTree>) -> String {
    spell_nested(tokens, 0)
}

fn spell_nested(tokens: impl IntoIterator<Item = TokenTree>, depth: usize) -> String {
    let mut text = String::new();
    for token in tokens {
        let piece = match &token {
            TokenTree::Group(_) if depth > 8 => "..".to_owned(),
            TokenTree::Group(group) => {
                let inner = spell_nested(group.stream(), depth + 1);
                match group.delimiter() {
                    Delimiter::Parenthesis => format!("({inner})"),
                    Delimiter::Bracket => format!("[{inner}]"),
                    _ => format!("{{{inner}}}"),
                }
            }
            other => other.to_string(),
        };

        let joins_words = text.ends_with(is_word_char) && piece.starts_with(is_word_char);
        if joins_words || text.ends_with(',') || text.ends_with("&mut") {
            text.push(' ');
        }
        text += &piece;
    }
    text
}

/// What stands before an item's keyword.
#[derive(Default)]
struct Modifiers {
    is_public: bool,
    is_for_tests: bool,
}

/// Adds the items in `stream` to `outline`, and gives the bodies of the modules among them.
fn read_items(stream: TokenStream, owner: Option<&str>, outline: &mut Outline) -> Vec<TokenStream> {
    let tokens: Vec<TokenTree> = stream.into_iter().collect();
    let mut rest = &tokens[..];
    let mut modifiers = Modifiers::default();
    let mut modules = Vec::new();

    while let Some(token) = rest.split_off_first() {
        if is_mark(token, ';') {
            modifiers = Modifiers::default();
        }
        if !is_word(token, &ITEM_KEYWORDS) {
            let attribute = inside(token, Delimiter::Bracket).map(spell);
            modifiers.is_for_tests |= matches!(attribute.as_deref(), Some("test" | "cfg(test)"));
            modifiers.is_public |= is_word(token, &["pub"]);
            continue;
        }

        let keyword = token.to_string();
        let head;
        (head, rest) = rest.split_at(head_length(&keyword, rest));
        let body = || rest.first().and_then(|body| inside(body, Delimiter::Brace));
        let Modifiers { is_public, is_for_tests } = std::mem::take(&mut modifiers);
        match keyword.as_str() {
            _ if is_for_tests => {}
            "fn" => outline.functions.extend(function(head, owner, is_public)),
            "struct" | "enum" | "type" => {
                outline.types.extend(head.first().map(ToString::to_string))
            }
            "impl" if owner.is_none() => read_impl(head, body().unwrap_or_default(), outline),
            "mod" => modules.extend(body()),
            _ => {}
        }
    }
    modules
}

/// How many tokens lie between an item's keyword and its body, its semicolon or the next item.
fn head_length(keyword: &str, tokens: &[TokenTree]) -> usize {
    let ends_at = |&at: &usize| {
        let token = &tokens[at];
        let is_body = keyword != "use" && inside(token, Delimiter::Brace).is_some();
        let starts_function =
            is_word(token, &["fn"]) && matches!(tokens.get(at + 1), Some(TokenTree::Ident(_)));
        is_body || is_mark(token, ';') || is_word(token, &["pub"]) || starts_function
    };
    (0..tokens.len()).find(ends_at).unwrap_or(tokens.len())
}

/// The functions of a trait's `impl` are not the type's own, so they are left out.
fn read_impl(head: &[TokenTree], body: TokenStream, outline: &mut Outline) {
    let head = spell(head.to_vec());
    if !head.contains(" for ") {
        let ty = if head.starts_with('<') { bracketed(&head, ['<', '>']).1 } else { &head };
        read_items(body, ty.split('<').next(), outline);
    }
}

fn function(head: &[TokenTree], owner: Option<&str>, public: bool) -> Option<Declaration> {
    let TokenTree::Ident(name) = head.first()? else { return None };
    let list_at = head.iter().position(|token| inside(token, Delimiter::Parenthesis).is_some())?;
    let list = spell(inside(&head[list_at], Delimiter::Parenthesis)?);

    let mut written: Vec<(&str, &str)> = (split_list(&list).into_iter())
        .map(|param| param.split_once(':').unwrap_or((param, "")))
        .collect();
    let is_self = |pattern: &str| pattern.rsplit([' ', '&']).next() == Some("self");
    let receiver = written.first().is_some_and(|&(pattern, _)| is_self(pattern));
    if receiver {
        written.remove(0);
    }

    // What follows a stub with no semicolon, like the next one's doc comment, is not its result.
    let ends_result = |token: &TokenTree| is_word(token, &["where"]) || is_mark(token, '#');
    let result = spell(head[list_at + 1..].split(ends_result).next()?.to_vec());
    Some(Declaration {
        owner: owner.map(str::to_owned),
        name: name.to_string().trim_start_matches("r#").to_owned(),
        public,
        receiver,
        params: written.into_iter().map(parameter).collect(),
        result: result.strip_prefix("->").unwrap_or(&result).to_owned(),
        body: "".into(),
    })
}

/// A pattern that is more than a name, like `(a, b)`, gives no name.
fn parameter((pattern, ty): (&str, &str)) -> Parameter {
    let name = pattern.trim_start_matches("mut ").trim_start_matches("r#");
    let name = if name.chars().all(is_word_char) { name } else { "" };
    Parameter { name: name.to_owned(), ty: ty.to_owned(), optional: false }
}
