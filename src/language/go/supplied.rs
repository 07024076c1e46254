//! The types and functions that the site would define ahead of a solution of one problem.

use super::outline::SourceFile;
use super::types::spell;
use crate::base::text::capitalised;
use crate::model::harness::hidden::{Dialect, HiddenFunction};
use crate::model::harness::{Links, NodeClass, Plan};

const FOR_ALL: [(&str, &str); 3] = [
    ("ListNode", "type ListNode struct { Val int; Next *ListNode }\n"),
    ("TreeNode", "type TreeNode struct { Val int; Left, Right *TreeNode }\n"),
    ("NestedInteger", "type NestedInteger = gavel.NestedInteger\n"),
];

const DIALECT: Dialect = Dialect {
    widen: "int64($0)",
    narrow: "int($0)",
    secret: "gavelSecret_$0",
    index: "$0[$1]",
    length: "gavel.Length($0)",
    not: "(!$0)",
    and: "($0 && $1)",
    or: "($0 || $1)",
    choice: "func() int64 { if $0 { return $1 }; return $2 }()",
    list: "[]int{$0}",
};

/// Less whatever the variant has a name of its own for.
pub fn code(plan: &Plan, file: &SourceFile) -> String {
    let is_lacking = |name: &str| file.names.iter().all(|own| own != name);
    let classes = plan.classes();
    let is_usual = |name: &str| classes.iter().all(|class| class.name != name);

    let usual = FOR_ALL.into_iter().filter(|(name, _)| is_lacking(name) && is_usual(name));
    let mut code: String = usual.map(|(_, definition)| definition).collect();
    for class in classes.iter().filter(|class| is_lacking(&class.name)) {
        code += &definition(class);
        for function in plan.hidden_in(Some(&class.name)) {
            // The site exports some of these, and not others.
            let mut names = vec![function.method.name.clone(), capitalised(&function.method.name)];
            names.dedup();
            code.extend(
                names
                    .iter()
                    .map(|name| hidden_function(&format!("({}) {name}", class.name), function)),
            );
        }
    }

    for (_, input) in plan.secrets() {
        code += &format!("var gavelSecret_{} {}\n", input.name, spell(&input.ty));
    }
    let functions = plan.hidden_in(None).into_iter().filter(|it| is_lacking(&it.method.name));
    code + &String::from_iter(
        functions.map(|function| hidden_function(&function.method.name, function)),
    )
}

fn definition(class: &NodeClass) -> String {
    let name = &class.name;
    let field = |field: &str, ty: String| format!("{} {ty}; ", capitalised(field));
    let mut fields: String = class.values.iter().map(|(name, ty)| field(name, spell(ty))).collect();
    match class.links {
        Links::Named(links) => {
            fields.extend(links.iter().map(|link| field(link, format!("*{name}"))))
        }
        Links::Listed(links) => fields += &field(links, format!("[]*{name}")),
    }
    format!("type {name} struct {{ {fields} }}\n")
}

fn hidden_function(head: &str, function: &HiddenFunction) -> String {
    let method = &function.method;
    let params =
        method.params.iter().enumerate().map(|(at, param)| format!("p{at} {}", spell(&param.ty)));
    format!(
        "func {head}({}) {} {{ defer gavel.NoteFailure(); gavel.HiddenCalls += {}; return {} }}\n",
        Vec::from_iter(params).join(", "),
        spell(&method.result),
        u8::from(function.is_counted()),
        function.body_in(&DIALECT)
    )
}
