//! gavel's types as C++ spells them, and back.

use crate::base::scan::words;
use crate::model::types::MOST_DEPTH;
use crate::model::{Int, Type};

/// A type as the site spells it.
pub fn spell(ty: &Type) -> String {
    let name = match ty {
        Type::Unit | Type::Written(_) => "void",
        Type::Nested => "NestedInteger",
        Type::Node(class) if class.can_be_absent() => return format!("{}*", class.name),
        Type::Node(class) => &class.name,
        Type::Bool => "bool",
        Type::Int(int) => return spell_int(*int),
        Type::Float => "double",
        Type::Char => "char",
        Type::String => "string",
        Type::Vec(item) => return format!("vector<{}>", spell(item)),
        Type::List => "ListNode*",
        Type::Tree => "TreeNode*",
    };
    name.to_owned()
}

fn spell_int(int: Int) -> String {
    let name = ["char", "short", "int", "long long", "__int128"][int.bytes.ilog2() as usize];
    let sign = match (int.is_signed(), int.bytes) {
        (false, _) => "unsigned ",
        (true, 1) => "signed ",
        (true, _) => "",
    };
    format!("{sign}{name}")
}

/// Whether every value of `given` can be passed as `taken` without loss.
pub fn can_pass(given: &Type, taken: &Type) -> bool {
    match (given, taken) {
        (Type::Int(given), Type::Int(taken)) => taken.bytes >= given.bytes,
        (Type::Vec(given), Type::Vec(taken)) => can_pass(given, taken),
        (Type::Node(class), _) => spell(taken) == format!("{}*", class.name),
        _ => given == taken,
    }
}

/// The type that a C++ declaration stands for, if it is one of ours.
pub fn parse(text: &str) -> Option<Type> {
    let noise = ["const", "std", "static", "inline", "constexpr", "virtual", "explicit", "struct"];
    let words: Vec<&str> = words(text).filter(|word| !noise.contains(word)).collect();
    let depth = words.iter().take_while(|&&word| word == "vector").count();

    let int = |name| Int::named(name).map(Type::Int);
    let inner = match (words[depth..].join(" ").as_str(), text.matches('*').count()) {
        _ if depth > MOST_DEPTH => return None,
        ("void" | "", 0) if depth == 0 => Type::Unit,
        ("bool", 0) => Type::Bool,
        ("int" | "int32_t" | "signed" | "signed int", 0) => Type::I32,
        ("long long" | "long" | "long long int" | "int64_t", 0) => int("i64")?,
        ("unsigned" | "unsigned int" | "uint32_t", 0) => int("u32")?,
        ("unsigned long long" | "uint64_t" | "size_t", 0) => int("u64")?,
        ("short" | "int16_t", 0) => int("i16")?,
        ("double" | "float", 0) => Type::Float,
        ("char", 0) => Type::Char,
        ("string", 0) => Type::String,
        ("ListNode", 1) => Type::List,
        ("TreeNode", 1) => Type::Tree,
        _ => return None,
    };
    Some((0..depth).fold(inner, |item, _| Type::vec(item)))
}
