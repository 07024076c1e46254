//! The outline of Rust source. It walks token trees rather than a syntax tree, because a stub on
//! the site is not valid Rust: it may lack bodies, semicolons or both.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::{Declaration, Outline, Parameter, SolverImpl, split_list};

/// `None` if the brackets or quotes do not pair up.
pub fn rust(source: &str) -> Option<Outline> {
    let mut outline = Outline::default();
    for module in items(source.parse().ok()?, None, &mut outline) {
        // A module can add to the file's `Solution`, unless it has one of its own.
        let mut inner = Outline::default();
        items(module, None, &mut inner);
        if !inner.types.iter().any(|name| name == "Solution") {
            let is_method = |function: &Declaration| {
                function.public && function.owner.as_deref() == Some("Solution")
            };
            outline.functions.extend(inner.functions.into_iter().filter(is_method));
        }
    }
    Some(outline)
}

/// A name as Rust code must write it.
pub fn rust_identifier(name: &str) -> String {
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

/// Tokens as text, with a space only between words and after a comma.
fn spell(tokens: impl IntoIterator<Item = TokenTree>, depth: usize) -> String {
    let mut text = String::new();
    for token in tokens {
        let piece = match &token {
            TokenTree::Group(_) if depth > 8 => "..".to_owned(),
            TokenTree::Group(group) => {
                let inner = spell(group.stream(), depth + 1);
                match group.delimiter() {
                    Delimiter::Parenthesis => format!("({inner})"),
                    Delimiter::Bracket => format!("[{inner}]"),
                    _ => format!("{{{inner}}}"),
                }
            }
            other => other.to_string(),
        };
        let word = crate::base::text::is_word_char;
        if text.ends_with(',')
            || text.ends_with("&mut")
            || text.ends_with(word) && piece.starts_with(word)
        {
            text.push(' ');
        }
        text += &piece;
    }
    text
}

fn text(tokens: &[TokenTree]) -> String {
    spell(tokens.iter().cloned(), 0)
}

/// Gives the bodies of the modules that it passed.
fn items(stream: TokenStream, owner: Option<&str>, outline: &mut Outline) -> Vec<TokenStream> {
    let mut modules = Vec::new();
    let tokens: Vec<TokenTree> = stream.into_iter().collect();
    let mut rest = &tokens[..];
    let (mut public, mut for_tests) = (false, false);
    while let [first, after @ ..] = rest {
        rest = after;
        public |= is_word(first, &["pub"]);
        let attribute = inside(first, Delimiter::Bracket).map(|inner| spell(inner, 0));
        for_tests |= matches!(attribute.as_deref(), Some("test" | "cfg(test)"));
        let keywords = ["fn", "impl", "struct", "enum", "type", "use", "mod", "trait", "static"];
        if !is_word(first, &keywords) {
            (public, for_tests) =
                if is_mark(first, ';') { (false, false) } else { (public, for_tests) };
            continue;
        }
        let ends = |token: &TokenTree| {
            let has_body = !is_word(first, &["use"]) && inside(token, Delimiter::Brace).is_some();
            is_mark(token, ';') || has_body || is_word(token, &["pub"])
        };
        let next_function = |pair: &[TokenTree]| {
            is_word(&pair[0], &["fn"]) && matches!(pair.get(1), Some(TokenTree::Ident(_)))
        };
        let length = (0..after.len()).find(|&at| ends(&after[at]) || next_function(&after[at..]));
        let (head, tail) = after.split_at(length.unwrap_or(after.len()));
        rest = tail;
        let body = || tail.first().and_then(|body| inside(body, Delimiter::Brace));
        match first.to_string().as_str() {
            _ if for_tests => {}
            "fn" => outline.functions.extend(function(head, owner, public)),
            "use" => outline.imports.push(text(head)),
            "struct" | "enum" | "type" => {
                outline.types.extend(head.first().map(ToString::to_string))
            }
            "impl" if owner.is_none() => block(&text(head), body().unwrap_or_default(), outline),
            "mod" => modules.extend(body()),
            _ => {}
        }
        (public, for_tests) = (false, false);
    }
    modules
}

fn block(head: &str, body: TokenStream, outline: &mut Outline) {
    let Some((implemented, name)) = head.split_once(" for ") else {
        let head = if head.starts_with('<') { super::bracketed(head, ['<', '>']).1 } else { head };
        items(body, head.split('<').next(), outline);
        return;
    };
    if implemented.rsplit("::").next() == Some("Solver") {
        let tokens: Vec<TokenTree> = body.into_iter().collect();
        let associated = |wanted: &str| {
            let is_start = |three: &[TokenTree]| {
                is_word(&three[0], &["type"]) && is_word(&three[1], &[wanted])
            };
            let start = tokens.windows(3).position(is_start).map_or(tokens.len(), |at| at + 3);
            text(tokens[start..].split(|token| is_mark(token, ';')).next().unwrap_or_default())
        };
        let (input, output) = (associated("Input"), associated("Output"));
        outline.solvers.push(SolverImpl { name: name.to_owned(), input, output });
    }
}

fn function(head: &[TokenTree], owner: Option<&str>, public: bool) -> Option<Declaration> {
    let TokenTree::Ident(name) = head.first()? else { return None };
    let at = head.iter().position(|token| inside(token, Delimiter::Parenthesis).is_some())?;
    let list = spell(inside(&head[at], Delimiter::Parenthesis)?, 0);
    let plain = |name: &str| name.trim_start_matches("mut ").trim_start_matches("r#").to_owned();
    let mut params: Vec<Parameter> = (split_list(&list).into_iter())
        .map(|param| param.split_once(':').unwrap_or((param, "")))
        .map(|(name, ty)| Parameter { name: plain(name), ty: ty.to_owned(), optional: false })
        .collect();
    let receiver =
        params.first().is_some_and(|first| first.name.rsplit([' ', '&']).next() == Some("self"));
    params.drain(..usize::from(receiver));
    for param in
        params.iter_mut().filter(|param| !param.name.chars().all(crate::base::text::is_word_char))
    {
        param.name.clear();
    }
    // What follows a stub with no semicolon, like the next one's doc comment, is not its result.
    let result = text(
        head[at + 1..].split(|token| is_word(token, &["where"]) || is_mark(token, '#')).next()?,
    );
    let result = result.strip_prefix("->").unwrap_or(&result).to_owned();
    let (owner, name) = (owner.map(str::to_owned), plain(&name.to_string()));
    Some(Declaration { owner, name, public, receiver, params, result })
}
