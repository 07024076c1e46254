//! What the languages share about the site's form: finding what to call in a solution that is
//! written in it, and the names that a stub in it has.

use super::call_graph;
use crate::base::scan::words;
use crate::base::text::{self, same_name};
use crate::model::declared::DeclaredMethod;
use crate::model::outline::{Declaration, Outline};
use crate::model::{Class, Method, Signature, Type};

/// What gavel calls in a solution.
pub struct EntryPoint {
    /// The type or class to call into; `None` for a bare function.
    pub owner: Option<String>,
    /// The solution's function for each method of [`Signature::called`].
    pub functions: Vec<Declaration>,
}

/// What differs between languages in the search for an entry point.
#[derive(Clone, Copy)]
pub struct Conventions {
    /// The name of the constructor of a class with the given name.
    pub constructor: fn(&str) -> &str,
    /// A method's name as the site writes it in this language.
    pub site_name: fn(&str) -> String,
    /// Whether a function's types suit a method, which tells overloads apart.
    pub types_fit: fn(&Method, &Declaration) -> bool,
    /// Whether the site's function is in no class.
    pub has_bare_functions: bool,
}

/// Our own explanation of a solution that does not fit its problem.
pub fn mismatch(path: &str, signature: &Signature, reason: &str) -> String {
    let guessed = if signature.is_guess() { "guessed " } else { "" };
    format!("{path} does not match the {guessed}signature `{}`: {reason}", signature.one_line())
}

/// The error is the reason why there is nothing to call.
pub fn find(
    outline: &Outline,
    signature: &Signature,
    conventions: Conventions,
) -> Result<EntryPoint, String> {
    match signature.called() {
        Signature::Function(function) => {
            let found = find_function(outline, &function.method, conventions)?.clone();
            Ok(EntryPoint { owner: found.owner.clone(), functions: vec![found] })
        }
        Signature::Class(class) => find_class(outline, class, conventions),
    }
}

/// What a solution declares for the entry point, for when that does not fit. `describe` writes one function.
pub fn declares(entry: &EntryPoint, describe: fn(&Declaration) -> String) -> String {
    let named = entry.functions.iter().filter(|function| !function.name.is_empty());
    format!("it has {}", text::and_list(&Vec::from_iter(named.map(describe))))
}

/// Says so, if gavel finds an entry point where the site would not look for it.
pub fn site_warning(
    outline: &Outline,
    signature: &Signature,
    conventions: Conventions,
) -> Option<String> {
    let signature = signature.called();
    let entry = find(outline, signature, conventions).ok()?;
    let class = class_name(signature);
    let is_bare = entry.owner.is_none() && conventions.has_bare_functions;
    if entry.owner.as_deref() != Some(class) && !is_bare {
        return Some(format!(
            "the site calls into `{class}`, and the bundle's entry is not in that"
        ));
    }

    // A class's constructor has the name that its language gives it.
    let pairs = signature.all_methods().zip(&entry.functions);
    let mut pairs = pairs.skip(usize::from(matches!(signature, Signature::Class(_))));
    let (method, own) =
        pairs.find(|(method, own)| !method.is_guess && !same_name(&method.name, &own.name))?;
    Some(format!(
        "the site calls `{}`, and the bundle has `{}`",
        (conventions.site_name)(&method.name),
        own.name
    ))
}

/// The entry point's types, with each read by `parse_type`. `None` if there is no entry point.
pub fn declared_methods(
    outline: &Outline,
    signature: &Signature,
    conventions: Conventions,
    parse_type: fn(&str) -> Option<Type>,
) -> Option<Vec<DeclaredMethod>> {
    let read = |function: &Declaration| {
        let result = parse_type(&function.result);
        DeclaredMethod {
            params: function.params.iter().map(|param| parse_type(&param.ty)).collect(),
            changed: function.params.iter().position(|param| param.ty.starts_with("&mut ")),
            returns_value: Some(result != Some(Type::Unit)),
            result: result.filter(|result| *result != Type::Unit),
        }
    };
    Some(find(outline, signature, conventions).ok()?.functions.iter().map(read).collect())
}

/// The class with the right name, or else the last one that has all of the methods.
fn find_class(
    outline: &Outline,
    class: &Class,
    conventions: Conventions,
) -> Result<EntryPoint, String> {
    let has_all_methods = |owner: &&String| {
        let members = outline.members(owner);
        let has = |method: &Method| members.iter().any(|own| same_name(&own.name, &method.name));
        class.methods.iter().all(has)
    };
    let by_name = outline.types.iter().find(|name| same_name(name, class.name()));
    let owner = by_name.or_else(|| outline.types.iter().rfind(has_all_methods));
    let owner = owner.ok_or_else(|| format!("it has no class `{}`", class.name()))?;
    let members = outline.members(owner);

    let name = (conventions.constructor)(owner).to_owned();
    let constructor =
        find_by_name(&members, &Method { name, ..class.constructor.clone() }, conventions)?;
    if constructor.is_none() && !class.constructor.params.is_empty() {
        return Err(format!("`{owner}` has no constructor"));
    }

    let mut functions = vec![constructor.cloned().unwrap_or_default()];
    for method in &class.methods {
        let found = find_by_name(&members, method, conventions)?
            .ok_or_else(|| format!("`{owner}` has no method `{}`", method.name))?;
        functions.push(found.clone());
    }
    Ok(EntryPoint { owner: Some(owner.clone()), functions })
}

