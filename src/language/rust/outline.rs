//! Finds what a Rust variant declares, with syn.

use proc_macro2::{Delimiter, Group, Literal, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Attribute, FnArg, ImplItem, Item, ItemImpl, Pat, ReturnType, UseTree, Visibility};

use super::glue::CONVENTIONS;
use crate::base::{Result, parallel};
use crate::language::entry;
use crate::model::declared::{Declared, Typing};
use crate::model::outline::{Declaration, Outline, Parameter};
use crate::model::stub::spell;
use crate::model::{Signature, Type};

/// syn recurses once for each level of a nested type or constant.
const PARSER_STACK: usize = 64 << 20;
/// Nothing that we look for is inside more brackets than this.
const DEEPEST: usize = 64;

#[derive(Default)]
pub struct SourceFile {
    pub outline: Outline,
    pub solvers: Vec<SolverImpl>,
    /// Whether a `use` at its top level names the `gavel` crate.
    pub imports_gavel: bool,
}

/// An `impl Solver for Name`, with its types as they are written.
pub struct SolverImpl {
    pub name: String,
    pub input: String,
    pub output: String,
}

/// The inner error is for brackets or quotes that do not pair up.
pub fn read(source: &str) -> Result<Result<SourceFile, String>> {
    parallel::with_stack(PARSER_STACK, || {
        let is_shebang = source.starts_with("#!") && !source[2..].trim_start().starts_with('[');
        let source =
            if is_shebang { source.split_once('\n').unwrap_or_default().1 } else { source };

        let tokens = source.parse::<TokenStream>().map_err(|error| error.to_string())?;
        let items = readable_items(without_bodies(tokens, 0));
        Ok(SourceFile::of(&items, true))
    })
}

pub fn declared(source: &str, signature: &Signature) -> Option<Declared> {
    let file = read(source).ok()?.ok()?;
    match (&file.solvers[..], signature) {
        ([], _) => Some(Declared {
            typing: Typing::Exact,
            methods: entry::declared_methods(&file.outline, signature, CONVENTIONS, Type::parse)?,
        }),
        ([solver], Signature::Function(function)) => {
            Some(Declared::of_solver(&solver.input, &solver.output, function))
        }
        _ => None,
    }
}

/// The items that syn can read. Whether a file is valid is for rustc to say, which also takes an old
/// edition's syntax, and a last doc comment once the glue follows it.
fn readable_items<T: Parse>(tokens: TokenStream) -> Vec<T> {
    let mut items = Vec::new();
    let read_all = |input: ParseStream| {
        input.call(Attribute::parse_inner)?;
        while !input.is_empty() {
            let attempt = input.fork();
            match attempt.parse() {
                Ok(item) => {
                    items.push(item);
                    input.advance_to(&attempt);
                }
                Err(_) => while !input.is_empty() && !ends_item(&input.parse()?) {},
            }
        }
        Ok(())
    };

    // All that is left to fail on is stray tokens inside an item, which rustc will point out.
    let _ = read_all.parse2(tokens);
    items
}

fn ends_item(token: &TokenTree) -> bool {
    match token {
        TokenTree::Punct(mark) => mark.as_char() == ';',
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        _ => false,
    }
}

/// The tokens with all braces emptied but those of an `impl` or a `mod`, and with a function's body
/// as one string. Bodies are most of a file, and only rustc need know their edition and newest syntax.
fn without_bodies(tokens: TokenStream, depth: usize) -> TokenStream {
    let mut kept = Vec::new();
    let mut item_keyword = None;
    for token in tokens {
        match &token {
            TokenTree::Ident(word) if item_keyword.is_none() => {
                item_keyword = ["impl", "mod", "fn"].into_iter().find(|keyword| word == keyword);
            }
            TokenTree::Punct(mark) if mark.as_char() == ';' => item_keyword = None,
            _ => {}
        }

        let TokenTree::Group(group) = token else {
            kept.push(token);
            continue;
        };
        let pruned = || without_bodies(group.stream(), depth + 1);
        let inside = match group.delimiter() {
            _ if depth > DEEPEST => TokenStream::new(),
            Delimiter::Brace => match item_keyword.take() {
                Some("impl") => only_readable::<ImplItem>(pruned()),
                Some("mod") => only_readable::<Item>(pruned()),
                Some("fn") => TokenTree::from(Literal::string(&flattened(group.stream()))).into(),
                _ => TokenStream::new(),
            },
            _ => pruned(),
        };
        kept.push(Group::new(group.delimiter(), inside).into());
    }
    kept.into_iter().collect()
}

/// The words and marks of some code, with its opening brackets and without its literals.
fn flattened(tokens: TokenStream) -> String {
    let mut text = String::new();
    let mut open = vec![tokens.into_iter()];
    while let Some(innermost) = open.last_mut() {
        match innermost.next() {
            Some(TokenTree::Ident(word)) => {
                text += word.to_string().trim_start_matches("r#");
                text.push(' ');
            }
            Some(TokenTree::Punct(mark)) => text.push(mark.as_char()),
            Some(TokenTree::Literal(_)) => text += "0 ",
            Some(TokenTree::Group(group)) => {
                text.push(if group.delimiter() == Delimiter::Parenthesis { '(' } else { '{' });
                open.push(group.stream().into_iter());
            }
            None => {
                text.push(';');
                open.pop();
            }
        }
    }
    text
}

fn only_readable<T: Parse + ToTokens>(tokens: TokenStream) -> TokenStream {
    readable_items::<T>(tokens).iter().flat_map(T::to_token_stream).collect()
}

