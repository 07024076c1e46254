//! The signature of a statement that was given none: from a stub in it, or else from its examples.

use super::bounds::study;
use super::examples::Example;
use super::page::{CodeLanguage, Page};
use super::stubs;
use crate::base::text::{same_name, snake_case};
use crate::base::{Error, Result};
use crate::constraints::{Expr, Fact, Op};
use crate::import::Import;
use crate::language::TypeDetail;
use crate::model::{Class, Function, Int, Method, Param, Signature, Type, Value};

pub fn signature(page: &Page, examples: &[Example], import: &mut Import) -> Result<Signature> {
    // Two points for an example that is read whole, and one for its input alone.
    let score = |signature: &Signature| -> usize {
        examples
            .iter()
            .filter_map(|example| example.to_case(signature).ok())
            .map(|(_, remark)| 1 + usize::from(remark.is_none()))
            .sum()
    };
    let candidates = stubs::candidates(page, examples);
    let refined = |(language, signature): &(CodeLanguage, Result<Signature>)| {
        let signature = signature.clone().ok()?;
        Some((
            *language,
            if matches!(language.syntax.type_detail, TypeDetail::Loose(_)) {
                refine(signature, page, examples, &import.draft.constraints)
            } else {
                signature
            },
        ))
    };
    let stub = candidates
        .iter()
        .take(20)
        .filter_map(refined)
        .rev()
        .max_by_key(|(_, signature)| score(signature));
    let plain = from_values(page, examples, &import.label)
        .map(|signature| refine(signature, page, examples, &import.draft.constraints));
    let (signature, source) = match stub
        .filter(|(_, signature)| score(signature) >= plain.as_ref().map_or(1, score))
    {
        Some((language, signature)) => {
            let mut source = format!("the {} code in the text", language.name);
            if let TypeDetail::Loose(types) = language.syntax.type_detail {
                source += &format!(", with {types} refined by the examples and constraints");
            }
            (signature, source)
        }
        None => {
            let reason = candidates.first().map(|(_, signature)| {
                signature
                    .as_ref()
                    .map_or_else(|error| &*error.message, |_| "the examples do not fit it")
            });
            import.gaps.extend(
                reason.map(|reason| format!("the code in the text gives no signature: {reason}")),
            );
            (plain?, "the examples' values; check its name and types".to_owned())
        }
    };
    import.guesses.push(format!("the signature is from {source}"));
    // What is written must read back the same.
    Signature::parse(&signature.to_string())
        .map_err(|error| error.help("give the right --signature"))
}

/// The one type that all the values have. Where there is nothing to go by, numbers are assumed.
fn common_type(values: &[&Value]) -> Option<Type> {
    let all = |is_it: fn(&Value) -> bool| values.iter().all(|value| is_it(value));
    let items: Vec<&Value> = values.iter().flat_map(|value| value.items()).collect();
    Some(match () {
        () if all(|it| matches!(it, Value::Int(number) if Int::I32.holds(*number))) => Type::I32,
        () if all(|it| matches!(it, Value::Int(_))) => Type::Int(Int::I64),
        () if all(|it| matches!(it, Value::Int(_) | Value::Float(_))) => Type::Float,
        () if all(|it| matches!(it, Value::Bool(_))) => Type::Bool,
        () if all(|it| matches!(it, Value::Str(_))) => Type::String,
        () if all(|it| *it == Value::Null) => Type::Unit,
        () if !all(|it| matches!(it, Value::List(_) | Value::Null)) => return None,
        () if items.contains(&&Value::Null) || values.contains(&&Value::Null) => Type::Tree,
        () => Type::vec(common_type(&items)?),
    })
}

