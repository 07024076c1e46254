//! The first text of a new C++ variant.

use super::types::spell;
use crate::language::entry::{class_name, identifier, stub_members};
use crate::model::{Class, Kind, Method, Param, Type};

const RESERVED: &str = "and auto bool break case catch char class const continue default delete do \
    double else enum export extern float for friend goto if inline int long namespace new not \
    operator or private protected public register return short signed sizeof static struct switch \
    template this throw try typedef union unsigned using virtual void volatile while xor";

const BODY: &str = "throw logic_error(\"not written yet\");";

const PROGRAM_START: &str = "\
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);";

pub fn stub(kind: &Kind) -> String {
    let Kind::Call(signature) = kind else { return format!("{PROGRAM_START}\n    {BODY}\n}}\n") };
    let with_result = |method: &Method| {
        let head = format!("{} {}", spell(&method.result), identifier(&method.name, RESERVED));
        definition(&head, method)
    };

    let constructor = |class: &Class| definition(class.name(), &class.constructor);
    let members = stub_members(signature, constructor, with_result);
    format!("class {} {{\npublic:\n{}}};\n", class_name(signature), members)
}

fn definition(head: &str, method: &Method) -> String {
    let params: Vec<String> = method.params.iter().map(parameter).collect();
    format!("    {head}({}) {{\n        {BODY}\n    }}\n", params.join(", "))
}

fn parameter(param: &Param) -> String {
    let is_pointer = matches!(param.ty, Type::List | Type::Tree | Type::Node(_));
    let is_object = matches!(&param.ty, Type::Node(class) if !class.can_be_absent());
    let by_reference =
        matches!(param.ty, Type::Vec(_)) || is_object || param.mutable && !is_pointer;
    let mark = if by_reference { "&" } else { "" };
    format!("{}{mark} {}", spell(&param.ty), identifier(&param.name, RESERVED))
}