impl SourceFile {
    fn of(items: &[Item], reads_modules: bool) -> Self {
        let mut file = Self::default();
        let mut modules = Vec::new();
        for item in items {
            let outline = &mut file.outline;
            match item {
                Item::Fn(item) if is_built(&item.attrs) => {
                    outline.functions.push(declaration(&item.sig, &item.vis, &item.block, None));
                }
                Item::Struct(syn::ItemStruct { attrs, ident, .. })
                | Item::Enum(syn::ItemEnum { attrs, ident, .. })
                | Item::Type(syn::ItemType { attrs, ident, .. })
                    if is_built(attrs) =>
                {
                    outline.types.push(ident.to_string());
                }
                Item::Use(item) if is_built(&item.attrs) => {
                    file.imports_gavel |= names_gavel(&item.tree)
                }
                Item::Impl(item) if is_built(&item.attrs) => file.add_impl(item),
                Item::Mod(item) if reads_modules && is_built(&item.attrs) => {
                    modules.extend(item.content.iter().map(|(_, items)| Self::of(items, false)));
                }
                _ => {}
            }
        }

        for module in modules {
            file.outline.add_module(module.outline);
        }
        file
    }

    fn add_impl(&mut self, block: &ItemImpl) {
        match &block.trait_ {
            None => {
                let ty = written(&block.self_ty);
                let owner = ty.split('<').next();
                for item in &block.items {
                    if let ImplItem::Fn(method) = item
                        && is_built(&method.attrs)
                    {
                        let function = declaration(&method.sig, &method.vis, &method.block, owner);
                        self.outline.functions.push(function);
                    }
                }
            }
            Some((path, _)) if path.segments.last().is_some_and(|last| last.ident == "Solver") => {
                self.solvers.push(SolverImpl {
                    name: written(&block.self_ty),
                    input: associated_type(block, "Input"),
                    output: associated_type(block, "Output"),
                });
            }
            Some(_) => {}
        }
    }
}

/// Whether an item is there outside of tests.
fn is_built(attributes: &[Attribute]) -> bool {
    let is_for_tests =
        |attribute: &Attribute| matches!(&*written(&attribute.meta), "test" | "cfg(test)");
    !attributes.iter().any(is_for_tests)
}

fn names_gavel(tree: &UseTree) -> bool {
    match tree {
        UseTree::Path(syn::UsePath { ident, .. })
        | UseTree::Name(syn::UseName { ident })
        | UseTree::Rename(syn::UseRename { ident, .. }) => ident == "gavel",
        UseTree::Glob(_) | UseTree::Group(_) => false,
    }
}

fn associated_type(block: &ItemImpl, name: &str) -> String {
    let found = block.items.iter().find_map(|item| match item {
        ImplItem::Type(item) if item.ident == name => Some(written(&item.ty)),
        _ => None,
    });
    found.unwrap_or_default()
}

fn declaration(
    signature: &syn::Signature,
    visibility: &Visibility,
    body: &syn::Block,
    owner: Option<&str>,
) -> Declaration {
    let parameter = |input: &FnArg| {
        let FnArg::Typed(typed) = input else { return None };
        let name = match &*typed.pat {
            Pat::Ident(pattern) => pattern.ident.unraw().to_string(),
            _ => String::new(),
        };
        Some(Parameter { name, ty: written(&typed.ty), optional: false })
    };
    let result = match &signature.output {
        ReturnType::Default => String::new(),
        ReturnType::Type(_, ty) => written(ty),
    };

    Declaration {
        owner: owner.map(str::to_owned),
        name: signature.ident.unraw().to_string(),
        public: !matches!(visibility, Visibility::Inherited),
        receiver: signature.receiver().is_some(),
        params: signature.inputs.iter().filter_map(parameter).collect(),
        result,
        body: written(body).into(),
    }
}

fn written(syntax: &impl ToTokens) -> String {
    spell(syntax.to_token_stream())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn functions(source: &str) -> Vec<String> {
        let functions = read(source).unwrap().unwrap().outline.functions;
        let describe = |function: Declaration| {
            let types: Vec<_> = function.params.into_iter().map(|param| param.ty).collect();
            format!(
                "{}::{}({})",
                function.owner.unwrap_or_default(),
                function.name,
                types.join(", ")
            )
        };
        functions.into_iter().map(describe).collect()
    }

    #[test]
    fn bodies_tests_and_other_types_modules_are_passed_over() {
        let source = "#!/usr/bin/env rust
            use std::{cmp, collections::{HashMap, HashSet}};
            const STEPS: [(i32, i32); 1] = if true { [(0, 1)] } else { [(1, 0)] };
            macro_rules! twice { ($x:expr) => { fn hidden() {} }; }
            fn gen(seed: impl Fn() -> u8) -> impl Sized { let async = 1; not rust at all }
            impl Solution where fn(): Sized { pub fn r#match(&self, (a, b): &mut (u8, u8)) {} }
            impl Default for Solution { fn default() -> Self { Self } }
            mod more { impl Solution { pub fn extra() {} fn private() {} } }
            mod other { struct Solution; impl Solution { pub fn theirs() {} } }
            #[cfg(test)] mod tests { impl Solution { pub fn checks() {} } }
            #[test] fn check() {}";
        assert_eq!(
            functions(source),
            ["::gen(impl Fn()->u8)", "Solution::match(&mut (u8, u8))", "Solution::extra()"]
        );
    }

    #[test]
    fn deep_nesting_does_not_overflow_the_stack() {
        let brackets = format!("{}1{}", "(".repeat(100_000), ")".repeat(100_000));
        let ty = format!("{}u8{}", "Vec<".repeat(500), ">".repeat(500));
        let source = format!("const A: {ty} = {brackets}; fn f() {{ {brackets} }}");
        assert_eq!(functions(&source), ["::f()"]);
    }
}
