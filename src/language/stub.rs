//! The first text of a new variant. Each one builds as it is, and fails when it is run.

use super::cpp::spell;
use crate::base::text::{camel_case, capitalised};
use crate::model::outline::rust_identifier;
use crate::model::signature::tuple;
use crate::model::{Method, Signature, Type};

/// `name` is the variant's. Class problems take the site's form whether or not it is asked for.
pub fn rust(signature: Option<&Signature>, name: &str, site: bool) -> String {
    let Some(signature) = signature else {
        return "use std::io;\n\nfn main() {\n    let input = io::read_to_string(io::stdin()).unwrap();\n    \
                let mut tokens = input.split_ascii_whitespace();\n    todo!()\n}\n".to_owned();
    };
    let cells = if signature.uses(&Type::Tree) {
        "use std::cell::RefCell;\nuse std::rc::Rc;\n\n"
    } else {
        ""
    };
    let method = |declaration: String| format!("    {declaration} {{\n        todo!()\n    }}\n");
    let function = match signature {
        Signature::Function(function) => function,
        Signature::Class(class) => {
            let methods = class.methods.iter().map(|one| one.declaration(Some("&mut self")));
            let methods: Vec<_> = [class.constructor.constructor_declaration()]
                .into_iter()
                .chain(methods)
                .map(method)
                .collect();
            return format!(
                "{cells}struct {0} {{}}\n\nimpl {0} {{\n{1}}}\n",
                class.name(),
                methods.join("\n")
            );
        }
    };
    if site {
        return format!("{cells}impl Solution {{\n{}}}\n", method(format!("pub {signature}")));
    }
    let imports = match (signature.uses(&Type::List), signature.uses(&Type::Tree)) {
        (false, false) => "Solver",
        (true, false) => "{ListNode, Solver}",
        (false, true) => "{Solver, TreeNode}",
        (true, true) => "{ListNode, Solver, TreeNode}",
    };
    let name: String = name.split(|c: char| !c.is_ascii_alphanumeric()).map(capitalised).collect();
    let taken = [
        "Solver", "Self", "Vec", "String", "Option", "Box", "Rc", "RefCell", "ListNode", "TreeNode",
    ];
    let usable = name.starts_with(char::is_alphabetic) && !taken.contains(&&*name);
    let name = if usable { name } else { format!("Variant{name}") };
    let binding = |param: &crate::model::Param| {
        format!("{}{}", if param.mutable { "mut " } else { "" }, rust_identifier(&param.name))
    };
    let pattern = tuple(function.method.params.iter().map(binding).collect());
    let (input, output) = (function.solver_input(), function.answer_type());
    let solve = method(format!("fn solve({pattern}: Self::Input) -> {output}"));
    format!(
        "{cells}use gavel::{imports};\n\npub struct {name};\n\nimpl Solver for {name} {{\n    \
         type Input = {input};\n    type Output = {output};\n\n{solve}}}\n"
    )
}

/// A name in the site's style, kept clear of a language's reserved words.
fn identifier(name: &str, reserved: &str) -> String {
    let name = camel_case(name);
    let is_reserved =
        reserved.split(' ').any(|word| word == name) || !name.starts_with(char::is_alphabetic);
    if is_reserved { format!("_{name}") } else { name }
}

pub fn python(signature: Option<&Signature>) -> String {
    const RESERVED: &str = "and as assert async await break class continue def del elif else except finally for from \
        global if import in is lambda nonlocal not or pass raise return self try while with yield";
    fn annotation(ty: &Type) -> String {
        match ty {
            Type::Unit => "None",
            Type::Bool => "bool",
            Type::Int(_) => "int",
            Type::Float => "float",
            Type::Char | Type::String => "str",
            Type::Vec(item) => return format!("List[{}]", annotation(item)),
            Type::List => "Optional[ListNode]",
            Type::Tree => "Optional[TreeNode]",
        }
        .to_owned()
    }
    let Some(signature) = signature else {
        return "import sys\n\n\ndef main() -> None:\n    tokens = sys.stdin.read().split()\n    \
                raise NotImplementedError\n\n\nmain()\n"
            .to_owned();
    };
    let method = |(number, method): (usize, &Method)| {
        let name = if number == 0 && matches!(signature, Signature::Class(_)) {
            "__init__".to_owned()
        } else {
            identifier(&method.name, RESERVED)
        };
        let params = method.params.iter().map(|param| {
            format!(", {}: {}", identifier(&param.name, RESERVED), annotation(&param.ty))
        });
        let (params, result) = (params.collect::<String>(), annotation(&method.result));
        format!("    def {name}(self{params}) -> {result}:\n        raise NotImplementedError\n")
    };
    let methods: Vec<String> = signature.all_methods().enumerate().map(method).collect();
    format!("class {}:\n{}", class_name(signature), methods.join("\n"))
}

pub fn cpp(signature: Option<&Signature>) -> String {
    const RESERVED: &str = "and auto bool break case catch char class const continue default delete do double else enum \
        export extern float for friend goto if inline int long namespace new not operator or private protected public \
        register return short signed sizeof static struct switch template this throw try typedef union unsigned using \
        virtual void volatile while xor";
    const BODY: &str = "throw logic_error(\"not written yet\");";
    let Some(signature) = signature else {
        return format!(
            "#include <bits/stdc++.h>\nusing namespace std;\n\nint main() {{\n    ios::sync_with_stdio(false);\n    \
             cin.tie(nullptr);\n    {BODY}\n}}\n"
        );
    };
    let method = |(number, method): (usize, &Method)| {
        let head = match number == 0 && matches!(signature, Signature::Class(_)) {
            true => method.name.clone(),
            false => format!("{} {}", spell(&method.result), identifier(&method.name, RESERVED)),
        };
        let param = |param: &crate::model::Param| {
            let is_lent = matches!(param.ty, Type::Vec(_))
                || param.mutable && !matches!(param.ty, Type::List | Type::Tree);
            format!(
                "{}{} {}",
                spell(&param.ty),
                if is_lent { "&" } else { "" },
                identifier(&param.name, RESERVED)
            )
        };
        format!(
            "    {head}({}) {{\n        {BODY}\n    }}\n",
            method.params.iter().map(param).collect::<Vec<_>>().join(", ")
        )
    };
    let methods: Vec<String> = signature.all_methods().enumerate().map(method).collect();
    format!("class {} {{\npublic:\n{}}};\n", class_name(signature), methods.join("\n"))
}

fn class_name(signature: &Signature) -> &str {
    match signature {
        Signature::Class(class) => class.name(),
        Signature::Function(_) => "Solution",
    }
}
