//! Tells `char` from `String` and `i64` from `i32`, which some languages and bare values leave open.

use super::example::{Example, calls_of};
use super::facts;
use super::page::Page;
use super::phrases::contains_any;
use crate::constraints::{Constraints, Expr, Fact, Id, Op};
use crate::model::{Class, Function, Int, Signature, Type, Value};

/// `lines` are the statement's constraints.
pub fn refine(
    mut signature: Signature,
    page: &Page,
    examples: &[Example],
    lines: &[String],
) -> Signature {
    match &mut signature {
        Signature::Function(function) => refine_function(function, &page.prose, examples, lines),
        Signature::Class(class) => refine_class(class, examples),
    }
    signature
}

fn refine_class(class: &mut Class, examples: &[Example]) {
    for method in &mut class.methods {
        let calls = calls_of(examples, &method.name);
        if calls.iter().filter_map(|call| call.result).any(exceeds_i32) {
            method.result = method.result.with_innermost(Type::I64);
        }
    }
}

fn refine_function(function: &mut Function, prose: &str, examples: &[Example], lines: &[String]) {
    let mut largest_sum = 1_i128;
    for at in 0..function.method.params.len() {
        let largest = facts::ask(function, lines, |constraints| largest_number(constraints, at));
        let longest = facts::ask(function, lines, largest_length);
        largest_sum = largest_sum.max(largest.saturating_mul(longest));

        let mut shown = examples.iter().filter_map(|it| Some(&it.arguments()?.get(at)?.value));
        let ty = &function.method.params[at].ty;
        let innermost = match ty.innermost() {
            Type::Int(Int::I32) if largest > i32::MAX.into() || shown.any(exceeds_i32) => Type::I64,
            Type::String if !shown.any(exceeds_char) && lists_characters(function, at, lines) => {
                Type::Char
            }
            _ => continue,
        };
        function.method.params[at].ty = ty.with_innermost(innermost);
    }

    refine_result(function, prose, examples, largest_sum);
}

/// `largest_sum` is the most that the numbers of one argument can add up to.
fn refine_result(function: &mut Function, prose: &str, examples: &[Example], largest_sum: i128) {
    let method = &mut function.method;
    let takes = |ty: Type| method.params.iter().any(|param| *param.ty.innermost() == ty);
    let mut shown = examples.iter().filter_map(|example| example.output.as_ref());

    let may_overflow = takes(Type::I64) || returns_total(prose) && largest_sum > i32::MAX.into();
    let is_said_to_fit = contains_any(prose, &["modulo", "32-bit", "32 bit"]);
    let needs_i64 = may_overflow && !is_said_to_fit || prose.contains("64-bit");

    let innermost = match method.result.innermost() {
        Type::Int(Int::I32) if needs_i64 || shown.any(exceeds_i32) => Type::I64,
        Type::String if takes(Type::Char) && !takes(Type::String) && !shown.any(exceeds_char) => {
            Type::Char
        }
        _ => return,
    };
    method.result = method.result.with_innermost(innermost);
}

/// Whether the first sentence with "return" asks for a sum or a product of the input's numbers.
fn returns_total(prose: &str) -> bool {
    let after_return = prose.split("return").nth(1).unwrap_or_default();
    let wanted = after_return.split('.').next().unwrap_or_default();
    contains_any(wanted, &["sum", "total", "product", "cost"])
        && !contains_any(wanted, &["length", "number of", "indices", "index"])
}

/// Whether, with characters for the strings of parameter `at`, the constraints list their values
/// and are understood no worse.
fn lists_characters(function: &Function, at: usize, lines: &[String]) -> bool {
    let ty = &function.method.params[at].ty;
    let mut with_characters = function.clone();
    with_characters.method.params[at].ty = ty.with_innermost(Type::Char);

    facts::ask(&with_characters, lines, |constraints| {
        let is_listed = constraints.facts.iter().any(|(fact, line)| {
            let Fact::Among(id, _) = fact else { return false };
            // "s consists of letters" lists the characters of a string.
            let is_about_string = *ty == Type::String && line.text.contains("consist");
            constraints.shape[*id].param == Some(at) && !is_about_string
        });
        is_listed && constraints.unread.len() <= facts::count_unread(function, lines)
    })
}

/// The largest bound on the numbers of one parameter.
fn largest_number(constraints: &Constraints, param: usize) -> i128 {
    largest_bound(constraints, |id| {
        let node = &constraints.shape[id];
        node.param == Some(param) && matches!(node.ty, Type::Int(_))
    })
}

/// The largest bound on any length, or on a name like `n`, which is likely to be one.
fn largest_length(constraints: &Constraints) -> i128 {
    largest_bound(constraints, |id| {
        let node = &constraints.shape[id];
        node.is_name() || node.item.is_some()
    })
}

/// The largest magnitude that any of some parts of the input is compared with, or 1.
fn largest_bound(constraints: &Constraints, is_wanted: impl Fn(Id) -> bool) -> i128 {
    let bounds = constraints.facts.iter().filter_map(|(fact, _)| bound(fact));
    bounds.filter(|&(id, _)| is_wanted(id)).map(|(_, magnitude)| magnitude).max().unwrap_or(1)
}

/// The part that a fact compares with a number, and the positive value that its type must hold.
fn bound(fact: &Fact) -> Option<(Id, i128)> {
    let Fact::Relation(relation) = fact else { return None };
    let ((Expr::Node(id), Expr::Number(number)) | (Expr::Number(number), Expr::Node(id))) =
        (&relation.left, &relation.right)
    else {
        return None;
    };

    // Both `-2^31 <= x` and `x < 2^31` fit a type that holds 2^31 - 1.
    let needs_one_less = *number < 0 || matches!(relation.op, Op::Less | Op::Greater);
    Some((*id, number.abs() - i128::from(needs_one_less)))
}

/// Whether the value has a string that is not one character.
fn exceeds_char(value: &Value) -> bool {
    match value {
        Value::Str(text) => text.chars().count() != 1,
        _ => value.items().iter().any(exceeds_char),
    }
}

/// Whether the value has an integer that is no `i32`.
fn exceeds_i32(value: &Value) -> bool {
    match value {
        Value::Int(number) => !Int::I32.holds(*number),
        _ => value.items().iter().any(exceeds_i32),
    }
}
