//! Turns a function's file into what the site takes: with `impl Solution`, and without what the site
//! defines itself, or has no use for.

use proc_macro2::{TokenStream, TokenTree};

use super::glue::{CONVENTIONS, NODE_NAMES};
use super::items::{self, Edit, Item};
use super::outline::{self, SolverImpl};
use crate::base::scan::words;
use crate::base::{Result, text};
use crate::language::{Bundle, entry};
use crate::model::signature::tuple;
use crate::model::stub::identifier;
use crate::model::{Function, Judged, Param, Signature, Type};

pub fn rewrite(bundle: &mut Bundle, signature: &Signature) -> Result<()> {
    let source = &bundle.text;
    let solver = outline::read(source)?.ok().and_then(|mut file| file.solvers.pop());
    // The trait is the bundle's own, and gets a name that gavel does not take for its own.
    let mut new_name = String::from("Approach");
    while words(source).any(|word| word == new_name) {
        new_name.push('_');
    }

    let mut code = items::with_tokens(source, |tokens| {
        let mut edits = removals(source, &tokens, &new_name);
        if solver.is_some() {
            edits.extend(renamings(tokens, &new_name));
        }
        items::edited(source, edits)
    })?;

    if let (Some(solver), Signature::Function(function)) = (solver, signature) {
        code = format!("{}\n\n{}", code.trim_end(), adapter(function, &solver, &new_name));
        if signature.is_guess() {
            let name = &function.method.name;
            bundle
                .warnings
                .push(format!("`{name}` is only a guess: see that the site's stub has that name"));
        }
    }

    if let Ok(file) = outline::read(&code)? {
        bundle.warnings.extend(entry::site_warning(&file.outline, signature, CONVENTIONS));
    }

    // A glob gives way to an import by name, which the site may have.
    let lacks_imports = items::with_tokens(&code, |tokens| {
        !items::undefined(&tokens, &["Rc", "RefCell"]).is_empty()
    })?;
    let imports = if lacks_imports { "use std::{cell::*, rc::*};\n\n" } else { "" };
    bundle.text = format!("{imports}{}", code.trim_start());
    Ok(())
}

fn removals(source: &str, tokens: &TokenStream, new_name: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    for item in items::items(tokens.clone()) {
        let text = &source[item.span.clone()];
        let after = &source[item.span.end..];
        let blank = after.len() - after.trim_start_matches('\n').len();

        // The site puts the code below some of its own, where nothing may speak of the whole file.
        if text.starts_with("//!") || text.starts_with("/*!") {
            edits.push((item.span.clone(), text.replacen('!', "", 1)));
        } else if item.is_inner_attribute || is_the_sites(&item) {
            edits.push((item.span.start..item.span.end + blank, String::new()));
        } else if item.is("use gavel") || item.is("use : : gavel") {
            edits.push((item.span.start..item.span.end + blank, renamed_imports(&item, new_name)));
        }
    }
    edits
}

/// Whether a repository of solutions has it only for lack of the site's.
fn is_the_sites(item: &Item) -> bool {
    let is_constructor = |member: &Item| member.is("fn new");
    let is_of_node = |name: &&str| {
        item.is(&format!("struct {name}"))
            || item.is(&format!("impl {name}")) && item.members().iter().all(is_constructor)
    };
    let is_empty = item.body().is_none_or(|body| body.stream().is_empty());
    item.is("struct Solution") && is_empty
        || item.is("fn main")
        || item.is("use super")
        || NODE_NAMES.iter().any(is_of_node)
}

/// Of an import from gavel, what gives something another name.
fn renamed_imports(item: &Item, new_name: &str) -> String {
    let mut kept = String::new();
    items::walk(item.tokens.iter().cloned().collect(), &mut |rest| {
        if let [old, keyword, new, ..] = rest
            && items::is(keyword, "as")
        {
            let old = old.to_string().replace("Solver", new_name);
            kept += &format!("use self::{old} as {new};\n");
        }
    });
    kept
}

/// What was gavel's is now at the top level.
fn renamings(tokens: TokenStream, new_name: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    items::walk(tokens, &mut |rest| match rest {
        [word @ TokenTree::Ident(_), ..] if items::is(word, "Solver") => {
            edits.push((word.span().byte_range(), new_name.to_owned()));
        }
        [word, colon, ..] if items::is(word, "gavel") && items::is(colon, ":") => {
            edits.push((word.span().byte_range(), "crate".to_owned()));
        }
        _ => {}
    });
    edits
}

/// The trait, and the site's function, which calls the `solver`.
fn adapter(function: &Function, solver: &SolverImpl, new_name: &str) -> String {
    let mut method = function.method.clone();
    method.name = text::snake_case(&method.name);
    // A guess's result has been widened for judging, and the site wants what the solver gives.
    if method.is_guess && function.judged == Judged::Result {
        method.result = Type::parse(&solver.output).unwrap_or(method.result);
    }

    let argument = |param: &Param| match param.mutable {
        true => format!("std::mem::take({})", identifier(&param.name)),
        false => identifier(&param.name).to_string(),
    };
    let call = format!(
        "<{} as {new_name}>::solve({})",
        solver.name,
        tuple(method.params.iter().map(argument).collect())
    );
    let name = |at: usize| identifier(&method.params[at].name);
    let body = match function.judged {
        Judged::Result => call,
        Judged::Argument(at) => format!("*{} = {call};", name(at)),
        Judged::Prefix(at) => format!("*{0} = {call};\n        {0}.len() as _", name(at)),
    };

    format!(
        "pub trait {new_name} {{\n    type Input;\n    type Output;\n\n    \
         fn solve(input: Self::Input) -> Self::Output;\n}}\n\n\
         impl Solution {{\n    pub {} {{\n        {body}\n    }}\n}}\n",
        method.declaration(None)
    )
}
