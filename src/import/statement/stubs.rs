//! The signatures that the stubs or solutions in a statement give.

use super::example::{Example, ExampleArgument, call_names};
use super::labels::CodeLanguage;
use super::page::Page;
use super::phrases::bracket_balance;
use crate::base::scan::words;
use crate::base::text::{same_name, snake_case};
use crate::base::{Error, Result};
use crate::language::{Blocks, StubSyntax, TypeDetail, remove_helpers};
use crate::model::outline::{Declaration, Outline};
use crate::model::{Class, Function, Method, Param, Signature, Type, Value};

const MOST_STUBS: usize = 100;
/// In bytes. It stops a brace that is never closed from taking in the whole page.
const LONGEST_STUB: usize = 64 << 10;

/// A function or a class that may be the problem's.
pub struct Candidate {
    pub language: CodeLanguage,
    pub signature: Result<Signature>,
    doubts: Doubts,
    /// A class in its types that is none of ours, like `Node`.
    other_class: Option<String>,
    function: Option<Declaration>,
}

impl Candidate {
    /// Whether another function calls it.
    pub fn is_helper(&self) -> bool {
        self.function.is_none() && matches!(self.signature, Ok(Signature::Function(_)))
    }

    /// The function as it is declared, if it is a public method of `Solution` that no other calls.
    pub fn entry(&self) -> Option<&Declaration> {
        self.function.as_ref().filter(|_| !self.doubts.is_outside_class && !self.doubts.is_private)
    }
}

/// Signs that a function is only a helper, the strongest first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Doubts {
    is_outside_class: bool,
    is_private: bool,
    lacks_example_names: bool,
}

/// Every reading of the code in the statement, best first.
pub fn candidates(page: &Page, examples: &[Example]) -> Vec<Candidate> {
    let mut found = Vec::new();
    let Some(example) = examples.iter().find(|example| example.input.is_ok()) else { return found };
    let constructor_call = example.calls().and_then(|calls| calls.names.first());

    for (language, outline) in outlines(page) {
        if let Some(Value::Str(class_name)) = constructor_call {
            found.extend(class_candidate(&outline, language, class_name, examples));
        } else {
            let functions = outline.functions.iter().filter(|function| may_be_entry(function));
            let mut uncalled: Vec<&Declaration> = functions.clone().collect();
            remove_helpers(&mut uncalled, &outline);

            for function in functions {
                let is_uncalled = uncalled.iter().any(|other| std::ptr::eq(*other, function));
                let is_entry = is_uncalled && !matches!(&*function.name, "Solution" | "__init__");
                let candidate = function_candidate(function, language, example);
                found.push(Candidate { function: is_entry.then(|| function.clone()), ..candidate });
            }
        }
    }

    found.sort_by_key(|candidate| (candidate.doubts, candidate.signature.is_err()));
    found
}

/// The class of the site's that the likeliest function takes or returns, if none can do without.
pub fn site_class(candidates: &[Candidate]) -> Option<&str> {
    let likeliest = candidates.first()?;
    let mut equals = candidates.iter().filter(|other| other.doubts == likeliest.doubts);
    let is_entry = !likeliest.doubts.is_outside_class && !likeliest.doubts.is_private;
    likeliest.other_class.as_deref().filter(|_| is_entry && equals.all(|it| it.signature.is_err()))
}

fn other_class(function: &Declaration) -> Option<String> {
    const KNOWN: &str = "ListNode TreeNode List Optional Option Box Rc RefCell Vec String Self None \
                         Sequence Iterable Tuple Set Dict Any Union";
    let types = function.params.iter().map(|param| &param.ty).chain([&function.result]);
    let is_other = |word: &&str| {
        word.starts_with(char::is_uppercase)
            && word.contains(char::is_lowercase)
            && !KNOWN.split(' ').any(|known| known == *word)
    };
    types.flat_map(|ty| words(ty)).find(is_other).map(str::to_owned)
}

/// Each class or function that the page defines. The languages that say most about types come first.
fn outlines(page: &Page) -> Vec<(CodeLanguage, Outline)> {
    let mut found = Vec::new();
    let mut at = 0;
    while at < page.lines.len() && found.len() < MOST_STUBS {
        let mut length = 1;
        for language in CodeLanguage::starting_at(&page.lines[at]) {
            let lines = definition(&page.lines[at..], language.syntax);
            length = lines.len();
            if let Some(outline) = (language.syntax.outline)(&(lines.join("\n") + "\n")) {
                found.push((language, outline));
                break;
            }
        }
        at += length;
    }

    found.sort_by_key(|(language, _)| (language.syntax.type_detail, language.position));
    found
}

