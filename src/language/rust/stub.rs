//! The first text of a new Rust variant.

use super::supplied;
use crate::base::text::capitalised;
use crate::language::StubRequest;
use crate::model::signature::tuple;
use crate::model::stub::identifier;
use crate::model::{Class, Function, Kind, Param, Signature, Type};

const PROGRAM: &str = "\
use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut tokens = input.split_ascii_whitespace();
    todo!()
}
";

/// Class problems take the site's form whether or not it is asked for.
pub fn stub(request: &StubRequest) -> String {
    let Kind::Call(signature) = request.kind else { return PROGRAM.to_owned() };
    let needs_site_form = request.site_form || signature.harness().is_some();
    let mut signature = signature.called().clone();
    for method in signature.all_methods_mut() {
        *method = supplied::as_on_site(method);
    }

    let code = match &signature {
        Signature::Class(class) => site_class(class),
        Signature::Function(_) if needs_site_form => {
            format!("impl Solution {{\n{}}}\n", unwritten(&format!("pub {signature}")))
        }
        Signature::Function(function) => solver(function, &struct_name(request.name)),
    };

    let has_tree = signature.uses(&Type::Tree);
    let imports = if has_tree { "use std::cell::RefCell;\nuse std::rc::Rc;\n\n" } else { "" };
    format!("{imports}{code}")
}

fn unwritten(declaration: &str) -> String {
    format!("    {declaration} {{\n        todo!()\n    }}\n")
}

fn site_class(class: &Class) -> String {
    let mut methods = vec![unwritten(&class.constructor.constructor_declaration())];
    for method in &class.methods {
        methods.push(unwritten(&method.declaration(Some("&mut self"))));
    }

    let name = class.name();
    format!("struct {name} {{}}\n\nimpl {name} {{\n{}}}\n", methods.join("\n"))
}

fn solver(function: &Function, name: &str) -> String {
    let method = &function.method;
    let imports = match (method.uses(&Type::List), method.uses(&Type::Tree)) {
        (false, false) => "Solver",
        (true, false) => "{ListNode, Solver}",
        (false, true) => "{Solver, TreeNode}",
        (true, true) => "{ListNode, Solver, TreeNode}",
    };

    let binding = |param: &Param| {
        format!("{}{}", if param.mutable { "mut " } else { "" }, identifier(&param.name))
    };
    let pattern = tuple(method.params.iter().map(binding).collect());
    let input = function.solver_input();
    let output = function.answer_type();
    let solve = unwritten(&format!("fn solve({pattern}: Self::Input) -> {output}"));

    format!(
        "use gavel::{imports};\n\npub struct {name};\n\nimpl Solver for {name} {{\n    \
         type Input = {input};\n    type Output = {output};\n\n{solve}}}\n"
    )
}

/// `PrefixSum` for `prefix_sum`, kept clear of the names that the stub itself uses.
fn struct_name(variant: &str) -> String {
    const TAKEN: [&str; 10] = [
        "Solver", "Self", "Vec", "String", "Option", "Box", "Rc", "RefCell", "ListNode", "TreeNode",
    ];
    let name: String =
        variant.split(|c: char| !c.is_ascii_alphanumeric()).map(capitalised).collect();
    let is_usable = name.starts_with(char::is_alphabetic) && !TAKEN.contains(&&*name);
    if is_usable { name } else { format!("Variant{name}") }
}