/// The function with the right name. Or else, of those that take the right number of arguments, the
/// one that no other calls.
fn find_function<'a>(
    outline: &'a Outline,
    method: &Method,
    conventions: Conventions,
) -> Result<&'a Declaration, String> {
    let is_candidate = |function: &&Declaration| {
        function.owner.as_deref().is_none_or(|owner| owner == "Solution")
            && !matches!(&*function.name, "main" | "Solution")
    };
    let mut candidates: Vec<&Declaration> = outline.functions.iter().filter(is_candidate).collect();
    // A name that is only a guess may well be a helper's.
    let namesake = match find_by_name(&candidates, method, conventions) {
        Ok(Some(function)) if !method.is_guess => return Ok(function),
        Err(reason) if !method.is_guess => return Err(reason),
        found => found.ok().flatten(),
    };

    // The public members of `Solution` if there are any, or else the bare functions.
    let prominence = |function: &&Declaration| (function.public, function.owner.is_some());
    let highest = candidates.iter().map(prominence).max();
    candidates.retain(|function| {
        Some(prominence(function)) == highest && function.takes(method.params.len())
    });
    call_graph::remove_helpers(&mut candidates, outline);

    // What is left may be overloads of one name, which are told apart as a namesake's are.
    if let Some(first) = candidates.first()
        && candidates.iter().all(|other| other.name == first.name)
    {
        let named = Method { name: first.name.clone(), ..method.clone() };
        let found = find_by_name(&candidates, &named, conventions)?.unwrap_or(first);
        if namesake.is_none_or(|namesake| call_graph::is_helper_of(namesake, found, outline)) {
            return Ok(found);
        }
    }
    namesake.ok_or_else(|| no_entry(&candidates, method))
}

fn no_entry(candidates: &[&Declaration], method: &Method) -> String {
    let parameters = text::count(method.params.len(), "parameter");
    if candidates.is_empty() {
        return format!("no function has that name, and no public one takes {parameters}");
    }

    let names: Vec<_> = candidates.iter().map(|one| format!("`{}`", one.name)).collect();
    format!(
        "no function has that name, and {} each take {parameters}; name the entry `{}`",
        text::and_list(&names),
        method.name
    )
}

/// The candidate with the method's name, if there is one. It must take the method's arguments.
fn find_by_name<'a>(
    candidates: &[&'a Declaration],
    method: &Method,
    conventions: Conventions,
) -> Result<Option<&'a Declaration>, String> {
    let mut namesakes = candidates.to_vec();
    namesakes.retain(|function| same_name(&function.name, &method.name));
    let Some(first) = namesakes.first() else { return Ok(None) };

    // A helper is often the entry's namesake, like `_max_depth` beside `maxDepth`.
    let likeness = |function: &&Declaration| {
        let is_method = function.owner.is_some();
        let is_exact = function.name == (conventions.site_name)(&method.name);
        let is_hidden = function.name.starts_with('_');
        let types_fit = (conventions.types_fit)(method, function);
        (is_method && function.public, is_exact, !is_hidden, is_method, types_fit)
    };
    let callable = namesakes.iter().copied().filter(|function| function.takes(method.params.len()));
    if let Some(best) = callable.max_by_key(likeness) {
        return Ok(Some(best));
    }

    let has = text::count(first.params.len(), "parameter");
    Err(format!("its `{}` takes {has}, not {}", first.name, method.params.len()))
}

/// Adds a class to an outline, with the methods of the bases that its `heading` names.
pub fn add_class(outline: &mut Outline, class: &str, heading: &str) {
    /// Beyond this many, looking through them for each class would take too long.
    const MOST_FUNCTIONS: usize = 10_000;

    outline.types.push(class.to_owned());
    if outline.functions.len() >= MOST_FUNCTIONS {
        return;
    }

    // The first two words are the keyword and the class's own name.
    let bases: Vec<&str> = words(heading).skip(2).take(20).collect();
    let is_inherited = |function: &&Declaration| {
        function.owner.as_deref().is_some_and(|owner| bases.contains(&owner))
    };
    let adopt =
        |function: &Declaration| Declaration { owner: Some(class.to_owned()), ..function.clone() };
    let inherited: Vec<_> = outline.functions.iter().filter(is_inherited).map(adopt).collect();
    outline.functions.extend(inherited);
}

/// The class that a stub in the site's form defines.
pub fn class_name(signature: &Signature) -> &str {
    match signature.called() {
        Signature::Function(_) => "Solution",
        Signature::Class(class) => class.name(),
    }
}

/// What the class of a stub has in it: the one function, or a constructor and the methods.
pub fn stub_members(
    signature: &Signature,
    constructor: impl Fn(&Class) -> String,
    method: impl Fn(&Method) -> String,
) -> String {
    let mut members = Vec::new();
    match signature.called() {
        Signature::Function(function) => members.push(method(&function.method)),
        Signature::Class(class) => {
            members.push(constructor(class));
            members.extend(class.methods.iter().map(method));
        }
    }
    members.join("\n")
}

/// A name in camel case, kept clear of a language's `reserved` words.
pub fn identifier(name: &str, reserved: &str) -> String {
    let name = text::camel_case(name);
    let is_reserved = reserved.split(' ').any(|word| word == name);
    if is_reserved || !name.starts_with(char::is_alphabetic) { format!("_{name}") } else { name }
}