fn from_values(page: &Page, examples: &[Example], title: &str) -> Result<Signature> {
    let unreadable = || {
        let reason = examples
            .iter()
            .find_map(|example| example.input.clone().err())
            .unwrap_or_else(|| "their values have no one type".to_owned());
        Error::new(format!("no signature can be made from its examples: {reason}"))
            .help("give a --signature, or mend the example")
    };
    if examples.iter().any(|example| example.calls().is_some()) {
        return class(examples).ok_or_else(unreadable);
    }
    let inputs: Vec<_> =
        examples.iter().filter_map(|example| example.input.as_ref().ok()).collect();
    let says = |phrase: &str| page.prose.contains(phrase);
    let is_flat = |ty: &Type| *ty == Type::vec(Type::I32);
    let param = |(at, (name, _)): (usize, &(Option<String>, Value))| {
        let is_it = |(own, (other, _)): &(usize, &(Option<String>, Value))| {
            name.as_ref().zip(other.as_ref()).map_or(*own == at, |(a, b)| same_name(a, b))
        };
        let values: Vec<&Value> = inputs
            .iter()
            .filter_map(|input| Some(&input.iter().enumerate().find(is_it)?.1.1))
            .collect();
        let name = name.as_deref().map_or_else(|| format!("arg{}", at + 1), snake_case);
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let ty = match common_type(&values)? {
            ty if is_flat(&ty)
                && says("tree")
                && (stem.contains("root") || matches!(stem, "tree" | "p" | "q")) =>
            {
                Type::Tree
            }
            ty if is_flat(&ty)
                && says("linked")
                && (stem.contains("head") || matches!(stem, "l" | "list")) =>
            {
                Type::List
            }
            Type::Vec(item) if is_flat(&item) && says("linked") && stem == "lists" => {
                Type::vec(Type::List)
            }
            ty => ty,
        };
        Some(Param { name, ty, mutable: false })
    };
    let mut params: Vec<Param> = inputs
        .first()
        .and_then(|first| first.iter().enumerate().map(param).collect())
        .ok_or_else(unreadable)?;
    let outputs: Vec<&Value> =
        examples.iter().filter_map(|example| example.output.as_ref()).collect();
    let promises = |nouns: &[&str]| {
        page.prose.split("return").skip(1).take(3).any(|rest| {
            nouns.iter().any(|noun| rest.split(' ').take(6).any(|word| word.starts_with(noun)))
        })
    };
    let mut result = match common_type(&outputs).unwrap_or(Type::I32) {
        ty if is_flat(&ty)
            && params.iter().any(|param| *param.ty.innermost() == Type::List)
            && !promises(&["array"]) =>
        {
            Type::List
        }
        ty if is_flat(&ty)
            && says("tree")
            && promises(&["root", "tree"])
            && !promises(&["values", "traversal", "array", "list"]) =>
        {
            Type::Tree
        }
        ty => ty,
    };
    if let Some(first) = params.iter_mut().find(|param| matches!(param.ty, Type::Vec(_))) {
        let is_in_place = first.ty == result
            && (says("in-place") || says("in place"))
            && !promises(&["the", "an", "a"]);
        first.mutable = is_in_place || examples.iter().any(Example::shows_prefix);
        result = if is_in_place { Type::Unit } else { result };
    }
    let words: Vec<String> = title
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect();
    let name = Some(words.join("_"))
        .filter(|name| name.starts_with(char::is_alphabetic) && name.len() < 50);
    Function::new(Method { name: name.unwrap_or_else(|| "solve".to_owned()), params, result })
        .map(Signature::Function)
}

/// The arguments and the result of each call of one method, in all the examples.
fn uses<'a>(examples: &'a [Example], name: &str) -> Vec<(&'a [Value], Option<&'a Value>)> {
    let of = |example: &'a Example| {
        let (calls, lists) = example.calls().unwrap_or_default();
        let is_it = |&at: &usize| matches!(&calls[at], Value::Str(call) if same_name(call, name));
        let arguments = |at: usize| {
            Some(lists[at].items()).filter(|list| **list != [Value::Null]).unwrap_or_default()
        };
        (0..calls.len().min(lists.len()))
            .filter(is_it)
            .map(|at| (arguments(at), example.output.as_ref().and_then(|it| it.items().get(at))))
            .collect::<Vec<_>>()
    };
    examples.iter().flat_map(of).collect()
}

fn class(examples: &[Example]) -> Option<Signature> {
    let mut methods: Vec<Method> = Vec::new();
    for call in examples.iter().filter_map(Example::calls).flat_map(|(calls, _)| calls) {
        let Value::Str(name) = call else { return None };
        if methods.iter().any(|method| same_name(&method.name, name)) || methods.len() > 50 {
            continue;
        }
        let uses = uses(examples, name);
        let param = |at: usize| {
            let ty = common_type(
                &uses.iter().filter_map(|(arguments, _)| arguments.get(at)).collect::<Vec<_>>(),
            )?;
            Some(Param { name: format!("arg{}", at + 1), ty, mutable: false })
        };
        let params = (0..uses.first()?.0.len()).map(param).collect::<Option<_>>()?;
        let results: Vec<&Value> = uses.iter().filter_map(|&(_, result)| result).collect();
        let result = if results.is_empty() { Type::Unit } else { common_type(&results)? };
        methods.push(Method {
            name: if methods.is_empty() { name.clone() } else { snake_case(name) },
            params,
            result,
        });
    }
    (methods.len() > 1).then(|| Signature::Class(Class { constructor: methods.remove(0), methods }))
}

fn with_innermost(ty: &Type, innermost: Type) -> Type {
    if let Type::Vec(item) = ty { Type::vec(with_innermost(item, innermost)) } else { innermost }
}

fn any_leaf(value: &Value, is_it: &dyn Fn(&Value) -> bool) -> bool {
    if let Value::List(items) = value {
        items.iter().any(|item| any_leaf(item, is_it))
    } else {
        is_it(value)
    }
}