/// The lines of the definition that starts on the first of `lines`, less its indentation.
fn definition(lines: &[String], syntax: StubSyntax) -> Vec<&str> {
    let indent = lines[0].len() - lines[0].trim_start().len();

    let mut taken = Vec::new();
    let mut size = 0;
    let mut depth = 0;
    for line in lines {
        let line = without_indent(line, indent);
        let is_past_end = match syntax.blocks {
            Blocks::Indentation => !line.is_empty() && !line.starts_with([' ', '\t', ')', '#']),
            Blocks::Braces => depth <= 0 && !line.starts_with('{') || size > LONGEST_STUB,
            Blocks::ConsecutiveBraces => {
                let is_remark = line.trim().is_empty() || line.trim().starts_with(['/', '*']);
                depth <= 0 && !is_remark && !(syntax.starts_definition)(line) || size > LONGEST_STUB
            }
        };
        if is_past_end && !taken.is_empty() {
            break;
        }

        taken.push(line);
        size += line.len() + 1;
        depth += bracket_balance(line, &['{', '('], &['}', ')']);
    }
    taken
}

/// A line that is indented less stays as it is.
fn without_indent(line: &str, indent: usize) -> &str {
    match line.split_at_checked(indent) {
        Some((start, rest)) if start.trim().is_empty() => rest,
        _ => line,
    }
}

/// A declaration with our types, and its names in snake case.
fn method(declaration: &Declaration, language: CodeLanguage) -> Result<Method> {
    let mut method = Method::from_declaration(declaration, language.syntax.parse_type)?;
    method.name = snake_case(&method.name);
    for param in &mut method.params {
        param.name = snake_case(&param.name);
    }
    Ok(method)
}

fn may_be_entry(function: &Declaration) -> bool {
    function.owner.as_deref().is_none_or(|owner| owner == "Solution") && function.name != "main"
}

fn function_candidate(
    function: &Declaration,
    language: CodeLanguage,
    example: &Example,
) -> Candidate {
    let is_param = |argument: &ExampleArgument| {
        let Some(name) = &argument.name else { return false };
        function.params.iter().any(|param| same_name(name, &param.name))
    };
    let doubts = Doubts {
        is_outside_class: function.owner.is_none(),
        is_private: !function.public,
        lacks_example_names: !example.arguments().unwrap_or_default().iter().all(is_param),
    };
    let signature = function_signature(function, language, example);
    Candidate { language, signature, doubts, other_class: other_class(function), function: None }
}

fn function_signature(
    function: &Declaration,
    language: CodeLanguage,
    example: &Example,
) -> Result<Signature> {
    let arguments = example.arguments().unwrap_or_default();
    if function.params.len() != arguments.len() {
        let message = format!(
            "`{}` does not take the examples' {} arguments",
            function.name,
            arguments.len()
        );
        return Err(Error::new(message));
    }
    let mut method = method(function, language)?;

    // Where the language does not say which argument is changed, it is taken to be the first sequence.
    let changes_argument = method.result == Type::Unit || example.shows_prefix();
    if changes_argument
        && language.syntax.type_detail != TypeDetail::Complete
        && let Some(first) = method.params.iter_mut().find(|param| param.ty.item().is_some())
    {
        first.mutable = true;
    }

    take_example_names(&mut method.params, arguments);
    Function::new(method).map(Signature::Function)
}

/// The constraints use the statement's names, so the parameters get those, unless their order differs.
fn take_example_names(params: &mut [Param], arguments: &[ExampleArgument]) {
    let names: Vec<String> =
        arguments.iter().filter_map(|argument| argument.name.as_deref()).map(snake_case).collect();
    let is_moved = |(at, param): (usize, &Param)| {
        names.iter().position(|name| same_name(name, &param.name)).is_some_and(|own| own != at)
    };
    if names.len() != params.len() || params.iter().enumerate().any(is_moved) {
        return;
    }

    for (param, name) in params.iter_mut().zip(names) {
        param.name = name;
    }
}

/// `None` if the outline has no method of the class that the examples call.
fn class_candidate(
    outline: &Outline,
    language: CodeLanguage,
    name: &str,
    examples: &[Example],
) -> Option<Candidate> {
    let constructor_name = (language.syntax.constructor)(name);
    let (constructors, mut methods): (Vec<_>, Vec<_>) =
        outline.members(name).into_iter().partition(|member| member.name == constructor_name);

    // A solution's helpers can be public too, so only the methods that are called are kept.
    methods.retain(|method| {
        call_names(examples)
            .any(|call| matches!(call, Value::Str(call) if same_name(call, &method.name)))
    });
    if methods.is_empty() {
        return None;
    }

    let mut constructor = constructors.first().copied().cloned().unwrap_or_default();
    constructor.result = language.syntax.unit_type.to_owned();
    let signature = class_signature(name, &constructor, &methods, language);
    Some(Candidate {
        language,
        signature,
        doubts: Doubts::default(),
        other_class: None,
        function: None,
    })
}

fn class_signature(
    name: &str,
    constructor: &Declaration,
    methods: &[&Declaration],
    language: CodeLanguage,
) -> Result<Signature> {
    let constructor = Method { name: name.to_owned(), ..method(constructor, language)? };
    let methods = methods.iter().map(|one| method(one, language)).collect::<Result<_>>()?;
    Ok(Signature::Class(Class { constructor, methods }))
}
