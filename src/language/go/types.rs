//! gavel's types as Go spells them, and back.

use crate::model::types::MOST_DEPTH;
use crate::model::{Int, Type};

/// A type as the site spells it.
pub fn spell(ty: &Type) -> String {
    let name = match ty {
        Type::Unit | Type::Written(_) => "",
        Type::Bool => "bool",
        Type::Int(Int::I32) => "int",
        Type::Int(int) if int.bytes > 8 => "*big.Int",
        Type::Int(int) => {
            return format!("{}int{}", if int.is_signed() { "" } else { "u" }, 8 * int.bytes);
        }
        Type::Float => "float64",
        Type::Char => "byte",
        Type::String => "string",
        Type::Vec(item) => return format!("[]{}", spell(item)),
        Type::List => "*ListNode",
        Type::Tree => "*TreeNode",
        Type::Nested => "*NestedInteger",
        Type::Node(class) => return format!("*{}", class.name),
    };
    name.to_owned()
}

/// The type that a Go declaration stands for on the site, if it is one of ours.
pub fn parse(text: &str) -> Option<Type> {
    let text: String = text.split_whitespace().collect();
    let name = text.trim_start_matches("[]");
    let depth = (text.len() - name.len()) / 2;

    let innermost = match name {
        _ if depth > MOST_DEPTH => return None,
        "" if depth == 0 => Type::Unit,
        "bool" => Type::Bool,
        "int" => Type::I32,
        "float64" | "float32" => Type::Float,
        "byte" | "rune" => Type::Char,
        "string" => Type::String,
        "*ListNode" => Type::List,
        "*TreeNode" => Type::Tree,
        _ => Type::Int(integer(name)?),
    };
    Some((0..depth).fold(innermost, |item, _| Type::vec(item)))
}

/// What an integer type can really hold, which for `int` is more than it stands for.
fn integer(name: &str) -> Option<Int> {
    match name {
        "int" => Some(Int::I64),
        "uint" => Int::named("u64"),
        "byte" => Int::named("u8"),
        "rune" => Some(Int::I32),
        "*big.Int" => Int::named("i128"),
        _ => Int::named(&name.replace("uint", "u").replace("int", "i"))
            .filter(|_| name.contains("int")),
    }
}

/// Whether a type is of the right sort for `ty`. As a parameter's, it must also be wide enough. One
/// that we cannot read may be an alias, and is left to the driver.
pub fn suits(text: &str, ty: &Type, is_parameter: bool) -> bool {
    let text = text.trim();
    match (ty, text.strip_prefix("[]")) {
        (Type::Vec(item), Some(own)) => suits(own, item, is_parameter),
        (Type::Int(int), None) if integer(text).is_some() => {
            !is_parameter || integer(text).is_some_and(|own| own.bytes >= int.bytes)
        }
        (Type::Node(class), None) if text.trim_start_matches('*') == class.name => true,
        (_, Some(_)) => false,
        _ if text.contains(['(', '[', '{']) => false,
        _ => parse(text).is_none_or(|own| own == *ty),
    }
}
