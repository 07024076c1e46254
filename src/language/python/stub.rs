//! The first text of a new Python variant.

use crate::language::entry::{class_name, identifier, stub_members};
use crate::model::{Class, Kind, Method, Type};

const RESERVED: &str = "and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return self try while \
    with yield";

const PROGRAM: &str = "\
import sys


def main() -> None:
    tokens = sys.stdin.read().split()
    raise NotImplementedError


main()
";

pub fn stub(kind: &Kind) -> String {
    let Kind::Call(signature) = kind else { return PROGRAM.to_owned() };
    let named = |method: &Method| definition(&identifier(&method.name, RESERVED), method);

    let constructor = |class: &Class| definition("__init__", &class.constructor);
    let members = stub_members(signature, constructor, named);
    format!("class {}:\n{}", class_name(signature), members)
}

fn definition(name: &str, method: &Method) -> String {
    let mut params = String::from("self");
    for param in &method.params {
        params += &format!(", {}: {}", identifier(&param.name, RESERVED), annotation(&param.ty));
    }

    let result = annotation(&method.result);
    format!("    def {name}({params}) -> {result}:\n        raise NotImplementedError\n")
}

fn annotation(ty: &Type) -> String {
    let name = match ty {
        Type::Unit | Type::Written(_) => "None",
        Type::Nested => "NestedInteger",
        Type::Node(class) if class.can_be_absent() => return format!("Optional[{}]", class.name),
        Type::Node(class) => &class.name,
        Type::Bool => "bool",
        Type::Int(_) => "int",
        Type::Float => "float",
        Type::Char | Type::String => "str",
        Type::Vec(item) => return format!("List[{}]", annotation(item)),
        Type::List => "Optional[ListNode]",
        Type::Tree => "Optional[TreeNode]",
    };
    name.to_owned()
}
