//! Finds what to call in a solution that is written in the site's form.

use crate::base::text::{self, same_name};
use crate::model::outline::{Declaration, Outline};
use crate::model::{Method, Signature};

pub struct Entry {
    /// The type or class to call into; `None` for a bare function.
    pub owner: Option<String>,
    /// What stands for each of the signature's methods, in their order.
    pub functions: Vec<Declaration>,
}

/// A language's ways.
#[derive(Clone, Copy)]
pub struct Style {
    /// The name of a class's constructor.
    pub constructor: fn(&str) -> &str,
    /// A method's name as the site writes it.
    pub spelling: fn(&str) -> String,
    /// Whether a function's types suit a method, which tells overloads apart.
    pub fits: fn(&Method, &Declaration) -> bool,
}

/// Our own explanation of a solution that does not fit its problem.
pub fn mismatch(path: &str, signature: &Signature, reason: &str) -> String {
    let wanted = signature.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
    format!("{path} does not match the signature `{wanted}`: {reason}")
}

pub fn find(outline: &Outline, signature: &Signature, style: Style) -> Result<Entry, String> {
    let class = match signature {
        Signature::Class(class) => class,
        Signature::Function(wanted) => {
            let function = function(outline, &wanted.method, style)?.clone();
            return Ok(Entry { owner: function.owner.clone(), functions: vec![function] });
        }
    };
    let members = |owner: &str| -> Vec<&Declaration> {
        outline
            .functions
            .iter()
            .filter(|function| function.owner.as_deref() == Some(owner))
            .collect()
    };
    let has_all = |owner: &&String| {
        let members = members(owner);
        class
            .methods
            .iter()
            .all(|method| members.iter().any(|member| same_name(&member.name, &method.name)))
    };
    let by_name = outline.types.iter().find(|name| same_name(name, &class.constructor.name));
    let owner = by_name.or_else(|| outline.types.iter().rfind(has_all));
    let owner = owner.ok_or_else(|| format!("it has no class `{}`", class.constructor.name))?;
    let (members, name) = (members(owner), (style.constructor)(owner));
    let new =
        named(&members, &Method { name: name.to_owned(), ..class.constructor.clone() }, style)?;
    let mut functions = vec![new.cloned().unwrap_or_default()];
    if new.is_none() && !class.constructor.params.is_empty() {
        return Err(format!("`{owner}` has no constructor"));
    }
    for method in &class.methods {
        let found = named(&members, method, style)?
            .ok_or_else(|| format!("`{owner}` has no method `{}`", method.name))?;
        functions.push(found.clone());
    }
    Ok(Entry { owner: Some(owner.clone()), functions })
}

/// The candidate with the method's name, if there is one. It must take the method's arguments.
fn named<'a>(
    candidates: &[&'a Declaration],
    method: &Method,
    style: Style,
) -> Result<Option<&'a Declaration>, String> {
    let namesakes =
        || candidates.iter().copied().filter(|function| same_name(&function.name, &method.name));
    // A helper is often the entry's namesake, like `_max_depth` beside `maxDepth`.
    let likeness = |function: &&Declaration| {
        let (is_method, is_exact) =
            (function.owner.is_some(), function.name == (style.spelling)(&method.name));
        (
            is_method && function.public,
            is_exact,
            !function.name.starts_with('_'),
            is_method,
            (style.fits)(method, function),
        )
    };
    let fitting = namesakes().filter(|function| function.takes(method.params.len()));
    match (fitting.max_by_key(likeness), namesakes().next()) {
        (None, Some(other)) => {
            let has = text::count(other.params.len(), "parameter");
            Err(format!("its `{}` takes {has}, not {}", other.name, method.params.len()))
        }
        (found, _) => Ok(found),
    }
}

fn function<'a>(
    outline: &'a Outline,
    method: &Method,
    style: Style,
) -> Result<&'a Declaration, String> {
    let is_candidate = |function: &&Declaration| {
        function.owner.as_deref().is_none_or(|owner| owner == "Solution")
            && !matches!(&*function.name, "main" | "Solution")
    };
    let candidates: Vec<&Declaration> = outline.functions.iter().filter(is_candidate).collect();
    if let Some(function) = named(&candidates, method, style)? {
        return Ok(function);
    }
    // The public members of `Solution` if there are any, or else the bare functions.
    let standing = |function: &Declaration| (function.public, function.owner.is_some());
    let best = candidates.iter().map(|function| standing(function)).max();
    let fits = |function: &&&Declaration| {
        Some(standing(function)) == best && function.takes(method.params.len())
    };
    let parameters = text::count(method.params.len(), "parameter");
    match &candidates.iter().filter(fits).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [] => Err(format!("no function has that name, and no public one takes {parameters}")),
        several => {
            let names: Vec<_> =
                several.iter().map(|function| format!("`{}`", function.name)).collect();
            Err(format!(
                "no function has that name, and {} each take {parameters}; rename one",
                text::and_list(&names)
            ))
        }
    }
}
