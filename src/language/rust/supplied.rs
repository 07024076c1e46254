//! The types and functions that the site would define ahead of a solution of one problem.

use crate::model::harness::hidden::{Dialect, HiddenFunction};
use crate::model::harness::{Links, NodeClass, Plan};
use crate::model::{Method, Type};

const NESTED_INTEGER: &str = "#[derive(Debug, PartialEq, Eq)] pub enum NestedInteger { Int(i32), List(Vec<NestedInteger>) }\n";

/// The trait that gives `Solution` the hidden functions as methods, which is how the site has some.
const METHODS: &str = "GavelHidden";

const DIALECT: Dialect = Dialect {
    widen: "($0 as i64)",
    narrow: "($0 as i32)",
    secret: "(*GAVEL_SECRET_$0.read().unwrap())",
    index: "$0[$1 as usize]",
    length: "$0.len()",
    not: "(!$0)",
    and: "($0 && $1)",
    or: "($0 || $1)",
    choice: "(if $0 { $1 } else { $2 })",
    list: "vec![$0]",
};

/// The site has no Rust where nodes may be shared, unless they are those of a binary tree.
pub fn has_all_types(plan: &Plan) -> bool {
    plan.classes().into_iter().all(|class| is_tree(class) || is_interface(class))
}

pub fn is_tree(class: &NodeClass) -> bool {
    class.name == "TreeNode" && class.links == Links::Named(&["left", "right"])
}

fn is_interface(class: &NodeClass) -> bool {
    class.values.is_empty()
}

/// A type as the site writes it, but for the `&` before an object of hidden functions.
pub fn spell(ty: &Type) -> String {
    match ty.innermost() {
        Type::Node(class) if is_tree(class) => ty.with_innermost(Type::Tree).to_string(),
        _ => ty.to_string(),
    }
}

/// With the site's types, which is how it is written in a stub.
pub fn as_on_site(method: &Method) -> Method {
    let on_site = |ty: &Type| match ty.innermost() {
        Type::Node(class) if is_tree(class) => ty.with_innermost(Type::Tree),
        Type::Node(class) => {
            Type::Node(NodeClass { name: format!("&{}", class.name), ..(**class).clone() }.into())
        }
        _ => ty.clone(),
    };

    let mut method = method.clone();
    method.result = on_site(&method.result);
    for param in &mut method.params {
        param.ty = on_site(&param.ty);
    }
    method
}

/// The names in [`code`] that a variant sees.
pub fn names<'a>(plan: &'a Plan) -> Vec<&'a str> {
    let interfaces = plan.classes().into_iter().filter(|class| is_interface(class));
    let functions = plan.hidden_in(None).into_iter().map(|function| &*function.method.name);

    let mut names: Vec<&str> = interfaces.map(|class| &*class.name).chain(functions).collect();
    names.extend(plan.has_nested_integers().then_some("NestedInteger"));
    names.extend((!plan.hidden.is_empty()).then_some(METHODS));
    names
}

/// For the module of the site's names.
pub fn code(plan: &Plan) -> String {
    let mut code = String::from(if plan.has_nested_integers() { NESTED_INTEGER } else { "" });
    if plan.hidden.is_empty() {
        return code;
    }

    code += "pub static GAVEL_CALLS: ::std::sync::atomic::AtomicU32 = ::std::sync::atomic::AtomicU32::new(0);\n";
    for (_, input) in plan.secrets() {
        let blank = if input.ty.item().is_some() { "Vec::new()" } else { "0" };
        let (name, ty) = (&input.name, &input.ty);
        code += &format!(
            "pub static GAVEL_SECRET_{name}: ::std::sync::RwLock<{ty}> = ::std::sync::RwLock::new({blank});\n"
        );
    }

    let all = |class: Option<&str>, start: &str, receiver: &str| -> String {
        plan.hidden_in(class).into_iter().map(|it| hidden_function(it, start, receiver)).collect()
    };
    for NodeClass { name, .. } in plan.classes().into_iter().filter(|class| is_interface(class)) {
        code += &format!(
            "pub struct {name};\nimpl {name} {{ {} }}\n",
            all(Some(name), "pub", "&self, ")
        );
    }
    code += &all(None, "pub", "");
    code + &format!(
        "pub trait {METHODS} {{ {} }}\nimpl {METHODS} for super::Solution {{}}\n",
        all(None, "", "&self, ")
    )
}

fn hidden_function(function: &HiddenFunction, visibility: &str, receiver: &str) -> String {
    let method = &function.method;
    let params =
        method.params.iter().enumerate().map(|(at, param)| format!("p{at}: {}, ", param.ty));
    format!(
        "{visibility} fn {}({receiver}{}) -> {} {{
            GAVEL_CALLS.fetch_add({}, ::std::sync::atomic::Ordering::Relaxed);
            {}
        }}\n",
        method.name,
        String::from_iter(params),
        method.result,
        u8::from(function.is_counted()),
        function.body_in(&DIALECT)
    )
}