fn is_word(value: &Value) -> bool {
    matches!(value, Value::Str(text) if text.chars().count() != 1)
}

fn is_wide(value: &Value) -> bool {
    matches!(value, Value::Int(number) if !Int::I32.holds(*number))
}

/// Tells `char` from `String` and `i64` from `i32`, which some languages and bare values leave open.
fn refine(signature: Signature, page: &Page, examples: &[Example], lines: &[String]) -> Signature {
    match signature {
        Signature::Function(function) => {
            Signature::Function(refine_function(function, page, examples, lines))
        }
        Signature::Class(class) => Signature::Class(refine_class(class, examples)),
    }
}

fn wide(ty: &Type) -> Type {
    with_innermost(ty, Type::Int(Int::I64))
}

fn refine_class(mut class: Class, examples: &[Example]) -> Class {
    for method in &mut class.methods {
        let mut results = uses(examples, &method.name).into_iter().filter_map(|(_, result)| result);
        if results.any(|result| any_leaf(result, &is_wide)) {
            method.result = wide(&method.result);
        }
    }
    class
}

fn refine_function(
    mut function: Function,
    page: &Page,
    examples: &[Example],
    lines: &[String],
) -> Function {
    let mut product = 1_i128;
    for at in 0..function.method.params.len() {
        let ty = function.method.params[at].ty.clone();
        let shown = |is_it: fn(&Value) -> bool| {
            examples
                .iter()
                .filter_map(|it| it.input.as_ref().ok()?.get(at))
                .any(|(_, value)| any_leaf(value, &is_it))
        };
        let (largest, longest) =
            (bound(&function, lines, at, false), bound(&function, lines, at, true));
        product = product.max(largest.saturating_mul(longest));
        if *ty.innermost() == Type::I32 && (shown(is_wide) || largest > i32::MAX.into()) {
            function.method.params[at].ty = wide(&ty);
        } else if *ty.innermost() == Type::String && !shown(is_word) {
            let unread = study(&function, lines, |constraints| constraints.unread.len());
            function.method.params[at].ty = with_innermost(&ty, Type::Char);
            let is_listed = study(&function, lines, |constraints| {
                let lists = |(fact, line): &(Fact, &crate::base::Located)| {
                    matches!(fact, Fact::Among(id, _) if constraints.shape[*id].param == Some(at))
                        && (ty != Type::String || !line.text.contains("consist"))
                };
                constraints.unread.len() <= unread && constraints.facts.iter().any(lists)
            });
            function.method.params[at].ty =
                if is_listed { with_innermost(&ty, Type::Char) } else { ty };
        }
    }
    let shown = |is_it: fn(&Value) -> bool| {
        examples
            .iter()
            .filter_map(|example| example.output.as_ref())
            .any(|value| any_leaf(value, &is_it))
    };
    let (result, takes) = (function.method.result.clone(), |ty: Type| {
        function.method.params.iter().any(|param| *param.ty.innermost() == ty)
    });
    let promise = page
        .prose
        .split("return")
        .nth(1)
        .and_then(|rest| rest.split('.').next())
        .unwrap_or_default();
    let has = |text: &str, words: &[&str]| words.iter().any(|word| text.contains(word));
    let is_total = has(promise, &["sum", "total", "product", "cost"])
        && !has(promise, &["length", "number of", "indices", "index"]);
    let may_be_wide = (is_total && product > i32::MAX.into() || takes(Type::Int(Int::I64)))
        && !has(&page.prose, &["modulo", "32-bit", "32 bit"]);
    function.method.result = match result.innermost() {
        Type::String if takes(Type::Char) && !takes(Type::String) && !shown(is_word) => {
            with_innermost(&result, Type::Char)
        }
        Type::Int(Int::I32) if shown(is_wide) || may_be_wide || page.prose.contains("64-bit") => {
            wide(&result)
        }
        _ => result,
    };
    function
}

/// The largest magnitude that a parameter's numbers, or its length, is compared with.
fn bound(function: &Function, lines: &[String], param: usize, of_length: bool) -> i128 {
    study(function, lines, |constraints| {
        let limit = |(fact, _): &(Fact, _)| {
            let Fact::Relation(relation) = fact else { return None };
            let ((Expr::Node(id), Expr::Number(number)) | (Expr::Number(number), Expr::Node(id))) =
                (&relation.left, &relation.right)
            else {
                return None;
            };
            let node = &constraints.shape[*id];
            let is_it = if of_length {
                node.is_name() || node.item.is_some()
            } else {
                node.param == Some(param) && matches!(node.ty, Type::Int(_))
            };
            is_it.then(|| {
                number.abs()
                    - i128::from(*number < 0 || matches!(relation.op, Op::Less | Op::Greater))
            })
        };
        constraints.facts.iter().filter_map(limit).max().unwrap_or(1)
    })
}
