//! The classes and functions that the site would define ahead of a solution of one problem.

use crate::model::Type;
use crate::model::harness::hidden::{Dialect, HiddenFunction};
use crate::model::harness::{Links, NodeClass, Plan};

/// The driver has a `_hidden` with the secrets, which also counts the calls.
const DIALECT: Dialect = Dialect {
    widen: "$0",
    narrow: "$0",
    secret: "_hidden.secrets['$0']",
    index: "_hidden.item($0, $1)",
    length: "len($0)",
    not: "(not $0)",
    and: "($0 and $1)",
    or: "($0 or $1)",
    choice: "($1 if $0 else $2)",
    list: "[$0]",
};

pub fn code(plan: &Plan) -> String {
    let mut code = String::new();
    for class in own_classes(plan) {
        code += &format!("class {}:\n{}", class.name, constructor(class));
        code.extend(plan.hidden_in(Some(&class.name)).into_iter().map(hidden_function));
    }
    code.extend(plan.hidden_in(None).into_iter().map(hidden_function));
    code
}

/// The same for a type checker, which is told only of the names.
pub fn declarations(plan: &Plan) -> String {
    let nested = plan.has_nested_integers().then_some("NestedInteger");
    let classes = own_classes(plan).map(|class| &*class.name).chain(nested);
    let functions = plan.hidden_in(None).into_iter().map(|function| &function.method.name);

    let mut code: String = classes.map(|name| format!("class {name}(Any): ...\n")).collect();
    code.extend(functions.map(|name| format!("def {name}(*arguments: int) -> Any: ...\n")));
    code
}

/// Those that not every solution is given.
fn own_classes<'a>(plan: &'a Plan) -> impl Iterator<Item = &'a NodeClass> {
    plan.classes().into_iter().filter(|class| !matches!(&*class.name, "ListNode" | "TreeNode"))
}

fn constructor(class: &NodeClass) -> String {
    let values = class.values.iter().map(|(name, ty)| {
        let default = match ty {
            Type::Int(_) | Type::Float => "0",
            Type::Bool => "False",
            _ => "None",
        };
        (name.as_str(), default, name.clone())
    });
    let links: Vec<_> = match class.links {
        Links::Named(names) => names.iter().map(|&name| (name, "None", name.to_owned())).collect(),
        Links::Listed(name) => vec![(name, "None", format!("[] if {name} is None else {name}"))],
    };

    let mut params = String::from("self");
    let mut body = String::new();
    for (name, default, value) in values.chain(links) {
        params += &format!(", {name}={default}");
        body += &format!("        self.{name} = {value}\n");
    }
    format!("    def __init__({params}):\n{body}        pass\n")
}

fn hidden_function(function: &HiddenFunction) -> String {
    let (indent, receiver) = if function.owner.is_some() { ("    ", "self, ") } else { ("", "") };
    let params: String = (0..function.method.params.len()).map(|at| format!("p{at}, ")).collect();
    format!(
        "{indent}def {}({receiver}{params}):\n{indent}    _hidden.calls += {}\n{indent}    return {}\n",
        function.method.name,
        u8::from(function.is_counted()),
        function.body_in(&DIALECT)
    )
}
